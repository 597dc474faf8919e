//! Messages in English and Chinese.
//!
//! A [`Text`] carries both languages, so the engine can serve clients that read different ones. Each crate lists its
//! messages in a `strings` module with [`strings!`]: a missing translation or a wrong argument does not compile.

use std::fmt;
use std::sync::atomic::{AtomicBool, Ordering};

use serde::{Deserialize, Serialize};

/// Declares one function per message. Arguments are anything that displays; a `Text` argument is declared as
/// `name: Text` and follows the language of the message around it.
///
/// ```
/// sotto_i18n::strings! {
///     saved(count) { en: "Saved {count} files", zh: "已保存 {count} 个文件" }
///     failed(why: Text) { en: "Failed: {why}", zh: "失败：{why}" }
/// }
/// assert_eq!(failed(&saved(2)).zh, "失败：已保存 2 个文件");
/// ```
#[macro_export]
macro_rules! strings {
    ($($name:ident $(($($arg:ident $(: $text:ident)?),*))? { en: $en:literal, zh: $zh:literal $(,)? })*) => {$(
        pub fn $name($($($arg: $crate::strings!(@type $($text)?)),*)?) -> $crate::Text {
            $crate::Text {
                en: format!($en $($(, $arg = $crate::strings!(@value en $arg $($text)?))*)?),
                zh: format!($zh $($(, $arg = $crate::strings!(@value zh $arg $($text)?))*)?),
            }
        }
    )*};
    (@type) => { impl ::std::fmt::Display };
    (@type Text) => { &$crate::Text };
    (@value $language:ident $arg:ident) => { $arg };
    (@value $language:ident $arg:ident Text) => { $arg.$language };
}

/// A message in both languages. It displays in the language of this process.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Text {
    pub en: String,
    pub zh: String,
}

impl Text {
    /// Text that has no translation, such as the host's own error.
    pub fn verbatim(text: impl Into<String>) -> Self {
        let en = text.into();
        Self { zh: en.clone(), en }
    }

    pub fn as_str(&self) -> &str {
        match Language::current() {
            Language::English => &self.en,
            Language::Chinese => &self.zh,
        }
    }
}

impl fmt::Display for Text {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

impl std::error::Error for Text {}

impl From<Text> for String {
    fn from(text: Text) -> Self {
        text.as_str().to_owned()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    English,
    Chinese,
}

static CHINESE: AtomicBool = AtomicBool::new(false);

impl Language {
    pub fn from_locale() -> Self {
        if sys_locale::get_locale().is_some_and(|locale| locale.starts_with("zh")) {
            Self::Chinese
        } else {
            Self::English
        }
    }

    pub fn current() -> Self {
        if CHINESE.load(Ordering::Relaxed) { Self::Chinese } else { Self::English }
    }

    /// Makes this the language of the whole process.
    pub fn select(self) {
        CHINESE.store(self == Self::Chinese, Ordering::Relaxed);
    }
}
