//! A DSH home and the places where Sotto keeps things for it.

use std::fs;
use std::path::{Component, Path, PathBuf};

use sha2::{Digest, Sha256};
use sotto_i18n::Text;
use sotto_os::files::{create_private_dir, is_private_dir};
use sotto_os::socket::{self, Socket};

use crate::files::At;
use crate::strings;

const DATA: &str = "sotto";
const MADE_BY_SOTTO: &str = "sotto/made-this-home";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Home {
    root: PathBuf,
}

impl Home {
    /// Every spelling of a path gives the same home, whether or not it exists yet.
    pub fn at(root: PathBuf) -> Self {
        let mut canonical = PathBuf::new();
        for part in std::path::absolute(&root).unwrap_or(root).components() {
            if part == Component::ParentDir {
                canonical.pop();
            } else {
                canonical.push(part);
                canonical = sotto_os::real_path(&canonical).unwrap_or(canonical);
            }
        }
        Self { root: canonical }
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    pub fn data_dir(&self) -> PathBuf {
        self.root.join(DATA)
    }

    pub fn socket(&self) -> PathBuf {
        let digest = Sha256::digest(self.root.as_os_str().as_encoded_bytes());
        socket::folder().join(format!("{}.sock", hex::encode(&digest[..12])))
    }

    /// Where the host and the engine write their errors.
    pub fn log(&self) -> PathBuf {
        self.data_dir().join("host.log")
    }

    /// Creates the data folder and the socket's. Call it before writing anything below the home: a home that appears
    /// any other way counts as another program's.
    pub fn prepare(&self) -> Result<(), Text> {
        if !self.root.exists() {
            self.create()?;
        }
        let data = self.data_dir();
        create_private_dir(&data).at(&data)?;
        claim(&socket::folder())
    }

    pub(crate) fn made_by_sotto(&self) -> bool {
        self.root.join(MADE_BY_SOTTO).exists()
    }

    /// Connects to the engine that serves this home, if there is one.
    pub fn dial(&self) -> Option<Socket> {
        is_private_dir(&socket::folder()).then(|| Socket::connect(&self.socket()).ok())?
    }

    /// The home appears together with its mark, so a terminal that starts at the same moment never finds it unmarked.
    fn create(&self) -> Result<(), Text> {
        let parent = self.root.parent().unwrap_or(&self.root);
        fs::create_dir_all(parent).at(parent)?;
        let staging = tempfile::tempdir_in(parent).at(parent)?;
        let fresh = staging.path().join("home");
        create_private_dir(&fresh.join(DATA)).at(parent)?;
        fs::write(fresh.join(MADE_BY_SOTTO), "").at(parent)?;
        let moved = fs::rename(&fresh, &self.root);
        if self.root.is_dir() { Ok(()) } else { moved.at(&self.root) }
    }
}

/// Anyone can create a name in `/tmp` first, so a folder found there is checked before it is trusted.
fn claim(folder: &Path) -> Result<(), Text> {
    if folder.symlink_metadata().is_err() {
        create_private_dir(folder).at(folder)?;
    }
    if is_private_dir(folder) { Ok(()) } else { Err(strings::socket_dir_unsafe(folder.display())) }
}

#[cfg(test)]
mod tests {
    #[cfg(unix)]
    use std::os::unix::fs::{PermissionsExt, symlink};

    use super::*;

    #[cfg(unix)]
    #[test]
    fn every_spelling_names_one_socket_before_and_after_the_home_exists() {
        let dir = tempfile::tempdir().unwrap();
        fs::create_dir(dir.path().join("真 实")).unwrap();
        symlink("真 实", dir.path().join("link")).unwrap();
        let socket = |spelling: &str| Home::at(dir.path().join(spelling)).socket();
        let before = socket("link/home/");
        assert_eq!(socket("absent/../真 实/./home"), before);
        Home::at(dir.path().join("link/home")).prepare().unwrap();
        assert_eq!(socket("真 实/home"), before);
        assert_ne!(socket("真 实/other"), before);
    }

    #[test]
    fn only_a_home_that_sotto_created_is_marked() {
        let dir = tempfile::tempdir().unwrap();
        let (theirs, ours) = (Home::at(dir.path().into()), Home::at(dir.path().join("a/b")));
        theirs.prepare().unwrap();
        std::thread::scope(|scope| {
            for _ in 0..8 {
                scope.spawn(|| ours.prepare().unwrap());
            }
        });
        assert!(ours.made_by_sotto() && !theirs.made_by_sotto());
        assert!(is_private_dir(&ours.data_dir()));
        assert_eq!(fs::read_dir(dir.path().join("a")).unwrap().count(), 1);
    }

    #[cfg(unix)]
    #[test]
    fn a_linked_or_open_socket_folder_is_refused() {
        let dir = tempfile::tempdir().unwrap();
        let (folder, link) = (dir.path().join("folder"), dir.path().join("link"));
        claim(&folder).unwrap();
        symlink(&folder, &link).unwrap();
        assert_eq!(claim(&link), Err(strings::socket_dir_unsafe(link.display())));
        fs::set_permissions(&folder, fs::Permissions::from_mode(0o777)).unwrap();
        assert_eq!(claim(&folder), Err(strings::socket_dir_unsafe(folder.display())));
    }
}
