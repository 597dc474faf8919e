//! Replaces the host when nothing would be lost by it: after an upgrade, and once it has grown large, since it cannot
//! let go of a session. The engine only ends it. Open terminals start the next one.

use std::future::pending;
use std::sync::{Mutex, OnceLock};
use std::time::Duration;

use sotto_i18n::Text;
use sotto_protocol::advisor::WatchAdvisorOffer;
use sotto_protocol::branches::WatchCheckpointNotices;
use sotto_protocol::explain::WatchLearning;
use sotto_protocol::renewal::{AwaitStop, Build, ReadSize, Renewal};
use sotto_protocol::session::Follow;
use sotto_protocol::web::ReadWebPort;
use sotto_protocol::{Failure, Method, Result, setup};
use tokio::time::sleep;

use super::{Presence, Present, Who, is_managed};
use crate::caller::Caller;
use crate::{Engine, strings};

/// Bridges the gaps in one piece of work, as between the end of a turn and its checkpoint.
const SETTLE: Duration = Duration::from_secs(2);
/// A user in the middle of a conversation should not wait for a host that is merely large.
const QUIET: Duration = Duration::from_secs(120);
/// What a terminal or the plugin asks for again by itself. Any other open request is work.
const REOPENED: [&str; 5] =
    [AwaitStop::NAME, WatchAdvisorOffer::NAME, Follow::NAME, WatchLearning::NAME, WatchCheckpointNotices::NAME];

pub struct State {
    /// What the host was started from.
    build: Option<Build>,
    /// The newest other build that a client has run.
    newer: Mutex<Option<Build>>,
    pub(super) requests: Presence<&'static str>,
    decided: OnceLock<Renewal>,
}

impl Default for State {
    fn default() -> Self {
        // An engine that the plugin restarts after an upgrade is newer than that plugin.
        let at_start = std::env::var("SOTTO_ENGINE_MODIFIED").ok().and_then(|time| time.parse().ok());
        let build = Build::own().map(|own| Build { modified: at_start.unwrap_or(own.modified), ..own.clone() });
        Self { build, newer: Mutex::default(), requests: Presence::default(), decided: OnceLock::new() }
    }
}

impl State {
    /// Takes note of a client's build, and tells its user what to expect if the host is behind.
    pub fn meet(&self, client: Option<Build>) -> Option<Text> {
        let own = self.build.as_ref()?;
        let client = client.filter(|client| supersedes(client, own))?;
        let mut newer = self.newer.lock().unwrap();
        if newer.as_ref().is_none_or(|known| supersedes(&client, known) || known.is_replaced() != Some(false)) {
            *newer = Some(client);
        }
        Some(if is_managed() { strings::upgrade_waits() } else { strings::upgrade_own_host() })
    }

    /// The program that should be running the host, if it is not. A file that has merely been replaced is not enough:
    /// the agent may have written it, and the user has to run it first.
    fn upgrade(&self) -> Option<String> {
        let newer = self.newer.lock().unwrap().clone();
        newer.filter(|newer| newer.is_replaced() == Some(false)).map(|build| build.program)
    }
}

/// An order, so that two builds in use at once agree on which of them runs the host. A copy is not another build.
fn supersedes(build: &Build, other: &Build) -> bool {
    let rank = |build: &Build| (semver::Version::parse(&build.version).ok(), build.modified);
    let is_copy = build.program != other.program && (&build.version, build.bytes) == (&other.version, other.bytes);
    rank(build) > rank(other) && !is_copy
}

