//! The terminal client: a projection of what the engine reports, plus the draft.
//!
//! One thread owns [`app::App`] and the terminal. Everything else (input, the engine, rendering) posts closures to it,
//! so a feature is a file of functions on `App` and there is no list of messages to extend.

mod advisor;
mod app;
mod attention;
mod branches;
mod btw;
mod clarify;
mod commands;
mod completion;
mod controls;
mod conversation;
mod display;
mod drafts;
mod editing;
mod explain;
mod images;
mod jev;
mod keymap;
mod library;
mod link;
#[cfg(test)]
mod manual;
mod outbox;
mod panels;
mod plain;
mod queue;
mod reading;
mod review;
mod rewrite;
mod strings;
mod style;
mod transcript;
mod views;
mod web;

use std::path::PathBuf;
use std::sync::Arc;

pub use advisor::answered_by;
pub use app::run;
pub use clarify::alone as clarify_alone;
pub use jev::lines as jev_lines;
pub use keymap::{Keymap, parse_keys};
use sotto_i18n::Text;
use sotto_os::socket::Socket;
use sotto_protocol::renewal::Renewal;
use sotto_protocol::session::Which;
pub use views::usage::lines as usage_lines;
pub use web::open_in_browser;

pub struct Options {
    pub data_dir: PathBuf,
    /// The working folder of new sessions.
    pub folder: String,
    pub start: Start,
    /// Sent as soon as the host is up.
    pub prompt: Option<String>,
    pub notice: Option<Text>,
    /// Append-only text, for a screen reader.
    pub plain: bool,
    pub dial: Dial,
}

pub enum Start {
    New,
    Resume(Which),
    Pick,
}

/// Reaches the engine, fetching and starting the host if need be, and reports steps and warnings. It may block for minutes.
pub type Dial =
    Arc<dyn Fn(Option<Renewal>, &mut dyn FnMut(Text), &mut dyn FnMut(Text)) -> Result<Socket, Text> + Send + Sync>;
