//! Walks a workspace on several threads, holding only the folders that it is in, and stops at the limits.

use std::ffi::{OsStr, OsString};
use std::fs::{self, DirEntry};
use std::io;
use std::panic::resume_unwind;
use std::path::Path;
use std::sync::Mutex;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize};
use std::thread;
use std::time::SystemTime;

use gix_hash::ObjectId;
use gix_object::bstr::ByteSlice;
use sotto_git::is_git_data;
use sotto_git::rules::{self, Gitignore};

use crate::known::Stamp;
use crate::objects::{Entry, Kind, Lookup, Objects};
use crate::{At, Error, MAX_ENTRIES, MAX_FILE_BYTES, MAX_TOTAL_BYTES, Result, Snapshot, Workspace, platform};

/// Left out whether or not a rule says so: version control's own data, and what is large and can be made again.
const NEVER: [&str; 7] = [".git", ".hg", ".jj", ".svn", ".venv", "__pycache__", "node_modules"];
const MAX_DEPTH: usize = 100;
const MAX_THREADS: usize = 4;
/// Fewer folders than this are not worth starting a thread for.
const SHARED_FOLDERS: usize = 4;

/// Says under which id a thing is recorded. A folder comes after all that is in it.
pub trait Visitor: Sync {
    /// With none, it is left out.
    fn leaf(&self, leaf: Leaf<'_>) -> Result<Option<ObjectId>>;
    fn folder(&self, entries: &[(&OsStr, Entry)]) -> Result<ObjectId>;
}

/// A file or a link.
pub struct Leaf<'a> {
    pub path: &'a Path,
    pub kind: Kind,
    pub bytes: u64,
    /// Of a file that can be trusted to get another if it changes.
    pub stamp: Option<Stamp>,
    /// Of one that is ignored: the only contents with which it is recorded.
    pub only_as: Option<&'a [ObjectId]>,
}

/// What `also` holds is listed even if it is ignored by now, since a restore must be able to undo itself.
pub fn scan(workspace: &Workspace, objects: &Objects, also: &[Snapshot], visitor: &dyn Visitor) -> Result<ObjectId> {
    let (root, cores) = (&workspace.root, thread::available_parallelism().map_or(1, usize::from));
    if root.ancestors().any(|folder| is_git_data(|name| folder.join(name).exists())) {
        return Err(Error::WithinGit);
    }
    let scan = Scan {
        workspace,
        visitor,
        also: Mutex::new(also.iter().map(|snapshot| Lookup::new(objects, *snapshot)).collect()),
        began: SystemTime::now(),
        listed: AtomicUsize::new(0),
        bytes: AtomicU64::new(0),
        spare_threads: AtomicUsize::new(cores.min(MAX_THREADS) - 1),
    };
    let above = rules::above(root, &[".gitignore"]);
    scan.folder(
        &list(root).at(root)?,
        Place { path: root, rules: &Vec::from_iter(&above), depth: 0, is_ignored: false },
    )
}

struct Scan<'a> {
    workspace: &'a Workspace,
    visitor: &'a dyn Visitor,
    also: Mutex<Vec<Lookup<'a>>>,
    began: SystemTime,
    listed: AtomicUsize,
    bytes: AtomicU64,
    spare_threads: AtomicUsize,
}

#[derive(Clone, Copy)]
struct Place<'a> {
    path: &'a Path,
    /// A later one wins.
    rules: &'a [&'a Gitignore],
    depth: usize,
    is_ignored: bool,
}

type Listed = (OsString, DirEntry);

