//! Git's rules for what to ignore. In every list of them, a later one wins.

use std::path::{Path, PathBuf};
use std::{env, fs};

use ignore::Match;
pub use ignore::gitignore::Gitignore;
use ignore::gitignore::{GitignoreBuilder, gitconfig_excludes_path};

use crate::head::git_folders;

/// Only a pattern for every name matches this one.
const ANY_NAME: &str = "\u{1}\u{2}\u{3}";

/// Those of the repository that `root` is a part of, or else the user's own. `files` names a folder's ignore files.
pub fn above(root: &Path, files: &[&str]) -> Vec<Gitignore> {
    let top = root.ancestors().find(|folder| folder.join(".git").exists()).unwrap_or(root);
    let mut way: Vec<_> = root.ancestors().take_while(|folder| folder.starts_with(top)).collect();
    way.reverse();
    let mut sources: Vec<_> = repository_files(top).map(|file| (top, read(&file))).collect();
    let mut rules: Vec<_> = sources.iter().map(|(base, text)| build(base, text.lines())).collect();
    let mut is_root_ignored = false;
    for (folder, next) in way.iter().zip(&way[1..]) {
        let text = Vec::from_iter(files.iter().map(|name| read(&folder.join(name)))).join("\n");
        rules.push(build(folder, text.lines()));
        sources.push((folder, text));
        is_root_ignored |= ignores(rules.iter(), next, true);
    }
    // Such as a project in a home whose repository ignores `*`. It is no part of that repository.
    if is_root_ignored { sources.iter().map(|(base, text)| sparing(root, base, text)).collect() } else { rules }
}

/// The user's global ones, which a repository's own `core.excludesFile` would replace.
pub fn of_user(root: &Path) -> Gitignore {
    sparing(root, root, &gitconfig_excludes_path().map(|file| read(&file)).unwrap_or_default())
}

pub fn of_repository(top: &Path) -> Vec<Gitignore> {
    repository_files(top).map(|file| build(top, read(&file).lines())).collect()
}

pub fn of_folder(folder: &Path) -> Gitignore {
    of_texts(folder, &[read(&folder.join(".gitignore"))])
}

/// From a folder's ignore files, which the caller has read.
pub fn of_texts(folder: &Path, files: &[String]) -> Gitignore {
    build(folder, files.iter().flat_map(|file| file.trim_start_matches('\u{feff}').lines()))
}

pub fn ignores<'a>(rules: impl DoubleEndedIterator<Item = &'a Gitignore>, path: &Path, is_folder: bool) -> bool {
    let mut verdicts = rules.rev().map(|rules| rules.matched(path, is_folder));
    verdicts.find(|verdict| !verdict.is_none()).is_some_and(|verdict| verdict.is_ignore())
}

/// Without the patterns that take in all of `root`. Those that name something, such as a secret, still hold.
fn sparing(root: &Path, base: &Path, text: &str) -> Gitignore {
    let takes_all = |line: &str| matches!(build(base, [line]).matched(root.join(ANY_NAME), true), Match::Ignore(_));
    build(base, text.lines().filter(|line| !(line.contains('*') && takes_all(line))))
}

fn repository_files(top: &Path) -> impl Iterator<Item = PathBuf> {
    let (git, common) = git_folders(top);
    let own = [git.join("config.worktree"), common.join("config")].iter().find_map(|file| excludes_file(&read(file)));
    own.map(|file| top.join(file)).or_else(gitconfig_excludes_path).into_iter().chain([common.join("info/exclude")])
}

/// The value of `core.excludesFile`.
fn excludes_file(config: &str) -> Option<PathBuf> {
    let (mut is_core, mut found) = (false, None);
    for mut line in config.lines().map(str::trim) {
        if let Some((section, rest)) = line.strip_prefix('[').and_then(|line| line.split_once(']')) {
            (is_core, line) = (section.eq_ignore_ascii_case("core"), rest);
        }
        let setting =
            line.split_once('=').filter(|(key, _)| is_core && key.trim().eq_ignore_ascii_case("excludesfile"));
        found = setting.map(|(_, value)| value.trim()).or(found);
    }
    let value = match found?.strip_prefix('"') {
        Some(quoted) => quoted.split('"').next()?,
        None => found?.split(['#', ';']).next()?.trim_end(),
    };
    Some(value.strip_prefix("~/").and_then(|rest| Some(env::home_dir()?.join(rest))).unwrap_or_else(|| value.into()))
}

fn read(file: &Path) -> String {
    // Opening a pipe would never return.
    let bytes = file.is_file().then(|| fs::read(file).ok()).flatten().unwrap_or_default();
    String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}').to_owned()
}

/// As in Git, a line that is no pattern is skipped.
fn build<'a>(base: &Path, lines: impl IntoIterator<Item = &'a str>) -> Gitignore {
    let mut builder = GitignoreBuilder::new(base);
    for line in lines {
        let _ = builder.add_line(None, line);
    }
    builder.build().unwrap_or_else(|_| Gitignore::empty())
}
