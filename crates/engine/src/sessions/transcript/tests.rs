use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};
use sotto_protocol::host::{Event, Raw};
use sotto_protocol::session::Update;
use sotto_protocol::transcript::{Body, Ending, Entry};

use super::{ANCHORS, Cursor, Transcript};

#[derive(Clone, Debug)]
enum Input {
    Event(&'static str, Value),
    Reasoning(String),
    Reply(String),
}

/// Feeds the inputs, calling `after` with the transcript after each.
fn fold(inputs: &[Input], mut after: impl FnMut(&Transcript)) -> Transcript {
    let mut transcript = Transcript::default();
    let mut seq = 0;
    for input in inputs {
        match input {
            Input::Event(kind, data) => {
                seq += 1;
                let data = Raw(serde_json::value::to_raw_value(data).unwrap());
                transcript.event(&Event { seq, kind: kind.to_string(), data, card: None });
            }
            Input::Reasoning(piece) => transcript.reasoning(piece),
            Input::Reply(piece) => transcript.reply(piece),
        }
        after(&transcript);
    }
    transcript
}

fn step(number: usize, reasoning: &[String], reply: &[String], calls_tool: bool) -> Vec<Input> {
    let content = json!([
        { "type": "reasoning", "text": reasoning.concat() },
        { "type": "text", "text": reply.concat(), "future": [1] },
        { "type": "hologram" },
    ]);
    let mut inputs = vec![Input::Event("step/start", json!({}))];
    inputs.extend(reasoning.iter().cloned().map(Input::Reasoning));
    inputs.push(Input::Event("session/title", json!({ "title": "arrives at any time" })));
    inputs.extend(reply.iter().cloned().map(Input::Reply));
    inputs.push(Input::Event("assistant/message", json!({ "message": { "content": content } })));
    if calls_tool {
        let id = format!("call-{number}");
        inputs.push(Input::Event("tool/call", json!({ "callId": id, "name": "bash", "arguments": "{}" })));
        let result = json!({ "toolCallId": id, "content": [{ "type": "text", "text": "ok" }] });
        inputs.push(Input::Event("tool/result", json!({ "message": result })));
    }
    inputs
}

fn turn() -> impl Strategy<Value = Vec<Input>> {
    let pieces = || prop::collection::vec("[a-c缓存 \n]{0,4}", 0..4);
    prop::collection::vec((pieces(), pieces(), any::<bool>()), 1..5).prop_map(|steps| {
        let prompt = json!({ "content": [{ "type": "text", "text": "go" }], "source": { "kind": "user" } });
        let mut inputs = vec![Input::Event("turn/start", json!({})), Input::Event("user/message", prompt)];
        inputs.extend(
            steps.iter().enumerate().flat_map(|(n, (reasoning, reply, tool))| step(n, reasoning, reply, *tool)),
        );
        inputs.push(Input::Event("turn/end", json!({ "reason": { "kind": "completed" } })));
        inputs
    })
}

/// What a client makes of its updates.
fn apply(entries: &mut Vec<Entry>, updates: Vec<Update>) {
    for update in updates {
        let id = match &update {
            Update::Entry(Entry { id, .. }) | Update::Append { id, .. } => *id,
            _ => continue,
        };
        match (update, entries.iter_mut().find(|entry| entry.id == id)) {
            (_, Some(Entry { done: true, .. })) => panic!("entry {id} changed after it was done"),
            (Update::Entry(entry), Some(known)) => *known = entry,
            (Update::Entry(entry), None) => entries.push(entry),
            (
                Update::Append { text, done: now, .. },
                Some(Entry { body: Body::Reply(all) | Body::Reasoning(all), done, .. }),
            ) => {
                all.push_str(&text);
                *done = now;
            }
            (update, _) => panic!("nothing to apply {update:?} to"),
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn the_log_alone_gives_the_same_entries_as_the_live_stream(inputs in turn()) {
        let events: Vec<_> = inputs.iter().filter(|input| matches!(input, Input::Event(..))).cloned().collect();
        let live = fold(&inputs, |_| {}).entries;
        prop_assert!(live.is_sorted_by(|a, b| a.id < b.id) && live.iter().all(|entry| entry.done));
        prop_assert_eq!(live, fold(&events, |_| {}).entries);
    }

    #[test]
    fn a_follower_ends_with_the_transcript_however_slow_it_is(inputs in turn(), ready in prop::collection::vec(any::<bool>(), 1..9)) {
        let (mut cursor, mut seen) = (Cursor::default(), Vec::new());
        let mut ready = ready.into_iter().cycle();
        let transcript = fold(&inputs, |transcript| {
            if ready.next().unwrap() {
                apply(&mut seen, cursor.advance(transcript));
            }
        });
        apply(&mut seen, cursor.advance(&transcript));
        prop_assert_eq!(cursor.advance(&transcript), []);
        prop_assert_eq!(seen, transcript.entries);
    }

    #[test]
    fn unreadable_events_do_not_keep_a_turn_open(mut inputs in turn(), at in any::<prop::sample::Index>(), kind in 0..12_usize) {
        let others = ["tool/call", "tool/result", "assistant/message", "todo/write", "command/done", "compaction/summary", "new/kind"];
        let kind = ANCHORS.into_iter().chain(others).nth(kind).unwrap();
        for data in [json!(null), json!({}), json!({ "message": 7, "content": "x", "callId": [] })] {
            inputs.insert(at.index(inputs.len()), Input::Event(kind, data));
        }
        let transcript = fold(&inputs, |_| {});
        prop_assert!(!transcript.running && transcript.entries.iter().all(|entry| entry.done));
        prop_assert_eq!(&transcript.entries.last().unwrap().body, &Body::TurnEnd(Ending::Completed));
    }
}

#[test]
fn a_retry_starts_a_new_reply() {
    let retry =
        json!({ "retry": 1, "maxRetries": 5, "delayMs": 512.5, "failure": { "code": "SERVER", "message": "boom" } });
    let inputs = [
        Input::Event("step/start", json!({})),
        Input::Reply("half".into()),
        Input::Event("assistant/attempt", json!({})),
        Input::Event("llm/retry", retry),
        Input::Reply("whole".into()),
    ];
    let bodies: Vec<_> = fold(&inputs, |_| {}).entries.into_iter().map(|entry| (entry.body, entry.done)).collect();
    let retry = Body::Retry { attempt: 1, limit: Some(5), delay_ms: 512, reason: "boom".into() };
    assert_eq!(bodies, [(Body::Reply("half".into()), true), (retry, true), (Body::Reply("whole".into()), false)]);
}