impl Scan<'_> {
    fn folder(&self, entries: &[Listed], place: Place<'_>) -> Result<ObjectId> {
        let has = |wanted: &str| entries.iter().any(|(name, _)| name == wanted);
        // The rules of one repository do not reach into another.
        let (inherited, mut own) =
            if has(".git") { (&[][..], rules::of_repository(place.path)) } else { (place.rules, Vec::new()) };
        own.extend(has(".gitignore").then(|| rules::of_folder(place.path)));
        let rules: Vec<_> = inherited.iter().copied().chain(&own).collect();
        if self.listed.fetch_add(entries.len(), Relaxed) + entries.len() > MAX_ENTRIES {
            return Err(Error::TooLarge);
        }
        self.visitor.folder(&self.entries(entries, Place { rules: &rules, ..place })?)
    }

    /// Hands half of the entries to another thread whenever there is one to spare.
    fn entries<'a>(&self, entries: &'a [Listed], place: Place<'_>) -> Result<Vec<(&'a OsStr, Entry)>> {
        let is_folder = |(_, entry): &&Listed| entry.file_type().is_ok_and(|kind| kind.is_dir());
        let is_worth_sharing = entries.iter().filter(is_folder).count() >= SHARED_FOLDERS;
        if is_worth_sharing && self.spare_threads.try_update(Relaxed, Relaxed, |spare| spare.checked_sub(1)).is_ok() {
            let (first, second) = entries.split_at(entries.len() / 2);
            // Whichever half ends first leaves its core to the other.
            let is_lent = AtomicBool::new(true);
            let half = |entries| {
                let found = self.entries(entries, place);
                self.spare_threads.fetch_add(usize::from(is_lent.swap(false, Relaxed)), Relaxed);
                found
            };
            return thread::scope(|scope| {
                let other = scope.spawn(|| half(second));
                let mut found = half(first)?;
                found.extend(other.join().unwrap_or_else(|panic| resume_unwind(panic))?);
                Ok(found)
            });
        }
        let (mut path, mut found) = (place.path.to_owned(), Vec::with_capacity(entries.len()));
        for (name, entry) in entries {
            path.push(name);
            let recorded = self.entry(name, entry, Place { path: &path, depth: place.depth + 1, ..place })?;
            path.pop();
            found.push((&**name, recorded.unwrap_or(Entry::bare(Kind::LeftOut))));
        }
        Ok(found)
    }

    /// Whatever cannot be read is left out.
    fn entry(&self, name: &OsStr, entry: &DirEntry, mut place: Place<'_>) -> Result<Option<Entry>> {
        let (path, Ok(kind)) = (place.path, entry.file_type()) else { return Ok(None) };
        place.is_ignored |= rules::ignores(place.rules.iter().copied(), path, kind.is_dir());
        let only_as = place.is_ignored.then(|| self.recorded_at(path)).transpose()?;
        // On Windows, a name that is not Unicode would not come back from a tree.
        let is_unnameable = name.as_encoded_bytes().to_os_str().is_err();
        if is_unnameable || NEVER.iter().any(|never| name == *never) || only_as.as_ref().is_some_and(Vec::is_empty) {
            return Ok(None);
        }
        let Ok(metadata) = entry.metadata() else { return Ok(None) };
        let (bytes, permissions) = (metadata.len(), platform::permissions(&metadata));
        let leaf = |kind, stamp| {
            let id = self.visitor.leaf(Leaf { path, kind, bytes, stamp, only_as: only_as.as_deref() })?;
            Ok(id.map(|id| Entry { kind, id }))
        };
        if metadata.is_symlink() {
            leaf(Kind::Link, None)
        } else if metadata.is_file() && bytes <= MAX_FILE_BYTES {
            if self.bytes.fetch_add(bytes, Relaxed) + bytes > MAX_TOTAL_BYTES {
                return Err(Error::TooLarge);
            }
            leaf(Kind::file(permissions), Stamp::of_file(path, &metadata, self.began))
        } else if metadata.is_dir()
            && place.depth <= MAX_DEPTH
            && path != self.workspace.private
            && let Ok(entries) = list(path)
            && !is_git_data(|wanted| entries.iter().any(|(name, _)| name == wanted))
        {
            Ok(Some(Entry { kind: Kind::folder(permissions), id: self.folder(&entries, place)? }))
        } else {
            Ok(None)
        }
    }

    fn recorded_at(&self, path: &Path) -> Result<Vec<ObjectId>> {
        let path = path.strip_prefix(&self.workspace.root).expect("the scan stays below its root");
        let mut recorded = Vec::new();
        for snapshot in self.also.lock().unwrap().iter_mut() {
            if let (Entry { kind: Kind::File(_) | Kind::Folder(_) | Kind::Link, id }, true) = snapshot.nearest(path)? {
                recorded.push(id);
            }
        }
        Ok(recorded)
    }
}

fn list(folder: &Path) -> io::Result<Vec<Listed>> {
    fs::read_dir(folder)?.take(MAX_ENTRIES + 1).map(|entry| entry.map(|entry| (entry.file_name(), entry))).collect()
}
