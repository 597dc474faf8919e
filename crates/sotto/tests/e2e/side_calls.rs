//! The gate that side calls pass, seen from the provider and from the ledger.

use std::fs;
use std::sync::mpsc;

use rusqlite::types::FromSql;
use rusqlite::{Connection, OpenFlags};
use serde_json::{Value, json};
use sotto_testkit::{Block, Kind, Reply, Request, Role, Running, Signal, World, eventually};

use crate::backend::*;

const DRAFT: &str = "plz fix teh marmalade parser";
const CLEAR: &str = "Please fix the marmalade parser.";

#[test]
fn a_call_names_its_effort_and_room_and_leaves_no_trace_in_the_session() {
    let world = crate::world();
    world.patch(&lab_provider(&world));
    let session = session_after(&world, "hello");
    let official = || result(&world, &["-c", "usage"], "")["official"].take();
    let before = official();

    let answered = world.run(&["btw", "about", "marmalade?"], "");
    assert_has(&answered.stderr, "deepseek-official/deepseek-flash");
    let request = last_request(&world, Kind::Side);
    assert_eq!(effort_and_limit(&request), (json!("low"), 4_096 + 8_192));
    let [row]: [String; 1] = settled(
        &world,
        "concat_ws(' ', session, purpose, provider, model, effort, status, started_at <= first_token_at AND \
         first_token_at <= ended_at, uncached_input_tokens, cache_read_tokens, cache_write_tokens, output_tokens)",
    )
    .try_into()
    .unwrap();
    let sotto_testkit::Usage { input, cache_read, output } = request.usage;
    let route = "deepseek-official deepseek-flash low";
    assert_eq!(row, format!("{session} btw {route} succeeded 1 {input} {cache_read} 0 {output}"));

    world.model.answer_with(|request| request.draft().map(|_| CLEAR.into()));
    let rewrite = || {
        world.run(&["-c", "rewrite"], DRAFT).success();
        last_request(&world, Kind::Side)
    };
    set(&world, "rewrite.maxOutputTokens", "100");
    for (effort, sent, limit) in [("high", json!("high"), 100 + 32_768), ("off", Value::Null, 100)] {
        set(&world, "rewrite.reasoningEffort", effort);
        assert_eq!(effort_and_limit(&rewrite()), (sent, limit), "{effort}");
    }
    for unoffered in ["medium", "none"] {
        set(&world, "rewrite.reasoningEffort", unoffered);
        rewrite();
        assert_eq!(settled::<Option<String>>(&world, "effort").pop(), Some(None));
    }
    for (key, value) in [("followSession", "off"), ("provider", "lab"), ("model", "m1"), ("reasoningEffort", "low")] {
        set(&world, &format!("rewrite.{key}"), value);
    }
    let request = rewrite();
    assert_eq!((text(&request.body()["model"]), request.body().get("reasoning_effort")), ("m1", None));

    world.model.enqueue(Kind::Side, Reply::status(400));
    error(&world, &["btw", "more marmalade?"], "");
    assert_eq!(official(), before);
    world.run(&["-c", "-p", "go on"], "").success();
    assert!(!last_request(&world, Kind::Agent).body().to_string().contains("marmalade"));
}

