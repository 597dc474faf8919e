//! A session's log as a review reads it: first an outline, then only the events that it needs.

use macro_rules_attribute::apply;

use crate::host::Raw;
use crate::session::SessionId;

/// Marks every event of one turn, and those of some kinds before it.
#[apply(wire)]
pub struct ReadLogOutline {
    pub session: SessionId,
    pub turn: LogPlace,
    pub earlier_kinds: Vec<String>,
}

#[apply(wire)]
pub enum LogPlace {
    End,
    /// The first reply from this event on.
    ReplyFrom(u64),
    /// The reply with this id.
    Reply(String),
}

#[apply(wire)]
pub struct LogOutline {
    /// Where the session began.
    pub folder: Option<String>,
    /// Its prompts come from another agent.
    pub subagent: bool,
    pub marks: Vec<LogMark>,
}

#[apply(wire)]
#[derive(Default)]
pub struct LogMark {
    pub seq: u64,
    pub kind: String,
    pub message_id: Option<String>,
    /// Who a message is from.
    pub source: Option<String>,
    /// The goal that a message drives.
    pub goal: Option<String>,
    pub has_text: bool,
    /// It stands in for earlier events in what the model sees.
    pub replaces: bool,
}

#[apply(wire)]
pub struct ReadLoggedEvents {
    pub session: SessionId,
    pub seqs: Vec<u64>,
}

#[apply(wire)]
pub struct LoggedEvent {
    pub seq: u64,
    pub kind: String,
    /// In Unix milliseconds.
    pub time: u64,
    pub data: Raw,
}
