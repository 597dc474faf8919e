//! Every write to a workspace. Paths are opened a name at a time from its root, so no link is ever followed.

use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};

use gix_object::bstr::ByteSlice;

use crate::MAX_FILE_BYTES;
use crate::objects::{Entry, Kind, Object};
use crate::platform::{Folder, is_unreachable};

/// A regular file's bytes.
pub fn read(file: File) -> io::Result<Vec<u8>> {
    let metadata = file.metadata()?;
    let mut bytes = Vec::with_capacity(metadata.len().min(MAX_FILE_BYTES) as usize + 1);
    if !metadata.is_file() || file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)? as u64 > MAX_FILE_BYTES {
        return Err(ErrorKind::InvalidData.into());
    }
    Ok(bytes)
}

pub struct Disk {
    path: PathBuf,
    root: Folder,
}

impl Disk {
    pub fn open(root: &Path) -> io::Result<Self> {
        Ok(Self { path: root.to_owned(), root: Folder::open(root)? })
    }

    pub fn entry(&self, path: &Path) -> io::Result<Option<Entry>> {
        let found = self.place(path).and_then(|(folder, name)| {
            let kind = folder.kind(name)?;
            let with = |bytes: Vec<u8>| Entry { kind, id: Object::blob(&bytes).id };
            Ok(match kind {
                Kind::File(_) => folder.file(name).and_then(read).map_or(Entry::bare(Kind::LeftOut), with),
                Kind::Link => with(folder.link(name)?.into_encoded_bytes()),
                Kind::Folder(_) | Kind::LeftOut => Entry::bare(kind),
            })
        });
        found.map(Some).or_else(|error| if is_unreachable(&error) { Ok(None) } else { Err(error) })
    }

    /// Writes what is to be at `path` under the name `draft`, in the nearest folder above `beside`, and says where.
    pub fn draft(&self, path: &Path, beside: &Path, draft: &str, kind: Kind, content: &[u8]) -> io::Result<PathBuf> {
        let nearest = beside.ancestors().skip(1).find_map(|place| Some((self.folder(place).ok()?, place)));
        let (folder, place) = nearest.ok_or(ErrorKind::NotFound)?;
        match kind {
            Kind::File(permissions) => folder.write(draft.as_ref(), content, permissions, self.place(path).ok())?,
            _ => folder.write_link(draft.as_ref(), &content.to_os_str_lossy(), &self.path.join(path))?,
        }
        Ok(place.join(draft))
    }

    pub fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        let ((old_folder, old_name), (new_folder, new_name)) = (self.place(from)?, self.place(to)?);
        old_folder.rename(old_name, &new_folder, new_name)
    }

    /// A folder must be empty.
    pub fn remove(&self, path: &Path, is_folder: bool) -> io::Result<()> {
        let (folder, name) = self.place(path)?;
        folder.remove(name, is_folder)
    }

    /// Makes the folder unless it is there.
    pub fn set_folder(&self, path: &Path, permissions: u32) -> io::Result<()> {
        let (above, name) = self.place(path)?;
        above.set_folder(name, permissions)
    }

    pub fn sync(&self, folder: &Path) -> io::Result<()> {
        self.folder(folder)?.sync()
    }

    fn place<'a>(&self, path: &'a Path) -> io::Result<(Folder, &'a OsStr)> {
        let (folder, name) = path.parent().zip(path.file_name()).ok_or(ErrorKind::InvalidInput)?;
        Ok((self.folder(folder)?, name))
    }

    fn folder(&self, path: &Path) -> io::Result<Folder> {
        path.iter().try_fold(self.root.try_clone()?, |folder, name| folder.enter(name))
    }
}
