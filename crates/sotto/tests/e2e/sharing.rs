//! One host for several clients, and one home for several hosts.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::process::Command;

use serde_json::json;
use sotto_testkit::{Block, Kind, Output, Peer, Reply, Signal, World, eventually};

use crate::backend::*;

#[test]
fn commands_run_in_the_environment_of_whoever_prompted_last() {
    let world = crate::world();
    let run = |args: &[&str], variables: &[(&str, &str)]| {
        let mut command = world.command(args);
        command.envs(variables.iter().copied());
        Output::of(command, "")
    };
    run(&["-p", "I start the host"], &[("STARTER", "mine")]).success();

    world.write("venv/bin/greet", "#!/bin/sh\necho from-the-venv\n");
    let bin = world.workspace().join("venv/bin");
    fs::set_permissions(bin.join("greet"), fs::Permissions::from_mode(0o755)).unwrap();
    let path = format!("{}:/usr/bin:/bin", bin.display());
    let venv =
        [("PATH", &*path), ("VIRTUAL_ENV", "venv"), ("GH_TOKEN", "hush"), ("db_password", "hush"), ("PAGER", "less")];
    let probe = |file: &str| format!("(greet; env) > {file}.part; mv {file}.part {file}");
    let subagent = json!({ "description": "Probe", "prompt": "a delegated task" });
    let step = json!({ "command": probe("subagent"), "description": "Probe" });
    world.model.answer_with(move |request| {
        let is_subagent = request.messages()[0].blocks.contains(&Block::Text("a delegated task"));
        (is_subagent && request.prompt().is_some()).then(|| Reply::new().tool("bash", step.clone()))
    });
    for (file, prompt) in [
        ("job", job(&probe("job"))),
        ("subagent", format!("@@tool subagent {subagent}")),
        ("command", bash(&probe("command"))),
    ] {
        run(&["-p", &prompt], &venv).success();
        eventually(file, || world.workspace().join(file).exists());
        let seen = fs::read_to_string(world.workspace().join(file)).unwrap();
        assert!(seen.starts_with("from-the-venv\n") && seen.contains("\nVIRTUAL_ENV=venv\n"), "{file}: {seen}");
        for leak in ["hush", World::KEY, "STARTER", "SOTTO_ENGINE", "NODE_COMPILE_CACHE", "PAGER=less"] {
            assert!(!seen.contains(leak), "{leak} in {file}: {seen}");
        }
    }

    let again = run(&["-c", "-p", &bash("echo ${VIRTUAL_ENV-none} $OTHER")], &[("OTHER", "terminal")]);
    assert!(!again.stderr.contains("differs"), "{again:?}");
    assert_eq!(last_tool_result(&world).trim(), "none terminal");

    let (_port, url) = closed_port();
    for (name, value) in [("DEEPSEEK_API_KEY", "sk-other"), ("DEEPSEEK_BASE_URL", &url)] {
        let output = run(&["-p", "hello"], &[(name, value)]);
        assert!(output.stderr.contains(&format!("{name} differs")) && !output.stderr.contains(value), "{output:?}");
        assert_eq!(output.success(), "ECHO hello\n");
    }
}

#[test]
fn the_agents_commands_are_refused_even_where_they_can_see_the_socket() {
    // On the socket's own file system, for the link.
    let world = World::new_in(crate::SOTTO, "/tmp");
    session_after(&world, "hello");
    write_engine_caller(&world);
    let node =
        String::from_utf8(Command::new("node").args(["-p", "process.execPath"]).output().unwrap().stdout).unwrap();
    let node = node.trim();

    assert_has(&Output::of(world.program(node.as_ref(), &["ask.cjs"]), "").success(), "\"result\"");
    session_after(&world, &bash(&format!("'{node}' ask.cjs")));
    assert_has(&last_tool_result(&world), "FORBIDDEN");
}

