use proptest::prelude::*;
use serde_json::{Value, json};
use sotto_sandbox::{Kind, Ledger, Snapshot};

use crate::Disk;

fn ask(snapshot: &Snapshot, name: &str, arguments: Value) -> Value {
    let result = snapshot.query(name, &arguments, &Ledger::default().holder());
    assert!(result.to_string().len() <= 256 << 10);
    result
}

#[test]
fn searches_find_lines_and_paths_and_give_receipts() {
    let files = [("a.rs", "one\r\nTwo (2)\r\nthree\r\n"), ("src/b.rs", "two"), ("src/c/d.md", "二 two\n")];
    let snapshot = Disk::with(&files).capture();
    let holder = Ledger::default().holder();
    let grep = |arguments| snapshot.query("grep", &arguments, &holder);
    assert_eq!(
        grep(json!({ "pattern": "two (", "ignore_case": true, "context": 1 }))["matches"],
        json!([{
            "file_path": "/project/a.rs", "line_number": 2, "line": "Two (2)",
            "before": ["one"], "after": ["three"], "evidence_ref": "e1",
        }])
    );
    assert_eq!(holder.cite("e1", "one Two (2)").unwrap().end_line, Some(3));
    assert_eq!(grep(json!({ "pattern": "two", "include": "*.md" }))["matches"][0]["line"], "二 two");
    assert_eq!(grep(json!({ "pattern": "four", "path": "src" }))["evidence_refs"], json!(["e3"]));
    assert_eq!(holder.cite("e3", "no matches").unwrap().kind, Kind::Search);
    assert_eq!(grep(json!({ "pattern": "one", "capture_evidence": false }))["evidence_refs"], json!([]));

    let glob = |arguments| ask(&snapshot, "glob", arguments)["paths"].clone();
    assert_eq!(glob(json!({ "pattern": "*.rs" })), json!(["/project/a.rs", "/project/src/b.rs"]));
    assert_eq!(glob(json!({ "pattern": "./src/*" })), json!(["/project/src/b.rs"]));
    assert_eq!(glob(json!({ "pattern": "c/**", "path": "src" })), json!(["/project/src/c/d.md"]));
}

#[test]
fn bad_arguments_are_refused_with_the_reason() {
    let snapshot = Disk::with(&[("a", "one\n")]).capture();
    for (name, arguments) in [
        ("read", json!("a")),
        ("read", json!({ "file_path": "a", "offset": 0 })),
        ("read", json!({ "file_path": "a", "offset": 2 })),
        ("grep", json!({ "pattern": "" })),
        ("grep", json!({ "pattern": "a\nb" })),
        ("grep", json!({ "pattern": "(", "regex": true })),
        ("grep", json!({ "pattern": "a".repeat(4_097) })),
        ("grep", json!({ "pattern": r"(\w{999}){999}", "regex": true })),
        ("grep", json!({ "pattern": "(".repeat(2_000) + &")".repeat(2_000), "regex": true })),
        ("glob", json!({ "pattern": "a".repeat(257) })),
        ("glob", json!({ "pattern": "{".repeat(127) + "ab" + &"}".repeat(127) })),
        ("glob", json!({ "pattern": "../*" })),
        ("glob", json!({ "pattern": "/project/*" })),
    ] {
        assert_eq!(ask(&snapshot, name, arguments.clone())["error"], "BAD_ARGUMENTS", "{name} {arguments}");
    }
    for (name, longest) in [("grep", "a".repeat(4_096)), ("glob", "?".repeat(256))] {
        assert_eq!(ask(&snapshot, name, json!({ "pattern": longest }))["truncated"], false, "{longest}");
    }
}

#[test]
fn large_results_are_cut_and_say_so() {
    let disk = Disk::with(&[("wide", &format!("{}\n", "\"".repeat(999)).repeat(300)), ("one", &"x".repeat(300 << 10))]);
    (0..600).for_each(|n| disk.write(format!("many/{n:03}"), "hit"));
    let snapshot = disk.capture();
    let page = ask(&snapshot, "read", json!({ "file_path": "wide" }));
    assert_eq!((&page["truncated"], &page["next_offset"]), (&json!(true), &json!(123)));
    assert_eq!(ask(&snapshot, "read", json!({ "file_path": "one" }))["error"], "RESULT_TOO_LARGE");
    assert_eq!(ask(&snapshot, "grep", json!({ "pattern": "x" }))["error"], "RESULT_TOO_LARGE");
    let hits = ask(&snapshot, "grep", json!({ "pattern": "hit" }));
    assert_eq!(hits["matches"][249]["file_path"], "/project/many/249");
    assert!(hits["matches"][250].is_null() && hits["truncated"] == true && hits["evidence_limited"] == true);
    let listed = ask(&snapshot, "glob", json!({ "pattern": "many/*" }));
    assert_eq!((listed["paths"].as_array().unwrap().len(), &listed["truncated"]), (250, &json!(true)));
}

proptest! {
    #![proptest_config(crate::seeded(128))]

    #[test]
    fn pages_join_to_the_file(text in "\u{feff}?([ab字 ]|\r\n|\n){0,40}", limit in 1..5_usize) {
        let snapshot = Disk::with(&[("a", &text)]).capture();
        let (mut joined, mut offset) = (String::new(), json!(1));
        while !offset.is_null() {
            let page = ask(&snapshot, "read", json!({ "file_path": "a", "offset": offset, "limit": limit }));
            prop_assert!(page["truncated"] == false && page["evidence_limited"] == false);
            joined += page["content"].as_str().unwrap();
            offset = page["next_offset"].clone();
        }
        prop_assert_eq!(joined, text);
    }

    #[test]
    fn grep_finds_what_a_search_of_each_line_does(
        text in "([ab字 ]|\r\n|\n){0,40}",
        pattern in r"\^?(a|b|字|\\s|\[\^a\]\*|\.\*|b\?){1,3}\$?",
    ) {
        let snapshot = Disk::with(&[("a", &text)]).capture();
        let found = ask(&snapshot, "grep", json!({ "pattern": pattern, "regex": true }));
        let found: Vec<_> = found["matches"].as_array().unwrap().iter().map(|hit| hit["line_number"].clone()).collect();
        let pattern = regex::Regex::new(&pattern).unwrap();
        let lines = (1..).zip(text.lines()).filter(|(_, line)| pattern.is_match(line));
        prop_assert_eq!(found, lines.map(|(number, _)| json!(number)).collect::<Vec<_>>());
    }
}
