//! The inline screen in a real PTY.

use std::process::Command;

use sotto_testkit::{Gate, Kind, Options, Reply, Signal, Terminal, World};

use crate::{SOTTO, open, world};

/// Bash in the world, with Sotto as `$SOTTO`.
fn shell(world: &World, arguments: &[&str]) -> Terminal {
    let sotto = world.command(&[]);
    let mut command = Command::new("/bin/bash");
    command.args(arguments).current_dir(world.workspace()).env("SOTTO", SOTTO);
    command.envs(sotto.get_envs().filter_map(|(name, value)| Some((name, value?))));
    Terminal::spawn(command, 120, 40)
}

fn labels(range: std::ops::RangeInclusive<usize>) -> String {
    range.map(|n| format!("L{n:03} {}\n\n", "word ".repeat(n % 20))).collect()
}

#[test]
fn scrollback_is_kept_and_resizing_neither_repeats_nor_loses_a_line() {
    let world = world();
    let gate = Gate::default();
    world.model.enqueue(Kind::Agent, Reply::new().text(&labels(1..=60)).hold(&gate).text(&labels(61..=120)));
    let mut terminal = shell(&world, &["-c", "seq 1001 1300; \"$SOTTO\""]);
    terminal.submit("go");
    terminal.wait_for("L060");
    for (cols, rows) in [(70, 40), (70, 20), (120, 40)] {
        terminal.resize(cols, rows);
        terminal.type_text(&format!("{cols}x{rows} "));
        terminal.wait_for(&format!("{cols}x{rows}"));
    }
    gate.open();
    terminal.wait_for("L120");
    terminal.wait_gone("Working");
    terminal.signal(Signal::TERM);
    terminal.wait_exit();

    let history = terminal.history();
    let expected =
        (1001..=1300).map(|n| format!("{n}\n")).chain((1..=120).map(|n| format!("L{n:03}"))).chain(["sotto 0.".into()]);
    for once in expected {
        assert_eq!(history.matches(&once).count(), 1, "{once} in {history}");
    }
    terminal.assert_restored();
}

#[test]
fn a_stall_redraws_only_the_status_row_and_code_copies_as_its_source() {
    let world = world();
    let command = format!("curl https://example.com/{} 路径📁ok", "segment/".repeat(20));
    world.model.enqueue(Kind::Agent, Reply::new().text(&format!("```sh\n{command}\n```\n\nwaiting")).stall());
    let terminal = world.terminal_with(&["go"], Options::sized(60, 24));
    terminal.wait_for("waiting");
    assert!(terminal.history().lines().any(|line| line == command), "{}", terminal.history());

    let wait_for_a_tick = || {
        let status = |terminal: &Terminal| {
            let screen = terminal.screen();
            screen.lines().find_map(|row| Some(row.split_once("Working ")?.1.to_owned()))
        };
        let last = status(&terminal);
        terminal.wait_until("the clock to move", |terminal| status(terminal).is_some_and(|now| Some(now) != last));
    };
    wait_for_a_tick();
    let before = terminal.raw().len();
    wait_for_a_tick();
    let redrawn = String::from_utf8_lossy(&terminal.raw()[before..]).into_owned();
    assert!(!redrawn.contains("waiting") && !redrawn.contains('─') && !redrawn.contains('❯'), "{redrawn:?}");
}

#[test]
fn any_window_works_and_no_colour_keeps_its_markers() {
    let mut world = world();
    world.set_env("NO_COLOR", "1");
    let terminal = world.terminal_with(&["@@long 200"], Options::sized(1, 1));
    world.model.wait_for(|request| request.kind() == Kind::Agent && request.finished);
    terminal.type_text("修复");
    terminal.press("ctrl+x");
    terminal.resize(40, 24);
    terminal.wait_for("▸ r");
    terminal.press("down");
    terminal.wait_for("▸ e");
    assert_eq!(terminal.style_at("▸ e").fg, None);
}

#[test]
fn the_shell_gets_its_terminal_back_on_suspend_and_hang_up_ends_us() {
    let world = world();
    let terminal = shell(&world, &["--norc", "--noediting", "-i"]);
    terminal.send("\"$SOTTO\"\n");
    terminal.type_text("half a draft");
    terminal.wait_for("❯ half a draft");
    terminal.press("ctrl+z");
    terminal.wait_for("Stopped");
    terminal.assert_restored();
    terminal.send("fg\n");
    terminal.type_text(" goes on");
    terminal.wait_for("❯ half a draft goes on");

    let mut other = open(&world);
    other.hang_up();
    other.wait_exit();
}
