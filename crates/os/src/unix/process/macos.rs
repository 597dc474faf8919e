//! macOS, where the host confines commands with Seatbelt.

pub use std::env::current_exe as own_executable;
use std::ffi::{c_char, c_int};
use std::io;
use std::process::Command;

use crate::Process;

pub fn find(pid: u32) -> Option<Process> {
    ps(&["-p", &pid.to_string()]).ok()?.pop()
}

pub fn all() -> io::Result<Vec<Process>> {
    ps(&["-A"])
}

fn ps(selection: &[&str]) -> io::Result<Vec<Process>> {
    let mut command = Command::new("/bin/ps");
    // The start time is compared between terminals, so it must not follow their language or time zone.
    command.env("LC_ALL", "C").env("TZ", "UTC").args(selection);
    for column in ["pid=", "ppid=", "pgid=", "state=", "lstart="] {
        command.args(["-o", column]);
    }
    Ok(String::from_utf8_lossy(&command.output()?.stdout).lines().filter_map(describe).collect())
}

fn describe(row: &str) -> Option<Process> {
    let [pid, parent, group, state, started @ ..] = &row.split_whitespace().collect::<Vec<_>>()[..] else {
        return None;
    };
    let (pid, parent, group) = (pid.parse().ok()?, parent.parse().ok()?, group.parse().ok()?);
    (!state.starts_with('Z')).then(|| Process { pid, parent, group, started: started.join(" ") })
}

/// Seatbelt can be seen from outside, so the host needs no mark.
pub fn mark_lineage(_host: u32) {}

pub fn has_mark() -> bool {
    false
}

/// Whether `pid` is in a sandbox. `None` if that cannot be told.
#[allow(unsafe_code)]
pub fn is_sandboxed(pid: u32) -> Option<bool> {
    unsafe extern "C" {
        fn sandbox_check(pid: c_int, operation: *const c_char, filter: c_int, ...) -> c_int;
    }
    // SAFETY: with no operation and no filter the call reads no memory and takes no further arguments.
    match unsafe { sandbox_check(pid.try_into().ok()?, std::ptr::null(), 0) } {
        ..0 => None,
        answer => Some(answer != 0),
    }
}

pub fn unfit_for_runtime() -> Option<String> {
    let answer = Command::new("/usr/bin/sw_vers").arg("-productVersion").output().ok()?;
    let version = String::from_utf8_lossy(&answer.stdout);
    (version.split('.').next()?.parse::<u32>().ok()? < 14).then(|| format!("macOS {}", version.trim()))
}
