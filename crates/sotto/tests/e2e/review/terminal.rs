//! `/review` and `/inbox`.

use sotto_testkit::{Gate, Kind, Terminal};

use super::*;
use crate::{draft, in_order, wait_draft, world};

fn press_for(terminal: &Terminal, key: &str, shown: &str) {
    terminal.press(key);
    terminal.wait_for(shown);
}

#[test]
fn a_finding_is_read_filled_in_rejected_and_not_raised_again() {
    let world = world();
    after_a_turn(&world, &[]);
    let ruling = Gate::new();
    let held = ruling.clone();
    script(&world, move |step| match step {
        Step::Refutation(_) => Reply::new().hold(&held).text(STANDS),
        step => usual(step),
    });
    let terminal = world.terminal(&["-c"]);
    terminal.wait_for("they pass");
    terminal.submit("/review");
    terminal.wait_for("blocker add subtracts <b>numbers</b> · provisional");
    in_order(&terminal.screen(), &["s left", "│ Now add in calc.py returns the sum.", "gives 1, not 3"]);
    terminal.press("esc");
    terminal.wait_gone("provisional");
    ruling.open();
    terminal.wait_for("Review: 1 blocker. Checked 2 of 2 points.");

    world.write("calc.py", "fixed since\n");
    terminal.type_text("my words");
    press_for(&terminal, "ctrl+o", "v review");
    press_for(&terminal, "v", "x reject");
    press_for(&terminal, "enter", "2 │     return a - b");
    press_for(&terminal, "c", "fixed since");
    assert!(terminal.screen().contains("not what the critic saw"));
    press_for(&terminal, "esc", "x reject");
    for (cols, rows) in [(1, 1), (40, 12), (100, 30)] {
        terminal.resize(cols, rows);
    }
    terminal.wait_for("x reject");

    press_for(&terminal, "f", "Your draft is not empty");
    press_for(&terminal, "enter", "Nothing has been sent");
    terminal.wait_until("the notes", |terminal| draft(terminal).ends_with("gives 1, not 3."));
    let reopen = || {
        terminal.press("ctrl+x");
        press_for(&terminal, "v", "x reject");
    };
    reopen();
    press_for(&terminal, "f", "has these notes already");
    terminal.press("ctrl+_");
    wait_draft(&terminal, "my words");
    assert_eq!((world.model.requests_of(Kind::Side).len(), world.model.requests_of(Kind::Agent).len()), (4, 2));

    world.write("calc.py", SOURCE);
    reopen();
    press_for(&terminal, "x", "· rejected");
    press_for(&terminal, "r", "Review this reply again?");
    press_for(&terminal, "enter", "not raised again: 1");
    assert!(!terminal.screen().contains("add subtracts"));
    assert!(
        world.model.requests_of(Kind::Side).last().unwrap().system().contains("<rejected id=\"r1\">\nadd subtracts")
    );

    terminal.press("esc");
    terminal.wait_gone("not raised again");
    terminal.press("ctrl+c");
    terminal.submit("/inbox");
    terminal.wait_for("[All 2] · Pending 0 · Planned 0 · Rejected 1");
    press_for(&terminal, "tab", "No review matches");
}

#[test]
fn with_plain_everything_is_a_typed_line() {
    let world = world();
    after_a_turn(&world, &[]);
    script(&world, usual);
    let terminal = world.terminal(&["--plain", "-c"]);
    terminal.wait_for("they pass");
    for (line, said) in [
        ("/review", "Type a number for its evidence"),
        ("2", "output recorded in the turn"),
        ("", "Enter goes back.\n\n✗ 1 blocker"),
        ("p 1", "· planned"),
        ("f", "[advisor:review-feedback]"),
    ] {
        terminal.send(format!("{line}\r"));
        terminal.wait_until(said, |terminal| terminal.history().contains(said));
    }
    in_order(
        &terminal.history(),
        &["1 blocker.", "1. blocker add subtracts", "2. ✓ cleared  The tests pass", "3 passed"],
    );
}