#[test]
fn each_failure_has_a_code_and_a_row_and_only_a_passing_one_is_retried() {
    let world = crate::world();
    // Checkpoints name their folder, and this test looks for any path in the whole database.
    set(&world, "branches.checkpoints", "off");
    session_after(&world, "hello");
    let mut expected = Vec::new();
    let mut attempt = |args: &[&str], replies: Vec<Reply>, category: &str, code: &str| {
        expected.extend(replies.iter().map(|_| format!("failed {category} {code}")));
        replies.into_iter().for_each(|reply| world.model.enqueue(Kind::Side, reply));
        let error = error(&world, args, DRAFT);
        assert_eq!([&error["category"], &error["code"]], [category, code]);
        assert_eq!(world.model.requests_of(Kind::Side).len(), expected.len(), "{code}");
    };
    let thinking = || Reply::new().reasoning("marmalade, hm");
    for (replies, category, code) in [
        (vec![Reply::from(CLEAR).max_tokens()], "error", "MAX_TOKENS"),
        (vec![Reply::new()], "error", "EMPTY_RESPONSE"),
        (vec![Reply::from(" \n")], "error", "EMPTY_RESPONSE"),
        (vec![thinking()], "error", "REASONING_ONLY"),
        (vec![thinking().max_tokens()], "error", "REASONING_ONLY"),
        (vec![Reply::from(CLEAR).tool("bash", json!({}))], "error", "TOOL_CALL"),
        (vec![Reply::status(400)], "error", "INVALID_REQUEST"),
        (vec![Reply::status(401)], "unavailable", "AUTH"),
        (vec![Reply::status(402)], "quota", "QUOTA"),
        (vec![Reply::context_overflow()], "context_window", "CONTEXT_WINDOW_EXCEEDED"),
        (vec![Reply::status(500); 2], "unavailable", "SERVER"),
        (vec![Reply::from(CLEAR).cut(); 2], "unavailable", "STREAM_CLOSED"),
        // The wait would outlast the deadline.
        (vec![Reply::retry_after(429, 3_600)], "quota", "RATE_LIMIT"),
    ] {
        attempt(&["rewrite"], replies, category, code);
    }
    attempt(&["btw", DRAFT], vec![Reply::new().pieces(["字".repeat(65_537)]).stall()], "limit", "REPLY_TOO_LONG");
    assert_eq!(settled::<String>(&world, "concat_ws(' ', status, failure_category, failure_code)"), expected);
    let cut_off = &world.model.requests_of(Kind::Side)[0];
    assert_eq!(settled::<Option<i64>>(&world, "output_tokens")[0], Some(cut_off.usage.output.cast_signed()));

    world.model.enqueue(Kind::Side, Reply::retry_after(429, 1));
    world.model.enqueue(Kind::Side, Reply::from(CLEAR).without_usage());
    assert_eq!(world.run(&["rewrite"], DRAFT).success(), format!("{CLEAR}\n"));
    let waited = "started_at - lag(ended_at) OVER (ORDER BY id) >= 1000";
    assert_eq!(settled::<Option<bool>>(&world, waited).pop(), Some(Some(true)), "Retry-After is honoured");
    let reported = "coalesce(uncached_input_tokens, output_tokens, cache_read_tokens, cache_write_tokens)";
    assert_eq!(settled::<Option<i64>>(&world, reported).pop(), Some(None));

    for file in fs::read_dir(world.home().join("sotto")).unwrap().flatten().filter(|file| file.path().is_file()) {
        let content = String::from_utf8_lossy(&fs::read(file.path()).unwrap()).into_owned();
        // The index of sessions has their folders by design.
        let folder = Some("my 项目").filter(|_| !file.file_name().to_string_lossy().starts_with("index.db"));
        for private in ["marmalade", World::KEY, "Insufficient balance", "The server failed"].into_iter().chain(folder)
        {
            assert!(!content.contains(private), "{private} is in {}", file.path().display());
        }
    }
}

#[test]
fn a_row_is_written_first_and_the_stream_ends_with_whoever_waited_for_it() {
    let world = crate::world();
    let (report, statuses) = mpsc::channel();
    let database = world.home().join("sotto/sotto.db");
    world.model.answer_with(move |_| {
        let newest = "SELECT status FROM side_calls ORDER BY id DESC";
        report.send(Connection::open(&database).and_then(|db| db.query_row(newest, [], |row| row.get(0)))).unwrap();
        Some(Reply::from("Please").stall())
    });
    let ends = |end: &dyn Fn(Running), outcome: &str| {
        let call = stalled_call(&world, &["rewrite"]);
        assert_eq!(statuses.recv().unwrap(), Ok("running".to_owned()));
        end(call);
        eventually("the provider's stream to be aborted", || last_request(&world, Kind::Side).hung_up);
        world.run(&["usage"], "").success();
        assert_eq!(settled::<String>(&world, "concat_ws(' ', status, failure_code)").pop().unwrap(), outcome);
    };
    let lost = |call: Running| assert_fails(&call.wait(), 1, "connection to the host was lost");

    ends(&|call| call.signal(Signal::KILL), "cancelled CANCELLED");
    ends(&|call| (world.process(Role::Engine).signal(Signal::KILL), lost(call)).1, "interrupted");
    set(&world, "rewrite.timeoutMs", "1000");
    ends(&|call| assert_fails(&call.wait(), 1, "within 1 s"), "failed TIMEOUT");
    set(&world, "rewrite.timeoutMs", "60000");

    let call = stalled_call(&world, &["rewrite"]);
    stop_host(&world);
    assert_eq!(call.wait().code, 1);
    eventually("the provider's stream to be aborted", || last_request(&world, Kind::Side).hung_up);
}

