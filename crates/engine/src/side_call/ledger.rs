//! The record of side calls and the budgets that admit them. Every function is handed the time.

use std::ops::Range;

use rusqlite::{Connection, OptionalExtension, Row, params};
use sotto_protocol::host::Reported;
use sotto_protocol::session::SessionId;
use sotto_protocol::side_call::{PurposeUsage, Route, Tokens};
use sotto_protocol::{Category, Failure};
use sotto_settings::SideCalls;

use crate::strings;

const MINUTE_MS: i64 = 60_000;
const DAY_MINUTES: i64 = 24 * 60;
const SUMS: &str = "sum(uncached_input_tokens), sum(output_tokens), sum(cache_read_tokens), sum(cache_write_tokens)";

pub struct Opening {
    pub session: Option<SessionId>,
    pub purpose: &'static str,
    pub step: Option<&'static str>,
    pub route: Route,
    pub reserved_tokens: u64,
}

#[derive(Clone, Default)]
pub struct Closing {
    pub failure: Option<Failure>,
    pub first_token_at: Option<i64>,
    pub reported: Reported,
    /// Charged if the provider reported nothing, so that the budgets stop a runaway loop with any provider.
    pub estimated_tokens: u64,
}

/// Writes the `running` row, or refuses with the setting that stands in the way.
pub fn admit(
    database: &mut Connection,
    call: &Opening,
    limits: &SideCalls,
    now: i64,
) -> rusqlite::Result<Result<i64, Failure>> {
    let transaction = database.transaction()?;
    let session = call.session.as_ref().map(|session| &session.0);
    let (running, reserved, reserved_here): (i64, i64, i64) = transaction.query_row(
        "SELECT count(*), coalesce(sum(reserved_tokens), 0), coalesce(sum(reserved_tokens) FILTER (WHERE session = ?), 0)
         FROM side_calls WHERE status = 'running'",
        [session],
        |row| row.try_into(),
    )?;
    let spent_today: i64 = transaction.query_row(
        "SELECT coalesce(sum(tokens), 0) FROM spent_by_minute WHERE minute >= ?",
        [now / MINUTE_MS - DAY_MINUTES],
        |row| row.get(0),
    )?;
    let spent_here: Option<i64> = transaction
        .query_row("SELECT tokens FROM spent_by_session WHERE session = ?", [session], |row| row.get(0))
        .optional()?;

    let over = |spent: i64, limit: u64| spent.cast_unsigned() + call.reserved_tokens > limit;
    let refusal = if running.cast_unsigned() >= limits.max_concurrent {
        Some(("TOO_MANY_CALLS", strings::too_many_calls(limits.max_concurrent)))
    } else if session.is_some() && over(spent_here.unwrap_or(0) + reserved_here, limits.session_tokens) {
        Some(("SESSION_BUDGET", strings::session_budget(limits.session_tokens)))
    } else if over(spent_today + reserved, limits.daily_tokens) {
        Some(("DAILY_BUDGET", strings::daily_budget(limits.daily_tokens)))
    } else {
        None
    };
    if let Some((code, message)) = refusal {
        return Ok(Err(Failure::new(Category::Limit, code, message)));
    }

    let Opening { purpose, step, route: Route { provider, model, effort }, reserved_tokens, .. } = call;
    transaction.execute(
        "INSERT INTO side_calls (session, purpose, step, provider, model, effort, status, started_at, reserved_tokens)
         VALUES (?, ?, ?, ?, ?, ?, 'running', ?, ?)",
        params![session, purpose, step, provider, model, effort, now, reserved_tokens.cast_signed()],
    )?;
    let id = transaction.last_insert_rowid();
    transaction.commit()?;
    Ok(Ok(id))
}

