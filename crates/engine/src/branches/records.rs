//! Version records, and the copies of their sessions' questions.

use std::collections::HashSet;

use rusqlite::{Connection, Params, Result, Row, params};
use serde_json::json;
use sotto_protocol::branches::{
    Anchor, AnswerOrigin, AnswerState, BranchAnswer, BranchQuestion, OutlinedQuestion, ReadOutline, SessionOutline,
};
use sotto_protocol::session::SessionId;

use crate::Engine;

/// The session and event where a record's question was first asked.
pub type First = (SessionId, u64);

/// Bounds the engine's memory, however long the session.
const COPIED_AT_ONCE: usize = 200;
const QUESTION: &str = "q.session, q.seq, q.message, q.asked_at, q.text, q.reply, q.state";
const STATES: [(AnswerState, &str); 3] =
    [(AnswerState::Answered, "answered"), (AnswerState::Answering, "answering"), (AnswerState::Stopped, "stopped")];
const ORIGINS: [(AnswerOrigin, &str); 3] = [
    (AnswerOrigin::Original, "original"),
    (AnswerOrigin::Edited, "edited"),
    (AnswerOrigin::Regenerated, "regenerated"),
];

pub fn to_question(session: &SessionId, question: OutlinedQuestion, running: bool) -> BranchQuestion {
    let OutlinedQuestion { seq, message, asked_at, text, reply, ending, .. } = question;
    let state = match ending.as_deref() {
        None if running => AnswerState::Answering,
        Some("completed" | "max-tokens") if !reply.is_empty() => AnswerState::Answered,
        _ => AnswerState::Stopped,
    };
    BranchQuestion { session: session.clone(), seq, message, asked_at, text, reply, state }
}

/// Brings the copies up to date, if the session has any.
pub async fn refresh(engine: &Engine, session: &SessionId) -> sotto_protocol::Result<()> {
    let id = session.0.clone();
    let is_recorded = move |database: &mut Connection| {
        database.prepare_cached("SELECT 1 FROM branch_answers WHERE session = ?1")?.exists([id])
    };
    if engine.store.run(is_recorded).await? { copy_questions(engine, session, false).await } else { Ok(()) }
}

/// Copies a session's own questions, or with `also_inherited` all of them.
pub async fn copy_questions(engine: &Engine, session: &SessionId, also_inherited: bool) -> sotto_protocol::Result<()> {
    // Only the last copy and what follows it can have changed.
    let (id, last) = (session.0.clone(), "SELECT coalesce(max(seq), 0) FROM branch_questions WHERE session = ?1");
    let last: i64 = engine.store.run(move |database| database.query_row(last, [id], |row| row.get(0))).await?;
    let mut next = Some(if also_inherited { 0 } else { last as u64 });
    while let Some(from) = next {
        let request = ReadOutline { after: Some(COPIED_AT_ONCE), ..ReadOutline::one(session, Anchor::Seq(from)) };
        let (session, outline) = (session.clone(), engine.host.call(request).await?);
        let from = if also_inherited { from } else { from.max(outline.inherited) };
        let has_more = outline.earlier + outline.questions.len() < outline.total;
        next = outline.questions.last().filter(|_| has_more).map(|last| last.seq.max(from));
        let save = engine.store.run(move |database| {
            let change = database.transaction()?;
            copy(&change, &session, &outline, from)?;
            change.commit()
        });
        save.await?;
    }
    Ok(())
}

/// Adds the last question of `branch` to the record of `message`, which must have been copied.
pub fn add(
    database: &mut Connection,
    message: &str,
    (branch, outline): &(SessionId, SessionOutline),
    origin: AnswerOrigin,
) -> Result<()> {
    let change = database.transaction()?;
    copy(&change, branch, outline, outline.inherited)?;
    change.execute(
        "INSERT OR IGNORE INTO branch_answers (first_session, first_seq, session, message, origin, chosen)
         SELECT session, seq, session, message, 'original', 1 FROM branch_questions WHERE message = ?1",
        [message],
    )?;
    let id = change.query_row(
        "INSERT INTO branch_answers (first_session, first_seq, session, message, origin, chosen)
         SELECT first_session, first_seq, ?2, ?3, ?4, 0 FROM branch_answers WHERE message = ?1 RETURNING id",
        params![message, branch.0, outline.questions.last().map(|last| &last.message), name_of(&ORIGINS, origin)],
        |row| row.get(0),
    )?;
    choose(&change, id)?;
    change.commit()
}

/// Says whether there is such an answer. If the one that it replaces is a branch, that is left behind.
pub fn choose(database: &Connection, id: i64) -> Result<bool> {
    let Some(wanted) = answer(database, id)? else { return Ok(false) };
    spare(database, &wanted.question.session)?;
    database.execute(
        "UPDATE branch_answers
         SET chosen = (id = ?1), left_behind = left_behind OR (chosen AND id <> ?1 AND origin <> 'original')
         WHERE (first_session, first_seq) = (SELECT first_session, first_seq FROM branch_answers WHERE id = ?1)",
        [id],
    )?;
    Ok(true)
}

/// The sessions that are yet to be archived.
pub fn left_behind(database: &Connection) -> Result<Vec<SessionId>> {
    let mut select = database.prepare_cached("SELECT session FROM branch_answers WHERE left_behind")?;
    select.query_map([], |row| row.get(0).map(SessionId))?.collect()
}