#[test]
fn each_limit_names_its_setting_and_contacts_nobody() {
    let world = crate::world();
    session_after(&world, "hello");
    world.model.enqueue(Kind::Side, Reply::new().stall());
    let _running = stalled_call(&world, &["btw", "why?"]);

    // The running call has spent nothing, so only its reservation can fill these.
    let reserved = column::<i64>(&world, "reserved_tokens")[0];
    let nearly_two = (2 * reserved - 1).to_string();
    for (key, tight) in [("maxConcurrent", "1"), ("sessionTokens", &nearly_two), ("dailyTokens", &nearly_two)] {
        let key = format!("sideCalls.{key}");
        let usual = result(&world, &["config", &key], "").to_string();
        set(&world, &key, tight);
        let refusal = error(&world, &["btw", "why?"], "");
        assert_eq!(refusal["category"], "limit");
        assert_has(text(&refusal["message"]), &key);
        set(&world, &key, &usual);
    }
    assert_eq!(world.model.requests_of(Kind::Side).len(), 1);
    world.run(&["btw", "why?"], "").success();
}

#[test]
fn btw_reuses_the_agents_prefix_and_never_runs_a_tool() {
    let world = crate::world();
    let ask = || {
        assert_eq!(world.run(&["btw", "@@say \"Aside.\""], "").success(), "Aside.\n");
        last_request(&world, Kind::Side)
    };
    session_after(&world, &bash("echo hello"));
    let first = ask();
    assert_extends(&first, &last_request(&world, Kind::Agent));
    world.write("AGENTS.md", "A file changes between two questions.");
    assert!(ask().raw() == first.raw());

    let turn = world.start(&["-c", "-p", &bash("touch started; until [ -e finish ]; do sleep 0.1; done")], "");
    eventually("the command to start", || world.workspace().join("started").exists());
    assert_extends(&ask(), &last_request(&world, Kind::Agent));
    world.write("finish", "");
    assert_eq!(turn.wait().success(), "TOOL-DONE\n");

    let touch = |thinking| Reply::new().reasoning(thinking).tool("bash", json!({ "command": "touch ran" }));
    for thinking in ["I could look.", ""] {
        world.model.enqueue(Kind::Side, touch(thinking));
        world.model.enqueue(Kind::Side, "From memory.");
        assert_eq!(world.run(&["btw", "is it there?"], "").success(), "From memory.\n");
        let request = last_request(&world, Kind::Side);
        let [.., called, told] = &request.messages()[..] else { panic!("{request:?}") };
        assert_eq!(called.blocks[0], Block::Thinking(thinking));
        assert!(matches!(&told.blocks[..], [Block::ToolResult { text, .. }] if text.contains("nothing was run")));
    }
    (0..2).for_each(|_| world.model.enqueue(Kind::Side, touch("")));
    assert_eq!(error(&world, &["btw", "is it there?"], "")["code"], "TOOL_CALL");
    assert!(!world.workspace().join("ran").exists());
    assert_eq!(error(&world, &["btw", "　"], "")["code"], "EMPTY_INPUT");
}

/// The system prompt and tools are the same bytes, and the messages begin with the agent's.
#[track_caller]
pub fn assert_extends(side: &Request, agent: &Request) {
    type Fields<'a> = std::collections::HashMap<&'a str, &'a serde_json::value::RawValue>;
    let [side, agent] = [side, agent].map(|request| serde_json::from_slice::<Fields>(request.raw()).unwrap());
    for field in ["model", "system", "tools"] {
        assert!(side[field].get() == agent[field].get(), "{field} differs");
    }
    // The question may join the last message, so that message's closing brackets are left out.
    let history = agent["messages"].get().strip_suffix("]}]").unwrap();
    assert!(side["messages"].get().starts_with(history), "{}\n{history}", side["messages"]);
}

fn effort_and_limit(request: &Request) -> (Value, u64) {
    (request.body()["output_config"]["effort"].clone(), request.body()["max_tokens"].as_u64().unwrap())
}

/// Starts a side call and returns once the provider has it.
fn stalled_call(world: &World, args: &[&str]) -> Running {
    let before = world.model.requests_of(Kind::Side).len();
    let call = world.start(args, DRAFT);
    eventually("the side call", || world.model.requests_of(Kind::Side).len() > before);
    call
}

/// An expression's value for each row of the ledger.
fn column<T: FromSql>(world: &World, expression: &str) -> Vec<T> {
    let database = Connection::open_with_flags(world.home().join("sotto/sotto.db"), OpenFlags::SQLITE_OPEN_READ_ONLY);
    let database = database.unwrap();
    let mut query = database.prepare(&format!("SELECT {expression} FROM side_calls ORDER BY id")).unwrap();
    query.query_map([], |row| row.get(0)).unwrap().map(Result::unwrap).collect()
}

/// A row is closed just after its caller has been answered.
fn settled<T: FromSql>(world: &World, expression: &str) -> Vec<T> {
    eventually("every row to be closed", || !column(world, "status = 'running'").contains(&true));
    column(world, expression)
}
