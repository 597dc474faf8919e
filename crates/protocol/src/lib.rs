//! The wire between clients, the engine and the plugin, defined once.
//!
//! Clients and the plugin call the engine, and the engine calls the plugin. Nothing else is sent: what is pushed is an item
//! of a streaming request, so it stops when that request is cancelled.

/// The derives and naming of every wire type.
macro_rules! wire {
    ($(#[$attribute:meta])* pub enum $($rest:tt)*) => {
        wire!(@derive #[serde(rename_all_fields = "camelCase")] $(#[$attribute])* pub enum $($rest)*);
    };
    ($(#[$attribute:meta])* pub struct $($rest:tt)*) => {
        wire!(@derive $(#[$attribute])* pub struct $($rest)*);
    };
    (@derive $item:item) => {
        #[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
        #[cfg_attr(test, derive(ts_rs::TS))]
        #[serde(rename_all = "camelCase")]
        $item
    };
}

pub mod advisor;
pub mod branches;
pub mod btw;
pub mod clarify;
pub mod compat;
pub mod controls;
pub mod decision;
pub mod doctor;
pub mod explain;
mod failure;
pub mod files;
pub mod handover;
pub mod host;
pub mod jev;
pub mod library;
mod methods;
pub mod reading;
pub mod renewal;
pub mod review;
pub mod rpc;
pub mod session;
pub mod settings;
pub mod setup;
pub mod side_call;
mod strings;
pub mod transcript;
#[cfg(test)]
mod typescript;
pub mod web;

pub use failure::{Category, Failure, Result};
pub use methods::Method;

/// Raised whenever a peer built before the change could misread one built after it.
pub const VERSION: u32 = 1;

/// The longest prompt, in bytes. Even with every byte escaped it fits in one frame.
pub const MAX_PROMPT_BYTES: usize = 8 << 20;
