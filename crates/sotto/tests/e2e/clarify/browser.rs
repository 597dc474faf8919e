//! The card in DSH's page, and the page at `/clarify`.

use sotto_testkit::{Kind, Look, Site};

use super::{COLUMNS, FORMAT, READY, calls, last_prompt, script, script_stall, world};
use crate::backend::{assert_has, session_after};
use crate::{browse, in_order};

const MARKUP: &str = "<img src=x><b>it</b>";

#[test]
fn the_card_keeps_its_answers_through_a_closed_tab_and_a_new_message_and_fills_the_composer() {
    let world = world();
    let session = session_after(&world, "hello");
    let page = browse(&world, &["-r", &session], Look::default());
    page.wait_for("ECHO hello");
    let press = |name: &str| {
        page.run("await page.locator('.sotto-card').getByRole('button', { name: argument, exact: true }).click()", name)
    };
    script(&world, FORMAT, &format!("Export {MARKUP}."), &[]);
    page.submit("/clarify export it");
    page.wait_for("Said more");
    page.wait_draft("export it");
    page.wait_for(MARKUP);
    assert_eq!(page.run("return page.locator('.sotto-card').locator('img, b').count()", ()), 0);

    script_stall(&world, COLUMNS);
    page.run("await page.getByRole('button', { name: 'JSON' }).dblclick()", ());
    page.wait_for("Half written");
    page.run("await page.goto('about:blank')", ());
    world.model.wait_for(|request| request.hung_up);
    page.run("await page.goto(argument)", world.web(&["-r", &session]));
    page.wait_for("The round was interrupted. Your answers are kept.");
    assert_eq!(calls(&world), 2);
    script(&world, COLUMNS, "Export it as JSON.", &["as JSON"]);
    press("Try again");
    page.run("await page.locator('.sotto-card ins', { hasText: 'JSON' }).waitFor()", ());

    world.run(&["-r", &session, "-p", "meanwhile"], "").success();
    press("Totals");
    page.fill("Or type your own answer", "and taxes");
    page.press("Enter");
    page.wait_for("A new message was sent in this session.");
    script(&world, READY, "Export totals and taxes as JSON.", &["as JSON", "totals and taxes"]);
    press("Go on");
    press("Accept");
    in_order(&last_prompt(&world), &["Chose: JSON", "Typed: Totals\nand taxes"]);
    press("Replace");
    page.wait_draft("Export totals and taxes as JSON.");
    page.wait_gone("Step back");

    for start in [
        &(|| page.click("Clarify the draft by answering questions")) as &dyn Fn(),
        &|| {
            page.type_text(" /clarify");
            page.wait_draft("Export totals and taxes as JSON. /clarify");
            page.press("Enter");
        },
        &|| page.click("Send message"),
    ] {
        world.model.enqueue(Kind::Side, "READY\nUNCHANGED");
        start();
        page.wait_for("The draft is clear as it is.");
        assert_has(&last_prompt(&world), "<seed>\nExport totals and taxes as JSON.\n</seed>");
        page.press("Escape");
        page.wait_gone("The draft is clear as it is.");
    }
    assert_eq!(world.model.requests_of(Kind::Agent).len(), 2);

    page.run("await page.goto(argument)", format!("{}/clarify", Site::log_in(&world.web(&[])).origin));
    let press = |name: &str| page.run("await page.getByRole('button', { name: argument, exact: true }).click()", name);
    script(&world, FORMAT, "Export it.", &[]);
    script(&world, READY, "Export it as CSV.", &["as CSV"]);
    script(&world, READY, &format!("Export {MARKUP} as CSV."), &["as CSV"]);
    page.fill("ID of an open session", &session);
    press("Start");
    press("Answer");
    page.wait_for("Export it as CSV.");
    page.fill("A change that you want", "add markup");
    press("Refine");
    page.wait_for(MARKUP);
    press("Accept");
    press("Copy");
    page.wait_for("Copied");
}
