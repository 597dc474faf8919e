//! The thread's entries, grouped by explanation, and what the user can say about one.

use macro_rules_attribute::apply;
use sotto_i18n::Text;

use super::strings;
use crate::Failure;
use crate::session::SessionId;
use crate::side_call::Route;
use crate::transcript::EntryId;

/// The ordinal of an explanation's first revision.
pub type LessonId = u32;

/// All but the title are Markdown.
#[apply(wire)]
#[derive(Default, PartialEq)]
pub struct Lesson {
    pub title: String,
    pub what: String,
    pub why: String,
    pub pitfall: String,
    pub question: String,
    pub answer: String,
}

/// An explanation as it stands now.
#[apply(wire)]
#[derive(PartialEq)]
pub struct LessonCard {
    pub id: LessonId,
    pub topic: LessonTopic,
    /// Absent if nobody asked for it.
    pub origin: Option<LessonOrigin>,
    pub source: LessonSource,
    pub state: LessonState,
    pub revision: u32,
    pub lesson: Lesson,
    pub route: Route,
    /// When this revision was written, in milliseconds since the Unix epoch.
    pub at: i64,
    /// Its other entries, oldest first: earlier revisions, feedback and reopenings.
    pub log: Vec<ThreadEntry>,
    /// The ordinal of its newest entry.
    pub newest: u32,
}

#[apply(wire)]
#[derive(PartialEq)]
pub struct LessonTopic {
    pub key: String,
    pub title: String,
    pub mastered: bool,
    pub revision: u32,
}

#[apply(wire)]
#[derive(Copy, PartialEq)]
pub enum LessonOrigin {
    Manual,
    Selection,
    Answer,
}

#[apply(wire)]
#[derive(Default, PartialEq)]
pub struct LessonSource {
    pub session: Option<SessionId>,
    /// 0 if it came from no turn.
    pub turn: u32,
    /// The message, by its place in the host's log and in our transcript.
    pub seq: Option<u64>,
    pub entry: Option<EntryId>,
}

#[apply(wire)]
#[derive(PartialEq)]
pub enum LessonState {
    Waiting,
    Rephrasing,
    RephraseFailed(Failure),
    Understood,
    Dismissed,
}

#[apply(wire)]
#[derive(PartialEq)]
pub struct ThreadEntry {
    pub ordinal: u32,
    pub at: i64,
    pub event: ThreadEvent,
}

#[apply(wire)]
#[derive(PartialEq)]
pub enum ThreadEvent {
    Explanation { revision: u32, lesson: Lesson, route: Route },
    Feedback(LessonFeedback),
    TopicReopen,
}

#[apply(wire)]
#[derive(PartialEq)]
pub enum LessonFeedback {
    Understood,
    /// With what was unclear, which may be empty.
    NotUnderstood(String),
    Dismissed,
}

/// Without a query, `cards` are the closed explanations, and the first page brings the active and due ones too.
#[apply(wire)]
pub struct ReadLessons {
    /// Words that must all occur, in any case.
    pub query: String,
    pub before: Option<LessonId>,
    pub limit: u32,
}

#[apply(wire)]
#[derive(Default)]
pub struct LessonPage {
    pub active: Vec<LessonCard>,
    /// Those whose recall question is due, the longest overdue first.
    pub due: Vec<LessonCard>,
    /// Newest first.
    pub cards: Vec<LessonCard>,
    pub more: bool,
}

#[apply(wire)]
pub struct ReadLesson {
    pub id: LessonId,
}

/// Sending the same `request_id` again has no effect, here and in the two requests below.
#[apply(wire)]
pub struct GiveLessonFeedback {
    pub request_id: String,
    pub id: LessonId,
    /// [`LessonCard::newest`] as the user saw it.
    pub seen: u32,
    pub feedback: LessonFeedback,
}

#[apply(wire)]
pub struct ReopenTopic {
    pub request_id: String,
    pub topic_key: String,
    pub topic_revision: u32,
}

#[apply(wire)]
pub struct RecallTopic {
    pub request_id: String,
    pub topic_key: String,
    pub topic_revision: u32,
    pub remembered: bool,
}

impl LessonState {
    pub fn is_active(&self) -> bool {
        !matches!(self, Self::Understood | Self::Dismissed)
    }
}

impl LessonCard {
    pub fn standing(&self) -> Text {
        match self.state {
            LessonState::Waiting | LessonState::RephraseFailed(_) => strings::waiting(),
            LessonState::Rephrasing => strings::rephrasing(),
            LessonState::Understood if self.topic.mastered => strings::mastered(),
            LessonState::Understood => strings::reopened(),
            LessonState::Dismissed => strings::dismissed(),
        }
    }

    pub fn origin_name(&self) -> Text {
        match self.origin {
            None => strings::from_work(),
            Some(LessonOrigin::Manual) => strings::from_request(),
            Some(LessonOrigin::Selection) => strings::from_selection(),
            Some(LessonOrigin::Answer) => strings::from_answer(),
        }
    }

    pub fn feedback(&self, feedback: LessonFeedback) -> GiveLessonFeedback {
        GiveLessonFeedback { request_id: crate::session::new_request_id(), id: self.id, seen: self.newest, feedback }
    }

    pub fn reopening(&self) -> ReopenTopic {
        let LessonTopic { key, revision, .. } = &self.topic;
        ReopenTopic { request_id: crate::session::new_request_id(), topic_key: key.clone(), topic_revision: *revision }
    }
}

impl Lesson {
    /// The parts that are read at once, each with its heading if it has one. Those not yet written are left out.
    pub fn parts(&self) -> impl Iterator<Item = (Option<Text>, &str)> {
        [(None, &self.what), (Some(strings::why_label()), &self.why), (Some(strings::pitfall_label()), &self.pitfall)]
            .into_iter()
            .filter(|(_, text)| !text.is_empty())
            .map(|(heading, text)| (heading, text.as_str()))
    }
}
