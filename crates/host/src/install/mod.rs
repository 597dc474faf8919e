//! Puts the pinned runtime into the user's cache folder.

mod fetch;
mod wheel;

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;

use sotto_i18n::Text;
use sotto_os::{lock, process};

use self::wheel::Wheel;
use crate::files::{self, At};
use crate::{PINNED_VERSION, log, strings};

const STAGING: &str = "partial-";

/// Installs the pinned runtime from the wheel file `from`, or else through `pip` or `uv`, and returns its executable.
/// Does nothing if it is there already.
pub fn install(from: Option<&Path>, progress: &mut dyn FnMut(Text)) -> Result<PathBuf, Text> {
    if let Some(executable) = present() {
        return Ok(executable);
    }
    let wheel = Wheel::for_this_machine()?;
    if let Some(system) = process::unfit_for_runtime() {
        return Err(strings::unsupported_platform(system));
    }
    let target = folder(wheel)?;
    let runtimes = target.parent().unwrap_or(&target);
    fs::create_dir_all(runtimes).at(runtimes)?;

    let path = runtimes.join("install.lock");
    let _lock = loop {
        if let Some(lock) = lock::take(&path).at(&path)? {
            break lock;
        }
        progress(strings::waiting_for_install());
        lock::await_release(&path);
    };
    if let Some(executable) = present() {
        return Ok(executable);
    }
    remove_leftovers(runtimes, &target);

    let staging = tempfile::Builder::new().prefix(STAGING).tempdir_in(runtimes).at(runtimes)?;
    let unpacked = match from {
        Some(file) => wheel.unpack(file, staging.path(), progress)?,
        None => fetch::fetch(wheel, staging.path(), progress)?,
    };
    let executable = unpacked.join(wheel.executable());
    check_that_it_runs(&executable)?;
    File::options().write(true).open(&executable).and_then(|file| file.sync_all()).at(runtimes)?;
    fs::rename(&unpacked, &target).at(&target)?;
    Ok(target.join(wheel.executable()))
}

pub(crate) fn present() -> Option<PathBuf> {
    let wheel = Wheel::for_this_machine().ok()?;
    Some(folder(wheel).ok()?.join(wheel.executable())).filter(|executable| executable.is_file())
}

fn folder(wheel: &Wheel) -> Result<PathBuf, Text> {
    Ok(files::cache_dir()?.join("runtime").join(format!("{PINNED_VERSION}-{}", wheel.platform)))
}

/// Clears what a killed installer or a cache cleaner left. Whatever resists is tried again next time.
fn remove_leftovers(runtimes: &Path, target: &Path) {
    for entry in fs::read_dir(runtimes).into_iter().flatten().flatten() {
        if entry.file_name().to_string_lossy().starts_with(STAGING) || entry.path() == target {
            let _ = fs::remove_dir_all(entry.path());
        }
    }
}

fn check_that_it_runs(executable: &Path) -> Result<(), Text> {
    match Command::new(executable).arg("--version").output() {
        Ok(output) if output.status.success() => Ok(()),
        Ok(output) => Err(strings::runtime_cannot_run(format!("{}\n{}", output.status, log::tail(&output.stderr)))),
        Err(error) => Err(strings::runtime_cannot_run(error)),
    }
}
