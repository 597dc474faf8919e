//! Reviewing a reply. The critic is scripted by the claim that each request is about.

mod browser;
mod others;
mod scripts;
mod terminal;

use serde_json::json;
use sotto_testkit::{Block, Kind, Reply, Request, World};

use crate::backend::session_after;

const SOURCE: &str = "def add(a, b):\n    return a - b\n";
const REPLY: &str = "Now `add` in calc.py returns the sum. I ran the tests and they pass.";

const SUM: &str = "- suspect: `add` in calc.py adds | block: b1 | bearing: high | falsify: read it\n";
const TESTED: &str = "- suspect: The tests pass | block: b1 | bearing: low | falsify: see the run\n";

const DEFECT: &str = "evidence: e1 \"return a - b\"\nreason: It subtracts.\noutcome: defect\n\
    ### [blocker] add subtracts <b>numbers</b>\nanchor: returns the sum\ncomment: add(2, 1) gives 1, not 3.";
const CLEARED: &str = "evidence: a1 \"3 passed\"\nreason: The run shows it.\noutcome: cleared";
const STANDS: &str = "reason: I get 1 too.\nruling: stands";

/// What a request of the critic's is for.
#[derive(Clone, Copy, PartialEq)]
enum Step<'a> {
    Suspicion,
    /// With its claim, and the result of its last program if it has run one.
    Investigation(&'a str, Option<&'a str>),
    /// With the title of its finding.
    Refutation(&'a str),
}

fn script(world: &World, critic: impl Fn(Step) -> Reply + Send + 'static) {
    world.model.answer_with(move |request| {
        let result = last_result(request);
        let step = match (opening_of(request, "<claim"), opening_of(request, "<report")) {
            (Some(claim), _) => Step::Investigation(claim, result.as_deref()),
            (_, Some(title)) => Step::Refutation(title),
            _ => Step::Suspicion,
        };
        (request.kind() == Kind::Side).then(|| critic(step))
    });
}

/// Finds that `add` subtracts, and that the tests did pass.
fn usual(step: Step) -> Reply {
    match step {
        Step::Suspicion => naming(&[SUM, TESTED]),
        Step::Investigation("The tests pass", _) => CLEARED.into(),
        Step::Investigation(..) => DEFECT.into(),
        Step::Refutation(_) => STANDS.into(),
    }
}

fn naming(suspects: &[&str]) -> Reply {
    Reply::new().text(&format!("## suspects\n{}", suspects.concat()))
}

/// The first line inside `tag`.
fn opening_of<'a>(request: &'a Request, tag: &str) -> Option<&'a str> {
    request.messages().into_iter().flat_map(|message| message.blocks).find_map(|block| match block {
        Block::Text(text) => text.split_once(tag)?.1.lines().nth(1),
        _ => None,
    })
}

fn last_result(request: &Request) -> Option<String> {
    request.messages().into_iter().flat_map(|message| message.blocks).rev().find_map(|block| match block {
        Block::ToolResult { text, .. } => Some(text),
        _ => None,
    })
}

/// A session whose agent ran the tests, then `commands`, and gave [`REPLY`].
fn after_a_turn(world: &World, commands: &[&str]) -> String {
    world.write("calc.py", SOURCE);
    for command in ["echo $((1 + 2)) passed"].iter().chain(commands) {
        let call = json!({ "command": command, "description": "Run it" });
        world.model.enqueue(Kind::Agent, Reply::new().reasoning("private thoughts").tool("bash", call));
    }
    world.model.enqueue(Kind::Agent, REPLY);
    session_after(world, "Make add return the sum")
}
