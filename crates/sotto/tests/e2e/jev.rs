//! Jev, against a stand-in on loopback. No test here switches a check on while the default endpoint is in force.

use sotto_testkit::{Jev, JevReply, JevRequest, Kind, Look, Running, World, eventually};

use crate::advisor::{ADVICE, ask};
use crate::backend::{assert_has, error, last_tool_result, set, text};
use crate::{browse, in_order, open, world};

const KEY: &str = "stand-in-key-1234";

#[test]
fn a_key_belongs_to_one_endpoint_and_is_never_shown() {
    let (mut world, jev) = (world(), Jev::start());
    world.set_env("TYPESAFE_API_KEY", "from-the-environment");
    let terminal = open(&world);
    terminal.submit("/jev");
    terminal.wait_for("Jev uses TYPESAFE_API_KEY");
    terminal.press("esc");
    terminal.wait_gone("Enter a key");

    let unencrypted = error(&world, &["config", "set", "review.jevEndpoint", "http://jev.example/v1"], "");
    assert_has(text(&unencrypted["message"]), "https://");
    set(&world, "review.jevEndpoint", &jev.url());
    terminal.submit("/jev");
    terminal.wait_for(&format!("Jev has no key for {}", jev.url()));
    terminal.paste(&format!("{KEY}\r\n"));
    terminal.wait_for("not encrypted");
    terminal.press("enter");
    terminal.wait_for("Jev has a key");
    assert_has(&credentials(&world), KEY);
    assert!(!String::from_utf8_lossy(&terminal.raw()).contains(KEY));

    terminal.submit("/jev");
    terminal.wait_for("Clear the key");
    terminal.press("2");
    terminal.wait_for("· Jev has no key");
    assert!(!credentials(&world).contains(KEY) && jev.requests().is_empty());
}

fn credentials(world: &World) -> String {
    std::fs::read_to_string(world.home().join(".credentials.yaml")).unwrap()
}

#[test]
fn advice_reaches_the_agent_whatever_becomes_of_its_check() {
    let (mut world, jev) = (world(), Jev::start());
    world.set_env("TYPESAFE_API_KEY", "from-the-environment");
    set(&world, "review.jevEndpoint", &jev.url());
    set(&world, "advisor.requireExploration", "off");
    let start = || {
        world.model.enqueue(Kind::Agent, ask("The gateway times out."));
        world.model.enqueue(Kind::Side, ADVICE);
        world.start(&["-p", "go"], "")
    };
    let note = |turn: Running| {
        turn.wait().success();
        last_tool_result(&world).strip_suffix(ADVICE).expect("the advice is whole").to_owned()
    };
    assert_eq!(note(start()), "");
    set(&world, "advisor.advisorJevEnabled", "on");
    assert_has(&note(start()), "missing-key");
    assert!(jev.requests().is_empty());

    let page = browse(&world, &[], Look::default());
    page.click("More");
    page.click("Settings");
    page.click("Sotto");
    page.wait_for("No key");
    page.fill("Jev key", KEY);
    page.click("Save key");
    page.wait_for("Key saved");
    drop(page);

    jev.enqueue(JevReply::Choice("insufficient"));
    in_order(&note(start()), &["Item 1: \"insufficient\"", "Item 2", "does not mean"]);
    let JevRequest { authorization, body } = jev.requests().remove(0);
    assert_eq!((authorization, text(&body["model"])), (format!("Bearer {KEY}"), "jev-1.13.0"));
    assert_eq!(body["state"]["context"], "The gateway times out.");
    assert_eq!(body["state"]["items"]["a1"]["advice"], ADVICE.split("\n\n").next().unwrap());
    assert_eq!(body["questions"]["a2"]["type"], "choice");
    let terminal = world.terminal(&["-c"]);
    terminal.wait_for("? 时钟可能有偏差 · not enough to tell, 90%");
    drop(terminal);

    for (reply, reason) in [
        (JevReply::Status(307), "http-error"),
        (JevReply::Status(500), "http-error"),
        (JevReply::Body("{\"answers\": {}}".into()), "invalid-response"),
        (JevReply::Body(" ".repeat(65 << 10)), "invalid-response"),
    ] {
        jev.enqueue(reply);
        assert_has(&note(start()), reason);
    }
    assert_eq!(jev.requests().len(), 5, "nothing is retried and no redirect is followed");

    jev.enqueue(JevReply::Stall);
    let turn = start();
    eventually("Jev to be asked", || jev.requests().len() == 6);
    set(&world, "advisor.advisorJevEnabled", "off");
    assert_has(&note(turn), "disabled");
    assert!(world.model.requests().iter().all(|request| !String::from_utf8_lossy(request.raw()).contains(KEY)));
}
