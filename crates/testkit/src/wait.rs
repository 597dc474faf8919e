use std::thread;
use std::time::{Duration, Instant};

/// Long enough for a host to boot on a busy machine. Only a failing test waits it out.
pub(crate) const TIMEOUT: Duration = Duration::from_secs(60);

/// Waits until `done` holds, and panics with `what` if it never does.
#[track_caller]
pub fn eventually(what: &str, mut done: impl FnMut() -> bool) {
    assert!(poll(|| done().then_some(())).is_some(), "timed out waiting for {what}");
}

/// The first value that `check` gives, or `None` after [`TIMEOUT`].
pub(crate) fn poll<T>(mut check: impl FnMut() -> Option<T>) -> Option<T> {
    let deadline = Instant::now() + TIMEOUT;
    loop {
        let began = Instant::now();
        let value = check();
        if value.is_some() || began > deadline {
            return value;
        }
        // A costly check runs less often, so that waiting never starves what it waits for.
        thread::sleep((began.elapsed() * 4).clamp(Duration::from_millis(5), Duration::from_secs(1)));
    }
}
