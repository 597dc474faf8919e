//! A small file system of the run's own, which can be filled without harm.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, io};

use anyhow::{Result, ensure};
use rustix::fs::statvfs;
use sotto_testkit::World;

use crate::cargo;

const BYTES: u64 = 192 << 20;
const LAST_BYTES: u64 = 8 << 20;
const MOUNT_VARIABLE: &str = "SOTTO_FAULTS_DISK";
const BINARY_VARIABLE: &str = "SOTTO_FAULTS_BINARY";

pub struct Disk(PathBuf);

/// Runs this command again with mounts and processes of its own, so that neither can outlive it.
pub fn run_again_with_one(sotto: &Path) -> Result<bool> {
    let mount = tempfile::tempdir()?;
    let mut command = Command::new("bwrap");
    command.args(["--dev-bind", "/", "/", "--unshare-pid", "--proc", "/proc", "--die-with-parent"]);
    command.args(["--size", &BYTES.to_string(), "--tmpfs"]).arg(mount.path());
    command.env(MOUNT_VARIABLE, mount.path()).env(BINARY_VARIABLE, sotto);
    cargo::succeeds(command.arg(env::current_exe()?).args(env::args_os().skip(1)))
}

impl Disk {
    /// In the second run, its disk and the executable to try.
    pub fn given() -> Result<Option<(Self, PathBuf)>> {
        let Some((mount, sotto)) = env::var_os(MOUNT_VARIABLE).zip(env::var_os(BINARY_VARIABLE)) else {
            return Ok(None);
        };
        let size = statvfs(&mount)?;
        ensure!(size.f_blocks * size.f_frsize == BYTES, "{} is not the run's own disk", mount.display());
        Ok(Some((Self(mount.into()), sotto.into())))
    }

    pub fn world(&self, sotto: &Path) -> World {
        World::new_in(sotto, &self.0)
    }

    /// Leaves room for one job.
    pub fn nearly_fill(&self) {
        let ballast = self.fill();
        ballast.metadata().and_then(|file| ballast.set_len(file.len() - LAST_BYTES)).expect("a file can shrink");
    }

    pub fn fill(&self) -> File {
        let mut ballast = File::options().append(true).create(true).open(self.ballast()).expect("an empty file fits");
        let full = io::copy(&mut io::repeat(0), &mut ballast).expect_err("the zeros never end");
        assert_eq!(full.kind(), io::ErrorKind::StorageFull);
        ballast
    }

    pub fn free(&self) {
        fs::remove_file(self.ballast()).expect("the disk was filled");
    }

    fn ballast(&self) -> PathBuf {
        self.0.join("ballast")
    }
}
