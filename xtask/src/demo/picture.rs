//! Pictures of the real screen, taken along the demo's tour.

use std::fs;
use std::path::Path;

use anyhow::Result;
use sotto_i18n::Language;
use sotto_testkit::{Options, Palette, Terminal, World};

pub fn take(folder: &Path, light: bool) -> Result<()> {
    Language::from_locale().select();
    let palette = if light { Palette::Light } else { Palette::Dark };
    let mut world = super::scripted_world()?;
    world.set_env("LANG", if Language::current() == Language::Chinese { "zh_CN.UTF-8" } else { "en_US.UTF-8" });
    // Folders below the home are shown from `~`.
    let root = world.root().to_owned();
    world.set_env("HOME", root);
    let terminal = world.terminal_with(&[], Options { palette, ..Options::sized(COLS, ROWS) });
    let save = |name: &str| fs::write(folder.join(format!("{name}.svg")), terminal.svg());
    fs::create_dir_all(folder)?;

    for (stop, prompt) in super::strings::picture_prompts().as_str().lines().enumerate() {
        terminal.submit(prompt);
        if stop == APPROVAL_STOP {
            terminal.wait_for("↑↓");
            save("approval")?;
            terminal.press("esc");
        }
        wait_for_turn(&world, &terminal, prompt);
        if stop == EDIT_STOP {
            // The README's picture, which has room for this turn alone.
            terminal.resize(COLS, 30);
            terminal.submit("/review");
            terminal.wait_for(super::strings::review_title().as_str());
            terminal.wait_for(super::strings::picture_reviewed().as_str());
            save("review")?;
            terminal.press("esc");
            terminal.wait_gone(super::strings::review_title().as_str());
            terminal.resize(COLS, ROWS);
            terminal.type_text(super::strings::picture_draft().as_str());
            terminal.press("alt+r");
            terminal.wait_for("ctrl+_");
            save("rewrite")?;
            terminal.press("ctrl+c");
        }
        save(&format!("stop-{}", stop + 1))?;
    }
    terminal.submit(&format!("{} /clarify", super::strings::picture_vague()));
    terminal.wait_for(super::strings::clarify_scope().as_str().lines().next().unwrap_or_default());
    terminal.press("enter");
    terminal.wait_for(super::strings::clarify_change().as_str());
    save("clarify")?;
    // Two close the panel, and the third puts the draft away.
    (0..3).for_each(|_| terminal.press("ctrl+c"));
    terminal.submit("/status");
    terminal.wait_for("rewrite ×1");
    Ok(save("status")?)
}

const COLS: u16 = 96;
const ROWS: u16 = 44;
const EDIT_STOP: usize = 2;
const APPROVAL_STOP: usize = 3;

/// Each stop ends with a reply that calls no tool, after which the hint to interrupt goes.
fn wait_for_turn(world: &World, terminal: &Terminal, prompt: &str) {
    world.model.wait_for(|request| request.prompt().is_some_and(|sent| sent == prompt));
    terminal.wait_until("the turn's end", |terminal| {
        let screen = terminal.screen();
        !screen.contains("esc ") && screen.contains('%') && !terminal.style_at(prompt).dim
    });
}
