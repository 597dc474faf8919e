//! Reading a whole session on the alternate screen, and taking text out of it.

mod actions;
pub mod clipboard;
mod copy;
mod document;
pub mod export;
mod fences;
mod keys;
mod loading;
mod matches;
mod message;
mod search;
mod source;
mod strings;
mod view;

pub use actions::Action;
pub use keys::input;
use sotto_i18n::Text;
use sotto_protocol::reading::END;
use sotto_protocol::session::SessionId;
use sotto_protocol::transcript::EntryId;
pub use view::draw;

use self::document::Document;
use self::loading::Pending;
use self::search::Search;
use crate::app::App;
use crate::commands::{Command, bare, slash};
use crate::plain;
use crate::views::decision;

pub const COMMANDS: &[Command] = &[
    bare("transcript", Some('o'), strings::about_transcript, open),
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
    /// Runs while the document reaches the session's end.
    tail: Option<Pending>,
    /// Nothing more is read until the next key.
    failure: Option<Text>,
}

pub fn open(app: &mut App) {
    match app.conversation.session.clone() {
        Some(session) => open_session(app, session, None, None),
        None => app.refuse(crate::strings::no_session()),
    }
}

/// Opens a session's transcript at the entry `at` (else at its end). `parent` is given for a subagent's.
pub fn open_session(app: &mut App, session: SessionId, parent: Option<SessionId>, at: Option<EntryId>) {
    if plain::is_on() {
        return plain::read_out(app, session);
    }
    app.overlay = Some(Overlay {
        session,
        parent,
        title: None,
        document: Document::default(),
        search: Search::default(),
        loading: None,
        tail: None,
        failure: None,
    });
    loading::jump(app, at.unwrap_or(END), |_| {});
}

pub fn close(app: &mut App) {
    app.overlay = None;
    // Keys meant for the transcript must not answer it.
    decision::rearm(app);
}
