//! The limits of `docs/limits.md`, at their edges and under a cap on memory, and files that are damaged.

use std::fs;
use std::path::Path;
use std::process::Command;

use serde_json::{Value, json};
use sotto_protocol::MAX_PROMPT_BYTES;
use sotto_protocol::side_call::MAX_DRAFT_CHARS;
use sotto_testkit::{Kind, Output, Peer, Role, Site, World};

use crate::backend::{assert_fails, assert_has, error, last_request, session_after};
use crate::{SOTTO, open, wait_draft};

const FRAME_BYTES: usize = 64 << 20;
/// For `prlimit`: 192 and 512 MiB. Stacks, and room that is reserved and never used, count too.
const CLIENT_CAP: &str = "--data=201326592";
const ENGINE_CAP: &str = "--data=536870912";

#[test]
fn each_figure_in_the_manual_is_that_of_its_constant() {
    let docs = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs");
    let page = fs::read_to_string(docs.join("limits.md")).unwrap();
    // Such as `[8 MiB](../lib.rs "MAX_BYTES")`.
    let links = page.split('[').filter_map(|link| link.split_once("\")")?.0.split_once("]("));
    let links: Vec<_> = links.collect();
    assert!(links.len() > 40);
    for (figure, target) in links {
        let (file, name) = target.split_once(" \"").unwrap();
        let source = fs::read_to_string(docs.join(file)).unwrap_or_default();
        let line =
            source.lines().find(|line| line.split([' ', ':']).skip_while(|word| *word != "const").nth(1) == Some(name));
        let value = line.and_then(|line| line.split_once('=')).map(|(_, value)| quantity(value));
        assert_eq!(value, Some(quantity(figure)), "docs/limits.md gives {figure} for {name} in {file}");
    }
}

/// Of `8 MiB`, `8 << 20`, `1,000` or `1_000`.
fn quantity(text: &str) -> u64 {
    let text = text.replace("KiB", "<< 10").replace("MiB", "<< 20").replace("GiB", "<< 30");
    let number = |part: &str| part.matches(char::is_numeric).collect::<String>().parse::<u64>().unwrap();
    text.split("<<").map(number).reduce(|number, shift| number << shift).unwrap()
}

#[test]
fn what_is_past_a_limit_or_damaged_is_refused_and_all_else_goes_on() {
    let world = crate::world();
    let session = session_after(&world, "hello");
    let engine = world.process(Role::Engine);
    assert!(Command::new("prlimit").args([ENGINE_CAP, "--pid", &engine.pid.to_string()]).status().unwrap().success());

    endless_input(&world);
    texts(&world, &session);
    frames(&world, &session);
    damaged_drafts(&world);
    let largest = "x\n".repeat(MAX_PROMPT_BYTES / 2);
    assert_eq!(Output::of(capped(&world, "", "-p"), &largest).success(), "ECHO x\n");
    assert!(last_request(&world, Kind::Agent).prompt() == Some(&largest));
    assert_eq!(world.process(Role::Engine), engine);
}

fn capped(world: &World, source: &str, args: &str) -> Command {
    world.program("sh".as_ref(), &["-c", &format!("{source} prlimit {CLIENT_CAP} \"$0\" {args}"), SOTTO])
}

fn endless_input(world: &World) {
    for (args, limit) in [("-p", "8 MiB"), ("branches edit", "8 MiB"), ("rewrite", "200000"), ("clarify", "200000")] {
        assert_fails(&Output::of(capped(world, "yes |", args), ""), 1, limit);
    }
    let settings = world.home().join("sotto/settings.toml");
    std::os::unix::fs::symlink("/dev/zero", &settings).unwrap();
    assert_fails(&Output::of(capped(world, "", "config"), ""), 1, "1 MiB");
    fs::remove_file(settings).unwrap();
}

fn texts(world: &World, session: &str) {
    let mut peer = Peer::connect(world);
    let mut failure = |method, params| peer.response(method, params)["error"]["data"]["code"].take();
    let past = format!("/plan {}", "x".repeat(MAX_PROMPT_BYTES - 5));
    for (method, params) in [
        ("session/prompt", json!({ "session": session, "requestId": "r", "text": past })),
        ("session/command", json!({ "session": session, "line": past })),
        ("queue/update", json!({ "session": session, "id": "q", "change": { "edit": past } })),
        ("btw/ask", json!({ "session": session, "question": "问".repeat(MAX_DRAFT_CHARS + 1) })),
    ] {
        assert_eq!(failure(method, params), "INPUT_TOO_LARGE", "{method}");
    }
    assert_eq!(error(world, &["clarify", "--yes"], &"问".repeat(50_001))["code"], "INPUT_TOO_LARGE");
    assert_eq!(world.model.requests_of(Kind::Side).len(), 0);

    assert_eq!(
        failure("btw/ask", json!({ "session": session, "question": "问".repeat(MAX_DRAFT_CHARS) })),
        Value::Null
    );
    world.model.enqueue(Kind::Side, "READY\nUNCHANGED");
    world.run(&["clarify", "--yes"], &"问".repeat(50_000)).success();
}

fn frames(world: &World, session: &str) {
    // The page shares one pipe to the engine with the agent's hooks.
    let site = Site::log_in(&world.web(&[]));
    let refused = site.remote("clarify/start", json!({ "sessionId": session, "seedText": "x".repeat(FRAME_BYTES) }));
    assert_has(&refused.body, "64 MiB");
    assert_has(&site.remote("clarify/fetchDraft", json!({ "processId": "gone" })).body, "PROCESS_NOT_FOUND");

    let mut peer = Peer::connect(world);
    let mut answer = |frame: String| {
        peer.write(frame);
        peer.frame()["error"]["data"]["code"].take()
    };
    let nested = |levels: usize| format!(r#"{{"id":{}{}}}"#, "[".repeat(levels - 1), "]".repeat(levels - 1));
    assert_eq!([answer(nested(127)), answer(nested(128))], ["UNKNOWN_METHOD", "BAD_FRAME"]);
    // Junk is turned down at its first byte, which shows that the frame was let in.
    assert_eq!(answer("x".repeat(FRAME_BYTES)), "BAD_FRAME");
    assert_eq!(answer("x".repeat(FRAME_BYTES + 1)), "FRAME_TOO_LARGE");
}

fn damaged_drafts(world: &World) {
    let data = world.home().join("sotto");
    let (draft, history) = (data.join("drafts/gone.0.json"), data.join("history.jsonl"));
    let damaged = [(&draft, r#"{"draft":[{"text":"cut o"#), (&history, "\n[{\"text\":\"sound\"}]\n\0\0\0")];
    fs::create_dir_all(data.join("drafts")).unwrap();
    damaged.iter().for_each(|(file, content)| fs::write(file, content).unwrap());

    let terminal = open(world);
    terminal.wait_for("gone.0.json");
    terminal.press("up");
    terminal.wait_for("history.jsonl");
    wait_draft(&terminal, "sound");
    damaged.iter().for_each(|(file, content)| assert_eq!(fs::read_to_string(file).unwrap(), *content));
}
