//! Requests to stop. Once one is listened for, it no longer ends the process.

use std::io;

use tokio::signal::unix::{Signal, SignalKind, signal};

/// Ctrl+C.
pub fn interrupts() -> io::Result<Signal> {
    signal(SignalKind::interrupt())
}

/// What [`terminate`](super::process::terminate) sends.
pub fn terminations() -> io::Result<Signal> {
    signal(SignalKind::terminate())
}
