//! The settings as a form, for a client that cannot read the file.

use macro_rules_attribute::apply;
use sotto_i18n::Text;

use crate::methods::methods;

/// The form now, and again whenever the file changes.
#[apply(wire)]
pub struct WatchSettings {}

/// All or nothing.
#[apply(wire)]
pub struct SaveSettings {
    pub changes: Vec<SettingChange>,
}

#[apply(wire)]
pub struct SettingChange {
    pub key: String,
    /// The value that the user was shown. If it has changed since, the save is refused.
    pub from: String,
    /// As it would be typed after `sotto config set`.
    pub to: String,
}

#[apply(wire)]
pub struct SettingsForm {
    pub tables: Vec<SettingsTable>,
    /// What is wrong in the file.
    #[cfg_attr(test, ts(type = "Array<{ en: string, zh: string }>"))]
    pub problems: Vec<Text>,
}

#[apply(wire)]
pub struct SettingsTable {
    pub name: String,
    #[cfg_attr(test, ts(type = "{ en: string, zh: string }"))]
    pub title: Text,
    pub fields: Vec<SettingField>,
}

#[apply(wire)]
pub struct SettingField {
    pub key: String,
    #[cfg_attr(test, ts(type = "{ en: string, zh: string }"))]
    pub about: Text,
    pub control: SettingControl,
    pub value: String,
    pub default: String,
}

#[apply(wire)]
#[serde(tag = "kind")]
pub enum SettingControl {
    Switch,
    Number,
    Text,
    Choice { choices: Vec<String> },
    Provider,
    Model,
    Effort,
}

methods! {
    EngineMethods {
        "settings/watch": WatchSettings => (), streams SettingsForm;
        "settings/save": SaveSettings => ();
    }
}
