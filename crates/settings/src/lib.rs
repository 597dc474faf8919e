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
            format!("| `{}` | {default} | {takes} | {} |\n", field.key(), field.about().en)
        };
        let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/settings.md");
        let page = std::fs::read_to_string(path).unwrap();
        let (prose, _) = page.split_once("|---|---|---|---|\n").unwrap();
        let current = format!("{prose}|---|---|---|---|\n{}", Settings::fields().map(row).collect::<String>());
        if page != current {
            std::fs::write(path, current).unwrap();
            panic!("docs/settings.md was out of date and has been regenerated; commit it");
        }
    }
}
