//! The last row: what can be done now.

use sotto_i18n::Text;
use sotto_term::Line;
use sotto_term::composer::Edit;

use super::decision;
use crate::app::App;
use crate::keymap::Action;
use crate::style::{self, THEME};
use crate::{queue, rewrite, strings};

pub fn view(app: &App, width: usize) -> Line {
    let fixed = app.panel.as_ref().map(|panel| panel.hints()).or_else(|| decision::hints(app));
    match fixed {
        Some(hints) => line(hints, width),
        None => line(composing(app), width),
    }
}

/// As many of the hints as fit, from the first. One whose action has no key is left out.
pub fn line(hints: impl IntoIterator<Item = (impl Into<String>, Text)>, width: usize) -> Line {
    let bound = hints.into_iter().map(|(key, what)| (key.into(), what)).filter(|(key, _)| !key.is_empty());
    let parts = bound.map(|(key, what)| Line::plain(key).with(format!(" {what}"), THEME.muted));
    let mut used = 0;
    style::indent(style::dotted(parts.take_while(|part| {
        used += part.width() + 3;
        used <= width + 1
    })))
}

fn composing(app: &App) -> Vec<(String, Text)> {
    let key = |action| app.keymap.name(action);
    let in_palette = |letter| format!("{} {letter}", key(Action::Palette));
    if app.about_to_quit {
        return vec![(key(Action::Clear), strings::hint_quit())];
    }
    if rewrite::running_since(app).is_some() {
        return vec![(key(Action::Interrupt), strings::hint_cancel())];
    }
    if app.completion.is_open() {
        return vec![
            ("↑↓".into(), strings::hint_move()),
            ("tab".into(), strings::hint_complete()),
            (key(Action::Interrupt), strings::hint_close()),
        ];
    }
    let (running, drafting) = (app.is_running(), !app.composer.is_empty());
    let rewrite = match rewrite::is_shown(app) {
        true => (key(Action::Edit(Edit::Undo)), strings::hint_undo()),
        false => (in_palette('r'), strings::hint_rewrite()),
    };
    [
        running.then(|| (key(Action::Interrupt), strings::hint_interrupt())),
        drafting.then(|| (key(Action::Send), if running { strings::hint_queue() } else { strings::hint_send() })),
        (drafting && running).then(|| (key(Action::Steer), strings::hint_steer())),
        (!queue::waiting(app).is_empty()).then(|| (in_palette('w'), strings::hint_waiting())),
        drafting.then_some(rewrite),
        app.composer.has_chips().then(|| (key(Action::Edit(Edit::ExpandChip)), strings::hint_expand())),
        drafting.then(|| (key(Action::Edit(Edit::Newline)), strings::hint_newline())),
        (!drafting).then(|| ("/".to_owned(), strings::hint_commands())),
        (!drafting).then(|| ("@".to_owned(), strings::hint_files())),
        (!drafting).then(|| (key(Action::Palette), strings::hint_actions())),
        (!drafting && app.conversation.session.is_some())
            .then(|| (key(Action::Transcript), strings::hint_transcript())),
    ]
    .into_iter()
    .flatten()
    .collect()
}
