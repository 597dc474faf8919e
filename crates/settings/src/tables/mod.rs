//! The settings themselves, a table for each feature.

mod advisor;
mod branches;
mod clarify;
mod explain;
mod general;
mod keys;
mod review;
mod rewrite;

pub use advisor::*;
pub use branches::*;
pub use clarify::*;
pub use explain::*;
pub use general::*;
pub use keys::*;
pub use review::*;
pub use rewrite::*;
