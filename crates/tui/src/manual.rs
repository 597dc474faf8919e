//! Generates the manual's tables of keys and commands.

use sotto_settings::{Field, Settings};
use sotto_testkit::Manual;

use crate::commands::{self, Command, Run};

#[test]
fn the_manual_lists_every_key() {
    let binding = |field: &Field| {
        let keys: Vec<_> =
            field.get(&Settings::default()).to_string().split(' ').map(|key| format!("`{key}`")).collect();
        [keys.join(", "), field.about().en, format!("`{}`", field.key())]
    };
    let action = |command: &Command| Some([format!("`{}`", command.key?), (command.about)().en]);
    Manual::page("keys")
        .table(["Key", "Does", "Setting"], Settings::fields().filter(|field| field.table == "keys").map(binding))
        .table(["After Ctrl+X", "Does"], commands::all().filter_map(action))
        .keep();
}

#[test]
fn the_manual_lists_every_command() {
    let row = |command: &Command| {
        let argument = if matches!(command.run, Run::WithArgument(_)) { " …" } else { "" };
        Some([format!("`/{}{argument}`", command.name?), (command.about)().en])
    };
    let mut rows: Vec<_> = commands::all().filter_map(row).collect();
    rows.sort();
    Manual::page("commands").table(["Command", "Does"], rows).keep();
}
