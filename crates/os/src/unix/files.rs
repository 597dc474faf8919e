//! Private files, and where things belong.

use std::fs::{DirBuilder, File, OpenOptions};
use std::io;
use std::os::unix::fs::{DirBuilderExt, MetadataExt, OpenOptionsExt};
use std::path::{Path, PathBuf};

use super::{since_epoch, user};
use crate::FileTimes;

/// Names the user's home folder.
pub const HOME_VARIABLE: &str = "HOME";
/// Where programs keep what they can fetch again, below that home.
pub const CACHE: &str = ".cache";

/// Also creates its missing parents.
pub fn create_private_dir(path: &Path) -> io::Result<()> {
    DirBuilder::new().recursive(true).mode(0o700).create(path)
}

/// Whether this is a folder, not a link to one, that is ours and closed to everyone else.
pub fn is_private_dir(path: &Path) -> bool {
    path.symlink_metadata().is_ok_and(|dir| dir.is_dir() && dir.uid() == user() && dir.mode() & 0o077 == 0)
}

/// For a file in a private folder.
pub fn private_options() -> OpenOptions {
    let mut options = File::options();
    options.mode(0o600);
    options
}

/// A link's own, not its target's.
pub fn times(path: &Path) -> io::Result<FileTimes> {
    let file = path.symlink_metadata()?;
    Ok(FileTimes {
        modified: since_epoch(file.mtime(), file.mtime_nsec()),
        changed: since_epoch(file.ctime(), file.ctime_nsec()),
    })
}

/// Each folder in one of these is a user's home.
pub fn home_parents() -> Vec<PathBuf> {
    ["/home", "/Users"].map(PathBuf::from).into()
}

/// These hold the files of many projects or users.
pub fn shared_folders() -> Vec<PathBuf> {
    let all = "/root /Volumes /private /tmp /var /var/tmp /usr /usr/local /opt /srv /mnt /media";
    all.split(' ').map(PathBuf::from).collect()
}

/// All that is below these is the system's.
pub fn system_folders() -> Vec<PathBuf> {
    let all = "/etc /proc /sys /dev /run /boot /bin /sbin /lib /lib64 /usr/libexec /var/log /System /Library";
    all.split(' ').map(PathBuf::from).collect()
}
