//! Linux and macOS.

pub mod console;
pub mod files;
pub mod folder;
pub mod limits;
pub mod lock;
pub mod process;
pub mod signals;
pub mod socket;

use std::time::Duration;

fn user() -> u32 {
    rustix::process::geteuid().as_raw()
}

fn since_epoch(seconds: i64, nanoseconds: i64) -> Duration {
    Duration::new(seconds.try_into().unwrap_or(0), nanoseconds.try_into().unwrap_or(0))
}
