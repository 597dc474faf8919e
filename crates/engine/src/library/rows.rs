//! Every statement that runs on the index.

use std::collections::HashMap;

use rusqlite::{Connection, OptionalExtension, Result, params};
use sotto_protocol::library::{ListedSession, Said, SaidPage, SessionOrigin};
use sotto_protocol::session::SessionId;
use sotto_protocol::side_call::Tokens;

use super::search::one_line;

const PREVIEW_MESSAGES: u32 = 4;
const PREVIEW_CHARS: u32 = 400;

/// The messages of the session `?1`.
macro_rules! of_session {
    () => {
        "place BETWEEN (SELECT key << 32 FROM sessions WHERE id = ?1)
            AND (SELECT key << 32 | 0xffffffff FROM sessions WHERE id = ?1)"
    };
}

pub struct Known {
    pub origin: SessionOrigin,
    pub revision: Option<String>,
}

pub fn known(database: &Connection) -> Result<HashMap<String, Known>> {
    let mut select = database.prepare_cached("SELECT id, folder, updated_at, subagent, revision FROM sessions")?;
    let rows = select.query_map([], |row| {
        let id = SessionId(row.get(0)?);
        let origin = SessionOrigin { id, folder: row.get(1)?, created_at: row.get(2)?, subagent: row.get(3)? };
        Ok((origin.id.0.clone(), Known { origin, revision: row.get(4)? }))
    })?;
    rows.collect()
}

pub fn revision(database: &Connection, session: &SessionId) -> Result<Option<String>> {
    let mut select = database.prepare_cached("SELECT revision FROM sessions WHERE id = ?1")?;
    Ok(select.query_row([&session.0], |row| row.get(0)).optional()?.flatten())
}

/// Makes a session known. It is listed only once it has been read.
pub fn note(database: &Connection, origin: &SessionOrigin) -> Result<()> {
    let mut upsert = database.prepare_cached(
        "INSERT INTO sessions (id, folder, subagent, updated_at) VALUES (?1, ?2, ?3, ?4)
         ON CONFLICT (id) DO UPDATE SET folder = ?2, subagent = ?3, updated_at = max(updated_at, ?4)",
    )?;
    upsert.execute(params![origin.id.0, origin.folder, origin.subagent, origin.created_at]).map(drop)
}

pub fn forget(database: &Connection, session: &str) -> Result<()> {
    database.execute(concat!("DELETE FROM said WHERE ", of_session!()), [session])?;
    database.execute("DELETE FROM sessions WHERE id = ?1", [session]).map(drop)
}

/// Replaces what the index has of a session from the event `from` on.
pub fn save(database: &mut Connection, from: u32, page: &SaidPage, revision: Option<&str>) -> Result<()> {
    let (change, id) = (database.transaction()?, &page.origin.id.0);
    note(&change, &page.origin)?;
    let key: i64 = change
        .prepare_cached(
            "UPDATE sessions SET has_turn = has_turn OR ?2, title = coalesce(?3, title),
                updated_at = max(updated_at, coalesce(?4, 0)), revision = ?5, unreadable = NULL
             WHERE id = ?1 RETURNING key",
        )?
        .query_row(params![id, page.has_turn, page.title, page.prompted_at, revision], |row| row.get(0))?;
    if let Some(Tokens { uncached_input_tokens, output_tokens, cache_read_tokens, cache_write_tokens }) = page.tokens {
        let update = "UPDATE sessions SET (uncached_input_tokens, output_tokens, cache_read_tokens, cache_write_tokens)
            = (?2, ?3, ?4, ?5) WHERE key = ?1";
        let counts = [key as u64, uncached_input_tokens, output_tokens, cache_read_tokens, cache_write_tokens];
        change.prepare_cached(update)?.execute(counts.map(|count| count as i64))?;
    }
    let place = |seq: u32| key << 32 | i64::from(seq);
    change.prepare_cached("DELETE FROM said WHERE place BETWEEN ?1 AND ?2")?.execute([place(from), place(u32::MAX)])?;
    for Said { seq, by_user, text } in &page.said {
        let mut insert = change.prepare_cached("INSERT INTO said VALUES (?1, ?2, ?3)")?;
        insert.execute(params![place(*seq), by_user, one_line(text)])?;
    }
    change.commit()
}

