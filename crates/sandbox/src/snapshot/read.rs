//! Reads and masks the files that the walk found, as far as the limits allow.

use std::borrow::Cow;
use std::io::{self, Read};
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};

use sotto_os::folder::Folder;

use super::File;
use super::roots::Roots;
use super::siblings::Siblings;
use super::spool::Spool;
use crate::{parallel, secrets};

const MAX_FILES: usize = 20_000;
const MAX_BYTES: usize = 128 << 20;
const MAX_FILE_BYTES: usize = 8 << 20;
/// A file with a zero byte this early is not text.
const HEAD_BYTES: u64 = 8 << 10;
/// Between rounds it is seen whether there is any room left.
const FOLDERS_A_ROUND: usize = 256;

pub struct Reading<'a> {
    roots: &'a Roots,
    spool: &'a Spool,
    room: Room,
}

impl<'a> Reading<'a> {
    pub fn new(roots: &'a Roots, spool: &'a Spool) -> Self {
        Self { roots, spool, room: Room(Mutex::new((MAX_FILES, MAX_BYTES))) }
    }

    /// Adds those that are captured to `files`, and leaves in `wanted` those that a limit left out.
    pub fn read(&self, wanted: &mut Vec<Siblings>, files: &mut Vec<File>, stop: &AtomicBool) -> io::Result<()> {
        let read_one = |one: &[Siblings]| (!stop.load(Ordering::Relaxed)).then(|| vec![self.siblings(&one[0])]);
        for round in wanted.chunks_mut(FOLDERS_A_ROUND).take_while(|_| !self.room.is_full()) {
            for (outcome, siblings) in parallel::chunks(round, 1, read_one).into_iter().zip(round) {
                let captured;
                (captured, *siblings) = outcome?;
                files.extend(captured);
            }
        }
        wanted.retain(|siblings| !siblings.is_empty());
        Ok(())
    }

    fn siblings(&self, siblings: &Siblings) -> io::Result<(Vec<File>, Siblings)> {
        let Some(folder) = self.roots.open_folder(siblings.folder()) else { return Ok(Default::default()) };
        let (mut files, mut over_limit) = (Vec::new(), Vec::new());
        let paths = siblings.paths(self.spool);
        for path in &paths {
            let name = &path[siblings.folder().len() + 1..];
            match capture(&folder, name, &self.room) {
                Some(Outcome::Captured(bytes)) => {
                    let text = String::from_utf8_lossy(&bytes);
                    let masked = secrets::mask(&text);
                    let (span, is_masked) = (self.spool.add(&masked)?, matches!(masked, Cow::Owned(_)));
                    files.push(File { path: path.clone(), span, is_masked });
                }
                Some(Outcome::OverLimit) => over_limit.push(name),
                None => {}
            }
        }
        Ok((files, Siblings::new(self.spool, siblings.folder(), &over_limit)?))
    }
}

/// The text of an ignore file.
pub fn rules(folder: &Folder, name: &str) -> Option<String> {
    let mut bytes = Vec::new();
    folder.file(name)?.0.take(MAX_FILE_BYTES as u64).read_to_end(&mut bytes).ok()?;
    Some(String::from_utf8_lossy(&bytes).into_owned())
}

enum Outcome {
    Captured(Vec<u8>),
    OverLimit,
}

/// `None` for a file that is not to be captured, whatever the limits.
fn capture(folder: &Folder, name: &str, room: &Room) -> Option<Outcome> {
    if room.is_full() {
        return Some(Outcome::OverLimit);
    }
    // Another hard link may be a name outside the roots.
    let (file, before) = folder.file(name).filter(|(_, version)| version.hard_links == 1)?;
    let size = usize::try_from(before.size).ok()?;
    let mut bytes = Vec::with_capacity(size.min(HEAD_BYTES as usize));
    (&file).take(HEAD_BYTES.min(size as u64)).read_to_end(&mut bytes).ok()?;
    if bytes.contains(&0) {
        return None;
    }
    if size > MAX_FILE_BYTES || !room.take(size) {
        return Some(Outcome::OverLimit);
    }
    let head = bytes.len();
    bytes.reserve_exact(size - head);
    file.take((size - head) as u64).read_to_end(&mut bytes).ok()?;
    (folder.version(name)? == before).then_some(Outcome::Captured(bytes))
}

/// The files and bytes that may still be captured.
struct Room(Mutex<(usize, usize)>);

impl Room {
    fn is_full(&self) -> bool {
        self.0.lock().unwrap().0 == 0
    }

    fn take(&self, size: usize) -> bool {
        let mut room = self.0.lock().unwrap();
        let left = room.0.checked_sub(1).zip(room.1.checked_sub(size));
        left.inspect(|left| *room = *left).is_some()
    }
}
