//! Reading the thread.

use memchr::memmem::Finder;
use rusqlite::{Connection, OptionalExtension};
use sotto_protocol::explain::{
    LessonCard, LessonId, LessonPage, LessonState, LessonTopic, ReadLessons, ThreadEntry, ThreadEvent,
};
use sotto_protocol::reading::Needle;
use sotto_protocol::session::SessionId;

use super::{Json, Outcome, column, rows};
use crate::explain::{failures, source};

/// Recall questions offered at once. The next ones follow as these are answered.
const DUE_AT_ONCE: u32 = 10;
const MAX_PAGE: u32 = 1_000;
const MAX_QUERY_WORDS: usize = 16;

pub fn page(database: &Connection, request: &ReadLessons, now: i64) -> Outcome<LessonPage> {
    let (before, limit) = (request.before.unwrap_or(LessonId::MAX), request.limit.clamp(1, MAX_PAGE));
    let mut page = LessonPage::default();
    let mut ids = if request.query.trim().is_empty() {
        if request.before.is_none() {
            page.active = active(database)?;
            let due = "SELECT card FROM explain_topics WHERE due_at <= ? ORDER BY due_at LIMIT ?";
            page.due = read_all(database, column(database, due, (now, DUE_AT_ONCE))?)?;
        }
        let closed = "SELECT id FROM explain_cards WHERE id < ? AND outcome IS NOT NULL ORDER BY id DESC LIMIT ?";
        column(database, closed, (before, limit + 1))?
    } else {
        search(database, &request.query, before, limit as usize + 1)?
    };
    page.more = ids.len() > limit as usize;
    ids.truncate(limit as usize);
    page.cards = read_all(database, ids)?;
    Ok(page)
}

/// Newest first.
pub fn active(database: &Connection) -> Outcome<Vec<LessonCard>> {
    let mut ids: Vec<LessonId> = column(database, "SELECT id FROM explain_cards WHERE outcome IS NULL", [])?;
    ids.sort_unstable_by(|a, b| b.cmp(a));
    read_all(database, ids)
}

/// The source of each active explanation.
pub fn waiting_sources(database: &Connection) -> Outcome<Vec<Option<SessionId>>> {
    let sql = "SELECT session FROM explain_cards WHERE outcome IS NULL";
    rows(database, sql, [], |row| Ok(row.get::<_, Option<String>>(0)?.map(SessionId)))
}

/// Oldest first.
pub fn after(database: &Connection, id: LessonId, limit: u32) -> Outcome<Vec<LessonCard>> {
    read_all(database, column(database, "SELECT id FROM explain_cards WHERE id > ? ORDER BY id LIMIT ?", (id, limit))?)
}

pub fn read_all(database: &Connection, ids: Vec<LessonId>) -> Outcome<Vec<LessonCard>> {
    ids.into_iter().map(|id| read(database, id)).collect()
}

pub fn read(database: &Connection, id: LessonId) -> Outcome<LessonCard> {
    let sql = "SELECT ordinal, at, event FROM explain_entries WHERE card = ? ORDER BY ordinal";
    let mut log = rows(database, sql, [id], |row| {
        Ok(ThreadEntry { ordinal: row.get(0)?, at: row.get(1)?, event: row.get::<_, Json<_>>(2)?.0 })
    })?;
    let newest = log.last().map_or(id, |entry| entry.ordinal);
    let current = log.iter().rposition(|entry| matches!(entry.event, ThreadEvent::Explanation { .. }));
    let Some(ThreadEntry { at, event: ThreadEvent::Explanation { revision, lesson, route }, .. }) =
        current.map(|index| log.remove(index))
    else {
        return Err(failures::no_such_lesson().into());
    };
    let sql = "SELECT key, title, due_at IS NOT NULL, revision, origin, session, turn, seq, outcome, rephrase, failure
               FROM explain_cards JOIN explain_topics ON key = topic WHERE id = ?";
    let card = database.prepare_cached(sql)?.query_row([id], |row| {
        let state = match (row.get_ref(8)?.as_str_or_null()?, row.get::<_, Option<u32>>(9)?, row.get(10)?) {
            (Some("understood"), ..) => LessonState::Understood,
            (Some(_), ..) => LessonState::Dismissed,
            (None, _, Some(Json(failure))) => LessonState::RephraseFailed(failure),
            (None, Some(_), None) => LessonState::Rephrasing,
            (None, None, None) => LessonState::Waiting,
        };
        let topic = LessonTopic { key: row.get(0)?, title: row.get(1)?, mastered: row.get(2)?, revision: row.get(3)? };
        let (session, seq): (Option<String>, Option<i64>) = (row.get(5)?, row.get(7)?);
        let source = source::at(session.map(SessionId), row.get(6)?, seq.map(i64::cast_unsigned));
        let origin = row.get::<_, Json<_>>(4)?.0;
        Ok(LessonCard { id, topic, origin, source, state, revision, lesson, route, at, log, newest })
    });
    Ok(card.optional()?.ok_or_else(failures::no_such_lesson)?)
}

/// Text as it is searched. Users type what they see, which has no Markdown marks.
pub(super) fn searchable(text: &str) -> String {
    Needle::fold(text).filter(|c| !matches!(c, '*' | '`')).collect()
}

fn search(database: &Connection, query: &str, before: LessonId, limit: usize) -> Outcome<Vec<LessonId>> {
    let query = searchable(query);
    let words: Vec<_> = query.split_whitespace().take(MAX_QUERY_WORDS).map(Finder::new).collect();
    let mut scan =
        database.prepare_cached("SELECT card, text FROM explain_search WHERE card < ? ORDER BY card DESC")?;
    let (mut rows, mut found) = (scan.query([before])?, Vec::new());
    while found.len() < limit
        && let Some(row) = rows.next()?
    {
        let text = row.get_ref(1)?.as_bytes().map_err(rusqlite::Error::from)?;
        if words.iter().all(|word| word.find(text).is_some()) {
            found.push(row.get(0)?);
        }
    }
    Ok(found)
}
