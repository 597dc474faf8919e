//! Holds the ledger against the model's own log of requests.

use std::collections::BTreeMap;

use rusqlite::{Connection, OpenFlags};
use sotto_testkit::{Usage, eventually};

use crate::faults::model;
use crate::faults::stage::Stage;

/// The calls for one purpose.
#[derive(Default)]
struct Account {
    /// What the model billed for each request.
    requests: Vec<Usage>,
    rows: Vec<Row>,
}

#[derive(Clone, Copy)]
enum Row {
    Billed(Usage),
    /// It failed, or the model reported no usage.
    Sent,
    /// A row is written first, so one that was cut short may not have reached the model.
    PerhapsSent,
}

/// A row that stayed open would hold its slot and its share of the budget for as long as the engine runs.
pub fn wait_until_closed(stage: &Stage) {
    stage.result(&["explain", "off"]);
    let open = || rows(stage, "SELECT id FROM side_calls WHERE status = 'running'", |_| Ok(()));
    eventually("every row of the ledger to be closed", || open().is_empty());
}

/// The number of side calls that the model got, and what does not match.
pub fn check(stage: &Stage) -> (usize, Vec<String>) {
    let mut accounts = BTreeMap::<String, Account>::new();
    for request in stage.world.model.requests() {
        if let Some(purpose) = model::purpose(&request) {
            accounts.entry(purpose).or_default().requests.push(request.usage);
        }
    }
    let query = "SELECT purpose, status, failure_code, uncached_input_tokens, cache_read_tokens, output_tokens
                 FROM side_calls";
    type Columns = (String, String, Option<String>, Option<u32>, Option<u32>, Option<u32>);
    for (purpose, status, code, input, cached, output) in rows(stage, query, |row| Columns::try_from(row)) {
        let [input, cache_read, output] = [input, cached, output].map(|tokens| u64::from(tokens.unwrap_or(0)));
        accounts.entry(purpose).or_default().rows.push(match (&*status, code.as_deref()) {
            ("succeeded", _) if output > 0 => Row::Billed(Usage { input, cache_read, output }),
            ("interrupted" | "cancelled", _) | (_, Some("DISCONNECTED")) => Row::PerhapsSent,
            _ => Row::Sent,
        });
    }
    let calls = accounts.values().map(|account| account.requests.len()).sum();
    let mismatch = |(purpose, account): (_, Account)| Some(format!("Ledger, {purpose}: {}", account.balance().err()?));
    (calls, accounts.into_iter().filter_map(mismatch).collect())
}

pub fn rows<T>(stage: &Stage, query: &str, read: impl FnMut(&rusqlite::Row) -> rusqlite::Result<T>) -> Vec<T> {
    let all = || {
        let database = Connection::open_with_flags(stage.data().join("sotto.db"), OpenFlags::SQLITE_OPEN_READ_ONLY)?;
        database.prepare(query)?.query_map([], read)?.collect::<rusqlite::Result<_>>()
    };
    all().expect("the database can be read")
}

impl Account {
    fn balance(mut self) -> Result<(), String> {
        let (mut least, mut most) = (0, 0);
        for row in self.rows {
            match row {
                Row::Billed(usage) => {
                    let request = self.requests.iter().position(|billed| *billed == usage);
                    self.requests.swap_remove(request.ok_or_else(|| format!("no request was billed {usage:?}"))?);
                }
                Row::Sent => (least, most) = (least + 1, most + 1),
                Row::PerhapsSent => most += 1,
            }
        }
        match self.requests.len() {
            left if (least..=most).contains(&left) => Ok(()),
            left => Err(format!("{left} more requests, but rows for {least} to {most}")),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_request_needs_a_row_of_its_own_with_its_tokens() {
        let [small, large] = [1, 9].map(|output| Usage { input: 5, cache_read: 0, output });
        let balances = |rows: &[Row]| Account { requests: vec![small, large], rows: rows.to_vec() }.balance().is_ok();
        assert!(balances(&[Row::Billed(large), Row::Sent, Row::PerhapsSent]));
        assert!(balances(&[Row::Billed(large), Row::PerhapsSent]));
        assert!(!balances(&[Row::Billed(large)]));
        assert!(!balances(&[Row::Billed(large), Row::Billed(large)]));
        assert!(!balances(&[Row::Billed(large), Row::Sent, Row::Sent]));
    }
}
