//! The test suite.

use std::env;
use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use anyhow::{Context, Result};

use crate::cargo;

/// More failures than this in one run are not bad luck.
const MOST_RETRIED: usize = 3;

#[derive(clap::Args)]
pub struct Args {
    /// Give an integration test that fails a second run, alone, and name it as flaky if that passes
    #[arg(long, conflicts_with = "args")]
    retry: bool,
    /// Passed on to `cargo test`
    #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
    args: Vec<String>,
}

pub fn run(Args { retry, args }: Args) -> Result<bool> {
    if !install_tools()? {
        return Ok(false);
    }
    if retry {
        return with_retry();
    }
    // clap takes a leading `--` for its own, but it is meant for cargo.
    let separator = env::args_os().nth(2).filter(|arg| arg == "--");
    cargo::succeeds(cargo_test().args(separator).args(args))
}

/// The tests drive a browser and install a plugin with tools from npm.
pub fn install_tools() -> Result<bool> {
    let plugin = concat!(env!("CARGO_MANIFEST_DIR"), "/../plugin");
    cargo::succeeds(
        Command::new("npm")
            .args(["install", "--no-save", "--ignore-scripts", "--no-audit", "--no-fund"])
            .current_dir(plugin),
    )
}

fn cargo_test() -> Command {
    let mut command = cargo::command();
    command.args(["test", "--workspace"]);
    command
}

fn with_retry() -> Result<bool> {
    let (passed, first) = watch(cargo_test().arg("--no-fail-fast"))?;
    if passed || !first.deserves_retry() {
        return Ok(passed);
    }
    // Unit tests get none: those that regenerate a stale file would pass the second time.
    let (_, second) = watch(cargo_test().args(["--test", "*", "--", "--exact"]).args(&first.failed))?;
    let (flaky, broken): (Vec<_>, Vec<_>) = first.failed.iter().partition(|name| second.passed.contains(name));
    for name in flaky {
        eprintln!("FLAKY: {name} failed, then passed. That is a race, in the test or in Sotto; see its output above.");
    }
    Ok(broken.is_empty() && second.failed.is_empty())
}

/// Shows the tests' output as it comes, and says whether they passed.
fn watch(command: &mut Command) -> Result<(bool, Tally)> {
    let mut child = command.stdout(Stdio::piped()).spawn().context("cannot run cargo")?;
    let mut tally = Tally::default();
    for line in BufReader::new(child.stdout.take().context("cargo has no output")?).split(b'\n') {
        let line = String::from_utf8_lossy(&line?).into_owned();
        println!("{line}");
        tally.read(&line);
    }
    Ok((child.wait()?.success(), tally))
}

#[derive(Default)]
struct Tally {
    passed: Vec<String>,
    failed: Vec<String>,
    /// Test programs that began and gave no result, as when one crashes.
    unfinished: isize,
}

impl Tally {
    fn read(&mut self, line: &str) {
        match line.split(' ').collect::<Vec<_>>()[..] {
            ["running", _, "test" | "tests"] => self.unfinished += 1,
            ["test", "result:", ..] => self.unfinished -= 1,
            ["test", ref name @ .., "...", "ok"] => self.passed.push(name.join(" ")),
            ["test", ref name @ .., "...", "FAILED"] => self.failed.push(name.join(" ")),
            _ => {}
        }
    }

    fn deserves_retry(&self) -> bool {
        self.unfinished == 0 && (1..=MOST_RETRIED).contains(&self.failed.len())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_few_named_failures_are_retried() {
        let retries = |output: &str| {
            let mut tally = Tally::default();
            output.lines().for_each(|line| tally.read(line));
            tally.deserves_retry()
        };
        let failing =
            |tests| format!("running 9 tests\n{}test result: FAILED.\n", "test a::b ... FAILED\n".repeat(tests));
        assert!(retries(&failing(1)));
        assert!(!retries(&failing(MOST_RETRIED + 1)));
        assert!(!retries(&(failing(1) + "running 2 tests\ntest c ... ok\n")), "a crash");
        assert!(!retries(""), "a failed build");
    }
}
