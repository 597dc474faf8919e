//! Calls back into the cargo that started us.

use std::env;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use serde_json::{Deserializer, Value};

pub fn command() -> Command {
    Command::new(env::var_os("CARGO").unwrap_or("cargo".into()))
}

pub fn succeeds(command: &mut Command) -> Result<bool> {
    Ok(command.status().with_context(|| format!("cannot run {:?}", command.get_program()))?.success())
}

/// Builds the release binary and gives its path.
pub fn build_sotto() -> Result<PathBuf> {
    let output = command()
        .args(["build", "--release", "--package", "sotto", "--message-format", "json-render-diagnostics"])
        .stderr(Stdio::inherit())
        .output()
        .context("cannot run cargo")?;
    ensure!(output.status.success(), "sotto did not build");
    Deserializer::from_slice(&output.stdout)
        .into_iter::<Value>()
        .map_while(Result::ok)
        .filter(|message| message["target"]["name"] == "sotto")
        .find_map(|message| message["executable"].as_str().map(PathBuf::from))
        .context("cargo built no sotto binary")
}
