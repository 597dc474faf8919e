//! How a workspace differs from a checkpoint, and putting it back.

use macro_rules_attribute::apply;
use sotto_i18n::Text;

use super::strings;
use crate::session::SessionId;

#[apply(wire)]
#[derive(Default)]
pub struct FilePreview {
    /// What no restore takes back.
    #[cfg_attr(test, ts(type = "Array<{ en: string, zh: string }>"))]
    pub irreversible: Vec<Text>,
    /// From what is there now to what a restore would leave. Those of others come first.
    pub files: Vec<ChangedFile>,
    /// How many more there are than are listed.
    pub unlisted: usize,
    /// How many of them it takes `force` to overwrite.
    pub foreign: usize,
    /// Stands for exactly these changes.
    pub token: String,
    /// The line that is added to the message if the files are kept.
    pub note: Option<String>,
    /// The line that is added if they are restored, for those that still differ then.
    pub restore_note: Option<String>,
}

impl FilePreview {
    pub fn is_empty(&self) -> bool {
        self.files.is_empty() && self.irreversible.is_empty()
    }
}

#[apply(wire)]
pub struct ChangedFile {
    /// Within the workspace. A folder's ends in a slash.
    pub path: String,
    pub fate: FileFate,
    pub by: ChangedBy,
    /// Such as `644 → 755`.
    pub permissions: Option<String>,
    /// Absent for what is not text, or too long to show.
    pub texts: Option<ChangedTexts>,
}

#[apply(wire)]
pub struct ChangedTexts {
    pub old: String,
    pub new: String,
}

#[apply(wire)]
#[derive(Copy, PartialEq)]
pub enum FileFate {
    Added,
    Modified,
    Removed,
}

#[apply(wire)]
#[derive(Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum ChangedBy {
    /// The user or another session was the last, or may have been.
    Others,
    /// The agent made it, but perhaps by moving something unrecorded.
    Moved,
    /// The agent was the last, but not the only one.
    Both,
    Agent,
}

impl ChangedBy {
    pub fn needs_force(self) -> bool {
        matches!(self, Self::Others | Self::Moved)
    }

    pub fn mark(self) -> Option<Text> {
        match self {
            Self::Others => Some(strings::by_others()),
            Self::Moved => Some(strings::maybe_moved()),
            Self::Both => Some(strings::also_by_others()),
            Self::Agent => None,
        }
    }
}

#[apply(wire)]
pub enum RestoreTarget {
    /// The files as that session's last turn left them.
    Branch(SessionId),
    /// The files as they were before a restore in the session's folder. The last one is 1 back, and an undo is one too.
    Undo { session: SessionId, back: u32 },
}

/// Gives nothing if the files are as wanted, or if a branch has no checkpoint.
#[apply(wire)]
pub struct PreviewRestore {
    pub target: RestoreTarget,
}

/// Gives the number of files changed. Once begun it is not cancelled.
#[apply(wire)]
pub struct RestoreFiles {
    pub target: RestoreTarget,
    pub token: String,
    pub force: bool,
}

/// Streams one for each session, the first time that its agent may have written without a checkpoint, and those of
/// [`TakeRestoreNotices`].
#[apply(wire)]
pub struct WatchCheckpointNotices {}

/// Whether the session's last turn may have written without a checkpoint, for a client that does not stay to watch.
#[apply(wire)]
pub struct ReadSkippedCheckpoint {
    pub session: SessionId,
}

/// Tells of each interrupted restore that has been taken back, once.
#[apply(wire)]
pub struct TakeRestoreNotices {}

#[apply(wire)]
pub struct CheckpointNotice {
    /// With none, it is for whoever is there.
    pub session: Option<SessionId>,
    #[cfg_attr(test, ts(type = "{ en: string, zh: string }"))]
    pub message: Text,
}
