//! Reads and masks the files that the walk found, as far as the limits allow.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::io::Read;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};

use sotto_os::folder::Folder;

use super::File;
use super::roots::Roots;
use crate::{parallel, secrets};

const MAX_FILES: usize = 20_000;
const MAX_BYTES: usize = 128 << 20;
const MAX_FILE_BYTES: usize = 8 << 20;
/// A file with a zero byte this early is not text.
const HEAD_BYTES: u64 = 8 << 10;

/// Reads each group of paths before the next, and adds what a limit leaves out to `gaps`.
pub fn read(roots: &Roots, groups: &[Vec<String>], gaps: &mut BTreeSet<String>, stop: &AtomicBool) -> Vec<File> {
    let room = Room(Mutex::new((MAX_FILES, MAX_BYTES)));
    let read_chunk = |paths: &[String]| {
        let mut outcomes = Vec::new();
        for siblings in paths.chunk_by(|a, b| parent(a) == parent(b)) {
            let Some(folder) = roots.open_folder(parent(&siblings[0])) else { continue };
            outcomes.extend(siblings.iter().filter_map(|path| capture(&folder, path, &room)));
        }
        (!stop.load(Ordering::Relaxed)).then_some(outcomes)
    };
    let mut files = Vec::new();
    for outcome in groups.iter().flat_map(|paths| parallel::chunks(paths, read_chunk)) {
        match outcome {
            Outcome::Captured(file) => files.push(file),
            Outcome::OverLimit(path) => drop(gaps.insert(path)),
        }
    }
    files
}

/// The text of an ignore file.
pub fn rules(folder: &Folder, name: &str) -> Option<String> {
    let mut bytes = Vec::new();
    folder.file(name)?.0.take(MAX_FILE_BYTES as u64).read_to_end(&mut bytes).ok()?;
    Some(String::from_utf8_lossy(&bytes).into_owned())
}

enum Outcome {
    Captured(File),
    OverLimit(String),
}

/// `None` for a file that is not to be captured, whatever the limits.
fn capture(folder: &Folder, path: &str, room: &Room) -> Option<Outcome> {
    if room.is_full() {
        return Some(Outcome::OverLimit(path.to_owned()));
    }
    let name = &path[parent(path).len() + 1..];
    // Another hard link may be a name outside the roots.
    let (file, before) = folder.file(name).filter(|(_, version)| version.hard_links == 1)?;
    let size = usize::try_from(before.size).ok()?;
    let mut bytes = Vec::with_capacity(size.min(HEAD_BYTES as usize));
    (&file).take(HEAD_BYTES.min(size as u64)).read_to_end(&mut bytes).ok()?;
    if bytes.contains(&0) {
        return None;
    }
    if size > MAX_FILE_BYTES || !room.take(size) {
        return Some(Outcome::OverLimit(path.to_owned()));
    }
    let head = bytes.len();
    bytes.reserve_exact(size - head);
    file.take((size - head) as u64).read_to_end(&mut bytes).ok()?;
    if folder.version(name)? != before {
        return None;
    }
    let text = String::from_utf8_lossy(&bytes);
    let (text, is_masked) = match secrets::mask(&text) {
        Cow::Owned(masked) => (masked, true),
        Cow::Borrowed(_) => (text.into_owned(), false),
    };
    Some(Outcome::Captured(File { path: path.to_owned(), text, is_masked }))
}

fn parent(path: &str) -> &str {
    path.rsplit_once('/').map_or("", |(parent, _)| parent)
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
