//! What a setting may hold, and the macro that turns one list into both a struct and its schema.

use std::fmt;
use std::path::Path;

use sotto_i18n::Text;

use crate::{Settings, strings};

pub struct Table {
    pub name: &'static str,
    pub(crate) title: [&'static str; 2],
    pub fields: &'static [Field],
}

/// One setting, as a form or `sotto config` needs it.
pub struct Field {
    pub table: &'static str,
    pub name: &'static str,
    pub kind: Kind,
    pub(crate) about: [&'static str; 2],
    pub(crate) read: fn(&Settings) -> Value,
    pub(crate) write: fn(&mut Settings, Value),
}

#[derive(Clone, Copy, Debug)]
pub enum Kind {
    Switch,
    /// Both ends are allowed.
    Number(u64, u64),
    NumberOrAuto(u64, u64),
    Fraction(f64, f64),
    Text,
    /// Text for which a form can offer what the host has. A model or effort goes with the provider before it.
    Route(RoutePart),
    /// Text that passes a test, and what to say if it does not.
    Shaped(fn(&str) -> bool, fn() -> Text),
    OneOf(&'static [&'static str]),
    /// At most this many absolute paths.
    Folders(usize),
}

#[derive(Clone, Copy, Debug)]
pub enum RoutePart {
    Provider,
    Model,
    Effort,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Switch(bool),
    Number(u64),
    Fraction(f64),
    Text(String),
    Folders(Vec<String>),
}

const AUTO: &str = "auto";
/// As in `PATH`.
const FOLDER_SEPARATOR: char = if cfg!(windows) { ';' } else { ':' };

impl Table {
    pub fn title(&self) -> Text {
        let [en, zh] = self.title.map(str::to_owned);
        Text { en, zh }
    }
}

impl Settings {
    pub fn fields() -> impl Iterator<Item = &'static Field> {
        Self::TABLES.iter().flat_map(|table| table.fields)
    }
}

impl Field {
    pub fn find(key: &str) -> Result<&'static Self, Text> {
        Settings::fields().find(|field| field.key() == key).ok_or_else(|| strings::unknown_key(key))
    }

    pub fn key(&self) -> String {
        format!("{}.{}", self.table, self.name)
    }

    pub fn about(&self) -> Text {
        let [en, zh] = self.about.map(str::to_owned);
        Text { en, zh }
    }

    pub fn get(&self, settings: &Settings) -> Value {
        (self.read)(settings)
    }

    /// Reads a value as typed on a command line, where nothing is quoted.
    pub fn parse(&self, text: &str) -> Result<Value, Text> {
        let number = || text.trim().replace('_', "").parse().ok().map(Value::Number);
        let value = match self.kind {
            Kind::Switch => match text.trim() {
                "true" | "on" => Some(Value::Switch(true)),
                "false" | "off" => Some(Value::Switch(false)),
                _ => None,
            },
            Kind::Number(..) | Kind::NumberOrAuto(..) => number(),
            Kind::Fraction(..) => text.trim().parse().ok().map(Value::Fraction),
            Kind::Folders(_) => {
                let folders = text.split([FOLDER_SEPARATOR, '\n']).map(str::trim).filter(|folder| !folder.is_empty());
                Some(Value::Folders(folders.map(str::to_owned).collect()))
            }
            Kind::Text | Kind::Route(_) | Kind::Shaped(..) | Kind::OneOf(_) => None,
        };
        self.check(Some(value.unwrap_or_else(|| Value::Text(text.to_owned()))), text)
    }

    pub(crate) fn check(&self, value: Option<Value>, written: &str) -> Result<Value, Text> {
        let allowed = |value: &Value| match (self.kind, value) {
            (Kind::Switch, Value::Switch(_)) | (Kind::Text | Kind::Route(_), Value::Text(_)) => true,
            (Kind::Fraction(low, high), Value::Fraction(fraction)) => (low..=high).contains(fraction),
            (Kind::Shaped(fits, _), Value::Text(text)) => fits(text),
            (Kind::Folders(most), Value::Folders(folders)) => {
                folders.len() <= most && folders.iter().all(|folder| Path::new(folder).is_absolute())
            }
            (Kind::Number(low, high) | Kind::NumberOrAuto(low, high), Value::Number(n)) => (low..=high).contains(n),
            (Kind::NumberOrAuto(..), Value::Text(text)) => text == AUTO,
            (Kind::OneOf(names), Value::Text(text)) => names.contains(&text.as_str()),
            _ => false,
        };
        value.filter(allowed).ok_or_else(|| strings::wrong_value(self.key(), &self.kind.expects(), written.trim()))
    }
}

