//! Reaches the engine, starting the host when there is none.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fs;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use sotto_i18n::Text;
use sotto_os::process;
use sotto_os::socket::Socket;

use crate::files::At;
use crate::lock::{self, HostLock};
use crate::{Home, Location, Plugin, Report, Runtime, executable, log, profile, stop, strings};

/// The names in the environment that the host was started from, between `=`, which no name can hold.
const INHERITED: &str = "SOTTO_INHERITED";
const CHOSEN_DSH: &str = "SOTTO_CHOSEN_DSH";
const POLL: Duration = Duration::from_millis(5);
/// Time for the plugin in a user's own host to restart its engine.
const ENGINE_RESTART: Duration = Duration::from_secs(5);
const SLOW: Duration = Duration::from_secs(10);
const TOO_SLOW: Duration = Duration::from_secs(60);

/// Connects to the engine of `location`. However many callers race, one starts the host and the rest wait for it.
/// `progress` is told of steps that pass, and `warn` of what the user should still see afterwards.
pub fn connect(location: &Location, plugin: &Plugin, progress: Report, warn: Report) -> Result<Socket, Text> {
    let home = &location.home;
    home.prepare()?;
    let mut wait = Wait::new();
    let mut dsh = None;
    loop {
        if let Some(stream) = home.dial() {
            return Ok(stream);
        }
        let may_return = location.runtime == Runtime::Attached && wait.since.elapsed() < ENGINE_RESTART;
        if !may_return && !lock::is_busy(home) {
            let Some(dsh) = &dsh else {
                // A download can take minutes, so it happens outside the lock and the time limit.
                dsh = Some(executable(location, progress, warn)?);
                wait = Wait::new();
                continue;
            };
            if let Some(lock) = HostLock::take(home)? {
                return start(home, dsh, profile::refresh(home, plugin, warn)?, lock, progress);
            }
        }
        if !wait.a_moment(progress) {
            return Err(strings::host_unresponsive(home.log().display(), log::tail_of(&home.log(), 0)));
        }
    }
}

fn start(home: &Home, dsh: &Path, arguments: Vec<OsString>, lock: HostLock, progress: Report) -> Result<Socket, Text> {
    progress(strings::starting());
    // The host passes a `.env` file in its start folder to every session.
    let empty = home.data_dir().join("empty");
    fs::create_dir_all(&empty).at(&empty)?;
    let engine = std::env::current_exe().at("sotto".as_ref())?;
    let (log, log_start) = log::open(&home.log())?;

    let mut command = Command::new(dsh);
    command.args(arguments).current_dir(&empty).env("PWD", &empty);
    command.env("DSH_HOME", home.root()).env("SOTTO_ENGINE", engine).env("SOTTO_MANAGED", "1");
    // The engine has no use for it, and would look for a relative one in the wrong folder.
    command.env_remove("SOTTO_DSH");
    if std::env::var_os("SOTTO_DSH").is_some() {
        command.env(CHOSEN_DSH, dsh);
    }
    let inherited: Vec<_> = std::env::vars_os().map(|(name, _)| name).collect();
    command.env(INHERITED, inherited.join("=".as_ref()));
    tune(&mut command, home);
    // Standard output is where the host prints the browser's login token.
    command.stdin(lock.as_stdin()?).stdout(Stdio::null()).stderr(log);
    let mut host = process::detach(&mut command).spawn().at(dsh)?;
    drop(command);
    process::mark_lineage(host.id());

    let outcome = lock.hand_to(host.id()).and_then(|()| await_engine(home, &mut host, log_start, progress));
    if outcome.is_err() {
        // Why it failed to start matters more than any trouble in clearing up.
        let _ = stop::end_tree(host.id());
    }
    thread::spawn(move || host.wait());
    outcome
}

/// What a host was started with, given what its engine has. The host adds its home's `.env`, which the next one must
/// read anew.
pub fn starting_environment(mut environment: BTreeMap<String, String>) -> BTreeMap<String, String> {
    let (inherited, chosen) = (environment.remove(INHERITED).unwrap_or_default(), environment.remove(CHOSEN_DSH));
    environment.retain(|name, _| name == "DSH_HOME" || inherited.split('=').any(|kept| kept == name));
    environment.extend(chosen.map(|dsh| ("SOTTO_DSH".to_owned(), dsh)));
    environment
}

/// These save a tenth of the start, a tenth of the idle memory, and a quarter of the memory under load. `SOTTO_TUNING`
/// names those that were not the user's own, so that the host can keep them from the programs it runs.
fn tune(command: &mut Command, home: &Home) {
    let tuning = [
        ("NODE_COMPILE_CACHE", home.data_dir().join("compile-cache")),
        ("MALLOC_ARENA_MAX", "1".into()),
        ("NODE_OPTIONS", "--max-semi-space-size=16".into()),
    ];
    let ours: Vec<_> = tuning.into_iter().filter(|(name, _)| std::env::var_os(name).is_none()).collect();
    let names: Vec<_> = ours.iter().map(|(name, _)| *name).collect();
    command.envs(ours).env("SOTTO_TUNING", names.join(" "));
}

fn await_engine(home: &Home, host: &mut Child, log_start: u64, progress: Report) -> Result<Socket, Text> {
    let log = home.log();
    let mut wait = Wait::new();
    loop {
        if let Some(stream) = home.dial() {
            return Ok(stream);
        }
        if let Some(status) = host.try_wait().at(home.root())? {
            return Err(strings::host_exited(status, log.display(), log::tail_of(&log, log_start)));
        }
        if !wait.a_moment(progress) {
            return Err(strings::host_too_slow(TOO_SLOW.as_secs(), log.display(), log::tail_of(&log, log_start)));
        }
    }
}

struct Wait {
    since: Instant,
    said_slow: bool,
}

impl Wait {
    fn new() -> Self {
        Self { since: Instant::now(), said_slow: false }
    }

    /// False once it is time to give up.
    fn a_moment(&mut self, progress: Report) -> bool {
        thread::sleep(POLL);
        if !self.said_slow && self.since.elapsed() > SLOW {
            self.said_slow = true;
            progress(strings::still_starting());
        }
        self.since.elapsed() < TOO_SLOW
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_next_host_gets_the_same_runtime_and_nothing_that_this_one_added() {
        let map =
            |pairs: &[(&str, &str)]| pairs.iter().map(|(name, value)| (name.to_string(), value.to_string())).collect();
        let kept = [("KEY", "typed"), ("DSH_HOME", "/home")];
        let added =
            [(INHERITED, "KEY=SOTTO_DSH"), (CHOSEN_DSH, "/dsh"), ("FILE_KEY", "stale"), ("NODE_OPTIONS", "ours")];
        let next = starting_environment(map(&[&kept[..], &added].concat()));
        assert_eq!(next, map(&[&kept[..], &[("SOTTO_DSH", "/dsh")]].concat()));
    }
}
