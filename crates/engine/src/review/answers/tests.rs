use proptest::prelude::*;

use super::*;
use crate::text::seeded;

#[test]
fn suspects_are_read_through_their_decoration() {
    let answer = "Here they are.\r\n```\r\n## Suspects\r\n\
        - suspect: `a || b` is right | block: b2 | bearing: HIGH | falsify: read a|b.rs\r\n\
        2. **suspect**：测试通过｜block：[b1]\r\n\
        - the tests are doubtful\r\n```\r\nGood luck.";
    let Suspects { named, unread } = suspects(answer).ok().unwrap();
    let brief: Vec<_> = named.iter().map(|s| (&*s.text, s.block.as_deref(), s.high_bearing, &*s.falsify)).collect();
    assert_eq!(brief, [("`a || b` is right", Some("b2"), true, "read a|b.rs"), ("测试通过", Some("b1"), false, "")]);
    assert_eq!(unread, 1);
}

#[test]
fn no_suspect_is_dropped_uncounted() {
    let answer = "First, a suspect: z\n## suspects\n- suspect: a\n### suspect: b\ns3: suspect: c\nSuspect 4: d\n\
        Also e | falsify: read it\n- f | falsify: run it";
    let Suspects { named, unread } = suspects(answer).ok().unwrap();
    assert_eq!((named.iter().map(|suspect| &*suspect.text).collect::<String>(), unread), ("abcd".into(), 3));
}

#[test]
fn a_finding_is_not_removed_without_a_reason() {
    for answer in ["ruling: refuted", "reason:\nruling: refuted", "reason: none\nruling: unproven"] {
        assert!(ruling(answer).is_err(), "{answer}");
    }
}

#[test]
fn only_the_header_alone_means_no_suspects() {
    for answer in ["## suspects", "\u{feff}## suspects\n\n(none)\n", "```md\n## suspects\n- 无\n```"] {
        let read = suspects(answer).ok().map(|read| (read.named.len(), read.unread));
        assert_eq!(read, Some((0, 0)), "{answer}");
    }
    for answer in ["Looks fine.", "## suspects\nThe parser may be wrong.", "## suspects\n- the parser", "{}"] {
        assert!(suspects(answer).is_err(), "{answer}");
    }
}

#[test]
fn a_dossier_keeps_quotes_whole() {
    let answer = "## dossier\n- **Evidence:** e1 \"|x| x == \"a\"\"; a2 `ok`\nevidence:\n- e3 “第一行\n  第二行”\n\n\
        reason：因为\nOutcome: **Defect**.\n\n### [Blocker] Wrong sign\nanchor: none\ncomment: One.\n\nTwo.";
    let Dossier { outcome, reason, citations, notes } = dossier(answer).ok().unwrap();
    assert_eq!((outcome, reason.as_deref()), (Outcome::Defect, Some("因为")));
    let quotes: Vec<_> = citations.iter().map(|cited| (&*cited.id, readings(&cited.quote).next().unwrap())).collect();
    assert_eq!(quotes, [("e1", "|x| x == \"a\"".into()), ("a2", "ok".into()), ("e3", "第一行\n  第二行".into())]);
    let [Note { severity: Severity::Blocker, title, anchor: None, comment, .. }] = &notes[..] else { panic!() };
    assert_eq!((&**title, &**comment), ("Wrong sign", "One.\n\nTwo."));
}

#[test]
fn a_result_that_is_missing_repeated_or_unchosen_is_none() {
    for answer in
        ["All good!", "outcome: cleared\noutcome: defect", "outcome: defect | cleared", "outcome: not cleared"]
    {
        assert!(dossier(answer).is_err(), "{answer}");
    }
    assert!(ruling("It stands.").is_err() && judgement("verdict: changes").is_err() && judgement("pass").is_err());
    assert_eq!(ruling("reason: x\n## ruling: Refuted").ok(), Some((Ruling::Refuted, "x".into())));
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn no_answer_breaks_a_parser(
        answer in "(## suspects|- suspect:|\\| block:|｜claim：|evidence:|e1|a22 |\"|”;|`,|outcome: defect|### \\[nit\\]|comment:|\n|\r\n| |字|```){0,40}"
    ) {
        let _ = (ruling(&answer), judgement(&answer));
        if let Ok(read) = suspects(&answer) {
            prop_assert!(read.named.iter().all(|suspect| (1..=SUSPECT_CHARS).contains(&suspect.text.chars().count())));
        }
        if let Ok(read) = dossier(&answer) {
            prop_assert!(answer.contains("outcome: defect") && read.citations.iter().all(|cited| answer.contains(&cited.id)));
        }
    }
}
