//! The settings, as the engine and the browser's form need them.

mod form;
mod strings;
mod watch;

pub use form::routes;
pub use watch::Watcher;
