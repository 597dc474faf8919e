//! A host that is out of date or large is replaced, and its users notice nothing.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::json;
use sotto_testkit::{Gate, Kind, Output, Peer, Reply, Role, Signal, Terminal, World, eventually};

use crate::backend::{assert_has, set};
use crate::{SOTTO, draft, in_order, open, world};

#[test]
fn a_replaced_binary_takes_over_when_the_work_is_done() {
    let mut world = world();
    world.model.require_key(World::KEY);
    let program = install(&world, "bin", 0);
    Output::of(world.program(&program, &["host", "start"]), "").success();
    // The host that follows must have the key of this one.
    world.unset_env("DEEPSEEK_API_KEY");
    let gate = Gate::default();
    world.model.enqueue(Kind::Agent, Reply::new().text("first part\n\nsecond").hold(&gate).text(" part"));
    let terminal = Terminal::spawn(world.program(&program, &["go"]), 120, 40);
    terminal.wait_for("second");
    terminal.type_text("my draft");
    let old = world.process(Role::Host).pid;

    install(&world, "bin", 1);
    assert_has(&Output::of(world.program(&program, &["doctor"]), "").success(), "still runs the earlier Sotto");
    let mut peer = Peer::connect(&world);
    let refusal = peer.response("hello", json!({ "protocol": 999, "environment": {} }));
    assert_has(&refusal.to_string(), "runs an older Sotto");
    let stop = peer.send("awaitStop", json!({}));
    gate.open();

    // The peer hears of it as the terminal does, so this prompt meets the host on its way out.
    assert_eq!(peer.frame()["id"], stop);
    assert_eq!(draft(&terminal), "my draft");
    terminal.press("enter");
    terminal.wait_for("ECHO my draft");
    assert_ne!(world.process(Role::Host).pid, old);
    assert_eq!(engine_size(&world), size(&program));
    let history = terminal.history();
    in_order(&history, &["❯ go", "first part", "second part", "❯ my draft"]);
    assert!(history.matches("second part").count() == 1 && !history.contains("host"), "{history}");
    assert_eq!(world.model.requests_of(Kind::Agent).len(), 2);

    // A terminal whose own file has been replaced starts the new one after a crash, too.
    terminal.wait_gone("Working");
    let killed = world.process(Role::Host);
    install(&world, "bin", 2);
    killed.signal(Signal::KILL);
    eventually("the newest engine", || engine_size(&world) == size(&program));
}

#[test]
fn the_newer_of_two_builds_runs_the_host_and_a_blank_session_survives() {
    let world = world();
    let older = open(&world);
    older.submit("/permission read-only");
    older.wait_for("build · read-only");
    let program = install(&world, "elsewhere", 1);
    let newer = Terminal::spawn(world.program(&program, &[]), 120, 40);
    newer.wait_for("still runs the earlier Sotto");
    eventually("the newer engine", || engine_size(&world) == size(&program));

    older.submit("from the older");
    older.wait_for("ECHO from the older");
    assert_has(older.screen().lines().rfind(|row| row.contains("deepseek-flash")).unwrap(), "read-only");
    assert!(!older.history().contains("earlier Sotto"));
    assert_eq!(engine_size(&world), size(&program));
}

#[test]
fn a_quiet_host_that_has_grown_is_renewed() {
    let world = world();
    let ballast = world.root().join("ballast.mjs");
    let grow = "(_, { type }) => { if (type === 'turn/end') globalThis.ballast ??= Buffer.alloc(200 << 20, 1) }";
    fs::write(
        &ballast,
        format!("export const apply = (ctx) => void ctx.on('session/event', {grow}, {{ global: true }})"),
    )
    .unwrap();
    world.patch(&format!("- {}", json!({ "insert": [{ "id": "ballast", "name": ballast }] })));
    let terminal = open(&world);
    set(&world, "host.renewMib", "1");
    set(&world, "host.idleSeconds", "1");
    terminal.submit("before");
    terminal.wait_for("ECHO before");
    let log = world.home().join("sotto/host.log");
    eventually("a renewal", || fs::read_to_string(&log).unwrap().contains("renewing the host"));

    set(&world, "host.idleSeconds", "600");
    terminal.submit("after");
    terminal.wait_for("ECHO after");
    assert_eq!(terminal.history().matches("ECHO before").count(), 1);
}

/// Puts a build that is `extra` bytes longer than the real one in place, as an installer does.
fn install(world: &World, folder: &str, extra: usize) -> PathBuf {
    let folder = world.root().join(folder);
    let (staged, program) = (folder.join("staged"), folder.join("sotto"));
    fs::create_dir_all(&folder).unwrap();
    // Written by another process: a file that this one has open while another test forks cannot be run.
    let script = r#"cp "$0" "$1" && head -c "$2" /dev/zero >> "$1""#;
    let copy = world.program("/bin/sh".as_ref(), &["-c", script, SOTTO, staged.to_str().unwrap(), &extra.to_string()]);
    Output::of(copy, "").success();
    fs::rename(staged, &program).unwrap();
    program
}

fn engine_size(world: &World) -> Option<u64> {
    let engine = world.processes().into_iter().find(|process| process.role == Role::Engine)?;
    size(format!("/proc/{}/exe", engine.pid))
}

fn size(file: impl AsRef<Path>) -> Option<u64> {
    fs::metadata(file).ok().map(|file| file.len())
}
