//! Reviews of a reply: running one, its record, and what the user makes of its annotations.

mod inbox;
mod log;
mod record;
mod words;

use macro_rules_attribute::apply;

pub use self::inbox::*;
pub use self::log::*;
pub use self::record::*;
use crate::methods::methods;
use crate::session::SessionId;
use crate::transcript::EntryId;

methods! {
    EngineMethods {
        "review/start": StartReview => String;
        "review/stop": StopReview => ();
        "review/follow": FollowReview => KeptReview, streams KeptReview;
        "review/watch": WatchReviews => (), streams Vec<KeptReview>;
        "review/evidence": ReadEvidence => CitedEvidence;
        "review/currentFile": ReadCurrentFile => String;
        "review/inbox": ListReviews => InboxPage;
        "review/mark": MarkAnnotation => KeptReview;
        "review/resetIntents": ResetIntents => KeptReview;
        "review/feedback": ComposeFeedback => Feedback;
    }
    HostMethods {
        "host/review/outline": ReadLogOutline => LogOutline;
        "host/review/events": ReadLoggedEvents => (), streams LoggedEvent;
    }
}

/// Gives the review's id. The review belongs to the engine and goes on if its client leaves.
#[apply(wire)]
pub struct StartReview {
    pub session: SessionId,
    pub reply: WhichReply,
    /// A review of this reply that is running, ran to its end or settled anything will do, and none is started.
    pub reuse: bool,
}

#[apply(wire)]
pub enum WhichReply {
    Last,
    Entry(EntryId),
    /// The host's id for the message.
    Message(String),
}

#[apply(wire)]
pub struct StopReview {
    pub id: String,
}

/// Streams a review as it changes, and returns it once it has ended.
#[apply(wire)]
pub struct FollowReview {
    pub id: String,
}

/// Streams the latest review of each of a session's replies, oldest first, and then each review that changes.
#[apply(wire)]
pub struct WatchReviews {
    pub session: SessionId,
}

/// A review with what the user has decided about it.
#[apply(wire)]
pub struct KeptReview {
    pub id: String,
    pub session: SessionId,
    pub message_id: String,
    /// The reply's place in the host's log.
    pub message_seq: u64,
    /// Absent if the record is damaged.
    pub review: Option<Box<Review>>,
    pub triage: Triage,
}

/// What a review cited, as it was then.
#[apply(wire)]
pub struct ReadEvidence {
    pub review: String,
    pub id: String,
}

#[apply(wire)]
pub struct CitedEvidence {
    pub id: String,
    pub kind: EvidenceKind,
    pub origin: String,
    pub path: Option<String>,
    pub start_line: Option<usize>,
    pub end_line: Option<usize>,
    pub content: String,
    pub content_sha256: String,
    pub truncated: bool,
    /// In Unix milliseconds.
    pub observed_at: Option<u64>,
    pub captured_at: u64,
    /// Where the file was on disk.
    pub file: Option<String>,
}

#[apply(wire)]
#[derive(Copy, PartialEq)]
pub enum EvidenceKind {
    Source,
    Search,
    Listing,
    ToolOutput,
    HostFact,
    Directory,
    /// A code block of the reply under review.
    ReplyCode,
}

/// The text that the file behind a piece of evidence has now. It is not evidence.
#[apply(wire)]
pub struct ReadCurrentFile {
    pub review: String,
    pub id: String,
}
