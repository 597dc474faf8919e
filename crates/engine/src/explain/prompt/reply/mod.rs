//! What the model may answer. A reply that breaks a rule is rejected whole, with the rule as its repair.

use std::sync::LazyLock;

use regex::Regex;
use serde::Deserialize;
use sotto_protocol::explain::Lesson;

use crate::explain::failures;
use crate::explain::thread::learner::{Confidence, Dimension, ExplainContext, Learner, Observation, Subject};
use crate::side_call::{Objection, structured};

pub const MAX_TEXT_CHARS: usize = 2_000;
const MAX_TITLE_CHARS: usize = 120;
const MAX_RECALL_CHARS: usize = 600;
const MAX_PREFERENCE_CHARS: usize = 240;
const MAX_KEY_CHARS: usize = 80;
const MAX_OBSERVATIONS: usize = 4;
const MAX_PREFERENCES: usize = 16;
const MAX_EVIDENCE: usize = 8;

/// Japanese is written in two of these, so it is the first that fits that counts.
const SCRIPTS: [&str; 9] = ["Hiragana", "Han", "Hangul", "Cyrillic", "Arabic", "Hebrew", "Greek", "Thai", "Devanagari"];

/// Below this share of its letters, a script is a symbol or a quotation and not a text's language.
const MIN_SCRIPT_PERCENT: usize = 30;

type Checked<T> = Result<T, Box<Objection>>;

/// A lesson with its topic's key.
pub type Keyed = (String, Lesson);

pub struct Judgement {
    pub lesson: Option<Keyed>,
    pub observations: Vec<Observation>,
}

pub fn requested(reply: &str) -> Checked<Keyed> {
    structured::parse::<Written>(reply)?.keyed()
}

pub fn rephrased(reply: &str, last: &Lesson) -> Checked<Lesson> {
    let lesson = structured::parse::<Written>(reply)?.lesson()?;
    ensure(lesson.what != last.what, "it repeats the last revision")?;
    Ok(lesson)
}

pub fn judged(reply: &str) -> Checked<Judgement> {
    let Judged { decision, context_observations } = structured::parse(reply)?;
    ensure(context_observations.len() <= MAX_OBSERVATIONS, "there are more than four contextObservations")?;
    let lesson = match decision {
        Decision::Explain(written) => Some(written.keyed()?),
        Decision::Skip { reason } => {
            one_of("reason", &reason, &["already-known", "not-useful", "insufficient-context"])?;
            None
        }
    };
    Ok(Judgement { lesson, observations: context_observations.into_iter().map(Noted::check).collect::<Checked<_>>()? })
}

pub fn compacted(reply: &str, batch: &Learner) -> Checked<ExplainContext> {
    let mut context: ExplainContext = structured::parse(reply)?;
    let old = &batch.context.dialogue_profile;
    let is_observation = |id: &u32| {
        batch.observed.iter().any(|(known, _)| known == id)
            || old.iter().any(|old| old.evidence_observation_ids.contains(id))
    };
    let is_entry = |id: &u32| {
        batch.closed.iter().any(|card| card.id == *id) || old.iter().any(|old| old.evidence_entry_ordinals.contains(id))
    };
    ensure(context.dialogue_profile.len() <= MAX_PREFERENCES, "dialogueProfile has more than 16 items")?;
    for item in &mut context.dialogue_profile {
        item.preference = text("preference", &item.preference, MAX_PREFERENCE_CHARS)?;
        let (observations, entries) = (&item.evidence_observation_ids, &item.evidence_entry_ordinals);
        ensure(observations.len().max(entries.len()) <= MAX_EVIDENCE, "an evidence list has more than 8 references")?;
        let exists = observations.iter().all(is_observation) && entries.iter().all(is_entry);
        ensure(exists, "it cites an observation id or entry ordinal that is not in the message")?;
    }
    for (name, field) in
        [("knowledgeOverview", &mut context.knowledge_overview), ("learningTrend", &mut context.learning_trend)]
    {
        *field = if field.trim().is_empty() { String::new() } else { text(name, field, MAX_TEXT_CHARS)? };
    }
    ensure(context != ExplainContext::default() || batch.context == context, "it drops all of the old notes")?;
    if let Some((name, script)) = script_of(batch) {
        let kept = texts(&context).all(|text| script.is_match(text));
        ensure(kept, &format!("every text must be in the developer's language, which uses the {name} script"))?;
    }
    Ok(context)
}

