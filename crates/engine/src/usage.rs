//! Token use: the host's count of the agent loop beside our ledger of side calls.

use jiff::{Timestamp, ToSpan};
use rusqlite::{Connection, Row};
use sotto_protocol::Result;
use sotto_protocol::host::ReadFacts;
use sotto_protocol::library::IndexProgress;
use sotto_protocol::rpc::{Items, Router};
use sotto_protocol::session::SessionId;
use sotto_protocol::side_call::{DayUsage, PurposeUsage, ReadUsage, Tokens, Usage};

use crate::caller::Caller;
use crate::library;
use crate::side_call::ledger;

const CHART_DAYS: i64 = 14;

pub fn routes(router: &mut Router<Caller>) {
    router.on_stream(async |caller, request, progress| read(caller, request, Some(&progress)).await);
}

pub async fn read(
    caller: Caller,
    ReadUsage { session }: ReadUsage,
    progress: Option<&Items<IndexProgress>>,
) -> Result<Usage> {
    let zone = caller.time_zone();
    let first_day = Timestamp::now().to_zoned_datetime(zone.clone()).date().saturating_sub((CHART_DAYS - 1).days());
    let midnights = first_day.series(1.day()).take(CHART_DAYS as usize + 1);
    let midnights: Vec<_> = midnights
        .filter_map(|date| Some((date, date.to_zoned_datetime(zone.clone()).ok()?.timestamp().as_millisecond())))
        .collect();

    let of = session.clone();
    let ours = caller.engine.store.run(move |database| {
        let day = |[(date, start), (_, end)]: &[(jiff::civil::Date, i64); 2]| {
            Ok(DayUsage { date: date.to_string(), tokens: ledger::spent(database, session.as_ref(), *start..*end)? })
        };
        let days = midnights.array_windows().map(day).collect::<rusqlite::Result<_>>()?;
        Ok((ledger::totals(database, session.as_ref())?, days, running(database, session.as_ref())?))
    });
    let official = match of {
        Some(session) => caller.engine.host.call(ReadFacts { session }).await?.tokens,
        None => library::tokens(&caller.engine, progress).await?,
    };
    let (purposes, days, running) = ours.await?;
    let auxiliary = sum(&purposes);
    Ok(Usage { official, auxiliary, combined: official + auxiliary, purposes, days, running })
}

fn running(database: &Connection, session: Option<&SessionId>) -> rusqlite::Result<Vec<String>> {
    let query = "SELECT id FROM side_calls WHERE status = 'running' AND (?1 IS NULL OR session = ?1)";
    let id = |row: &Row| row.get::<_, i64>(0).map(|id| id.to_string());
    database.prepare(query)?.query_map([session.map(|session| &session.0)], id)?.collect()
}

pub fn sum(purposes: &[PurposeUsage]) -> Tokens {
    purposes.iter().fold(Tokens::default(), |sum, purpose| sum + purpose.tokens)
}
