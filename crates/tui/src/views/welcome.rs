//! What a new session's empty screen teaches. It is in the live area, so it leaves nothing in the scrollback.

use sotto_term::{Line, wrap};

use crate::app::App;
use crate::keymap::Action;
use crate::strings;
use crate::style::{THEME, padded};

/// Below this it would crowd out the composer.
const MIN_HEIGHT: usize = 18;

pub fn view(app: &App, width: usize, height: usize) -> Vec<Line> {
    let has_begun = app.conversation.session.is_some() || app.conversation.opening || app.outbox.is_waiting();
    if has_begun || height < MIN_HEIGHT {
        return Vec::new();
    }
    let key = |action| app.keymap.name(action);
    let lessons = [
        (format!("{} l", key(Action::Palette)), crate::clarify::strings::teach()),
        (format!("{} r", key(Action::Palette)), strings::teach_rewrite()),
        ("@".to_owned(), strings::teach_files()),
        (key(Action::TogglePlan), strings::teach_plan()),
        ("/resume".to_owned(), strings::teach_resume()),
    ];
    let row = |(key, lesson): (String, _)| {
        wrap::hang(
            &Line::styled(padded(&format!("  {key} "), 13), THEME.accent),
            &Line::styled(lesson, THEME.muted),
            width,
        )
    };
    lessons.into_iter().flat_map(row).collect()
}