/// The fields that a reply has begun, for showing while it streams.
pub fn so_far(reply: &str) -> Lesson {
    // A character outside the basic plane is escaped in two halves, and counts once both are there.
    static FIELD: LazyLock<Regex> = LazyLock::new(|| {
        let character = r#"[^"\\\x00-\x1f]|\\["\\/bfnrt]|\\u(?i:d[89ab][0-9a-f]{2}\\ud[c-f][0-9a-f]{2}|[0-9a-ce-f][0-9a-f]{3}|d[0-7][0-9a-f]{2})"#;
        Regex::new(&format!(r#""([a-zA-Z]+)"\s*:\s*("(?:{character})*)"#)).expect("the pattern is valid")
    });
    let mut lesson = Lesson::default();
    for (_, [name, open]) in FIELD.captures_iter(reply).map(|found| found.extract()) {
        let field = match name {
            "title" => &mut lesson.title,
            "what" => &mut lesson.what,
            "why" => &mut lesson.why,
            "pitfall" => &mut lesson.pitfall,
            _ => continue,
        };
        *field = tidy(&serde_json::from_str::<String>(&format!("{open}\"")).unwrap_or_default());
    }
    lesson
}

/// Without control characters and the space around it.
pub fn tidy(text: &str) -> String {
    text.replace(|c: char| c.is_control() && c != '\n' && c != '\t', "").trim().to_owned()
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Written {
    #[serde(default)]
    topic_key: String,
    #[serde(flatten)]
    lesson: Lesson,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Judged {
    #[serde(flatten)]
    decision: Decision,
    #[serde(default)]
    context_observations: Vec<Noted>,
}

#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
enum Decision {
    Skip { reason: String },
    Explain(Written),
}

#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case", rename_all_fields = "camelCase")]
enum Noted {
    DialoguePreference { dimension: Dimension, value: String, confidence: Confidence },
    TopicFamiliarity { topic_key: String, level: String, confidence: Confidence },
}

impl Written {
    fn keyed(self) -> Checked<Keyed> {
        Ok((topic_key(&self.topic_key)?, self.lesson()?))
    }

    fn lesson(self) -> Checked<Lesson> {
        let Lesson { title, what, why, pitfall, question, answer } = self.lesson;
        Ok(Lesson {
            title: text("title", &title.split_whitespace().collect::<Vec<_>>().join(" "), MAX_TITLE_CHARS)?,
            what: text("what", &what, MAX_TEXT_CHARS)?,
            why: text("why", &why, MAX_TEXT_CHARS)?,
            pitfall: text("pitfall", &pitfall, MAX_TEXT_CHARS)?,
            question: text("question", &question, MAX_RECALL_CHARS)?,
            answer: text("answer", &answer, MAX_RECALL_CHARS)?,
        })
    }
}

impl Noted {
    fn check(self) -> Checked<Observation> {
        let (about, value, confidence) = match self {
            Self::DialoguePreference { dimension, value, confidence } => {
                (Subject::Preference(dimension), text("value", &value, MAX_PREFERENCE_CHARS)?, confidence)
            }
            Self::TopicFamiliarity { topic_key: key, level, confidence } => {
                one_of("level", &level, &["unknown", "beginner", "working", "advanced"])?;
                (Subject::Familiarity(topic_key(&key)?), level, confidence)
            }
        };
        Ok(Observation { about, value, confidence: Some(confidence) })
    }
}

fn topic_key(written: &str) -> Checked<String> {
    let key = written.trim().to_ascii_lowercase();
    let is_segment =
        |segment: &str| !segment.is_empty() && segment.chars().all(|c| c.is_ascii_alphanumeric() || "._-".contains(c));
    let rule = "topicKey must be 1 to 80 characters from a-z 0-9 . _ - / with no empty segment";
    ensure(key.len() <= MAX_KEY_CHARS && key.split('/').all(is_segment), rule)?;
    Ok(key)
}

fn text(name: &str, written: &str, max_chars: usize) -> Checked<String> {
    let text = tidy(written);
    ensure((1..=max_chars).contains(&text.chars().count()), &format!("{name} must have 1 to {max_chars} characters"))?;
    Ok(text)
}

fn one_of(name: &str, written: &str, allowed: &[&str]) -> Checked<()> {
    ensure(allowed.contains(&written), &format!("{name} must be one of {}", allowed.join(", ")))
}

fn ensure(holds: bool, problem: &str) -> Checked<()> {
    if holds {
        return Ok(());
    }
    let repair = format!("That reply could not be used: {problem}. Send the whole JSON object again, corrected.");
    Err(Box::new(Objection { repair, failure: failures::invalid_reply() }))
}

fn texts(context: &ExplainContext) -> impl Iterator<Item = &String> {
    let preferences = context.dialogue_profile.iter().map(|item| &item.preference);
    preferences.chain([&context.knowledge_overview, &context.learning_trend]).filter(|text| !text.is_empty())
}

/// The script other than Latin that most of what is being summarised uses.
fn script_of(batch: &Learner) -> Option<(&'static str, Regex)> {
    let preferences = batch.observed.iter().filter(|(_, observed)| matches!(observed.about, Subject::Preference(_)));
    let titles = batch.closed.iter().map(|card| &card.lesson.title).filter(|title| !title.is_empty());
    let samples: Vec<_> =
        texts(&batch.context).chain(titles).chain(preferences.map(|(_, observed)| &observed.value)).collect();
    let scripts = SCRIPTS.map(|name| (name, Regex::new(&format!(r"\p{{{name}}}")).expect("the script is known")));
    let uses = |text: &str, script: &Regex| {
        let letters = text.chars().filter(|c| c.is_alphabetic()).count().max(1);
        script.find_iter(text).count() * 100 >= letters * MIN_SCRIPT_PERCENT
    };
    scripts.into_iter().find(|(_, script)| samples.iter().filter(|text| uses(text, script)).count() * 2 > samples.len())
}

#[cfg(test)]
mod tests;
