//! Putting a snapshot back, wholly or not at all.
//!
//! What will be replaced is first made safe in the store, and a journal names both states. All new content is then
//! written beside its place, which is where a full disk shows. Only then is anything renamed or removed, each after a
//! last look that it is still what the plan saw. The journal counts those steps, so that no other is taken back.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{self, Seek, Write};
use std::path::{Path, PathBuf};

use gix_object::bstr::ByteSlice;

use crate::diff::{Change, Diff};
use crate::disk::Disk;
use crate::known::Known;
use crate::objects::{Entry, Kind};
use crate::{At, Error, Result, Snapshot, Store, Workspace, platform};

const JOURNAL: &str = "journal";

/// What a restore would do. Making one changes nothing in the workspace.
pub struct Plan {
    /// Restoring this undoes the plan.
    pub present: Snapshot,
    pub target: Snapshot,
    root: PathBuf,
    diff: Diff,
}

/// A restore that has not ended.
pub struct Interrupted {
    pub root: PathBuf,
    pub present: Snapshot,
    pub target: Snapshot,
    /// How many of its steps were begun.
    reached: usize,
}

impl Plan {
    /// As [`Store::changes`] lists them.
    pub fn changes(&self) -> Vec<Change> {
        self.diff.changes()
    }

    /// Paths that stay as they are because something unrecorded is there now.
    pub fn blocked(&self) -> &[PathBuf] {
        &self.diff.blocked
    }

    /// Paths where something unrecorded was and nothing is now. It may have been moved to where the plan deletes it.
    pub fn gone(&self) -> &[PathBuf] {
        &self.diff.gone
    }

    /// The same for plans that do the same.
    pub fn digest(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        (&self.diff.steps, &self.diff.blocked, &self.diff.gone).hash(&mut hasher);
        hasher.finish()
    }
}

impl Store {
    pub fn plan(&self, workspace: &Workspace, target: Snapshot) -> Result<Plan> {
        self.plan_with(workspace, target, &[target])
    }

    /// Goes back to `before`, from which a restore led to `after`. What that wrote goes, even if it is ignored.
    pub fn plan_undo(&self, workspace: &Workspace, before: Snapshot, after: Snapshot) -> Result<Plan> {
        self.plan_with(workspace, before, &[before, after])
    }

    fn plan_with(&self, workspace: &Workspace, target: Snapshot, also: &[Snapshot]) -> Result<Plan> {
        self.recover()?;
        self.healing(|| {
            let present = self.record_with(workspace, also)?;
            let diff = Diff::between(&self.objects, present, target)?;
            Ok(Plan { present, target, root: workspace.root.clone(), diff })
        })
    }

    /// On any error but [`Error::Unfinished`], the workspace is as it was.
    pub fn restore(&self, plan: &Plan) -> Result<()> {
        let Diff { steps, trees, .. } = &plan.diff;
        let replaced = steps.iter().filter_map(|step| with_content(step.from)).map(|entry| entry.id);
        self.healing(|| self.objects.secure(replaced.chain(trees.iter().copied())))?;
        let disk = Disk::open(&plan.root).at(&plan.root)?;
        let journal = self.write_journal(plan).at(&self.folder)?;
        let applied = self.healing(|| self.apply(&disk, steps, &journal));
        applied.and_then(|()| self.finish(&disk, steps)).map_err(|error| match self.recover() {
            Ok(_) => error,
            Err(_) => Error::Unfinished(Box::new(error)),
        })
    }

    /// Takes back a restore that was interrupted, if there is one. A file that has changed since is left alone.
    pub fn recover(&self) -> Result<Option<Interrupted>> {
        let Some(restore) = self.journal()? else { return Ok(None) };
        let disk = Disk::open(&restore.root).at(&restore.root)?;
        let steps = Diff::between(&self.objects, restore.present, restore.target)?.steps;
        for (index, step) in steps.iter().enumerate() {
            for folder in step.path.ancestors().skip(1) {
                let _ = disk.remove(&folder.join(draft_name(index)), false);
            }
        }
        for (index, Change { path, from, to }) in steps.iter().enumerate().take(restore.reached).rev() {
            if disk.entry(path).at(path)? == *to {
                let back = Change { path: path.clone(), from: *to, to: *from };
                let draft = self.draft(&disk, index, &back, path)?;
                match take(&disk, &back, draft.as_deref()) {
                    // Someone has since removed the folder that it was in, or put something in the one that we made.
                    Err(error)
                        if platform::is_unreachable(&error) || error.kind() == io::ErrorKind::DirectoryNotEmpty =>
                    {
                        draft.iter().try_for_each(|draft| disk.remove(draft, false)).at(path)?;
                    }
                    taken => taken.at(path)?,
                }
            }
        }
        self.finish(&disk, &steps).map(|()| Some(restore))
    }

