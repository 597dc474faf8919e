//! Private files by access list, and where things belong.

use std::fs::{File, OpenOptions};
use std::os::windows::fs::OpenOptionsExt;
use std::os::windows::io::AsRawHandle;
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{env, io};

use windows_sys::Win32::Storage::FileSystem::{
    CreateDirectoryW, FILE_BASIC_INFO, FILE_FLAG_BACKUP_SEMANTICS, FILE_FLAG_OPEN_REPARSE_POINT, FILE_READ_ATTRIBUTES,
    FileBasicInfo, GetFileInformationByHandleEx,
};

use super::{check, security, wide};
use crate::FileTimes;

pub const HOME_VARIABLE: &str = "USERPROFILE";
pub const CACHE: &str = r"AppData\Local";

/// In the file system's steps of 100 ns since 1601.
const UNIX_EPOCH: i64 = 116_444_736_000_000_000;

pub fn create_private_dir(path: &Path) -> io::Result<()> {
    if let Some(parent) = path.parent().filter(|parent| !parent.exists()) {
        create_private_dir(parent)?;
    }
    // SAFETY: the name ends in a zero, and the attributes outlive the call.
    let created = security::privately(|attributes| check(unsafe { CreateDirectoryW(wide(path).as_ptr(), attributes) }));
    if path.is_dir() { Ok(()) } else { created }
}

pub fn is_private_dir(path: &Path) -> bool {
    path.symlink_metadata().is_ok_and(|dir| dir.is_dir()) && security::is_private(path).unwrap_or(false)
}

/// The file inherits its folder's access list.
pub fn private_options() -> OpenOptions {
    File::options()
}

pub fn times(path: &Path) -> io::Result<FileTimes> {
    let flags = FILE_FLAG_BACKUP_SEMANTICS | FILE_FLAG_OPEN_REPARSE_POINT;
    let file = File::options().access_mode(FILE_READ_ATTRIBUTES).custom_flags(flags).open(path)?;
    let (mut info, size) = (FILE_BASIC_INFO::default(), size_of::<FILE_BASIC_INFO>() as u32);
    // SAFETY: `info` is what this class fills.
    check(unsafe { GetFileInformationByHandleEx(file.as_raw_handle(), FileBasicInfo, (&raw mut info).cast(), size) })?;
    let since_epoch = |time: i64| Duration::from_nanos(time.saturating_sub(UNIX_EPOCH).try_into().unwrap_or(0)) * 100;
    Ok(FileTimes { modified: since_epoch(info.LastWriteTime), changed: since_epoch(info.ChangeTime) })
}

pub fn home_parents() -> Vec<PathBuf> {
    named(&["PUBLIC"]).iter().filter_map(|public| public.parent()).map(Path::to_owned).collect()
}

pub fn shared_folders() -> Vec<PathBuf> {
    named(&["TEMP", "APPDATA", "LOCALAPPDATA", "ProgramData"])
}

pub fn system_folders() -> Vec<PathBuf> {
    named(&["SystemRoot", "ProgramFiles", "ProgramFiles(x86)"])
}

fn named(variables: &[&str]) -> Vec<PathBuf> {
    variables.iter().filter_map(env::var_os).map(PathBuf::from).collect()
}
