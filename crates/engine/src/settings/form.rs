//! The browser's settings page, made from the schema.

use std::path::Path;

use sotto_i18n::Text;
use sotto_protocol::rpc::{Items, Router};
use sotto_protocol::settings::{
    SaveSettings, SettingChange, SettingControl, SettingField, SettingsForm, SettingsTable, WatchSettings,
};
use sotto_protocol::{Category, Failure, Result};
use sotto_settings::{Field, Kind, RoutePart, Settings, SettingsFile, Table};

use super::strings;
use crate::caller::Caller;
use crate::compute;

/// Only the terminal can check the name of a key.
const LEFT_TO_THE_TERMINAL: &str = "keys";

pub fn routes(router: &mut Router<Caller>) {
    router.on_stream(watch).on(async |caller: Caller, SaveSettings { changes }| {
        let data_dir = caller.engine.home.data_dir();
        compute(move || save(&data_dir, &changes)).await?
    });
}

async fn watch(caller: Caller, _: WatchSettings, forms: Items<SettingsForm>) -> Result<()> {
    let mut changes = caller.engine.settings_changes();
    loop {
        forms.send(form(&caller.engine.home.data_dir())).await;
        changes.changed().await.map_err(|_| Failure::internal())?;
    }
}

fn form(data_dir: &Path) -> SettingsForm {
    let file = match SettingsFile::open(data_dir) {
        Ok(file) => file,
        Err(why) => return SettingsForm { tables: Vec::new(), problems: vec![why] },
    };
    let defaults = Settings::default();
    let field = |field: &Field| SettingField {
        key: field.key(),
        about: field.about(),
        control: control(field.kind),
        value: shown(&file, field),
        default: field.get(&defaults).to_string(),
    };
    let table = |table: &Table| SettingsTable {
        name: table.name.to_owned(),
        title: table.title(),
        fields: table.fields.iter().map(field).collect(),
    };
    SettingsForm {
        tables: Settings::TABLES.iter().filter(|table| table.name != LEFT_TO_THE_TERMINAL).map(table).collect(),
        problems: Settings::fields().filter_map(|field| file.get(field).err()).chain(file.ignored()).collect(),
    }
}

/// A wrong value shows as none, and can be mended in the form.
fn shown(file: &SettingsFile, field: &Field) -> String {
    file.get(field).map(|value| value.to_string()).unwrap_or_default()
}

fn control(kind: Kind) -> SettingControl {
    match kind {
        Kind::Switch => SettingControl::Switch,
        Kind::Number(..) | Kind::NumberOrAuto(..) | Kind::Fraction(..) => SettingControl::Number,
        Kind::Text | Kind::Shaped(..) | Kind::Folders(_) => SettingControl::Text,
        Kind::OneOf(names) => SettingControl::Choice { choices: names.iter().map(ToString::to_string).collect() },
        Kind::Route(RoutePart::Provider) => SettingControl::Provider,
        Kind::Route(RoutePart::Model) => SettingControl::Model,
        Kind::Route(RoutePart::Effort) => SettingControl::Effort,
    }
}

fn save(data_dir: &Path, changes: &[SettingChange]) -> Result<()> {
    let refused = |why: Text| Failure::new(Category::Error, "BAD_SETTINGS", why);
    let mut file = SettingsFile::open(data_dir).map_err(refused)?;
    for SettingChange { key, from, to } in changes {
        let field = Field::find(key).map_err(refused)?;
        let current = shown(&file, field);
        if current != *from {
            return Err(Failure::new(Category::Conflict, "STALE_SETTINGS", strings::changed_meanwhile(key, current)));
        }
        field.parse(to.trim()).and_then(|value| file.set(field, value)).map_err(refused)?;
    }
    file.save().map_err(refused)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn change(key: &str, from: &str, to: &str) -> SettingChange {
        SettingChange { key: key.into(), from: from.into(), to: to.into() }
    }

    #[test]
    fn a_save_is_all_or_nothing_and_refuses_what_changed_meanwhile() {
        let folder = tempfile::tempdir().unwrap();
        let path = SettingsFile::path_in(folder.path());
        let original = "# mine\n[rewrite]\ntimeoutMs = 5000\n";
        std::fs::write(&path, original).unwrap();
        let good = || change("search.index", "true", "false");
        for (bad, code) in [
            (change("rewrite.timeoutMs", "5000", "soon"), "BAD_SETTINGS"),
            (change("rewrite.timeoutMs", "60000", "9000"), "STALE_SETTINGS"),
        ] {
            assert_eq!(save(folder.path(), &[good(), bad]).unwrap_err().code, code);
            assert_eq!(std::fs::read_to_string(&path).unwrap(), original);
        }
        save(folder.path(), &[good()]).unwrap();
        assert_eq!(std::fs::read_to_string(&path).unwrap(), format!("{original}\n[search]\nindex = false\n"));
    }

    #[test]
    fn a_wrong_value_is_named_and_can_be_mended() {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(SettingsFile::path_in(folder.path()), "[rewrite]\ntimeoutMs = 5").unwrap();
        assert!(form(folder.path()).problems[0].en.contains("rewrite.timeoutMs takes"));
        save(folder.path(), &[change("rewrite.timeoutMs", "", "5000")]).unwrap();
        assert_eq!(form(folder.path()).problems, []);
    }
}
