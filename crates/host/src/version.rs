//! Asks a `dsh` for its version, and remembers the answer because asking takes a fifth of a second.

use std::fs;
use std::io::{Read, Seek};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use semver::Version;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use sotto_os::process;

use crate::files;

/// The host that Sotto fetches and is tested against, and the oldest that it supports.
pub const PINNED_VERSION: &str = "0.2.1-rc.2";

const PATIENCE: Duration = Duration::from_secs(5);

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Answer {
    Pinned,
    Newer(String),
    Older(String),
    /// It ran and printed something else, as Debian's unrelated `dsh` does.
    NotDsh,
    /// It failed or hung, so it may be any version.
    Silent,
}

impl Answer {
    pub fn is_supported(&self) -> bool {
        matches!(self, Self::Pinned | Self::Newer(_))
    }

    fn parse(output: &str) -> Self {
        let pinned = Version::parse(PINNED_VERSION).expect("the pinned version is valid");
        let Some(version) = output.lines().find_map(|line| Version::parse(line.trim()).ok()) else {
            return Self::NotDsh;
        };
        match version.cmp_precedence(&pinned) {
            std::cmp::Ordering::Less => Self::Older(version.to_string()),
            std::cmp::Ordering::Equal => Self::Pinned,
            std::cmp::Ordering::Greater => Self::Newer(version.to_string()),
        }
    }

    /// A version manager's shim stays the same while what it runs changes, and silence may have been a busy machine.
    fn shelf_life(&self) -> Duration {
        if *self == Self::Silent { Duration::from_mins(5) } else { Duration::from_hours(24) }
    }
}

pub fn of(dsh: &Path) -> Answer {
    remembered(dsh).unwrap_or_else(|| ask(dsh))
}

pub fn remembered(dsh: &Path) -> Option<Answer> {
    let note = note_for(dsh)?;
    let (stamp, answer): (String, Answer) = serde_json::from_slice(&fs::read(&note).ok()?).ok()?;
    let age = note.metadata().ok()?.modified().ok()?.elapsed().ok()?;
    (stamp == file_stamp(dsh)? && age < answer.shelf_life()).then_some(answer)
}

pub fn ask(dsh: &Path) -> Answer {
    let stamp = file_stamp(dsh);
    let answer = run(dsh).map_or(Answer::Silent, |output| Answer::parse(&output));
    if let Some(note) = note_for(dsh) {
        // The note's age counts, so an equal one is replaced too. Without a note we only ask again.
        let _ = fs::remove_file(&note);
        let _ = files::write_if_changed(&note, &serde_json::json!([stamp, answer]).to_string());
    }
    answer
}

/// Changes whenever the file does. Package managers may give every release the same size and modification time.
pub fn file_stamp(dsh: &Path) -> Option<String> {
    let file = sotto_os::real_path(dsh).ok()?;
    Some(format!("{} {:?}", file.display(), sotto_os::files::times(&file).ok()?))
}

fn note_for(dsh: &Path) -> Option<PathBuf> {
    let digest = Sha256::digest(dsh.as_os_str().as_encoded_bytes());
    Some(files::cache_dir().ok()?.join("versions").join(hex::encode(&digest[..12])))
}

fn run(dsh: &Path) -> Option<String> {
    const MOST: u64 = 4096;
    // The command that pip installs refuses to run without a home, and an old host must not touch the real one.
    let scratch = tempfile::tempdir().ok()?;
    // A file, unlike a pipe, can be read without waiting for whatever the command left running.
    let mut output = tempfile::tempfile().ok()?;
    let mut command = Command::new(dsh);
    command.arg("--version").env("DSH_HOME", scratch.path()).current_dir(scratch.path());
    command.stdin(Stdio::null()).stdout(output.try_clone().ok()?).stderr(Stdio::null());
    let mut child = process::detach(&mut command).spawn().ok()?;
    let deadline = Instant::now() + PATIENCE;
    let status = loop {
        if let Some(status) = child.try_wait().ok()? {
            break status;
        }
        if Instant::now() > deadline || output.metadata().is_ok_and(|file| file.len() > MOST) {
            process::kill_group(&child);
        }
        std::thread::sleep(Duration::from_millis(2));
    };
    let mut bytes = Vec::new();
    output.rewind().ok()?;
    output.take(MOST).read_to_end(&mut bytes).ok()?;
    (status.success() || !bytes.is_empty()).then(|| String::from_utf8_lossy(&bytes).into_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn versions_are_ordered_as_the_host_orders_them() {
        assert_eq!(Answer::parse("0.2.1-rc.2+build.5\r\n"), Answer::Pinned);
        for newer in ["0.2.1-rc.10", "0.2.1", "0.2.3-alpha.1"] {
            assert_eq!(Answer::parse(&format!("a shim's notice\n{newer}\n")), Answer::Newer(newer.into()));
        }
        for older in ["0.2.1-rc.1", "0.2.1-alpha.9", "0.2.0"] {
            assert_eq!(Answer::parse(older), Answer::Older(older.into()));
        }
        assert_eq!(Answer::parse("Distributed Shell version 0.25.10\n"), Answer::NotDsh);
    }
}
