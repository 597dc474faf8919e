//! The steps from one snapshot to another.

use std::path::PathBuf;

use gix_hash::ObjectId;

use crate::objects::{Entry, Kind, Objects, Tree};
use crate::{Result, Snapshot, Store};

/// What is at a path before and after. A folder stands for itself alone, not for what is in it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Change {
    pub path: PathBuf,
    pub from: Option<Entry>,
    pub to: Option<Entry>,
}

#[derive(Default)]
pub struct Diff {
    /// Each is one atomic act. Taken backwards with their sides swapped, they undo themselves.
    pub steps: Vec<Change>,
    /// Paths that cannot become what they were, because something unrecorded is in the way.
    pub blocked: Vec<PathBuf>,
    /// Paths where something unrecorded was, and nothing is now.
    pub gone: Vec<PathBuf>,
    /// Those that the steps were worked out from.
    pub trees: Vec<ObjectId>,
}

impl Store {
    /// By path. A folder that comes or goes is listed only if nothing in it is.
    pub fn changes(&self, from: Snapshot, to: Snapshot) -> Result<Vec<Change>> {
        Ok(Diff::between(&self.objects, from, to)?.changes())
    }
}

impl Diff {
    pub fn between(objects: &Objects, from: Snapshot, to: Snapshot) -> Result<Self> {
        let mut walk = Walk { objects, path: PathBuf::new(), diff: Self::default() };
        walk.folder(Some(from.0), Some(to.0))?;
        Ok(walk.diff)
    }

    pub fn changes(&self) -> Vec<Change> {
        let mut steps = self.steps.clone();
        steps.sort_by(|first, second| first.path.cmp(&second.path));
        // That a folder is writable for a while is no change.
        steps.dedup_by(|next, last| {
            let continues = next.path == last.path && last.to.is_some_and(Entry::is_folder);
            last.to = if continues { next.to } else { last.to };
            continues
        });
        steps.retain(|step| step.from != step.to);
        let is_implied = |index: usize| {
            let Change { path, from, to } = &steps[index];
            let mut later = steps[index..].iter().map(|step| &step.path).filter(|later| *later != path);
            from.xor(*to).is_some_and(Entry::is_folder) && later.next().is_some_and(|next| next.starts_with(path))
        };
        (0..steps.len()).filter(|index| !is_implied(*index)).map(|index| steps[index].clone()).collect()
    }
}

struct Walk<'a> {
    objects: &'a Objects,
    path: PathBuf,
    diff: Diff,
}

impl Walk<'_> {
    /// Says whether everything that `to` lacks can go.
    fn folder(&mut self, from: Option<ObjectId>, to: Option<ObjectId>) -> Result<bool> {
        if from == to {
            return Ok(true);
        }
        let (from, to) = (self.tree(from)?, self.tree(to)?);
        // What goes, goes first: where case is ignored, `a` is in the way of `A`.
        let names = from.keys().filter(|name| !to.contains_key(*name)).chain(to.keys());
        let mut cleared = true;
        for name in names.filter(|name| from.get(*name) != to.get(*name)) {
            self.path.push(name);
            cleared &= self.entry(from.get(name).copied(), to.get(name).copied())?;
            self.path.pop();
        }
        Ok(cleared)
    }

    fn entry(&mut self, from: Option<Entry>, to: Option<Entry>) -> Result<bool> {
        let is_left_out = |entry: Option<Entry>| entry.is_some_and(|entry| entry.kind == Kind::LeftOut);
        if is_left_out(to) {
            self.diff.gone.extend(from.is_none().then(|| self.path.clone()));
            return Ok(true);
        }
        if is_left_out(from) {
            return Ok(self.block(to));
        }
        let bare = |folder: Entry| Some(Entry::bare(folder.kind));
        let writable = |folder: Entry| Some(Entry::bare(folder.kind.writable()));
        match (from.filter(|from| from.is_folder()), to.filter(|to| to.is_folder())) {
            (None, None) => self.step(from, to),
            (Some(old), Some(new)) => {
                self.step(bare(old), writable(new));
                self.folder(Some(old.id), Some(new.id))?;
                self.step(writable(new), bare(new));
            }
            (None, Some(new)) => {
                self.step(from, None);
                self.step(None, writable(new));
                self.folder(None, Some(new.id))?;
                self.step(writable(new), bare(new));
            }
            (Some(old), None) => {
                self.step(bare(old), writable(old));
                if !self.folder(Some(old.id), None)? {
                    self.step(writable(old), bare(old));
                    return Ok(self.block(to));
                }
                self.step(writable(old), None);
                self.step(None, to);
            }
        }
        Ok(true)
    }

    fn step(&mut self, from: Option<Entry>, to: Option<Entry>) {
        if from != to {
            self.diff.steps.push(Change { path: self.path.clone(), from, to });
        }
    }

    fn block(&mut self, wanted: Option<Entry>) -> bool {
        self.diff.blocked.extend(wanted.map(|_| self.path.clone()));
        false
    }

    fn tree(&mut self, id: Option<ObjectId>) -> Result<Tree> {
        self.diff.trees.extend(id);
        id.map_or(Ok(Tree::new()), |id| self.objects.tree(id))
    }
}
