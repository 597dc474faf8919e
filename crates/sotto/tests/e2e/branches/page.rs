use sotto_testkit::{Browser, Gate, Kind, Look, Reply, eventually};

use super::{last_sent, listed, read, tree, will_run, world};
use crate::backend::{result, session_after, text};
use crate::{browse, in_order};

/// A button does nothing until the page has heard that the turn is over, and only then has this label.
fn press(page: &Browser, label: &str, how: &str) {
    page.run(&format!("await page.getByRole('button', {{ name: argument, exact: true }}).last().{how}()"), label);
}

fn wait_in(page: &Browser, region: &str, text: &str) {
    let script = "await page.getByRole('region', { name: argument[0] }).getByText(argument[1]).first().waitFor()";
    page.run(script, vec![region, text]);
}

#[test]
fn the_page_edits_regenerates_compares_and_undoes() {
    let world = world();
    world.write("a.txt", "one\n");
    will_run(&world, "echo two > a.txt", "FIRST-REPLY");
    let original = session_after(&world, "change it");
    let page = browse(&world, &["-r", &original], Look::default());
    page.wait_for("FIRST-REPLY");
    page.type_text("my draft");

    press(&page, "Edit in a branch", "click");
    page.wait_for("sends it in a branch");
    page.press("Escape");
    page.wait_draft("my draft");
    press(&page, "Edit in a branch", "click");
    page.wait_for("sends it in a branch");
    page.press("Enter");
    page.run("await page.keyboard.insertText(argument)", "<b>better</b>");
    page.press("Control+Enter");
    page.wait_for("Restoring would");
    in_order(&page.text(), &["$ echo two > a.txt", "a.txt", "two", "one", "changed since this was first asked"]);
    world.model.enqueue(Kind::Agent, "SECOND-REPLY");
    page.click("Restore and send");
    page.wait_for("SECOND-REPLY");
    assert!(last_sent(&world).contains("change it\\n<b>better</b>"));
    assert_eq!(read(&world, ["a.txt"]), ["one\n"]);
    let fork = text(&result(&world, &["branches"], "")["session"]).to_owned();

    press(&page, "Previous answer", "click");
    wait_in(&page, "Another answer", "FIRST-REPLY");
    page.click("Compare answers");
    page.wait_for("No file changed.");
    page.press("Escape");

    let gate = Gate::new();
    world.model.enqueue(Kind::Agent, Reply::new().text("THIRD-").hold(&gate).text("REPLY"));
    press(&page, "Regenerate without memory", "dblclick");
    page.wait_for("THIRD-");
    page.click("Open the memory tree");
    page.run("await page.getByRole('img', { name: 'Answering…' }).first().waitFor()", ());
    gate.open();
    page.wait_for("THIRD-REPLY");
    assert_eq!(tree(&world, &[]), ["change it: original edited regenerated*"]);

    page.run("await page.getByRole('button', { name: 'Edited question' }).click()", ());
    wait_in(&page, "Memory tree", "SECOND-REPLY");
    wait_in(&page, "Another answer", "SECOND-REPLY");
    page.run("await page.getByRole('button', { name: 'Edited question' }).click({ button: 'right' })", ());
    page.click("Delete the branch");
    wait_in(&page, "Memory tree", "1/2");
    assert_eq!(listed(&world, &fork)["archived"], true);

    page.run(
        "await page.getByRole('region', { name: 'Another answer' }).getByLabel(argument).click()",
        "Go to its conversation",
    );
    page.wait_for("Use this conversation’s files?");
    press(&page, "Restore", "click");
    page.wait_for("Restored 1 file");
    assert_eq!(read(&world, ["a.txt"]), ["two\n"]);
    page.wait_draft("my draft");
    press(&page, "Undo", "click");
    press(&page, "Restore", "click");
    eventually("the undo", || read(&world, ["a.txt"]) == ["one\n"]);
}
