//! `sotto web`, and Sotto in DSH's own page, in real Chromium.

use std::fs;
use std::net::TcpListener;

use serde_json::json;
use sotto_testkit::{Browser, Gate, Kind, Look, Reply, Role, Signal, Site, eventually};

use crate::backend::{assert_has, error, outlast_a_one_second_limit, result, session_after, set, stop_host, text};
use crate::{browse, in_order, open, world};

#[test]
fn the_page_is_switched_on_once_and_only_its_own_login_opens_it() {
    let world = world();
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = taken.local_addr().unwrap().port().to_string();
    assert_has(text(&error(&world, &["web", "--no-open", "--port", &port], "")["message"]), "cannot be used");
    drop(taken);

    let url = world.web(&["--port", &port]);
    assert!(url.starts_with(&format!("http://127.0.0.1:{port}/?token=")), "{url}");
    assert_eq!(world.web(&[]), url);
    assert_has(text(&error(&world, &["web", "--no-open", "--port", "1"], "")["message"]), &port);

    let site = Site::log_in(&url);
    assert_has(&site.get("/").body, "dsh-sotto");
    assert_eq!(site.anonymous().remote("sotto/call", json!({})).status, 401);
    let token = url.rsplit('=').next().unwrap();
    assert!(!fs::read_to_string(world.home().join("sotto/host.log")).unwrap().contains(token));

    // Were cookies signed with the secret in the home, which the agent's commands can read, this one would still work.
    stop_host(&world);
    world.web(&["--port", &port]);
    assert_eq!(site.get("/").status, 401);
}

#[test]
fn terminal_and_page_show_one_session_and_the_first_to_answer_closes_the_other() {
    let world = world();
    let terminal = open(&world);
    terminal.submit("from the terminal");
    terminal.wait_for("ECHO from the terminal");
    let page = browse(&world, &["-c"], Look::default());
    page.wait_for("ECHO from the terminal");

    for which in ["first", "second"] {
        let call = json!({
            "command": format!("echo ran-{which}"), "description": which,
            "sandbox_permissions": "danger-full-access", "justification": which,
        });
        world.model.enqueue(Kind::Agent, Reply::new().tool("bash", call));
    }
    page.submit("from the page");
    terminal.wait_for("permissions: first");
    page.click("Allow once");
    page.wait_for("permissions: second");
    terminal.wait_for("permissions: second");
    terminal.wait_for("esc reject");
    terminal.press("esc");
    page.wait_gone("Allow once");
    terminal.wait_for("TOOL-DONE");
    in_order(&terminal.history(), &["❯ from the page", "│ ran-first", "✗ second", "the user rejected"]);

    set(&world, "host.idleSeconds", "1");
    drop(terminal);
    outlast_a_one_second_limit();
    assert_eq!(result(&world, &["host", "status"], "")["running"], true);
    drop(page);
    eventually("the idle host to exit", || world.processes().is_empty());
}

