//! Decides who may use the engine's socket, which can approve the agent's commands.

use sotto_i18n::Text;
use sotto_os::{Peer, process};

use crate::strings;

/// Admits only the owner's processes that are neither the host's descendants nor in a sandbox that the engine is not
/// in. A peer that cannot be examined is refused.
pub fn admit(peer: Option<Peer>, host_pid: u32) -> Result<(), Text> {
    let peer = peer.ok_or_else(strings::peer_unknown)?;
    if !peer.is_same_user {
        return Err(strings::peer_is_another_user());
    }
    let peer = peer.pid.ok_or_else(strings::peer_unknown)?;
    let mut ancestor = Some(process::find(peer).ok_or_else(strings::peer_unknown)?);
    // Other users' processes may be hidden, so a line that breaks off is left to the sandbox check.
    while let Some(process) = ancestor {
        if process.pid == host_pid {
            return Err(strings::peer_is_the_agents());
        }
        ancestor = process::find(process.parent).filter(|parent| parent.pid != process.pid);
    }
    match process::is_sandboxed(peer) {
        Some(false) => Ok(()),
        Some(true) => Err(strings::peer_is_sandboxed()),
        None => Err(strings::peer_unknown()),
    }
}

/// For an engine whose host the user started: gives both the mark that Sotto's own host gets at its start. An engine
/// that has inherited a mark leaves it, since commands that are already running have that one.
pub fn mark_own_host(host: u32) {
    if !process::has_mark() {
        process::mark_lineage(host);
        process::mark_lineage(std::process::id());
    }
}
