//! What the last recording found, so that the next reads only the files that have changed.

use std::fs::{self, File, Metadata};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::io::{self, BufReader, BufWriter, Read, Write};
use std::iter;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, SystemTime};

use gix_hash::ObjectId;
use positioned_io::{RandomAccessFile, ReadAt};

use crate::platform;

/// The coarsest clock of a file system. A file younger than this could change again and keep its times.
const CLOCK_STEP: Duration = Duration::from_secs(2);
const STAMP_BYTES: usize = 16;
const ROW_BYTES: usize = STAMP_BYTES + 32;
/// A search reads this many rows from the file.
const BLOCK_ROWS: usize = 16;

type Row = [u8; ROW_BYTES];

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
    /// Rows in the order of their stamps. They stay on disk, being larger than all else that a recording holds.
    last: Option<RandomAccessFile>,
    /// The first stamp of each block of those.
    blocks: Vec<Stamp>,
    /// Which rows have been found again, and so are kept for the next time.
    found: Vec<AtomicBool>,
    learned: Mutex<Vec<Row>>,
}

impl Known {
    pub fn load(store: &Path) -> Self {
        let path = store.join("known");
        let (mut blocks, mut found) = (Vec::new(), Vec::new());
        for (index, row) in rows(&path).map_while(Result::ok).enumerate() {
            blocks.extend((index % BLOCK_ROWS == 0).then(|| Stamp::read(&row)));
            found.push(AtomicBool::new(false));
        }
        Self { last: RandomAccessFile::open(&path).ok(), path, blocks, found, learned: Mutex::default() }
    }

    pub fn forget(store: &Path) {
        let _ = fs::remove_file(store.join("known"));
    }

    pub fn find(&self, stamp: Stamp) -> Option<ObjectId> {
        let first = self.blocks.partition_point(|first| *first <= stamp).checked_sub(1)? * BLOCK_ROWS;
        let mut block = [[0; ROW_BYTES]; BLOCK_ROWS];
        let block = &mut block[..BLOCK_ROWS.min(self.found.len() - first)];
        self.last.as_ref()?.read_exact_at((first * ROW_BYTES) as u64, block.as_flattened_mut()).ok()?;
        let index = block.binary_search_by_key(&stamp, |row| Stamp::read(row)).ok()?;
        self.found[first + index].store(true, Relaxed);
        Some(object(&block[index]))
    }

    pub fn learn(&self, stamp: Stamp, id: ObjectId) {
        let mut row = [0; ROW_BYTES];
        row[..STAMP_BYTES].copy_from_slice(&stamp.0.to_le_bytes());
        row[STAMP_BYTES..].copy_from_slice(id.as_slice());
        self.learned.lock().unwrap().push(row);
    }

    pub fn save(self) {
        let Self { path, last, found, learned, .. } = self;
        drop(last);
        let mut learned = learned.into_inner().unwrap();
        if learned.is_empty() {
            return;
        }
        learned.sort_unstable_by_key(|row| Stamp::read(row));
        let kept =
            rows(&path).map_while(Result::ok).zip(found).filter_map(|(row, found)| found.into_inner().then_some(row));
        let draft = path.with_extension("new");
        let _ = write_merged(&draft, kept, learned).and_then(|()| fs::rename(&draft, &path));
    }

    /// Forgets all unless it names nothing but `live` objects.
    pub fn keep_within(store: &Path, live: impl Fn(&ObjectId) -> bool) {
        if !rows(&store.join("known")).all(|row| row.is_ok_and(|row| live(&object(&row)))) {
            Self::forget(store);
        }
    }
}

/// A file that cannot be opened gives that error.
fn rows(path: &Path) -> impl Iterator<Item = io::Result<Row>> + use<> {
    let mut file = File::open(path).map(|file| BufReader::with_capacity(64 << 10, file));
    iter::from_fn(move || {
        let mut row = [0; ROW_BYTES];
        match file.as_mut().map_err(|error| error.kind().into()).and_then(|file| file.read_exact(&mut row)) {
            Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => None,
            read => Some(read.map(|()| row)),
        }
    })
}

fn write_merged(path: &Path, kept: impl Iterator<Item = Row>, learned: Vec<Row>) -> io::Result<()> {
    let (mut file, mut learned) =
        (BufWriter::with_capacity(64 << 10, File::create(path)?), learned.into_iter().peekable());
    for row in kept {
        while let Some(earlier) = learned.next_if(|other| Stamp::read(other) < Stamp::read(&row)) {
            file.write_all(&earlier)?;
        }
        file.write_all(&row)?;
    }
    learned.try_for_each(|row| file.write_all(&row))?;
    file.flush()
}

fn object(row: &Row) -> ObjectId {
    ObjectId::from_bytes_or_panic(&row[STAMP_BYTES..])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_was_found_again_or_learned_is_known_the_next_time() {
        let store = tempfile::tempdir().unwrap();
        let id = |number: u8| ObjectId::from_bytes_or_panic(&[number; 32]);
        let find = |known: &Known, number: u8| known.find(Stamp(number.into()));
        for learned in [(1..200).step_by(2), (0..100).step_by(2)] {
            let known = Known::load(store.path());
            (50..=255).for_each(|number| _ = find(&known, number));
            learned.rev().for_each(|number| known.learn(Stamp(number.into()), id(number)));
            known.save();
        }
        let known = Known::load(store.path());
        for number in 0..=255 {
            let is_known = if number % 2 == 0 { number < 100 } else { (50..200).contains(&number) };
            assert_eq!(find(&known, number), is_known.then(|| id(number)), "{number}");
        }
    }
}
