//! What differs between systems: permissions, telling a file's states apart, and acting within one open folder.

#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod system;

pub use system::{Folder, create_private, disk_bytes, is_unreachable, open, permissions, state, sync};
