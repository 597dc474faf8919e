//! Stores what a scan found.

use std::fs::{self, DirBuilder};
use std::os::unix::ffi::OsStringExt;
use std::os::unix::fs::DirBuilderExt;
use std::path::PathBuf;

use gix_hash::ObjectId;

use crate::known::{Known, Stamp};
use crate::objects::{Entry, Kind, Lookup, Object, Objects};
use crate::scan::{Node, scan};
use crate::{At, Result, Snapshot, Store, Workspace, disk};

impl Store {
    /// Reads the workspace and writes nothing in it.
    pub fn record(&self, workspace: &Workspace) -> Result<Snapshot> {
        self.record_with(workspace, &[])
    }

    pub(crate) fn record_with(&self, workspace: &Workspace, also: &[Snapshot]) -> Result<Snapshot> {
        let nodes = scan(workspace, also.iter().map(|snapshot| Lookup::new(&self.objects, *snapshot)).collect())?;
        let objects = self.objects.loose.path();
        DirBuilder::new().recursive(true).mode(0o700).create(objects).at(objects)?;
        let (known, path) = (Known::load(&self.folder), workspace.root.clone());
        let mut recording = Recording { objects: &self.objects, known, path, buffer: Vec::new() };
        let root = recording.folder(&nodes)?;
        recording.known.save();
        Ok(Snapshot(root))
    }
}

struct Recording<'a> {
    objects: &'a Objects,
    known: Known,
    path: PathBuf,
    buffer: Vec<u8>,
}

impl Recording<'_> {
    fn folder(&mut self, nodes: &[Node]) -> Result<ObjectId> {
        let entries = nodes.iter().map(|node| Ok((&*node.name, self.entry(node)?))).collect::<Result<Vec<_>>>()?;
        let tree = Object::tree(&entries, &mut self.buffer);
        let (id, stamp) = (tree.id, Stamp::of_tree(tree.id));
        if self.known.find(stamp) != Some(id) {
            self.known.learn(stamp, self.objects.write(tree)?);
        }
        Ok(id)
    }

    fn entry(&mut self, node: &Node) -> Result<Entry> {
        // Nothing new is ever stored of a file that is ignored.
        let may_store = |id: &ObjectId| node.only_as.as_ref().is_none_or(|ids| ids.contains(id));
        if let Some(id) = node.stamp.and_then(|stamp| self.known.find(stamp)).filter(may_store) {
            return Ok(Entry { kind: node.kind, id });
        }
        self.path.push(&node.name);
        let blob = |bytes: Option<Vec<u8>>| {
            let blob = bytes.as_deref().map(Object::blob).filter(|blob| may_store(&blob.id));
            blob.map(|blob| self.objects.write(blob)).transpose()
        };
        let id = match node.kind {
            Kind::File(_) => blob(disk::read(rustix::fs::CWD, &self.path).ok())?,
            Kind::Link => blob(fs::read_link(&self.path).ok().map(|target| target.into_os_string().into_vec()))?,
            Kind::Folder(_) => Some(self.folder(&node.children)?),
            Kind::LeftOut => None,
        };
        self.path.pop();
        if let Some((stamp, id)) = node.stamp.zip(id) {
            self.known.learn(stamp, id);
        }
        Ok(id.map_or(Entry::bare(Kind::LeftOut), |id| Entry { kind: node.kind, id }))
    }
}
