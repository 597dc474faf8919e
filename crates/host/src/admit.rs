//! Decides who may use the engine's socket, which can approve the agent's commands.

use sotto_i18n::Text;

use crate::{platform, strings};

/// Admits only the owner's processes that are neither the host's descendants nor in a sandbox that the engine is not
/// in. A peer that cannot be examined is refused.
pub fn admit(peer_uid: u32, peer_pid: Option<i32>, host_pid: u32) -> Result<(), Text> {
    if peer_uid != platform::user() {
        return Err(strings::peer_is_another_user());
    }
    let peer = peer_pid.and_then(|pid| u32::try_from(pid).ok()).ok_or_else(strings::peer_unknown)?;
    let mut ancestor = Some(platform::process(peer).ok_or_else(strings::peer_unknown)?);
    // Other users' processes may be hidden, so a line that breaks off is left to the sandbox check.
    while let Some(process) = ancestor {
        if process.pid == host_pid {
            return Err(strings::peer_is_the_agents());
        }
        ancestor = platform::process(process.parent).filter(|parent| parent.pid != process.pid);
    }
    match platform::is_sandboxed(peer) {
        Some(false) => Ok(()),
        Some(true) => Err(strings::peer_is_sandboxed()),
        None => Err(strings::peer_unknown()),
    }
}

/// For an engine whose host the user started: gives both the mark that Sotto's own host gets at its start. An engine
/// that has inherited a mark leaves it, since commands that are already running have that one.
pub fn mark_own_host(host: u32) {
    if !platform::has_mark() {
        platform::mark_lineage(host);
        platform::mark_lineage(std::process::id());
    }
}
