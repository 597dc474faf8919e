//! `/help`: the commands, and the keys as they are bound.

use sotto_i18n::Text;
use sotto_settings::Settings;
use sotto_term::{Line, wrap};

use crate::app::App;
use crate::commands;
use crate::panels::Sheet;
use crate::strings;
use crate::style::{PLAIN, THEME, inert, padded};

pub fn open(app: &mut App) {
    let width = app.display.width();
    let row = |name: &str, about: Text| {
        wrap::hang(&inert(&padded(&format!("  {name} "), 16), THEME.accent), &Line::styled(about, PLAIN), width)
    };
    let mut lines = vec![Line::styled(strings::commands(), THEME.strong)];
    lines.extend(
        commands::all().filter_map(|command| Some(row(&format!("/{}", command.name?), (command.about)()))).flatten(),
    );
    lines.extend([Line::default(), Line::styled(strings::keys(), THEME.strong)]);
    for field in Settings::fields().filter(|field| field.table == "keys") {
        if let Some(first) = field.get(&app.settings).to_string().split_whitespace().next() {
            lines.extend(row(first, field.about()));
        }
    }
    Sheet::open(app, lines);
}