pub fn close(database: &mut Connection, id: i64, closing: &Closing, now: i64) -> rusqlite::Result<()> {
    let Closing { failure, first_token_at, reported, estimated_tokens } = closing;
    let status = match failure {
        None => "succeeded",
        Some(Failure { category: Category::Aborted, .. }) => "cancelled",
        Some(_) => "failed",
    };
    let category = failure.as_ref().and_then(|failure| serde_json::to_value(failure.category).ok());
    let [input, output, read, written] =
        [reported.uncached_input, reported.output, reported.cache_read, reported.cache_write]
            .map(|n| n.map(u64::cast_signed));
    let charged = match input {
        Some(input) => input + output.unwrap_or(0) + written.unwrap_or(0) + read.unwrap_or(0) / 10,
        None => estimated_tokens.cast_signed(),
    };

    let transaction = database.transaction()?;
    transaction.execute(
        "UPDATE side_calls SET status = ?, failure_category = ?, failure_code = ?, first_token_at = ?, ended_at = ?,
             uncached_input_tokens = ?, output_tokens = ?, cache_read_tokens = ?, cache_write_tokens = ?
         WHERE id = ?",
        params![
            status,
            category.as_ref().and_then(|category| category.as_str()),
            failure.as_ref().map(|failure| &failure.code),
            first_token_at,
            now,
            input,
            output,
            read,
            written,
            id
        ],
    )?;
    transaction.execute(
        "INSERT INTO spent_by_session SELECT session, ?2 FROM side_calls WHERE id = ?1 AND session IS NOT NULL
         ON CONFLICT DO UPDATE SET tokens = tokens + ?2",
        [id, charged],
    )?;
    transaction.execute(
        "INSERT INTO spent_by_minute VALUES (?1, ?2) ON CONFLICT DO UPDATE SET tokens = tokens + ?2",
        [now / MINUTE_MS, charged],
    )?;
    transaction.execute("DELETE FROM spent_by_minute WHERE minute < ?", [now / MINUTE_MS - DAY_MINUTES])?;
    transaction.commit()
}

pub fn interrupt_leftovers(database: &Connection) -> rusqlite::Result<usize> {
    database.execute("UPDATE side_calls SET status = 'interrupted' WHERE status = 'running'", [])
}

/// The calls of one session, or of all, by purpose.
pub fn totals(database: &Connection, session: Option<&SessionId>) -> rusqlite::Result<Vec<PurposeUsage>> {
    let mut query = database.prepare_cached(&format!(
        "SELECT {SUMS}, purpose, count(*), count(*) - count(uncached_input_tokens)
         FROM side_calls WHERE {} GROUP BY purpose ORDER BY purpose",
        of(session)
    ))?;
    let rows = query.query_map([session.map(|session| &session.0)], |row| {
        Ok(PurposeUsage {
            purpose: row.get(4)?,
            calls: count(row, 5)?,
            unreported: count(row, 6)?,
            tokens: tokens(row)?,
        })
    })?;
    rows.collect()
}

/// The tokens of the calls that began in a span of time, for one session or for all.
pub fn spent(database: &Connection, session: Option<&SessionId>, span: Range<i64>) -> rusqlite::Result<Tokens> {
    let query = format!("SELECT {SUMS} FROM side_calls WHERE {} AND started_at >= ?2 AND started_at < ?3", of(session));
    database.prepare_cached(&query)?.query_row(params![session.map(|session| &session.0), span.start, span.end], tokens)
}

/// One condition for both cases would use no index.
fn of(session: Option<&SessionId>) -> &'static str {
    if session.is_some() { "session = ?1" } else { "?1 IS NULL" }
}

/// From a row that starts with [`SUMS`].
fn tokens(row: &Row) -> rusqlite::Result<Tokens> {
    Ok(Tokens {
        uncached_input_tokens: count(row, 0)?,
        output_tokens: count(row, 1)?,
        cache_read_tokens: count(row, 2)?,
        cache_write_tokens: count(row, 3)?,
    })
}

