//! `sotto -p`, `sotto config` and `sotto usage`, as a script uses them.

use std::fs;
use std::process::Stdio;

use serde_json::{Value, json};
use sotto_testkit::{Gate, Kind, Model, Output, Peer, Reply, Role, Running, Signal, World, eventually};

use crate::backend::*;

#[test]
fn standard_output_holds_the_final_reply_and_nothing_else() {
    let world = crate::world();
    let model = &world.model;
    let look = json!({ "command": "echo seen", "description": "Look" });
    model.enqueue(Kind::Agent, Reply::new().reasoning("Hm.").text("Let me look.").tool("bash", look));
    model.enqueue(Kind::Agent, Reply::status(500));
    model.enqueue(Kind::Agent, Reply::new().reasoning("Now.").text("答案是 42。"));
    let output = world.run(&["-p", "why?"], "\u{feff}line one\r\nline two\r\n");
    assert_has(&output.stderr, "● echo seen\nRetrying");
    assert_eq!(output.success(), "答案是 42。\n");
    assert_eq!(model.requests_of(Kind::Agent)[0].last_user_text(), "why?\n\nline one\r\nline two\r\n");

    let turn = result(&world, &["-p"], "only piped");
    assert_eq!((text(&turn["reply"]), &turn["error"]), ("ECHO only piped", &Value::Null));
    for words in [&["usage of foo"][..], &["usage"], &["fix", "the", "host"], &["explain", "config", "and", "usage"]] {
        assert_eq!(world.run(&[&["-p"], words].concat(), "").success(), format!("ECHO {}\n", words.join(" ")));
    }
    assert_fails(&world.run(&["fix", "the", "host"], ""), 2, "needs a terminal");

    let hostile = "before \x1b]0;title\x07\x1b[2J\u{9b}31m after";
    let prompt = format!("@@say {}", json!(hostile));
    assert_eq!(world.run(&["-p", &prompt], "").success(), format!("{hostile}\n"), "a pipe gets the exact bytes");
    let mut terminal = world.terminal(&["-p", &prompt]);
    assert!(terminal.wait_exit().success());
    let shown = String::from_utf8(terminal.raw()).unwrap();
    assert!(shown.contains("after") && !shown.contains(['\x1b', '\x07', '\u{9b}']), "{shown:?}");

    let mut unread = world.command(&["-p", "hello"]);
    let mut unread = unread.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    drop(unread.stdout.take());
    let unread = unread.wait_with_output().unwrap();
    assert_eq!((unread.status.code(), unread.stderr), (Some(0), vec![]));
}

#[test]
fn a_turn_that_fails_or_finds_nobody_to_ask_says_so() {
    let world = crate::world();
    assert_fails(&world.run(&["-p", " "], "\n"), 2, "needs a prompt");
    assert_fails(&world.run(&["-p", "hello", "-r"], ""), 2, "needs a session ID");
    assert_fails(&world.run(&["-p"], "h\0i\0"), 1, "not UTF-8");
    assert_eq!(error(&world, &["-p"], &"x".repeat(sotto_protocol::MAX_PROMPT_BYTES + 1))["code"], "INPUT_TOO_LARGE");
    assert_eq!(world.processes(), [], "none of these needs a host");

    world.model.enqueue(Kind::Agent, Reply::from("As far as it got").max_tokens());
    let cut_off = world.run(&["-p", "hello"], "");
    assert_fails(&cut_off, 1, "cut off");
    assert_eq!(cut_off.stdout, "As far as it got\n");

    let escalate = json!({
        "command": "touch approved", "description": "Touch",
        "sandbox_permissions": "danger-full-access", "justification": "to try it",
    });
    let question = json!({ "questions": [{ "id": "q", "question": "Which one?" }] });
    for (prompt, said) in [
        (format!("@@tool bash {escalate}"), "nobody is here to approve"),
        (format!("@@tool ask_user_question {question}"), "nobody is here to answer"),
    ] {
        let output = world.run(&["-p", &prompt], "");
        assert_has(&output.stderr, said);
        assert_eq!(output.success(), "TOOL-DONE\n");
    }
    assert!(!world.workspace().join("approved").exists());

    let script = world.start(&["-p", &bash("sleep 600")], "");
    eventually("the command to start", || is_running(&world, "sleep 600"));
    script.signal(Signal::INT);
    assert_fails(&script.wait(), 1, "Interrupted");
    eventually("the command to end", || !is_running(&world, "sleep 600"));

    world.model.require_key("sk-another");
    let refused = error(&world, &["-p", "hello"], "");
    assert_eq!(refused["code"], "AUTH");
    assert_has(text(&refused["message"]), "/login");
}

