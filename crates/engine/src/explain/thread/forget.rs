//! Forgetting, down to the bytes in the file.

use rusqlite::Connection;

use super::{Outcome, value};
use crate::explain::failures;

/// How many closed explanations the next summary is rebuilt from.
const REBUILT_FROM: u32 = 100;

/// The summary goes too, since its free text may speak of the topic. What remains is summarised again.
pub fn topic(database: &Connection, key: &str) -> Outcome<()> {
    if database.execute("DELETE FROM explain_topics WHERE key = ?", [key])? == 0 {
        return Err(failures::no_such_topic().into());
    }
    for table in ["explain_entries", "explain_search", "explain_requests"] {
        let sql = format!("DELETE FROM {table} WHERE card IN (SELECT id FROM explain_cards WHERE topic = ?)");
        database.execute(&sql, [key])?;
    }
    database.execute(
        "DELETE FROM explain_observations WHERE subject ->> '$.familiarity' = ?1
         OR (session, turn) IN (SELECT session, turn FROM explain_cards WHERE topic = ?1)",
        [key],
    )?;
    database.execute("DELETE FROM explain_cards WHERE topic = ?", [key])?;
    database.execute(
        "UPDATE explain_cards SET compacted = 0 WHERE id IN (SELECT id FROM explain_cards ORDER BY id DESC LIMIT ?)",
        [REBUILT_FROM],
    )?;
    database.execute("UPDATE explain_observations SET compacted = 0", [])?;
    database.execute("UPDATE explain_state SET context = NULL", [])?;
    note_erasure(database)
}

/// The budget stays, or forgetting would refill it.
pub fn everything(database: &Connection) -> Outcome<()> {
    database.execute_batch(
        "DELETE FROM explain_topics; DELETE FROM explain_entries; DELETE FROM explain_cards;
         DELETE FROM explain_search; DELETE FROM explain_requests; DELETE FROM explain_observations;
         UPDATE explain_state SET context = NULL, first_result_at = NULL, action_at = NULL, compaction_at = NULL",
    )?;
    note_erasure(database)
}

pub(super) fn note_erasure(database: &Connection) -> Outcome<()> {
    database.execute("UPDATE explain_state SET epoch = epoch + 1, unscrubbed = 1", [])?;
    Ok(())
}

pub fn is_unscrubbed(database: &Connection) -> Outcome<bool> {
    value(database, "SELECT unscrubbed FROM explain_state", [])
}

/// Deleted rows linger in free pages and in the write-ahead log. This cannot run in a transaction.
pub fn scrub(database: &mut Connection) -> rusqlite::Result<()> {
    database.execute_batch("VACUUM")?;
    let was_blocked: bool = database.query_row("PRAGMA wal_checkpoint(TRUNCATE)", [], |row| row.get(0))?;
    if was_blocked {
        return Err(rusqlite::Error::SqliteFailure(rusqlite::ffi::Error::new(rusqlite::ffi::SQLITE_BUSY), None));
    }
    database.execute("UPDATE explain_state SET unscrubbed = 0", []).map(drop)
}
