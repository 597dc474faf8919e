//! What the plugin tells Explain about turns.

use macro_rules_attribute::apply;

use crate::session::SessionId;

/// Streams each turn that completes in a session that is not a subagent's.
#[apply(wire)]
pub struct WatchCompletedTurns {}

#[apply(wire)]
pub struct CompletedTurn {
    pub session: SessionId,
    pub turn: u32,
}

/// Does not wake the session.
#[apply(wire)]
pub struct ReadTurnSpans {
    pub session: SessionId,
}

#[apply(wire)]
pub struct TurnSpans {
    pub folder: Option<String>,
    /// Oldest first.
    pub turns: Vec<TurnSpan>,
}

/// A turn's events are those from `start` up to `end`.
#[apply(wire)]
pub struct TurnSpan {
    pub turn: u32,
    pub start: u64,
    pub end: u64,
    /// As the host names it. Absent while the turn runs.
    pub reason: Option<String>,
    /// The last message in which the agent wrote some text.
    pub reply: Option<u64>,
}
