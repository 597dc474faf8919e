//! Finds, fetches, starts and stops the DSH host.
//!
//! [`locate`] picks a home and a runtime. [`connect`] reaches the engine that serves that home, starting the host if
//! need be. The engine asks [`admit`] about everyone who connects.

mod admit;
mod files;
mod home;
mod install;
mod launch;
mod locate;
mod lock;
mod log;
mod pack;
mod profile;
mod runtime;
mod stop;
mod strings;
mod version;

pub use admit::{admit, mark_own_host};
pub use home::Home;
pub use install::install;
pub use launch::{connect, starting_environment};
pub use locate::{Location, Runtime, locate};
pub use lock::{await_exit, engine_lock};
pub use pack::pack;
pub use profile::Plugin;
pub use runtime::{executable, installed};
pub use stop::{running, stop};
pub use version::PINNED_VERSION;

/// Takes messages for the user while something slow goes on.
pub type Report<'a> = &'a mut dyn FnMut(sotto_i18n::Text);
