//! Talking to the agent in the terminal.

use serde_json::json;
use sotto_testkit::{Gate, Kind, Reply, eventually};

use crate::{in_order, open, world};

#[test]
fn a_prompt_sent_before_the_host_is_up_waits_and_its_reply_streams() {
    let world = world();
    let gate = Gate::default();
    let reply = Reply::new().reasoning("Weigh the options.").text("**注意：**正文 and\n\n```rust\nfn main").hold(&gate);
    world.model.enqueue(Kind::Agent, reply.text("() {}\n```\n\n| a | b |\n|---|---|\n| 甲 | 2 |"));

    let terminal = world.terminal(&[]);
    terminal.submit("first question");
    terminal.wait_for("fn main");
    terminal.wait_for("esc interrupt");
    assert!(terminal.style_at("注意：").bold && !terminal.style_at("正文").bold);
    assert!(terminal.style_at("fn main").fg.is_some(), "code is highlighted while it streams");

    gate.open();
    terminal.wait_gone("Working");
    in_order(
        &terminal.history(),
        &["❯ first question", "Thought: Weigh the options.", "注意：正文", "fn main() {}", "甲"],
    );
    terminal.wait_for("deepseek-flash high · standard · build · workspace-write · context 1% · cache 0%");
    assert_eq!(world.model.requests_of(Kind::Agent).len(), 1);
}

#[test]
fn tools_show_the_hosts_cards_and_their_output_stays_text() {
    let world = world();
    world.write("src/a.py", "one = 1\ntwo = 2\n");
    let command = r"seq 100; printf '1%%\r99%%\033[2A\033[2J\033]0;title\007 \033[31mred\033[0m\n'; exit 3";
    for reply in [
        Reply::new().tool("bash", json!({ "command": command, "description": "Count" })),
        Reply::new().tool("read", json!({ "file_path": "src/a.py" })),
        Reply::new()
            .tool("edit", json!({ "file_path": "src/a.py", "old_string": "two = 2", "new_string": "two = 22" })),
        Reply::new().tool("grep", json!({ "pattern": "two" })),
        Reply::new().tool("read", json!({ "file_path": "missing.txt" })),
        Reply::new().tool("todo_write", json!({ "todos": [{ "content": "Ship it", "status": "in_progress" }] })),
        Reply::new().text("All \x1b[2J\x1b]52;c;aGk=\x07done"),
    ] {
        world.model.enqueue(Kind::Agent, reply);
    }
    let terminal = open(&world);
    terminal.submit("go");
    terminal.wait_for("All done");

    let expected = [
        "✗ Count · exit 3",
        "$ seq 100",
        "│ 6\n  │ … 87 more lines",
        "│ 99% red",
        "● Read src/a.py · 2 lines",
        "● Edit src/a.py · +1 -1",
        "- two = 2",
        "+ two = 22",
        "1 found",
        "src/a.py:2 two = 22",
        "✗ Read missing.txt",
        "▸ Ship it",
    ];
    in_order(&terminal.history(), &expected);
    assert!(!terminal.history().contains("Updated todo list"));
    let raw = String::from_utf8_lossy(&terminal.raw()).into_owned();
    assert!(!raw.contains("\x1b[2J") && !raw.contains("\x1b]0;title") && !raw.contains("\x1b]52"));
}

#[test]
fn retries_errors_cut_offs_and_interruptions_are_each_marked() {
    let world = world();
    let terminal = open(&world);
    for reply in [Reply::status(500), "second try".into(), Reply::status(402), Reply::new().text("too lo").max_tokens()]
    {
        world.model.enqueue(Kind::Agent, reply);
    }
    for (prompt, end) in [("a", "second try"), ("b", "out of credit"), ("c", "cut off at the output limit")] {
        terminal.submit(prompt);
        terminal.wait_for(end);
    }
    world.model.enqueue(Kind::Agent, Reply::new().text("half a thought").stall());
    terminal.submit("d");
    terminal.wait_for("half a thought");
    terminal.submit("parked message");
    terminal.wait_for("❯ parked message · queued");
    terminal.press("esc");
    terminal.wait_for("❯ parked message · parked");
    world.model.wait_for(|request| request.hung_up);

    let marks = [
        "Retrying in",
        "second try",
        "out of credit",
        "too lo",
        "cut off",
        "half a thought",
        "Interrupted.",
        "❯ parked message",
    ];
    in_order(&terminal.history(), &marks);
}

