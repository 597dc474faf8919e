//! Records a workspace and puts it back.
//!
//! A [`Store`] is a Git object store that no Git command, setting, attribute or filter touches, so bytes come back as
//! they were. Its trees say two things that Git's do not: the exact permissions, and which names were there but left
//! out. What is left out on either side of a restore is never written or removed.
//!
//! All of it blocks, and the caller makes sure that one store does one thing at a time.

mod diff;
mod disk;
mod known;
mod objects;
mod platform;
mod prune;
mod record;
mod restore;
mod scan;

use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::sync::atomic::Ordering;
use std::{fmt, io};

pub use diff::Change;
use gix_hash::ObjectId;
use objects::Objects;
pub use objects::{Entry, Kind};
pub use restore::{Interrupted, Plan};
pub use sotto_git::git_head;

/// A larger file is left out.
pub const MAX_FILE_BYTES: u64 = 20 << 20;
/// A workspace with more than either of these, after what is left out, is refused.
pub const MAX_ENTRIES: usize = 200_000;
pub const MAX_TOTAL_BYTES: u64 = 1 << 30;

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("the workspace is too large")]
    TooLarge,
    #[error("the workspace is within Git's own data")]
    WithinGit,
    #[error("a recorded object is missing or damaged")]
    Damaged,
    #[error("{0} changed during the restore")]
    Changed(PathBuf),
    #[error("{0}: {1}")]
    Io(PathBuf, io::Error),
    /// The restore stopped, and so did taking it back. [`Store::recover`] tries that again.
    #[error("{0}")]
    Unfinished(Box<Error>),
}

pub struct Workspace {
    /// With no link in it.
    pub root: PathBuf,
    /// Left out if it lies within: the folder that holds the store.
    pub private: PathBuf,
}

/// The state of a workspace at one time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Snapshot(ObjectId);

/// The snapshots of one workspace.
pub struct Store {
    folder: PathBuf,
    objects: Objects,
}

impl Store {
    /// The folder is made, for its owner alone, by the first recording.
    pub fn at(folder: PathBuf) -> Self {
        Self { objects: Objects::at(folder.join("objects")), folder }
    }

    /// How many bytes have been added through this value.
    pub fn growth(&self) -> u64 {
        self.objects.written.load(Ordering::Relaxed)
    }

    /// The bytes of a file, or the target of a link.
    pub fn content(&self, entry: Entry) -> Result<Vec<u8>> {
        self.objects.read(entry.id)
    }

    /// Whether something was at or above `path` that the snapshot does not hold.
    pub fn leaves_out(&self, snapshot: Snapshot, path: &Path) -> Result<bool> {
        Ok(objects::Lookup::new(&self.objects, snapshot).nearest(path)?.0.kind == Kind::LeftOut)
    }
}

impl fmt::Display for Snapshot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl FromStr for Snapshot {
    type Err = Error;

    fn from_str(hex: &str) -> Result<Self> {
        ObjectId::from_hex(hex.as_bytes()).map(Self).map_err(|_| Error::Damaged)
    }
}

/// Names the file that an error is about.
trait At<T> {
    fn at(self, path: &Path) -> Result<T>;
}

impl<T, E: Into<io::Error>> At<T> for Result<T, E> {
    fn at(self, path: &Path) -> Result<T> {
        self.map_err(|error| Error::Io(path.to_owned(), error.into()))
    }
}
