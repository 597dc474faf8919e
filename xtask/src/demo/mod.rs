//! The real product on a throwaway home, with a scripted model. Each feature's script is a file in `demo/`.

mod clarify;
pub mod picture;
mod review;
mod rewrite;
mod strings;
mod tour;

use std::env;
use std::sync::Arc;

use anyhow::Result;
use signal_hook::consts::{SIGHUP, SIGINT};
use sotto_i18n::Language;
use sotto_testkit::World;

use crate::cargo;

/// What the demo keeps of the user's environment: their tools, their terminal and their language.
const INHERITED: [&str; 13] = [
    "PATH",
    "EDITOR",
    "VISUAL",
    "TERM",
    "TERM_PROGRAM",
    "COLORTERM",
    "COLORFGBG",
    "NO_COLOR",
    "TMUX",
    "LANG",
    "LANGUAGE",
    "LC_ALL",
    "LC_MESSAGES",
];

pub fn run() -> Result<bool> {
    Language::from_locale().select();
    let mut world = scripted_world()?;
    world.model.pace();
    // These end Sotto; we outlive them to clean up.
    for signal in [SIGINT, SIGHUP] {
        signal_hook::flag::register(signal, Arc::default())?;
    }
    for (name, value) in INHERITED.into_iter().filter_map(|name| Some((name, env::var_os(name)?))) {
        world.set_env(name, value);
    }

    println!("{}\n", strings::banner());
    cargo::succeeds(&mut world.command(&[]))
}

fn scripted_world() -> Result<World> {
    let world = World::new(cargo::build_sotto()?);
    let mut tour = tour::Tour::new(&world);
    world.model.answer_with(move |request| {
        clarify::answer(request)
            .or_else(|| review::answer(request))
            .or_else(|| rewrite::answer(request))
            .or_else(|| tour.answer(request))
    });
    Ok(world)
}
