//! The ignore rules in force in a folder.

use std::path::Path;
use std::rc::Rc;

use sotto_git::rules::{self, Gitignore};

/// A later file overrides an earlier one.
pub const FILES: [&str; 2] = [".gitignore", ".ignore"];

/// The outermost first.
#[derive(Clone)]
pub struct Ignores(Rc<[Rc<Gitignore>]>);

impl Ignores {
    /// The rules that a root gets from the user, its repository and the folders above it in that repository.
    pub fn above(root: &Path) -> Self {
        Self([rules::of_user(root)].into_iter().chain(rules::above(root, &FILES)).map(Rc::new).collect())
    }

    /// These rules, then those of a folder's own ignore files.
    pub fn with(&self, folder: &Path, files: &[String]) -> Self {
        if files.is_empty() {
            return self.clone();
        }
        Self(self.0.iter().cloned().chain([Rc::new(rules::of_texts(folder, files))]).collect())
    }

    pub fn matches(&self, path: &Path, is_folder: bool) -> bool {
        rules::ignores(self.0.iter().map(Rc::as_ref), path, is_folder)
    }
}
