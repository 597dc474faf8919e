//! The functions are described in `unix.rs`. Of permissions there is only a file's read-only flag.

use std::ffi::{OsStr, OsString};
use std::fs::{self, File, Metadata};
use std::hash::Hash;
use std::io::{self, ErrorKind, Write};
use std::os::windows::fs::{FileTypeExt, MetadataExt, OpenOptionsExt, symlink_dir, symlink_file};
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::time::SystemTime;

use crate::objects::Kind;

const FILE_FLAG_BACKUP_SEMANTICS: u32 = 0x0200_0000;
const FILE_FLAG_OPEN_REPARSE_POINT: u32 = 0x0020_0000;
const FILE_SHARE_READ_AND_WRITE: u32 = 0x3;
const CLUSTER_BYTES: u64 = 4096;

/// While it and those above it are held open, none of them can be renamed or removed, so its path leads to it.
pub struct Folder {
    path: PathBuf,
    held: Vec<Rc<File>>,
}

impl Folder {
    pub fn open(path: &Path) -> io::Result<Self> {
        let flags = FILE_FLAG_BACKUP_SEMANTICS | FILE_FLAG_OPEN_REPARSE_POINT;
        let held = File::options().read(true).share_mode(FILE_SHARE_READ_AND_WRITE).custom_flags(flags).open(path)?;
        // A junction counts as a link, not as a folder.
        if !held.metadata()?.is_dir() {
            return Err(ErrorKind::NotADirectory.into());
        }
        Ok(Self { path: path.to_owned(), held: vec![Rc::new(held)] })
    }

    pub fn try_clone(&self) -> io::Result<Self> {
        Ok(Self { path: self.path.clone(), held: self.held.clone() })
    }

    pub fn enter(&self, name: &OsStr) -> io::Result<Self> {
        let mut inner = Self::open(&self.path.join(name))?;
        inner.held.extend_from_slice(&self.held);
        Ok(inner)
    }

    pub fn kind(&self, name: &OsStr) -> io::Result<Kind> {
        Ok(match self.path.join(name).symlink_metadata()? {
            found if found.is_symlink() => Kind::Link,
            found if found.is_dir() => Kind::folder(permissions(&found)),
            found => Kind::file(permissions(&found)),
        })
    }

    pub fn file(&self, name: &OsStr) -> io::Result<File> {
        open(&self.path.join(name))
    }

    pub fn link(&self, name: &OsStr) -> io::Result<OsString> {
        self.path.join(name).read_link().map(OsString::from)
    }

    /// It inherits who may use it from this folder.
    pub fn write(&self, name: &OsStr, content: &[u8], mode: u32, _like: Option<(Self, &OsStr)>) -> io::Result<()> {
        let mut file = File::create_new(self.path.join(name))?;
        file.write_all(content)?;
        file.sync_all()?;
        let mut permissions = file.metadata()?.permissions();
        permissions.set_readonly(mode & 0o200 == 0);
        file.set_permissions(permissions)
    }

    /// A link must say whether it leads to a folder, which is judged from the `place` that it is bound for.
    pub fn write_link(&self, name: &OsStr, target: &OsStr, place: &Path) -> io::Result<()> {
        let link = self.path.join(name);
        if place.with_file_name(target).is_dir() { symlink_dir(target, link) } else { symlink_file(target, link) }
    }

    pub fn set_folder(&self, name: &OsStr, _mode: u32) -> io::Result<()> {
        match fs::create_dir(self.path.join(name)) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => self.enter(name).map(drop),
            made => made,
        }
    }

    pub fn rename(&self, name: &OsStr, to: &Self, new_name: &OsStr) -> io::Result<()> {
        fs::rename(self.path.join(name), to.path.join(new_name))
    }

    pub fn remove(&self, name: &OsStr, is_folder: bool) -> io::Result<()> {
        let path = self.path.join(name);
        let is_folder = is_folder || path.symlink_metadata()?.file_type().is_symlink_dir();
        if is_folder { fs::remove_dir(path) } else { fs::remove_file(path) }
    }

    pub fn sync(&self) -> io::Result<()> {
        sync(&self.path)
    }
}

pub fn open(path: &Path) -> io::Result<File> {
    // Opened as a reparse point, a file that OneDrive or deduplication keeps elsewhere would not give its content.
    if path.is_symlink() { Err(ErrorKind::InvalidData.into()) } else { File::open(path) }
}

pub fn is_unreachable(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory)
}

pub fn permissions(metadata: &Metadata) -> u32 {
    match (metadata.is_dir(), metadata.permissions().readonly()) {
        (true, _) => 0o755,
        (false, true) => 0o444,
        (false, false) => 0o644,
    }
}

/// As in Git for Windows, an edit that keeps the size and sets the time back goes unseen.
pub fn state(path: &Path, file: &Metadata) -> Option<(impl Hash, SystemTime, impl Hash)> {
    Some((path, file.modified().ok()?, (file.len(), file.creation_time())))
}

pub fn disk_bytes(file: &Metadata) -> u64 {
    file.len().next_multiple_of(CLUSTER_BYTES)
}

/// It inherits who may use it from Sotto's data folder.
pub fn create_private(folder: &Path) -> io::Result<()> {
    fs::create_dir_all(folder)
}

pub fn sync(path: &Path) -> io::Result<()> {
    // NTFS keeps a journal of names.
    if path.is_dir() {
        return Ok(());
    }
    // Only a handle for writing can be flushed, and a stored object may be read-only.
    let before = path.metadata()?.permissions();
    let mut writable = before.clone();
    #[expect(clippy::permissions_set_readonly_false, reason = "on Windows it clears one flag")]
    writable.set_readonly(false);
    fs::set_permissions(path, writable)?;
    File::options().write(true).open(path)?.sync_all()?;
    fs::set_permissions(path, before)
}
