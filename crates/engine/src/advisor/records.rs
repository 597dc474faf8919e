//! Consultations in the store.

use rusqlite::{OptionalExtension, params};
use serde_json::json;
use sotto_protocol::Result;
use sotto_protocol::advisor::{Advice, ListAdvice, SavedAdvice};
use sotto_protocol::session::SessionId;

use crate::caller::Caller;
use crate::text::clip;
use crate::{Engine, now};

const MAX_LISTED: u32 = 25;
const MAX_QUESTION_CHARS: usize = 600;
const MAX_TARGETS: usize = 6;

/// Where in the log each consultation of a turn is.
pub async fn consulted(engine: &Engine, session: SessionId, turn: u64) -> Result<Vec<u64>> {
    let read = move |database: &mut rusqlite::Connection| {
        let mut query = database.prepare("SELECT seq FROM consultations WHERE session = ? AND turn = ?")?;
        query.query_map(params![session.0, turn as i64], |row| Ok(row.get::<_, i64>(0)? as u64))?.collect()
    };
    engine.store.run(read).await
}

pub async fn admit(engine: &Engine, session: SessionId, turn: u64, seq: u64) -> Result<i64> {
    let sql = "INSERT INTO consultations (session, turn, seq) VALUES (?, ?, ?) RETURNING id";
    let values = (session.0, turn as i64, seq as i64);
    engine.store.run(move |database| database.query_row(sql, values, |row| row.get(0))).await
}

pub async fn keep(engine: &Engine, id: i64, question: &str, advice: &Advice) -> Result<()> {
    let sql = "UPDATE consultations SET answered_at = ?, question = ?, advice = ? WHERE id = ?";
    let values = (now(), clip(question, MAX_QUESTION_CHARS), json!(advice).to_string(), id);
    engine.store.run(move |database| database.execute(sql, values).map(drop)).await
}

pub async fn list(caller: Caller, ListAdvice { session }: ListAdvice) -> Result<Vec<SavedAdvice>> {
    let sql = "SELECT id, question, advice FROM consultations WHERE session = ? AND advice IS NOT NULL
               ORDER BY id DESC LIMIT ?";
    let saved = |row: &rusqlite::Row<'_>| {
        let advice = serde_json::from_str(&row.get::<_, String>(2)?).ok();
        Ok(SavedAdvice { id: row.get(0)?, question: row.get(1)?, advice })
    };
    let read = move |database: &mut rusqlite::Connection| {
        database.prepare(sql)?.query_map(params![session.0, MAX_LISTED], saved)?.collect()
    };
    caller.engine.store.run(read).await
}

/// What the latest advice up to `before`, in Unix milliseconds, said to check. Empty if there is none to be read.
pub async fn verification_targets(engine: &Engine, session: &SessionId, before: u64) -> Vec<String> {
    let sql = "SELECT advice FROM consultations WHERE session = ? AND answered_at <= ? ORDER BY id DESC LIMIT 1";
    let values = (session.0.clone(), before as i64);
    let saved =
        engine.store.run(move |database| database.query_row(sql, values, |row| row.get::<_, String>(0)).optional());
    let advice = saved.await.ok().flatten().and_then(|saved| serde_json::from_str::<Advice>(&saved).ok());
    let targets = advice.into_iter().flat_map(|advice| advice.items).map(|item| item.verification_target);
    targets.filter(|target| !target.is_empty()).take(MAX_TARGETS).collect()
}
