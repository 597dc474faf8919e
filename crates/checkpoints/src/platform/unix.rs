use std::ffi::{OsStr, OsString};
use std::fs::{DirBuilder, File, Metadata};
use std::hash::Hash;
use std::io::{self, Write};
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::ffi::OsStringExt;
use std::os::unix::fs::{DirBuilderExt, MetadataExt};
use std::path::Path;
use std::time::{Duration, SystemTime};

use rustix::fs::{self, AtFlags, FileType, Gid, Mode, OFlags, Uid};
use rustix::io::Errno;

use crate::objects::Kind;

const NO_LINK: OFlags = OFlags::NOFOLLOW.union(OFlags::CLOEXEC);

/// An open folder. No method follows a link.
pub struct Folder(OwnedFd);

impl Folder {
    pub fn open(path: &Path) -> io::Result<Self> {
        Ok(Self(fs::open(path, NO_LINK | OFlags::DIRECTORY, Mode::empty())?))
    }

    pub fn try_clone(&self) -> io::Result<Self> {
        self.0.try_clone().map(Self)
    }

    pub fn enter(&self, name: &OsStr) -> io::Result<Self> {
        Ok(Self(fs::openat(&self.0, name, NO_LINK | OFlags::DIRECTORY, Mode::empty())?))
    }

    pub fn kind(&self, name: &OsStr) -> io::Result<Kind> {
        let mode = fs::statat(&self.0, name, AtFlags::SYMLINK_NOFOLLOW)?.st_mode;
        Ok(match FileType::from_raw_mode(mode) {
            FileType::RegularFile => Kind::file(mode as _),
            FileType::Directory => Kind::folder(mode as _),
            FileType::Symlink => Kind::Link,
            _ => Kind::LeftOut,
        })
    }

    pub fn file(&self, name: &OsStr) -> io::Result<File> {
        open_in(&self.0, name)
    }

    pub fn link(&self, name: &OsStr) -> io::Result<OsString> {
        Ok(OsString::from_vec(fs::readlinkat(&self.0, name, [])?.into_bytes()))
    }

    /// It gets the owner of `like`, or else this folder's, where we may see to that: as when root works for a user.
    pub fn write(&self, name: &OsStr, content: &[u8], mode: u32, like: Option<(Self, &OsStr)>) -> io::Result<()> {
        let create = NO_LINK | OFlags::WRONLY | OFlags::CREATE | OFlags::EXCL;
        let mut file = File::from(fs::openat(&self.0, name, create, Mode::RUSR | Mode::WUSR)?);
        file.write_all(content)?;
        let like = like.and_then(|(folder, name)| fs::statat(folder.0, name, AtFlags::SYMLINK_NOFOLLOW).ok());
        if let Some(like) = like.or_else(|| fs::fstat(&self.0).ok()) {
            let _ = fs::fchown(&file, Some(Uid::from_raw(like.st_uid)), Some(Gid::from_raw(like.st_gid)));
        }
        fs::fchmod(&file, Mode::from_raw_mode(mode as _))?;
        file.sync_all()
    }

    /// `_place` is where the link is bound for.
    pub fn write_link(&self, name: &OsStr, target: &OsStr, _place: &Path) -> io::Result<()> {
        Ok(fs::symlinkat(target, &self.0, name)?)
    }

    /// Makes the folder unless it is there.
    pub fn set_folder(&self, name: &OsStr, mode: u32) -> io::Result<()> {
        let mode = Mode::from_raw_mode(mode as _);
        match fs::mkdirat(&self.0, name, mode) {
            Ok(()) | Err(Errno::EXIST) => Ok(fs::fchmod(self.enter(name)?.0, mode)?),
            Err(error) => Err(error.into()),
        }
    }

    pub fn rename(&self, name: &OsStr, to: &Self, new_name: &OsStr) -> io::Result<()> {
        Ok(fs::renameat(&self.0, name, &to.0, new_name)?)
    }

    pub fn remove(&self, name: &OsStr, is_folder: bool) -> io::Result<()> {
        Ok(fs::unlinkat(&self.0, name, if is_folder { AtFlags::REMOVEDIR } else { AtFlags::empty() })?)
    }

    pub fn sync(&self) -> io::Result<()> {
        Ok(fs::fsync(&self.0)?)
    }
}

/// For reading, unless it is a link.
pub fn open(path: &Path) -> io::Result<File> {
    open_in(fs::CWD, path.as_os_str())
}

fn open_in(folder: impl AsFd, name: &OsStr) -> io::Result<File> {
    // It may have become a pipe since it was listed.
    Ok(fs::openat(folder, name, NO_LINK | OFlags::NONBLOCK, Mode::empty())?.into())
}

/// The error for a path that leads through something that is not a folder.
pub fn is_unreachable(error: &io::Error) -> bool {
    matches!(Errno::from_io_error(error), Some(Errno::NOENT | Errno::NOTDIR | Errno::LOOP))
}

pub fn permissions(metadata: &Metadata) -> u32 {
    metadata.mode()
}

/// Which file it is, when it last changed, and whatever else a change may show in. That time is the kernel's, which no
/// program can set back.
pub fn state(_path: &Path, file: &Metadata) -> Option<(impl Hash, SystemTime, impl Hash)> {
    let changed = SystemTime::UNIX_EPOCH + Duration::new(file.ctime().try_into().ok()?, file.ctime_nsec() as u32);
    Some(((file.dev(), file.ino()), changed, (file.len(), file.mtime(), file.mtime_nsec())))
}

pub fn disk_bytes(file: &Metadata) -> u64 {
    file.blocks() * 512
}

/// With those above it, for their owner alone.
pub fn create_private(folder: &Path) -> io::Result<()> {
    DirBuilder::new().recursive(true).mode(0o700).create(folder)
}

/// Returns once a file's bytes, or a folder's names, are on disk.
pub fn sync(path: &Path) -> io::Result<()> {
    File::open(path)?.sync_all()
}