    fn apply(&self, disk: &Disk, steps: &[Change], mut journal: &File) -> Result<()> {
        // No draft goes into a folder that is read-only or yet to be made. Where case is ignored, the latter can seem
        // to be there: as the one that is to go.
        let is_unready = |step: &&Change| step.from.is_none_or(|from| from.kind != from.kind.writable());
        let unready: BTreeSet<_> = steps.iter().filter(is_unready).map(|step| &*step.path).collect();
        let drafts = steps.iter().enumerate().map(|(index, step)| {
            let outermost = step.path.ancestors().filter(|path| unready.contains(path)).last();
            self.draft(disk, index, step, outermost.unwrap_or(&step.path))
        });
        for (index, (step, draft)) in steps.iter().zip(drafts.collect::<Result<Vec<_>>>()?).enumerate() {
            if disk.entry(&step.path).at(&step.path)? != step.from {
                return Err(Error::Changed(step.path.clone()));
            }
            let counted = journal.rewind().and_then(|()| journal.write_all(count(index + 1).as_bytes()));
            counted.and_then(|()| journal.sync_all()).at(&self.folder)?;
            take(disk, step, draft.as_deref()).at(&step.path)?;
        }
        Ok(())
    }

    fn draft(&self, disk: &Disk, index: usize, step: &Change, beside: &Path) -> Result<Option<PathBuf>> {
        let Some(entry) = with_content(step.to) else { return Ok(None) };
        disk.draft(&step.path, beside, &draft_name(index), entry.kind, &self.content(entry)?).map(Some).at(&step.path)
    }

    fn finish(&self, disk: &Disk, steps: &[Change]) -> Result<()> {
        for folder in steps.iter().filter_map(|step| step.path.parent()).collect::<BTreeSet<_>>() {
            // It may be gone, and some file systems cannot sync a folder.
            let _ = disk.sync(folder);
        }
        // A journal that came back after a power cut would take back a finished restore.
        fs::remove_file(self.folder.join(JOURNAL)).and_then(|()| platform::sync(&self.folder)).at(&self.folder)
    }

    fn write_journal(&self, Plan { present, target, root, .. }: &Plan) -> io::Result<File> {
        let draft = self.folder.join(JOURNAL).with_extension("new");
        let mut file = File::create(&draft)?;
        file.write_all(
            &[format!("{} {present} {target} ", count(0)).as_bytes(), root.as_os_str().as_encoded_bytes()].concat(),
        )?;
        file.sync_all()?;
        fs::rename(draft, self.folder.join(JOURNAL))?;
        platform::sync(&self.folder).map(|()| file)
    }

    pub(crate) fn journal(&self) -> Result<Option<Interrupted>> {
        let bytes = match fs::read(self.folder.join(JOURNAL)) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
            read => read.at(&self.folder)?,
        };
        let [reached, present, target, root] = bytes.splitn(4, |byte| *byte == b' ').collect::<Vec<_>>()[..] else {
            return Err(Error::Damaged);
        };
        let snapshot = |hex| String::from_utf8_lossy(hex).parse();
        let reached = String::from_utf8_lossy(reached).parse().map_err(|_| Error::Damaged)?;
        let root = root.to_path_lossy().into_owned();
        Ok(Some(Interrupted { root, present: snapshot(present)?, target: snapshot(target)?, reached }))
    }

    /// Damage is cleared away when it is met, so that the next recording stores good copies of what is still there.
    pub(crate) fn healing<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        work().inspect_err(|error| {
            if matches!(error, Error::Damaged) {
                Known::forget(&self.folder);
                self.objects.drop_damaged();
            }
        })
    }
}

fn take(disk: &Disk, Change { path, from, to }: &Change, draft: Option<&Path>) -> io::Result<()> {
    match (draft, to) {
        (Some(draft), _) => disk.rename(draft, path),
        (None, Some(Entry { kind: Kind::Folder(permissions), .. })) => disk.set_folder(path, *permissions),
        (None, _) => disk.remove(path, from.is_some_and(Entry::is_folder)),
    }
}

fn with_content(entry: Option<Entry>) -> Option<Entry> {
    entry.filter(|entry| !entry.is_folder())
}

/// Of one width, to be overwritten in place.
fn count(steps: usize) -> String {
    format!("{steps:010}")
}

fn draft_name(step: usize) -> String {
    format!(".sotto-restoring-{step}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_steps_that_were_reached_are_taken_back() {
        let (root, private) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
        let workspace = Workspace { root: root.path().canonicalize().unwrap(), private: private.path().into() };
        let (store, files) = (Store::at(private.path().into()), ["a", "b"].map(|name| root.path().join(name)));
        let write = |text| files.iter().for_each(|file| fs::write(file, text).unwrap());
        write("recorded");
        let target = store.record(&workspace).unwrap();
        write("agent");
        let plan = store.plan(&workspace, target).unwrap();
        let (disk, journal) = (Disk::open(&plan.root).unwrap(), store.write_journal(&plan).unwrap());
        store.apply(&disk, &plan.diff.steps[..1], &journal).unwrap();

        fs::write(&files[1], "recorded").unwrap();
        assert_eq!(store.recover().unwrap().unwrap().present, plan.present);
        assert_eq!(files.map(|file| fs::read_to_string(file).unwrap()), ["agent", "recorded"]);
    }
}
