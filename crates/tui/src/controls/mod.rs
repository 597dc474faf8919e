use crate::app::App;
use crate::commands::{Command, slash};
use crate::panels::{Item, Menu};
use crate::{outbox, strings};

pub const COMMANDS: &[Command] = &[
    slash("compact", None, strings::about_compact, |app, rest| on_host(app, "compact", rest)),
    slash("plan", None, strings::about_plan, |app, rest| on_host(app, "plan", rest)),
    slash("goal", None, strings::about_goal, |app, rest| on_host(app, "goal", rest)),
    slash("permission", None, strings::about_permission, set_permission),
];

pub fn toggle_plan(_app: &mut App) {}

fn on_host(app: &mut App, name: &str, argument: &str) {
    outbox::run_command(app, format!("/{name} {argument}").trim_end());
}

fn set_permission(app: &mut App, preset: &str) {
    if !preset.contains("full-access") {
        return on_host(app, "permission", preset);
    }
    let preset = preset.to_owned();
    let grant = Item::new(strings::grant_full_access(), move |app| on_host(app, "permission", &preset));
    Menu::new(strings::confirm_full_access(), vec![Item::new(strings::keep_permission(), |_| {}), grant]).open(app);
}
