//! The engine's SQLite database. One thread owns it and runs jobs in the order that they were given.

mod strings;
#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};
use std::sync::mpsc;

use rusqlite::config::DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE;
use rusqlite::{Connection, ErrorCode, MAIN_DB};
use rusqlite_migration::{M, Migrations};
use sotto_i18n::Text;
use sotto_protocol::{Category, Failure, Result};
use tokio::sync::oneshot;

use crate::side_call::ledger;

/// Released migrations never change; a new format is a new file.
const MIGRATIONS: &[M<'_>] = &[
    M::up(include_str!("migrations/001_ledger.sql")),
    M::up(include_str!("migrations/002_branches.sql")),
    M::up(include_str!("migrations/003_advice.sql")),
    M::up(include_str!("migrations/004_reviews.sql")),
    M::up(include_str!("migrations/005_explain.sql")),
];

/// The system caches the file too, and reading from there is nearly as quick.
pub const SMALL_CACHE: &str = "PRAGMA cache_size = -512";

type Job = Box<dyn FnOnce(&mut File) + Send>;

#[derive(Clone)]
pub struct Store(mpsc::Sender<Job>);

impl Store {
    /// A database that cannot be used is left as it is, and each job fails with the reason. Conversations go on.
    pub fn open(path: PathBuf) -> Self {
        let (jobs, queue) = mpsc::channel::<Job>();
        std::thread::spawn(move || {
            let mut file = File { database: connect(&path), path };
            queue.into_iter().for_each(|job| job(&mut file));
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
        let _ = self.0.send(Box::new(move |file| {
            let outcome = file.database().and_then(|database| Ok(job(database)?));
            let _ = done.send(outcome.map_err(|fault| file.failure(fault)));
        }));
        async { result.await.unwrap_or_else(|_| Err(Failure::internal())) }
    }
}

pub fn connect(path: &Path) -> Result<Connection, Fault> {
    let mut database = Connection::open(path)?;
    // Asked before the first read, which would give the write-ahead log the same permissions.
    if database.is_readonly(MAIN_DB)? {
        return Err(Fault::ReadOnly);
    }
    // Closing would otherwise move the log into a file that we have turned down.
    database.set_db_config(SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true)?;
    if database.pragma_query_value(None, "user_version", |row| row.get::<_, i64>(0))? > MIGRATIONS.len() as i64 {
        return Err(Fault::TooNew);
    }
    database.execute_batch(SMALL_CACHE)?;
    // Damage in a page that is seldom read must be found before anything is written around it.
    let verdict: String = database.query_row("PRAGMA quick_check(1)", [], |row| row.get(0))?;
    if verdict != "ok" {
        return Err(Fault::Damaged(verdict.lines().last().unwrap_or_default().to_owned()));
    }
    database.execute_batch("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL")?;
    Migrations::from_slice(MIGRATIONS).to_latest(&mut database).map_err(|error| match error {
        rusqlite_migration::Error::RusqliteError { err, .. } => err.into(),
        error => Fault::Damaged(error.to_string()),
    })?;
    ledger::interrupt_leftovers(&database)?;
    Ok(database)
}

#[derive(Clone, Debug)]
pub enum Fault {
    TooNew,
    Damaged(String),
    ReadOnly,
    /// Such as a full disk.
    Other(String),
}

impl From<rusqlite::Error> for Fault {
    fn from(error: rusqlite::Error) -> Self {
        match error.sqlite_error_code() {
            Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase) => Self::Damaged(error.to_string()),
            _ => Self::Other(error.to_string()),
        }
    }
}

struct File {
    path: PathBuf,
    database: Result<Connection, Fault>,
}

impl File {
    fn database(&mut self) -> Result<&mut Connection, Fault> {
        // The user may have put these right since.
        if matches!(self.database, Err(Fault::ReadOnly | Fault::Other(_))) {
            self.database = connect(&self.path);
        }
        self.database.as_mut().map_err(|fault| fault.clone())
    }

    /// Damage that a job meets is the end of all writing.
    fn failure(&mut self, fault: Fault) -> Failure {
        let message = self.describe(&fault);
        if matches!(fault, Fault::Damaged(_)) {
            self.database = Err(fault);
        }
        Failure::new(Category::Unavailable, "STORE", message)
    }

    fn describe(&self, fault: &Fault) -> Text {
        let path = self.path.display();
        match fault {
            Fault::TooNew => strings::too_new(path),
            Fault::Damaged(why) => strings::damaged(path, why),
            Fault::ReadOnly => strings::read_only(path),
            Fault::Other(why) => strings::failed(path, why),
        }
    }
}
