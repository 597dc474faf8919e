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

use ignore::gitignore::{Gitignore, GitignoreBuilder};

use crate::known::Stamp;
use crate::objects::{Entry, Kind, Lookup};
use crate::{At, Error, MAX_ENTRIES, MAX_FILE_BYTES, MAX_TOTAL_BYTES, Result, Workspace};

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
    pub children: Vec<Node>,
}

/// What `also` holds is listed even if it is ignored by now, since a restore to it must be able to undo itself.
pub fn scan<'a>(workspace: &'a Workspace, also: Vec<Lookup<'a>>) -> Result<Vec<Node>> {
    let (root, cores) = (&workspace.root, thread::available_parallelism().map_or(1, usize::from));
    let scan = Scan {
        workspace,
        also: Mutex::new(also),
        began: SystemTime::now(),
        entries: AtomicUsize::new(0),
        bytes: AtomicU64::new(0),
        spare_threads: AtomicUsize::new(cores.min(MAX_THREADS) - 1),
    };
    let above = rules_above(root);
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
            if has(".git") { (&[][..], repository_rules(place.path)) } else { (place.rules, Vec::new()) };
        own.extend(has(".gitignore").then(|| rules_in(place.path, ".gitignore")));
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
            let mut node = Node { name: name.clone(), kind: Kind::LeftOut, stamp: None, children: Vec::new() };
            self.describe(&mut node, entry, Place { path: &path, depth: place.depth + 1, ..place })?;
            path.pop();
            nodes.push(node);
        }
        Ok(nodes)
    }

    /// Whatever cannot be read stays left out.
    fn describe(&self, node: &mut Node, entry: &DirEntry, mut place: Place<'_>) -> Result<()> {
        let Ok(kind) = entry.file_type() else { return Ok(()) };
        let mut verdicts = place.rules.iter().rev().map(|rules| rules.matched(place.path, kind.is_dir()));
        place.is_ignored |= verdicts.find(|verdict| !verdict.is_none()).is_some_and(|verdict| verdict.is_ignore());
        if NEVER.iter().any(|never| node.name == *never) || place.is_ignored && !self.is_wanted(place.path)? {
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
        {
            (node.kind, node.children) = (Kind::folder(metadata.mode()), self.folder(&entries, place)?);
        }
        Ok(())
    }

    fn is_wanted(&self, path: &Path) -> Result<bool> {
        let path = path.strip_prefix(&self.workspace.root).expect("the scan stays below its root");
        for snapshot in self.also.lock().unwrap().iter_mut() {
            if let (Entry { kind: Kind::File(_) | Kind::Folder(_) | Kind::Link, .. }, true) = snapshot.nearest(path)? {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

fn list(folder: &Path) -> io::Result<Vec<Listed>> {
    fs::read_dir(folder)?.take(MAX_ENTRIES + 1).map(|entry| entry.map(|entry| (entry.file_name(), entry))).collect()
}

/// Those of the repository that `root` is a part of.
fn rules_above(root: &Path) -> Vec<Gitignore> {
    let Some(top) = root.ancestors().find(|folder| folder.join(".git").exists()) else { return Vec::new() };
    let mut between: Vec<_> = root.ancestors().skip(1).take_while(|folder| folder.starts_with(top)).collect();
    between.reverse();
    repository_rules(top).into_iter().chain(between.into_iter().map(|folder| rules_in(folder, ".gitignore"))).collect()
}

fn repository_rules(top: &Path) -> Vec<Gitignore> {
    vec![GitignoreBuilder::new(top).build_global().0, rules_in(top, ".git/info/exclude")]
}

/// As in Git, a line that is no pattern is skipped.
fn rules_in(folder: &Path, file: &str) -> Gitignore {
    let (mut builder, file) = (GitignoreBuilder::new(folder), folder.join(file));
    // Opening a pipe would never return.
    if file.is_file() {
        builder.add(file);
    }
    builder.build().unwrap_or_else(|_| Gitignore::empty())
}
