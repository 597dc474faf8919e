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
