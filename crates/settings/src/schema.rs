//! What a setting may hold, and the macro that turns one list into both the structs and their schema.

use std::fmt;

use sotto_i18n::Text;

use crate::{Settings, strings};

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
    Text,
    OneOf(&'static [&'static str]),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Value {
    Switch(bool),
    Number(u64),
    Text(String),
}

const AUTO: &str = "auto";

impl Field {
    pub fn find(key: &str) -> Result<&'static Self, Text> {
        Settings::FIELDS.iter().find(|field| field.key() == key).ok_or_else(|| strings::unknown_key(key))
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
            Kind::Text | Kind::OneOf(_) => None,
        };
        self.check(Some(value.unwrap_or_else(|| Value::Text(text.to_owned()))), text)
    }

    pub(crate) fn check(&self, value: Option<Value>, written: &str) -> Result<Value, Text> {
        let allowed = |value: &Value| match (self.kind, value) {
            (Kind::Switch, Value::Switch(_)) | (Kind::Text, Value::Text(_)) => true,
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
            Self::Text => strings::some_text(),
            Self::OneOf(names) => strings::one_of(names.join(", ")),
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Switch(on) => on.fmt(f),
            Self::Number(number) => number.fmt(f),
            Self::Text(text) => text.fmt(f),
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

holds!(bool: Switch, u64: Number, String: Text);

impl Holds for Option<u64> {
    fn value(&self) -> Value {
        self.map_or_else(|| Value::Text(AUTO.to_owned()), Value::Number)
    }

    fn assign(&mut self, value: Value) {
        *self = if let Value::Number(number) = value { Some(number) } else { None };
    }
}

macro_rules! settings {
    ($($table_key:literal $table:ident: $Table:ident {
        $($key:literal $field:ident: $type:ty = $default:expr, $kind:expr, $en:literal, $zh:literal;)*
    })*) => {
        #[derive(Clone, Debug, Default, PartialEq)]
        pub struct Settings {
            $(pub $table: $Table,)*
        }

        $(
            #[derive(Clone, Debug, PartialEq)]
            pub struct $Table {
                $(#[doc = $en] pub $field: $type,)*
            }

            impl Default for $Table {
                fn default() -> Self {
                    Self { $($field: $default.into(),)* }
                }
            }
        )*

        impl Settings {
            pub const FIELDS: &[Field] = &[$($(Field {
                table: $table_key,
                name: $key,
                kind: $kind,
                about: [$en, $zh],
                read: |settings| schema::Holds::value(&settings.$table.$field),
                write: |settings, value| schema::Holds::assign(&mut settings.$table.$field, value),
            },)*)*];
        }
    };
}

pub(crate) use settings;
