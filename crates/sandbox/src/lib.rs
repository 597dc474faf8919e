//! A frozen, secret-masked copy of a workspace, and programs that query it.
//!
//! A [`Snapshot`] answers `read`, `grep` and `glob`, and issues a [`Receipt`] for what it shows, so that a quote can be
//! checked later. A [`Program`] makes those queries from JavaScript, in a child process that holds no file itself.

mod ledger;
mod parallel;
mod program;
mod query;
pub mod secrets;
mod snapshot;

pub use ledger::{BadCitation, Evidence, Holder, Kind, Ledger, Receipt, is_quoted};
pub use program::{ErrorKind, MANUAL, Program, ProgramError, ReviewTime, worker};
pub use snapshot::{CaptureError, Scope, Snapshot, Summary};

/// In Unix milliseconds.
fn now() -> u64 {
    jiff::Timestamp::now().as_millisecond().unsigned_abs()
}
