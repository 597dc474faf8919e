//! Sessions as clients see them.

use macro_rules_attribute::apply;

use crate::Failure;
use crate::decision::Decision;
use crate::side_call::{Route, Tokens};
use crate::transcript::{Entry, EntryId};

#[apply(wire)]
#[derive(PartialEq, Eq, Hash)]
pub struct SessionId(pub String);

impl std::fmt::Display for SessionId {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.0.fmt(f)
    }
}

#[apply(wire)]
pub struct Create {
    pub folder: String,
}

/// Finds a session and, if it is to be prompted, takes it out of the archive.
#[apply(wire)]
pub struct Resume {
    pub which: Which,
    pub unarchive: bool,
}

#[apply(wire)]
pub enum Which {
    LastIn(String),
    Id(String),
}

#[apply(wire)]
pub struct Fork {
    pub session: SessionId,
}

/// Streams batches of updates until it is cancelled. The first batch is the recent transcript and the status.
#[apply(wire)]
pub struct Follow {
    pub session: SessionId,
    /// A person is there to take decisions.
    #[serde(default)]
    pub can_answer: bool,
    /// The host reads all of a session's log before it gives any. With this, a batch with no status may come ahead of the
    /// first: the end of a long session as it was last seen, which is not sent again.
    #[serde(default)]
    pub early: bool,
}

#[apply(wire)]
#[derive(PartialEq)]
pub enum Update {
    /// The entries that follow are not the first of the session.
    Truncated,
    /// A new entry, or the new state of one that was not done. An entry that is done is not sent again.
    Entry(Entry),
    /// More text for a reply or its reasoning.
    Append {
        id: EntryId,
        text: String,
        done: bool,
    },
    Status(Box<Status>),
}

#[apply(wire)]
#[derive(Default, PartialEq)]
pub struct Status {
    pub running: bool,
    /// The tool whose call the model is writing.
    pub preparing: Option<String>,
    pub title: Option<String>,
    /// Where the agent works now.
    pub folder: Option<String>,
    pub route: Option<Route>,
    pub preset: Option<String>,
    pub planning: bool,
    pub permission: Option<String>,
    pub context: Option<Context>,
    /// No compaction engine is mounted, so a full context ends the session.
    pub never_compacts: bool,
    pub tokens: Tokens,
    pub jobs: u32,
    pub queue: Vec<Queued>,
    pub decisions: Vec<Decision>,
    /// Some follower can answer them.
    pub answerable: bool,
    /// Why the session cannot be prompted, such as another host holding it.
    pub read_only: Option<Failure>,
}

/// A message that waits for its turn.
#[apply(wire)]
#[derive(PartialEq)]
pub struct Queued {
    pub id: String,
    pub request_id: Option<String>,
    pub preview: String,
    /// It enters the running turn at its next step.
    pub steering: bool,
    /// The host cannot edit such a message without dropping them.
    pub has_attachments: bool,
}

/// The whole text of a queued message.
#[apply(wire)]
pub struct ReadQueued {
    pub session: SessionId,
    pub id: String,
}

#[apply(wire)]
pub struct UpdateQueued {
    pub session: SessionId,
    pub id: String,
    pub change: QueueChange,
}

#[apply(wire)]
pub enum QueueChange {
    Edit(String),
    Steer,
    Remove,
}

/// An image file on this machine. It is checked against the host's limits and the model before anything is sent.
#[apply(wire)]
pub struct Image {
    pub name: String,
    pub path: String,
}

/// The checks of sending, made ahead of it.
#[apply(wire)]
pub struct CheckImages {
    pub session: Option<SessionId>,
    pub images: Vec<Image>,
}

/// What can follow a slash in the session, or in a new one in `folder`.
#[apply(wire)]
pub struct ListOffers {
    pub session: Option<SessionId>,
    pub folder: String,
}

#[apply(wire)]
pub struct Offer {
    pub name: String,
    pub description: String,
    pub kind: OfferKind,
}

#[apply(wire)]
#[derive(Copy, PartialEq)]
pub enum OfferKind {
    Command {
        takes_input: bool,
        takes_images: bool,
    },
    /// It is invoked by a prompt that names it.
    Skill,
}

#[apply(wire)]
#[derive(Copy, PartialEq)]
pub struct Context {
    pub used: u64,
    pub window: u64,
}

/// Returns once the prompt is on disk. Sending the same `request_id` again has no effect.
#[apply(wire)]
pub struct Prompt {
    pub session: SessionId,
    pub request_id: String,
    pub text: String,
    #[serde(default)]
    pub images: Vec<Image>,
    /// Enter the running turn instead of waiting for its end.
    #[serde(default)]
    pub steer: bool,
}

/// Marks our clients' prompts among those of the browser.
pub const REQUEST_PREFIX: &str = "sotto-";

pub fn new_request_id() -> String {
    format!("{REQUEST_PREFIX}{}", uuid::Uuid::new_v4())
}

/// Takes a prompt back out of the queue. False if it was not waiting there.
#[apply(wire)]
pub struct Withdraw {
    pub session: SessionId,
    pub request_id: String,
}

/// Runs one of the host's slash commands. Its outcome appears in the transcript.
#[apply(wire)]
pub struct RunCommand {
    pub session: SessionId,
    pub line: String,
    #[serde(default)]
    pub images: Vec<Image>,
}

/// Cancels the running turn.
#[apply(wire)]
pub struct Interrupt {
    pub session: SessionId,
}

/// Cancels the running turn and stops the session's jobs and subagents.
#[apply(wire)]
pub struct Stop {
    pub session: SessionId,
}

/// Lets the session work on with no client following it.
#[apply(wire)]
pub struct Detach {
    pub session: SessionId,
}
