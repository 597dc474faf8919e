//! Downloads the wheel with `pip` or `uv`, so that the user's mirrors, proxies and certificates apply.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use sotto_i18n::Text;

use super::wheel::{RUNTIME, Wheel};
use crate::files::At;
use crate::locate::find_program;
use crate::{PINNED_VERSION, log, strings};

/// Returns the runtime's folder, unpacked below `staging`.
pub fn fetch(wheel: &Wheel, staging: &Path, progress: &mut dyn FnMut(Text)) -> Result<PathBuf, Text> {
    let mut first_failure = None;
    // The two are configured apart, so one may reach a mirror that the other does not know.
    for tool in [Tool::Pip, Tool::Uv] {
        let Some(command) = tool.find(staging) else { continue };
        let work = staging.join(tool.name());
        match tool.download(command, wheel, &work, progress)? {
            Ok(()) if tool == Tool::Pip => return wheel.unpack(&work.join(wheel.file_name()), staging, progress),
            Ok(()) => return Ok(work.join("site").join(RUNTIME)),
            Err(output) => match Failure::of(&output) {
                Failure::DiskFull => return Err(strings::no_room(staging.parent().unwrap_or(staging).display())),
                Failure::Hash => return Err(strings::download_hash_wrong(tool.name(), wheel.file_name())),
                failure => {
                    let advice = if failure == Failure::Network { strings::no_network } else { strings::fetch_failed };
                    first_failure.get_or_insert(advice(tool.name(), wheel.file_name(), output));
                }
            },
        }
    }
    Err(first_failure.unwrap_or_else(|| strings::no_installer(wheel.file_name())))
}

#[derive(Clone, Copy, PartialEq)]
enum Tool {
    Pip,
    Uv,
}

impl Tool {
    fn name(self) -> &'static str {
        match self {
            Self::Pip => "pip",
            Self::Uv => "uv",
        }
    }

    /// The first way of calling it that works: shims and Pythons without pip are common.
    fn find(self, staging: &Path) -> Option<Command> {
        let spellings: &[(&str, &[&str])] = match self {
            Self::Pip => &[("pip3", &[]), ("pip", &[]), ("python3", &["-m", "pip"]), ("py", &["-m", "pip"])],
            Self::Uv => &[("uv", &[])],
        };
        spellings.iter().find_map(|(name, arguments)| {
            let program = find_program(name.as_ref())?;
            let command = || {
                let mut command = Command::new(&program);
                command.args(*arguments).current_dir(staging).stdin(Stdio::null());
                command
            };
            command().arg("--version").output().ok()?.status.success().then(command)
        })
    }

    /// The inner error is the tool's own account of why it failed.
    fn download(
        self,
        mut command: Command,
        wheel: &Wheel,
        work: &Path,
        progress: &mut dyn FnMut(Text),
    ) -> Result<Result<(), String>, Text> {
        let temporary = work.join("tmp");
        fs::create_dir_all(&temporary).at(work)?;
        fs::write(work.join("requirements.txt"), wheel.requirement()).at(work)?;
        // The wheel asks for Python 3.10, which the runtime does not need, so any Python may fetch it. Neither
        // command installs into that Python, so it may also be one that the system manages.
        match self {
            Self::Pip => command
                .args(["download", "--no-cache-dir", "--no-input", "--disable-pip-version-check", "--quiet"])
                .args(["--platform", wheel.tag, "--dest", "."])
                .env("PIP_REQUIRE_VIRTUALENV", "0"),
            Self::Uv => command.args(["pip", "install", "--no-cache", "--color=never", "--target", "site"]),
        };
        command.args(["--python-version=3.10", "--require-hashes", "--no-deps", "--only-binary=:all:"]);
        command.args(["-r", "requirements.txt"]).current_dir(work).env("TMPDIR", &temporary).env("TMP", &temporary);
        // Its errors come through a pipe: a full disk would lose them in a file.
        let (sender, finished) = mpsc::channel();
        std::thread::spawn(move || sender.send(command.output()));

        progress(strings::fetching(PINNED_VERSION, self.name(), wheel.download_mb));
        let mut shown = 0;
        loop {
            match finished.recv_timeout(Duration::from_millis(200)) {
                Ok(Ok(output)) if output.status.success() => return Ok(Ok(())),
                Ok(Ok(output)) => return Ok(Err(log::tail(&output.stderr))),
                Ok(Err(error)) => return Ok(Err(error.to_string())),
                Err(RecvTimeoutError::Timeout) => {}
                Err(error) => return Ok(Err(error.to_string())),
            }
            let done = size_of_tree(&temporary) / 1_000_000;
            if done > shown {
                shown = done;
                progress(match self {
                    Self::Pip => strings::downloaded(done.min(wheel.download_mb), wheel.download_mb),
                    Self::Uv => strings::downloaded_and_unpacked(done),
                });
            }
        }
    }
}

#[derive(Debug, PartialEq)]
enum Failure {
    DiskFull,
    Hash,
    Network,
    Other,
}

impl Failure {
    /// Both tools exit alike for every failure, so their words are all there is to go by.
    fn of(output: &str) -> Self {
        let output = output.to_lowercase();
        let says = |phrases: &[&str]| phrases.iter().any(|phrase| output.contains(phrase));
        if says(&["no space left", "not enough space", "quota exceeded"]) {
            Self::DiskFull
        } else if says(&["do not match the hashes", "hash mismatch"]) {
            Self::Hash
        } else if says(&["connection", "timed out", "error sending request", "certificate"]) {
            Self::Network
        } else {
            Self::Other
        }
    }
}

fn size_of_tree(folder: &Path) -> u64 {
    let size = |entry: fs::DirEntry| match entry.metadata() {
        Ok(metadata) if metadata.is_dir() => size_of_tree(&entry.path()),
        metadata => metadata.map_or(0, |metadata| metadata.len()),
    };
    fs::read_dir(folder).into_iter().flatten().flatten().map(size).sum()
}
