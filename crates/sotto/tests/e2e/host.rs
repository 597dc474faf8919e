//! The host's life: starting, failing to start, idling and stopping.

use std::fs;
use std::os::unix::fs::symlink;
use std::os::unix::net::UnixListener;

use serde_json::json;
use sotto_testkit::{Gate, Kind, Peer, Reply, Role, Signal, World, eventually};

use crate::backend::*;

#[test]
fn eight_clients_share_one_portless_host_and_stop_leaves_nothing() {
    let mut world = crate::world();
    symlink(world.host(), world.workspace().join("my dsh")).unwrap();
    world.set_env("SOTTO_DSH", "./my dsh");
    let status = result(&world, &["host", "status"], "");
    assert_eq!((&status["running"], world.processes()), (&json!(false), vec![]));
    let socket = text(&status["socket"]);
    set(&world, "ui.language", "en");
    // What a killed engine leaves behind.
    drop(UnixListener::bind(socket).unwrap());

    let clients: Vec<_> = (0..8).map(|n| world.start(&["-p", &format!("client {n}")], "")).collect();
    for (n, client) in clients.into_iter().enumerate() {
        assert_eq!(client.wait().success(), format!("ECHO client {n}\n"));
    }
    let (host, engine) = (world.process(Role::Host), world.process(Role::Engine));
    assert_eq!([tcp_listeners(host.pid), tcp_listeners(engine.pid)], [0, 0]);
    assert_ne!(tcp_listeners(std::process::id()), 0, "the model's own port is seen");

    let status = result(&world, &["host", "status"], "");
    assert_eq!([&status["pid"], &status["enginePid"]], [host.pid, engine.pid]);
    assert_eq!(status["version"], sotto_host::PINNED_VERSION);
    assert_has(&world.run(&["host", "status"], "").success(), socket);
    assert_has(&world.run(&["doctor"], "").success(), socket);
    assert_eq!(findings(&world, "ok"), ["settings", "host", "api", "provider", "sandbox", "store"]);

    let script = world.start(&["-p", &bash("sleep 600")], "");
    eventually("the command to start", || is_running(&world, "sleep 600"));
    assert_eq!(result(&world, &["host", "stop"], ""), json!({ "stopped": true }));
    assert_fails(&script.wait(), 1, "The host stopped during this turn");
    assert_eq!(world.processes(), [], "a script does not start the host again");
    assert!(!fs::exists(socket).unwrap());
    assert_eq!(result(&world, &["host", "stop"], ""), json!({ "stopped": false }));
}

#[test]
fn a_new_profile_takes_the_web_profiles_models_and_attaches_nothing_to_requests() {
    let world = crate::world();
    let offline = world.home().join("cordis.patch.yml");
    let mut rows = fs::read_to_string(&offline).unwrap();
    for id in ["session-log-deepseek", "plugin-package-inventory-deepseek"] {
        rows = rows.replace(&format!("- id: {id}\n  disabled: true\n"), "");
        assert!(!rows.contains(id));
    }
    fs::write(offline, rows).unwrap();
    let web = world.home().join("profiles/web");
    let theirs = lab_provider(&world) + "- id: agent-default-model\n  config: { provider: lab, model: m1 }\n";
    fs::create_dir_all(&web).unwrap();
    fs::write(web.join("cordis.patch.yml"), &theirs).unwrap();

    session_after(&world, "hello");
    assert_eq!(last_request(&world, Kind::Agent).body()["model"], "m1");

    Peer::connect(&world).call("setup/login", json!({ "key": World::KEY }));
    session_after(&world, "hello");
    let request = last_request(&world, Kind::Agent);
    assert_eq!(request.body()["model"], "deepseek-flash");
    assert_eq!([request.body().get("dsh_session_log"), request.body().get("dsh_plugin_packages")], [None, None]);
    assert_eq!(fs::read_dir(&web).unwrap().count(), 1);
    assert_eq!(fs::read_to_string(web.join("cordis.patch.yml")).unwrap(), theirs);
}

#[test]
fn a_host_without_its_plugin_or_engine_is_explained_and_ends() {
    let world = crate::world();
    let lock = world.home().join("sotto/engine.lock");
    fs::create_dir_all(&lock).unwrap();
    assert_fails(&world.run(&["-p", "hello"], ""), 1, "engine.lock");
    assert_eq!(world.processes(), []);

    fs::remove_dir(lock).unwrap();
    world.patch("- { id: sotto, disabled: true }");
    assert_fails(&world.run(&["-p", "hello"], ""), 1, "without the dsh-sotto plugin");
    assert_eq!(world.processes(), []);
    assert_has(&world.run(&["host", "logs"], "").success(), "without the dsh-sotto plugin");
}

