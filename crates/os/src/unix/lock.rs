//! A lock that belongs to an open file, so that a child that inherits the file holds it until it exits. Others can
//! still read the file.

use std::fs::{File, TryLockError};
use std::io;
use std::path::Path;

/// `None` while another holds it.
pub fn take(path: &Path) -> io::Result<Option<File>> {
    let file = File::options().read(true).write(true).create(true).truncate(false).open(path)?;
    match file.try_lock() {
        Ok(()) => Ok(Some(file)),
        Err(TryLockError::WouldBlock) => Ok(None),
        Err(TryLockError::Error(error)) => Err(error),
    }
}

/// Asking keeps [`take`] out for an instant, but two who ask at once do not take each other for the holder.
pub fn is_held(path: &Path) -> bool {
    File::open(path).is_ok_and(|file| matches!(file.try_lock_shared(), Err(TryLockError::WouldBlock)))
}

pub fn await_release(path: &Path) {
    let _ = File::open(path).and_then(|file| file.lock_shared());
}
