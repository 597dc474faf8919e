//! Putting a snapshot back, wholly or not at all.
//!
//! What will be replaced is first made safe in the store, and a journal names both states. All new content is then
//! written beside its place, which is where a full disk shows. Only then is anything renamed or removed, each after a
//! last look that it is still what the plan saw.

use std::collections::BTreeSet;
use std::ffi::OsStr;
use std::fs::{self, File};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{self, Write};
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};

use crate::diff::{Change, Diff};
use crate::disk::{self, Disk};
use crate::known::Known;
use crate::objects::{Entry, Kind};
use crate::{At, Error, Result, Snapshot, Store, Workspace};

const JOURNAL: &str = "journal";

/// What a restore would do. Making one changes nothing in the workspace.
pub struct Plan {
    /// Restoring this undoes the plan.
    pub present: Snapshot,
    pub target: Snapshot,
    root: PathBuf,
    diff: Diff,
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

    /// The same for plans that do the same.
    pub fn digest(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        self.diff.steps.hash(&mut hasher);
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
        self.write_journal(plan).at(&self.folder)?;
        self.apply(&disk, steps).and_then(|()| self.finish(&disk, steps)).map_err(|error| match self.recover() {
            Ok(_) => error,
            Err(_) => Error::Unfinished(Box::new(error)),
        })
    }

    /// Takes back a restore that was interrupted, if there is one. A file that has changed since is left alone.
    pub fn recover(&self) -> Result<bool> {
        let Some((root, present, target)) = self.journal()? else { return Ok(false) };
        let (disk, steps) = (Disk::open(&root).at(&root)?, Diff::between(&self.objects, present, target)?.steps);
        for (index, step) in steps.iter().enumerate() {
            for folder in step.path.ancestors().skip(1) {
                let _ = disk.remove(&folder.join(draft_name(index)), false);
            }
        }
        for (index, Change { path, from, to }) in steps.iter().enumerate().rev() {
            if disk.entry(path).at(path)? == *to {
                let back = Change { path: path.clone(), from: *to, to: *from };
                let draft = self.draft(&disk, index, &back)?;
                match take(&disk, &back, draft.as_deref()) {
                    // Someone has since removed the folder that it was in, or put something in the one that we made.
                    Err(error) if disk::is_unreachable(&error) || error.kind() == io::ErrorKind::DirectoryNotEmpty => {
                        draft.iter().try_for_each(|draft| disk.remove(draft, false)).at(path)?;
                    }
                    taken => taken.at(path)?,
                }
            }
        }
        self.finish(&disk, &steps).map(|()| true)
    }

    fn apply(&self, disk: &Disk, steps: &[Change]) -> Result<()> {
        let drafts = steps.iter().enumerate().map(|(index, step)| self.draft(disk, index, step));
        for (step, draft) in steps.iter().zip(drafts.collect::<Result<Vec<_>>>()?) {
            if disk.entry(&step.path).at(&step.path)? != step.from {
                return Err(Error::Changed(step.path.clone()));
            }
            take(disk, step, draft.as_deref()).at(&step.path)?;
        }
        Ok(())
    }

    fn draft(&self, disk: &Disk, index: usize, step: &Change) -> Result<Option<PathBuf>> {
        let Some(entry) = with_content(step.to) else { return Ok(None) };
        disk.draft(&step.path, &draft_name(index), entry.kind, &self.content(entry)?).map(Some).at(&step.path)
    }

    fn finish(&self, disk: &Disk, steps: &[Change]) -> Result<()> {
        for folder in steps.iter().filter_map(|step| step.path.parent()).collect::<BTreeSet<_>>() {
            // It may be gone, and some file systems cannot sync a folder.
            let _ = disk.sync(folder);
        }
        // A journal that came back after a power cut would take back a finished restore.
        fs::remove_file(self.folder.join(JOURNAL)).and_then(|()| File::open(&self.folder)?.sync_all()).at(&self.folder)
    }

    fn write_journal(&self, Plan { present, target, root, .. }: &Plan) -> io::Result<()> {
        let draft = self.folder.join(JOURNAL).with_extension("new");
        let mut file = File::create(&draft)?;
        file.write_all(&[format!("{present} {target} ").as_bytes(), root.as_os_str().as_bytes()].concat())?;
        file.sync_all()?;
        fs::rename(draft, self.folder.join(JOURNAL))?;
        File::open(&self.folder)?.sync_all()
    }

    /// The root, the state before and the target of a restore that has not ended.
    pub(crate) fn journal(&self) -> Result<Option<(PathBuf, Snapshot, Snapshot)>> {
        let bytes = match fs::read(self.folder.join(JOURNAL)) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
            read => read.at(&self.folder)?,
        };
        let [present, target, root] = bytes.splitn(3, |byte| *byte == b' ').collect::<Vec<_>>()[..] else {
            return Err(Error::Damaged);
        };
        let snapshot = |hex| String::from_utf8_lossy(hex).parse();
        Ok(Some((OsStr::from_bytes(root).into(), snapshot(present)?, snapshot(target)?)))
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

fn draft_name(step: usize) -> String {
    format!(".sotto-restoring-{step}")
}
