//! The copy of a workspace. Its paths are virtual: `/project`, `/external-1`…

mod gaps;
mod ignores;
mod read;
mod roots;
mod siblings;
mod spool;
mod walk;

use std::collections::BTreeMap;
use std::io;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use self::gaps::Gaps;
use self::read::Reading;
use self::roots::Roots;
use self::spool::{Span, Spool};
use crate::{Evidence, Kind, now, parallel};

const MAX_PATH_CHARS: usize = 4_096;
const MAX_MENTIONED_FOLDERS: usize = 16;
/// How many files a thread takes at a time.
pub(crate) const MAX_BATCH: usize = 64;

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
    /// The private folder on whose disk the copy is kept, or else the system's for temporary files.
    pub storage: Option<PathBuf>,
}

#[derive(Debug)]
pub enum CaptureError {
    TooBroad(PathBuf),
    Protected(PathBuf),
    Overlap(PathBuf, PathBuf),
    Unreadable(PathBuf, io::Error),
    /// The copy could not be written, as on a full disk.
    NotStored(io::Error),
    Stopped,
}

pub struct Snapshot {
    roots: Roots,
    spool: Spool,
    /// Sorted by path.
    files: Vec<File>,
    folders: BTreeMap<Arc<str>, Listed>,
    /// Where each link that stays within the roots leads.
    links: BTreeMap<String, String>,
    gaps: Gaps,
    summary: Summary,
}

pub(crate) struct File {
    pub path: Box<str>,
    pub is_masked: bool,
    span: Span,
}

struct Listed {
    description: Span,
    is_cut: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Summary {
    pub files: usize,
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
        let storage = scope.storage.clone().unwrap_or_else(std::env::temp_dir);
        let spool = Spool::new_in(&storage).map_err(CaptureError::NotStored)?;
        let walk::Found { files: wanted, folders, links, unfinished } =
            walk::walk(&roots, &spool, &first, stop).map_err(CaptureError::NotStored)?;
        let (reading, mut files) = (Reading::new(&roots, &spool), Vec::new());
        let mut gaps = Gaps { folders: unfinished, files: Vec::new() };
        for mut group in wanted {
            reading.read(&mut group, &mut files, stop).map_err(CaptureError::NotStored)?;
            gaps.files.extend(group);
        }
        if stop.load(Ordering::Relaxed) {
            return Err(CaptureError::Stopped);
        }
        files.sort_unstable_by(|a, b| a.path.cmp(&b.path));
        let summary = Summary {
            files: files.len(),
            masked_files: files.iter().filter(|file| file.is_masked).count(),
            truncated: gaps.disclose(&spool),
            captured_at,
        };
        Ok(Self { roots, spool, files, folders, links, gaps, summary })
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
        let folder = self.folders.get_key_value(&*path).map(|(folder, _)| &**folder);
        folder.or_else(|| Some(&self.file_at(&path)?.path))
    }

    /// The same, for a file alone.
    pub fn resolve_file(&self, path: &str) -> Option<&str> {
        Some(&self.file(path)?.path)
    }

    pub fn text(&self, path: &str) -> Option<String> {
        Some(self.text_of(self.file(path)?))
    }

    /// Of every file, sorted.
    pub fn paths(&self) -> impl Iterator<Item = &str> {
        self.files.iter().map(|file| &*file.path)
    }

    /// Of the files whose text is `wanted`, sorted. It reads them all, on several threads.
    pub fn paths_where(&self, wanted: impl Fn(&str) -> bool + Sync) -> Vec<&str> {
        parallel::chunks(&self.files, MAX_BATCH, |files| {
            Some(files.iter().filter(|file| wanted(&self.text_of(file))).map(|file| &*file.path).collect())
        })
    }

    pub fn real_path(&self, path: &str) -> Option<PathBuf> {
        self.roots.real_path(self.resolve(path)?)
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
            let Listed { description, is_cut } = *self.folders.get(path)?;
            Some(Evidence { truncated: is_cut, ..self.evidence(Kind::Directory, path, self.spool.text(description)) })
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
        let rest = &self.files[self.files.partition_point(|file| *file.path < *folder)..];
        &rest[..rest.partition_point(|file| file.path.starts_with(&folder))]
    }

    /// Whether a limit left out something in the folder `place` that a search, which `takes` some paths, would look at.
    pub(crate) fn has_gap(&self, place: &str, takes: impl Fn(&str) -> bool) -> bool {
        self.gaps.touch(&self.spool, place, takes)
    }

    pub(crate) fn text_of(&self, file: &File) -> String {
        self.spool.text(file.span)
    }

    pub(crate) fn part_of(&self, file: &File, bytes: Range<usize>) -> String {
        self.spool.text(file.span.part(bytes))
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
        self.files.binary_search_by(|file| (*file.path).cmp(path)).ok().map(|index| &self.files[index])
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
