//! What the model is sent. What changes least comes first, for the provider's cache.

pub mod reply;

use std::fmt::Write;

use rusqlite::Connection;
use serde_json::{Value, json};
use sotto_i18n::Language;
use sotto_protocol::explain::{Lesson, LessonCard, LessonFeedback, LessonOrigin, LessonState, ThreadEvent};

use super::source::{Material, clip};
use super::thread::learner::{self, ExplainContext, Learner, Observation};
use super::thread::lessons::Unclear;
use super::thread::topics::{self, Hints};
use super::thread::{Outcome, cards};

pub const LESSON: &str = include_str!("lesson.md");
pub const COMPACTION: &str = include_str!("compaction.md");
pub const CANDIDATE: &str = include_str!("candidate.md");

/// The title comes first, so that there is something to show from the first tokens.
const FIELDS: &str = r#""title": "…", "what": "…", "why": "…", "pitfall": "…", "question": "…", "answer": "…""#;
const GIST_CHARS: usize = 160;
/// The first revision and the last few tell the model what not to try again.
const LATE_REVISIONS: usize = 3;

/// The part of a request that is its own.
#[derive(Clone, Default)]
pub struct Brief {
    material: String,
    task: String,
    /// What the nearest topics are near to.
    matter: String,
}

/// The provider that a message goes to.
pub enum Reader {
    /// By the settings.
    Named,
    /// Of a card that another provider wrote, this one learns only the topic's key and where it stands.
    Unnamed(String),
}

pub struct Message {
    pub text: String,
    /// What would remain of it if everything were compacted.
    pub least: String,
    /// As far as the reader may know.
    pub learner: Learner,
}

impl Brief {
    pub fn candidate(material: &Material, max_chars: u64) -> Self {
        let turn = turn(material, max_chars);
        Self { matter: turn.clone(), material: turn, task: CANDIDATE.trim_end().into() }
    }

    pub fn request(text: &str, origin: LessonOrigin, material: Option<&Material>, max_chars: u64) -> Self {
        let fallback = if Language::current() == Language::Chinese { "Chinese" } else { "English" };
        let ask = match origin {
            LessonOrigin::Selection => format!(
                "The developer selected this text and wants to understand it. Write in the language of their own \
                 words in the turn, else in that of the selection, or if it is only code, in {fallback}."
            ),
            LessonOrigin::Answer => "The developer asks this about the turn above. Write in its language.".into(),
            LessonOrigin::Manual => "The developer asks this. Write in its language. A turn above is what they last \
                                     worked on: draw on it only if it bears on the request."
                .into(),
        };
        let task = format!(
            "{ask}\n<request>\n{text}\n</request>\nAlways write a card, even on a topic that is mastered. Reply with:\n\
             {{{FIELDS}, \"topicKey\": \"…\"}}"
        );
        let material = material.map(|material| turn(material, max_chars)).unwrap_or_default();
        let matter = if origin == LessonOrigin::Answer { format!("{text}\n{material}") } else { text.to_owned() };
        Self { material, task, matter }
    }

    pub fn rephrase(Unclear { card, note, summary }: &Unclear) -> Self {
        let earlier = card.log.iter().filter_map(|entry| match &entry.event {
            ThreadEvent::Explanation { lesson, .. } => Some(lesson),
            _ => None,
        });
        let mut revisions: Vec<_> = earlier.chain([&card.lesson]).collect();
        revisions.drain(1..revisions.len().saturating_sub(LATE_REVISIONS).max(1));
        let material = json!({ "topicKey": card.topic.key, "cameFrom": summary, "revisions": revisions });
        let said = if note.is_empty() { String::new() } else { format!(" They say:\n<unclear>\n{note}\n</unclear>") };
        let task = format!(
            "The developer did not understand the last revision of this card.{said}\nTeach the same idea again by \
             another way than every revision above: a trace with concrete values, a before and after, an analogy, or \
             the missing idea that it rests on. Assume less, and do not just reword. Keep the card's language. Reply \
             with:\n{{{FIELDS}}}"
        );
        Self { material: format!("<card>\n{material}\n</card>\n\n"), task, matter: card.lesson.title.clone() }
    }

