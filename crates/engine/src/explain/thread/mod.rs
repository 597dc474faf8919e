//! Everything that Explain stores. Each function here runs inside one transaction on the store's thread.

pub mod budget;
pub mod cards;
pub mod feedback;
pub mod forget;
pub mod learner;
pub mod lessons;
mod recall;
#[cfg(test)]
mod tests;
pub mod topics;

use rusqlite::types::{FromSql, FromSqlError, FromSqlResult, ToSqlOutput, ValueRef};
use rusqlite::{Connection, Params, Row, ToSql};
use serde::Serialize;
use serde::de::DeserializeOwned;
use sotto_protocol::Failure;

pub type Outcome<T> = Result<T, Fault>;

#[derive(Debug)]
pub enum Fault {
    Store(rusqlite::Error),
    Refused(Box<Failure>),
}

/// Keeps all that `job` wrote, or nothing if it fails or refuses.
pub fn transact<T>(
    database: &mut Connection,
    job: impl FnOnce(&Connection) -> Outcome<T>,
) -> rusqlite::Result<sotto_protocol::Result<T>> {
    let transaction = database.transaction()?;
    match job(&transaction) {
        Ok(result) => transaction.commit().map(|()| Ok(result)),
        Err(Fault::Refused(failure)) => Ok(Err(*failure)),
        Err(Fault::Store(error)) => Err(error),
    }
}

/// The user did something, which starts the idle period again.
pub fn note_action(database: &Connection, now: i64) -> Outcome<()> {
    database.execute("UPDATE explain_state SET action_at = ?", [now])?;
    Ok(())
}

fn rows<T>(
    database: &Connection,
    sql: &str,
    params: impl Params,
    read: impl FnMut(&Row) -> rusqlite::Result<T>,
) -> Outcome<Vec<T>> {
    Ok(database.prepare_cached(sql)?.query_map(params, read)?.collect::<Result<_, _>>()?)
}

fn column<T: FromSql>(database: &Connection, sql: &str, params: impl Params) -> Outcome<Vec<T>> {
    rows(database, sql, params, |row| row.get(0))
}

fn value<T: FromSql>(database: &Connection, sql: &str, params: impl Params) -> Outcome<T> {
    Ok(database.prepare_cached(sql)?.query_row(params, |row| row.get(0))?)
}

/// A column that holds JSON.
struct Json<T>(T);

impl<T: Serialize> ToSql for Json<T> {
    fn to_sql(&self) -> rusqlite::Result<ToSqlOutput<'_>> {
        let json = serde_json::to_string(&self.0);
        json.map(Into::into).map_err(|error| rusqlite::Error::ToSqlConversionFailure(error.into()))
    }
}

impl<T: DeserializeOwned> FromSql for Json<T> {
    fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
        serde_json::from_str(value.as_str()?).map(Self).map_err(FromSqlError::other)
    }
}

impl From<rusqlite::Error> for Fault {
    fn from(error: rusqlite::Error) -> Self {
        Self::Store(error)
    }
}

impl From<Failure> for Fault {
    fn from(failure: Failure) -> Self {
        Self::Refused(Box::new(failure))
    }
}
