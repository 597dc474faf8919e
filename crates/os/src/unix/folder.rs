//! Reads a tree by handle, a name at a time, following no link.

use std::fs::File;
use std::io;
use std::os::fd::OwnedFd;
use std::path::Path;

use rustix::fs::{AtFlags, CWD, Dir, FileType, Mode, OFlags, Stat, fstat, openat, statat};

use super::since_epoch;
use crate::{EntryKind, FileVersion};

const FOLDER: OFlags = OFlags::DIRECTORY.union(OFlags::NOFOLLOW).union(OFlags::CLOEXEC);

pub struct Folder(OwnedFd);

impl Folder {
    /// `path` has had its links resolved.
    pub fn open(path: &Path) -> io::Result<Self> {
        Ok(Self(openat(CWD, path, FOLDER, Mode::empty())?))
    }

    pub fn folder(&self, name: &str) -> Option<Self> {
        openat(&self.0, name, FOLDER, Mode::empty()).ok().map(Self)
    }

    /// Only an ordinary file: the name may have become a link or a pipe since it was listed.
    pub fn file(&self, name: &str) -> Option<(File, FileVersion)> {
        let flags = OFlags::NOFOLLOW | OFlags::NONBLOCK | OFlags::NOCTTY | OFlags::CLOEXEC;
        let file = openat(&self.0, name, flags, Mode::empty()).ok()?;
        let version = version_of(&fstat(&file).ok()?)?;
        Some((file.into(), version))
    }

    /// Of the ordinary file that has this name now.
    pub fn version(&self, name: &str) -> Option<FileVersion> {
        version_of(&self.stat(name)?)
    }

    /// Those whose names are Unicode.
    pub fn entries(&self) -> impl Iterator<Item = (String, EntryKind)> {
        Dir::read_from(&self.0).into_iter().flatten().map_while(Result::ok).filter_map(|entry| {
            let name = entry.file_name().to_str().ok().filter(|name| !matches!(*name, "." | ".."))?;
            let kind = match entry.file_type() {
                FileType::Unknown => FileType::from_raw_mode(self.stat(name)?.st_mode),
                kind => kind,
            };
            let kind = match kind {
                FileType::RegularFile => EntryKind::File,
                FileType::Directory => EntryKind::Folder,
                FileType::Symlink => EntryKind::Link,
                _ => EntryKind::Other,
            };
            Some((name.to_owned(), kind))
        })
    }

    fn stat(&self, name: &str) -> Option<Stat> {
        statat(&self.0, name, AtFlags::SYMLINK_NOFOLLOW).ok()
    }
}

/// The widths of these fields differ between systems.
fn version_of(stat: &Stat) -> Option<FileVersion> {
    (FileType::from_raw_mode(stat.st_mode) == FileType::RegularFile).then(|| FileVersion {
        size: stat.st_size as _,
        hard_links: stat.st_nlink as _,
        identity: (stat.st_dev as _, stat.st_ino as _),
        written: since_epoch(stat.st_ctime as _, stat.st_ctime_nsec as _),
    })
}
