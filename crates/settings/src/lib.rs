//! Every setting, typed once, and the file that holds them.
//!
//! The file is small, so readers load it when they need it and a change applies without a restart.

mod file;
mod schema;
mod strings;
mod tables;

pub use file::SettingsFile;
pub use schema::{Field, Kind, RoutePart, Table, Value};
pub use tables::*;

schema::settings! {
    rewrite: Rewrite,
    clarify: Clarify,
    branches: Branches,
    advisor: Advisor,
    review: Review,
    explain: Explain,
    side_calls: SideCalls,
    search: Search,
    host: Host,
    ui: Ui,
    terminal: Terminal,
    keys: Keys,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_manual_lists_every_setting() {
        let row = |field: &Field| {
            let default = match field.get(&Settings::default()).to_string() {
                empty if empty.is_empty() => empty,
                value => format!("`{value}`"),
            };
            let takes =
                if matches!(field.kind, Kind::Text | Kind::Route(_)) { "text".into() } else { field.kind.expects().en };
            [format!("`{}`", field.key()), default, takes, field.about().en]
        };
        // The keys have a page of their own.
        let rows = Settings::fields().filter(|field| field.table != "keys").map(row);
        sotto_testkit::Manual::page("settings").table(["Setting", "Default", "Takes", "Meaning"], rows).keep();
    }
}
