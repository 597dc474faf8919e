//! The settings, as the engine and the browser's form need them.

mod watch;

pub use watch::Watcher;
