//! File chores that the other modules share.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use sotto_i18n::Text;
use tempfile::NamedTempFile;

use crate::strings;

pub trait At<T> {
    /// Turns a failure into advice about `path`.
    fn at(self, path: &Path) -> Result<T, Text>;
}

impl<T> At<T> for io::Result<T> {
    fn at(self, path: &Path) -> Result<T, Text> {
        self.map_err(|error| match error.kind() {
            io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded => strings::disk_full(path.display()),
            _ => strings::cannot_use(path.display(), error),
        })
    }
}

pub fn user_home() -> Result<PathBuf, Text> {
    std::env::home_dir().filter(|home| home.is_absolute()).ok_or_else(strings::no_user_home)
}

pub fn cache_dir() -> Result<PathBuf, Text> {
    match std::env::var_os("XDG_CACHE_HOME").map(PathBuf::from) {
        Some(cache) if cache.is_absolute() => Ok(cache.join("sotto")),
        _ => Ok(user_home()?.join(sotto_os::files::CACHE).join("sotto")),
    }
}

/// Replaces the file in one step, readable by its owner alone, unless it already has this content.
pub fn write_if_changed(path: &Path, content: &str) -> Result<(), Text> {
    if fs::read(path).is_ok_and(|old| old == content.as_bytes()) {
        return Ok(());
    }
    let folder = path.parent().unwrap_or(path);
    fs::create_dir_all(folder).at(folder)?;
    let mut file = NamedTempFile::new_in(folder).at(folder)?;
    file.write_all(content.as_bytes()).at(path)?;
    file.persist(path).map(drop).map_err(io::Error::from).at(path)
}
