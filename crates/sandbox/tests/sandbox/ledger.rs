use serde_json::json;
use sotto_sandbox::{BadCitation, Evidence, Kind, Ledger};

use crate::Disk;

#[test]
fn a_citation_needs_a_receipt_that_was_given_and_a_quote_from_it() {
    let text: String = (1..=450).map(|n| format!("let line{n} =\n")).collect();
    let snapshot = Disk::with(&[("a.rs", &text)]).capture();
    let ledger = Ledger::default();
    let (reader, other) = (ledger.holder(), ledger.holder());
    let spans = reader.give_source(&snapshot, "a.rs", 0..=999);
    let spans: Vec<_> = spans.iter().map(|it| (it.id.as_str(), it.start_line.unwrap(), it.end_line.unwrap())).collect();
    assert_eq!(spans, [("e1", 1, 200), ("e2", 201, 400), ("e3", 401, 450)]);

    assert!(reader.cite("e2", "line201 =  let line202").is_ok_and(|receipt| !receipt.truncated));
    assert_eq!(reader.cite("e1", "line201"), Err(BadCitation::QuoteMissing));
    assert_eq!(reader.cite("e1", " "), Err(BadCitation::QuoteMissing));
    assert_eq!(reader.cite("e4", "let"), Err(BadCitation::Unknown));
    assert_eq!(other.cite("e1", "let"), Err(BadCitation::NotGiven));
    assert_eq!(other.give_source(&snapshot, "/project/a.rs", 1..=200)[0].id, "e1");
    assert!(other.cite("e1", "let line1").is_ok());
}

#[test]
fn neither_a_models_own_pattern_nor_a_scrap_is_a_quote() {
    let snapshot = Disk::with(&[("calc.py", "return a - b\n")]).capture();
    let ledger = Ledger::default();
    let holder = ledger.holder();
    for (query, pattern) in [("grep", "return a + b"), ("glob", "x\ntests.py"), ("glob", "{calc,tests}.py")] {
        snapshot.query(query, &json!({ "pattern": pattern }), &holder);
    }
    ledger.record(Evidence::new(Kind::ToolOutput, "bash", "Ran 3 tests\n OK\r\n全部通过"));
    let holds = |(id, quote)| holder.cite(id, quote).is_ok();
    let invented = [("e1", "return a + b"), ("e2", "tests.py"), ("e3", "tests}.py"), ("a1", "e"), ("a1", "通")];
    assert_eq!(invented.map(holds), [false; 5]);
    let honest = [("e1", "no matches"), ("e2", "no matches"), ("e3", "calc.py"), ("a1", "OK"), ("a1", "通过")];
    assert_eq!(honest.map(holds), [true; 5]);
}

#[test]
fn recorded_evidence_is_masked_cut_and_shared() {
    let ledger = Ledger::default();
    let output = |text: String| ledger.record(Evidence::new(Kind::ToolOutput, "bash", text));
    let masked = output("ok\nPASSWORD=hunter2hunter2".into()).unwrap();
    assert_eq!(ledger.holder().cite("a1", "PASSWORD=[redacted]").as_ref(), Ok(&masked));

    let long = |n: usize| output(format!("{n}{}", "字".repeat(9_000)));
    assert!((0..3).all(|n| long(n).is_some_and(|receipt| receipt.truncated && receipt.content.len() <= 16 << 10)));
    assert_eq!((3..9).filter_map(long).count(), 1);
}

#[test]
fn a_holder_that_uses_up_its_receipts_still_reads_and_leaves_the_others_theirs() {
    let text = format!("{}\n", "a".repeat(99)).repeat(2_000);
    let snapshot = Disk::with(&[("a", &text), ("b", &"b".repeat(9_000))]).capture();
    let ledger = Ledger::default();
    let (greedy, other) = (ledger.holder(), ledger.holder());
    let page = snapshot.query("read", &json!({ "file_path": "a" }), &greedy);
    assert!(page["content"] == text && page["evidence_limited"] == true);
    assert!(greedy.give_source(&snapshot, "b", 1..=1).is_empty());
    assert_eq!(other.give_source(&snapshot, "b", 1..=1).len(), 1);
}
