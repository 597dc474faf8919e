//! A review in DSH's page.

use sotto_testkit::{Browser, Gate, Kind, Look};

use super::*;
use crate::backend::assert_has;
use crate::{browse, world};

const FILL: &str = "Fill into composer";

fn wait_marked(page: &Browser, words: &str) {
    let marked = "[...CSS.highlights.get('sotto-review-blocker') ?? []].join()";
    page.run(&format!("await page.waitForFunction((words) => {marked} === words, argument)"), words);
}

#[test]
fn a_reply_is_reviewed_marked_and_worked_through() {
    let world = world();
    let session = after_a_turn(&world, &[]);
    let ruling = Gate::new();
    let held = ruling.clone();
    script(&world, move |step| match step {
        Step::Refutation(_) => Reply::new().hold(&held).text(STANDS),
        step => usual(step),
    });
    let page = browse(&world, &["-r", &session], Look::default());
    page.click("Review this reply");
    page.wait_for("Provisional");
    assert_has(&page.text(), "add subtracts <b>numbers</b>");
    wait_marked(&page, "returns the sum");

    // The review is the engine's, so a page that comes back finds it still running.
    page.run("await page.reload()", ());
    page.wait_for("Provisional");
    ruling.open();
    page.wait_for("1 blocker. Checked 2 of 2 points.");
    assert_eq!(world.model.requests_of(Kind::Side).len(), 4);

    world.write("calc.py", "fixed since\n");
    page.click("Evidence");
    page.wait_for("def add(a, b):");
    page.click("Open current file");
    page.wait_for("fixed since");

    page.type_text("my words");
    page.click(FILL);
    page.click("Append");
    page.wait_for("[advisor:review-feedback]");
    page.click(FILL);
    page.wait_for("has these notes already");
    assert_has(&page.text(), "my words");
    assert_eq!(world.model.requests_of(Kind::Agent).len(), 2);

    page.click("Review inbox");
    page.wait_for("Pending 1");
    page.run("await page.locator('.sotto-review-inbox').getByText('Rejected', { exact: true }).click()", ());
    page.wait_for("Rejected 1");
    page.click("Open");
    page.wait_gone("Rejected 1");
    page.wait_for("What was checked");
    wait_marked(&page, "");
}
