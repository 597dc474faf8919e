use crate::app::App;
use crate::commands::Command;
use crate::reading::Action;

pub const COMMANDS: &[Command] = &[];
/// On the selected message in the transcript.
pub const ACTIONS: &[Action] = &[];

#[derive(Default)]
pub struct State {
    pub escaped: bool,
}

pub fn escape(_: &mut App, _again: bool) {}

/// Each time the engine is reached.
pub fn connected(app: &mut App) {
    let _ = &app.branches;
}
