//! Blobs and trees.

use std::collections::{BTreeMap, BTreeSet, HashMap, hash_map};
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};
use std::{fs, io};

use gix_hash::ObjectId;
use gix_object::bstr::ByteSlice;
use gix_object::tree::{EntryMode, EntryRef};
use gix_object::{TreeRef, Write, WriteTo};

use crate::{At, Error, Result, Snapshot, platform};

const HASH: gix_hash::Kind = gix_hash::Kind::Sha256;
const FILE: u32 = 0o100000;
const FOLDER: u32 = 0o040000;
const LINK: u32 = 0o120000;
/// Git's own mode for something that another store holds.
const LEFT_OUT: u32 = 0o160000;
const PERMISSIONS: u32 = 0o7777;

/// What a name stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Entry {
    pub kind: Kind,
    pub(crate) id: ObjectId,
}

/// A file and a folder carry their permissions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    File(u32),
    Folder(u32),
    Link,
    LeftOut,
}

pub type Tree = BTreeMap<OsString, Entry>;

impl Kind {
    pub(crate) fn file(mode: u32) -> Self {
        Self::File(mode & PERMISSIONS)
    }

    pub(crate) fn folder(mode: u32) -> Self {
        Self::Folder(mode & PERMISSIONS)
    }

    /// A folder must be so while what it holds is changed.
    pub(crate) fn writable(self) -> Self {
        if let Self::Folder(permissions) = self { Self::Folder(permissions | 0o700) } else { self }
    }

    fn of(mode: EntryMode) -> Self {
        let mode = u32::from(mode.value());
        match mode & !PERMISSIONS {
            FILE => Self::file(mode),
            FOLDER => Self::folder(mode),
            LINK => Self::Link,
            _ => Self::LeftOut,
        }
    }

    fn mode(self) -> EntryMode {
        let mode = match self {
            Self::File(permissions) => FILE | permissions,
            Self::Folder(permissions) => FOLDER | permissions,
            Self::Link => LINK,
            Self::LeftOut => LEFT_OUT,
        };
        // Only the parser takes a folder with permissions.
        EntryMode::try_from(mode)
            .unwrap_or_else(|_| EntryMode::from_bytes(format!("{mode:o} ").as_bytes()).expect("the mode is octal"))
    }
}

impl Entry {
    /// One that has no content of its own.
    pub(crate) fn bare(kind: Kind) -> Self {
        Self { kind, id: ObjectId::empty_tree(HASH) }
    }

    /// The same for files with the same bytes, whatever their permissions.
    pub fn content_key(self) -> impl Eq + std::hash::Hash {
        self.id
    }

    pub fn is_folder(self) -> bool {
        matches!(self.kind, Kind::Folder(_))
    }
}

/// An object that need not be in the store.
pub struct Object<'a> {
    pub id: ObjectId,
    kind: gix_object::Kind,
    bytes: &'a [u8],
}

impl<'a> Object<'a> {
    pub fn blob(bytes: &'a [u8]) -> Self {
        Self::new(gix_object::Kind::Blob, bytes)
    }

    pub fn tree(entries: &[(&OsStr, Entry)], buffer: &'a mut Vec<u8>) -> Self {
        let mut entries: Vec<_> = entries
            .iter()
            .map(|(name, entry)| EntryRef {
                mode: entry.kind.mode(),
                filename: name.as_encoded_bytes().into(),
                oid: &entry.id,
            })
            .collect();
        entries.sort_unstable();
        buffer.clear();
        TreeRef { entries }.write_to(buffer).expect("a file's name has no NUL");
        Self::new(gix_object::Kind::Tree, buffer)
    }

    fn new(kind: gix_object::Kind, bytes: &'a [u8]) -> Self {
        Self { id: gix_object::compute_hash(HASH, kind, bytes).expect("only SHA-1 can fail"), kind, bytes }
    }
}

pub struct Objects {
    pub loose: gix_odb::loose::Store,
    /// In bytes, before compression.
    pub written: AtomicU64,
}

impl Objects {
    pub fn at(folder: PathBuf) -> Self {
        Self { loose: gix_odb::loose::Store::at(folder, HASH), written: AtomicU64::new(0) }
    }

    pub fn write(&self, Object { id, kind, bytes }: Object<'_>) -> Result<ObjectId> {
        if self.loose.contains(&id) {
            return Ok(id);
        }
        self.written.fetch_add(bytes.len() as u64, Ordering::Relaxed);
        let cause = |error: &(dyn std::error::Error + 'static)| {
            let root = std::iter::successors(Some(error), |error| error.source()).last().unwrap_or(error);
            io::Error::other(root.to_string())
        };
        self.loose.write_buf_with_known_id(kind, bytes, id).map_err(|error| cause(&error)).at(self.loose.path())
    }

    /// Recording does not wait for the disk, so after a power cut an object may be there and wrong.
    pub fn read(&self, id: ObjectId) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        match self.loose.try_find(&id, &mut bytes) {
            Ok(Some(found)) if Object::new(found.kind, found.data).id == id => Ok(found.data.to_vec()),
            _ => Err(Error::Damaged),
        }
    }

    pub fn tree(&self, id: ObjectId) -> Result<Tree> {
        let bytes = self.read(id)?;
        let entries = TreeRef::from_bytes(&bytes, HASH).map_err(|_| Error::Damaged)?.entries;
        let named = |EntryRef { mode, filename, oid }: EntryRef<'_>| {
            (filename.to_os_str_lossy().into_owned(), Entry { kind: Kind::of(mode), id: oid.to_owned() })
        };
        Ok(entries.into_iter().map(named).collect())
    }

    /// Returns once the objects are known to be right and on disk.
    pub fn secure(&self, ids: impl Iterator<Item = ObjectId>) -> Result<()> {
        let mut paths = BTreeSet::from([self.loose.path().to_owned()]);
        for id in ids {
            self.read(id)?;
            paths.extend(self.loose.object_path(&id).ancestors().take(2).map(Path::to_owned));
        }
        paths.iter().rev().try_for_each(|path| platform::sync(path).at(path))
    }

    /// Makes room for a good copy of each object that is damaged.
    pub fn drop_damaged(&self) {
        for id in self.loose.iter().flatten() {
            let path = self.loose.object_path(&id);
            // One that cannot be opened just now may be sound.
            if self.read(id).is_err() && fs::read(&path).is_ok() {
                let _ = fs::remove_file(path);
            }
        }
    }
}

/// Finds paths in a snapshot, reading each tree once.
pub struct Lookup<'a> {
    objects: &'a Objects,
    snapshot: Snapshot,
    trees: HashMap<ObjectId, Tree>,
}

impl<'a> Lookup<'a> {
    pub fn new(objects: &'a Objects, snapshot: Snapshot) -> Self {
        Self { objects, snapshot, trees: HashMap::new() }
    }

    /// The deepest entry on the way to `path`, and whether it is the one at `path`.
    pub fn nearest(&mut self, path: &Path) -> Result<(Entry, bool)> {
        let mut reached = Entry { kind: Kind::folder(0), id: self.snapshot.0 };
        for name in path {
            if !reached.is_folder() {
                return Ok((reached, false));
            }
            let tree = match self.trees.entry(reached.id) {
                hash_map::Entry::Occupied(known) => known.into_mut(),
                hash_map::Entry::Vacant(place) => place.insert(self.objects.tree(reached.id)?),
            };
            match tree.get(name) {
                Some(entry) => reached = *entry,
                None => return Ok((reached, false)),
            }
        }
        Ok((reached, true))
    }
}
