//! Side questions in the terminal and in the page.

use std::collections::HashMap;
use std::fs;
use std::path::Path;

use serde_json::value::RawValue;
use serde_json::{Value, json};
use sotto_testkit::{Gate, Kind, Look, Peer, Reply, Request, eventually};

use crate::backend::{assert_has, last_request, session_after};
use crate::{browse, draft, in_order, open, wait_draft, world};

/// The part of a side request that is the agent's system prompt, tools and history, byte for byte and in that order.
fn share_of_prefix(side: &Request, agent: &Request) -> f64 {
    let prompt = |request: &Request| {
        let fields: HashMap<&str, &RawValue> = serde_json::from_slice(request.raw()).unwrap();
        ["system", "tools", "messages"].map(|field| fields[field].get()).concat()
    };
    let shared = prompt(side).bytes().zip(prompt(agent).bytes()).take_while(|(ours, theirs)| ours == theirs).count();
    shared as f64 / side.raw().len() as f64
}

fn is_stored(folder: &Path, word: &str) -> bool {
    fs::read_dir(folder).into_iter().flatten().flatten().any(|entry| match fs::read(entry.path()) {
        Ok(content) => String::from_utf8_lossy(&content).contains(word),
        Err(_) => is_stored(&entry.path(), word),
    })
}

fn needs_approval() -> Reply {
    let call = json!({
        "command": "touch ~/mark", "description": "Leave a mark",
        "sandbox_permissions": "danger-full-access", "justification": "it is outside the workspace",
    });
    Reply::new().tool("bash", call)
}

#[test]
fn a_thread_streams_takes_follow_ups_and_leaves_nothing_behind() {
    let world = world();
    let mut terminal = open(&world);
    terminal.submit("/btw too early?");
    terminal.wait_for("There is no session yet");
    wait_draft(&terminal, "/btw too early?");
    terminal.press("ctrl+u");
    terminal.submit("hello");
    terminal.wait_for("ECHO hello");
    terminal.wait_gone("Working");

    let (gate, list) = (Gate::new(), (1..=30).map(|n| format!("- jar {n}.\n")).collect::<String>());
    world.model.enqueue(Kind::Side, Reply::from("It is **marmalade**.\n\n").hold(&gate).text(&list));
    terminal.submit("/btw which quince?");
    terminal.wait_for("It is marmalade.");
    in_order(&terminal.screen(), &["By the way", "deepseek-official/deepseek-flash", "? which quince?", "esc cancel"]);
    terminal.type_text("橘子酱呢？");
    gate.open();
    terminal.wait_for("tab copy or use");
    assert!(terminal.screen().contains("jar 30.") && !terminal.screen().contains("which quince?"));
    (0..2).for_each(|_| terminal.press("pageup"));
    terminal.wait_for("? which quince?");

    // Neither a failure nor a cancellation loses the question, or adds to the thread.
    world.model.enqueue(Kind::Side, Reply::status(402));
    terminal.press("enter");
    terminal.wait_for("✗");
    assert_has(&terminal.screen(), "▸ 橘子酱呢？");
    world.model.enqueue(Kind::Side, Reply::from("Half an ans").stall());
    terminal.press("enter");
    terminal.wait_for("Half an");
    terminal.press("esc");
    terminal.wait_for("▸ 橘子酱呢？");
    eventually("the provider's stream to be aborted", || last_request(&world, Kind::Side).hung_up);
    world.model.enqueue(Kind::Side, "Use `oranges`.");
    terminal.press("enter");
    terminal.wait_for("Use oranges.");
    terminal.wait_for("tab copy or use");
    let follow_up = last_request(&world, Kind::Side);
    in_order(follow_up.last_user_text(), &["which quince?", "**marmalade**", "jar 30.", "橘子酱呢？"]);
    assert_eq!(follow_up.last_user_text().matches("橘子酱").count(), 1);

    terminal.press("tab");
    terminal.wait_for("c copy");
    terminal.press("c");
    eventually("the copy", || String::from_utf8_lossy(&terminal.raw()).contains("]52;c;VXNlIGBvcmFuZ2VzYC4="));
    terminal.type_text("quince again");
    terminal.press("esc");
    terminal.wait_gone("By the way");
    terminal.press("up");
    wait_draft(&terminal, "/btw quince again");
    terminal.press("down");
    terminal.press("ctrl+x");
    terminal.press("b");
    terminal.wait_for("Use oranges.");
    terminal.press("tab");
    terminal.wait_for("i to draft");
    terminal.press("i");
    wait_draft(&terminal, "Use `oranges`.");
    terminal.press("enter");
    terminal.wait_for("ECHO Use");

    let agent = last_request(&world, Kind::Agent);
    for side in world.model.requests_of(Kind::Side) {
        assert!(share_of_prefix(&side, &agent) >= 0.95, "{}", share_of_prefix(&side, &agent));
    }
    terminal.wait_gone("Working");
    terminal.submit("/quit");
    terminal.wait_exit();
    assert!(is_stored(&world.home().join("sotto"), "oranges"), "what was sent is in the history");
    for word in ["quince", "marmalade", "橘子酱"] {
        assert!(!agent.body().to_string().contains(word) && !is_stored(&world.home().join("sotto"), word), "{word}");
    }
}

