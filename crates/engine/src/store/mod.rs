//! The engine's SQLite database. One thread owns it and runs jobs in the order that they were given.

use std::path::{Path, PathBuf};
use std::sync::mpsc;

use rusqlite::Connection;
use rusqlite_migration::{M, Migrations};
use sotto_i18n::Text;
use sotto_protocol::{Category, Failure, Result};
use tokio::sync::oneshot;

use crate::side_call::ledger;
use crate::strings;

/// Released migrations never change; a new format is a new file.
const MIGRATIONS: &[M<'_>] = &[
    M::up(include_str!("migrations/001_ledger.sql")),
    M::up(include_str!("migrations/002_branches.sql")),
    M::up(include_str!("migrations/003_advice.sql")),
    M::up(include_str!("migrations/004_reviews.sql")),
    M::up(include_str!("migrations/005_explain.sql")),
];

type Job = Box<dyn FnOnce(Result<&mut Connection, &Text>) + Send>;

#[derive(Clone)]
pub struct Store(mpsc::Sender<Job>);

impl Store {
    /// A database that cannot be opened is left as it is, and each job fails with the reason. Conversations go on.
    pub fn open(path: PathBuf) -> Self {
        let (jobs, queue) = mpsc::channel::<Job>();
        std::thread::spawn(move || {
            let mut database = connect(&path);
            for job in queue {
                job(database.as_mut().map_err(|why| &*why));
            }
        });
        Self(jobs)
    }

    /// The job runs whether or not its result is awaited.
    pub fn run<T, F>(&self, job: F) -> impl Future<Output = Result<T>> + use<T, F>
    where
        T: Send + 'static,
        F: FnOnce(&mut Connection) -> rusqlite::Result<T> + Send + 'static,
    {
        let (done, result) = oneshot::channel();
        let _ = self.0.send(Box::new(move |database| {
            let outcome =
                database.map_err(Text::clone).and_then(|database| job(database).map_err(strings::store_failed));
            let _ = done.send(outcome.map_err(|why| Failure::new(Category::Unavailable, "STORE", why)));
        }));
        async { result.await.unwrap_or_else(|_| Err(Failure::internal())) }
    }
}

pub fn connect(path: &Path) -> Result<Connection, Text> {
    let damaged = |error: &dyn std::error::Error| strings::store_damaged(path.display(), error);
    let mut database = Connection::open(path).map_err(|error| damaged(&error))?;
    let version: u32 =
        database.pragma_query_value(None, "user_version", |row| row.get(0)).map_err(|error| damaged(&error))?;
    if version as usize > MIGRATIONS.len() {
        return Err(strings::store_too_new(path.display()));
    }
    database.execute_batch("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL").map_err(|error| damaged(&error))?;
    Migrations::from_slice(MIGRATIONS).to_latest(&mut database).map_err(|error| damaged(&error))?;
    ledger::interrupt_leftovers(&database).map_err(|error| damaged(&error))?;
    Ok(database)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_newer_or_damaged_database_is_reported_and_left_alone() {
        let folder = tempfile::tempdir().unwrap();
        let (newer, damaged) = (folder.path().join("newer.db"), folder.path().join("damaged.db"));
        Connection::open(&newer).unwrap().pragma_update(None, "user_version", 999).unwrap();
        std::fs::write(&damaged, "not a database, but someone's bytes").unwrap();
        for (path, expected) in [(newer, "newer version"), (damaged, "cannot be opened")] {
            let before = std::fs::read(&path).unwrap();
            assert!(connect(&path).unwrap_err().en.contains(expected));
            assert_eq!(std::fs::read(&path).unwrap(), before);
        }
    }
}
