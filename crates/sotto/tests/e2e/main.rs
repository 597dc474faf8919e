//! The built binary against the real host, in a real PTY. Only the model is scripted.

#![cfg(target_os = "linux")]

mod advisor;
mod backend;
mod branches;
mod btw;
mod clarify;
mod compat;
mod completion;
mod composer;
mod controls;
mod conversation;
mod decisions;
mod doctor;
mod explain;
mod first_run;
mod host;
mod images;
mod install;
mod jev;
mod library;
mod limits;
mod long;
mod look;
mod plain;
mod plugin;
mod queue;
mod reading;
mod recovery;
mod review;
mod rewrite;
mod rewrite_terminal;
mod sandbox;
mod screen;
mod scripts;
mod sharing;
mod side_calls;
mod upgrade;
mod web;

use sotto_testkit::{Browser, Look, Terminal, World};

const SOTTO: &str = env!("CARGO_BIN_EXE_sotto");

fn world() -> World {
    World::new(SOTTO)
}

/// A terminal that has reached the host.
fn open(world: &World) -> Terminal {
    let terminal = world.terminal(&[]);
    terminal.wait_for("deepseek-flash");
    terminal
}

/// DSH's page. With `-c` or `-r ID` it opens that session.
fn browse(world: &World, args: &[&str], look: Look) -> Browser {
    Browser::open(&world.web(args), look)
}

/// What the composer shows: the rows between the last two rules, without their markers.
fn draft(terminal: &Terminal) -> String {
    let screen = terminal.screen();
    let is_rule = |row: &&str| row.starts_with("──────");
    let upwards = screen.lines().rev().skip_while(|row| !is_rule(row)).skip(1).take_while(|row| !is_rule(row));
    let mut rows: Vec<String> = upwards.map(|row| row.chars().skip(2).collect()).collect();
    rows.reverse();
    rows.join("\n")
}

#[track_caller]
fn wait_draft(terminal: &Terminal, expected: &str) {
    terminal.wait_until(expected, |terminal| draft(terminal) == expected);
}

#[track_caller]
fn in_order(text: &str, parts: &[&str]) {
    parts.iter().fold(text, |rest, part| match rest.split_once(part) {
        Some((_, after)) => after,
        None => panic!("{part:?} is missing or out of order in:\n{text}"),
    });
}