#[test]
fn a_lost_scripts_work_is_stopped_unless_it_is_followed_or_detached() {
    let world = crate::world();
    set(&world, "host.orphanSeconds", "1");
    // Any turn but a prompt's first step goes on for ever, the one that a stopped job wakes included.
    world.model.answer_with(|request| {
        let is_ours = request.prompt().is_some_and(|prompt| prompt == "hello" || prompt.starts_with("@@"));
        (!is_ours).then(|| Reply::new().stall())
    });
    let stalled = || {
        let requests = world.model.requests_of(Kind::Agent);
        requests.iter().filter(|request| !request.finished && !request.hung_up).count()
    };
    let start = |command: &str| {
        let (session, before) = (session_after(&world, "hello"), stalled());
        let script = world.start(&["-r", &session, "-p", &job(command)], "");
        eventually("the job and the turn", || is_running(&world, command) && stalled() > before);
        (session, script)
    };
    let [(_, lost), (followed, watched), (detached, left)] = ["sleep 600", "sleep 601", "sleep 602"].map(start);
    let mut follower = Peer::following(&world, &followed);
    follower.call("session/detach", json!({ "session": detached }));

    left.signal(Signal::TERM);
    watched.signal(Signal::HUP);
    lost.signal(Signal::KILL);
    eventually("the lost job to end", || !is_running(&world, "sleep 600"));
    outlast_a_one_second_limit();
    assert!(is_running(&world, "sleep 601") && is_running(&world, "sleep 602"));
    assert_eq!(stalled(), 2);

    drop(follower);
    eventually("the unfollowed job to end", || !is_running(&world, "sleep 601"));
    Peer::connect(&world).call("session/stop", json!({ "session": detached }));
    set(&world, "host.idleSeconds", "1");
    drop(Peer::connect(&world));
    eventually("the host to be idle and exit", || world.processes().is_empty());
}

#[test]
fn a_client_that_does_not_read_holds_up_nobody_and_misses_nothing() {
    let world = crate::world();
    let session = session_after(&world, "hello");
    let mut slow = Peer::following(&world, &session);
    // Many times what a socket holds.
    let pieces: Vec<_> = (0..500).map(|n| format!("{n:04} ").repeat(800)).collect();
    world.model.enqueue(Kind::Agent, Reply::new().pieces(&pieces));
    assert!(world.run(&["-c", "-p", "flood"], "").success() == pieces.concat() + "\n");

    let mut reply = String::new();
    slow.update(|update| {
        reply.extend(update["entry"]["body"]["reply"].as_str().or(update["append"]["text"].as_str()));
        update["entry"]["body"].get("turnEnd").map(drop)
    });
    assert!(reply == pieces.concat());
}

#[test]
fn stock_dsh_opens_every_session_and_those_it_holds_are_read_only_here() {
    let world = crate::world();
    world.run(&["doctor"], "").success();
    let workspaces = || fs::read_to_string(world.home().join("storages/workspace.json")).unwrap();
    let before = workspaces();

    let session = session_after(&world, &bash("echo hello > made"));
    world.model.enqueue(Kind::Side, "Fix the bug.");
    world.run(&["-c", "rewrite"], "fix teh bug").success();
    world.run(&["btw", "what was made?"], "").success();
    let mut peer = Peer::connect(&world);
    peer.call("session/command", json!({ "session": session, "line": "/compact" }));
    world.run(&["-c", "-p", "go on"], "").success();
    let fork = peer.call("session/fork", json!({ "session": session }));
    stop_host(&world);
    assert_eq!(workspaces(), before, "the workspace list has no lock");

    let (stock, opened) = world.open_in_stock_dsh();
    assert_eq!(opened, json!({ &session: "opened", text(&fork): "opened" }));

    let held = error(&world, &["-r", &session, "-p", "hello"], "");
    assert_eq!(held["category"], "conflict");
    let mut peer = Peer::connect(&world);
    peer.send("session/follow", json!({ "session": session }));
    let reason = peer.update(|update| update["status"]["readOnly"]["message"]["en"].as_str().map(str::to_owned));
    assert_eq!(reason, held["message"]);
    let copy = peer.call("session/fork", json!({ "session": session }));
    assert_eq!(world.run(&["-r", text(&copy), "-p", "in a copy"], "").success(), "ECHO in a copy\n");

    stock.signal(Signal::KILL);
    stock.wait();
    assert_eq!(world.run(&["-r", &session, "-p", "mine again"], "").success(), "ECHO mine again\n");
}
