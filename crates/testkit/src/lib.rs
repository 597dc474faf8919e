//! What it takes to try Sotto end to end without a key or a network: a scripted [`Model`] on loopback, a throwaway
//! [`World`] with the real host, and a [`Terminal`] and a [`Browser`] that show what a user would see.
//!
//! Every call blocks, and a failure is a panic that says what was expected and what was there instead. What runs
//! and watches processes needs Linux.

#[cfg(target_os = "linux")]
mod browser;
mod generated;
mod jev;
mod model;
#[cfg(target_os = "linux")]
mod peer;
mod site;
#[cfg(target_os = "linux")]
mod terminal;
mod wait;
#[cfg(target_os = "linux")]
mod world;

#[cfg(target_os = "linux")]
pub use alacritty_terminal::term::TermMode;
#[cfg(target_os = "linux")]
pub use browser::{Browser, Look};
pub use generated::{Manual, keep_current};
pub use jev::{Jev, JevReply, JevRequest};
pub use model::{Block, Gate, Kind, Message, Model, Reply, Request, Usage, code_pieces};
#[cfg(target_os = "linux")]
pub use peer::Peer;
#[cfg(target_os = "linux")]
pub use rustix::process::Signal;
pub use site::{Answer, Site};
#[cfg(target_os = "linux")]
pub use terminal::{Answers, CellStyle, Cursor, Options, Palette, Terminal, Termios};
pub use wait::eventually;
#[cfg(target_os = "linux")]
pub use world::{Output, Process, Role, Running, World};
