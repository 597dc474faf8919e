//! Linux, where the host confines commands with bubblewrap or else Landlock.

use std::fs;
use std::io;
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::process::Command;

use procfs::process::LimitValue;
use rustix::process::{Resource, Rlimit};

use crate::Process;

/// Limits on file locks that only [`mark_lineage`] sets.
const MARKS: RangeInclusive<u64> = 0x5077_0000..=0x5077_ffff;

pub fn find(pid: u32) -> Option<Process> {
    describe(&open(pid)?)
}

pub fn all() -> io::Result<Vec<Process>> {
    let all = procfs::process::all_processes().map_err(io::Error::other)?;
    Ok(all.flatten().filter_map(|process| describe(&process)).collect())
}

fn open(pid: u32) -> Option<procfs::process::Process> {
    procfs::process::Process::new(pid.try_into().ok()?).ok()
}

fn describe(process: &procfs::process::Process) -> Option<Process> {
    // A process shows as a zombie as soon as its first thread has exited.
    let stat = process.stat().ok().filter(|stat| !matches!(stat.state, 'Z' | 'X') || stat.num_threads > 1)?;
    Some(Process {
        pid: stat.pid.try_into().ok()?,
        parent: stat.ppid.try_into().ok()?,
        group: stat.pgrp.try_into().ok()?,
        started: stat.starttime.to_string(),
    })
}

/// Marks the host in a way that its descendants inherit and cannot shed, by lowering the hard limit on file locks,
/// which Linux no longer enforces. Without it, [`is_sandboxed`] has one sign fewer to go by.
pub fn mark_lineage(host: u32) {
    let inherited = rustix::process::getrlimit(Resource::Locks).maximum;
    // A host started below another host needs a mark that the terminals around it do not have.
    let mark = Some(inherited.unwrap_or(u64::MAX).saturating_sub(1).min(*MARKS.end()));
    if let Some(host) = super::to_pid(host) {
        let _ = rustix::process::prlimit(Some(host), Resource::Locks, Rlimit { current: mark, maximum: mark });
    }
}

pub fn has_mark() -> bool {
    rustix::process::getrlimit(Resource::Locks).maximum.is_some_and(|limit| MARKS.contains(&limit))
}

/// Whether `pid` is confined in a way that this process is not. `None` if that cannot be told.
pub fn is_sandboxed(pid: u32) -> Option<bool> {
    Some(Confinement::of(pid)?.exceeds(&Confinement::of(std::process::id())?))
}

#[derive(Clone, Default)]
struct Confinement {
    pid_namespace: PathBuf,
    mount_namespace: PathBuf,
    user_namespace: PathBuf,
    no_new_privileges: bool,
    seccomp: bool,
    lock_limit: u64,
}

impl Confinement {
    fn of(pid: u32) -> Option<Self> {
        let process = open(pid)?;
        let status = process.status().ok()?;
        let namespace = |kind| fs::read_link(format!("/proc/{pid}/ns/{kind}")).ok();
        Some(Self {
            mount_namespace: namespace("mnt")?,
            // A kernel may be built without these two.
            pid_namespace: namespace("pid").unwrap_or_default(),
            user_namespace: namespace("user").unwrap_or_default(),
            no_new_privileges: status.nonewprivs? != 0,
            seccomp: status.seccomp.is_some_and(|mode| mode != 0),
            lock_limit: match process.limits().ok()?.max_file_locks.hard_limit {
                LimitValue::Unlimited => u64::MAX,
                LimitValue::Value(limit) => limit,
            },
        })
    }

    /// Both sandboxes set `no_new_privs`, for good. A peer without it is in neither, so it may differ from us as the
    /// terminal of a toolbox or a service does. Landlock shows in nothing else, so when we have the flag too, as in a
    /// hardened container, only the host's mark gives a command away.
    fn exceeds(&self, ours: &Self) -> bool {
        self.pid_namespace != ours.pid_namespace
            || self.no_new_privileges
                && (!ours.no_new_privileges
                    || self.mount_namespace != ours.mount_namespace
                    || self.user_namespace != ours.user_namespace
                    || self.seccomp && !ours.seccomp
                    || MARKS.contains(&ours.lock_limit) && self.lock_limit <= ours.lock_limit)
    }
}

/// Starts this very program again, even after an upgrade has replaced its file.
pub fn own_executable() -> io::Result<PathBuf> {
    Ok("/proc/self/exe".into())
}

/// Names this system if the host's ready-made runtime cannot run on it. The C library is asked for, since this program
/// may not be using it.
pub fn unfit_for_runtime() -> Option<String> {
    let answer = Command::new("getconf").arg("GNU_LIBC_VERSION").output().ok()?;
    unfit_c_library(String::from_utf8_lossy(&answer.stdout).trim())
}

fn unfit_c_library(name: &str) -> Option<String> {
    let Some(version) = name.strip_prefix("glibc ") else { return Some("Linux (musl)".into()) };
    let version: Vec<u32> = version.split('.').map_while(|part| part.parse().ok()).collect();
    (version < vec![2, 28]).then(|| format!("Linux ({name})"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_peer_more_confined_than_the_engine_is_sandboxed() {
        let terminal = Confinement { lock_limit: u64::MAX, ..Confinement::default() };
        let engine = Confinement { lock_limit: *MARKS.end(), ..terminal.clone() };
        let hardened = |base: &Confinement| Confinement { no_new_privileges: true, ..base.clone() };
        let toolbox = Confinement { mount_namespace: "m".into(), user_namespace: "u".into(), ..terminal.clone() };

        assert!(!terminal.exceeds(&engine));
        assert!(!toolbox.exceeds(&engine));
        assert!(!terminal.exceeds(&hardened(&engine)));
        assert!(!hardened(&terminal).exceeds(&hardened(&engine)));
        assert!(!hardened(&terminal).exceeds(&hardened(&terminal)));

        assert!(Confinement { pid_namespace: "p".into(), ..terminal.clone() }.exceeds(&engine));
        assert!(hardened(&terminal).exceeds(&engine));
        assert!(hardened(&toolbox).exceeds(&hardened(&engine)));
        assert!(hardened(&engine).exceeds(&hardened(&engine)));
        assert!(Confinement { seccomp: true, ..hardened(&terminal) }.exceeds(&hardened(&engine)));
    }

    #[test]
    fn the_runtime_needs_a_recent_glibc() {
        assert_eq!(unfit_c_library("glibc 2.28"), None);
        assert_eq!(unfit_c_library("glibc 2.40.9000"), None);
        assert_eq!(unfit_c_library("glibc 2.9"), Some("Linux (glibc 2.9)".into()));
        assert_eq!(unfit_c_library(""), Some("Linux (musl)".into()));
    }
}
