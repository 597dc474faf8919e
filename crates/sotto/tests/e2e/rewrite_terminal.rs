//! Rewriting the draft in the terminal.

use sotto_testkit::{Gate, Kind, Reply, Terminal};

use crate::{draft, in_order, open, world};

fn shortcut(terminal: &Terminal) {
    terminal.press("ctrl+x");
    terminal.press("r");
}

#[test]
fn a_rewrite_streams_lands_unsent_and_is_one_undo() {
    let world = world();
    let gate = Gate::default();
    world.model.enqueue(Kind::Side, Reply::new().text("Why does src/a_b.rs").hold(&gate).text(" fail?\n⟦1⟧"));
    let terminal = world.terminal(&[]);
    let log: String =
        (0..40).map(|n| format!("2027-01-02T10:00:{n:02}Z ERROR worker_{n} exited with code 1\n")).collect();
    terminal.type_text("um why src/a_b.rs fail?");
    terminal.press("ctrl+j");
    terminal.paste(log.trim_end());
    shortcut(&terminal);
    terminal.wait_for("Why does src/a_b.rs");
    assert!(terminal.screen().contains("Rewriting… · deepseek-official/deepseek-flash"));

    gate.open();
    terminal.wait_for("✦ Rewritten");
    assert_eq!(draft(&terminal), "Why does src/a_b.rs fail?\n[pasted 40 lines]");
    assert!(terminal.style_at("um").strikeout);
    terminal.press("ctrl+_");
    terminal.wait_gone("✦ Rewritten");
    assert_eq!(draft(&terminal), "um why src/a_b.rs fail?\n[pasted 40 lines]");
    assert!(world.model.requests_of(Kind::Agent).is_empty());

    terminal.press("ctrl+c");
    terminal.submit("/status");
    terminal.wait_for("rewrite ×1");
    in_order(&terminal.screen(), &["Official", "Auxiliary", "Combined", "by day"]);
}

#[test]
fn the_draft_is_left_alone_whenever_a_rewrite_does_not_land() {
    let world = world();
    let terminal = open(&world);
    shortcut(&terminal);
    terminal.wait_for("nothing to rewrite");

    world.model.enqueue(Kind::Side, "Keep 0.5.");
    world.model.enqueue(Kind::Side, "Keep 0.5.");
    terminal.submit("keep 0.50 /rewrite");
    terminal.wait_for("«0.50»");
    assert_eq!(draft(&terminal), "keep 0.50");

    world.model.enqueue(Kind::Side, "keep 0.50");
    shortcut(&terminal);
    terminal.wait_for("already clear");

    world.model.enqueue(Kind::Side, Reply::new().text("Please").stall());
    shortcut(&terminal);
    terminal.wait_for("Please");
    terminal.press("esc");
    terminal.wait_for("Rewrite cancelled");
    world.model.wait_for(|request| request.hung_up);

    let gate = Gate::default();
    world.model.enqueue(Kind::Side, Reply::new().text("Kindly").hold(&gate).text(" keep 0.50."));
    shortcut(&terminal);
    terminal.wait_for("Kindly");
    terminal.type_text(" and more");
    terminal.wait_for("0.50 and more");
    gate.open();
    terminal.wait_for("the rewrite was dropped");
    assert_eq!(draft(&terminal), "keep 0.50 and more");
}
