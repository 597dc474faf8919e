//! What the model answers in each case. The marker is in the last answer that the user waits for.

use std::time::Duration;

use serde_json::{Value, json};
use sotto_testkit::{Kind, Model, Reply};

use crate::bench::inputs::{markdown, marker, prose, source};

pub const REVIEWED: &str = "Now `add` in calc.py returns the sum.";
pub const REVIEWED_SOURCE: &str = "def add(a, b):\n    return a - b\n";
const AT_ONCE: u32 = 1_000_000;

pub struct Answer {
    kind: Kind,
    reply: Reply,
    /// Any other comes after the marker has shown.
    pub is_awaited: bool,
}

/// Each is sent whole after `latency`. What was left of an earlier script goes, so one failure causes no other.
pub fn script(model: &Model, mut answers: Vec<Answer>, latency: Duration) {
    model.answer_with(move |request| {
        let next = answers.iter().position(|answer| answer.kind == request.kind())?;
        let Answer { reply, is_awaited, .. } = answers.remove(next);
        Some(reply.paced(if is_awaited { latency } else { Duration::ZERO }, AT_ONCE))
    });
}

pub fn turn(mark: &str) -> Vec<Answer> {
    let write = json!({ "file_path": format!("{}.ts", marker()), "content": source(100) });
    vec![call("write", write), agent(&(markdown(3_000) + mark))]
}

pub fn advisor(mark: &str) -> Vec<Answer> {
    let look = json!({ "file_path": "calc.py" });
    let ask = json!({ "question": "How should uploads retry?", "context": prose(10) });
    let advice = format!("## [high] {}\nframing: {}\nverification_target: {}\n", prose(5), prose(40), prose(10));
    vec![call("read", look), call("ask_advisor", ask), side(&advice), agent(mark)]
}

pub fn retry(mark: &str) -> Vec<Answer> {
    vec![agent(&(markdown(1_000) + mark))]
}

pub fn rewrite(mark: &str) -> Vec<Answer> {
    vec![side(&format!("Please make the uploads retry, as {mark} does."))]
}

pub fn clarify(mark: &str) -> Vec<Answer> {
    vec![side(&format!("READY\n<request>\nMake the uploads retry, as {mark} does.\n</request>\nCHANGE: Said how"))]
}

pub fn btw(mark: &str) -> Vec<Answer> {
    vec![side(&(markdown(1_000) + mark))]
}

pub fn explain(mark: &str) -> Vec<Answer> {
    let [what, why, pitfall, question, answer] = [30, 30, 30, 10, 10].map(prose);
    let rest = json!({
        "what": what, "why": why, "pitfall": pitfall, "question": question, "answer": answer,
        "topicKey": format!("uploads/{mark}"), "contextObservations": [],
    });
    vec![side(&format!(r#"{{"kind": "explain", "title": "{mark}", {}"#, &rest.to_string()[1..]))]
}

/// One suspect, its investigation, and the attempt to refute it.
pub fn review(mark: &str) -> Vec<Answer> {
    let finding = format!("### [blocker] add subtracts {mark}\nanchor: returns the sum\ncomment: {}", prose(20));
    vec![
        side("## suspects\n- suspect: `add` in calc.py adds | block: b1 | bearing: high | falsify: read it\n"),
        side(&format!("evidence: e1 \"return a - b\"\nreason: It subtracts.\noutcome: defect\n{finding}")),
        Answer { is_awaited: false, ..side("reason: I get the same.\nruling: stands") },
    ]
}

fn call(tool: &str, input: Value) -> Answer {
    Answer { kind: Kind::Agent, reply: Reply::new().tool(tool, input), is_awaited: true }
}

fn agent(text: &str) -> Answer {
    Answer { kind: Kind::Agent, reply: text.into(), is_awaited: true }
}

fn side(text: &str) -> Answer {
    Answer { kind: Kind::Side, ..agent(text) }
}
