//! Unsent drafts on disk, a file each.
//!
//! A terminal's files are `NAME.N.json`, beside a `NAME.lock` that it holds while it lives. Once the lock is free, for
//! whatever reason, other terminals offer those drafts.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use sotto_protocol::session::SessionId;
use sotto_term::composer::Draft;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Saved {
    pub session: Option<SessionId>,
    pub folder: String,
    pub draft: Draft,
}

pub struct Left {
    pub path: PathBuf,
    pub saved: Saved,
}

/// This terminal's files.
pub struct Slots {
    folder: PathBuf,
    lock: Option<tempfile::NamedTempFile>,
    written: Vec<Saved>,
}

impl Slots {
    pub fn new(data_dir: &Path) -> Self {
        Self { folder: data_dir.join("drafts"), lock: None, written: Vec::new() }
    }

    pub fn store(&mut self, drafts: Vec<Saved>) -> io::Result<()> {
        let lock = match &self.lock {
            Some(lock) => lock,
            None => {
                fs::create_dir_all(&self.folder)?;
                let lock =
                    tempfile::Builder::new().prefix("").rand_bytes(12).suffix(".lock").tempfile_in(&self.folder)?;
                lock.as_file().lock()?;
                self.lock.insert(lock)
            }
        };
        let path = |slot: usize| lock.path().with_extension(format!("{slot}.json"));
        for (slot, saved) in drafts.iter().enumerate().filter(|(slot, saved)| self.written.get(*slot) != Some(saved)) {
            let mut file = tempfile::NamedTempFile::new_in(&self.folder)?;
            file.write_all(&serde_json::to_vec(saved)?)?;
            file.persist(path(slot))?;
        }
        (drafts.len()..self.written.len()).for_each(|slot| drop(fs::remove_file(path(slot))));
        self.written = drafts;
        Ok(())
    }
}

/// The drafts of terminals that have gone, newest first.
pub fn left_behind(data_dir: &Path) -> Vec<Left> {
    let mut left: Vec<_> = read_left(data_dir).filter_map(|(path, saved)| Some(Left { saved: saved?, path })).collect();
    left.sort_by_cached_key(|left| std::cmp::Reverse(fs::metadata(&left.path).and_then(|file| file.modified()).ok()));
    left
}

/// The files of such drafts that cannot be read as one.
pub fn damaged(data_dir: &Path) -> impl Iterator<Item = PathBuf> {
    read_left(data_dir).filter_map(|(path, saved)| saved.is_none().then_some(path))
}

fn read_left(data_dir: &Path) -> impl Iterator<Item = (PathBuf, Option<Saved>)> {
    let paths = fs::read_dir(data_dir.join("drafts")).into_iter().flatten().flatten().map(|entry| entry.path());
    paths
        .filter(|path| path.extension().is_some_and(|extension| extension == "json") && !owner_lives(path))
        .filter_map(|path| fs::read(&path).ok().map(|bytes| (path, serde_json::from_slice(&bytes).ok())))
}

fn owner_lives(draft: &Path) -> bool {
    let lock = draft.with_extension("").with_extension("lock");
    let held = File::open(&lock).is_ok_and(|file| file.try_lock_shared().is_err());
    if !held {
        let _ = fs::remove_file(lock);
    }
    held
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn drafts_are_offered_only_once_their_terminal_has_gone() {
        let data = tempfile::tempdir().unwrap();
        let saved = |text: &str| Saved { session: None, folder: "/w".into(), draft: text.into() };
        let mut slots = Slots::new(data.path());
        slots.store(vec![saved("one"), saved("two")]).unwrap();
        slots.store(vec![saved("草稿")]).unwrap();
        assert!(left_behind(data.path()).is_empty());

        drop(slots);
        let texts: Vec<_> = left_behind(data.path()).iter().map(|left| left.saved.draft.text()).collect();
        assert_eq!(texts, ["草稿"]);
    }
}
