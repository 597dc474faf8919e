//! What differs between Linux, macOS and Windows, apart from the raw terminal and the files of a checkpoint.
//!
//! Each module has a file under `unix/` and one under `windows/`, with the same public items. The first says what
//! they do, and the second what is different there. Types that both use are below.

pub mod clipboard;
#[cfg_attr(unix, path = "unix/mod.rs")]
#[cfg_attr(windows, path = "windows/mod.rs")]
mod system;
#[cfg(test)]
mod tests;

use std::time::Duration;

/// With links resolved, and on Windows in the form that other programs understand.
pub use dunce::canonicalize as real_path;
pub use system::{console, files, folder, limits, lock, process, signals, socket};

/// A process that has not exited.
pub struct Process {
    pub pid: u32,
    pub parent: u32,
    pub group: u32,
    /// Differs between two processes that had the same id.
    pub started: String,
}

/// The process at the other end of a socket.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Peer {
    pub pid: Option<u32>,
    pub is_same_user: bool,
}

/// Since the Unix epoch.
#[derive(Debug)]
pub struct FileTimes {
    /// Of its content. Any program may set this.
    pub modified: Duration,
    /// Of its content, name or permissions.
    pub changed: Duration,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum EntryKind {
    File,
    Folder,
    Link,
    Other,
}

/// Tells a file from another of the same name, and from itself before a write.
#[derive(Debug, PartialEq)]
pub struct FileVersion {
    pub size: u64,
    pub hard_links: u64,
    identity: (u64, u64),
    written: Duration,
}
