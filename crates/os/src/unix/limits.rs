//! Limits for a process that needs nothing but its standard streams.

use std::io;
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;

use rustix::process::{Resource, Rlimit, Signal, getrlimit, setrlimit};

/// From now on this process can neither open a file or socket nor start another.
pub fn confine_self(memory_bytes: usize, cpu_seconds: u32) -> io::Result<()> {
    let lower = |resource, current: u64, maximum: u64| {
        let ceiling = getrlimit(resource).maximum.unwrap_or(u64::MAX);
        setrlimit(resource, Rlimit { current: Some(current.min(ceiling)), maximum: Some(maximum.min(ceiling)) })
    };
    // macOS refuses a limit on address space.
    if cfg!(target_os = "linux") {
        lower(Resource::As, memory_bytes as u64, memory_bytes as u64)?;
    }
    lower(Resource::Cpu, cpu_seconds.into(), u64::from(cpu_seconds) + 1)?;
    let none = [Resource::Core, Resource::Fsize, Resource::Nofile, Resource::Nproc];
    Ok(none.into_iter().try_for_each(|resource| lower(resource, 0, 0))?)
}

pub fn ran_out_of_time(status: ExitStatus) -> bool {
    status.signal() == Some(Signal::XCPU.as_raw())
}
