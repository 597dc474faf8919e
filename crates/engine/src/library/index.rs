//! The index's SQLite file and the thread that owns it. All in it is derived, so the cure for any fault is a new file.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::mpsc;

use rusqlite::Connection;
use sotto_protocol::{Category, Failure, Result};
use tokio::sync::oneshot;

use super::strings;
use crate::store::SMALL_CACHE;

/// Raised whenever the schema or what is put in it changes.
const FORMAT: i32 = 2;

type Job = Box<dyn FnOnce(&mut File) + Send>;

pub struct Owner(mpsc::Sender<Job>);

#[derive(Clone, Copy)]
pub struct Index<'a> {
    owner: &'a Owner,
    pub with_text: bool,
}

impl Owner {
    pub fn start(path: PathBuf) -> Self {
        let (jobs, queue) = mpsc::channel::<Job>();
        std::thread::spawn(move || {
            let mut file = File { path, open: None };
            queue.into_iter().for_each(|job| job(&mut file));
        });
        Self(jobs)
    }

    pub fn index(&self, with_text: bool) -> Index<'_> {
        Index { owner: self, with_text }
    }
}

impl Index<'_> {
    /// A job that is no longer awaited when its turn comes is skipped. One that fails leaves the index empty.
    pub async fn run<T: Send + 'static>(
        self,
        job: impl FnOnce(&mut Connection) -> rusqlite::Result<T> + Send + 'static,
    ) -> Result<T> {
        let (done, result) = oneshot::channel();
        // An index with text and one without count as two formats, so switching search off deletes the file.
        let version = FORMAT * 2 + i32::from(self.with_text);
        let _ = self.owner.0.send(Box::new(move |file| {
            if !done.is_closed() {
                let outcome = file.connection(version).and_then(job);
                let _ = done.send(outcome.map_err(|error| {
                    file.discard();
                    Failure::new(Category::Unavailable, "INDEX", strings::index_failed(file.path.display(), error))
                }));
            }
        }));
        result.await.unwrap_or_else(|_| Err(Failure::internal()))
    }
}

struct File {
    path: PathBuf,
    open: Option<(i32, Connection)>,
}

impl File {
    fn connection(&mut self, version: i32) -> rusqlite::Result<&mut Connection> {
        let kept = self.open.take().filter(|(open, _)| *open == version).map(|(_, database)| database);
        let database = match kept.or_else(|| reopen(&self.path, version)) {
            Some(database) => database,
            None => {
                self.discard();
                let database = connect(&self.path)?;
                database.execute_batch(include_str!("schema.sql"))?;
                database.pragma_update(None, "user_version", version)?;
                database
            }
        };
        Ok(&mut self.open.insert((version, database)).1)
    }

    fn discard(&mut self) {
        self.open = None;
        for suffix in ["", "-wal", "-shm"] {
            let mut path = self.path.clone().into_os_string();
            path.push(suffix);
            let _ = fs::remove_file(path);
        }
    }
}

fn reopen(path: &Path, version: i32) -> Option<Connection> {
    let database = connect(path).ok()?;
    let found: i32 = database.pragma_query_value(None, "user_version", |row| row.get(0)).ok()?;
    // This may be a newer host, which can read them.
    database.execute("UPDATE sessions SET revision = NULL WHERE unreadable IS NOT NULL", []).ok()?;
    (found == version).then_some(database)
}

fn connect(path: &Path) -> rusqlite::Result<Connection> {
    let database = Connection::open(path)?;
    database.execute_batch("PRAGMA page_size = 16384; PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL")?;
    database.execute_batch(SMALL_CACHE)?;
    Ok(database)
}
