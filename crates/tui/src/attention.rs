use crate::app::App;

#[derive(Default)]
pub struct Attention {}

pub fn focus(_app: &mut App, _focused: bool) {}

/// Called before every frame.
pub fn update(_app: &mut App) {}
