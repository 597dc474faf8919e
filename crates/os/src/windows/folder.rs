//! Reads a tree by handle. A junction counts as a link.

use std::fs::File;
use std::io;
use std::path::Path;
use std::time::UNIX_EPOCH;

use cap_fs_ext::{DirExt, FollowSymlinks, MetadataExt, OpenOptionsFollowExt};
use cap_std::fs::{Dir, OpenOptions};

use crate::{EntryKind, FileVersion};

pub struct Folder(Dir);

impl Folder {
    pub fn open(path: &Path) -> io::Result<Self> {
        let (parent, name) = path.parent().zip(path.file_name()).ok_or(io::ErrorKind::InvalidInput)?;
        Dir::open_ambient_dir(parent, cap_std::ambient_authority())?.open_dir_nofollow(name).map(Self)
    }

    pub fn folder(&self, name: &str) -> Option<Self> {
        self.0.open_dir_nofollow(name).ok().map(Self)
    }

    pub fn file(&self, name: &str) -> Option<(File, FileVersion)> {
        let file = self.0.open_with(name, OpenOptions::new().read(true).follow(FollowSymlinks::No)).ok()?;
        let found = file.metadata().ok().filter(|found| found.is_file())?;
        let version = FileVersion {
            size: found.len(),
            hard_links: found.nlink(),
            identity: (found.dev(), found.ino()),
            written: found.modified().ok()?.into_std().duration_since(UNIX_EPOCH).unwrap_or_default(),
        };
        Some((file.into_std(), version))
    }

    pub fn version(&self, name: &str) -> Option<FileVersion> {
        Some(self.file(name)?.1)
    }

    pub fn entries(&self) -> impl Iterator<Item = (String, EntryKind)> {
        self.0.entries().into_iter().flatten().map_while(Result::ok).filter_map(|entry| {
            let kind = match entry.file_type().ok()? {
                kind if kind.is_symlink() => EntryKind::Link,
                kind if kind.is_dir() => EntryKind::Folder,
                kind if kind.is_file() => EntryKind::File,
                _ => EntryKind::Other,
            };
            Some((entry.file_name().into_string().ok()?, kind))
        })
    }
}