#[test]
fn no_key_and_no_network_each_say_what_to_do() {
    let mut world = crate::world();
    let (_port, url) = closed_port();
    world.unset_env("DEEPSEEK_API_KEY");
    world.set_env("DEEPSEEK_BASE_URL", url);
    world.patch("- { id: llm-deepseek, config: { retryPolicy: { mode: normal, maxRetries: 1 } } }");
    let commands = [&["-p", "hello"][..], &["rewrite"]];

    for args in commands {
        assert_fails(&world.run(args, "fix teh bug"), 1, "set DEEPSEEK_API_KEY");
    }
    let doctor = world.run(&["doctor", "--json"], "");
    assert_eq!((doctor.code, &serde_json::from_str::<Value>(&doctor.stdout).unwrap()["ok"]), (1, &json!(false)));
    assert_has(&doctor.stdout, "has no API key");

    // Following that advice while the keyless host still runs.
    world.set_env("DEEPSEEK_API_KEY", World::KEY);
    assert_fails(&world.run(&["-p", "hello"], ""), 1, "run `sotto host stop`");

    Peer::connect(&world).call("setup/login", json!({ "key": World::KEY }));
    for args in commands {
        assert_fails(&world.run(args, "fix teh bug"), 1, "Check the network");
    }
}

#[test]
fn a_session_is_taken_up_by_folder_or_id_even_from_the_archive() {
    let world = crate::world();
    assert_eq!(error(&world, &["-c", "-p", "hello"], "")["code"], "NO_SESSION_HERE");
    assert_eq!(error(&world, &["-r", "session-unknown", "-p", "hello"], "")["code"], "session/not-found");
    let (first, second) = (session_after(&world, "first"), session_after(&world, "second"));
    let continued = |args: &[&str]| {
        let turn = result(&world, &[args, &["-p", "again"]].concat(), "");
        assert_eq!(turn["reply"], "ECHO again");
        text(&turn["session"]).to_owned()
    };
    assert_eq!(continued(&["-c"]), second);
    assert_eq!(continued(&["-r", &first]), first);
    assert_eq!(continued(&["-c"]), first);

    let folder = world.root().join("short-lived");
    fs::create_dir(&folder).unwrap();
    let elsewhere = |args: &[&str]| {
        let mut command = world.command(args);
        command.current_dir(&folder);
        Output::of(command, "")
    };
    assert_fails(&elsewhere(&["-c", "-p", "hello"]), 1, "No session has been used in this folder");
    let turn: Value = serde_json::from_str(&elsewhere(&["--json", "-p", "hello"]).success()).unwrap();
    fs::remove_dir(&folder).unwrap();
    assert_fails(&world.run(&["-r", text(&turn["session"]), "-p", "hello"], ""), 1, "short-lived");

    stop_host(&world);
    let list = world.home().join("storages/workspace.json");
    let mut workspaces: Value = serde_json::from_slice(&fs::read(&list).unwrap()).unwrap();
    *workspaces.pointer_mut("/global/archivedSessionIds").unwrap() = json!([first]);
    fs::write(&list, workspaces.to_string()).unwrap();
    assert_eq!(continued(&["-c"]), first);
    assert!(!fs::read_to_string(list).unwrap().contains(&first));
}