#[test]
fn a_waiting_approval_can_be_asked_about_and_goes_on_waiting() {
    let world = world();
    let terminal = open(&world);
    world.model.enqueue(Kind::Agent, needs_approval());
    terminal.submit("go");
    terminal.wait_for("esc reject");

    world.model.enqueue(Kind::Side, "It makes an empty file.");
    terminal.type_text("my draft");
    terminal.press("ctrl+x");
    terminal.press("b");
    terminal.wait_for("Ask about this conversation");
    terminal.submit("is that safe?");
    terminal.wait_for("tab copy or use");
    in_order(&terminal.screen(), &["Allow bash?", "my draft", "? is that safe?", "It makes an empty file."]);
    let side = last_request(&world, Kind::Side);
    in_order(side.last_user_text(), &["waiting for the user's approval", "touch ~/mark", "is that safe?"]);
    assert_eq!(side.last_user_text().matches("touch ~/mark").count(), 1);
    assert!(share_of_prefix(&side, &last_request(&world, Kind::Agent)) >= 0.95);

    for (cols, rows) in [(1, 1), (120, 40)] {
        terminal.resize(cols, rows);
    }
    terminal.press("esc");
    terminal.wait_for("tab go to the choices");
    assert_eq!(draft(&terminal), "my draft");
    assert!(!world.user_home().join("mark").exists());
    assert_eq!(world.model.requests_of(Kind::Agent).len(), 1);
}

#[test]
fn plain_mode_says_each_answer_once() {
    let world = world();
    session_after(&world, "hello");
    let terminal = world.terminal(&["--plain", "-c"]);
    terminal.wait_for("ECHO hello");
    for (line, answer) in [("/btw why?\n", "First answer."), ("and then?\n", "Second answer.")] {
        world.model.enqueue(Kind::Side, answer);
        terminal.send(line);
        terminal.wait_for(answer);
    }
    terminal.send("2\n");
    terminal.wait_for("Draft: Second answer.");
    let history = terminal.history();
    in_order(&history, &["Side answer from deepseek-official/deepseek-flash:", "First answer.", "Type a follow-up"]);
    assert_eq!(history.matches("First answer.").count(), 1);
}

#[test]
fn the_pages_panel_works_beside_an_approval_and_logs_nothing() {
    let world = world();
    // Switching the page on changes the system prompt, and the host sends such a change after the question.
    world.web(&[]);
    let session = session_after(&world, "hello");
    let page = browse(&world, &["-c"], Look::default());
    page.wait_for("ECHO hello");
    let typed = || page.run("return page.getByLabel('Side question', { exact: true }).inputValue()", ());

    let gate = Gate::new();
    world.model.enqueue(Kind::Side, Reply::from("It is **marmalade**.\n\n").hold(&gate).text("<img src=x> Done."));
    page.submit("/btw which <b>quince</b>?");
    page.wait_for("It is marmalade.");
    page.wait_draft("");
    gate.open();
    page.click("Put in the draft");
    page.wait_for("Added to the draft");
    in_order(&page.text(), &["**marmalade**", "which <b>quince</b>?", "deepseek-official/deepseek-flash"]);
    assert_eq!(page.run("return page.locator('.sotto-btw img, .sotto-btw b').count()", ()), 0);

    world.model.enqueue(Kind::Agent, needs_approval());
    let terminal = world.terminal(&["-c", "go"]);
    page.wait_for("Allow once");
    world.model.enqueue(Kind::Side, Reply::status(402));
    page.click("Ask a side question");
    page.fill("Side question", "is that safe?");
    page.press("Enter");
    page.wait_for("Try again");
    assert_eq!(typed(), "is that safe?");
    world.model.enqueue(Kind::Side, Reply::from("Half an ans").stall());
    page.press("Enter");
    page.wait_for("Half an");
    page.press("Escape");
    page.wait_gone("Half an");
    assert_eq!(typed(), "is that safe?");
    eventually("the provider's stream to be aborted", || last_request(&world, Kind::Side).hung_up);
    world.model.enqueue(Kind::Side, "It makes an empty file.");
    page.click("Ask");
    page.wait_for("It makes an empty file.");
    let side = last_request(&world, Kind::Side);
    in_order(side.last_user_text(), &["quince", "marmalade", "touch ~/mark", "is that safe?"]);
    assert!(share_of_prefix(&side, &last_request(&world, Kind::Agent)) >= 0.95);
    page.click("Allow once");
    terminal.wait_for("TOOL-DONE");

    let mut reader = Peer::connect(&world);
    reader.send("reading/all", json!({ "session": session }));
    let is_item = |frame: &Value| frame["method"] == "$/item";
    let log: String =
        std::iter::repeat_with(|| reader.frame()).take_while(is_item).map(|page| page.to_string()).collect();
    assert!(log.contains("touch ~/mark") && !log.contains("btw") && !log.contains("quince"), "{log}");
}
