//! Stores what a scan finds.

use std::ffi::OsStr;
use std::fs;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, OnceLock};

use gix_hash::ObjectId;

use crate::known::{Known, Stamp};
use crate::objects::{Entry, Kind, Object, Objects};
use crate::scan::{Leaf, Visitor, scan};
use crate::{At, Error, Result, Snapshot, Store, Workspace, disk, platform};

/// Before more than this is read, the workspace is listed to its end, so that one which is too large costs little.
const UNMEASURED_BYTES: u64 = 16 << 20;
/// What storing a file costs at least.
const BLOCK_BYTES: u64 = 4096;
/// Larger files are held in memory one at a time.
const SMALL_BYTES: u64 = 1 << 20;

impl Store {
    /// Reads the workspace and writes nothing in it.
    pub fn record(&self, workspace: &Workspace) -> Result<Snapshot> {
        self.record_with(workspace, &[])
    }

    pub(crate) fn record_with(&self, workspace: &Workspace, also: &[Snapshot]) -> Result<Snapshot> {
        let (objects, fits) = (&self.objects, OnceLock::new());
        let measure = || scan(workspace, objects, also, &Unread).map(drop);
        if !objects.loose.path().exists() {
            measure()?;
            fits.get_or_init(|| true);
            platform::create_private(objects.loose.path()).at(objects.loose.path())?;
        }
        let recording = Recording {
            objects,
            known: Known::load(&self.folder),
            fits: &|| *fits.get_or_init(|| !matches!(measure(), Err(Error::TooLarge))),
            read: AtomicU64::new(0),
            large: Mutex::default(),
        };
        let root = scan(workspace, objects, also, &recording)?;
        recording.known.save();
        Ok(Snapshot(root))
    }
}

struct Recording<'a> {
    objects: &'a Objects,
    known: Known,
    fits: &'a (dyn Fn() -> bool + Sync),
    read: AtomicU64,
    large: Mutex<()>,
}

impl Visitor for Recording<'_> {
    fn leaf(&self, Leaf { path, kind, bytes, stamp, only_as }: Leaf<'_>) -> Result<Option<ObjectId>> {
        // Nothing new is ever stored of a file that is ignored.
        let may_store = |id: &ObjectId| only_as.is_none_or(|ids| ids.contains(id));
        if let Some(id) = stamp.and_then(|stamp| self.known.find(stamp)).filter(may_store) {
            return Ok(Some(id));
        }
        if self.read.fetch_add(bytes + BLOCK_BYTES, Relaxed) + bytes > UNMEASURED_BYTES && !(self.fits)() {
            return Err(Error::TooLarge);
        }
        let _alone = (bytes > SMALL_BYTES).then(|| self.large.lock().unwrap());
        let content = match kind {
            Kind::Link => fs::read_link(path).map(|target| target.into_os_string().into_encoded_bytes()),
            _ => platform::open(path).and_then(disk::read),
        };
        let blob = content.as_deref().ok().map(Object::blob).filter(|blob| may_store(&blob.id));
        let id = blob.map(|blob| self.objects.write(blob)).transpose()?;
        if let Some((stamp, id)) = stamp.zip(id) {
            self.known.learn(stamp, id);
        }
        Ok(id)
    }

    fn folder(&self, entries: &[(&OsStr, Entry)]) -> Result<ObjectId> {
        let mut buffer = Vec::new();
        let tree = Object::tree(entries, &mut buffer);
        let (id, stamp) = (tree.id, Stamp::of_tree(tree.id));
        if self.known.find(stamp) != Some(id) {
            self.known.learn(stamp, self.objects.write(tree)?);
        }
        Ok(id)
    }
}

/// Leaves a scan to do nothing but check the limits.
struct Unread;

impl Visitor for Unread {
    fn leaf(&self, _: Leaf<'_>) -> Result<Option<ObjectId>> {
        Ok(None)
    }

    fn folder(&self, _: &[(&OsStr, Entry)]) -> Result<ObjectId> {
        Ok(Entry::bare(Kind::LeftOut).id)
    }
}
