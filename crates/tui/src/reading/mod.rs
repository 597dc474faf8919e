//! Reading a whole session on the alternate screen, and taking text out of it.

mod actions;
mod clipboard;
mod copy;
mod document;
mod export;
mod fences;
mod keys;
mod loading;
mod matches;
mod message;
mod search;
mod source;
mod strings;
mod view;

use std::collections::HashMap;

pub use keys::input;
use sotto_i18n::Text;
use sotto_protocol::decision::Request;
use sotto_protocol::reading::END;
use sotto_protocol::session::SessionId;
use sotto_protocol::transcript::EntryId;
pub use view::draw;

use self::document::Document;
use self::loading::Pending;
use self::search::Search;
use crate::app::App;
use crate::commands::{Command, slash};
use crate::views::decision;

pub const COMMANDS: &[Command] = &[
    slash("transcript", Some('o'), strings::about_transcript, |app, _| open(app)),
    slash("copy", Some('c'), strings::about_copy, copy::run),
    slash("export", None, strings::about_export, export::run),
];

pub struct Overlay {
    session: SessionId,
    parent: Option<SessionId>,
    title: Option<String>,
    document: Document,
    search: Search,
    loading: Option<Pending>,
    /// The long replies of the page that is loading.
    arriving: HashMap<EntryId, String>,
    /// Runs while the document reaches the session's end.
    tail: Option<Pending>,
    /// Nothing more is read until the next key.
    failure: Option<Text>,
    /// The decision that was already waiting when this opened.
    known_decision: Option<String>,
}

pub fn open(app: &mut App) {
    match app.conversation.session.clone() {
        Some(session) => open_session(app, session, None, None),
        None => app.refuse(crate::strings::no_session()),
    }
}

/// Opens a session's transcript at the entry `at` (else at its end). `parent` is given for a subagent's.
pub fn open_session(app: &mut App, session: SessionId, parent: Option<SessionId>, at: Option<EntryId>) {
    app.overlay = Some(Overlay {
        session,
        parent,
        title: None,
        document: Document::default(),
        search: Search::default(),
        loading: None,
        arriving: HashMap::new(),
        tail: None,
        failure: None,
        known_decision: app.status().and_then(|status| status.decisions.first()).map(|first| first.id.clone()),
    });
    loading::jump(app, at.unwrap_or(END), |_| {});
}

fn close(app: &mut App) {
    let known = app.overlay.take().and_then(|overlay| overlay.known_decision);
    let waiting = app.status().and_then(|status| status.decisions.first()).cloned();
    // A request is put afresh, so that keys meant for the transcript cannot answer it. Only questions that the user
    // had begun on keep their answers so far.
    if let Some(waiting) = waiting.filter(|_| app.asking.is_some())
        && (matches!(waiting.request, Request::Approval(_)) || known.as_ref() != Some(&waiting.id))
    {
        decision::sync(app, None);
        decision::sync(app, Some(&waiting));
    }
}
