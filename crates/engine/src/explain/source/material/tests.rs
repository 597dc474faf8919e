use proptest::prelude::*;
use serde_json::value::to_raw_value;
use serde_json::{Value, json};
use sotto_protocol::host::Raw;

use super::*;
use crate::explain::fixtures::seeded;
use crate::explain::source::selection::{Found, newest, visible};

fn events() -> Vec<Event> {
    let text = |text: &str| json!([{ "type": "text", "text": text }]);
    let call = |id: &str, name: &str| json!({ "callId": id, "name": name, "arguments": "{\"hidden\":\"argument\"}" });
    let result = |id: &str, output: &str| json!({ "message": { "toolCallId": id, "content": text(output) } });
    let reply = json!([
        { "type": "reasoning", "text": "private thought" },
        { "type": "text", "text": "1. **Lock** the [`row`](https://example.com)\n2. 再更新" },
    ]);
    let key = format!("sk-{}", "a1B2".repeat(8));
    let log = [
        (
            "user/message",
            json!({ "content": text("host context"), "source": { "kind": "runtime-context" } }),
            Value::Null,
        ),
        (
            "user/message",
            json!({ "content": text(&format!("why\n  slow? {key}")), "source": { "kind": "user" } }),
            Value::Null,
        ),
        ("tool/call", call("1", "bash"), json!({ "title": "cat log" })),
        ("tool/result", result("1", &format!("{} {key} {}", "x".repeat(480), "y".repeat(5_000))), Value::Null),
        (
            "tool/call",
            call("2", "bash"),
            json!({ "title": format!("{0}cat ./.env|head; {0}", "true; ".repeat(TITLE_CHARS)) }),
        ),
        ("tool/result", result("2", "DB=plain-looking"), Value::Null),
        (
            "tool/call",
            call("3", "edit"),
            json!({ "title": "Edit a", "diffs": [{ "path": "a", "oldText": "old", "newText": "new" }] }),
        ),
        ("tool/result", result("3", "updated"), Value::Null),
        ("assistant/message", json!({ "message": { "content": reply } }), Value::Null),
    ];
    let raw = |value: &Value| Raw(to_raw_value(value).unwrap());
    let event = |(seq, (kind, data, card)): (u64, &(&str, Value, Value))| Event {
        seq,
        kind: (*kind).into(),
        data: raw(data),
        card: Some(raw(card)),
    };
    (0..).zip(&log).map(event).collect()
}

#[test]
fn a_turn_leaves_without_reasoning_secrets_or_its_whole_path() {
    let turn = || Turn::of(&events(), Some("/home/u/我的 shop"));
    assert_eq!(turn().tools[0].preview.chars().count(), PREVIEW_CHARS);
    let material = turn().material(24_000);
    for kept in ["[project: 我的 shop]", "slow? [redacted]", "cat log", "(before)\nold\n(after)\nnew", "再更新"] {
        assert!(material.record.contains(kept), "{kept} is not in {}", material.record);
    }
    for left_out in ["private thought", "host context", "sk-a1", "plain-looking", "/home"] {
        assert!(!material.record.contains(left_out), "{left_out}");
    }
    let summary = SourceSummary {
        user_text: "why slow? [redacted]".into(),
        tool_names: vec!["bash".into(), "edit".into()],
        cwd_label: Some("我的 shop".into()),
        truncated: false,
    };
    assert_eq!(summarise(&material.user_text, Some(&material)), summary);

    let cut = turn().material(100);
    assert!(cut.record.contains("why") && cut.record.ends_with("再更新") && summarise("", Some(&cut)).truncated);
}

#[test]
fn a_selection_is_found_as_it_was_shown() {
    let find = |text: &str| newest(&events(), &visible(text));
    assert_eq!(find("Lock the row\r\n再更新"), Some(Found { seq: 8, by_agent: true }));
    assert_eq!(find("updated"), Some(Found { seq: 7, by_agent: true }));
    assert_eq!(find("why slow"), Some(Found { seq: 1, by_agent: false }));
    assert_eq!(find("host context"), Some(Found { seq: 0, by_agent: false }));
    assert_eq!((find("private thought"), find("argument")), (None, None));
}

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn a_cut_keeps_both_ends_within_the_limit(text in "[a缓😀]{0,40}", max_chars in 1_usize..40) {
        let cut = clip(&text, max_chars);
        prop_assert_eq!(cut.chars().count(), text.chars().count().min(max_chars));
        if let Some((head, tail)) = cut.split_once(CUT) {
            prop_assert!(text.starts_with(head) && text.ends_with(tail));
        }
    }
}
