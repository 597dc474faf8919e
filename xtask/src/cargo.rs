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
    build("sotto", &["--release"])
}

/// Builds a package and gives the path of the binary that has its name.
pub fn build(package: &str, options: &[&str]) -> Result<PathBuf> {
    let output = command()
        .args(["build", "--package", package, "--message-format", "json-render-diagnostics"])
        .args(options)
        .stderr(Stdio::inherit())
        .output()
        .context("cannot run cargo")?;
    ensure!(output.status.success(), "{package} did not build");
    Deserializer::from_slice(&output.stdout)
        .into_iter::<Value>()
        .map_while(Result::ok)
        .filter(|message| message["target"]["name"] == package)
        .find_map(|message| message["executable"].as_str().map(PathBuf::from))
        .with_context(|| format!("cargo built no {package} binary"))
}
