//! When a mastered topic comes back as a question. The schedule is FSRS, in whole days.

use std::time::{Duration, UNIX_EPOCH};

use rs_fsrs::{Card, FSRS, Parameters, Rating, State};
use rusqlite::Connection;
use serde::{Deserialize, Serialize};

use super::{Json, Outcome, value};

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Memory {
    stability: f64,
    difficulty: f64,
    reviewed_at: i64,
}

/// Understanding counts as a first review. A topic that had to be learned again starts over.
pub fn master(database: &Connection, key: &str, now: i64) -> Outcome<()> {
    save(database, key, schedule(None, now))
}

pub fn remembered(database: &Connection, key: &str, now: i64) -> Outcome<()> {
    let memory: Option<Json<Memory>> = value(database, "SELECT memory FROM explain_topics WHERE key = ?", [key])?;
    save(database, key, schedule(memory.map(|Json(memory)| memory), now))
}

fn save(database: &Connection, key: &str, (memory, due_at): (Memory, i64)) -> Outcome<()> {
    let sql = "UPDATE explain_topics SET memory = ?, due_at = ?, revision = revision + 1 WHERE key = ?";
    database.execute(sql, (Json(memory), due_at, key))?;
    Ok(())
}

fn schedule(memory: Option<Memory>, now: i64) -> (Memory, i64) {
    let time = |at: i64| (UNIX_EPOCH + Duration::from_millis(at.max(0).cast_unsigned())).into();
    let card = memory.map_or_else(Card::default, |Memory { stability, difficulty, reviewed_at }| {
        // After the clock has been set back, a review in the future would make the library's result NaN.
        Card { stability, difficulty, last_review: time(reviewed_at.min(now)), state: State::Review, ..Card::default() }
    });
    let by_days = FSRS::new(Parameters { enable_short_term: false, ..Parameters::default() });
    let Card { stability, difficulty, due, .. } = by_days.next(card, time(now), Rating::Good).card;
    (Memory { stability, difficulty, reviewed_at: now }, due.timestamp_millis())
}
