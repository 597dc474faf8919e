//! What can be done with the selected message. A feature adds a table of its own.

use sotto_i18n::Text;
use sotto_protocol::session::SessionId;
use sotto_protocol::transcript::{Body, Entry};

use super::{Overlay, clipboard, close, source, strings};
use crate::app::App;

pub struct Action {
    /// One that does not already move or search.
    pub key: char,
    pub label: fn() -> Text,
    pub applies: fn(&Entry) -> bool,
    /// The transcript stays open unless this closes it.
    pub run: fn(&mut App, SessionId, Entry),
}

const ACTIONS: &[Action] = &[
    Action { key: 'c', label: strings::hint_copy, applies: has_text, run: copy },
    Action { key: 'i', label: strings::hint_insert, applies: has_text, run: put_in_composer },
];

pub fn available(overlay: &Overlay) -> impl Iterator<Item = &'static Action> {
    let all =
        [ACTIONS, crate::branches::ACTIONS, crate::review::ACTIONS, crate::explain::ACTIONS].into_iter().flatten();
    all.filter(|action| selected(overlay).is_some_and(action.applies))
}

pub fn run(app: &mut App, key: char) {
    let Some(overlay) = &app.overlay else { return };
    let action = available(overlay).find(|action| action.key == key);
    if let Some((action, entry)) = action.zip(selected(overlay)) {
        let (session, entry) = (overlay.session.clone(), entry.clone());
        (action.run)(app, session, entry);
    }
}

fn selected(overlay: &Overlay) -> Option<&Entry> {
    Some(&overlay.document.messages.get(&overlay.document.selected?)?.entry)
}

fn has_text(entry: &Entry) -> bool {
    !matches!(entry.body, Body::TurnEnd(_)) && entry.body.weight() > 0
}

fn copy(app: &mut App, _: SessionId, entry: Entry) {
    clipboard::copy(app, &source::text(&entry.body));
}

fn put_in_composer(app: &mut App, _: SessionId, entry: Entry) {
    close(app);
    app.panel = None;
    app.composer.paste(&source::text(&entry.body));
}
