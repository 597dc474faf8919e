//! The crate against shell scripts that stand in for `dsh`, `pip` and `uv`.

#![cfg(unix)]

mod admit;
mod install;
mod launch;
mod locate;
mod user;
