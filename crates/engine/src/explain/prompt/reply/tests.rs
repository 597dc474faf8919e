use proptest::prelude::*;
use serde_json::{Value, json};

use super::*;
use crate::explain::fixtures::{database, lesson, mastered, seeded};
use crate::explain::thread::learner;

fn with(mut reply: Value, field: &str, value: Value) -> String {
    reply[field] = value;
    reply.to_string()
}

fn repair<T>(checked: Checked<T>) -> String {
    checked.err().expect("it is rejected").repair
}

#[test]
fn a_reply_that_breaks_a_rule_is_told_which() {
    let mut good = json!(lesson("A\n\u{1b}[2Jtitle"));
    (good["kind"], good["topicKey"]) = (json!("explain"), json!("Git/re-base_1.0"));
    let (key, accepted) = judged(&format!("```json\n{good}\n```")).ok().unwrap().lesson.unwrap();
    assert_eq!((&*key, &*accepted.title), ("git/re-base_1.0", "A [2Jtitle"));

    let level =
        |level: &str| json!({ "kind": "topic-familiarity", "topicKey": "go", "level": level, "confidence": "low" });
    for (field, value, rule) in [
        ("topicKey", json!("git//rebase"), "topicKey"),
        ("topicKey", json!("变基"), "topicKey"),
        ("topicKey", json!("k".repeat(81)), "topicKey"),
        ("title", json!("题".repeat(121)), "title must"),
        ("why", json!(" \n"), "why must"),
        ("what", json!("x".repeat(2_001)), "what must"),
        ("question", Value::Null, "expected a string"),
        ("kind", json!("skip"), "reason"),
        ("contextObservations", json!([level("guru")]), "level must"),
        ("contextObservations", json!(vec![level("working"); 5]), "more than four"),
        ("contextObservations", json!([{ "kind": "occupation", "value": "nurse" }]), "unknown variant"),
    ] {
        let repair = repair(judged(&with(good.clone(), field, value)));
        assert!(repair.contains(rule), "{field}: {repair}");
    }
    assert!(repair(requested(r#"{"kind": "skip", "reason": "not-useful"}"#)).contains("missing field"));
    assert!(repair(rephrased(&good.to_string(), &accepted)).contains("repeats"));
}

#[test]
fn a_summary_cites_what_exists_and_keeps_the_script() {
    let database = &mut database();
    let id = mastered(database, "go/nil", "装了 nil 指针的接口不是 nil").id;
    let batch = learner::read(database).unwrap();
    let profile = |ordinals: Value| json!([{ "kind": "examples", "preference": "喜欢例子", "confidence": "low", "evidenceEntryOrdinals": ordinals }]);
    let good =
        json!({ "dialogueProfile": profile(json!([id])), "knowledgeOverview": "懂 Go 的接口", "learningTrend": "" });
    assert!(compacted(&good.to_string(), &batch).is_ok());
    for (field, value, rule) in [
        ("dialogueProfile", profile(json!([id + 50])), "not in the message"),
        ("dialogueProfile", profile(json!(vec![id; 9])), "more than 8"),
        ("learningTrend", json!("Learning Go"), "Han script"),
    ] {
        assert!(repair(compacted(&with(good.clone(), field, value), &batch)).contains(rule), "{rule}");
    }
}

#[test]
fn a_symbol_in_a_title_is_not_its_language() {
    let database = &mut database();
    mastered(database, "os/sleep", "A 50 μs sleep takes longer");
    let summary = json!({ "dialogueProfile": [], "knowledgeOverview": "Knows timers", "learningTrend": "" });
    assert!(compacted(&summary.to_string(), &learner::read(database).unwrap()).is_ok());
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn what_shows_while_a_reply_streams_only_grows(title in "[a-z 缓😀\"\\\\]{1,9}", what in "([a \n\"😀缓]|\"why\": \"){1,12}", ascii: bool) {
        let escape = |c: char| match c {
            c if c.is_ascii() || !ascii => c.to_string(),
            c => c.encode_utf16(&mut [0; 2]).iter().map(|unit| format!("\\u{unit:04x}")).collect(),
        };
        let reply = format!("{{\"title\": {}, \"what\":{}, \"answer\": \"hidden\"}}", json!(title), json!(what));
        let reply: String = reply.chars().map(escape).collect();
        let mut shown = Lesson::default();
        for (end, c) in reply.char_indices() {
            let next = so_far(&reply[..end + c.len_utf8()]);
            prop_assert!(next.title.starts_with(&shown.title) && next.what.starts_with(&shown.what));
            shown = next;
        }
        prop_assert_eq!(shown, Lesson { title: tidy(&title), what: tidy(&what), ..Lesson::default() });
    }
}
