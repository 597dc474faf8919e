//! JSON-RPC 2.0, one frame per line.
//!
//! Two notifications extend it: `$/item` carries one streamed item of an open request, and `$/cancel` withdraws a
//! request. Every request gets exactly one response, a cancelled one too.

mod client;
pub(crate) mod frame;
mod server;
#[cfg(test)]
mod tests;

pub use client::Client;
pub use server::{Items, Router, refuse};
