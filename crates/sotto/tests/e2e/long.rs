//! Sessions that are too long to be read at once.

use std::fs;
use std::ops::RangeInclusive;
use std::process::Command;

use serde_json::{Value, json};
use sotto_testkit::{Look, Peer, Role, Signal, World, eventually};

use crate::backend::{assert_fails, assert_has, result, session_after, set, stop_host, text};
use crate::{browse, in_order, world};

/// The question of each turn is `ask-N.`
fn session_of(world: &World, turns: usize) -> String {
    let session = session_after(world, "ask-1.");
    go_on(world, &session, 2..=turns);
    session
}

fn go_on(world: &World, session: &str, turns: RangeInclusive<usize>) {
    let mut peer = Peer::following(world, session);
    for turn in turns {
        let prompt = json!({ "session": session, "requestId": turn.to_string(), "text": format!("ask-{turn}.") });
        peer.call("session/prompt", prompt);
        peer.update(|update| update["entry"]["body"].get("turnEnd").map(drop));
    }
}

fn saved_endings(world: &World) -> String {
    let index = rusqlite::Connection::open(world.home().join("sotto/index.db")).unwrap();
    index.query_row("SELECT group_concat(entries) FROM endings", [], |row| row.get(0)).unwrap_or_default()
}

fn prompts(batch: &Value) -> Vec<&str> {
    let updates = batch["params"]["value"].as_array().unwrap();
    updates.iter().filter_map(|update| update["entry"]["body"]["prompt"]["text"].as_str()).collect()
}

#[test]
fn the_ending_shows_without_the_host_and_what_came_since_follows_once() {
    let world = world();
    let session = session_of(&world, 25);
    stop_host(&world);
    let project = fs::read_dir(world.home().join("sessions")).unwrap().next().unwrap().unwrap();
    let (folder, backup) = (project.path().join(&session), world.root().join("backup"));
    assert!(Command::new("cp").arg("-r").args([&folder, &backup]).status().unwrap().success());
    result(&world, &["-r", &session, "-p", "ask-26."], "");
    eventually("the ending to be saved", || saved_endings(&world).contains("ask-26."));

    // Nobody follows this turn, as with one in the browser, so the ending falls behind.
    let mut peer = Peer::connect(&world);
    peer.call("session/prompt", json!({ "session": session, "requestId": "27", "text": "ask-27." }));
    eventually("the turn", || result(&world, &["branches"], "")["nodes"][0]["question"]["reply"] == "ECHO ask-27.");
    let host = world.process(Role::Host);
    host.signal(Signal::STOP);
    let following = peer.send("session/follow", json!({ "session": session, "early": true }));
    let early = peer.frame();
    host.signal(Signal::CONT);
    assert_eq!((&early["params"]["id"], prompts(&early).pop()), (&json!(following), Some("ask-26.")));
    assert_eq!(prompts(&peer.frame()), ["ask-27."]);
    drop(peer);

    for choice in [&["-c"][..], &["-r", &session]] {
        stop_host(&world);
        let terminal = world.terminal(choice);
        terminal.wait_for("ECHO ask-27.");
        let words = format!("after {}", choice[0]);
        terminal.submit(&words);
        terminal.wait_for(&format!("ECHO {words}"));
        terminal.wait_gone("esc interrupt");
        let history = terminal.history();
        in_order(&history, &["❯ ask-26.", "❯ ask-27.", &format!("❯ {words}")]);
        assert_eq!(history.matches("ECHO ask-26.").count(), 1, "{history}");
        drop(terminal);
        eventually("the ending to be saved", || saved_endings(&world).contains(&words));
    }

    // A log that is put back from a backup does not go on from its ending.
    stop_host(&world);
    fs::remove_dir_all(&folder).and_then(|()| fs::rename(&backup, &folder)).unwrap();
    let terminal = world.terminal(&["-r", &session]);
    terminal.wait_until("the log's own end", |terminal| {
        terminal.history().rsplit_once("ECHO after -r").is_some_and(|(_, after)| after.contains("ECHO ask-25."))
    });
    drop(terminal);
    eventually("the ending to be replaced", || !saved_endings(&world).contains("ask-26."));

    // A session that is newer than the one with an ending is still the one to continue.
    stop_host(&world);
    world.dsh(&["--profile", "headless", "written elsewhere"]).success();
    assert_ne!(text(&result(&world, &["branches"], "")["session"]), session);

    stop_host(&world);
    fs::remove_dir_all(folder).unwrap();
    assert_fails(&world.run(&["-r", &session, "usage"], ""), 1, "no such session");
    result(&world, &["sessions"], "");
    assert_eq!(saved_endings(&world), "");
}

#[test]
fn the_tree_reaches_every_question_a_stretch_at_a_time() {
    let world = world();
    set(&world, "branches.checkpoints", "off");
    set(&world, "search.index", "off");
    let session = session_of(&world, 210);
    let tree = |wanted: Value| Peer::connect(&world).call("branches/tree", wanted);
    let turns = |tree: &Value| Vec::from_iter(tree["nodes"].as_array().unwrap().iter().map(|it| it["turn"].as_u64()));
    let newest = tree(json!({ "session": session, "full": false, "most": 2 }));
    assert_eq!((turns(&newest), &newest["hasEarlier"]), (vec![Some(210), Some(209)], &json!(true)));

    let terminal = world.terminal(&["-r", &session]);
    terminal.wait_for("ECHO ask-210.");
    terminal.submit("/tree");
    terminal.wait_for("▸ 210 ● ask-210.");
    (0..12).for_each(|page| {
        terminal.press("pagedown");
        terminal.wait_for(&format!("{0} ● ask-{0}.", 200 - 10 * page));
    });
    terminal.press("end");
    terminal.wait_for("▸   1 ● ask-1.");

    let page = browse(&world, &["-r", &session], Look::default());
    page.wait_for("ECHO ask-210.");
    while !page.text().contains("ECHO ask-100.") {
        page.click("Load earlier");
    }
    let editable = "await page.locator('.sotto-branches-question', { hasText: 'ask-101.' })
        .getByRole('button', { name: 'Edit in a branch' }).waitFor({ state: 'attached' })";
    page.run(editable, ());

    assert_fails(&world.run(&["-r", &session, "branches", "retry", "--turn", "211"], ""), 1, "210");
    let branch = result(&world, &["-r", &session, "branches", "retry", "--turn", "3"], "");
    assert_has(text(&branch["reply"]), "ECHO ask-3.");
    let counts = [false, true].map(|full| turns(&tree(json!({ "session": branch["session"], "full": full }))).len());
    assert_eq!(counts, [3, 210]);
    assert_eq!(saved_endings(&world), "", "no text is kept with search off");
}
