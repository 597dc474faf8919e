//! What a review takes from a goal and from the advisor, and what it gives to Jev.

use serde_json::json;
use sotto_testkit::{Gate, Jev, JevReply, Kind, Peer, eventually};

use super::*;
use crate::advisor::{ADVICE, ask};
use crate::backend::{assert_has, error, set};
use crate::{in_order, world};

#[test]
fn a_goal_is_the_request_advice_is_a_hint_and_jev_changes_nothing() {
    let (world, jev) = (world(), Jev::start());
    set(&world, "advisor.requireExploration", "off");
    set(&world, "review.jevEndpoint", &jev.url());
    set(&world, "review.jevEnabled", "on");
    world.write("calc.py", SOURCE);
    let session = session_after(&world, "An earlier wish");
    let mut peer = Peer::following(&world, &session);
    peer.call("jev/key/set", json!({ "key": "stand-in-key" }));

    // A round that runs out of tokens is the goal's last.
    let ending = Gate::new();
    for reply in [ask("It subtracts."), Reply::from(REPLY).hold(&ending).max_tokens()] {
        world.model.enqueue(Kind::Agent, reply);
    }
    world.model.enqueue(Kind::Side, ADVICE);
    peer.call("session/command", json!({ "session": session, "line": "/goal Make add right", "images": [] }));
    world.model.wait_for(|request| request.kind() == Kind::Agent && last_result(request).is_some());
    assert_eq!(error(&world, &["review"], "")["code"], "TURN_RUNNING");
    ending.open();

    script(&world, |step| match step {
        Step::Suspicion => naming(&[&SUM.replace('\n', " | claim: \"`add` in calc.py returns the sum\"")]),
        step => usual(step),
    });
    jev.enqueue(JevReply::Choice("supports"));
    let mut output = None;
    eventually("the round to end", || !output.insert(world.run(&["review"], "")).stderr.contains("has not ended"));
    let output = output.unwrap();
    assert_eq!(output.code, 3, "{output:#?}");
    in_order(&output.stdout, &["1 blocker. Checked 1 of 1 points.", "Jev", "differs from the critic"]);

    let [_advice, suspicion, investigation, _refutation] = &world.model.requests_of(Kind::Side)[..] else { panic!() };
    assert!(suspicion.last_user_text().starts_with("<request>\nMake add right\n</request>\n\n<reply>"));
    let facts =
        ["1. ask_advisor: returned", "deepseek-official/deepseek-flash", "File policy: workspace-write", "<advice>"];
    in_order(&investigation.system(), &facts);
    assert!(!investigation.system().contains("idempotency</b>"));

    let item = &jev.requests()[0].body["state"]["items"]["s1"];
    assert_eq!(item["claim"], "`add` in calc.py returns the sum");
    assert_has(&item["evidence"].to_string(), "return a - b");
    assert!(!item.to_string().contains("subtracts"));
}
