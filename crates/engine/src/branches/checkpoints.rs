//! Every statement that runs on the table of checkpoints.

use std::collections::HashSet;
use std::path::PathBuf;

use rusqlite::types::Type;
use rusqlite::{Connection, Params, Result, Row, params};
use serde_json::json;
use sotto_checkpoints::Snapshot;
use sotto_protocol::session::SessionId;

/// A workspace around a turn or a restore.
#[derive(Clone)]
pub struct Checkpoint {
    pub id: i64,
    pub folder: String,
    pub session: SessionId,
    /// None for a restore.
    pub turn: Option<String>,
    pub before: Snapshot,
    pub after: Option<Snapshot>,
    pub git_head: Option<String>,
    /// The changes that were its own, if not all were.
    pub written: Option<HashSet<PathBuf>>,
    pub at: i64,
}

/// Gives its id. The one in `checkpoint` is not read.
pub fn add(database: &Connection, checkpoint: &Checkpoint) -> Result<i64> {
    let Checkpoint { folder, session, turn, before, after, git_head, at, .. } = checkpoint;
    database.query_row(
        "INSERT INTO checkpoints (folder, session, turn, before, after, git_head, at, before_at)
         VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?7) RETURNING id",
        params![folder, session.0, turn, before.to_string(), after.map(|after| after.to_string()), git_head, at],
        |row| row.get(0),
    )
}

pub fn end(database: &Connection, checkpoint: &Checkpoint, recorded_at: i64) -> Result<()> {
    let Checkpoint { id, after, written, at, .. } = checkpoint;
    let written =
        written.as_ref().map(|paths| json!(Vec::from_iter(paths.iter().flat_map(|path| path.to_str()))).to_string());
    let update = "UPDATE checkpoints SET after = ?2, written = ?3, at = ?4, after_at = ?5 WHERE id = ?1";
    database.execute(update, params![id, after.map(|after| after.to_string()), written, at, recorded_at]).map(drop)
}

pub fn remove(database: &Connection, id: i64) -> Result<()> {
    database.execute("DELETE FROM checkpoints WHERE id = ?1", [id]).map(drop)
}

/// Drops the turns' recordings that were not complete `at` that time.
pub fn discard_unfinished(database: &Connection, folder: &str, at: i64) -> Result<()> {
    let began = "DELETE FROM checkpoints WHERE folder = ?1 AND turn IS NOT NULL AND before_at >= ?2";
    let ended = "UPDATE checkpoints SET after = NULL WHERE folder = ?1 AND after_at >= ?2";
    [began, ended].into_iter().try_for_each(|change| database.execute(change, params![folder, at]).map(drop))
}

/// There is nothing to undo of a restore that has been taken back, but there is something to tell.
pub fn taken_back(database: &Connection, folder: &str, before: Snapshot, after: Snapshot) -> Result<()> {
    let last = restore_in(database, folder, 1)?.filter(|last| (last.before, last.after) == (before, Some(after)));
    last.into_iter().try_for_each(|restore| remove(database, restore.id))?;
    database.execute("INSERT OR IGNORE INTO restores_taken_back VALUES (?1)", [folder]).map(drop)
}

/// The folders of [`taken_back`], each once.
pub fn take_untold(database: &Connection) -> Result<Vec<String>> {
    database.prepare("DELETE FROM restores_taken_back RETURNING folder")?.query_map([], |row| row.get(0))?.collect()
}

pub fn of_turn(database: &Connection, turn: &str) -> Result<Option<Checkpoint>> {
    Ok(select(database, "turn = ?1", [turn])?.pop())
}

pub fn recorded_turns(database: &Connection, turns: &[String]) -> Result<HashSet<String>> {
    let query = "SELECT turn FROM checkpoints WHERE turn IN (SELECT value FROM json_each(?1))";
    database.prepare_cached(query)?.query_map([json!(turns).to_string()], |row| row.get(0))?.collect()
}

pub fn last_turn_of(database: &Connection, session: &SessionId) -> Result<Option<Checkpoint>> {
    Ok(select(database, "session = ?1 AND turn IS NOT NULL ORDER BY id DESC LIMIT 1", [&session.0])?.pop())
}

/// The last is 1 back.
pub fn restore_in(database: &Connection, folder: &str, back: u32) -> Result<Option<Checkpoint>> {
    let which = "folder = ?1 AND turn IS NULL ORDER BY id DESC LIMIT 1 OFFSET ?2";
    Ok(select(database, which, params![folder, back.saturating_sub(1)])?.pop())
}

/// Oldest first.
pub fn from(database: &Connection, folder: &str, id: i64) -> Result<Vec<Checkpoint>> {
    select(database, "folder = ?1 AND id >= ?2 ORDER BY id", params![folder, id])
}

