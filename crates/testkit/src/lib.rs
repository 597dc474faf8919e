//! What it takes to try Sotto end to end without a key or a network: a scripted [`Model`] on loopback, a throwaway
//! [`World`] with the real host, and a [`Terminal`] and a [`Browser`] that show what a user would see.
//!
//! Every call blocks, and a failure is a panic that says what was expected and what was there instead.

mod browser;
mod generated;
mod jev;
mod model;
mod peer;
mod site;
mod terminal;
mod wait;
mod world;

pub use alacritty_terminal::term::TermMode;
pub use browser::{Browser, Look};
pub use generated::{Manual, keep_current};
pub use jev::{Jev, JevReply, JevRequest};
pub use model::{Block, Gate, Kind, Message, Model, Reply, Request, Usage, code_pieces};
pub use peer::Peer;
pub use rustix::process::Signal;
pub use site::{Answer, Site};
pub use terminal::{Answers, CellStyle, Cursor, Options, Palette, Terminal, Termios};
pub use wait::eventually;
pub use world::{Output, Process, Role, Running, World};
