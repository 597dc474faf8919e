//! The crate against real folders, which are compared by a reader that shares no code with it.

// They are about modes, links, pipes and signals.
#![cfg(unix)]

mod cases;
mod faults;
mod properties;

use std::collections::BTreeMap;
use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use sotto_checkpoints::{Snapshot, Store, Workspace};
use tempfile::TempDir;

struct Rig {
    store: Store,
    workspace: Workspace,
    base: PathBuf,
    _temporary: Option<TempDir>,
}

#[derive(Debug, PartialEq)]
enum Found {
    File(u32, Vec<u8>),
    Folder(u32),
    Link(PathBuf),
}

type Picture = BTreeMap<PathBuf, Found>;

impl Rig {
    fn new() -> Self {
        let temporary = tempfile::tempdir().unwrap();
        let rig = Self::in_folder(temporary.path());
        Self { _temporary: Some(temporary), ..rig }
    }

    fn in_folder(base: &Path) -> Self {
        let base = base.canonicalize().unwrap();
        let workspace = Workspace { root: base.join("工作 区"), private: base.join("store") };
        fs::create_dir_all(&workspace.root).unwrap();
        Self { store: Store::at(base.join("store")), workspace, base, _temporary: None }
    }

    fn path(&self, path: impl AsRef<Path>) -> PathBuf {
        self.workspace.root.join(path)
    }

    fn write(&self, path: impl AsRef<Path>, content: impl AsRef<[u8]>) {
        let path = self.path(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
    }

    fn read(&self, path: &str) -> String {
        fs::read_to_string(self.path(path)).unwrap()
    }

    fn chmod(&self, path: impl AsRef<Path>, mode: u32) {
        fs::set_permissions(self.path(path), Permissions::from_mode(mode)).unwrap();
    }

    fn record(&self) -> Snapshot {
        self.store.record(&self.workspace).unwrap()
    }

    /// Gives the snapshot that undoes it.
    #[track_caller]
    fn restore(&self, target: Snapshot) -> Snapshot {
        let plan = self.store.plan(&self.workspace, target).unwrap();
        self.store.restore(&plan).unwrap();
        plan.present
    }

    fn picture(&self) -> Picture {
        picture(&self.workspace.root)
    }

    fn objects(&self) -> Vec<PathBuf> {
        let objects = self.base.join("store/objects");
        let files = picture(&objects).into_iter().filter(|(_, found)| matches!(found, Found::File(..)));
        files.map(|(path, _)| objects.join(path)).collect()
    }
}

fn picture(root: &Path) -> Picture {
    let (mut picture, mut folders) = (Picture::new(), vec![root.to_owned()]);
    while let Some(folder) = folders.pop() {
        for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
            let metadata = path.symlink_metadata().unwrap();
            let mode = metadata.permissions().mode() & 0o7777;
            let found = match () {
                () if metadata.is_symlink() => Found::Link(path.read_link().unwrap()),
                () if metadata.is_dir() => Found::Folder(mode),
                () => Found::File(mode, if metadata.is_file() { fs::read(&path).unwrap() } else { Vec::new() }),
            };
            folders.extend(metadata.is_dir().then(|| path.clone()));
            picture.insert(path.strip_prefix(root).unwrap().to_owned(), found);
        }
    }
    picture
}
