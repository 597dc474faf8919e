//! Approvals and the agent's questions.

use std::time::Duration;

use serde_json::json;
use sotto_testkit::{Gate, Kind, Options, Reply, World};

use crate::{in_order, open, wait_draft, world};

/// Writes outside the workspace, so it works only with the permission that it asks for.
fn escalation(before: Reply, command: &str) -> Reply {
    let call = json!({
        "command": command, "description": "Leave a mark",
        "sandbox_permissions": "danger-full-access", "justification": "it is outside the workspace",
    });
    before.tool("bash", call)
}

fn marked(world: &World) -> bool {
    world.user_home().join("mark").exists()
}

#[test]
fn an_approval_shows_everything_and_is_rejected_unless_allowed() {
    let world = world();
    let terminal = open(&world);
    world.model.enqueue(Kind::Agent, escalation(Reply::new(), "echo \x1b]0; touch ~/mark; echo \x07"));
    terminal.submit("go");
    terminal.wait_for("enter confirm");
    let shown = [
        "Allow bash? It asks for danger-full-access",
        "touch ~/mark",
        "outside the workspace",
        "▸ Reject",
        "Allow once",
    ];
    in_order(&terminal.screen(), &shown);
    terminal.press("enter");
    terminal.wait_for("the user rejected");
    terminal.wait_gone("Working");
    assert!(!marked(&world));

    let long: String = (1..=80).map(|n| format!("echo step-{n}\n")).chain(["touch ~/mark".into()]).collect();
    world.model.enqueue(Kind::Agent, escalation(Reply::new(), &long));
    terminal.submit("again");
    terminal.wait_for("shown in full above");
    terminal.wait_for("enter confirm");
    assert!(long.lines().all(|line| terminal.history().contains(&format!("{line}\n"))));
    terminal.press("down");
    terminal.press("enter");
    terminal.wait_for("│ step-80");
    assert!(marked(&world));
}

#[test]
fn keys_meant_for_the_draft_never_answer_and_the_first_answer_closes_all() {
    let world = world();
    let gate = Gate::default();
    world.model.enqueue(Kind::Agent, escalation(Reply::new().hold(&gate), "touch ~/mark"));
    let typist = open(&world);
    typist.submit("go");
    typist.wait_for("Working");
    typist.type_text("ye");
    gate.open();
    typist.wait_for("Allow once");
    typist.type_text("s and 1");
    std::thread::sleep(Duration::from_millis(700));
    typist.press("down");
    typist.submit(" more");
    typist.wait_for("❯ yes and 1 more");
    typist.wait_gone("enter queue");
    world.write("src/a.rs", "");
    typist.type_text("see @sr");
    typist.wait_for("▸ src/");
    std::thread::sleep(Duration::from_millis(700));
    typist.press("tab");
    typist.wait_for("▸ src/a.rs");
    typist.press("tab");
    wait_draft(&typist, "see @src/a.rs");
    assert!(typist.screen().contains("▸ Reject") && !marked(&world));

    let other = world.terminal(&["-c"]);
    other.wait_for("enter confirm");
    other.press("down");
    other.press("enter");
    typist.wait_gone("Allow once");
    typist.wait_for("ECHO yes and 1 more");
    assert!(marked(&world));
}

#[test]
fn a_long_reason_hides_nothing_and_an_edit_shows_its_diff() {
    let world = world();
    let terminal = world.terminal_with(&[], Options::sized(90, 24));
    let call = json!({
        "command": "touch ~/mark", "description": "Mark",
        "sandbox_permissions": "danger-full-access", "justification": "trust me ".repeat(200),
    });
    world.model.enqueue(Kind::Agent, Reply::new().tool("bash", call));
    terminal.submit("bury it");
    terminal.wait_for("esc reject");
    let beside_the_choices = terminal.screen().rsplit("trust me").next().unwrap().to_owned();
    in_order(&beside_the_choices, &["danger-full-access", "touch ~/mark", "▸ Reject"]);
    terminal.press("esc");
    terminal.wait_for("TOOL-DONE");
    terminal.resize(120, 40);

    let path = world.user_home().join("mark");
    let call = json!({ "file_path": path, "content": "新的一行\n", "sandbox_permissions": "danger-full-access", "justification": "why not" });
    world.model.enqueue(Kind::Agent, Reply::new().tool("write", call));
    terminal.submit("go");
    terminal.wait_for("esc reject");
    in_order(&terminal.screen(), &["Allow write?", "+ 新的一行", "why not"]);
    terminal.press("esc");
    terminal.wait_for("✗ Write");
    assert!(!marked(&world));
}

#[test]
fn questions_take_choices_and_the_users_own_words() {
    let world = world();
    let options = json!([{ "label": "Redis", "description": "fast" }, { "label": "SQLite" }, { "label": "Files" }]);
    let questions = json!({ "questions": [
        { "id": "store", "question": "Which stores?", "options": options, "multi_select": true },
        { "id": "name", "question": "What name?" },
    ]});
    world.model.enqueue(Kind::Agent, Reply::new().tool("ask_user_question", questions));
    let terminal = open(&world);
    terminal.submit("go");
    terminal.wait_for("space tick");
    for key in ["space", "down", "down", "space", "enter"] {
        terminal.press(key);
    }
    terminal.wait_for("What name?");
    terminal.press("enter");
    terminal.wait_for("Your answer");
    terminal.submit("小明的缓存");
    terminal.wait_for("TOOL-DONE");

    let request = world.model.requests_of(Kind::Agent).pop().unwrap();
    let told = request.body()["messages"].as_array().unwrap().last().unwrap().to_string();
    in_order(&told, &["Redis", "Files", "小明的缓存"]);
    assert!(!told.contains("SQLite"));
}

#[test]
fn a_plan_is_shown_whole_and_takes_feedback_or_approval() {
    let world = world();
    let steps: String = (1..=60).map(|n| format!("{n}. Step number {n}\n")).collect();
    let present = |plan: &str| Reply::new().tool("exit_plan_mode", json!({ "plan": format!("# The plan\n\n{plan}") }));
    world.model.enqueue(Kind::Agent, present(&steps));
    world.model.enqueue(Kind::Agent, present("Just **one** step"));
    let terminal = open(&world);
    terminal.submit("/plan make it fast");
    terminal.wait_for("enter confirm");
    assert!((1..=60).all(|n| terminal.history().contains(&format!("Step number {n}\n"))));

    assert!(terminal.screen().contains("▸ Keep planning"));
    terminal.type_text("too long");
    terminal.press("ctrl+j");
    terminal.submit("太长了");
    terminal.wait_for("Just one step");
    assert!(crate::backend::last_tool_result(&world).contains("too long\n太长了"));

    terminal.wait_for("enter confirm");
    terminal.press("up");
    terminal.wait_for("▸ Approve and start building");
    terminal.press("enter");
    terminal.wait_for("· build ·");
}
