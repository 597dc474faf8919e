//! Reviews as a list to work through.

use std::collections::BTreeMap;

use macro_rules_attribute::apply;

use super::KeptReview;
use crate::session::SessionId;

/// Newest first. With no session, all sessions' reviews.
#[apply(wire)]
pub struct ListReviews {
    pub session: Option<SessionId>,
    pub filter: InboxFilter,
    /// From 0. One past the end gives the last page.
    pub page: u32,
}

#[apply(wire)]
#[derive(Copy, PartialEq)]
pub enum InboxFilter {
    All,
    /// With an annotation of this intent.
    Pending,
    Planned,
    Rejected,
    /// Stopped, failed, or with something left unchecked.
    Unfinished,
}

#[apply(wire)]
pub struct InboxPage {
    /// Without suspects, citations or any other text of the evidence.
    pub reviews: Vec<KeptReview>,
    pub page: u32,
    pub pages: u32,
    pub counts: InboxCounts,
}

/// Over all pages, whatever the filter. `all` and `unfinished` count reviews, and the others annotations.
#[apply(wire)]
#[derive(Copy, Default, PartialEq)]
pub struct InboxCounts {
    pub all: u32,
    pub pending: u32,
    pub planned: u32,
    pub rejected: u32,
    pub unfinished: u32,
}

#[apply(wire)]
#[derive(Copy, Default, PartialEq)]
pub enum AnnotationIntent {
    #[default]
    Pending,
    Planned,
    Rejected,
}

#[apply(wire)]
#[derive(Default)]
pub struct Triage {
    pub review_fingerprint: String,
    pub revision: u32,
    /// By annotation. One that is not here is pending.
    pub intents: BTreeMap<String, AnnotationIntent>,
    /// The saved intents were for other content. None is given or taken until [`ResetIntents`].
    pub fingerprint_mismatch: bool,
}

impl Triage {
    pub fn intent(&self, annotation: &str) -> AnnotationIntent {
        self.intents.get(annotation).copied().unwrap_or_default()
    }
}

#[apply(wire)]
pub struct MarkAnnotation {
    pub review: String,
    pub review_fingerprint: String,
    pub expected_revision: u32,
    pub annotation: String,
    pub intent: AnnotationIntent,
}

#[apply(wire)]
pub struct ResetIntents {
    pub review: String,
}

/// Text for the composer. Nothing is sent or marked.
#[apply(wire)]
pub struct ComposeFeedback {
    pub review: String,
    pub annotations: Vec<String>,
    pub draft: String,
}

#[apply(wire)]
pub struct Feedback {
    pub text: String,
    /// The same without the annotations that the draft holds already. Absent if it holds them all.
    pub addition: Option<String>,
}
