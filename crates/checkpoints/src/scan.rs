//! Lists a workspace without reading its files, so that one which is too large is refused before anything is stored.

use std::ffi::OsString;
use std::fs::{self, DirEntry};
use std::io;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use ignore::gitignore::{Gitignore, GitignoreBuilder};

use crate::known::Stamp;
use crate::objects::{Entry, Kind, Lookup};
use crate::{At, Error, MAX_ENTRIES, MAX_FILE_BYTES, MAX_TOTAL_BYTES, Result, Workspace};

/// Left out whether or not a rule says so: version control's own data, and what is large and can be made again.
const NEVER: [&str; 7] = [".git", ".hg", ".jj", ".svn", ".venv", "__pycache__", "node_modules"];
const MAX_DEPTH: usize = 100;

pub struct Node {
    pub name: OsString,
    pub kind: Kind,
    /// Of a file that can be trusted to get another if it changes.
    pub stamp: Option<Stamp>,
    pub children: Vec<Node>,
}

/// What `also` holds is listed even if it is ignored by now, since a restore to it must be able to undo itself.
pub fn scan<'a>(workspace: &'a Workspace, also: Vec<Lookup<'a>>) -> Result<Vec<Node>> {
    let root = &workspace.root;
    let (path, rules) = (root.clone(), rules_above(root));
    let mut scan = Scan { workspace, also, path, rules, began: SystemTime::now(), entries: 0, bytes: 0 };
    scan.folder(list(root).at(root)?, 0, false)
}

struct Scan<'a> {
    workspace: &'a Workspace,
    also: Vec<Lookup<'a>>,
    path: PathBuf,
    /// A later one wins.
    rules: Vec<Gitignore>,
    began: SystemTime,
    entries: usize,
    bytes: u64,
}

impl Scan<'_> {
    fn folder(&mut self, entries: Vec<(OsString, DirEntry)>, depth: usize, ignored: bool) -> Result<Vec<Node>> {
        let has = |wanted: &str| entries.iter().any(|(name, _)| name == wanted);
        let outer = has(".git").then(|| std::mem::replace(&mut self.rules, repository_rules(&self.path)));
        let inherited = self.rules.len();
        if has(".gitignore") {
            self.rules.push(rules_in(&self.path, ".gitignore"));
        }
        self.entries += entries.len();
        let mut nodes = Vec::with_capacity(entries.len());
        for (name, entry) in entries {
            if self.entries > MAX_ENTRIES || self.bytes > MAX_TOTAL_BYTES {
                return Err(Error::TooLarge);
            }
            self.path.push(&name);
            let mut node = Node { name, kind: Kind::LeftOut, stamp: None, children: Vec::new() };
            self.describe(&mut node, &entry, depth, ignored)?;
            self.path.pop();
            nodes.push(node);
        }
        self.rules.truncate(inherited);
        if let Some(outer) = outer {
            self.rules = outer;
        }
        Ok(nodes)
    }

    /// Whatever cannot be read stays left out.
    fn describe(&mut self, node: &mut Node, entry: &DirEntry, depth: usize, within_ignored: bool) -> Result<()> {
        let Ok(kind) = entry.file_type() else { return Ok(()) };
        let ignored = within_ignored || self.is_ignored(kind.is_dir());
        if NEVER.iter().any(|never| node.name == *never) || ignored && !self.is_wanted()? {
            return Ok(());
        }
        let Ok(metadata) = entry.metadata() else { return Ok(()) };
        if metadata.is_symlink() {
            node.kind = Kind::Link;
        } else if metadata.is_file() && metadata.len() <= MAX_FILE_BYTES {
            self.bytes += metadata.len();
            (node.kind, node.stamp) = (Kind::file(metadata.mode()), Stamp::of_file(&metadata, self.began));
        } else if metadata.is_dir()
            && depth < MAX_DEPTH
            && self.path != self.workspace.private
            && let Ok(entries) = list(&self.path)
        {
            (node.kind, node.children) = (Kind::folder(metadata.mode()), self.folder(entries, depth + 1, ignored)?);
        }
        Ok(())
    }

    fn is_ignored(&self, is_folder: bool) -> bool {
        let mut verdicts = self.rules.iter().rev().map(|rules| rules.matched(&self.path, is_folder));
        verdicts.find(|verdict| !verdict.is_none()).is_some_and(|verdict| verdict.is_ignore())
    }

    fn is_wanted(&mut self) -> Result<bool> {
        let path = self.path.strip_prefix(&self.workspace.root).expect("the scan stays below its root");
        for snapshot in &mut self.also {
            if let (Entry { kind: Kind::File(_) | Kind::Folder(_) | Kind::Link, .. }, true) = snapshot.nearest(path)? {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

fn list(folder: &Path) -> io::Result<Vec<(OsString, DirEntry)>> {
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
