//! Finds and ends a host that Sotto started.

use std::collections::HashSet;
use std::time::{Duration, Instant};

use sotto_i18n::Text;
use sotto_os::{Process, process};

use crate::{Home, lock, strings};

/// The host allows itself five seconds to shut down.
const GRACE: Duration = Duration::from_secs(6);
const AFTER_KILL: Duration = Duration::from_secs(5);

/// The process id of the host that Sotto started on this home.
pub fn running(home: &Home) -> Option<u32> {
    lock::holder(home).map(|host| host.pid)
}

/// Ends that host and returns once it, the engine and their descendants have gone. False if none was running.
pub fn stop(home: &Home) -> Result<bool, Text> {
    running(home).map_or(Ok(false), |host| end_tree(host).map(|()| true))
}

/// Ends the process group that `host` leads and everything below it. The host is asked first, so that it can save its
/// sessions and end its own children.
pub(crate) fn end_tree(host: u32) -> Result<(), Text> {
    let start = Instant::now();
    let mut tree = Vec::new();
    let mut asked = HashSet::new();
    loop {
        tree = survivors(host, &tree, process::all().map_err(strings::cannot_list_processes)?);
        let Some(first) = tree.first() else { return Ok(()) };
        if start.elapsed() > GRACE + AFTER_KILL {
            return Err(strings::cannot_stop(first.pid));
        }
        let host_lives = tree.iter().any(|process| process.pid == host);
        for process in &tree {
            if start.elapsed() > GRACE {
                process::kill(process.pid);
            } else if (process.pid == host || !host_lives) && asked.insert(process.pid) {
                process::terminate(process.pid);
            }
        }
        std::thread::sleep(Duration::from_millis(20));
    }
}

/// Those of `alive` that belong to the host. Commands run in groups of their own and lose their parent when the host
/// exits, so the ones already `known` stay in.
fn survivors(host: u32, known: &[Process], alive: Vec<Process>) -> Vec<Process> {
    let is_known =
        |process: &Process| known.iter().any(|old| (old.pid, &old.started) == (process.pid, &process.started));
    let (mut tree, mut rest): (Vec<_>, Vec<_>) = alive
        .into_iter()
        .filter(|process| process.pid != std::process::id())
        .partition(|process| process.group == host || is_known(process));
    let mut next = 0;
    while let Some(parent) = tree.get(next).map(|process| process.pid) {
        tree.extend(rest.extract_if(.., |process| process.parent == parent));
        next += 1;
    }
    tree
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn orphans_stay_in_the_tree_and_recycled_ids_leave_it() {
        const HOST: u32 = 5_000_000;
        let process = |pid, parent, group, started: &str| Process {
            pid: HOST + pid,
            parent: HOST + parent,
            group: HOST + group,
            started: started.into(),
        };
        let pids = |tree: &[Process]| tree.iter().map(|process| process.pid - HOST).collect::<Vec<_>>();

        let before = vec![process(2, 1, 1, "a"), process(1, 0, 1, "a"), process(0, 9, 0, "a"), process(8, 9, 9, "a")];
        let tree = survivors(HOST, &[], before);
        assert_eq!(pids(&tree), [0, 1, 2]);

        let after = vec![process(1, 9, 9, "b"), process(2, 9, 1, "a"), process(3, 2, 3, "b")];
        assert_eq!(pids(&survivors(HOST, &tree, after)), [2, 3]);
    }
}
