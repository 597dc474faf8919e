//! The rolling budget of requests that nobody asked for.

use rusqlite::Connection;

use super::{Outcome, column};

pub const DAY_MS: i64 = 86_400_000;

#[derive(Default)]
pub struct Budget {
    pub used: u64,
    /// Given while it is spent.
    pub resumes_at: Option<i64>,
}

pub fn read(database: &Connection, limit: u64, now: i64) -> Outcome<Budget> {
    let slots: Vec<i64> =
        column(database, "SELECT at FROM explain_budget WHERE at > ? ORDER BY at DESC", [now - DAY_MS])?;
    Ok(Budget { used: slots.len() as u64, resumes_at: slots.get(limit as usize - 1).map(|at| at + DAY_MS) })
}

/// Takes a slot if there is one. Nothing gives it back.
pub fn spend(database: &Connection, limit: u64, now: i64) -> Outcome<bool> {
    if read(database, limit, now)?.resumes_at.is_some() {
        return Ok(false);
    }
    database.execute("DELETE FROM explain_budget WHERE at <= ?", [now - DAY_MS])?;
    database.execute("INSERT INTO explain_budget VALUES (?)", [now])?;
    Ok(true)
}