/// One that the host does not even find is marked only if it once had a turn: it may be an empty folder.
pub fn mark_unreadable(database: &Connection, id: &SessionId, revision: &str, why: &str, found: bool) -> Result<()> {
    let update = "UPDATE sessions SET revision = ?2, unreadable = iif(?4 OR has_turn, ?3, NULL) WHERE id = ?1";
    database.execute(update, params![id.0, revision, why, found]).map(drop)
}

/// Of all sessions, subagents' included.
pub fn tokens(database: &Connection) -> Result<Tokens> {
    let query = "SELECT total(uncached_input_tokens), total(output_tokens), total(cache_read_tokens),
        total(cache_write_tokens) FROM sessions";
    database.query_row(query, [], |row| {
        let sum = |column| row.get(column).map(|sum: f64| sum as u64);
        Ok(Tokens {
            uncached_input_tokens: sum(0)?,
            output_tokens: sum(1)?,
            cache_read_tokens: sum(2)?,
            cache_write_tokens: sum(3)?,
        })
    })
}

pub fn ending(database: &Connection, session: &SessionId) -> Result<Option<String>> {
    database.query_row("SELECT entries FROM endings WHERE session = ?1", [&session.0], |row| row.get(0)).optional()
}

pub fn forget_ending(database: &Connection, session: &SessionId) -> Result<()> {
    database.execute("DELETE FROM endings WHERE session = ?1", [&session.0]).map(drop)
}

pub fn forget_stray_endings(database: &Connection) -> Result<()> {
    database.execute("DELETE FROM endings WHERE session NOT IN (SELECT id FROM sessions)", []).map(drop)
}

/// Only the `most` that were saved last are kept.
pub fn save_ending(database: &Connection, session: &SessionId, entries: &str, most: u32) -> Result<()> {
    database.execute("INSERT OR REPLACE INTO endings VALUES (?1, ?2)", [&session.0, entries])?;
    let oldest =
        "DELETE FROM endings WHERE rowid IN (SELECT rowid FROM endings ORDER BY rowid DESC LIMIT -1 OFFSET ?1)";
    database.execute(oldest, [most]).map(drop)
}

/// Newest first.
pub fn listed(database: &Connection) -> Result<Vec<ListedSession>> {
    let mut select = database.prepare_cached(
        "SELECT id, title, folder, updated_at, unreadable FROM sessions
         WHERE NOT subagent AND (has_turn OR unreadable IS NOT NULL) ORDER BY updated_at DESC, id",
    )?;
    let rows = select.query_map([], |row| {
        Ok(ListedSession {
            id: SessionId(row.get(0)?),
            title: row.get(1)?,
            folder: row.get(2)?,
            updated_at: row.get(3)?,
            unreadable: row.get(4)?,
            running: false,
            archived: false,
            hit: None,
        })
    })?;
    rows.collect()
}

/// The last message of a session that is `wanted`, and its position.
pub fn last_said(
    database: &Connection,
    session: &SessionId,
    mut wanted: impl FnMut(&[u8]) -> bool,
) -> Result<Option<(u32, String)>> {
    let query = concat!("SELECT place & 0xffffffff, text FROM said WHERE ", of_session!(), " ORDER BY place DESC");
    let mut select = database.prepare_cached(query)?;
    let mut rows = select.query([&session.0])?;
    while let Some(row) = rows.next()? {
        if wanted(row.get_ref(1)?.as_bytes()?) {
            return Ok(Some((row.get(0)?, row.get(1)?)));
        }
    }
    Ok(None)
}

pub fn preview(database: &Connection, session: &SessionId) -> Result<Vec<Said>> {
    let mut select = database.prepare_cached(concat!(
        "SELECT * FROM (SELECT place & 0xffffffff AS seq, by_user, substr(text, 1, ?2) FROM said WHERE ",
        of_session!(),
        " ORDER BY place DESC LIMIT ?3) ORDER BY seq"
    ))?;
    let rows = select.query_map(params![session.0, PREVIEW_CHARS, PREVIEW_MESSAGES], |row| {
        Ok(Said { seq: row.get(0)?, by_user: row.get(1)?, text: row.get(2)? })
    })?;
    rows.collect()
}