impl Kind {
    pub fn expects(self) -> Text {
        match self {
            Self::Switch => strings::a_switch(),
            Self::Number(low, high) => strings::a_number(low, high),
            Self::NumberOrAuto(low, high) => strings::or_auto(&strings::a_number(low, high)),
            Self::Fraction(low, high) => strings::a_fraction(low, high),
            Self::Text | Self::Route(_) => strings::some_text(),
            Self::Shaped(_, expects) => expects(),
            Self::Folders(most) => strings::some_folders(most),
            Self::OneOf(names) => strings::one_of(names.join(", ")),
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Switch(on) => on.fmt(f),
            Self::Number(number) => number.fmt(f),
            Self::Fraction(fraction) => fraction.fmt(f),
            Self::Text(text) => text.fmt(f),
            Self::Folders(folders) => folders.join(&FOLDER_SEPARATOR.to_string()).fmt(f),
        }
    }
}

/// A Rust type that holds a setting. `assign` is given only values that passed [`Field::check`].
pub(crate) trait Holds {
    fn value(&self) -> Value;
    fn assign(&mut self, value: Value);
}

macro_rules! holds {
    ($($rust:ty: $variant:ident),*) => {$(
        impl Holds for $rust {
            fn value(&self) -> Value {
                Value::$variant(self.to_owned())
            }

            fn assign(&mut self, value: Value) {
                if let Value::$variant(value) = value {
                    *self = value;
                }
            }
        }
    )*};
}

holds!(bool: Switch, u64: Number, f64: Fraction, String: Text, Vec<String>: Folders);

impl Holds for Option<u64> {
    fn value(&self) -> Value {
        self.map_or_else(|| Value::Text(AUTO.to_owned()), Value::Number)
    }

    fn assign(&mut self, value: Value) {
        *self = if let Value::Number(number) = value { Some(number) } else { None };
    }
}

/// One table: its struct, its defaults and its schema.
macro_rules! table {
    ($table:ident: $Table:ident, $name:literal, $title_en:literal, $title_zh:literal {
        $($key:literal $field:ident: $type:ty = $default:expr, $kind:expr, $en:literal, $zh:literal;)*
    }) => {
        #[derive(Clone, Debug, PartialEq)]
        pub struct $Table {
            $(#[doc = $en] pub $field: $type,)*
        }

        impl Default for $Table {
            fn default() -> Self {
                Self { $($field: $default.into(),)* }
            }
        }

        impl $Table {
            pub(crate) const TABLE: $crate::Table = $crate::Table {
                name: $name,
                title: [$title_en, $title_zh],
                fields: &[$($crate::Field {
                    table: $name,
                    name: $key,
                    kind: $kind,
                    about: [$en, $zh],
                    read: |settings| $crate::schema::Holds::value(&settings.$table.$field),
                    write: |settings, value| $crate::schema::Holds::assign(&mut settings.$table.$field, value),
                },)*],
            };
        }
    };
}

macro_rules! settings {
    ($($table:ident: $Table:ty,)*) => {
        #[derive(Clone, Debug, Default, PartialEq)]
        pub struct Settings {
            $(pub $table: $Table,)*
        }

        impl Settings {
            pub const TABLES: &[Table] = &[$(<$Table>::TABLE,)*];
        }
    };
}

pub(crate) use {settings, table};
