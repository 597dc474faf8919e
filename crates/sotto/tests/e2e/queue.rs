//! Messages sent while the agent works.

use serde_json::json;
use sotto_testkit::{Gate, Kind, Reply, Terminal};

use crate::{in_order, open, wait_draft, world};

fn waiting_messages(terminal: &Terminal, title: &str) {
    terminal.press("ctrl+x");
    terminal.press("w");
    terminal.wait_for(title);
}

#[test]
fn a_message_can_steer_or_wait_and_a_waiting_one_can_change() {
    let world = world();
    let gate = Gate::default();
    let tool = json!({ "command": "true", "description": "Pause" });
    world.model.enqueue(Kind::Agent, Reply::new().text("working").hold(&gate).tool("bash", tool));
    world.model.enqueue(Kind::Agent, "steered");
    let terminal = open(&world);
    terminal.submit("go");
    terminal.wait_for("working");

    terminal.submit("a mistake");
    terminal.wait_for("❯ a mistake · queued");
    waiting_messages(&terminal, "Remove");
    terminal.press("d");
    terminal.wait_for("Removed.");
    terminal.wait_gone("a mistake");

    terminal.submit("later");
    terminal.wait_for("❯ later · queued");
    waiting_messages(&terminal, "Remove");
    terminal.press("e");
    terminal.wait_for("▸ later");
    terminal.submit(", 改过了");
    terminal.wait_for("❯ later, 改过了 · queued");

    terminal.type_text("use tabs");
    terminal.press("ctrl+s");
    terminal.wait_for("❯ use tabs · steering");
    gate.open();
    terminal.wait_for("ECHO later, 改过了");
    in_order(&terminal.history(), &["● Pause", "❯ use tabs", "steered", "❯ later, 改过了"]);
    let requests = world.model.requests_of(Kind::Agent);
    assert_eq!(requests.len(), 3);
    assert!(
        requests[1].body().to_string().contains("use tabs") && !requests[2].body().to_string().contains("a mistake")
    );
}

#[test]
fn an_interrupted_turn_parks_its_queue_in_sight() {
    let world = world();
    let terminal = open(&world);
    terminal.submit("@@stall");
    terminal.wait_for("Working");
    terminal.submit("next thing");
    terminal.wait_for("· queued");
    terminal.press("esc");
    terminal.wait_for("❯ next thing · parked");

    world.model.enqueue(Kind::Agent, "at last");
    waiting_messages(&terminal, "Send now");
    terminal.press("s");
    terminal.wait_for("at last");
    assert_eq!(terminal.history().matches("❯ next thing").count(), 1);
    wait_draft(&terminal, "");
}
