//! Lists a workspace without reading its files, so that one which is too large is refused before anything is stored.

use std::ffi::OsString;
use std::fs::{self, DirEntry};
use std::io;
use std::os::unix::fs::MetadataExt;
use std::panic::resume_unwind;
use std::path::Path;
use std::sync::Mutex;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize};
use std::thread;
use std::time::SystemTime;

use gix_hash::ObjectId;
use ignore::gitignore::Gitignore;

use crate::head::is_git_data;
use crate::known::Stamp;
use crate::objects::{Entry, Kind, Lookup};
use crate::{At, Error, MAX_ENTRIES, MAX_FILE_BYTES, MAX_TOTAL_BYTES, Result, Workspace, rules};

/// Left out whether or not a rule says so: version control's own data, and what is large and can be made again.
const NEVER: [&str; 7] = [".git", ".hg", ".jj", ".svn", ".venv", "__pycache__", "node_modules"];
const MAX_DEPTH: usize = 100;
const MAX_THREADS: usize = 4;
/// Fewer folders than this are not worth starting a thread for.
const SHARED_FOLDERS: usize = 4;

pub struct Node {
    pub name: OsString,
    pub kind: Kind,
    /// Of a file that can be trusted to get another if it changes.
    pub stamp: Option<Stamp>,
    /// Of one that is ignored: the only contents with which it is recorded.
    pub only_as: Option<Vec<ObjectId>>,
    pub children: Vec<Node>,
}

/// What `also` holds is listed even if it is ignored by now, since a restore must be able to undo itself.
pub fn scan<'a>(workspace: &'a Workspace, also: Vec<Lookup<'a>>) -> Result<Vec<Node>> {
    let (root, cores) = (&workspace.root, thread::available_parallelism().map_or(1, usize::from));
    if root.ancestors().any(|folder| is_git_data(|name| folder.join(name).exists())) {
        return Err(Error::WithinGit);
    }
    let scan = Scan {
        workspace,
        also: Mutex::new(also),
        began: SystemTime::now(),
        entries: AtomicUsize::new(0),
        bytes: AtomicU64::new(0),
        spare_threads: AtomicUsize::new(cores.min(MAX_THREADS) - 1),
    };
    let above = rules::above(root);
    scan.folder(
        &list(root).at(root)?,
        Place { path: root, rules: &Vec::from_iter(&above), depth: 0, is_ignored: false },
    )
}

struct Scan<'a> {
    workspace: &'a Workspace,
    also: Mutex<Vec<Lookup<'a>>>,
    began: SystemTime,
    entries: AtomicUsize,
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
    fn folder(&self, entries: &[Listed], place: Place<'_>) -> Result<Vec<Node>> {
        let has = |wanted: &str| entries.iter().any(|(name, _)| name == wanted);
        // The rules of one repository do not reach into another.
        let (inherited, mut own) =
            if has(".git") { (&[][..], rules::of_repository(place.path)) } else { (place.rules, Vec::new()) };
        own.extend(has(".gitignore").then(|| rules::of_folder(place.path)));
        let rules: Vec<_> = inherited.iter().copied().chain(&own).collect();
        if self.entries.fetch_add(entries.len(), Relaxed) + entries.len() > MAX_ENTRIES {
            return Err(Error::TooLarge);
        }
        self.nodes(entries, Place { rules: &rules, ..place })
    }

    /// Hands half of the entries to another thread whenever there is one to spare.
    fn nodes(&self, entries: &[Listed], place: Place<'_>) -> Result<Vec<Node>> {
        let is_folder = |(_, entry): &&Listed| entry.file_type().is_ok_and(|kind| kind.is_dir());
        let is_worth_sharing = entries.iter().filter(is_folder).count() >= SHARED_FOLDERS;
        if is_worth_sharing && self.spare_threads.try_update(Relaxed, Relaxed, |spare| spare.checked_sub(1)).is_ok() {
            let (first, second) = entries.split_at(entries.len() / 2);
            // Whichever half ends first leaves its core to the other.
            let is_lent = AtomicBool::new(true);
            let half = |entries| {
                let nodes = self.nodes(entries, place);
                self.spare_threads.fetch_add(usize::from(is_lent.swap(false, Relaxed)), Relaxed);
                nodes
            };
            return thread::scope(|scope| {
                let other = scope.spawn(|| half(second));
                let mut nodes = half(first)?;
                nodes.extend(other.join().unwrap_or_else(|panic| resume_unwind(panic))?);
                Ok(nodes)
            });
        }
        let (mut path, mut nodes) = (place.path.to_owned(), Vec::with_capacity(entries.len()));
        for (name, entry) in entries {
            path.push(name);
            let mut node =
                Node { name: name.clone(), kind: Kind::LeftOut, stamp: None, only_as: None, children: Vec::new() };
            self.describe(&mut node, entry, Place { path: &path, depth: place.depth + 1, ..place })?;
            path.pop();
            nodes.push(node);
        }
        Ok(nodes)
    }

    /// Whatever cannot be read stays left out.
    fn describe(&self, node: &mut Node, entry: &DirEntry, mut place: Place<'_>) -> Result<()> {
        let Ok(kind) = entry.file_type() else { return Ok(()) };
        place.is_ignored |= rules::ignores(place.rules.iter().copied(), place.path, kind.is_dir());
        node.only_as = place.is_ignored.then(|| self.recorded_at(place.path)).transpose()?;
        if NEVER.iter().any(|never| node.name == *never) || node.only_as.as_ref().is_some_and(Vec::is_empty) {
            return Ok(());
        }
        let Ok(metadata) = entry.metadata() else { return Ok(()) };
        if metadata.is_symlink() {
            node.kind = Kind::Link;
        } else if metadata.is_file() && metadata.len() <= MAX_FILE_BYTES {
            if self.bytes.fetch_add(metadata.len(), Relaxed) + metadata.len() > MAX_TOTAL_BYTES {
                return Err(Error::TooLarge);
            }
            (node.kind, node.stamp) = (Kind::file(metadata.mode()), Stamp::of_file(&metadata, self.began));
        } else if metadata.is_dir()
            && place.depth <= MAX_DEPTH
            && place.path != self.workspace.private
            && let Ok(entries) = list(place.path)
            && !is_git_data(|wanted| entries.iter().any(|(name, _)| name == wanted))
        {
            (node.kind, node.children) = (Kind::folder(metadata.mode()), self.folder(&entries, place)?);
        }
        Ok(())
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
