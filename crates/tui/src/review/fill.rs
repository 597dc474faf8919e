//! Puts annotations in the composer. It never sends them, and never writes over a draft unasked.

use sotto_protocol::review::{ComposeFeedback, Feedback};
use sotto_protocol::session::SessionId;
use sotto_term::composer::Draft;

use super::strings;
use crate::app::App;
use crate::commands::{self, Intent};
use crate::panels::{Item, Menu};

/// The draft that the user chose to fill.
#[derive(Clone, PartialEq)]
struct Target {
    session: Option<SessionId>,
    revision: u64,
}

impl Target {
    fn of(app: &App) -> Self {
        Self { session: app.conversation.session.clone(), revision: app.composer.revision() }
    }

    fn write(&self, app: &mut App, draft: impl FnOnce(Draft) -> Draft) {
        if *self != Self::of(app) {
            return app.refuse(strings::draft_changed());
        }
        app.composer.replace(draft(app.composer.draft()));
        app.inform(strings::filled());
    }
}

pub fn start(app: &mut App, session: &SessionId, review: String, annotations: Vec<String>) {
    let (target, draft) = (Target::of(app), app.composer.text());
    if target.session.as_ref() != Some(session) {
        return app.refuse(strings::other_session(session));
    }
    if !matches!(commands::interpret(&draft), Intent::Nothing | Intent::Prompt) {
        return app.refuse(strings::in_a_command());
    }
    app.call(ComposeFeedback { review, annotations, draft }, |app, feedback| match feedback {
        Err(failure) => app.refuse(failure.message),
        Ok(_) if target != Target::of(app) || app.panel.is_some() => app.refuse(strings::draft_changed()),
        Ok(Feedback { addition: None, .. }) => app.inform(strings::already_in_draft()),
        Ok(Feedback { text, .. }) if app.composer.text().trim().is_empty() => {
            target.write(app, |old| old.with_text(&text))
        }
        Ok(Feedback { text, addition: Some(addition) }) => ask(app, target, text, addition),
    });
}

fn ask(app: &mut App, target: Target, text: String, addition: String) {
    let same = target.clone();
    let append = move |app: &mut App| same.write(app, |old| Draft::joined(vec![old, addition.as_str().into()], "\n\n"));
    let cancel = || Item::new(strings::cancel(), |_| {});
    let replace = move |app: &mut App| {
        let replace = Item::new(strings::replace_it(), move |app| target.write(app, |old| old.with_text(&text)));
        Menu::new(strings::ask_replace(), vec![cancel(), replace]).open(app);
    };
    let choices = vec![Item::new(strings::append(), append), Item::new(strings::replace(), replace), cancel()];
    Menu::new(strings::draft_not_empty(), choices).open(app);
}
