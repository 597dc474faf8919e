//! The ignore rules in force in a folder.

use std::fs;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use ignore::gitignore::{Gitignore, GitignoreBuilder};

/// A later file overrides an earlier one.
pub const FILES: [&str; 2] = [".gitignore", ".ignore"];

/// The outermost first.
#[derive(Clone)]
pub struct Ignores(Vec<Rc<Gitignore>>);

impl Ignores {
    /// The rules that a root gets from the user, its repository and the folders above it in that repository.
    pub fn above(root: &Path) -> Self {
        let top = root.ancestors().find(|folder| folder.join(".git").exists()).unwrap_or(root);
        let global = Self(vec![Rc::new(GitignoreBuilder::new(top).build_global().0)]);
        let mut ignores = global.with(top, &[read(&git_folder(top), "info/exclude")]);
        let between: Vec<_> = root.ancestors().take_while(|folder| folder.starts_with(top)).collect();
        for pair in between.windows(2).rev() {
            let (child, folder) = (pair[0], pair[1]);
            ignores = ignores.with(folder, &FILES.map(|name| read(folder, name)));
            // A folder that its repository ignores is no part of it, as under a home folder that ignores `*`.
            if ignores.matches(child, true) {
                return global;
            }
        }
        ignores
    }

    /// These rules, then those of a folder's own ignore files.
    pub fn with(&self, folder: &Path, files: &[String]) -> Self {
        let mut builder = GitignoreBuilder::new(folder);
        for line in files.iter().flat_map(|file| file.trim_start_matches('\u{feff}').lines()) {
            // Git skips a line that it cannot read, too.
            let _ = builder.add_line(None, line);
        }
        let own = builder.build().ok().filter(|own| !own.is_empty()).map(Rc::new);
        Self(self.0.iter().cloned().chain(own).collect())
    }

    pub fn matches(&self, path: &Path, is_folder: bool) -> bool {
        let mut verdicts = self.0.iter().rev().map(|rules| rules.matched(path, is_folder));
        verdicts.find(|verdict| !verdict.is_none()).is_some_and(|verdict| verdict.is_ignore())
    }
}

/// In a submodule or a linked worktree `.git` is a file that names a folder, and a worktree's names the shared one.
fn git_folder(top: &Path) -> PathBuf {
    let own = top.join(read(top, ".git").strip_prefix("gitdir:").map_or(".git", str::trim));
    own.join(read(&own, "commondir").trim())
}

fn read(folder: &Path, name: &str) -> String {
    fs::read_to_string(folder.join(name)).unwrap_or_default()
}