pub fn folders(database: &Connection) -> Result<Vec<String>> {
    database.prepare("SELECT DISTINCT folder FROM checkpoints")?.query_map([], |row| row.get(0))?.collect()
}

pub fn expire(database: &Connection, before: i64) -> Result<()> {
    database.execute("DELETE FROM checkpoints WHERE at < ?1", [before])?;
    database.execute("DELETE FROM mentions WHERE at < ?1", [before]).map(drop)
}

/// Drops the oldest quarter of the turns, and says whether there were any. Restores stay until they expire.
pub fn thin(database: &Connection) -> Result<bool> {
    let delete = "DELETE FROM checkpoints WHERE id IN (SELECT id FROM checkpoints WHERE turn IS NOT NULL
        ORDER BY id LIMIT (SELECT (count(turn) + 3) / 4 FROM checkpoints))";
    Ok(database.execute(delete, [])? > 0)
}

fn select(database: &Connection, which: &str, params: impl Params) -> Result<Vec<Checkpoint>> {
    let columns = "id, folder, session, turn, before, after, git_head, written, at";
    let mut select = database.prepare_cached(&format!("SELECT {columns} FROM checkpoints WHERE {which}"))?;
    select.query_map(params, read)?.collect()
}

fn read(row: &Row<'_>) -> Result<Checkpoint> {
    let snapshot = |hex: String| {
        hex.parse::<Snapshot>().map_err(|error| rusqlite::Error::FromSqlConversionFailure(4, Type::Text, error.into()))
    };
    Ok(Checkpoint {
        id: row.get(0)?,
        folder: row.get(1)?,
        session: SessionId(row.get(2)?),
        turn: row.get(3)?,
        before: snapshot(row.get(4)?)?,
        after: row.get::<_, Option<String>>(5)?.map(snapshot).transpose()?,
        git_head: row.get(6)?,
        written: row.get::<_, Option<String>>(7)?.and_then(|paths| serde_json::from_str(&paths).ok()),
        at: row.get(8)?,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn snapshot() -> Snapshot {
        "0".repeat(64).parse().unwrap()
    }

    /// Each is made at the time of its index.
    fn with(turns: &[Option<&str>]) -> Connection {
        let database = crate::store::connect(":memory:".as_ref()).unwrap();
        for (at, turn) in (0..).zip(turns) {
            let (folder, session, turn) = ("/w".into(), SessionId(at.to_string()), turn.map(Into::into));
            let (before, after) = (snapshot(), Some(snapshot()));
            let checkpoint =
                Checkpoint { id: 0, folder, session, turn, before, after, git_head: None, written: None, at };
            add(&database, &checkpoint).unwrap();
        }
        database
    }

    #[test]
    fn every_recording_that_a_tool_overtook_is_discarded() {
        let database = with(&[Some("done"), Some("ending"), Some("beginning"), None]);
        for (turn, recorded_at) in [("done", 1), ("ending", 5)] {
            end(&database, &of_turn(&database, turn).unwrap().unwrap(), recorded_at).unwrap();
        }
        discard_unfinished(&database, "/elsewhere", 0).unwrap();
        discard_unfinished(&database, "/w", 2).unwrap();
        let left = from(&database, "/w", 0).unwrap().into_iter().map(|left| (left.at, left.after.is_some()));
        assert_eq!(Vec::from_iter(left), [(0, true), (1, false), (3, true)]);
    }

    #[test]
    fn a_restore_that_was_taken_back_is_told_once_and_is_not_the_one_to_undo() {
        let database = with(&[None, None]);
        taken_back(&database, "/w", snapshot(), snapshot()).unwrap();
        assert_eq!(restore_in(&database, "/w", 1).unwrap().unwrap().at, 0);
        assert_eq!([(); 2].map(|()| take_untold(&database).unwrap()), [vec!["/w"], vec![]]);
    }

    #[test]
    fn turns_give_way_oldest_first_and_a_restore_only_to_its_age() {
        let database = with(&[None, Some("a"), Some("b"), None]);
        let left = || from(&database, "/w", 0).unwrap().iter().map(|checkpoint| checkpoint.at).collect::<Vec<_>>();
        assert_eq!([1, 2].map(|back| restore_in(&database, "/w", back).unwrap().unwrap().at), [3, 0]);
        assert_eq!((thin(&database).unwrap(), left()), (true, vec![0, 2, 3]));
        assert_eq!((thin(&database).unwrap(), thin(&database).unwrap(), left()), (true, false, vec![0, 3]));
        expire(&database, 3).unwrap();
        assert_eq!(left(), [3]);
    }
}
