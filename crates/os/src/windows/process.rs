//! Processes on Windows, where the host confines commands with a restricted token of low integrity.

pub use std::env::current_exe as own_executable;
use std::io;
use std::os::windows::io::{AsRawHandle, OwnedHandle};
use std::os::windows::process::CommandExt;
use std::process::{Child, Command};
use std::ptr::null_mut;

use windows_sys::Win32::Foundation::{FILETIME, HANDLE_FLAG_INHERIT, SetHandleInformation, WAIT_TIMEOUT};
use windows_sys::Win32::System::Diagnostics::ToolHelp::{
    CreateToolhelp32Snapshot, PROCESSENTRY32W, Process32FirstW, Process32NextW, TH32CS_SNAPPROCESS,
};
use windows_sys::Win32::System::JobObjects::{
    JOB_OBJECT_LIMIT_BREAKAWAY_OK, JOBOBJECT_BASIC_LIMIT_INFORMATION, JobObjectBasicLimitInformation,
    QueryInformationJobObject,
};
use windows_sys::Win32::System::Threading::{
    CREATE_BREAKAWAY_FROM_JOB, CREATE_NO_WINDOW, GetProcessTimes, OpenProcess, PROCESS_QUERY_LIMITED_INFORMATION,
    PROCESS_SYNCHRONIZE, PROCESS_TERMINATE, TerminateProcess, WaitForSingleObject,
};

use super::security::Identity;
use super::{own, signals};
use crate::Process;

pub fn find(pid: u32) -> Option<Process> {
    list().ok()?.iter().find(|entry| entry.th32ProcessID == pid).and_then(describe)
}

pub fn all() -> io::Result<Vec<Process>> {
    Ok(list()?.iter().filter_map(describe).collect())
}

/// The command gets a console of its own that is never shown, and which its children share.
pub fn detach(command: &mut Command) -> &mut Command {
    // Every child gets every inheritable handle, and whoever reads our output would wait for this one to exit.
    for stream in [io::stdin().as_raw_handle(), io::stdout().as_raw_handle(), io::stderr().as_raw_handle()] {
        // SAFETY: the call checks the handle. A child that is meant to have the stream is given a copy.
        unsafe { SetHandleInformation(stream, HANDLE_FLAG_INHERIT, 0) };
    }
    command.creation_flags(CREATE_NO_WINDOW | if may_leave_job() { CREATE_BREAKAWAY_FROM_JOB } else { 0 })
}

/// The heap does this by itself.
pub fn release_memory() {}

/// A launcher such as `dsh.cmd` does not listen, so those below it are asked.
pub fn terminate(pid: u32) {
    if signals::send_termination(pid).is_err() {
        children(pid).for_each(terminate);
    }
}

pub fn kill(pid: u32) {
    if let Ok(process) = open(pid, PROCESS_TERMINATE) {
        // SAFETY: the handle is open.
        unsafe { TerminateProcess(process.as_raw_handle(), 1) };
    }
}

pub fn kill_group(child: &Child) {
    let mut doomed = vec![child.id()];
    while let Some(pid) = doomed.pop() {
        doomed.extend(children(pid));
        kill(pid);
    }
}

/// A token can be seen from outside, so the host needs no mark.
pub fn mark_lineage(_host: u32) {}

pub fn has_mark() -> bool {
    false
}

/// This also keeps an ordinary process from giving orders to an engine that runs as administrator.
pub fn is_sandboxed(pid: u32) -> Option<bool> {
    let (theirs, ours) = (Identity::of(pid).ok()?, Identity::ours().ok()?);
    Some(theirs.is_restricted || theirs.integrity < ours.integrity)
}

/// The runtime needs Windows 10, and so does this program.
pub fn unfit_for_runtime() -> Option<String> {
    None
}

pub(super) fn open(pid: u32, access: u32) -> io::Result<OwnedHandle> {
    // SAFETY: the call takes no pointer.
    unsafe { own(OpenProcess(access, 0, pid)) }
}

fn children(parent: u32) -> impl Iterator<Item = u32> {
    all().into_iter().flatten().filter(move |process| process.parent == parent).map(|process| process.pid)
}

fn list() -> io::Result<Vec<PROCESSENTRY32W>> {
    let mut entry = PROCESSENTRY32W { dwSize: size_of::<PROCESSENTRY32W>() as u32, ..Default::default() };
    let mut entries = Vec::new();
    // SAFETY: `entry` states its size.
    unsafe {
        let snapshot = own(CreateToolhelp32Snapshot(TH32CS_SNAPPROCESS, 0))?;
        let mut found = Process32FirstW(snapshot.as_raw_handle(), &mut entry);
        while found != 0 {
            entries.push(entry);
            found = Process32NextW(snapshot.as_raw_handle(), &mut entry);
        }
    }
    Ok(entries)
}

/// There are no groups to list, so each process leads its own.
fn describe(entry: &PROCESSENTRY32W) -> Option<Process> {
    let (pid, started) = (entry.th32ProcessID, start_of(entry.th32ProcessID)?);
    // An orphan keeps its parent's id, which may since have gone to a stranger.
    let parent = Some(entry.th32ParentProcessID).filter(|parent| start_of(*parent).is_some_and(|at| at <= started));
    Some(Process { pid, parent: parent.unwrap_or(0), group: pid, started: started.to_string() })
}

/// `None` if it has exited, or is closed to us.
fn start_of(pid: u32) -> Option<u64> {
    let process = open(pid, PROCESS_QUERY_LIMITED_INFORMATION | PROCESS_SYNCHRONIZE).ok()?;
    let [mut start, mut exit, mut kernel, mut user] = [FILETIME::default(); 4];
    // SAFETY: the handle is open.
    let lives = unsafe {
        GetProcessTimes(process.as_raw_handle(), &mut start, &mut exit, &mut kernel, &mut user) != 0
            && WaitForSingleObject(process.as_raw_handle(), 0) == WAIT_TIMEOUT
    };
    lives.then(|| u64::from(start.dwHighDateTime) << 32 | u64::from(start.dwLowDateTime))
}

/// An SSH session's job ends all its processes with it. Asking to leave a job that forbids it fails the start.
fn may_leave_job() -> bool {
    let mut limits = JOBOBJECT_BASIC_LIMIT_INFORMATION::default();
    let (class, size) = (JobObjectBasicLimitInformation, size_of_val(&limits) as u32);
    // SAFETY: `limits` is what this class fills, and no handle means our own job. Outside any, it stays zero.
    unsafe { QueryInformationJobObject(null_mut(), class, (&raw mut limits).cast(), size, null_mut()) };
    limits.LimitFlags & JOB_OBJECT_LIMIT_BREAKAWAY_OK != 0
}
