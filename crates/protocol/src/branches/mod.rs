//! Asking a question again, the answers that it has had, and the files around each turn.

mod files;
mod host;
mod strings;
mod tree;

pub use files::*;
pub use host::*;
use macro_rules_attribute::apply;
use sotto_i18n::Text;
pub use tree::*;

use crate::methods::methods;
use crate::session::SessionId;

methods! {
    EngineMethods {
        "branches/question": ReadAskedQuestion => AskedQuestion;
        "branches/check": CheckReask => Option<FilePreview>;
        "branches/reask": Reask => Reasked;
        "branches/tree": ReadBranchTree => BranchTree;
        "branches/watch": WatchBranchTree => (), streams BranchTree;
        "branches/answer": ReadBranchAnswer => BranchAnswerBody;
        "branches/choose": ChooseBranchAnswer => ();
        "branches/open": OpenBranch => SessionId;
        "branches/delete": DeleteBranch => ();
        "branches/preview": PreviewRestore => Option<FilePreview>;
        "branches/restore": RestoreFiles => usize;
        "branches/notices": WatchCheckpointNotices => (), streams CheckpointNotice;
        "branches/skipped": ReadSkippedCheckpoint => Option<CheckpointNotice>;
        "branches/takeNotices": TakeRestoreNotices => Vec<CheckpointNotice>;
        "branches/overtaken": RecordingOvertaken => ();
        "branches/turnBegan": TurnBegan => (), streams ToolHold;
        "branches/questionSent": QuestionSent => ();
        "branches/turnEnded": TurnEnded => ();
    }
    HostMethods {
        "host/branches/outline": ReadOutline => SessionOutline;
        "host/branches/exchange": ReadExchange => Exchange;
        "host/branches/start": StartBranch => SessionId;
        "host/session/resend": Resend => ();
    }
}

/// Refused if that question cannot be asked again.
#[apply(wire)]
pub struct ReadAskedQuestion {
    pub session: SessionId,
    pub which: WhichQuestion,
}

/// A question is the user's message that opened a turn.
#[apply(wire)]
#[derive(Copy)]
pub enum WhichQuestion {
    Last,
    /// Counted from 1.
    Turn(usize),
    /// The message that is this entry of the transcript.
    Entry(u64),
    /// The last one at or before this entry.
    Before(u64),
    Seq(u64),
}

#[apply(wire)]
pub struct AskedQuestion {
    pub seq: u64,
    pub turn: usize,
    pub text: String,
    pub attachments: Vec<String>,
    /// A limit of the check that the user should know.
    #[cfg_attr(test, ts(type = "{ en: string, zh: string } | null"))]
    pub caveat: Option<Text>,
}

/// What the user must decide on before the question at `seq` is asked again, if anything.
#[apply(wire)]
pub struct CheckReask {
    pub session: SessionId,
    pub seq: u64,
}

/// Checks again and then sends. Once begun it is not cancelled, and if it fails no file has changed.
#[apply(wire)]
pub struct Reask {
    pub session: SessionId,
    pub seq: u64,
    /// Goes to a fork. With none, the question goes as it was to a session that remembers nothing.
    pub edited: Option<String>,
    pub files: FileChoice,
    #[serde(default)]
    pub in_browser: bool,
}

/// Each says what the user saw. If that is no longer so, the failure is [`FILES_CHANGED`].
#[apply(wire)]
pub enum FileChoice {
    NothingDiffered,
    Keep { note: Option<String> },
    Restore { token: String, force: bool },
}

pub const FILES_CHANGED: &str = "FILES_CHANGED";

#[apply(wire)]
pub struct Reasked {
    pub session: SessionId,
    pub request_id: String,
    /// As it was sent.
    pub text: String,
    /// How many files were put back.
    pub restored: usize,
}
