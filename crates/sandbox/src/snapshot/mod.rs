//! The copy of a workspace in memory. Its paths are virtual: `/project`, `/external-1`…

mod ignores;
mod read;
mod roots;
mod walk;

use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};

use self::roots::Roots;
use self::walk::Listing;
use crate::{Evidence, Kind, now};

const MAX_PATH_CHARS: usize = 4_096;
const MAX_MENTIONED_FOLDERS: usize = 16;
const MAX_DISCLOSED: usize = 100;

/// What to capture.
#[derive(Clone, Debug, Default)]
pub struct Scope {
    pub project: PathBuf,
    pub additional: Vec<PathBuf>,
    /// Folders that are never captured.
    pub protected: Vec<PathBuf>,
    /// The user's home folder, which is too broad for a root.
    pub home: Option<PathBuf>,
    /// Paths that a limit should leave out last. Naming one gives no further access.
    pub first: Vec<String>,
}

#[derive(Debug)]
pub enum CaptureError {
    TooBroad(PathBuf),
    Protected(PathBuf),
    Overlap(PathBuf, PathBuf),
    Unreadable(PathBuf, io::Error),
    Stopped,
}

pub struct Snapshot {
    roots: Roots,
    /// Sorted by path.
    files: Vec<File>,
    folders: BTreeMap<String, Listing>,
    /// Where each link that stays within the roots leads.
    links: BTreeMap<String, String>,
    /// What a limit left out. A folder ends in `/`.
    gaps: BTreeSet<String>,
    summary: Summary,
}

pub(crate) struct File {
    pub path: String,
    pub text: String,
    pub is_masked: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Summary {
    pub files: usize,
    pub bytes: usize,
    pub masked_files: usize,
    /// The first files and folders that a limit left out or cut short.
    pub truncated: Vec<String>,
    /// In Unix milliseconds.
    pub captured_at: u64,
}

impl Snapshot {
    /// Blocks, and uses several threads. Setting `stop` ends it soon.
    pub fn capture(scope: &Scope, stop: &AtomicBool) -> Result<Self, CaptureError> {
        let captured_at = now();
        let roots = Roots::open(scope)?;
        let first = scope.first.iter().filter_map(|path| roots.virtual_path(path)).collect();
        let walk::Found { files, folders, links, mut gaps } = walk::walk(&roots, &first, stop);
        let mut files = read::read(&roots, &files, &mut gaps, stop);
        if stop.load(Ordering::Relaxed) {
            return Err(CaptureError::Stopped);
        }
        files.sort_unstable_by(|a, b| a.path.cmp(&b.path));
        let summary = Summary {
            files: files.len(),
            bytes: files.iter().map(|file| file.text.len()).sum(),
            masked_files: files.iter().filter(|file| file.is_masked).count(),
            truncated: disclose(&gaps),
            captured_at,
        };
        Ok(Self { roots, files, folders, links, gaps, summary })
    }

    pub fn summary(&self) -> &Summary {
        &self.summary
    }

    /// The virtual and the real path of each root, the project first.
    pub fn roots(&self) -> impl Iterator<Item = (&str, &Path)> {
        self.roots.iter().map(|root| (root.name.as_str(), root.real.as_path()))
    }

    /// The virtual path of a captured file or folder. `path` is virtual, real or relative to the project.
    pub fn resolve(&self, path: &str) -> Option<&str> {
        let path = self.follow(path)?;
        let folder = self.folders.get_key_value(&path).map(|(folder, _)| folder.as_str());
        folder.or_else(|| Some(&self.file_at(&path)?.path))
    }

    pub fn text(&self, path: &str) -> Option<&str> {
        Some(&self.file(path)?.text)
    }

    /// The path and text of every file, sorted by path.
    pub fn files(&self) -> impl Iterator<Item = (&str, &str)> {
        self.files.iter().map(|file| (file.path.as_str(), file.text.as_str()))
    }

    pub fn real_path(&self, path: &str) -> Option<PathBuf> {
        let (root, below) = self.roots.split(self.resolve(path)?)?;
        Some(root.real.join(below))
    }

    /// Listings of the roots, and of the first folders among `mentioned`.
    pub fn directories(&self, mentioned: &[String]) -> Vec<Evidence> {
        let mut paths: Vec<_> = self.roots().map(|(name, _)| name).collect();
        let most = paths.len() + MAX_MENTIONED_FOLDERS;
        for path in mentioned.iter().filter_map(|path| self.resolve(path)) {
            if paths.len() < most && self.folders.contains_key(path) && !paths.contains(&path) {
                paths.push(path);
            }
        }
        let describe = |path: &str| {
            let listing = self.folders.get(path)?;
            Some(Evidence { truncated: listing.is_cut, ..self.evidence(Kind::Directory, path, listing.describe(path)) })
        };
        paths.into_iter().filter_map(describe).collect()
    }

    pub(crate) fn file(&self, path: &str) -> Option<&File> {
        self.file_at(&self.follow(path)?)
    }

    /// The file at a resolved path, or every file below it.
    pub(crate) fn files_in(&self, path: &str) -> &[File] {
        if let Some(file) = self.file_at(path) {
            return std::slice::from_ref(file);
        }
        let folder = format!("{path}/");
        let rest = &self.files[self.files.partition_point(|file| file.path < folder)..];
        &rest[..rest.partition_point(|file| file.path.starts_with(&folder))]
    }

    /// What a limit left out below a resolved path. A folder ends in `/`.
    pub(crate) fn gaps_in(&self, path: &str) -> impl Iterator<Item = &str> {
        let folder = format!("{path}/");
        self.gaps.range(folder.clone()..).map(String::as_str).take_while(move |gap| gap.starts_with(&folder))
    }

    pub(crate) fn evidence(&self, kind: Kind, path: &str, content: String) -> Evidence {
        let observed_at = Some(self.summary.captured_at);
        Evidence { path: Some(path.to_owned()), observed_at, ..Evidence::new(kind, "snapshot", content) }
    }

    pub(crate) fn source(&self, path: &str, first_line: usize, content: String) -> Evidence {
        let end_line = Some(first_line + content.lines().count().saturating_sub(1));
        Evidence { start_line: Some(first_line), end_line, ..self.evidence(Kind::Source, path, content) }
    }

    fn file_at(&self, path: &str) -> Option<&File> {
        self.files.binary_search_by(|file| file.path.as_str().cmp(path)).ok().map(|index| &self.files[index])
    }

    fn follow(&self, path: &str) -> Option<String> {
        if path.chars().nth(MAX_PATH_CHARS).is_some() {
            return None;
        }
        let step = |walked: String, name: &str| {
            let walked = format!("{walked}/{name}");
            self.links.get(&walked).cloned().unwrap_or(walked)
        };
        Some(self.roots.virtual_path(path)?.split('/').skip(1).fold(String::new(), step))
    }
}

/// Where there are too many gaps to name, their folders stand for them.
fn disclose(gaps: &BTreeSet<String>) -> Vec<String> {
    let stands_for = |gap: &'_ String| match gap.rsplit_once('/') {
        Some((folder, name)) if name.is_empty() || gaps.len() > MAX_DISCLOSED => folder.to_owned(),
        _ => gap.clone(),
    };
    gaps.iter().map(stands_for).collect::<BTreeSet<_>>().into_iter().take(MAX_DISCLOSED).collect()
}
