//! Questions with every answer that they have had.

use macro_rules_attribute::apply;
use sotto_i18n::Text;

use super::{ChangedFile, strings};
use crate::session::SessionId;

#[apply(wire)]
pub struct ReadBranchTree {
    pub session: SessionId,
    /// Adds the questions of every linked conversation to those that lead to this one.
    pub full: bool,
    /// Only this many of the newest. Absent for all.
    pub most: Option<usize>,
}

/// Streams the tree now and after each change. The session counts as being read, and so is not archived.
#[apply(wire)]
pub struct WatchBranchTree {
    pub session: SessionId,
    pub full: bool,
    pub most: Option<usize>,
}

#[apply(wire)]
#[derive(PartialEq)]
pub struct BranchTree {
    /// Newest first.
    pub nodes: Vec<BranchNode>,
    /// `most` may have left some out.
    pub has_earlier: bool,
    /// Nothing can be asked again meanwhile.
    pub running: bool,
    /// A restore has been made in the session's folder.
    pub can_undo: bool,
    /// Why the folder is not being recorded.
    #[cfg_attr(test, ts(type = "{ en: string, zh: string } | null"))]
    pub unrecorded: Option<Text>,
}

#[apply(wire)]
#[derive(PartialEq)]
pub struct BranchNode {
    pub question: BranchQuestion,
    /// Its number in the session that was asked about, if it is there.
    pub turn: Option<usize>,
    /// False for one that only the full tree has.
    pub leads_here: bool,
    /// The host's ids of the replies that end its turns.
    pub reply_ids: Vec<String>,
    /// The tools that rule out asking it again, there being no checkpoint.
    pub blockers: Vec<String>,
    /// The original first. Empty until it has been asked again.
    pub answers: Vec<BranchAnswer>,
}

#[apply(wire)]
#[derive(PartialEq)]
pub struct BranchQuestion {
    pub session: SessionId,
    pub seq: u64,
    /// The host's id for it, which a fork keeps.
    pub message: String,
    pub asked_at: i64,
    /// Cut if it is very long.
    pub text: String,
    /// The start of its answer.
    pub reply: String,
    pub state: AnswerState,
}

#[apply(wire)]
#[derive(Copy, PartialEq)]
pub enum AnswerState {
    Answered,
    Answering,
    Stopped,
}

#[apply(wire)]
#[derive(PartialEq)]
pub struct BranchAnswer {
    pub id: i64,
    pub question: BranchQuestion,
    pub origin: AnswerOrigin,
    /// The one being read.
    pub chosen: bool,
    /// It is in the session that was asked about.
    pub here: bool,
}

#[apply(wire)]
#[derive(Copy, PartialEq)]
pub enum AnswerOrigin {
    Original,
    Edited,
    Regenerated,
}

impl AnswerOrigin {
    pub fn label(self) -> Text {
        match self {
            Self::Original => strings::original(),
            Self::Edited => strings::edited(),
            Self::Regenerated => strings::regenerated(),
        }
    }
}

#[apply(wire)]
pub struct ReadBranchAnswer {
    pub id: i64,
}

#[apply(wire)]
pub struct BranchAnswerBody {
    pub question: String,
    pub reply: String,
    /// What its turn did to the workspace, if that was recorded.
    pub files: Option<Vec<ChangedFile>>,
}

#[apply(wire)]
pub struct ChooseBranchAnswer {
    pub id: i64,
}

/// Takes the session out of the archive, and chooses the answer.
#[apply(wire)]
pub struct OpenBranch {
    pub session: SessionId,
    pub answer: Option<i64>,
}

/// Its session is archived, and stays on disk.
#[apply(wire)]
pub struct DeleteBranch {
    pub id: i64,
}
