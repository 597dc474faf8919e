//! Explain from scripts, in the terminal and in the page.

use std::fs;

use rusqlite::Connection;
use serde_json::{Value, json};
use sotto_testkit::{Gate, Kind, Look, Peer, Reply, Request, Role, Signal, Terminal, World, eventually};

use crate::backend::{assert_has, error, last_request, result, session_after, set, stop_host, text};
use crate::{browse, draft, in_order, open, world};

/// With its prompt, a turn that the filter lets through.
const WHY: &str = "why is the list shared?";
const BECAUSE: &str = "Because a default value is built **only once**, so every call gets the same list.";

fn card(key: &str, title: &str) -> Reply {
    written(key, title).as_str().into()
}

fn written(key: &str, title: &str) -> String {
    let parts = format!(r#""what": "What of {key}.", "why": "Why of {key}.", "pitfall": "Pitfall of {key}.""#);
    let noted = json!([{ "kind": "dialogue-preference", "dimension": "examples", "value": "likes traces", "confidence": "low" }]);
    format!(
        r#"{{"kind": "explain", "title": {}, {parts}, "question": "Question on {key}?", "answer": "Answer on {key}.", "topicKey": "{key}", "contextObservations": {noted}}}"#,
        json!(title)
    )
}

/// The reply pauses after its title and first field.
fn held(key: &str, title: &str, gate: &Gate) -> Reply {
    let card = written(key, title);
    let (start, rest) = card.split_at(card.find("\"why\"").unwrap());
    Reply::new().text(start).hold(gate).text(rest)
}

fn turn(world: &World, session: &[&str], prompt: &str, reply: &str) -> String {
    world.model.enqueue(Kind::Agent, reply);
    text(&result(world, &[session, &["-p", prompt]].concat(), "")["session"]).to_owned()
}

fn explain(world: &World, args: &[&str]) -> Value {
    result(world, &[&["explain"], args].concat(), "")
}

fn refusal(world: &World, args: &[&str]) -> Value {
    error(world, &[&["explain"], args].concat(), "")["code"].take()
}

fn wait_for_status(world: &World, field: &str, value: u64) {
    eventually(&format!("{field} to be {value}"), || explain(world, &["status"])[field] == value);
}

fn database(world: &World) -> Connection {
    Connection::open(world.home().join("sotto/sotto.db")).unwrap()
}

fn make_recall_due(world: &World) {
    database(world).execute("UPDATE explain_topics SET due_at = 1 WHERE due_at IS NOT NULL", []).unwrap();
}

#[test]
fn the_agent_is_sent_the_same_and_never_waits_while_explain_teaches() {
    let world = world();
    let prompt = format!("{WHY} token = \"ghp_{}\"", "a1B2".repeat(9));
    let converse = |between: &dyn Fn()| {
        let before = world.model.requests_of(Kind::Agent).len();
        let session = turn(&world, &[], "thanks", "You are welcome.");
        world.model.enqueue(Kind::Agent, Reply::new().reasoning("a private thought").text(BECAUSE));
        result(&world, &["-r", &session, "-p", &prompt], "");
        between();
        turn(&world, &["-r", &session], "commit it", "Committed.");
        // The host tells the agent the time.
        let timeless = |request: &Request| request.body().to_string().replace(|c: char| c.is_ascii_digit(), "");
        (session, world.model.requests_of(Kind::Agent)[before..].iter().map(timeless).collect::<Vec<_>>())
    };
    let (_, while_off) = converse(&|| {});

    set(&world, "explain.contextThresholdRatio", "0.01");
    set(&world, "explain.maxOutputTokens", "200000");
    assert_eq!(refusal(&world, &["on"]), "MODEL_CONTEXT_REQUIRED");
    set(&world, "explain.contextThresholdRatio", "0.5");
    set(&world, "explain.maxOutputTokens", "8192");
    assert_has(&world.run(&["explain", "on"], "").success(), "all sessions may go to deepseek-official/deepseek-flash");
    assert_eq!(result(&world, &["config", "explain.model"], ""), "deepseek-flash");
    let gate = Gate::default();
    world.model.enqueue(Kind::Side, held("python/defaults", "Defaults are shared", &gate));
    let (session, while_on) = converse(&|| drop(world.model.wait_for(|request| request.kind() == Kind::Side)));
    assert_eq!(while_on, while_off);

    gate.open();
    wait_for_status(&world, "active", 1);
    let [request] = &world.model.requests_of(Kind::Side)[..] else { panic!("only one turn was worth a request") };
    in_order(request.last_user_text(), &[WHY, "[redacted]", BECAUSE]);
    assert!(!request.last_user_text().contains("private thought") && request.body()["thinking"]["type"] == "disabled");
    let taught = &explain(&world, &["--list"])[0];
    assert_eq!(
        (&taught["origin"], text(&taught["source"]["session"]), &taught["source"]["turn"]),
        (&Value::Null, &*session, &json!(2))
    );
    assert!(!taught.to_string().contains(WHY));
    assert_eq!(explain(&world, &["--inferred"])[0]["text"]["en"], "likes traces");

    // A repair takes the last slot, and switching off in the file stops it.
    set(&world, "explain.maxAutoRequestsPerDay", "3");
    world.model.enqueue(Kind::Side, "I would rather chat.");
    world.model.enqueue(Kind::Side, Reply::new().text("{").stall());
    turn(&world, &[], WHY, BECAUSE);
    eventually("the repair", || world.model.requests_of(Kind::Side).len() == 3);
    set(&world, "explain.enabled", "false");
    world.model.wait_for(|request| request.kind() == Kind::Side && request.hung_up);
    stop_host(&world);
    explain(&world, &["on"]);
    turn(&world, &[], WHY, BECAUSE);
    wait_for_status(&world, "candidates", 1);
    assert_has(&world.run(&["explain", "status"], "").success(), "3 of 3 requests in 24 hours; resumes in 23 hours");
    world.model.enqueue(Kind::Side, card("python/identity", "Identity"));
    set(&world, "explain.maxAutoRequestsPerDay", "4");
    eventually("the raised budget to be used", || world.model.requests_of(Kind::Side).len() == 4);
}

#[test]
fn a_script_asks_about_turns_and_bad_input_loses_nothing() {
    let world = world();
    let session = turn(&world, &[], WHY, BECAUSE);
    turn(&world, &["-c"], "and tuples?", "They cannot change.");
    for (args, origin, turn, background) in [
        (&["-c", "on", "tuples"][..], "manual", 2, "cannot change"),
        (&["--answer", "1", "the idea"], "answer", 1, BECAUSE),
        (&["--selection", "built only\nonce"], "selection", 1, BECAUSE),
        (&["--selection", "and tuples"], "selection", 1, BECAUSE),
        (&["--selection", "said nowhere"], "selection", 0, "said nowhere"),
    ] {
        world.model.enqueue(Kind::Side, card("passing", "Passing"));
        let card = explain(&world, args);
        assert_eq!((text(&card["origin"]), &card["source"]["turn"]), (origin, &json!(turn)), "{args:?}");
        assert_has(last_request(&world, Kind::Side).last_user_text(), background);
        explain(&world, &["--dismiss", &card["id"].to_string()]);
    }
    assert_eq!(refusal(&world, &["--answer", "3", "this"]), "EXPLAIN_SOURCE_UNAVAILABLE");
    assert_eq!(refusal(&world, &["--", "--answer", "x"]), "EXPLAIN_INVALID_REQUEST");
    for replies in [
        vec![Reply::from("RAW one"), "{\"title\": \"RAW\"}".into()],
        vec![Reply::new().text("{\"RAW").max_tokens()],
        vec![Reply::status(400)],
    ] {
        replies.into_iter().for_each(|reply| world.model.enqueue(Kind::Side, reply));
        let failure = error(&world, &["explain", "-c", "anything"], "");
        assert!(failure["code"] == "EXPLAIN_MANUAL_FAILED" && !text(&failure["message"]).contains("RAW"), "{failure}");
    }

    world.model.enqueue(Kind::Side, card("walrus", "=1+1 <script>海象"));
    let id = explain(&world, &["--answer", "1", "海象是什么"])["id"].to_string();
    let sent = world.model.requests_of(Kind::Side).len();
    assert_eq!(refusal(&world, &["-c", "more"]), "EXPLAIN_SOURCE_BUSY");
    assert_eq!(world.model.requests_of(Kind::Side).len(), sent);

    stop_host(&world);
    fs::remove_dir_all(world.home().join("sessions")).unwrap();
    world.model.enqueue(Kind::Side, Reply::status(400));
    assert_eq!(refusal(&world, &["--unclear", &id, "the second half"]), "EXPLAIN_REPHRASE_FAILED");
    world.model.enqueue(Kind::Side, card("walrus-again", "=2+2 <script>海象"));
    let revised = explain(&world, &["--unclear", &id]);
    assert_eq!((&revised["revision"], revised["log"].as_array().unwrap().len()), (&json!(2), 2));
    let request = last_request(&world, Kind::Side);
    in_order(request.last_user_text(), &["海象是什么", "the second half"]);
    assert!(!request.last_user_text().contains(BECAUSE));

    let mut peers = [Peer::connect(&world), Peer::connect(&world)];
    let gone = peers[0].response("explain/source", json!({ "session": session }));
    assert_eq!(gone["error"]["data"]["code"], "EXPLAIN_SOURCE_UNAVAILABLE");
    for (peer, name) in peers.iter_mut().zip(["one", "other"]) {
        let feedback =
            json!({ "requestId": name, "id": revised["id"], "seen": revised["newest"], "feedback": "understood" });
        peer.send("explain/feedback", feedback);
    }
    let codes = peers.map(|mut peer| peer.frame()["error"]["data"]["code"].take());
    assert!(codes.contains(&Value::Null) && codes.contains(&json!("STALE_EXPLANATION_REVISION")), "{codes:?}");

    assert_eq!(
        world.run(&["explain", "--list", "海象"], "").success(),
        format!("{id}\tmastered\twalrus\t=2+2 <script>海象\n")
    );
    assert_has(&world.run(&["explain", "export"], "").success(), "## =2+2 \\<script>海象");
    let anki = world.run(&["explain", "export", "--anki"], "").success();
    assert!(anki.lines().count() == 5 && anki.contains("&#60;script&#62;海象"), "{anki}");
    explain(&world, &["--forget", "walrus"]);
    for file in ["sotto.db", "sotto.db-wal"] {
        assert!(!String::from_utf8_lossy(&fs::read(world.home().join("sotto").join(file)).unwrap()).contains("海象"));
    }
    assert_eq!(explain(&world, &["--list"]).as_array().unwrap().len(), 5);
}

#[test]
fn an_engine_killed_in_a_compaction_or_a_rephrase_does_it_again() {
    let world = world();
    let kill_in = |part: &str| {
        world.model.wait_for(|request| request.kind() == Kind::Side && request.last_user_text().contains(part));
        world.process(Role::Engine).signal(Signal::KILL);
    };
    world.model.enqueue(Kind::Side, card("go/nil", "Typed nil"));
    explain(&world, &["nil"]);
    world.model.enqueue(Kind::Side, Reply::new().text("{").stall());
    world.model.enqueue(Kind::Side, card("go/nil-again", "An interface is a pair"));
    let waiting = world.start(&["explain", "--unclear", "1"], "");
    kill_in("<card>");
    assert_eq!(waiting.wait().code, 1);
    world.model.wait_for(|request| request.last_user_text().contains("<card>") && request.finished);
    eventually("the rephrase", || explain(&world, &["--show", "1"])["revision"] == 2);
    let before = explain(&world, &["--understood", "1"]);
    assert_eq!(before["log"].as_array().unwrap().len(), 3);

    let summary = json!({ "dialogueProfile": [], "knowledgeOverview": "Knows typed nil.", "learningTrend": "" });
    world.model.enqueue(Kind::Side, Reply::new().text("{\"knowledgeOverview\": \"half").stall());
    world.model.enqueue(Kind::Side, summary.to_string().as_str());
    set(&world, "explain.idleCompactMs", "1");
    set(&world, "explain.provider", "deepseek-official");
    set(&world, "explain.model", "deepseek-flash");
    set(&world, "explain.enabled", "true");
    kill_in("<new>");
    world.model.wait_for(|request| {
        request.last_user_text().contains("go/nil\"") && request.last_user_text().contains("<new>") && request.finished
    });
    eventually("the compaction", || explain(&world, &["status"])["lastCompactionAt"].is_i64());
    assert_eq!(explain(&world, &["--list"]), json!([before]));
    let inferred = world.run(&["explain", "--inferred"], "").success();
    let (id, inference) = inferred.split_once('\t').unwrap();
    assert_eq!(inference, "What you know\tKnows typed nil.\n");
    explain(&world, &["--correct", id, "New", "to", "Go."]);
    assert_eq!(error(&world, &["explain", "--correct", id, ""], "")["code"], "STALE_INFERENCE");
    let corrected = explain(&world, &["--inferred"])[0].take();
    assert_eq!((text(&corrected["text"]["en"]), &corrected["stated"]), ("New to Go.", &json!(true)));
    explain(&world, &["--correct", text(&corrected["id"]), ""]);
    assert_eq!(explain(&world, &["--inferred"]), json!([]));
    assert_eq!(world.model.requests_of(Kind::Side).len(), 5);
}

fn key(terminal: &Terminal, key: &str, then: &str) {
    terminal.press(key);
    terminal.wait_until(then, |terminal| terminal.screen().contains(then));
}

#[test]
fn the_terminal_marks_streams_and_keeps_the_thread() {
    let world = world();
    let terminal = open(&world);
    terminal.submit("/explain on");
    terminal.wait_for("Explain is on");
    world.model.enqueue(Kind::Agent, BECAUSE);
    world.model.enqueue(Kind::Side, card("python/defaults", "默认值只求值一次"));
    terminal.submit(WHY);
    terminal.wait_for("✦ 1 to learn");
    assert!(!terminal.history().contains("默认值"));

    terminal.type_text("half a thought");
    terminal.press("ctrl+x");
    key(&terminal, "k", "Pitfall of python/defaults.");
    assert_has(&terminal.screen(), "waiting · from your work · this session · turn 1");
    let gate = Gate::default();
    world.model.enqueue(Kind::Side, held("traced", "One list, two calls", &gate));
    key(&terminal, "n", "What was unclear?");
    terminal.submit("which list");
    terminal.wait_for("What of traced.");
    gate.open();
    terminal.wait_for("take 2");
    assert_has(last_request(&world, Kind::Side).last_user_text(), "which list");
    for (columns, rows) in [(1, 1), (40, 12), (120, 40)] {
        terminal.resize(columns, rows);
    }
    key(&terminal, "y", "mastered");
    key(&terminal, "o", "l learn");
    key(&terminal, "l", "Explain the key idea in this answer");
    let gate = Gate::default();
    world.model.enqueue(Kind::Side, held("python/identity", "Names are labels", &gate));
    key(&terminal, "enter", "What of python/identity.");
    key(&terminal, "esc", "explaining…");
    gate.open();
    terminal.wait_for("Explained: Names are labels");
    assert_eq!(draft(&terminal), "half a thought");

    make_recall_due(&world);
    terminal.press("ctrl+x");
    key(&terminal, "k", "1 waiting · 1 to recall");
    key(&terminal, "down", "Think of the answer");
    key(&terminal, "s", "Answer on traced.");
    key(&terminal, "n", "learning again");
    key(&terminal, "/", "Search");
    terminal.type_text("求值");
    terminal.wait_gone("● Names are labels");
    key(&terminal, "enter", "/求值");
    key(&terminal, "m", "Forget everything");
    key(&terminal, "i", "likes traces");
    key(&terminal, "enter", "Correct it");
    key(&terminal, "c", "outrank");
    terminal.submit(" and tables");
    terminal.wait_for("likes traces and tables  Examples, in your words");
    key(&terminal, "esc", "1 waiting");
    key(&terminal, "m", "Forget everything");
    key(&terminal, "e", "learning.md");
    key(&terminal, "enter", "Exported");
    in_order(&fs::read_to_string(world.workspace().join("learning.md")).unwrap(), &["## One list", "## Names"]);
    assert_eq!(world.model.requests_of(Kind::Agent).len(), 1);

    let plain = world.terminal(&["--plain", "/learning"]);
    plain.wait_for("2. One list, two calls (learning again)");
    plain.wait_for("Pitfall of python/identity.");
    plain.send("d\n");
    plain.wait_for("Names are labels (dismissed)");
    terminal.wait_gone("to learn");
}

#[test]
fn the_page_fills_drafts_and_shows_one_thread_in_every_session() {
    let world = world();
    let elsewhere = turn(&world, &[], "an earlier matter", "The remembered reply.");
    world.model.enqueue(Kind::Side, card("go/nil", "<img src=x onerror=alert(1)> Typed nil"));
    explain(&world, &["-r", &elsewhere, "nil"]);
    let session = session_after(&world, "first");
    turn(&world, &["-r", &session], WHY, BECAUSE);
    let page = browse(&world, &["-r", &session], Look::default());
    page.wait_for("gets the same list");

    page.type_text("mine");
    page.click("Learn this answer");
    page.wait_for("The composer is not empty");
    page.type_text("");
    page.press("Control+a");
    page.press("Backspace");
    page.wait_draft("");
    page.run("await page.getByText('only once', { exact: true }).last().selectText()", ());
    page.click("Explain the selected text");
    page.wait_draft("/explain --selection only once");
    page.type_text("");
    page.press("Control+a");
    page.press("Backspace");
    page.wait_draft("");
    page.click("Learn this answer");
    page.wait_draft("/explain --answer 2 Explain the key idea in this answer");
    assert_eq!(world.model.requests_of(Kind::Side).len(), 1);

    let gate = Gate::default();
    world.model.enqueue(Kind::Side, held("python/defaults", "Defaults are shared", &gate));
    page.press("Enter");
    page.wait_for("What of python/defaults.");
    gate.open();
    page.click("Got it");
    page.wait_gone("Defaults are shared");
    assert_eq!(world.model.requests_of(Kind::Agent).len(), 3);

    make_recall_due(&world);
    page.click("Learning");
    page.wait_for("Question on python/defaults?");
    page.wait_for("Nothing has been inferred");
    in_order(
        &page.text(),
        &["Nothing from this session", "Also waiting", "<img src=x", "Do you remember?", "About you"],
    );
    page.click("Show the answer");
    page.click("I missed it");
    page.wait_for("Learning again");
    world.model.enqueue(Kind::Side, card("go/nil-again", "An interface is a pair"));
    explain(&world, &["--unclear", "1"]);
    page.wait_for("An interface is a pair");
    page.click("Scripted session · turn 1");
    page.wait_for("The remembered reply.");

    page.submit("/explain on");
    page.wait_for("Explain is on");
    page.click("More");
    page.click("Settings");
    page.click("Sotto");
    page.wait_for("0 of 50 requests in 24 hours");
}