/// Takes a session out of [`left_behind`].
pub fn spare(database: &Connection, session: &SessionId) -> Result<()> {
    let update = "UPDATE branch_answers SET left_behind = 0 WHERE session = ?1 AND left_behind";
    database.prepare_cached(update)?.execute([&session.0]).map(drop)
}

/// A record that is left with its original alone goes too.
pub fn delete(database: &mut Connection, id: i64) -> Result<()> {
    let change = database.transaction()?;
    let (gone, kept): (Vec<_>, Vec<_>) = record_of(&change, id)?.into_iter().partition(|answer| answer.id == id);
    if let Some(original) = kept.first().filter(|_| gone.iter().any(|gone| gone.chosen)) {
        choose(&change, original.id)?;
    }
    for answer in gone.iter().chain(kept.iter().filter(|_| kept.len() == 1)) {
        change.execute("DELETE FROM branch_answers WHERE id = ?1", [answer.id])?;
    }
    drop_unused_copies(&change)?;
    change.commit()
}

pub fn drop_unused_copies(database: &Connection) -> Result<()> {
    database
        .execute("DELETE FROM branch_questions WHERE session NOT IN (SELECT session FROM branch_answers)", [])
        .map(drop)
}

pub fn answer(database: &Connection, id: i64) -> Result<Option<BranchAnswer>> {
    Ok(select(database, "a.id = ?1", [id])?.pop().map(|(_, answer)| answer))
}

/// `session`, and all that records link to it or to `messages`.
pub fn family(database: &Connection, session: &SessionId, messages: &[String]) -> Result<HashSet<SessionId>> {
    let mut select = database.prepare_cached(
        "WITH RECURSIVE family (session) AS (
            SELECT ?1
            UNION SELECT session FROM branch_answers WHERE message IN (SELECT value FROM json_each(?2))
            UNION SELECT first_session FROM family JOIN branch_answers USING (session)
            UNION SELECT a.session FROM family JOIN branch_answers a ON a.first_session = family.session
        ) SELECT session FROM family",
    )?;
    select.query_map([&session.0, &json!(messages).to_string()], |row| row.get(0).map(SessionId))?.collect()
}

/// In the order of their making.
pub fn answers(database: &Connection, family: &HashSet<SessionId>) -> Result<Vec<(First, BranchAnswer)>> {
    select(database, "a.session IN (SELECT value FROM json_each(?1))", [json!(family).to_string()])
}

pub fn questions(database: &Connection, family: &HashSet<SessionId>) -> Result<Vec<BranchQuestion>> {
    let query = format!("SELECT {QUESTION} FROM branch_questions q WHERE session IN (SELECT value FROM json_each(?1))");
    database.prepare_cached(&query)?.query_map([json!(family).to_string()], read_question)?.collect()
}

/// Copies the questions from the event `from` on.
fn copy(database: &Connection, session: &SessionId, outline: &SessionOutline, from: u64) -> Result<()> {
    let mut upsert =
        database.prepare_cached("INSERT OR REPLACE INTO branch_questions VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7)")?;
    for question in outline.questions.iter().filter(|question| question.seq >= from) {
        let BranchQuestion { seq, message, asked_at, text, reply, state, .. } =
            to_question(session, question.clone(), outline.running);
        upsert.execute(params![message, session.0, seq as i64, asked_at, text, reply, name_of(&STATES, state)])?;
    }
    Ok(())
}

fn record_of(database: &Connection, id: i64) -> Result<Vec<BranchAnswer>> {
    let which = "(first_session, first_seq) = (SELECT first_session, first_seq FROM branch_answers WHERE id = ?1)";
    Ok(select(database, which, [id])?.into_iter().map(|(_, answer)| answer).collect())
}

fn select(database: &Connection, which: &str, params: impl Params) -> Result<Vec<(First, BranchAnswer)>> {
    let mut select = database.prepare_cached(&format!(
        "SELECT {QUESTION}, a.id, origin, chosen, first_session, first_seq
         FROM branch_answers a JOIN branch_questions q USING (message) WHERE {which} ORDER BY a.id"
    ))?;
    let rows = select.query_map(params, |row| {
        let (question, origin) = (read_question(row)?, value_of(&ORIGINS, row, 8)?);
        let answer = BranchAnswer { id: row.get(7)?, question, origin, chosen: row.get(9)?, here: false };
        Ok(((SessionId(row.get(10)?), row.get::<_, i64>(11)? as u64), answer))
    })?;
    rows.collect()
}

fn read_question(row: &Row<'_>) -> Result<BranchQuestion> {
    Ok(BranchQuestion {
        session: SessionId(row.get(0)?),
        seq: row.get::<_, i64>(1)? as u64,
        message: row.get(2)?,
        asked_at: row.get(3)?,
        text: row.get(4)?,
        reply: row.get(5)?,
        state: value_of(&STATES, row, 6)?,
    })
}

fn name_of<T: PartialEq>(names: &[(T, &'static str)], value: T) -> Option<&'static str> {
    names.iter().find(|(named, _)| *named == value).map(|(_, name)| *name)
}

fn value_of<T: Copy>(names: &[(T, &str)], row: &Row<'_>, column: usize) -> Result<T> {
    let stored = row.get_ref(column)?.as_str()?;
    names.iter().find(|(_, name)| *name == stored).map(|(value, _)| *value).ok_or(rusqlite::Error::InvalidQuery)
}
