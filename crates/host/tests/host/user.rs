//! A new user for each test, with an empty home folder and nothing on `PATH`.

use std::os::unix::fs::PermissionsExt;
use std::path::PathBuf;
use std::process::Command;
use std::time::{Duration, Instant};
use std::{env, fs, thread};

/// Runs `body` in a process of its own, since the environment is shared by all threads. `test` is the caller's name.
pub fn as_new_user(test: &str, body: impl FnOnce()) {
    if env::var_os("NEW_USER").is_some() {
        return body();
    }
    let folder = tempfile::Builder::new().prefix("新 用户").tempdir().unwrap();
    let home = folder.path().canonicalize().unwrap();
    fs::create_dir(home.join("bin")).unwrap();
    let mut command = Command::new(env::current_exe().unwrap());
    command.args(["--exact", test]).env_clear().env("NEW_USER", "1").env("HOME", &home).env("PATH", home.join("bin"));
    let report = String::from_utf8(command.output().unwrap().stdout).unwrap();
    assert!(report.contains("1 passed"), "{report}");
}

pub fn path(name: &str) -> PathBuf {
    env::home_dir().unwrap().join(name)
}

pub fn lines(name: &str) -> Vec<String> {
    fs::read_to_string(path(name)).unwrap_or_default().lines().map(String::from).collect()
}

/// Puts a shell script on the user's `PATH`.
pub fn program(name: &str, script: &str) -> PathBuf {
    let file = path("bin").join(name);
    fs::write(&file, format!("#!/bin/sh\nPATH=/usr/bin:/bin\n{script}\n")).unwrap();
    fs::set_permissions(&file, fs::Permissions::from_mode(0o755)).unwrap();
    file
}

pub fn wait_until(mut done: impl FnMut() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(30);
    while !done() {
        assert!(Instant::now() < deadline, "waited in vain");
        thread::sleep(Duration::from_millis(5));
    }
}

pub fn is_alive(pid: &str) -> bool {
    let state = Command::new("/bin/ps").args(["-o", "state=", "-p", pid]).output().unwrap().stdout;
    state.first().is_some_and(|state| *state != b'Z')
}
