//! What the last recording found, so that the next reads only the files that have changed.

use std::fs::{self, File, Metadata};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::io::{BufReader, ErrorKind, Read};
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, SystemTime};

use gix_hash::ObjectId;

use crate::platform;

/// The coarsest clock of a file system. A file younger than this could change again and keep its times.
const CLOCK_STEP: Duration = Duration::from_secs(2);
const STAMP_BYTES: usize = 16;
const ROW_BYTES: usize = STAMP_BYTES + 32;

/// Tells one state of a file from any other.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Stamp(u128);

impl Stamp {
    pub fn of_file(path: &Path, file: &Metadata, now: SystemTime) -> Option<Self> {
        let (identity, changed, rest) = platform::state(path, file)?;
        let hasher = BuildHasherDefault::<DefaultHasher>::new();
        let (which, when) = (hasher.hash_one(identity), hasher.hash_one((changed, rest)));
        (changed + CLOCK_STEP < now).then(|| Self(u128::from(which) << 64 | u128::from(when)))
    }

    pub fn of_tree(id: ObjectId) -> Self {
        Self::read(id.as_slice())
    }

    fn read(bytes: &[u8]) -> Self {
        Self(u128::from_le_bytes(*bytes.first_chunk().expect("a row starts with a stamp")))
    }
}

/// Objects that are in the store. It is only a cache, so no failure to read or write it matters.
pub struct Known {
    path: PathBuf,
    /// Rows in the order of their stamps.
    last: Vec<u8>,
    /// Which of those have been found again, and so are kept for the next time.
    found: Vec<AtomicBool>,
    learned: Mutex<Vec<u8>>,
}

impl Known {
    pub fn load(store: &Path) -> Self {
        let path = store.join("known");
        let last = fs::read(&path).unwrap_or_default();
        let found = rows(&last).iter().map(|_| AtomicBool::new(false)).collect();
        Self { path, last, found, learned: Mutex::default() }
    }

    pub fn forget(store: &Path) {
        let _ = fs::remove_file(store.join("known"));
    }

    pub fn find(&self, stamp: Stamp) -> Option<ObjectId> {
        let index = rows(&self.last).binary_search_by_key(&stamp, |row| Stamp::read(row)).ok()?;
        self.found[index].store(true, Relaxed);
        Some(object(&rows(&self.last)[index]))
    }

    pub fn learn(&self, stamp: Stamp, id: ObjectId) {
        self.learned.lock().unwrap().extend(stamp.0.to_le_bytes().iter().chain(id.as_slice()));
    }

    pub fn save(self) {
        let (mut next, learned) = (self.last, self.learned.into_inner().unwrap());
        if learned.is_empty() {
            return;
        }
        // In place, since this is the most memory that a recording takes.
        let mut end = 0;
        for (index, _) in self.found.iter().enumerate().filter(|(_, found)| found.load(Relaxed)) {
            next.copy_within(index * ROW_BYTES..(index + 1) * ROW_BYTES, end);
            end += ROW_BYTES;
        }
        next.truncate(end);
        let (mut next, fewer) = if next.len() > learned.len() { (next, learned) } else { (learned, next) };
        next.extend(fewer);
        next.as_chunks_mut::<ROW_BYTES>().0.sort_unstable_by_key(|row| Stamp::read(row));
        let draft = self.path.with_extension("new");
        let _ = fs::write(&draft, next).and_then(|()| fs::rename(&draft, &self.path));
    }

    /// Forgets all unless it names nothing but `live` objects. It reads a row at a time, since those take memory too.
    pub fn keep_within(store: &Path, live: impl Fn(&ObjectId) -> bool) {
        let is_within = File::open(store.join("known")).is_ok_and(|file| {
            let (mut file, mut row) = (BufReader::new(file), [0; ROW_BYTES]);
            loop {
                match file.read_exact(&mut row) {
                    Ok(()) if live(&object(&row)) => {}
                    end => break end.is_err_and(|error| error.kind() == ErrorKind::UnexpectedEof),
                }
            }
        });
        if !is_within {
            Self::forget(store);
        }
    }
}

fn rows(bytes: &[u8]) -> &[[u8; ROW_BYTES]] {
    bytes.as_chunks().0
}

fn object(row: &[u8; ROW_BYTES]) -> ObjectId {
    ObjectId::from_bytes_or_panic(&row[STAMP_BYTES..])
}
