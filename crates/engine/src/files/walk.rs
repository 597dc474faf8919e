//! Lists a folder on a thread of its own. What has been found so far can be read at any time.

use std::ops::RangeInclusive;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, Weak};
use std::time::Duration;

use ignore::{DirEntry, WalkBuilder};
use tokio::sync::watch;
use tokio::time::{Instant, timeout_at};

/// A walk ends at whichever of these it reaches first.
const MAX_ENTRIES: usize = 200_000;
const MAX_BYTES: usize = 8 << 20;
/// Levels that are listed before any deeper one, so that one huge subtree cannot crowd them out.
const SHALLOW: usize = 3;
/// How long after its start a walk is waited for.
const MOMENT: Duration = Duration::from_millis(500);

/// The thread stops when the last clone is dropped.
#[derive(Clone)]
pub struct Walk {
    found: Arc<Mutex<Listing>>,
    total: watch::Receiver<Option<usize>>,
    started: Instant,
}

pub enum Reach {
    Entries,
    Tree,
}

impl Walk {
    pub fn start(root: PathBuf, reach: Reach) -> Self {
        let found = Arc::default();
        let (report, total) = watch::channel(None);
        let listing = Arc::downgrade(&found);
        // Not on the runtime's pool, whose shutdown would wait for a disk that does not answer.
        std::thread::spawn(move || {
            let passes = match reach {
                Reach::Entries => vec![1..=1],
                Reach::Tree => vec![1..=SHALLOW, SHALLOW + 1..=usize::MAX],
            };
            let entries = passes.into_iter().flat_map(|depths| entries(&root, depths));
            report.send_replace(Some(fill(&listing, entries, &root)));
        });
        Self { found, total, started: Instant::now() }
    }

    /// How many entries there were, once the walk has ended.
    pub fn total(&self) -> Option<usize> {
        *self.total.borrow()
    }

    pub async fn wait_a_moment(&mut self) {
        let _ = timeout_at(self.started + MOMENT, self.total.wait_for(Option::is_some)).await;
    }

    pub fn found(&self) -> MutexGuard<'_, Listing> {
        self.found.lock().unwrap()
    }
}

fn entries(root: &Path, depths: RangeInclusive<usize>) -> impl Iterator<Item = DirEntry> + use<> {
    // In a repository, ignore files above its top must not count. Outside one, any ignore file does.
    let in_repository = root.ancestors().any(|folder| folder.join(".git").exists());
    WalkBuilder::new(root)
        .hidden(false)
        .require_git(in_repository)
        .max_depth(Some(*depths.end()))
        .filter_entry(|entry| entry.file_name() != ".git")
        .build()
        .flatten()
        .filter(move |entry| depths.contains(&entry.depth()))
}

fn fill(listing: &Weak<Mutex<Listing>>, entries: impl Iterator<Item = DirEntry>, root: &Path) -> usize {
    let mut total = 0;
    for entry in entries.take(MAX_ENTRIES) {
        let Some(listing) = listing.upgrade() else { break };
        // A name that is not Unicode could not be written in a prompt.
        let Some(below) = entry.path().strip_prefix(root).ok().and_then(Path::to_str) else { continue };
        let is_folder =
            entry.file_type().is_some_and(|kind| kind.is_dir() || kind.is_symlink() && entry.path().is_dir());
        let mut listing = listing.lock().unwrap();
        listing.push(&below.replace(MAIN_SEPARATOR, "/"), is_folder);
        total += 1;
        if listing.bytes() > MAX_BYTES {
            break;
        }
    }
    total
}

/// Paths in one string, where neighbours share the text of their parent.
#[derive(Default)]
pub struct Listing {
    text: String,
    pieces: Vec<Piece>,
    parent: String,
}

struct Piece {
    bytes: u16,
    kind: Kind,
}

#[derive(PartialEq)]
enum Kind {
    /// The parent of the names that follow.
    Parent,
    Folder,
    File,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Entry<'a> {
    /// Empty, or ending in `/`.
    pub parent: &'a str,
    pub name: &'a str,
    pub is_folder: bool,
}

impl Listing {
    pub fn iter(&self) -> impl Iterator<Item = Entry<'_>> {
        let (mut rest, mut parent) = (self.text.as_str(), "");
        self.pieces.iter().filter_map(move |piece| {
            let text;
            (text, rest) = rest.split_at(piece.bytes.into());
            if piece.kind == Kind::Parent {
                parent = text;
                return None;
            }
            Some(Entry { parent, name: text, is_folder: piece.kind == Kind::Folder })
        })
    }

    pub fn push(&mut self, path: &str, is_folder: bool) {
        let (parent, name) = path.split_at(path.rfind('/').map_or(0, |slash| slash + 1));
        if parent != self.parent {
            parent.clone_into(&mut self.parent);
            self.push_piece(parent, Kind::Parent);
        }
        self.push_piece(name, if is_folder { Kind::Folder } else { Kind::File });
    }

    fn push_piece(&mut self, text: &str, kind: Kind) {
        let bytes = text.len().try_into().expect("no system opens a path of 64 KiB");
        self.text.push_str(text);
        self.pieces.push(Piece { bytes, kind });
    }

    fn bytes(&self) -> usize {
        self.text.len() + size_of_val(self.pieces.as_slice())
    }
}
