//! What the plugin tells the engine about each turn, and what the engine asks of it.

use std::collections::BTreeMap;

use macro_rules_attribute::apply;

use crate::session::SessionId;

/// Returns once the workspace is recorded. The plugin cancels it if a tool has to go ahead first.
#[apply(wire)]
pub struct TurnBegan {
    pub session: SessionId,
    /// The id of the turn's first message.
    pub turn: String,
    pub folder: String,
}

/// How tools wait for the recording.
#[apply(wire)]
pub struct ToolHold {
    pub exempt: Vec<String>,
    pub wait_ms: u64,
}

#[apply(wire)]
pub struct QuestionSent {
    pub message: String,
    pub text: String,
    /// Where relative paths start.
    pub directory: String,
}

#[apply(wire)]
pub struct TurnEnded {
    pub session: SessionId,
    pub turn: String,
    pub folder: String,
    /// In milliseconds since the Unix epoch.
    pub at: i64,
    /// Those of its subagents and of its code too.
    pub calls: Vec<CalledTool>,
    /// A tool went ahead of the recording.
    pub overtaken: bool,
    /// The tools of every session that ran at some time in the turn.
    pub runs: Vec<ToolRun>,
}

/// Times are in milliseconds since the Unix epoch.
#[apply(wire)]
pub struct ToolRun {
    pub call: CalledTool,
    /// For a subagent's call, the session at the top.
    pub session: SessionId,
    /// Where that session was made, and where the call was.
    pub folders: Vec<String>,
    pub from: i64,
    /// Absent while it runs.
    pub to: Option<i64>,
}

/// A tool has stopped waiting, so no recording of the folder that was under way `at` that time can be trusted.
#[apply(wire)]
pub struct RecordingOvertaken {
    pub folder: String,
    pub at: i64,
}

#[apply(wire)]
pub struct CalledTool {
    pub name: String,
    /// The file that its arguments name, made absolute.
    pub path: Option<String>,
    /// The start of the command that they name.
    pub command: Option<String>,
}

/// A stretch of a session's questions. It does not wake the session.
#[apply(wire)]
pub struct ReadOutline {
    pub session: SessionId,
    pub around: Anchor,
    /// How many questions on each side of that one. Absent for all.
    pub before: Option<usize>,
    pub after: Option<usize>,
}

/// A question, or the nearest to it that the session has.
#[apply(wire)]
#[derive(Copy)]
pub enum Anchor {
    Last,
    /// From 1.
    Turn(usize),
    /// The last one asked by this event.
    Seq(u64),
}

impl ReadOutline {
    pub fn one(session: &SessionId, around: Anchor) -> Self {
        Self { session: session.clone(), around, before: Some(0), after: Some(0) }
    }
}

#[apply(wire)]
pub struct SessionOutline {
    /// The folder that the session was made in, which bounds what its sandbox may write.
    pub folder: Option<String>,
    /// A fork's source, and how many of its events came from there.
    pub parent: Option<SessionId>,
    pub inherited: u64,
    /// The turns among those events, as in [`TurnBegan`]. Given only with a stretch that has no limit `after`.
    pub inherited_turns: Vec<String>,
    pub running: bool,
    /// How many questions come before these, and how many the session has.
    pub earlier: usize,
    pub total: usize,
    pub questions: Vec<OutlinedQuestion>,
}

/// A question, with the turns that followed it until the next.
#[apply(wire)]
pub struct OutlinedQuestion {
    pub seq: u64,
    pub message: String,
    pub asked_at: i64,
    pub text: String,
    /// As in [`TurnBegan`].
    pub turn: String,
    pub reply: String,
    /// The host's reason for the end of its own turn.
    pub ending: Option<String>,
    pub reply_ids: Vec<String>,
    pub tools: Vec<String>,
}

/// The question at `seq` and its answer, uncut.
#[apply(wire)]
pub struct ReadExchange {
    pub session: SessionId,
    pub seq: u64,
}

#[apply(wire)]
pub struct Exchange {
    pub question: String,
    pub attachments: Vec<String>,
    pub reply: String,
    /// The last event that a fork made for this question keeps.
    pub cut: Option<u64>,
    pub planning: bool,
    pub directory: String,
    /// From its turn to the end of the session.
    pub calls: Vec<CalledTool>,
}

/// A session with the folder, preset and permission of `source`: its fork up to `cut`, or else a blank one.
#[apply(wire)]
pub struct StartBranch {
    pub source: SessionId,
    pub cut: Option<u64>,
}

/// Sends `text` with the attachments of the message at `seq` in `source`. Returns once its turn has taken it or ended.
#[apply(wire)]
pub struct Resend {
    pub session: SessionId,
    pub source: SessionId,
    pub seq: u64,
    pub request_id: String,
    pub text: String,
    pub time_zone: Option<String>,
    /// Absent for the browser, whose turns are the host's affair.
    pub environment: Option<BTreeMap<String, String>>,
}