/// Counts a request while it is open. One that comes after the decision is not begun, and so is safe to send again.
pub fn admit(caller: &Caller, method: &'static str) -> Result<Present<&'static str>> {
    let state = &caller.engine.renewal;
    state.decided.get().map_or_else(|| Ok(state.requests.enter(method)), |_| Err(Failure::renewing()))
}

pub(super) async fn await_stop(caller: Caller, _: AwaitStop) -> Result<Option<Renewal>> {
    caller.engine.stopping.cancelled().await;
    Ok(caller.engine.renewal.decided.get().cloned())
}

/// Never returns in a host that the user started.
pub async fn until_due(engine: &Engine) {
    if !is_managed() {
        return pending().await;
    }
    let (mut presence, mut requests, mut activity) =
        (engine.presence.subscribe(), engine.renewal.requests.subscribe(), engine.activity.clone());
    // The size before any turn. A new host would open the same sessions and be as large.
    let mut fresh_mib = None;
    loop {
        let is_busy = !activity.borrow_and_update().busy.is_empty();
        if is_busy && fresh_mib.is_none() {
            fresh_mib = engine.host.call(ReadSize {}).await.ok();
        }
        let in_use = is_in_use(&presence.borrow_and_update(), &requests.borrow_and_update()) || is_busy;
        tokio::select! {
            biased;
            _ = presence.changed() => {}
            _ = requests.changed() => {}
            _ = activity.changed() => {}
            Some(program) = next_program(engine, &mut fresh_mib), if !in_use => {
                eprintln!("sotto: renewing the host with {program}");
                let _ = engine.renewal.decided.set(Renewal { program, environment: sotto_host::starting_environment(setup::environment()) });
                return;
            }
        }
    }
}

/// A script, a page and a running review are clients that would not come back.
fn is_in_use(present: &[Who], requests: &[&str]) -> bool {
    let clients = present.iter().filter(|who| **who == Who::Client).count();
    let returning = requests.iter().filter(|method| **method == AwaitStop::NAME).count();
    clients > returning || requests.iter().any(|method| !REOPENED.contains(method))
}

/// Waits out the quiet that a renewal needs, and says what to start if one is called for.
async fn next_program(engine: &Engine, fresh_mib: &mut Option<u64>) -> Option<String> {
    let (state, settings) = (&engine.renewal, || engine.settings().unwrap_or_default().host);
    let is_upgrade = state.upgrade().is_some();
    sleep(SETTLE).await;
    let idle = Duration::from_secs(settings().idle_seconds);
    if !is_upgrade {
        sleep(QUIET.min(idle)).await;
    }
    // The page's address dies with the host, and the user may be about to open it or be reloading.
    if engine.host.call(ReadWebPort {}).await.ok()?.is_some() {
        sleep(idle).await;
    }
    // These go on with no request open.
    while engine.side_calls.any() || engine.clarify.is_asking() || engine.branches.is_editing() {
        sleep(SETTLE).await;
    }
    if let Some(program) = state.upgrade() {
        return Some(program);
    }
    let (mib, limit) = (engine.host.call(ReadSize {}).await.ok()?, settings().renew_mib);
    let own = state.build.as_ref().filter(|own| own.is_replaced() == Some(false))?;
    has_grown(mib, *fresh_mib.get_or_insert(mib), limit).then(|| own.program.clone())
}

fn has_grown(mib: u64, fresh_mib: u64, limit: u64) -> bool {
    limit != 0 && mib > limit.max(fresh_mib + fresh_mib / 4)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn of_two_builds_at_most_one_supersedes_the_other() {
        let build = |version: &str, program: &str, bytes, modified| Build {
            version: version.into(),
            program: program.into(),
            bytes,
            modified,
        };
        let rising = [
            build("0.9.0", "a", 1, 9),
            build("0.10.0-rc.1", "b", 1, 8),
            build("0.10.0", "c", 1, 1),
            build("0.10.0", "d", 2, 2),
        ];
        for (index, one) in rising.iter().enumerate() {
            for (other_index, other) in rising.iter().enumerate() {
                assert_eq!(supersedes(one, other), index > other_index, "{one:?} and {other:?}");
            }
        }
        assert!(!supersedes(&build("0.9.0", "copy", 1, 10), &rising[0]));
        assert!(supersedes(&build("0.9.0", "a", 1, 10), &rising[0]));
    }

    #[test]
    fn a_host_that_began_large_is_renewed_only_after_real_growth() {
        assert!(has_grown(401, 200, 400) && !has_grown(400, 200, 400));
        assert!(has_grown(800, 600, 400) && !has_grown(700, 600, 400));
        assert!(!has_grown(9000, 200, 0));
    }

    #[test]
    fn only_a_terminal_that_merely_watches_is_not_use() {
        assert!(!is_in_use(&[Who::Client], &REOPENED));
        assert!(is_in_use(&[Who::Client, Who::Client], &REOPENED));
        assert!(is_in_use(&[Who::Client], &["awaitStop", "clarify/start"]));
    }
}
