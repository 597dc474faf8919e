//! A workspace's store, which does one thing at a time, in the order asked.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, Weak};

use sotto_checkpoints::{Error, MAX_ENTRIES, MAX_TOTAL_BYTES, Store, Workspace};
use sotto_protocol::{Category, Failure, Result};
use tokio::sync::OwnedMutexGuard;

use super::{refusal, strings};
use crate::{Engine, compute, text};

#[derive(Default)]
pub struct Locks(Mutex<HashMap<PathBuf, Weak<tokio::sync::Mutex<()>>>>);

pub struct Locked {
    store: Store,
    path: PathBuf,
    _turn: OwnedMutexGuard<()>,
}

impl Locked {
    pub async fn run<T: Send + 'static>(self, work: impl FnOnce(&Store) -> T + Send + 'static) -> Result<T> {
        // Named whole, so that the lock goes into the closure too.
        compute(move || work(&{ self }.store)).await
    }
}

#[derive(Clone)]
pub struct Folder {
    pub workspace: Arc<Workspace>,
    locked: Arc<Locked>,
}

impl Folder {
    pub async fn lock(engine: &Engine, folder: &str) -> Self {
        let workspace = Workspace { root: real_path(folder), private: real_path(engine.home.root()) };
        let locked = lock_store(engine, store_of(engine, &key_of(folder))).await;
        Self { workspace: Arc::new(workspace), locked: Arc::new(locked) }
    }

    /// As the database names it.
    pub fn key(&self) -> String {
        self.workspace.root.to_string_lossy().into_owned()
    }

    pub fn growth(&self) -> u64 {
        self.locked.store.growth()
    }

    /// The lock lasts as long as the work, even if that is no longer awaited.
    pub async fn run<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Store, &Workspace) -> sotto_checkpoints::Result<T> + Send + 'static,
    ) -> Result<T> {
        let Self { workspace, locked } = self.clone();
        compute(move || work(&locked.store, &workspace)).await?.map_err(|error| failure(error, &self.locked.path))
    }
}

pub async fn lock_store(engine: &Engine, store: PathBuf) -> Locked {
    let lock = {
        let mut locks = engine.branches.folders.0.lock().unwrap();
        locks.retain(|_, lock| lock.strong_count() > 0);
        let lock = locks.get(&store).and_then(Weak::upgrade).unwrap_or_default();
        locks.insert(store.clone(), Arc::downgrade(&lock));
        lock
    };
    Locked { _turn: lock.lock_owned().await, store: Store::at(store.clone()), path: store }
}

pub fn all_stores_in(engine: &Engine) -> PathBuf {
    engine.home.data_dir().join("checkpoints")
}

pub fn stores(engine: &Engine) -> Vec<PathBuf> {
    let entries = fs::read_dir(all_stores_in(engine)).into_iter().flatten().flatten();
    entries.map(|entry| entry.path()).filter(|path| path.is_dir()).collect()
}

pub fn store_of(engine: &Engine, key: &str) -> PathBuf {
    all_stores_in(engine).join(&text::sha256(key)[..32])
}

pub fn key_of(folder: impl AsRef<Path>) -> String {
    real_path(folder).to_string_lossy().into_owned()
}

/// With links resolved as far as it exists.
pub fn real_path(path: impl AsRef<Path>) -> PathBuf {
    let path = path.as_ref();
    let real =
        |start: &Path| Some(sotto_os::real_path(start).ok()?.iter().chain(path.strip_prefix(start).ok()?).collect());
    path.ancestors().find_map(real).unwrap_or_else(|| path.to_owned())
}

/// Whether one holds the other.
pub fn overlaps(root: &Path, folder: &str) -> bool {
    let other = real_path(folder);
    root.starts_with(&other) || other.starts_with(root)
}

pub const TOO_LARGE: &str = "WORKSPACE_TOO_LARGE";
pub const UNFINISHED: &str = "RESTORE_UNFINISHED";

fn failure(error: Error, store: &Path) -> Failure {
    match error {
        Error::TooLarge => {
            Failure::new(Category::Limit, TOO_LARGE, strings::too_large(MAX_ENTRIES, MAX_TOTAL_BYTES >> 30))
        }
        Error::WithinGit => Failure::new(Category::Error, "CHECKPOINT_FAILED", strings::within_git()),
        Error::Damaged => Failure::new(Category::Error, "CHECKPOINT_DAMAGED", strings::damaged(store.display())),
        Error::Changed(path) => {
            refusal(sotto_protocol::branches::FILES_CHANGED, strings::changed_while_restoring(path.display()))
        }
        Error::Io(..) => Failure::new(Category::Error, "CHECKPOINT_FAILED", strings::disk_failed(error)),
        Error::Unfinished(why) => Failure::new(Category::Error, UNFINISHED, strings::unfinished(why)),
    }
}
