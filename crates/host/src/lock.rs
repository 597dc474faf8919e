//! The lock that allows one host per home.
//!
//! The locked file becomes the host's standard input. The system then holds the lock for exactly as long as the host
//! lives, whatever happens to the terminal that started it. The file names the host's process.

use std::fs::{self, File};
use std::io::Write;
use std::path::PathBuf;
use std::process::Stdio;

use sotto_i18n::Text;
use sotto_os::lock::{self, is_held};
use sotto_os::{Process, process};

use crate::Home;
use crate::files::At;

pub struct HostLock {
    file: File,
    path: PathBuf,
}

impl HostLock {
    /// `None` while a host holds it.
    pub fn take(home: &Home) -> Result<Option<Self>, Text> {
        let path = host_lock(home);
        let Some(file) = lock::take(&path).at(&path)? else { return Ok(None) };
        file.set_len(0).at(&path)?;
        Ok(Some(Self { file, path }))
    }

    pub fn as_stdin(&self) -> Result<Stdio, Text> {
        Ok(self.file.try_clone().at(&self.path)?.into())
    }

    /// Leaves the lock to the host.
    pub fn hand_to(mut self, pid: u32) -> Result<(), Text> {
        let Some(host) = process::find(pid) else { return Ok(()) };
        self.file.write_all(format!("{pid} {}", host.started).as_bytes()).at(&self.path)
    }
}

/// The host that holds the lock. Its start time tells it from a later process with the same id.
pub fn holder(home: &Home) -> Option<Process> {
    let path = host_lock(home);
    let record = is_held(&path).then(|| fs::read_to_string(&path).ok())??;
    let (pid, started) = record.split_once(' ')?;
    process::find(pid.parse().ok()?).filter(|host| host.started == started)
}

/// Whether a host or an engine is alive on this home. An engine alone belongs to a host that is gone or the user's own.
pub fn is_busy(home: &Home) -> bool {
    is_held(&host_lock(home)) || is_held(&engine_lock(home))
}

/// Blocks while a host that Sotto started is alive on this home.
pub fn await_exit(home: &Home) {
    lock::await_release(&host_lock(home));
}

/// The file that the one engine of a home holds locked.
pub fn engine_lock(home: &Home) -> PathBuf {
    home.data_dir().join("engine.lock")
}

fn host_lock(home: &Home) -> PathBuf {
    home.data_dir().join("host.lock")
}
