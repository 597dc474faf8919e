mod ledger;
mod query;
mod secrets;
mod snapshot;

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;

use proptest::test_runner::{Config, RngSeed};
use sotto_sandbox::{Scope, Snapshot};
use tempfile::TempDir;

/// A project, in a folder that has room for things outside it.
struct Disk(TempDir);

impl Disk {
    fn with(files: &[(&str, &str)]) -> Self {
        let disk = Self(TempDir::new().unwrap());
        fs::create_dir(disk.path("")).unwrap();
        files.iter().for_each(|(path, text)| disk.write(path, text));
        disk
    }

    fn path(&self, path: impl AsRef<Path>) -> PathBuf {
        self.0.path().join("my project").join(path)
    }

    fn write(&self, path: impl AsRef<Path>, text: impl AsRef<[u8]>) {
        let path = self.path(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    fn scope(&self) -> Scope {
        Scope { project: self.path(""), ..Scope::default() }
    }

    fn capture(&self) -> Snapshot {
        capture(&self.scope())
    }
}

fn capture(scope: &Scope) -> Snapshot {
    Snapshot::capture(scope, &AtomicBool::new(false)).unwrap()
}

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
