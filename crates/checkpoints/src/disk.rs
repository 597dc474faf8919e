//! Every write to a workspace. Paths are opened a name at a time from its root, so no link is ever followed.

use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, Read, Write};
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};

use rustix::fs::{self, AtFlags, FileType, Gid, Mode, OFlags, Uid};
use rustix::io::Errno;

use crate::MAX_FILE_BYTES;
use crate::objects::{Entry, Kind, Object};

const NO_LINK: OFlags = OFlags::NOFOLLOW.union(OFlags::CLOEXEC);

/// A regular file's bytes.
pub fn read(folder: impl AsFd, path: &Path) -> io::Result<Vec<u8>> {
    // It may have become a pipe since it was listed.
    let file = File::from(fs::openat(folder, path, NO_LINK | OFlags::NONBLOCK, Mode::empty())?);
    let metadata = file.metadata()?;
    let mut bytes = Vec::with_capacity(metadata.len().min(MAX_FILE_BYTES) as usize + 1);
    if !metadata.is_file() || file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)? as u64 > MAX_FILE_BYTES {
        return Err(io::ErrorKind::InvalidData.into());
    }
    Ok(bytes)
}

/// The error for a path that leads through something that is not a folder.
pub fn is_unreachable(error: &io::Error) -> bool {
    matches!(Errno::from_io_error(error), Some(Errno::NOENT | Errno::NOTDIR | Errno::LOOP))
}

pub struct Disk(OwnedFd);

impl Disk {
    pub fn open(root: &Path) -> io::Result<Self> {
        Ok(Self(fs::open(root, NO_LINK | OFlags::DIRECTORY, Mode::empty())?))
    }

    pub fn entry(&self, path: &Path) -> io::Result<Option<Entry>> {
        let found = self.place(path).and_then(|(folder, name)| {
            let mode = fs::statat(&folder, name, AtFlags::SYMLINK_NOFOLLOW)?.st_mode;
            let with = |kind, bytes: &[u8]| Entry { kind, id: Object::blob(bytes).id };
            Ok(match FileType::from_raw_mode(mode) {
                FileType::RegularFile => read(&folder, name.as_ref())
                    .map_or(Entry::bare(Kind::LeftOut), |bytes| with(Kind::file(mode as _), &bytes)),
                FileType::Symlink => with(Kind::Link, fs::readlinkat(&folder, name, [])?.as_bytes()),
                FileType::Directory => Entry::bare(Kind::folder(mode as _)),
                _ => Entry::bare(Kind::LeftOut),
            })
        });
        found.map(Some).or_else(|error| if is_unreachable(&error) { Ok(None) } else { Err(error) })
    }

    /// Writes what is to be at `path` under the name `draft`, in the nearest folder above `beside`, and says where.
    pub fn draft(&self, path: &Path, beside: &Path, draft: &str, kind: Kind, content: &[u8]) -> io::Result<PathBuf> {
        let mut above = beside.ancestors().skip(1);
        let (folder, place) = above.find_map(|place| Some((self.folder(place).ok()?, place))).ok_or(Errno::NOENT)?;
        match kind {
            Kind::File(permissions) => {
                let create = NO_LINK | OFlags::WRONLY | OFlags::CREATE | OFlags::EXCL;
                let mut file = File::from(fs::openat(&folder, draft, create, Mode::RUSR | Mode::WUSR)?);
                file.write_all(content)?;
                // It stays its owner's where we may see to that, as when root works in a user's folder.
                let replaced =
                    self.place(path).and_then(|(at, name)| Ok(fs::statat(at, name, AtFlags::SYMLINK_NOFOLLOW)?));
                if let Ok(like) = replaced.or_else(|_| fs::fstat(&folder)) {
                    let _ = fs::fchown(&file, Some(Uid::from_raw(like.st_uid)), Some(Gid::from_raw(like.st_gid)));
                }
                fs::fchmod(&file, Mode::from_raw_mode(permissions as _))?;
                file.sync_all()?;
            }
            _ => fs::symlinkat(OsStr::from_bytes(content), &folder, draft)?,
        }
        Ok(place.join(draft))
    }

    pub fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        let ((old_folder, old_name), (new_folder, new_name)) = (self.place(from)?, self.place(to)?);
        Ok(fs::renameat(old_folder, old_name, new_folder, new_name)?)
    }

    /// A folder must be empty.
    pub fn remove(&self, path: &Path, is_folder: bool) -> io::Result<()> {
        let (folder, name) = self.place(path)?;
        Ok(fs::unlinkat(folder, name, if is_folder { AtFlags::REMOVEDIR } else { AtFlags::empty() })?)
    }

    /// Makes the folder unless it is there.
    pub fn set_folder(&self, path: &Path, permissions: u32) -> io::Result<()> {
        let ((above, name), mode) = (self.place(path)?, Mode::from_raw_mode(permissions as _));
        match fs::mkdirat(above, name, mode) {
            Ok(()) | Err(Errno::EXIST) => Ok(fs::fchmod(self.folder(path)?, mode)?),
            Err(error) => Err(error.into()),
        }
    }

    pub fn sync(&self, folder: &Path) -> io::Result<()> {
        Ok(fs::fsync(self.folder(folder)?)?)
    }

    fn place<'a>(&self, path: &'a Path) -> io::Result<(OwnedFd, &'a OsStr)> {
        let (folder, name) = path.parent().zip(path.file_name()).ok_or(Errno::INVAL)?;
        Ok((self.folder(folder)?, name))
    }

    fn folder(&self, path: &Path) -> io::Result<OwnedFd> {
        let enter = |folder, name| Ok(fs::openat(folder, name, NO_LINK | OFlags::DIRECTORY, Mode::empty())?);
        path.iter().try_fold(self.0.try_clone()?, enter)
    }
}
