//! Where a repository keeps its data, and what it has checked out.

use std::fs;
use std::path::{Path, PathBuf};

/// Such as `main 1a2b3c4d5e`, or the commit alone when no branch is checked out.
pub fn git_head(folder: &Path) -> Option<String> {
    let top = folder.ancestors().find(|folder| folder.join(".git").exists())?;
    let (git, common) = git_folders(top);
    let head = line(&git.join("HEAD"))?;
    let short = |commit: &str| commit.chars().take(10).collect::<String>();
    let Some(reference) = head.strip_prefix("ref: ") else { return Some(short(&head)) };

    let packed = || {
        let all = line(&common.join("packed-refs"))?;
        all.lines().find_map(|row| row.split_once(' ').filter(|(_, name)| *name == reference)).map(|(id, _)| short(id))
    };
    let commit = line(&common.join(reference)).map(|commit| short(&commit)).or_else(packed).unwrap_or_default();
    Some(format!("{} {commit}", reference.trim_start_matches("refs/heads/")).trim_end().to_owned())
}

/// The working tree's own data, and what it shares with the repository's other working trees.
pub fn git_folders(top: &Path) -> (PathBuf, PathBuf) {
    // In a linked worktree or a submodule, `.git` is a file that names the folder.
    let linked = line(&top.join(".git")).and_then(|line| Some(top.join(line.strip_prefix("gitdir: ")?)));
    let git = linked.unwrap_or_else(|| top.join(".git"));
    let common = line(&git.join("commondir")).map_or(git.clone(), |common| git.join(common));
    (git, common)
}

/// Git knows its data by what the folder holds, whatever it is called.
pub fn is_git_data(has: impl Fn(&str) -> bool) -> bool {
    ["HEAD", "objects", "refs"].into_iter().all(has)
}

fn line(file: &Path) -> Option<String> {
    Some(file)
        .filter(|file| file.is_file())
        .and_then(|file| fs::read_to_string(file).ok())
        .map(|text| text.trim().into())
}
