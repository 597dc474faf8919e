use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use sotto_literals::{Folded, check, find, unwrap_reply};

/// Pieces that open, close or join something, in any order.
fn messy_text() -> impl Strategy<Value = String> {
    let pieces = "\n|\n|\r\n|\r| | |\t|    |\u{feff}|\u{3000}|```|~~~|`|\"|'|“|”|「|」|(|)|[|]|\
        {|}|<|>|⟦|⟧|⟦1⟧|.|,|:|=| = |-|/|\\|_|*|$|#|\
        ?|？|1|2.|0.5|ms|秒|a|I|the|é|İ|😀|中文|报错|.md|http://|\
        C:\\|git |add |KeyError: |x = 1|@@ -1|ERROR |<draft>|Rewritten:";
    let piece = prop_oneof![
        40 => select(pieces.split('|').collect::<Vec<_>>()).prop_map(str::to_owned),
        1 => Just("ERROR the disk is full\n".repeat(8)),
        1 => any::<char>().prop_map(String::from),
    ];
    prop::collection::vec(piece, 0..40).prop_map(|pieces| pieces.concat())
}

/// A literal and a corruption of it.
fn planted() -> impl Strategy<Value = (String, String)> {
    let shapes = vec![
        "#",
        "-#",
        "0.#",
        "# ms",
        "src/m#.rs",
        "max_#",
        "get#()",
        "--level=#",
        "`a #`",
        "「第#页」",
        "https://a.io/#",
    ];
    (select(shapes), 11..500, 1..500).prop_map(|(shape, value, step): (_, i32, i32)| {
        (shape.replace('#', &value.to_string()), shape.replace('#', &(value + step).to_string()))
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 1000,
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn spans_are_ordered_and_on_character_boundaries(text in messy_text()) {
        let mut end = 0;
        for literal in find(&text) {
            prop_assert!(literal.range.start >= end);
            prop_assert!(text.get(literal.range.clone()).is_some_and(|span| !span.is_empty()));
            end = literal.range.end;
        }
    }

    #[test]
    fn an_unchanged_draft_survives_every_step(draft in messy_text()) {
        let folded = Folded::new(&draft);
        prop_assert_eq!(&folded.unfold(folded.text()), &draft);
        prop_assert_eq!(check(&draft, &draft), Ok(()));
        prop_assert_eq!(check(&draft, unwrap_reply(&draft, &draft)), Ok(()));
    }

    #[test]
    fn any_reply_is_judged_by_text_that_is_there(draft in messy_text(), reply in messy_text()) {
        let rewrite = Folded::new(&draft).unfold(unwrap_reply(&draft, &reply));
        let changes = check(&draft, &rewrite).err().unwrap_or_default();
        for (text, literals) in [(draft, changes.missing), (rewrite, changes.invented)] {
            let text = text.replace("\r\n", "\n");
            prop_assert!(literals.iter().all(|literal| text.contains(literal)));
        }
    }

    #[test]
    fn a_corrupted_literal_is_caught(
        (literal, corrupted) in planted(),
        before in select(vec!["", "please use ", "see (", "- ", "把", "注意：", "\u{feff}"]),
        after in select(vec!["", ".", ", thanks", " (for now)", "改掉", "。", "\r\n"]),
    ) {
        let draft = format!("{before}{literal}{after}");
        let changes = check(&draft, &format!("{before}{corrupted}{after}")).err().unwrap_or_default();
        prop_assert!(!changes.missing.is_empty() && !changes.invented.is_empty());
    }
}
