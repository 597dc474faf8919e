//! Runs the targets in `crates/fuzz` under libFuzzer.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::cargo;

const CRATE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../crates/fuzz");

#[derive(clap::Args)]
pub struct Args {
    /// A file's name in crates/fuzz/src/targets, such as `markdown`; all of them if none is given
    target: Option<String>,
    /// For each target
    #[arg(long, default_value_t = 60, value_parser = clap::value_parser!(u32).range(1..))]
    seconds: u32,
}

pub fn run(Args { target, seconds }: Args) -> Result<bool> {
    let files = fs::read_dir(format!("{CRATE}/src/targets"))?;
    let mut names: Vec<_> =
        files.filter_map(|file| Some(file.ok()?.path().file_stem()?.to_str()?.to_owned())).collect();
    names.sort();
    if let Some(target) = target {
        ensure!(names.contains(&target), "the targets are {}", names.join(", "));
        names = vec![target];
    }
    let config = format!("{CRATE}/build.toml");
    let fuzzer = cargo::build("sotto-fuzz", &["--config", &config, "--profile=fuzz", "--features=libfuzzer-sys"])?;
    names.iter().try_fold(true, |all_held, name| Ok(fuzz(&fuzzer, name, seconds)? && all_held))
}

/// The corpus stays beside the fuzzer, so each run goes on from the last.
fn fuzz(fuzzer: &Path, name: &str, seconds: u32) -> Result<bool> {
    let folder = fuzzer.with_file_name("runs").join(name);
    fs::create_dir_all(&folder)?;
    let output = Command::new(fuzzer)
        .env("SOTTO_FUZZ", name)
        .current_dir(&folder)
        .args(["corpus", "-dict=words", "-max_len=2048", "-timeout=10", "-verbosity=0", "-print_final_stats=1"])
        .arg(format!("-max_total_time={seconds}"))
        .output()
        .context("cannot run the fuzzer")?;
    let log = String::from_utf8_lossy(&output.stderr);
    if output.status.success() {
        let count = log.lines().find_map(|line| line.strip_prefix("stat::number_of_executed_units:"));
        println!("{name}: held for {} inputs in {seconds} s", count.context("libFuzzer gave no count")?.trim());
    } else {
        println!("{log}\n{name}: FAILED. The input is in {}; fix the fault and keep it as a test.", folder.display());
    }
    Ok(output.status.success())
}
