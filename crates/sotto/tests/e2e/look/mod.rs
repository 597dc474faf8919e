//! Themes, the window's title and notifications.

mod tmux;

use std::path::Path;
use std::time::Duration;

use serde_json::json;
use sotto_testkit::{Answers, Gate, Kind, Options, Palette, Reply, Terminal, World};

use crate::{SOTTO, draft, open, world};

const NOTIFICATION: &str = "\x1b]9;Sotto: ";

/// The colour of the composer's marker.
fn accent(terminal: &Terminal) -> Option<u32> {
    terminal.wait_for("❯");
    terminal.style_at("❯").fg
}

fn written(terminal: &Terminal) -> String {
    String::from_utf8_lossy(&terminal.raw()).into_owned()
}

fn notifications(terminal: &Terminal) -> Vec<String> {
    written(terminal).split(NOTIFICATION).skip(1).filter_map(|rest| Some(rest.split_once(" · ")?.0.into())).collect()
}

fn set(world: &World, key: &str, value: &str) {
    world.run(&["config", "set", key, value], "").success();
}

#[test]
fn the_theme_follows_the_terminal_whenever_it_answers_and_the_setting_before_that() {
    const DARK: Option<u32> = Some(0x66c4cf);
    const LIGHT: Option<u32> = Some(0x0a707c);
    const OWN_CYAN: Option<u32> = Some(0x137882);
    let mut world = world();
    let white = |world: &World, answers| {
        world.terminal_with(&[], Options { answers, palette: Palette::Light, ..Options::default() })
    };

    let late = white(&world, Answers::After(Duration::from_millis(400)));
    late.type_text("早 ");
    late.wait_until("the light theme", |terminal| accent(terminal) == LIGHT);
    late.type_text("晚");
    late.wait_for("晚");
    assert_eq!(draft(&late), "早 晚");

    let silent = white(&world, Answers::Never);
    silent.submit("one");
    silent.wait_for("ECHO one");
    assert_eq!(accent(&silent), OWN_CYAN);
    assert_eq!(silent.style_at("ECHO one").fg, None);
    set(&world, "ui.theme", "dark");
    silent.submit("two");
    silent.wait_for("ECHO two");
    assert_eq!(accent(&silent), DARK);
    assert_eq!(written(&silent).matches("\x1b]11;?").count(), 1);

    set(&world, "ui.theme", "auto");
    world.set_env("COLORFGBG", "0;15");
    assert_eq!(accent(&white(&world, Answers::Never)), LIGHT);
    world.unset_env("COLORTERM");
    assert_eq!(accent(&white(&world, Answers::Never)), Some(0x005f87));

    world.set_env("NO_COLOR", "1");
    world.model.enqueue(Kind::Side, "Please fix the bug");
    let colourless = world.terminal(&["@@say \"Run `make` now\""]);
    colourless.wait_for("\nRun `make` now");
    colourless.type_text("pls fix the bug");
    colourless.press("alt+r");
    colourless.wait_for("[-pls-]{+Please+} fix the bug");
    assert_eq!(accent(&colourless), None);
    assert!(!written(&colourless).contains("\x1b]11;?"));
}

#[test]
fn quitting_at_once_leaves_the_shell_its_title_and_no_answer() {
    let world = world();
    let script = r#"printf '\033]2;shell\007'; "$0"; echo over; read -r line; echo "got <$line>""#;
    for answers in [Answers::After(Duration::from_millis(400)), Answers::Never] {
        let shell = world.program(Path::new("/bin/sh"), &["-c", script, SOTTO]);
        let terminal = Terminal::spawn_with(shell, Options { answers, ..Options::default() });
        terminal.wait_for("❯");
        terminal.press("ctrl+d");
        terminal.wait_for("over");
        // By now a leaked answer would have arrived.
        std::thread::sleep(Duration::from_millis(500));
        terminal.send("next\n");
        terminal.wait_for("got <");
        assert!(terminal.screen().ends_with("got <next>"), "{}", terminal.screen());
        assert_eq!(terminal.title().as_deref(), Some("shell"));
    }
}

#[test]
fn the_title_tells_the_state_and_only_an_unfocused_window_is_notified() {
    let mut world = world();
    world.set_env("TERM_PROGRAM", "WezTerm");
    let terminal = open(&world);
    let title_has = |part: &str| {
        terminal.wait_until(part, |terminal| terminal.title().is_some_and(|title| title.contains(part)));
    };
    let held_turn = |reply: fn(Reply) -> Reply| {
        let gate = Gate::default();
        world.model.enqueue(Kind::Agent, reply(Reply::new().hold(&gate)));
        terminal.submit("go");
        title_has("Working · ");
        gate
    };
    assert_eq!(terminal.title().unwrap(), "my 项目 · sotto");

    held_turn(|reply| reply.text("seen")).open();
    title_has(" · sotto");

    terminal.focus(false);
    terminal.submit("@@stall");
    world.model.wait_for(|request| request.prompt() == Some("@@stall"));
    title_has("Working · ");
    terminal.press("esc");
    title_has(" · sotto");

    held_turn(|reply| {
        let call = json!({
            "command": "true", "description": "Nothing",
            "sandbox_permissions": "danger-full-access", "justification": "to be asked",
        });
        reply.tool("bash", call)
    })
    .open();
    title_has("Waiting for you · ");
    terminal.wait_for("enter confirm");
    terminal.press("enter");
    terminal.wait_until("a second notification", |terminal| notifications(terminal).len() > 1);
    assert_eq!(notifications(&terminal), ["Needs your approval", "Finished"]);
    let output = written(&terminal);
    let titles: Vec<_> = output.split("\x1b]2;").skip(1).map(|rest| rest.split('\x07').next()).collect();
    assert!(titles.windows(2).all(|pair| pair[0] != pair[1]), "{titles:?}");

    let resumed = world.terminal(&["-c"]);
    resumed.focus(false);
    resumed.wait_for("TOOL-DONE");
    terminal.focus(true);
    let gate = held_turn(|reply| reply.text("for the other window"));
    resumed.wait_for("Working");
    gate.open();
    resumed.wait_until("a notification", |terminal| !notifications(terminal).is_empty());
    assert_eq!(notifications(&resumed), ["Finished"]);
    title_has(" · sotto");

    set(&world, "terminal.notify", "false");
    set(&world, "terminal.title", "false");
    terminal.focus(false);
    let gate = Gate::default();
    world.model.enqueue(Kind::Agent, Reply::new().hold(&gate).text("quietly"));
    terminal.submit("go");
    terminal.wait_for("Working");
    resumed.wait_for("Working");
    gate.open();
    resumed.wait_until("another notification", |terminal| notifications(terminal).len() > 1);
    terminal.wait_gone("Working");
    assert_eq!((terminal.title(), notifications(&terminal).len()), (None, 2));
}
