//! Everything that depends on the operating system, apart from the socket's type.

#[cfg_attr(target_os = "linux", path = "platform/linux.rs")]
#[cfg_attr(target_os = "macos", path = "platform/macos.rs")]
mod system;

use std::io;
use std::os::unix::fs::{DirBuilderExt, MetadataExt};
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command};

use rustix::process::{Pid, Signal};

pub use self::system::{check_runtime_support, has_mark, is_sandboxed, mark_lineage, process, processes};

/// A process that has not exited.
pub struct Process {
    pub pid: u32,
    pub parent: u32,
    pub group: u32,
    /// Differs between two processes that had the same id.
    pub started: String,
}

pub fn user() -> u32 {
    rustix::process::geteuid().as_raw()
}

pub fn create_private_dir(path: &Path) -> io::Result<()> {
    std::fs::DirBuilder::new().recursive(true).mode(0o700).create(path)
}

/// Whether this is a folder, not a link to one, that is ours and closed to everyone else.
pub fn is_private_dir(path: &Path) -> bool {
    path.symlink_metadata().is_ok_and(|dir| dir.is_dir() && dir.uid() == user() && dir.mode() & 0o077 == 0)
}

/// Changes whenever the file does. Package managers may give every release the same size and modification time.
pub fn file_stamp(path: &Path) -> Option<String> {
    let file = path.metadata().ok()?;
    Some(format!("{} {} {} {}.{}", file.ino(), file.len(), file.mtime(), file.ctime(), file.ctime_nsec()))
}

/// Gives the command a session of its own, with no terminal and none of the descriptors that we inherited.
#[allow(unsafe_code)]
pub fn detach(command: &mut Command) -> &mut Command {
    // SAFETY: between fork and exec only async-signal-safe calls are allowed. Both of these are, and neither allocates.
    unsafe {
        command.pre_exec(|| {
            close_fds::set_fds_cloexec(3, &[]);
            rustix::process::setsid()?;
            Ok(())
        })
    }
}

pub fn terminate(pid: u32) {
    signal(pid, Signal::TERM);
}

pub fn kill(pid: u32) {
    signal(pid, Signal::KILL);
}

/// Kills a detached child and whatever it started. Callers notice a failure by the process living on.
pub fn kill_group(child: &Child) {
    let _ = rustix::process::kill_process_group(Pid::from_child(child), Signal::KILL);
}

fn signal(pid: u32, signal: Signal) {
    if let Some(pid) = to_pid(pid) {
        let _ = rustix::process::kill_process(pid, signal);
    }
}

fn to_pid(pid: u32) -> Option<Pid> {
    Pid::from_raw(pid.try_into().ok()?)
}
