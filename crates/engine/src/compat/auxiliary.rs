//! The Remote `auxiliary-runtime`: a session's usage, and cancelling a side call.

use rusqlite::OptionalExtension;
use sotto_protocol::compat::{
    CancelSideCall, SideCallFailure, SideCallState, TakeUsageSnapshot, UsageCapability, UsageSnapshot,
};
use sotto_protocol::host::ReadFacts;
use sotto_protocol::{Category, Failure, Result};

use super::strings;
use crate::caller::Caller;
use crate::side_call::ledger;
use crate::usage;

pub async fn snapshot(caller: Caller, TakeUsageSnapshot { session_id }: TakeUsageSnapshot) -> Result<UsageSnapshot> {
    let official = match caller.engine.host.call(ReadFacts { session: session_id.clone() }).await {
        Err(failure) if failure.category != Category::Unavailable => return Err(failure),
        facts => facts.map(|facts| facts.tokens),
    };
    let totals = caller.engine.store.run(move |database| ledger::totals(database, Some(&session_id)));
    let auxiliary = totals.await.map(|purposes| usage::sum(&purposes));
    let reason = official.as_ref().and(auxiliary.as_ref()).err().map(ToString::to_string);
    let capability = UsageCapability {
        ok: reason.is_none(),
        reason,
        official_projection: official.is_ok(),
        domain: auxiliary.is_ok(),
    };
    let (official, auxiliary) = (official.unwrap_or_default(), auxiliary.unwrap_or_default());
    Ok(UsageSnapshot { official, auxiliary, combined: official + auxiliary, capability })
}

/// A call's id is its row in the ledger.
pub async fn cancel(caller: Caller, CancelSideCall { call_id }: CancelSideCall) -> Result<SideCallState> {
    let unknown = || Failure::new(Category::Error, "CALL_NOT_FOUND", strings::no_such_call());
    let row: i64 = call_id.parse().map_err(|_| unknown())?;
    caller.engine.side_calls.cancel(row).await;
    let read = move |database: &mut rusqlite::Connection| {
        let query = "SELECT status, failure_category, failure_code FROM side_calls WHERE id = ?";
        database.query_row(query, [row], |row| <(String, Option<String>, Option<String>)>::try_from(row)).optional()
    };
    let (status, category, code) = caller.engine.store.run(read).await?.ok_or_else(unknown)?;
    let category = category.and_then(|name| serde_json::from_value(name.into()).ok());
    let failure = category.zip(code).map(|(category, code)| SideCallFailure { category, code });
    Ok(SideCallState { call_id, status, failure })
}
