//! The lock is being the file's only writer. `File::lock` would end with the process that took it, and bar readers.

use std::fs::File;
use std::io;
use std::os::windows::fs::OpenOptionsExt;
use std::path::Path;
use std::time::Duration;

use windows_sys::Win32::Foundation::ERROR_SHARING_VIOLATION;
use windows_sys::Win32::Storage::FileSystem::FILE_SHARE_READ;

pub fn take(path: &Path) -> io::Result<Option<File>> {
    match File::options().read(true).write(true).create(true).truncate(false).share_mode(FILE_SHARE_READ).open(path) {
        Err(error) if is_in_use(&error) => Ok(None),
        opened => opened.map(Some),
    }
}

pub fn is_held(path: &Path) -> bool {
    File::options().read(true).share_mode(FILE_SHARE_READ).open(path).is_err_and(|error| is_in_use(&error))
}

/// Nothing announces that a file has been closed.
pub fn await_release(path: &Path) {
    while is_held(path) {
        std::thread::sleep(Duration::from_millis(100));
    }
}

fn is_in_use(error: &io::Error) -> bool {
    error.raw_os_error() == Some(ERROR_SHARING_VIOLATION as i32)
}