#[test]
fn a_script_outlives_the_engine_and_a_session_outlives_the_host() {
    let world = crate::world();
    let streaming = |prompt: &str, reply: Reply| {
        world.model.enqueue(Kind::Agent, reply);
        let script = world.start(&["-p", prompt], "");
        world.model.wait_for(|request| request.kind() == Kind::Agent && request.prompt() == Some(prompt));
        script
    };
    let gate = Gate::new();
    let script = streaming("one", Reply::from("Before, ").hold(&gate).text("after."));
    world.process(Role::Engine).signal(Signal::KILL);
    gate.open();
    assert_eq!(script.wait().success(), "Before, after.\n");
    assert_eq!(world.model.requests_of(Kind::Agent).len(), 1);

    let script = streaming("two", Reply::new().stall());
    world.process(Role::Host).signal(Signal::KILL);
    assert_fails(&script.wait(), 1, "The host stopped during this turn");

    // A power cut: the next script is the first to find the turn open.
    let script = streaming("three", Reply::new().stall());
    script.signal(Signal::KILL);
    world.process(Role::Host).signal(Signal::KILL);
    eventually("every process to end", || world.processes().is_empty());
    assert_eq!(world.run(&["-c", "-p", "four"], "").success(), "ECHO four\n");
    assert_has(&last_request(&world, Kind::Agent).body()["messages"].to_string(), "three");
}

#[test]
fn a_script_waits_its_turn_behind_another() {
    let world = crate::world();
    let session = session_after(&world, "hello");
    let behind = |ahead: Reply, then: &dyn Fn(&mut Peer, &Running)| {
        let (asked, mut peer) = (world.model.requests_of(Kind::Agent).len(), Peer::following(&world, &session));
        world.model.enqueue(Kind::Agent, ahead);
        let first = world.start(&["-c", "-p", "ahead"], "");
        eventually("the turn ahead", || world.model.requests_of(Kind::Agent).len() > asked);
        let second = world.start(&["-c", "-p", "behind"], "");
        peer.update(|update| (update["status"]["queue"][0]["preview"] == "behind").then_some(()));
        then(&mut peer, &second);
        (first.wait(), second.wait())
    };
    let gate = Gate::new();
    let (first, second) = behind(Reply::new().hold(&gate).text("Mine."), &|_, _| gate.open());
    assert_eq!([first.success(), second.success()], ["Mine.\n", "ECHO behind\n"]);

    let gate = Gate::new();
    let (first, second) = behind(Reply::new().hold(&gate).text("Mine").max_tokens(), &|_, _| gate.open());
    assert_eq!((first.code, second.success().as_str()), (1, "ECHO behind\n"));

    let gate = Gate::new();
    let (first, second) = behind(Reply::new().hold(&gate).text("Mine."), &|peer, waiting| {
        waiting.signal(Signal::INT);
        peer.update(|update| (update["status"]["queue"] == json!([])).then_some(()));
        gate.open();
    });
    assert_eq!(first.success(), "Mine.\n");
    assert_fails(&second, 1, "Interrupted");

    let interrupt = |peer: &mut Peer, _: &Running| drop(peer.call("session/interrupt", json!({ "session": session })));
    let (first, second) = behind(Reply::new().stall(), &interrupt);
    assert_fails(&first, 1, "Interrupted");
    assert_fails(&second, 1, "this prompt was not run");

    world.run(&["-c", "-p", "later"], "").success();
    let ran = world.model.requests_of(Kind::Agent).iter().filter(|request| request.prompt() == Some("behind")).count();
    assert_eq!(ran, 2, "neither prompt that was given up runs later");
}

