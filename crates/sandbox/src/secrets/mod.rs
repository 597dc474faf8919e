//! Finds what looks like a secret. It is a heuristic: it knows common shapes and names, and can be wrong both ways.

mod assigned;
mod code;
mod paths;
mod shapes;

use std::borrow::Cow;
use std::ops::Range;
use std::sync::LazyLock;

use regex::bytes::Regex;

pub use paths::is_private_path;
pub(crate) use paths::{is_login_file, is_private_file, is_private_folder};

pub const MASK: &str = "[redacted]";

const MIN_CHARS: usize = 8;

pub fn suspected(text: &str) -> bool {
    find(text).next().is_some()
}

/// Replaces each suspected secret with [`MASK`] and keeps every line break. The result is borrowed exactly when nothing
/// was masked, and is never [`suspected`].
pub fn mask(text: &str) -> Cow<'_, str> {
    let mut text = Cow::Borrowed(text);
    // A mask changes where its neighbours begin and end, so look again.
    while let Some(masked) = mask_once(&text) {
        text = Cow::Owned(masked);
    }
    text
}

fn mask_once(text: &str) -> Option<String> {
    let mut secrets: Vec<_> = find(text).collect();
    if secrets.is_empty() {
        return None;
    }
    secrets.sort_unstable_by_key(|secret| secret.start);
    let (mut masked, mut done) = (String::with_capacity(text.len()), 0);
    for secret in secrets {
        if secret.start >= done {
            masked.extend([&text[done..secret.start], MASK]);
            done = secret.start;
        }
        let end = secret.end.max(done);
        masked.extend(text[done..end].matches(['\r', '\n']));
        done = end;
    }
    Some(masked + &text[done..])
}

fn find(text: &str) -> impl Iterator<Item = Range<usize>> {
    shapes::find(text).chain(assigned::find(text))
}

/// Whether a value is too short to be a secret, or only stands where one would.
fn is_placeholder(value: &str) -> bool {
    // Generated keys have these marks too, but hardly ever around a name.
    static SUBSTITUTION: LazyLock<Regex> =
        LazyLock::new(|| shapes::ascii(r"^\$\([a-z./<]|[$%]\([a-z_]{2,}[ )]|%[a-z_][\w.]*[a-z_]{3}%|^%\w+%$"));
    const MARKS: [&str; 7] = [MASK, "${", "{{", "#{", "***", "...", "…"];
    const WORDS: [&str; 9] =
        ["redacted", "placeholder", "changeme", "dummy", "here", "undefined", "required", "optional", "example"];
    let value = value.to_ascii_lowercase();
    let is_name = |name: &str| name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_.-: ".contains(&byte));
    let encloses = |open, close| {
        value.split_once(open).and_then(|(_, rest)| rest.split_once(close)).is_some_and(|(name, _)| is_name(name))
    };
    value.chars().nth(MIN_CHARS - 1).is_none()
        || value == "password"
        || MARKS.iter().any(|mark| value.contains(mark))
        || SUBSTITUTION.is_match(value.as_bytes())
        || value.strip_prefix('$').is_some_and(is_name)
        || value.starts_with('<') && value.ends_with('>')
        || [('<', '>'), ('{', '}')].into_iter().any(|(open, close)| encloses(open, close))
        || value.split(|c: char| !c.is_ascii_alphanumeric()).any(|word| {
            WORDS.contains(&word) || word.starts_with("your") || word.len() >= 3 && word.bytes().all(|c| c == b'x')
        })
}

fn has_digit(value: &str) -> bool {
    value.bytes().any(|byte| byte.is_ascii_digit())
}