#[test]
fn the_star_rewrites_in_one_undo_step_and_never_overwrites_an_edit() {
    let world = world();
    let session = session_after(&world, "hello");
    let page = browse(&world, &["-r", &session], Look::default());
    page.wait_for("ECHO hello");
    let (draft, clearer) = ("pls fix teh <b>bug</b> in a_b.rs", "Please fix the <b>bug</b> in a_b.rs.");
    page.type_text(draft);
    page.wait_draft(draft);

    world.model.enqueue(Kind::Side, clearer);
    page.run("await page.getByLabel('Rewrite the draft').dblclick()", ());
    page.wait_draft(clearer);
    let marked = "await page.locator('.sotto-card del').first().waitFor(); return page.locator('.sotto-card del').allInnerTexts()";
    assert_eq!(page.run(marked, ()), json!(["pls", "teh"]));
    assert_eq!(page.run("return page.locator('.sotto-card b').count()", ()), 0);
    page.press("Control+z");
    page.wait_draft(draft);
    page.wait_gone("Rewritten");

    let gate = Gate::new();
    world.model.enqueue(Kind::Side, Reply::new().text("Please fix ").hold(&gate).text("the <b>bug</b> in a_b.rs."));
    page.click("Rewrite the draft");
    page.wait_for("Please fix");
    page.type_text(" now");
    page.wait_draft(&format!("{draft} now"));
    gate.open();
    page.wait_for("The draft changed meanwhile");
    page.wait_draft(&format!("{draft} now"));

    // The page reaches an engine that has been replaced, and is told of usage without asking.
    page.wait_for("Side calls ");
    let engine = world.process(Role::Engine);
    engine.signal(Signal::KILL);
    eventually("another engine", || world.processes().iter().all(|process| process.pid != engine.pid));
    result(&world, &["usage"], "");
    page.run("await page.locator('.sotto-usage-figure').click()", ());
    page.wait_for("Rewrite ×2");
    world.model.enqueue(Kind::Side, "Another draft.");
    result(&world, &["-r", &session, "rewrite"], "anothr draft");
    page.wait_for("Rewrite ×3");
    page.press("Escape");

    world.model.enqueue(Kind::Side, Reply::new().text("Leaving").stall());
    page.click("Rewrite the draft");
    page.wait_for("Leaving");
    drop(page);
    eventually("the call to be aborted", || {
        world.model.requests_of(Kind::Side).last().is_some_and(|call| call.hung_up)
    });
    assert_eq!(world.model.requests_of(Kind::Agent).len(), 1);
}

#[test]
fn an_error_of_ours_leaves_the_page_working() {
    let world = world();
    let url = world.web(&[]);
    let page = Browser::blank(Look::default());
    let break_and_load = "
        await page.unrouteAll()
        await page.route(/plugins.*dsh-sotto/, async (route) => {
            const response = await route.fetch()
            await route.fulfill({ response, body: (await response.text()).replaceAll(argument[1], argument[2]) })
        })
        await page.goto(argument[0])
        await page.getByText('Workspace Write').waitFor()
        return [await page.getByLabel('Rewrite the draft').count(), errors.splice(0).join()]";
    for (ours, broken, stars, error) in [
        ("const module={},STYLES=", "const module=broken(),STYLES=", 0, "sotto: off in this page"),
        ("{id:\"sotto-usage\",order:10}", "broken()", 1, "sotto: usage is off in this page"),
    ] {
        let outcome = page.run(break_and_load, json!([url, ours, broken]));
        assert_eq!(outcome[0], stars);
        assert_has(text(&outcome[1]), error);
    }
    page.submit("still here");
    page.wait_for("ECHO still here");
}

#[test]
fn the_settings_page_follows_the_schema_the_file_and_the_pages_language() {
    let world = world();
    let page = browse(&world, &[], Look { chinese: true, dark: true });
    page.click("更多");
    page.click("设置");
    page.click("Sotto");
    page.wait_for("旁路调用限额");
    page.fill("rewrite.timeoutMs", "5");
    page.click("search.index");
    page.click("Sotto 用量");
    page.wait_for("最近十四天没有旁路调用");
    page.click("Sotto");
    page.click("保存");
    page.wait_for("1000 到 600000");
    assert_eq!(result(&world, &["config", "search.index"], ""), true);

    page.fill("rewrite.timeoutMs", "9000");
    set(&world, "rewrite.timeoutMs", "7000");
    set(&world, "rewrite.model", "from-elsewhere");
    page.run("await page.waitForFunction(() => document.querySelector('[aria-label=\"rewrite.model\"]').value)", ());
    page.click("保存");
    page.wait_for("刚在别处被改为“7000”");
    page.click("保存");
    page.wait_for("已保存");
    assert_eq!(result(&world, &["config", "rewrite.timeoutMs"], ""), 9000);
    assert_eq!(result(&world, &["config", "search.index"], ""), false);
}
