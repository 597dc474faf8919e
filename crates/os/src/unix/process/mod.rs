//! Finds, examines, detaches and ends processes.

#[cfg_attr(target_os = "linux", path = "linux.rs")]
#[cfg_attr(target_os = "macos", path = "macos.rs")]
mod kernel;

use std::os::unix::process::CommandExt;
use std::process::{Child, Command};

use rustix::process::{Pid, Signal};

pub use self::kernel::{all, find, has_mark, is_sandboxed, mark_lineage, own_executable, unfit_for_runtime};

/// Gives freed memory back to the system. glibc would keep what a large job has used for as long as we run.
#[allow(unsafe_code)]
pub fn release_memory() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    {
        // SAFETY: this is its signature in `malloc.h`, and any thread may call it with any value.
        unsafe extern "C" {
            safe fn malloc_trim(pad: usize) -> std::ffi::c_int;
        }
        malloc_trim(0);
    }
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

/// Asks the process to end in good order.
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
