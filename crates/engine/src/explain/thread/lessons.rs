//! Adding explanations and their revisions.

use rusqlite::Connection;
use serde::{Deserialize, Serialize};
use sotto_protocol::Failure;
use sotto_protocol::explain::{Lesson, LessonCard, LessonId, LessonOrigin, LessonSource, LessonState, ThreadEvent};
use sotto_protocol::session::SessionId;
use sotto_protocol::side_call::Route;

use super::{Json, Outcome, cards, column, value};
use crate::explain::failures;

pub struct NewLesson {
    pub topic_key: String,
    pub lesson: Lesson,
    pub route: Route,
    pub origin: Option<LessonOrigin>,
    pub source: LessonSource,
    pub summary: SourceSummary,
}

/// All that is kept of a source. It goes to no client, log or compaction.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct SourceSummary {
    pub user_text: String,
    pub tool_names: Vec<String>,
    pub cwd_label: Option<String>,
    pub truncated: bool,
}

/// What a rephrase is written from.
pub struct Unclear {
    pub card: LessonCard,
    pub note: String,
    pub summary: SourceSummary,
}

pub fn check_source_is_free(database: &Connection, session: Option<&SessionId>) -> Outcome<()> {
    let sql = "SELECT id FROM explain_cards WHERE session = ? AND outcome IS NULL";
    match column(database, sql, [session.map(|session| &session.0)])?.pop() {
        Some(id) => Err(failures::source_waiting(&cards::read(database, id)?).into()),
        None => Ok(()),
    }
}

/// Only a lesson that was asked for may take a mastered topic up again.
pub fn add(database: &Connection, new: NewLesson, now: i64) -> Outcome<LessonCard> {
    let NewLesson { topic_key, lesson, route, origin, source, summary } = new;
    check_source_is_free(database, source.session.as_ref())?;
    let sql = "SELECT id FROM explain_cards WHERE topic = ? AND outcome IS NULL";
    if let Some(id) = column(database, sql, [&topic_key])?.pop() {
        return Err(failures::topic_active(&cards::read(database, id)?).into());
    }
    let mastered = "SELECT count(*) FROM explain_topics WHERE key = ? AND due_at IS NOT NULL";
    if origin.is_none() && value(database, mastered, [&topic_key])? {
        return Err(failures::topic_mastered().into());
    }

    let next = "SELECT coalesce((SELECT seq FROM sqlite_sequence WHERE name = 'explain_entries'), 0) + 1";
    let id: LessonId = value(database, next, [])?;
    let (session, seq) = (source.session.map(|session| session.0), source.seq.map(u64::cast_signed));
    database.execute(
        "INSERT INTO explain_cards (id, topic, origin, session, turn, seq, source_summary) VALUES (?, ?, ?, ?, ?, ?, ?)",
        (id, &topic_key, Json(origin), session, source.turn, seq, Json(summary)),
    )?;
    database.execute("INSERT INTO explain_search VALUES (?, ?)", (id, &topic_key))?;
    write(database, id, &topic_key, (1, lesson, route), now)?;
    database.execute("UPDATE explain_state SET first_result_at = coalesce(first_result_at, ?)", [now])?;
    cards::read(database, id)
}

/// The explanation that has waited longest for a rephrase.
pub fn next_unclear(database: &Connection) -> Outcome<Option<LessonId>> {
    let sql = "SELECT id FROM explain_cards WHERE rephrase IS NOT NULL AND failure IS NULL ORDER BY rephrase LIMIT 1";
    Ok(column(database, sql, [])?.pop())
}

pub fn unclear(database: &Connection, id: LessonId) -> Outcome<Unclear> {
    let card = cards::read(database, id)?;
    let note = value(database, "SELECT coalesce(unclear, '') FROM explain_cards WHERE id = ?", [id])?;
    let summary: String = value(database, "SELECT source_summary FROM explain_cards WHERE id = ?", [id])?;
    let summary = serde_json::from_str(&summary).map_err(|_| failures::summary_invalid())?;
    Ok(Unclear { card, note, summary })
}

/// Ends a rephrase. It changes nothing if the explanation was closed or forgotten meanwhile.
pub fn revise(database: &Connection, id: LessonId, written: Result<(Lesson, Route), Failure>, now: i64) -> Outcome<()> {
    if !value::<bool>(database, "SELECT count(*) FROM explain_cards WHERE id = ?", [id])? {
        return Ok(());
    }
    let card = cards::read(database, id)?;
    match written {
        _ if card.state != LessonState::Rephrasing => {}
        Ok((lesson, route)) => {
            write(database, id, &card.topic.key, (card.revision + 1, lesson, route), now)?;
            database.execute("UPDATE explain_cards SET rephrase = NULL, unclear = NULL WHERE id = ?", [id])?;
        }
        Err(failure) => {
            database.execute("UPDATE explain_cards SET failure = ? WHERE id = ?", (Json(failure), id))?;
        }
    }
    Ok(())
}

/// Gives the new entry's ordinal.
pub(super) fn append(database: &Connection, id: LessonId, event: &ThreadEvent, now: i64) -> Outcome<u32> {
    let sql = "INSERT INTO explain_entries (card, at, event) VALUES (?, ?, ?) RETURNING ordinal";
    value(database, sql, (id, now, Json(event)))
}

fn write(database: &Connection, id: LessonId, key: &str, revised: (u32, Lesson, Route), now: i64) -> Outcome<()> {
    let (revision, lesson, route) = revised;
    let Lesson { title, what, why, pitfall, question, answer } = &lesson;
    database.execute(
        "INSERT INTO explain_topics (key, title, revision, card) VALUES (?1, ?2, 1, ?3)
         ON CONFLICT DO UPDATE SET title = ?2, revision = revision + 1, card = ?3, due_at = NULL",
        (key, title, id),
    )?;
    let words = cards::searchable(&["", title, what, why, pitfall, question, answer].join("\n"));
    database.execute("UPDATE explain_search SET text = text || ? WHERE card = ?", (words, id))?;
    append(database, id, &ThreadEvent::Explanation { revision, lesson, route }, now).map(drop)
}
