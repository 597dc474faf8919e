//! A user's repository, read from its files, since running Git can run the repository's code.

mod head;
pub mod rules;

pub use head::{git_head, is_git_data};
