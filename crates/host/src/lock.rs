//! The lock that allows one host per home.
//!
//! The locked file becomes the host's standard input. The kernel then holds the lock for exactly as long as the host
//! lives, whatever happens to the terminal that started it. The file names the host's process.

use std::fs::{self, File, TryLockError};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::Stdio;

use sotto_i18n::Text;

use crate::Home;
use crate::files::{self, At};
use crate::platform::{self, Process};

pub struct HostLock {
    file: File,
    path: PathBuf,
}

impl HostLock {
    /// `None` while a host holds it.
    pub fn take(home: &Home) -> Result<Option<Self>, Text> {
        let path = host_lock(home);
        let file = files::open_lock(&path)?;
        if !files::try_lock(&file).at(&path)? {
            return Ok(None);
        }
        file.set_len(0).at(&path)?;
        Ok(Some(Self { file, path }))
    }

    pub fn as_stdin(&self) -> Result<Stdio, Text> {
        Ok(self.file.try_clone().at(&self.path)?.into())
    }

    /// Leaves the lock to the host.
    pub fn hand_to(mut self, pid: u32) -> Result<(), Text> {
        let Some(host) = platform::process(pid) else { return Ok(()) };
        self.file.write_all(format!("{pid} {}", host.started).as_bytes()).at(&self.path)
    }
}

/// The host that holds the lock. Its start time tells it from a later process with the same id.
pub fn holder(home: &Home) -> Option<Process> {
    let path = host_lock(home);
    let record = is_held(&path).then(|| fs::read_to_string(&path).ok())??;
    let (pid, started) = record.split_once(' ')?;
    platform::process(pid.parse().ok()?).filter(|host| host.started == started)
}

/// Whether a host or an engine is alive on this home. An engine alone belongs to a host that is gone or the user's own.
pub fn is_busy(home: &Home) -> bool {
    is_held(&host_lock(home)) || is_held(&home.data_dir().join("engine.lock"))
}

/// Blocks while a host that Sotto started is alive on this home.
pub fn await_exit(home: &Home) {
    let _ = File::open(host_lock(home)).and_then(|file| file.lock_shared());
}

fn host_lock(home: &Home) -> PathBuf {
    home.data_dir().join("host.lock")
}

/// Asks for a shared lock, so that two who ask at once do not take each other for the holder.
fn is_held(path: &Path) -> bool {
    File::open(path).is_ok_and(|file| matches!(file.try_lock_shared(), Err(TryLockError::WouldBlock)))
}
