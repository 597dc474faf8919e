//! The one model of a conversation that every client and feature reads.

use macro_rules_attribute::apply;

use crate::advisor::Advice;
use crate::{Category, Failure, strings};

/// Derived from the entry's place in the host's log, so it is the same after any restart and grows along the session.
pub type EntryId = u64;

/// An entry's id is the position of an event times this, plus its part.
const PARTS: u64 = 4;

/// The position in the host's log that an entry is numbered after.
pub fn seq_of(id: EntryId) -> u64 {
    id / PARTS
}

/// The id of the entry that an event makes.
pub fn id_at(seq: u64) -> EntryId {
    seq * PARTS
}

#[apply(wire)]
#[derive(PartialEq)]
pub struct Entry {
    pub id: EntryId,
    /// It will not change again.
    pub done: bool,
    pub body: Body,
}

#[apply(wire)]
#[derive(PartialEq)]
pub enum Body {
    Prompt {
        text: String,
        attachments: Vec<String>,
        request_id: Option<String>,
    },
    Reasoning(String),
    Reply(String),
    Tool(Tool),
    Todos(Vec<Todo>),
    /// With no objective, the goal was cleared.
    Goal {
        objective: Option<String>,
        phase: Option<String>,
    },
    Subagent {
        label: String,
    },
    /// The host told the agent something, such as that a job ended.
    Notice(String),
    Command {
        line: String,
        output: String,
        failed: bool,
    },
    Compaction {
        summary: Option<String>,
        tokens: Option<u64>,
        error: Option<String>,
    },
    /// The request failed and the host will send it again. A reply just before this entry was abandoned.
    Retry {
        attempt: u32,
        limit: Option<u32>,
        delay_ms: u64,
        reason: String,
    },
    TurnEnd(Ending),
}

#[apply(wire)]
#[derive(PartialEq)]
pub enum Ending {
    Completed,
    /// Someone cancelled it.
    Interrupted,
    /// The reply reached the output limit.
    CutOff,
    /// The host stopped in the middle of it.
    Crashed,
    Failed(Failure),
    /// Any other reason, as the host names it.
    Other(String),
}

impl Ending {
    /// Why the turn did not complete, unless it did.
    pub fn failure(&self) -> Option<Failure> {
        let (category, code, message) = match self {
            Self::Completed => return None,
            Self::Failed(failure) => return Some(failure.clone()),
            Self::Interrupted => (Category::Aborted, "INTERRUPTED", strings::turn_interrupted()),
            Self::CutOff => (Category::Limit, "MAX_TOKENS", strings::turn_cut_off()),
            Self::Crashed => (Category::Unavailable, "HOST_STOPPED", strings::turn_crashed()),
            Self::Other(reason) => (Category::Error, "TURN_ENDED", strings::turn_ended(reason)),
        };
        Some(Failure::new(category, code, message))
    }
}

#[apply(wire)]
#[derive(PartialEq)]
pub struct Tool {
    pub name: String,
    /// For a shell command, the whole command.
    pub title: String,
    pub description: Option<String>,
    pub failed: bool,
    pub card: Card,
}

#[apply(wire)]
#[derive(PartialEq)]
pub enum Card {
    Command { output: String, exit_code: Option<i32>, signal: Option<String> },
    Diff(Vec<FileChange>),
    Read { first_line: u64, lines: u64, total_lines: u64 },
    Search { total: u64, hits: Vec<Hit> },
    Web(Vec<Hit>),
    Advice(Box<Advice>),
    Text(String),
}

#[apply(wire)]
#[derive(PartialEq)]
pub struct FileChange {
    pub path: String,
    /// Absent for a new file.
    pub old_text: Option<String>,
    pub new_text: String,
}

/// Where something was found (a path, `path:line` or a URL), and what.
#[apply(wire)]
#[derive(PartialEq)]
pub struct Hit {
    pub place: String,
    pub text: String,
}

#[apply(wire)]
#[derive(PartialEq)]
pub struct Todo {
    pub text: String,
    pub state: TodoState,
}

#[apply(wire)]
#[derive(Copy, PartialEq)]
pub enum TodoState {
    Pending,
    Active,
    Done,
}
