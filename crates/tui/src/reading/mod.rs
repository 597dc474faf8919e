use sotto_protocol::session::SessionId;
use tokio::time::Instant;

use crate::app::App;
use crate::commands::Command;
use crate::keymap::Input;

pub const COMMANDS: &[Command] = &[];

pub struct Overlay {}

pub fn open(_app: &mut App) {}

/// Opens a session's transcript at the entry `at` (else at its end). `parent` is given for a subagent's.
pub fn open_session(
    _app: &mut App,
    _session: SessionId,
    _parent: Option<SessionId>,
    _at: Option<sotto_protocol::transcript::EntryId>,
) {
}

/// Called instead of the inline drawing while `app.overlay` is set. Says when the next frame is due.
pub fn draw(_app: &mut App) -> Option<Instant> {
    None
}

/// Gets all input while `app.overlay` is set.
pub fn input(_app: &mut App, _input: Input) {}
