//! What a review found. The same value is its progress and its saved record.

use macro_rules_attribute::apply;
use sotto_i18n::Text;

use crate::advisor::ModelUsage;
use crate::jev::JevReport;
use crate::side_call::Tokens;
use crate::transcript::EntryId;

#[apply(wire)]
pub struct Review {
    /// The reply is the last entry of the transcript at or before this one.
    pub entry: EntryId,
    /// The first words of the reply.
    pub opening: String,
    /// In Unix milliseconds.
    pub started_at: u64,
    pub elapsed_ms: u64,
    pub limit_ms: u64,
    pub status: ReviewStatus,
    /// The one that it is in, or ended in.
    pub phase: ReviewPhase,
    pub coverage: Coverage,
    pub verdict: ReviewVerdict,
    #[cfg_attr(test, ts(type = "{ en: string, zh: string }"))]
    pub summary: Text,
    /// What the review did not see or could not use. They are shown wherever the summary is.
    #[cfg_attr(test, ts(type = "{ en: string, zh: string }[]"))]
    pub notes: Vec<Text>,
    pub error: Option<ReviewError>,
    pub stats: ReviewStats,
    pub suspects: Vec<SuspectRow>,
    pub annotations: Vec<Annotation>,
    pub refuted: Vec<RefutedFinding>,
    pub ignored_annotations: u32,
    pub request_context: RequestContext,
    pub model_usage: ModelUsage,
    pub tool_calls: u32,
    pub model_requests: u32,
    pub tokens: Tokens,
    /// It changes nothing else here.
    pub jev: Option<JevReport>,
}

#[apply(wire)]
#[derive(Copy, PartialEq)]
pub enum ReviewStatus {
    Running,
    /// Every suspect was checked and nothing was found. Only this may look like a pass.
    Sound,
    Completed,
    Incomplete,
    Unverified,
    Cancelled,
    Error,
}

#[apply(wire)]
#[derive(Copy, PartialEq)]
pub enum ReviewPhase {
    Suspicion,
    Verification,
    /// The one call of a review that may not explore.
    Judgement,
    Jev,
}

#[apply(wire)]
#[derive(Copy, PartialEq)]
pub enum Coverage {
    Complete,
    Partial,
    #[serde(rename = "not-verified")]
    NotVerified,
}

/// `Pass` says only that no blocker was found. The status says how much that is worth.
#[apply(wire)]
#[derive(Copy, PartialEq)]
pub enum ReviewVerdict {
    Pass,
    Changes,
}

#[apply(wire)]
pub struct ReviewError {
    pub code: String,
    pub retryable: bool,
    #[cfg_attr(test, ts(type = "{ en: string, zh: string }"))]
    pub message: Text,
}

/// `checked` is the sum of the others.
#[apply(wire)]
#[derive(Copy, Default, PartialEq)]
pub struct ReviewStats {
    pub checked: u32,
    pub confirmed: u32,
    pub excluded: u32,
    pub unchecked: u32,
}

#[apply(wire)]
pub struct SuspectRow {
    pub id: String,
    pub suspect: String,
    pub block: Option<String>,
    pub status: SuspectStatus,
    pub outcome: SuspectOutcome,
    #[cfg_attr(test, ts(type = "{ en: string, zh: string } | null"))]
    pub reason: Option<Text>,
    pub tool_calls: u32,
    pub model_requests: u32,
    pub elapsed_ms: u64,
    pub evidence_refs: Vec<Citation>,
}

#[apply(wire)]
#[derive(Copy, PartialEq)]
pub enum SuspectStatus {
    #[serde(rename = "not-started")]
    NotStarted,
    Investigating,
    /// Its finding is provisional while a second call tries to refute it.
    Challenging,
    Settled,
    Unresolved,
    Failed,
}

#[apply(wire)]
#[derive(Copy, PartialEq)]
pub enum SuspectOutcome {
    Defect,
    Cleared,
    /// The user rejected the same finding in an earlier review of this reply.
    Dismissed,
    Unchecked,
}

#[apply(wire)]
#[derive(PartialEq)]
pub struct Citation {
    /// The receipt's.
    pub id: String,
    /// Such as `src/a.rs:12` or `bash`.
    pub place: String,
    pub quote: String,
}

#[apply(wire)]
pub struct Annotation {
    /// Its suspect's, if it has one.
    pub id: String,
    pub severity: Severity,
    pub title: String,
    pub block: String,
    /// The words that it is about, exactly as the reply has them. Absent for something that the reply leaves out.
    pub anchor: Option<String>,
    pub passage: Passage,
    pub comment: String,
    pub evidence: Vec<Citation>,
    /// No attempt to refute it has ended.
    pub provisional: bool,
}

/// An anchor as a reader sees it, with some of its line on each side. With no anchor, `after` is how the block begins.
#[apply(wire)]
pub struct Passage {
    pub before: String,
    pub words: String,
    pub after: String,
}

#[apply(wire)]
#[derive(Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    Blocker,
    Nit,
}

#[apply(wire)]
pub struct RefutedFinding {
    pub id: String,
    pub title: String,
    pub reason: String,
}

#[apply(wire)]
#[derive(PartialEq)]
pub struct RequestContext {
    pub mode: RequestMode,
    pub limited: bool,
    pub reasons: Vec<RequestLimit>,
}

#[apply(wire)]
#[derive(Copy, PartialEq)]
pub enum RequestMode {
    #[serde(rename = "current-turn")]
    CurrentTurn,
    #[serde(rename = "goal-continuation")]
    GoalContinuation,
    Missing,
}

#[apply(wire)]
#[derive(Copy, PartialEq)]
pub enum RequestLimit {
    Missing,
    Replaced,
    Truncated,
    Attachments,
}
