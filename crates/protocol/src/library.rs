//! All sessions: listing, searching, resuming, renaming and archiving them.

use macro_rules_attribute::apply;

use crate::session::SessionId;
use crate::side_call::Tokens;
use crate::transcript::EntryId;

/// The sessions that have a turn, newest first, as the index has them now. See `RefreshIndex`.
#[apply(wire)]
pub struct FindSessions {
    pub filter: Option<SessionFilter>,
    /// The folder whose sessions come first.
    pub first: Option<String>,
    pub most: Option<usize>,
}

#[apply(wire)]
#[derive(PartialEq)]
pub enum SessionFilter {
    /// Matches the title and the folder's name, and puts the best first.
    Fuzzy(String),
    /// A part of the title or of what was said, in any case.
    Containing(String),
}

#[apply(wire)]
pub struct ListedSession {
    pub id: SessionId,
    pub title: Option<String>,
    pub folder: Option<String>,
    /// Of the last prompt, in milliseconds since the Unix epoch.
    pub updated_at: i64,
    pub running: bool,
    pub archived: bool,
    /// The host's reason.
    pub unreadable: Option<String>,
    pub hit: Option<SearchHit>,
}

/// The last place in a session that has the text searched for.
#[apply(wire)]
pub struct SearchHit {
    /// At or next to the message. None if only the title matches.
    pub entry: Option<EntryId>,
    pub snippet: String,
    /// Where the matches start and end in the snippet, in bytes.
    pub matches: Vec<(usize, usize)>,
}

/// Returns once the index has all that was there at the call. Progress is sent only if that takes a while.
#[apply(wire)]
pub struct RefreshIndex {}

#[apply(wire)]
#[derive(Copy)]
pub struct IndexProgress {
    pub done: usize,
    pub total: usize,
}

/// The beginnings of a session's last messages, oldest first.
#[apply(wire)]
pub struct PreviewSession {
    pub session: SessionId,
}

#[apply(wire)]
pub struct Said {
    pub seq: u32,
    pub by_user: bool,
    pub text: String,
}

/// Gives the title as the host saved it.
#[apply(wire)]
pub struct RenameSession {
    pub session: SessionId,
    pub title: String,
}

#[apply(wire)]
pub struct ArchiveSession {
    pub session: SessionId,
}

#[apply(wire)]
pub struct SessionOrigin {
    pub id: SessionId,
    pub folder: Option<String>,
    pub created_at: i64,
    pub subagent: bool,
}

#[apply(wire)]
pub struct ReadHeld {}

#[apply(wire)]
pub struct Holdings {
    pub sessions: Vec<HeldSession>,
    /// The folder that the host stores sessions in, if it uses one.
    pub root: Option<String>,
}

/// A session that is awake in this host, so that no other can write it.
#[apply(wire)]
pub struct HeldSession {
    pub origin: SessionOrigin,
    /// In events.
    pub length: u32,
}

/// Streams a session whenever it ends a turn or gets a title.
#[apply(wire)]
pub struct WatchHeld {}

/// Slow: the host opens every session.
#[apply(wire)]
pub struct ListStored {}

#[apply(wire)]
pub struct StoredSession {
    pub origin: SessionOrigin,
    pub revision: String,
}

/// Whether the host has the session. Its log is not read.
#[apply(wire)]
pub struct IsStored {
    pub session: SessionId,
}

/// Reads a session from the event `from` on, without waking it.
#[apply(wire)]
pub struct ReadSaid {
    pub session: SessionId,
    pub from: u32,
    pub with_text: bool,
}

#[apply(wire)]
pub struct SaidPage {
    pub origin: SessionOrigin,
    pub said: Vec<Said>,
    pub has_turn: bool,
    pub title: Option<String>,
    pub prompted_at: Option<i64>,
    /// On the last page: what the agent has spent in the whole session, less what a fork copied.
    pub tokens: Option<Tokens>,
    /// Where the next page starts, if there is one.
    pub next: Option<u32>,
}

#[apply(wire)]
pub struct ReadSessionMarks {}

#[apply(wire)]
pub struct SessionMarks {
    pub running: Vec<SessionId>,
    pub archived: Vec<SessionId>,
}

#[apply(wire)]
pub struct SaveTitle {
    pub session: SessionId,
    pub title: String,
}

#[apply(wire)]
pub struct PutInArchive {
    pub session: SessionId,
}
