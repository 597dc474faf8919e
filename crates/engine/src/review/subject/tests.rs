use serde_json::{Value, json};
use sotto_protocol::host::Raw;
use sotto_protocol::review::{RequestLimit, RequestMode};

use super::*;

type Logged = (&'static str, Value);

/// A reply to one prompt, for the tests of what comes after.
pub fn replying(text: &str) -> Subject {
    last(&[START, typed("do it"), reply(text)])
}

const START: Logged = ("turn/start", Value::Null);
const END: Logged = ("turn/end", Value::Null);

fn said(source: Value, text: &str) -> Logged {
    ("user/message", json!({ "source": source, "content": [{ "type": "text", "text": text }] }))
}

fn typed(text: &str) -> Logged {
    said(json!({ "kind": "user" }), text)
}

fn round() -> Logged {
    said(json!({ "kind": "goal", "goalId": "g" }), "Generated prompt")
}

fn goal(operation: &str, objective: &str) -> Logged {
    ("goal/change", json!({ "operation": operation, "goal": { "id": "g", "objective": objective } }))
}

fn reply(text: &str) -> Logged {
    ("assistant/message", json!({ "message": { "id": text, "content": [{ "type": "text", "text": text }] } }))
}

/// Does with a log what the plugin and [`Subject::read`] do.
fn read(log: &[Logged], which: WhichReply) -> Result<Subject> {
    let string = |value: &Value| value.as_str().map(str::to_owned);
    let mark = |((kind, data), seq): (&Logged, u64)| LogMark {
        seq,
        kind: (*kind).into(),
        message_id: string(&data["message"]["id"]),
        source: string(&data["source"]["kind"]),
        goal: string(&data["source"]["goalId"]),
        has_text: data["message"]["content"][0]["text"] != "",
        replaces: data["replaces"] == true,
    };
    let outline = LogOutline { folder: None, subagent: false, marks: log.iter().zip(0..).map(mark).collect() };
    let (outline, seqs) = cut_at(outline, &which)?;
    let event = |seq: u64| {
        let (kind, data) = &log[seq as usize];
        LoggedEvent { seq, kind: (*kind).into(), time: seq, data: Raw(serde_json::value::to_raw_value(data).unwrap()) }
    };
    Subject::of(SessionId("s".into()), outline, &seqs.into_iter().map(event).collect::<Vec<_>>())
}

fn last(log: &[Logged]) -> Subject {
    read(&[log, &[END]].concat(), WhichReply::Last).unwrap()
}

#[test]
fn only_what_a_human_typed_in_the_turn_before_the_reply_is_the_request() {
    let mut summary = said(json!({ "kind": "compaction" }), "A summary");
    summary.1["replaces"] = true.into();
    let injected = said(json!({ "kind": "runtime-context" }), "Injected");
    let policy = |mode: &str| ("sandbox/mode", json!({ "mode": mode }));
    let earlier = [START, policy("read-only"), typed("earlier"), reply("one"), END];
    let own = [START, injected, typed("first"), summary, typed("steered"), reply("two")];
    let log = [&earlier[..], &own, &[typed("later"), policy("workspace-write"), reply("three")]].concat();
    for which in [WhichReply::Message("two".into()), WhichReply::Entry(id_at(9) + 2)] {
        let Subject { request, facts, .. } = read(&log, which).unwrap();
        assert_eq!(request.pieces, ["first", "steered"]);
        assert!(request.context.mode == RequestMode::CurrentTurn && !request.context.limited);
        assert_eq!((facts.file_policy.as_deref(), facts.approval_policy), (Some("read-only"), None));
    }
}

#[test]
fn a_goal_round_inherits_what_made_the_goal() {
    let by_agent = [START, typed("port it all"), goal("create", "The agent's words"), END];
    let aside = [START, typed("what time is it"), END];
    let by_command = [
        START,
        round(),
        ("command/run", json!({ "name": "goal" })),
        goal("edit", "and test it"),
        ("command/done", json!({})),
    ];
    let own = [goal("resume", "and test it"), typed("skip docs"), END, START, round(), reply("done")];
    let request = last(&[&by_agent[..], &aside, &by_command, &own].concat()).request;
    assert_eq!(request.pieces, ["port it all", "and test it", "skip docs"]);
    assert_eq!(request.context.mode, RequestMode::GoalContinuation);
}

#[test]
fn whatever_is_lacking_in_a_request_is_named() {
    let reasons = |turn: &[Logged]| last(&[&[START], turn, &[reply("ok")]].concat()).request.context.reasons;
    let (mut with_image, mut replaced) = (typed("see"), typed("other"));
    with_image.1["content"].as_array_mut().unwrap().push(json!({ "type": "image" }));
    replaced.1["replaces"] = true.into();
    assert_eq!(reasons(&[round()]), [RequestLimit::Missing]);
    assert_eq!(reasons(&[with_image]), [RequestLimit::Attachments]);
    assert_eq!(reasons(&[typed("one"), replaced]), [RequestLimit::Replaced]);
    assert_eq!(reasons(&vec![typed("again"); 9]), [RequestLimit::Truncated]);
    assert_eq!(reasons(&[typed(&"长".repeat(3_000))]), []);

    let long = last(&[START, typed(&format!("{} ghp_{}", "x".repeat(2_990), "a1B2".repeat(9))), reply("ok")]);
    assert!(long.has_secret && long.request.context.reasons == [RequestLimit::Truncated]);
}

#[test]
fn the_last_reply_is_that_of_the_last_turn_once_it_has_ended() {
    let code = |rest: &[Logged], which| {
        read(&[&[START, typed("go"), reply("one")], rest].concat(), which).err().map(|failure| failure.code)
    };
    assert_eq!(code(&[END], WhichReply::Last), None);
    assert_eq!(code(&[], WhichReply::Last).as_deref(), Some("TURN_RUNNING"));
    assert_eq!(code(&[END, START], WhichReply::Last).as_deref(), Some("TURN_RUNNING"));
    assert_eq!(code(&[END, START, typed("more"), reply(""), END], WhichReply::Last).as_deref(), Some("NO_REPLY"));
    assert_eq!(code(&[END, START], WhichReply::Message("one".into())), None);
}

#[test]
fn a_reply_that_cannot_be_reviewed_is_refused() {
    let log = [START, typed("go"), reply(&"x".repeat(MAX_REPLY_CHARS + 1)), reply(""), END];
    let code = |which| read(&log, which).err().map(|failure| failure.code);
    assert_eq!(code(WhichReply::Message("unknown".into())).as_deref(), Some("NO_REPLY"));
    assert_eq!(code(WhichReply::Message(String::new())).as_deref(), Some("NO_TEXT"));
    assert_eq!(code(WhichReply::Last).as_deref(), Some("INPUT_TOO_LARGE"));
}
