//! `--plain`, as a screen reader meets it.

use serde_json::json;
use sotto_testkit::{Kind, Reply, World, eventually};

use crate::{in_order, world};

#[test]
fn a_whole_conversation_is_append_only_text_with_named_speakers_and_numbered_choices() {
    let mut world = world();
    world.unset_env("DEEPSEEK_API_KEY");
    let call = json!({
        "command": "printf '\\033[31mmade\\n'; touch ~/mark", "description": "Leave a mark",
        "sandbox_permissions": "danger-full-access", "justification": "it is outside",
    });
    world.model.enqueue(Kind::Agent, Reply::new().reasoning("hm").text("One moment.").tool("bash", call));
    world.model.enqueue(Kind::Agent, "| a | b |\n|---|---|\n\n```sh\nls\n```");
    world.model.enqueue(Kind::Side, "Please fix it.");

    let mut terminal = world.terminal(&["--plain"]);
    terminal.wait_for("1. DeepSeek API key");
    terminal.send("１\n");
    terminal.wait_for("Paste your DeepSeek API key");
    terminal.send(format!("{}\n", World::KEY));
    terminal.wait_for("Key saved.");
    terminal.send("first line\nsecond line\n");
    terminal.wait_for("2. Allow once");
    terminal.send("2\n");
    terminal.wait_for("Done.");
    assert!(world.user_home().join("mark").exists());
    assert_eq!(world.model.requests_of(Kind::Agent)[0].prompt(), Some("first line\nsecond line"));

    terminal.send("fix it pls /rewrite\n");
    terminal.wait_for("Draft: Please fix it.");
    terminal.send("\n");
    eventually("the second turn", || terminal.history().matches("Done.").count() == 2);
    terminal.send("/status\n");
    terminal.wait_for("Combined");
    terminal.send("/resume\n");
    terminal.wait_for("1. Scripted session");
    terminal.send("\n");
    std::thread::sleep(std::time::Duration::from_millis(100));
    terminal.send("\x04");
    assert!(terminal.wait_exit().success());
    terminal.assert_restored();

    let said = [
        "You: first line",
        "Agent:\nOne moment.",
        "Allow bash?",
        "1. Reject",
        "Tool: Leave a mark",
        "\nmade",
        "Agent:\n| a | b |",
        "You: Please fix it.",
    ];
    in_order(&terminal.history(), &said);
    let raw = String::from_utf8(terminal.raw()).unwrap();
    let is_drawing = |c: char| c == '\x1b' || matches!(c, '\u{2500}'..='\u{28ff}');
    assert!(!raw.contains(is_drawing) && !raw.contains(World::KEY), "{raw}");
}