#[test]
fn config_edits_the_file_in_place_and_needs_no_host() {
    let mut world = crate::world();
    assert_eq!(result(&world, &["config"], "")["rewrite.timeoutMs"], 60_000);
    set(&world, "rewrite.timeoutMs", "5000");
    let file = world.home().join("sotto/settings.toml");
    fs::write(&file, "# 我的设置\n[rewrite]\ntimeoutMs = 5 # slow relay\ntimeout = 1\n").unwrap();
    assert_fails(&world.run(&["config"], ""), 1, "from 1000 to 600000, not 5");

    set(&world, "rewrite.timeoutMs", "9000");
    set(&world, "rewrite.systemPrompt", "Say \"it\" better.\n- 保持中文");
    assert!(fs::read_to_string(&file).unwrap().starts_with("# 我的设置\n[rewrite]\ntimeoutMs = 9000 # slow relay\n"));
    assert_eq!(world.run(&["config", "get", "rewrite.timeoutMs"], "").success(), "9000\n");
    assert_eq!(result(&world, &["config", "rewrite.systemPrompt"], ""), "Say \"it\" better.\n- 保持中文");
    let list = world.run(&["config"], "");
    assert_has(&list.stderr, "rewrite.timeout in");
    assert_has(&list.success(), "rewrite.timeoutMs = 9000");

    let saved = fs::read(&file).unwrap();
    for (key, value, message) in [
        ("rewrite.timeoutMs", "-1", "whole number"),
        ("rewrite.followSession", "maybe", "true or false"),
        ("rewrite.nonsense", "1", "no setting"),
        ("keys.send", "hyper+nothing", "hyper+nothing"),
    ] {
        assert_fails(&world.run(&["config", "set", key, value], ""), 1, message);
    }
    assert_fails(&world.run(&["config", "set", "ui.language"], ""), 2, "KEY VALUE");
    assert_eq!(fs::read(&file).unwrap(), saved);

    world.set_env("LANG", "zh_CN.UTF-8");
    assert_fails(&world.run(&["config", "nonsense"], ""), 1, "没有 nonsense 这项设置");
    set(&world, "ui.language", "en");
    assert_fails(&world.run(&["config", "nonsense"], ""), 1, "no setting nonsense");
    world.set_env("LANG", "C");
    set(&world, "ui.language", "zh");
    assert_has(&world.run(&["--help"], "").success(), "原生终端");
    assert_eq!(world.processes(), []);
}

#[test]
fn usage_is_what_the_provider_billed_and_a_fork_is_not_counted_twice() {
    let world = crate::world();
    let first = session_after(&world, "first");
    world.run(&["btw", "what was that?"], "").success();
    let of_first = [billed(&world.model, Kind::Agent), billed(&world.model, Kind::Side)];

    let fork = Peer::connect(&world).call("session/fork", json!({ "session": first }));
    world.run(&["-r", text(&fork), "-p", "in the fork"], "").success();
    Peer::connect(&world).call("session/fork", json!({ "session": fork }));
    session_after(&world, "second");
    world.model.enqueue(Kind::Side, "Fix the bug.");
    world.run(&["rewrite"], "fix teh bug").success();
    let of_all = [billed(&world.model, Kind::Agent), billed(&world.model, Kind::Side)];

    let check = |args: &[&str], [official, auxiliary]: [[u64; 3]; 2]| {
        let usage = result(&world, args, "");
        let read = |tokens: &Value| {
            ["uncachedInputTokens", "cacheReadTokens", "outputTokens"].map(|bucket| tokens[bucket].as_u64().unwrap())
        };
        assert_eq!([read(&usage["official"]), read(&usage["auxiliary"])], [official, auxiliary], "{args:?}");
        assert_eq!(read(&usage["combined"]), [0, 1, 2].map(|bucket| official[bucket] + auxiliary[bucket]));
    };
    check(&["usage", "-r", &first], of_first);
    check(&["usage"], of_all);
    let table = world.run(&["usage"], "").success();
    assert!(table.contains("btw ×1") && table.contains("rewrite ×1"), "{table}");

    stop_host(&world);
    check(&["usage"], of_all);
}

#[test]
fn the_usage_of_all_sessions_counts_subagents_too() {
    let world = crate::world();
    session_after(&world, r#"@@tool subagent {"description":"Look around","prompt":"hi"}"#);
    let requests = || world.model.requests_of(Kind::Agent);
    eventually("the subagent", || requests().iter().any(|it| it.last_user_text().starts_with("Your parent agent")));
    eventually("every request to be counted", || {
        let counted = result(&world, &["usage"], "")["official"]["outputTokens"].take();
        requests().iter().all(|request| request.finished) && counted == billed(&world.model, Kind::Agent)[2]
    });
}

fn billed(model: &Model, kind: Kind) -> [u64; 3] {
    model.requests_of(kind).iter().fold([0; 3], |[input, cached, output], request| {
        [input + request.usage.input, cached + request.usage.cache_read, output + request.usage.output]
    })
}