fn count(row: &Row, column: usize) -> rusqlite::Result<u64> {
    Ok(row.get::<_, Option<i64>>(column)?.unwrap_or(0).cast_unsigned())
}

#[cfg(test)]
mod tests {
    use super::*;

    const LIMITS: SideCalls = SideCalls { max_concurrent: 2, session_tokens: 1_000, daily_tokens: 2_000 };
    const DAY: i64 = DAY_MINUTES * MINUTE_MS;

    fn database() -> Connection {
        crate::store::connect(":memory:".as_ref()).unwrap()
    }

    fn ask(database: &mut Connection, session: &str, reserved_tokens: u64, now: i64) -> Result<i64, String> {
        let route = Route { provider: "p".into(), model: "m".into(), effort: None };
        let call = Opening {
            session: Some(SessionId(session.into())),
            purpose: "rewrite",
            step: None,
            route,
            reserved_tokens,
        };
        admit(database, &call, &LIMITS, now).unwrap().map_err(|failure| failure.message.en)
    }

    fn spend(database: &mut Connection, session: &str, uncached: u64, cached: u64, now: i64) {
        let id = ask(database, session, 0, now).unwrap();
        let reported =
            Reported { uncached_input: Some(uncached), output: Some(0), cache_read: Some(cached), cache_write: None };
        close(database, id, &Closing { reported, ..Closing::default() }, now).unwrap();
    }

    #[test]
    fn running_calls_hold_their_reservation_and_their_slot() {
        let mut database = database();
        let first = ask(&mut database, "a", 600, DAY).unwrap();
        assert!(ask(&mut database, "a", 600, DAY).unwrap_err().contains("sideCalls.sessionTokens"));
        ask(&mut database, "b", 600, DAY).unwrap();
        assert!(ask(&mut database, "c", 1, DAY).unwrap_err().contains("sideCalls.maxConcurrent"));
        close(&mut database, first, &Closing::default(), DAY).unwrap();
        ask(&mut database, "a", 1_000, DAY).unwrap();
    }

    #[test]
    fn the_daily_budget_rolls_and_a_session_budget_does_not() {
        let mut database = database();
        spend(&mut database, "a", 900, 1_000, DAY);
        spend(&mut database, "b", 1_000, 0, DAY);
        assert!(ask(&mut database, "c", 1, 2 * DAY - 1).unwrap_err().contains("sideCalls.dailyTokens"));
        ask(&mut database, "c", 1_000, 2 * DAY + MINUTE_MS).unwrap();
        assert!(ask(&mut database, "a", 1, 9 * DAY).unwrap_err().contains("sideCalls.sessionTokens"));
    }

    #[test]
    fn unreported_usage_is_not_zero_and_still_counts_against_the_budget() {
        let mut database = database();
        spend(&mut database, "a", 0, 0, DAY);
        let id = ask(&mut database, "a", 0, DAY).unwrap();
        close(&mut database, id, &Closing { estimated_tokens: 1_000, ..Closing::default() }, DAY).unwrap();
        let [rewrite] = &totals(&database, None).unwrap()[..] else { panic!() };
        assert_eq!((rewrite.calls, rewrite.unreported, rewrite.tokens), (2, 1, Tokens::default()));
        assert!(ask(&mut database, "a", 1, DAY).is_err());
    }

    #[test]
    fn admission_does_the_same_work_however_long_the_ledger_is() {
        use std::sync::Arc;
        use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

        let steps_after = |calls| {
            let mut database = database();
            (0..calls).for_each(|_| spend(&mut database, "a", 0, 0, DAY));
            let steps = Arc::new(AtomicUsize::new(0));
            let counter = steps.clone();
            database.progress_handler(1, Some(move || counter.fetch_add(1, Relaxed) == usize::MAX)).unwrap();
            spend(&mut database, "a", 0, 0, DAY);
            steps.load(Relaxed)
        };
        assert_eq!(steps_after(500), steps_after(5));
    }
}