#[test]
fn an_idle_host_exits_but_not_while_a_detached_turn_or_job_runs() {
    let world = crate::world();
    let script = world.run(&["-p", &job("until [ -e finish ]; do sleep 0.1; done")], "");
    assert_has(&script.stderr, "will be stopped in 60 s");
    let (host, gate, mut peer) = (world.process(Role::Host), Gate::new(), Peer::connect(&world));
    let session = result(&world, &["sessions"], "")[0]["id"].take();
    peer.call("session/detach", json!({ "session": session }));
    set(&world, "host.idleSeconds", "1");
    drop(peer);
    outlast_a_one_second_limit();
    assert_eq!(world.process(Role::Host), host);

    // The job's end wakes the agent.
    world.model.enqueue(Kind::Agent, Reply::new().hold(&gate).text("noted"));
    world.write("finish", "");
    eventually("the woken turn", || world.model.requests_of(Kind::Agent).len() == 3);
    outlast_a_one_second_limit();
    assert_eq!(world.process(Role::Host), host);

    gate.open();
    eventually("the host to exit", || world.processes().is_empty());
    assert!(last_request(&world, Kind::Agent).finished);
}

#[test]
fn what_is_missing_or_damaged_switches_off_only_what_needs_it() {
    let mut world = crate::world();
    let (settings, database) = (world.home().join("sotto/settings.toml"), world.home().join("sotto/sotto.db"));
    set(&world, "ui.language", "en");
    fs::write(&settings, "[rewrite\n").unwrap();
    fs::write(&database, "these bytes are not a database").unwrap();
    world.patch("- { id: settings, disabled: true }");
    world.set_env("PATH", world.user_home());

    let turn = world.run(&["-p", "hello"], "");
    assert_has(&turn.stderr, "lacks settings");
    assert_has(&turn.stderr, "settings.toml");
    assert_eq!(turn.success(), "ECHO hello\n");

    let mut peer = Peer::connect(&world);
    let endpoint = json!({ "baseUrl": world.model.url(), "model": "m1" });
    let refusal = peer.response("setup/login", json!({ "key": World::KEY, "endpoint": endpoint }));
    assert_has(text(&refusal["error"]["message"]), "no settings service");

    // Without bubblewrap the host may still have Landlock.
    let confined = peer.response("setup/sandbox", json!({}))["error"].is_null();
    let mut warnings = vec!["settings", "api", "remedy", "sandbox", "store"];
    warnings.retain(|check| *check != "sandbox" || !confined);
    assert_eq!(findings(&world, "warning"), warnings);

    assert_eq!(error(&world, &["rewrite"], "fix teh bug")["code"], "BAD_SETTINGS");
    fs::remove_file(settings).unwrap();
    assert_has(text(&error(&world, &["rewrite"], "fix teh bug")["message"]), "move it away");
    assert_eq!(world.model.requests_of(Kind::Side).len(), 0);
    assert_eq!(fs::read_to_string(database).unwrap(), "these bytes are not a database");
}

#[test]
fn junk_and_a_killed_engine_never_take_the_host_down() {
    let world = crate::world();
    let session = session_after(&world, "hello");
    let (host, mut peer) = (world.process(Role::Host), Peer::connect(&world));
    for junk in [&b"not json"[..], b"\xff\xfe\0", b"[1, 2]", &[b'['; 100_000]] {
        peer.write(junk);
        assert_eq!(peer.frame()["error"]["code"], -32700);
    }
    assert_eq!(peer.response("no/such", json!({}))["error"]["code"], -32601);
    assert_eq!(peer.response("session/prompt", json!({ "session": 7 }))["error"]["code"], -32602);
    for (method, params) in [
        ("session/follow", json!({ "session": "../nowhere" })),
        ("session/fork", json!({ "session": "" })),
        ("session/create", json!({ "folder": "nul\0" })),
        ("session/command", json!({ "session": session, "line": "/nonsense" })),
        ("hello", json!({ "protocol": 0, "environment": {} })),
    ] {
        assert_eq!(peer.response(method, params)["error"]["code"], -32000, "{method}");
    }

    let mut killed = Vec::new();
    eventually("eight engines to be killed", || {
        for engine in world.processes().into_iter().filter(|process| process.role == Role::Engine) {
            engine.signal(Signal::KILL);
            killed.extend(Some(engine.pid).filter(|pid| !killed.contains(pid)));
        }
        killed.len() >= 8 || !world.processes().contains(&host)
    });
    assert_eq!(world.run(&["-c", "-p", "still there"], "").success(), "ECHO still there\n");
    assert_eq!(world.process(Role::Host), host);
}

/// The checks of a passing `doctor` that have this level.
#[track_caller]
fn findings(world: &World, level: &str) -> Vec<String> {
    let report = result(world, &["doctor"], "");
    let checks = report["checks"].as_array().unwrap().iter().filter(|finding| finding["level"] == level);
    checks.map(|finding| text(&finding["check"]).to_owned()).collect()
}

fn tcp_listeners(pid: u32) -> usize {
    const LISTEN: &str = "0A";
    let descriptors = fs::read_dir(format!("/proc/{pid}/fd")).unwrap().flatten();
    let open: Vec<_> = descriptors.filter_map(|descriptor| fs::read_link(descriptor.path()).ok()).collect();
    let tables = ["tcp", "tcp6"].map(|name| fs::read_to_string(format!("/proc/net/{name}")).unwrap_or_default());
    let rows = tables.iter().flat_map(|table| table.lines()).map(|row| row.split_whitespace().collect::<Vec<_>>());
    rows.filter(|row| row[3] == LISTEN && open.contains(&format!("socket:[{}]", row[9]).into())).count()
}
