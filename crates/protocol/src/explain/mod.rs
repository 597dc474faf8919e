//! Explain: one learning thread for all sessions.

mod source;
mod status;
mod strings;
mod thread;

use macro_rules_attribute::apply;
use sotto_i18n::Text;
pub use source::*;
pub use status::*;
pub use strings::{answer_label, pitfall_label, recall_label, why_label};
pub use thread::*;

use crate::methods::methods;
use crate::session::SessionId;
use crate::side_call::Route;
use crate::transcript::EntryId;

/// Asks for one explanation. Its text streams to whoever follows [`WatchLearning`].
#[apply(wire)]
pub struct AskLesson {
    pub request_id: String,
    pub session: Option<SessionId>,
    /// What follows `/explain`: a request, `--selection TEXT`, `--answer TURN REQUEST` or `--again ID`.
    pub line: String,
}

/// The number of the turn that holds an entry.
#[apply(wire)]
pub struct FindLessonTurn {
    pub session: SessionId,
    pub entry: EntryId,
}

/// A session's title. It fails with `EXPLAIN_SOURCE_UNAVAILABLE` once the session has been deleted.
#[apply(wire)]
pub struct NameLessonSource {
    pub session: SessionId,
}

#[apply(wire)]
pub struct SwitchLearning {
    pub on: bool,
}

/// Streams the state now and after each change.
#[apply(wire)]
pub struct WatchLearning {}

#[apply(wire)]
pub enum LearningNews {
    /// The thread or the status may have changed.
    Changed {
        enabled: bool,
        waiting: u64,
    },
    Writing(Option<Box<LessonDraft>>),
}

/// An explanation that the user asked for, as far as it has been written.
#[apply(wire)]
#[derive(PartialEq)]
pub struct LessonDraft {
    pub purpose: DraftPurpose,
    pub route: Route,
    pub lesson: Lesson,
}

#[apply(wire)]
#[derive(PartialEq)]
pub enum DraftPurpose {
    /// With its `request_id`.
    Request(String),
    Rephrase(LessonId),
}

#[apply(wire)]
pub struct ReadInferences {}

/// One thing that Explain holds about the user.
#[apply(wire)]
#[derive(PartialEq)]
pub struct Inference {
    pub id: String,
    #[cfg_attr(test, ts(type = "{ en: string, zh: string }"))]
    pub about: Text,
    #[cfg_attr(test, ts(type = "{ en: string, zh: string }"))]
    pub text: Text,
    /// The user wrote it, so it outranks what a model infers and is never summarised away.
    pub stated: bool,
}

/// Replaces an inference with the user's own words. A blank text removes it.
#[apply(wire)]
pub struct CorrectInference {
    pub id: String,
    pub text: String,
}

/// Erases one topic, or with none everything.
#[apply(wire)]
pub struct ForgetLearning {
    pub topic_key: Option<String>,
}

/// Streams the file in pieces.
#[apply(wire)]
pub struct ExportLessons {
    pub format: LessonFormat,
}

#[apply(wire)]
#[derive(Copy, PartialEq)]
pub enum LessonFormat {
    Markdown,
    Anki,
}

methods! {
    EngineMethods {
        "explain/ask": AskLesson => LessonCard;
        "explain/turn": FindLessonTurn => u32;
        "explain/source": NameLessonSource => Option<String>;
        "explain/switch": SwitchLearning => LearningStatus;
        "explain/status": ReadLearningStatus => LearningStatus;
        "explain/watch": WatchLearning => (), streams LearningNews;
        "explain/thread": ReadLessons => LessonPage;
        "explain/card": ReadLesson => LessonCard;
        "explain/feedback": GiveLessonFeedback => ();
        "explain/reopen": ReopenTopic => ();
        "explain/recall": RecallTopic => ();
        "explain/inferences": ReadInferences => Vec<Inference>;
        "explain/correct": CorrectInference => ();
        "explain/forget": ForgetLearning => ();
        "explain/export": ExportLessons => (), streams String;
    }
    HostMethods {
        "host/explain/watch": WatchCompletedTurns => (), streams CompletedTurn;
        "host/explain/turns": ReadTurnSpans => TurnSpans;
    }
}
