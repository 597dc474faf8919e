//! A process dies, and the user loses nothing.

use serde_json::json;
use sotto_testkit::{Gate, Kind, Peer, Reply, Role, Signal};

use crate::backend::session_after;
use crate::{draft, in_order, open, world};

#[test]
fn a_killed_engine_is_not_noticed() {
    let world = world();
    let gate = Gate::default();
    world.model.enqueue(Kind::Agent, Reply::new().text("first part\n\nsecond").hold(&gate).text(" part\n\nlast part"));
    let terminal = open(&world);
    terminal.submit("go");
    terminal.wait_for("second");
    terminal.type_text("next");
    let host = world.process(Role::Host).pid;

    world.process(Role::Engine).signal(Signal::KILL);
    terminal.press("enter");
    gate.open();
    terminal.wait_for("ECHO next");
    let history = terminal.history();
    for once in ["❯ go", "first part", "second part", "last part", "❯ next"] {
        assert_eq!(history.matches(once).count(), 1, "{once} in {history}");
    }
    assert_eq!((world.process(Role::Host).pid, world.model.requests_of(Kind::Agent).len()), (host, 2));
}

#[test]
fn a_prompt_that_is_sent_again_while_its_turn_starts_runs_once() {
    let world = world();
    let session = session_after(&world, "first");
    let prompt = json!({ "session": session, "requestId": "same", "text": "second", "images": [], "steer": false });
    let mut peer = Peer::connect(&world);
    peer.send("session/prompt", prompt.clone());
    peer.call("session/prompt", prompt);
    world.run(&["-r", &session, "-p", "third"], "").success();
    let requests = world.model.requests_of(Kind::Agent);
    assert_eq!(Vec::from_iter(requests.iter().map(|request| request.last_user_text())), ["first", "second", "third"]);
}

#[test]
fn a_killed_host_comes_back_with_every_finished_turn_and_the_draft() {
    let world = world();
    let terminal = open(&world);
    terminal.submit("finished turn");
    terminal.wait_for("ECHO finished turn");
    terminal.wait_gone("Working");
    terminal.type_text("my draft");
    world.process(Role::Host).signal(Signal::KILL);

    world.model.enqueue(Kind::Agent, Reply::new().text("cut short").stall());
    terminal.press("enter");
    terminal.wait_for("cut short");
    terminal.type_text("another draft");
    world.process(Role::Host).signal(Signal::KILL);
    terminal.wait_for("The host stopped during this turn");
    assert_eq!(draft(&terminal), "another draft");

    terminal.press("enter");
    terminal.wait_for("ECHO another draft");
    let history = terminal.history();
    in_order(&history, &["ECHO finished turn", "❯ my draft", "cut short", "host stopped", "❯ another draft"]);
    assert_eq!((history.matches("ECHO finished turn").count(), history.matches("❯ my draft").count()), (1, 1));
    let request = world.model.requests_of(Kind::Agent).pop().unwrap();
    in_order(&request.body()["messages"].to_string(), &["ECHO finished turn", "my draft", "another draft"]);
}

#[test]
fn a_host_that_was_stopped_stays_stopped_until_it_is_needed() {
    let world = world();
    let terminal = open(&world);
    terminal.submit("before");
    terminal.wait_for("ECHO before");
    world.run(&["host", "stop"], "").success();
    terminal.wait_for("The host was stopped");
    assert!(world.processes().iter().all(|process| process.role == Role::Other));

    terminal.submit("after");
    terminal.wait_for("ECHO after");
    assert_eq!(terminal.history().matches("ECHO before").count(), 1);
}

#[test]
fn what_is_done_while_the_host_starts_stands_when_it_is_up() {
    let world = world();
    world.run(&["-p", "the old session"], "").success();
    world.run(&["host", "stop"], "").success();
    let terminal = world.terminal(&["-c"]);
    terminal.submit("/new");
    terminal.submit("a fresh start");
    terminal.wait_for("ECHO a fresh start");
    let request = world.model.requests_of(Kind::Agent).pop().unwrap();
    assert!(!request.body().to_string().contains("the old session"));
}