    pub fn message(&self, database: &Connection, topic_hints: u64, reader: &Reader) -> Outcome<Message> {
        let (mut learner, mut active) = (learner::read(database)?, cards::active(database)?);
        let Hints { mut recent, mut nearest, mastered, learning } = topics::hints(database, topic_hints, &self.matter)?;
        for card in [&mut learner.closed, &mut active, &mut recent, &mut nearest].into_iter().flatten() {
            if matches!(reader, Reader::Unnamed(provider) if *provider != card.route.provider) {
                (card.lesson, card.log, card.topic.title) = (Lesson::default(), Vec::new(), String::new());
            }
        }
        let waiting = |card: &LessonCard| json!({ "topicKey": card.topic.key, "title": card.lesson.title, "gist": clip(&card.lesson.what, GIST_CHARS) });
        let has_summary = learner.context != ExplainContext::default();
        let mut text = "<learner>\n".to_owned();
        list(&mut text, "Stated by the developer", learner.stated.iter().map(|(_, stated)| json!(stated)));
        list(&mut text, "Inferred summary", has_summary.then(|| json!(learner.context)));
        list(&mut text, "Recent topics", recent.iter().map(topic));
        let start = text.len();
        list(&mut text, "Observed since the summary", learner.observed.iter().map(|(_, observed)| json!(observed)));
        list(&mut text, "Cards closed since the summary", learner.closed.iter().map(closed));
        let end = text.len();
        list(&mut text, "Cards waiting for feedback", active.iter().map(waiting));
        list(&mut text, "Older topics that may be related", nearest.iter().map(topic));
        let Self { material, task, .. } = self;
        let _ = write!(
            text,
            "Topics in all: {mastered} mastered, {learning} learning.\n</learner>\n\n{material}<task>\n{task}\n</task>"
        );
        Ok(Message { least: [&text[..start], &text[end..]].concat(), text, learner })
    }
}

pub fn compaction(batch: &Learner) -> String {
    let observed = |(id, observation): &(u32, Observation)| json!({ "observationId": id, "observation": observation });
    let stated: Vec<_> = batch.stated.iter().map(|(_, stated)| stated).collect();
    let mut text =
        format!("<stated>\n{}\n</stated>\n<context>\n{}\n</context>\n<new>\n", json!(stated), json!(batch.context));
    list(&mut text, "Observations", batch.observed.iter().map(observed));
    list(&mut text, "Closed cards", batch.closed.iter().map(closed));
    text + "</new>"
}

fn turn(material: &Material, max_chars: u64) -> String {
    format!("<turn>\n{}\n</turn>\n\n", clip(&material.record, max_chars as usize))
}

fn topic(LessonCard { topic, state, .. }: &LessonCard) -> String {
    let standing = match state {
        _ if topic.mastered => "mastered",
        LessonState::Dismissed => "dismissed",
        LessonState::Understood => "learning",
        _ => "waiting",
    };
    format!("{} ({standing}): {}", topic.key, topic.title)
}

fn closed(card: &LessonCard) -> Value {
    let unclear = card.log.iter().filter_map(|entry| match &entry.event {
        ThreadEvent::Feedback(LessonFeedback::NotUnderstood(note)) if !note.is_empty() => Some(clip(note, GIST_CHARS)),
        _ => None,
    });
    let outcome = match card.state {
        LessonState::Dismissed => "dismissed",
        _ if card.topic.mastered => "understood",
        _ => "understood, then reopened",
    };
    let mut line =
        json!({ "ordinal": card.id, "topicKey": card.topic.key, "title": card.lesson.title, "outcome": outcome });
    if card.revision > 1 {
        (line["tries"], line["unclear"]) = (json!(card.revision), json!(unclear.collect::<Vec<_>>()));
    }
    line
}

fn list(text: &mut String, heading: &str, lines: impl IntoIterator<Item = impl std::fmt::Display>) {
    for (index, line) in lines.into_iter().enumerate() {
        if index == 0 {
            let _ = writeln!(text, "{heading}:");
        }
        let _ = writeln!(text, "{line}");
    }
}
