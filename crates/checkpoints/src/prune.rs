//! Removing what no snapshot needs.

use std::collections::HashSet;
use std::fs;

use crate::known::Known;
use crate::objects::Kind;
use crate::{At, Result, Snapshot, Store, platform};

impl Store {
    /// Keeps only `wanted`, and says how many bytes of disk they take. With none wanted, the store's folder goes.
    pub fn prune(&self, wanted: &[Snapshot]) -> Result<u64> {
        let unfinished = self.journal()?.into_iter().flat_map(|restore| [restore.present, restore.target]);
        let mut trees: Vec<_> = wanted.iter().copied().chain(unfinished).map(|snapshot| snapshot.0).collect();
        if trees.is_empty() {
            return fs::remove_dir_all(&self.folder).map(|()| 0).at(&self.folder);
        }
        let mut live = HashSet::new();
        while let Some(id) = trees.pop() {
            // What cannot be read just now may name objects that are needed, so only a lost tree is passed over.
            if !live.insert(id) || !self.objects.loose.contains(&id) {
                continue;
            }
            for entry in self.healing(|| self.objects.tree(id))?.into_values() {
                match entry.kind {
                    Kind::Folder(_) => trees.push(entry.id),
                    _ => drop(live.insert(entry.id)),
                }
            }
        }
        Known::keep_within(&self.folder, |id| live.contains(id));
        let mut bytes = 0;
        for id in self.objects.loose.iter().flatten() {
            let path = self.objects.loose.object_path(&id);
            match live.contains(&id) {
                true => bytes += platform::disk_bytes(&fs::metadata(&path).at(&path)?),
                false => fs::remove_file(&path).at(&path)?,
            }
        }
        // Objects lie in folders. A file beside those is what a killed recording was writing.
        for entry in fs::read_dir(self.objects.loose.path()).into_iter().flatten().flatten() {
            let _ = fs::remove_file(entry.path());
        }
        Ok(bytes)
    }
}