#[test]
fn goals_subagents_compaction_and_modes_appear_as_they_happen() {
    let world = world();
    let terminal = open(&world);
    terminal.submit(r#"@@tool subagent {"description":"Look around","prompt":"hi"}"#);
    terminal.wait_for("Subagent started Look around");
    terminal.wait_for("finished");
    terminal.submit("@@long 4000");
    terminal.wait_for("END-OF-4000");
    terminal.submit("short");
    terminal.wait_for("ECHO short");
    terminal.wait_gone("Working");

    let gate = Gate::default();
    world.model.enqueue(Kind::Side, Reply::new().hold(&gate).text("We counted things."));
    terminal.submit("/compact");
    terminal.wait_for("Compacting the conversation");
    gate.open();
    terminal.wait_for("tokens into a summary");
    terminal.wait_for("We counted things.");

    terminal.submit("/plan");
    terminal.wait_for("· plan ·");
    terminal.submit("/permission danger-full-access");
    terminal.wait_for("▸ Keep things as they are");
    terminal.press("down");
    terminal.press("enter");
    terminal.wait_for("plan · danger-full-access");

    world.model.enqueue(Kind::Agent, Reply::new().stall());
    terminal.submit("/goal ship it");
    terminal.wait_for("Goal (active) ship it");

    terminal.submit("/stauts");
    terminal.wait_for("Did you mean /status?");
    assert!(world.model.requests().iter().all(|request| !request.last_user_text().contains("/stauts")));
}

#[test]
fn sessions_resume_and_two_terminals_drive_one_live() {
    let world = world();
    world.run(&["-p", "older session"], "").success();
    let mut first = open(&world);
    first.submit("newer session");
    first.wait_for("ECHO newer session");

    let second = world.terminal(&["-c"]);
    second.wait_for("ECHO newer session");
    second.submit("from the second");
    first.wait_for("ECHO from the second");
    assert_eq!(first.history().matches("❯ from the second").count(), 1);

    first.wait_gone("Working");
    first.press("ctrl+d");
    assert!(first.wait_exit().success());
    first.assert_restored();
    let history = first.history();
    let id = history.rsplit("sotto -r ").next().unwrap().trim();
    world.terminal(&["-r", id]).wait_for("ECHO from the second");

    let picker = world.terminal(&["-r"]);
    picker.wait_for("just now");
    picker.press("down");
    picker.press("enter");
    picker.wait_for("ECHO older session");

    let lost = world.terminal(&["-r", "session-nope", "meant for that one"]);
    lost.wait_for("There is no such session");
    lost.wait_for("enter send");
    assert!(lost.screen().contains("❯ meant for that one"));
}

#[test]
fn quitting_during_a_turn_asks_what_becomes_of_it() {
    let world = world();
    world.run(&["config", "host.orphanSeconds", "1"], "").success();
    let gate = Gate::default();
    world.model.enqueue(Kind::Agent, Reply::new().text("going").hold(&gate).text(" on alone"));
    let mut detached = open(&world);
    detached.submit("one");
    detached.wait_for("going");
    detached.submit("/detach");
    assert!(detached.wait_exit().success());

    // A turn whose terminal is lost after that one left is cancelled, which shows that the grace has passed.
    let mut lost = open(&world);
    lost.submit("@@stall");
    eventually("the second turn", || world.model.requests_of(Kind::Agent).len() == 2);
    lost.hang_up();
    world.model.wait_for(|request| request.hung_up);
    assert!(!world.model.requests_of(Kind::Agent)[0].hung_up);
    gate.open();

    let mut stopped = open(&world);
    stopped.submit("@@stall again");
    eventually("the third turn", || world.model.requests_of(Kind::Agent).len() == 3);
    stopped.wait_for("Working");
    stopped.press("ctrl+d");
    stopped.wait_for("still working. Stop it?");
    stopped.press("enter");
    assert!(stopped.wait_exit().success());
    eventually("the third turn's end", || world.model.requests_of(Kind::Agent)[2].hung_up);
}

#[test]
fn the_terminal_speaks_chinese() {
    let mut world = world();
    world.set_env("LANG", "zh_CN.UTF-8");
    world.run(&["config", "terminal.contextCriticalAt", "1"], "").success();
    let terminal = world.terminal(&[]);
    terminal.submit("你好");
    terminal.wait_for("ECHO 你好");
    terminal.wait_for("上下文 1%");
    assert!(terminal.style_at("上下文").bold, "the gauge is past its threshold");
    terminal.submit("、status");
    terminal.wait_for("官方（智能体）");
}
