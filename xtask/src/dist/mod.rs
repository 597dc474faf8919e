//! The release files: an archive that needs nothing else to run, the plugin's package, and their checksums.

#[cfg(target_os = "linux")]
mod check;

use std::env::consts::{ARCH, EXE_SUFFIX, OS};
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use flate2::Compression;
use flate2::write::GzEncoder;
use sha2::{Digest, Sha256};

use crate::cargo;

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/..");
const TEXTS: [&str; 4] = ["README.md", "README.zh.md", "CHANGELOG.md", "LICENSE"];
/// Each shell, and the name that it looks for.
const COMPLETIONS: [(&str, &str); 4] =
    [("bash", "sotto"), ("zsh", "_sotto"), ("fish", "sotto.fish"), ("powershell", "_sotto.ps1")];

#[derive(clap::Args)]
pub struct Args {
    /// Pack this binary instead of building one
    #[arg(long, value_name = "FILE")]
    binary: Option<PathBuf>,
    /// Where to write the files
    #[arg(long, value_name = "DIR", default_value = "target/dist")]
    out: PathBuf,
    #[cfg(target_os = "linux")]
    #[command(flatten)]
    check: check::Args,
}

pub fn run(args: Args) -> Result<bool> {
    let binary = args.binary.map_or_else(cargo::build_sotto, Ok)?;
    let out = std::path::absolute(args.out)?;
    let name = format!("sotto-{}-{OS}-{ARCH}", env!("CARGO_PKG_VERSION"));
    let staging = tempfile::tempdir()?;
    let sotto = |args: &[&str], path: Option<&Path>| {
        // In English, whatever the locale and settings of whoever packs it.
        let mut command = Command::new(&binary);
        command.env("LC_ALL", "C").env_remove("LANGUAGE").env("DSH_HOME", staging.path().join("home"));
        output(command.args(args).args(path))
    };

    let folder = staging.path().join(&name);
    for part in ["completions", "man"] {
        fs::create_dir_all(folder.join(part))?;
    }
    fs::copy(&binary, folder.join(format!("sotto{EXE_SUFFIX}"))).with_context(|| binary.display().to_string())?;
    for text in TEXTS {
        fs::copy(Path::new(ROOT).join(text), folder.join(text))?;
    }
    for (shell, file) in COMPLETIONS {
        fs::write(folder.join("completions").join(file), sotto(&["completions", shell], None)?)?;
    }
    sotto(&["manpages"], Some(&folder.join("man")))?;

    let package = PathBuf::from(sotto(&["plugin", "pack"], Some(&out))?.trim_end());
    let archive = out.join(format!("{name}.tar.gz"));
    let mut tar = tar::Builder::new(GzEncoder::new(File::create(&archive)?, Compression::default()));
    tar.mode(tar::HeaderMode::Deterministic);
    tar.append_dir_all(&name, &folder)?;
    tar.append_dir_all(format!("{name}/docs"), Path::new(ROOT).join("docs"))?;
    tar.into_inner()?.finish()?;

    for file in [&archive, &package] {
        write_checksum(file)?;
        println!("{}", file.display());
    }
    #[cfg(target_os = "linux")]
    check::run(&args.check, &archive, &package)?;
    Ok(true)
}

/// In the form that `sha256sum --check` reads.
fn write_checksum(file: &Path) -> Result<()> {
    let digest: String = Sha256::digest(fs::read(file)?).iter().map(|byte| format!("{byte:02x}")).collect();
    let name = file.file_name().unwrap_or_default().display();
    Ok(fs::write(file.with_added_extension("sha256"), format!("{digest}  {name}\n"))?)
}

fn output(command: &mut Command) -> Result<String> {
    let program = command.get_program().display().to_string();
    let output = command.stderr(Stdio::piped()).output().with_context(|| format!("cannot run {program}"))?;
    ensure!(output.status.success(), "{program} failed: {}", String::from_utf8_lossy(&output.stderr));
    Ok(String::from_utf8(output.stdout)?)
}
