//! Finds and measures a world's processes through `/proc`.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use rustix::process::{Pid, kill_process};

use crate::Signal;

/// Its figures are read when asked for, and are zero once the process has gone.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Process {
    pub pid: u32,
    pub role: Role,
    pub args: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Host,
    Engine,
    /// Terminals, scripts and the agent's commands.
    Other,
}

impl Process {
    pub fn signal(&self, signal: Signal) {
        self::signal(self.pid, signal);
    }

    /// CPU time of all its threads. The clock is exact, where `/proc` counts in steps of 10 ms.
    pub fn cpu(&self) -> Duration {
        cfg_select! {
            target_os = "linux" => {
                let clock = nix::time::clock_getcpuclockid(nix::unistd::Pid::from_raw(self.pid.cast_signed()));
                clock.and_then(nix::time::clock_gettime).map_or(Duration::ZERO, Duration::from)
            }
            _ => { Duration::ZERO }
        }
    }

    /// Resident memory, with shared pages divided among those who share them.
    pub fn pss_mib(&self) -> f64 {
        field(&self.folder().join("smaps_rollup"), "Pss:") as f64 / 1024.0
    }

    pub fn rss_mib(&self) -> f64 {
        field(&self.folder().join("status"), "VmRSS:") as f64 / 1024.0
    }

    /// The most memory that it ever had resident, shared pages counted in full.
    pub fn peak_rss_mib(&self) -> f64 {
        field(&self.folder().join("status"), "VmHWM:") as f64 / 1024.0
    }

    /// How often its live threads have gone to sleep, which they do once for each time that they wake.
    pub fn wakeups(&self) -> u64 {
        entries(&self.folder().join("task")).map(|task| field(&task.join("status"), "voluntary_ctxt_switches:")).sum()
    }

    fn folder(&self) -> PathBuf {
        format!("/proc/{}", self.pid).into()
    }
}

/// A process that has already gone is no error.
pub(crate) fn signal(pid: u32, signal: Signal) {
    if let Some(pid) = Pid::from_raw(pid.cast_signed()) {
        kill_process(pid, signal).ok();
    }
}

pub(super) fn under(root: &Path) -> Vec<Process> {
    let is_inside = |variable: &String| matches!(variable.split_once('='), Some(("HOME" | "DSH_HOME", path)) if Path::new(path).starts_with(root));
    let process = |folder: PathBuf| {
        let pid = folder.file_name()?.to_str()?.parse().ok()?;
        strings(&folder.join("environ")).iter().find(|variable| is_inside(variable))?;
        let args = strings(&folder.join("cmdline"));
        let role = match args.get(1).map(String::as_str) {
            Some("engine") => Role::Engine,
            _ if args.iter().any(|arg| arg == "--profile") => Role::Host,
            _ => Role::Other,
        };
        Some(Process { pid, role, args })
    };
    entries(Path::new("/proc")).filter_map(process).collect()
}

fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path())
}

fn strings(file: &Path) -> Vec<String> {
    String::from_utf8_lossy(&fs::read(file).unwrap_or_default()).split_terminator('\0').map(str::to_owned).collect()
}

fn field(file: &Path, name: &str) -> u64 {
    let text = fs::read_to_string(file).unwrap_or_default();
    text.lines().find_map(|line| line.strip_prefix(name)?.split_whitespace().next()?.parse().ok()).unwrap_or_default()
}
