//! What the user says about an explanation or a topic.

use rusqlite::Connection;
use sha2::{Digest, Sha256};
use sotto_protocol::Method;
use sotto_protocol::explain::{
    GiveLessonFeedback, LessonFeedback, LessonId, LessonState, RecallTopic, ReopenTopic, ThreadEvent,
};

use super::lessons::append;
use super::{Outcome, cards, column, note_action, recall, rows};
use crate::explain::failures;

pub fn give(database: &Connection, request: &GiveLessonFeedback, now: i64) -> Outcome<()> {
    once(database, &request.request_id, request, now, || {
        let (id, card) = (request.id, cards::read(database, request.id)?);
        if !card.state.is_active() || card.newest != request.seen {
            return Err(failures::stale_lesson().into());
        }
        let record = || append(database, id, &ThreadEvent::Feedback(request.feedback.clone()), now);
        let close =
            "UPDATE explain_cards SET outcome = ?, rephrase = NULL, unclear = NULL, failure = NULL WHERE id = ?";
        match (&request.feedback, card.state) {
            (LessonFeedback::Understood, _) => {
                record()?;
                recall::master(database, &card.topic.key, now)?;
                database.execute(close, ("understood", id))?
            }
            (LessonFeedback::Dismissed, _) => {
                record()?;
                database.execute(close, ("dismissed", id))?
            }
            (LessonFeedback::NotUnderstood(note), LessonState::Waiting) => database
                .execute("UPDATE explain_cards SET rephrase = ?, unclear = ? WHERE id = ?", (record()?, note, id))?,
            // The rephrase is owed already, so this is another try at it and no new entry.
            (LessonFeedback::NotUnderstood(note), _) => database.execute(
                "UPDATE explain_cards SET failure = NULL, unclear = coalesce(nullif(?, ''), unclear) WHERE id = ?",
                (note, id),
            )?,
        };
        Ok(id)
    })
}

pub fn reopen(database: &Connection, request: &ReopenTopic, now: i64) -> Outcome<()> {
    once(database, &request.request_id, request, now, || {
        let id = mastered_by(database, &request.topic_key, request.topic_revision)?;
        unmaster(database, &request.topic_key, id, now)?;
        Ok(id)
    })
}

pub fn recall(database: &Connection, request: &RecallTopic, now: i64) -> Outcome<()> {
    once(database, &request.request_id, request, now, || {
        let id = mastered_by(database, &request.topic_key, request.topic_revision)?;
        match request.remembered {
            true => recall::remembered(database, &request.topic_key, now)?,
            false => unmaster(database, &request.topic_key, id, now)?,
        }
        Ok(id)
    })
}

/// Runs `apply` unless this request has been applied. It gives the explanation that the request was about.
fn once<M: Method>(
    database: &Connection,
    request_id: &str,
    request: &M,
    now: i64,
    apply: impl FnOnce() -> Outcome<LessonId>,
) -> Outcome<()> {
    let digest = Sha256::digest(serde_json::json!([M::NAME, request]).to_string()).to_vec();
    match column::<Vec<u8>>(database, "SELECT digest FROM explain_requests WHERE id = ?", [request_id])?.pop() {
        Some(earlier) if earlier == digest => Ok(()),
        Some(_) => Err(failures::request_conflict().into()),
        None => {
            database.execute("INSERT INTO explain_requests VALUES (?, ?, ?)", (request_id, apply()?, digest))?;
            note_action(database, now)
        }
    }
}

/// The explanation through which a topic was mastered, if the topic is still as the user saw it.
fn mastered_by(database: &Connection, key: &str, seen: u32) -> Outcome<LessonId> {
    let sql = "SELECT card, revision, due_at IS NOT NULL FROM explain_topics WHERE key = ?";
    match rows(database, sql, [key], |row| <(LessonId, u32, bool)>::try_from(row))?.pop() {
        Some((_, revision, _)) if revision != seen => Err(failures::stale_topic().into()),
        Some((id, _, true)) => Ok(id),
        _ => Err(failures::not_mastered().into()),
    }
}

fn unmaster(database: &Connection, key: &str, id: LessonId, now: i64) -> Outcome<()> {
    database.execute("UPDATE explain_topics SET due_at = NULL, revision = revision + 1 WHERE key = ?", [key])?;
    append(database, id, &ThreadEvent::TopicReopen, now).map(drop)
}
