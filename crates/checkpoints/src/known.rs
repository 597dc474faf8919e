//! What the last recording found, so that the next reads only the files that have changed.

use std::fs::{self, Metadata};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use gix_hash::ObjectId;

/// The coarsest clock of a file system. A file younger than this could change again and keep its times.
const CLOCK_STEP: Duration = Duration::from_secs(2);
const STAMP_BYTES: usize = 16;
const ROW_BYTES: usize = STAMP_BYTES + 32;

/// Tells one state of a file from any other.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Stamp(u64, u64);

impl Stamp {
    /// The time of the last change is the kernel's, which no program can set back.
    pub fn of_file(file: &Metadata, now: SystemTime) -> Option<Self> {
        let changed = SystemTime::UNIX_EPOCH + Duration::new(file.ctime().try_into().ok()?, file.ctime_nsec() as u32);
        let mut hasher = DefaultHasher::new();
        (file.dev(), file.len(), file.mtime(), file.mtime_nsec(), file.ctime(), file.ctime_nsec()).hash(&mut hasher);
        (changed + CLOCK_STEP < now).then(|| Self(file.ino(), hasher.finish()))
    }

    pub fn of_tree(id: ObjectId) -> Self {
        Self(0, Self::read(id.as_slice()).0)
    }

    fn read(bytes: &[u8]) -> Self {
        let number = |at: usize| u64::from_le_bytes(*bytes[at..].first_chunk().expect("a row starts with a stamp"));
        Self(number(0), number(8))
    }
}

/// Objects that are in the store. It is only a cache, so no failure to read or write it matters.
pub struct Known {
    path: PathBuf,
    /// Rows in the order of their stamps.
    last: Vec<u8>,
    next: Vec<(Stamp, ObjectId)>,
    learned: bool,
}

impl Known {
    pub fn load(store: &Path) -> Self {
        let path = store.join("known");
        Self { last: fs::read(&path).unwrap_or_default(), path, next: Vec::new(), learned: false }
    }

    pub fn forget(store: &Path) {
        let _ = fs::remove_file(store.join("known"));
    }

    /// What is found is kept for the next time.
    pub fn find(&mut self, stamp: Stamp) -> Option<ObjectId> {
        let rows = self.last.as_chunks::<ROW_BYTES>().0;
        let row = rows.binary_search_by_key(&stamp, |row| Stamp::read(row)).ok()?;
        let id = ObjectId::from_bytes_or_panic(&rows[row][STAMP_BYTES..]);
        self.next.push((stamp, id));
        Some(id)
    }

    pub fn learn(&mut self, stamp: Stamp, id: ObjectId) {
        self.next.push((stamp, id));
        self.learned = true;
    }

    pub fn save(mut self) {
        if self.learned {
            self.next.sort_unstable_by_key(|(stamp, _)| *stamp);
            self.last.clear();
            for (Stamp(first, second), id) in &self.next {
                self.last.extend(first.to_le_bytes());
                self.last.extend(second.to_le_bytes());
                self.last.extend(id.as_slice());
            }
            let draft = self.path.with_extension("new");
            let _ = fs::write(&draft, &self.last).and_then(|()| fs::rename(&draft, &self.path));
        }
    }

    /// Whether it names nothing but `live` objects.
    pub fn is_within(&self, live: impl Fn(&ObjectId) -> bool) -> bool {
        self.last.as_chunks::<ROW_BYTES>().0.iter().all(|row| live(&ObjectId::from_bytes_or_panic(&row[STAMP_BYTES..])))
    }
}
