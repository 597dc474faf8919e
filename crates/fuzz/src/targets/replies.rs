//! Whatever a model writes, a reply that is accepted keeps its feature's rules.

use sotto_engine::replies::{advisor, clarify, explain, jev, review};
use sotto_protocol::jev::JevOutcome;

use crate::Target;

pub const TARGET: Target = Target {
    check,
    seeds: &[
        "**ASK ANY：** 哪些？\n1. 订单\n- 用户\n<request>\n导出\n</request>\nCHANGE: a\nKEPT 2: 导出\nDROPPED: 10",
        "READY\nUNCHANGED",
        "```\n## [high] Title\nframing: a\n- **Pitfalls**：b\nverification_target: c\n```",
        "## suspects\n- suspect: a | block: b1 | bearing: high | falsify: c | claim: “d”",
        "outcome: defect\nevidence: e1 \"a\", [a2]: `b` (so)\n### [blocker] T\nanchor: x\ncomment: y\nverdict: changes",
        "ruling: refuted\nreason: because",
        r#"So {x}: {"kind":"explain","topicKey":"a/b","title":"t","what":"\ud83d\ude00","why":"y","pitfall":"p","question":"q","answer":"a"}"#,
        r#"{"model":"jev-1","answers":{"s1":{"type":"choice","choice":"supports","confidence":1,"probabilities":{"supports":0.8,"contradicts":0.2,"insufficient":0}}},"usage":{"input_tokens":9,"output_tokens":0}}"#,
    ],
    words: "\n¦\r\n¦**¦：¦｜¦- ¦```¦ASK: ¦READY¦\nUNCHANGED\n¦<request>¦</request>¦KEPT ¦## [低]¦【nit】¦framing:¦suspect:¦\
        evidence: ¦outcome: ¦cleared¦ruling: ¦stands¦verdict: ¦pass¦reason: ¦none¦e1 ¦\", ¦“¦”¦」¦ſ¦K¦\u{feff}¦\u{3000}¦\
        \\u001b¦\\ud83d¦\\n¦\"title\":\"¦1e308¦\x0b",
};

fn check(input: &[u8]) {
    let reply = crate::text(input);
    for check in [clarified, advised, reviewed, explained, judged_by_jev] {
        check(&reply);
    }
}

fn clarified(text: &str) {
    let glimpse = clarify::glimpse(text);
    let Ok(reply) = clarify::parse(text) else { return };
    assert!(glimpse.is_some_and(|glimpse| glimpse.question == reply.question && glimpse.draft == reply.draft));
    assert!(reply.draft.is_some() || text.contains("UNCHANGED"));
    let Some(asked) = reply.question else { return assert!(text.contains("READY")) };
    assert!(!asked.text.is_empty() && (2..=5).contains(&asked.options.len()));
    for (index, option) in asked.options.iter().enumerate() {
        assert!(!option.trim().is_empty() && !asked.options[..index].contains(option));
    }
}

fn advised(text: &str) {
    let mut rest = text;
    for (item, written) in advisor::items(text) {
        rest = rest.split_once(written).expect("items are the answer's own words, in order").1;
        assert!(!item.title.contains('\n') && item.title.chars().count() <= 120);
    }
}

fn reviewed(text: &str) {
    let says = |word: &str| text.to_lowercase().contains(word);
    if let Ok(suspects) = review::suspects(text) {
        assert!(suspects.named.iter().all(|suspect| !suspect.text.is_empty()));
        assert!(!suspects.named.is_empty() || says("suspects"), "only the heading can mean that there are none");
    }
    if let Ok(dossier) = review::dossier(text) {
        assert!(says(&format!("{:?}", dossier.outcome).to_lowercase()));
        for cited in dossier.citations.iter().chain(dossier.notes.iter().flat_map(|note| &note.citations)) {
            assert!(text.contains(&cited.id) && cited.quote.lines().all(|line| text.contains(line)));
            assert!(review::readings(&cited.quote).any(|reading| reading == cited.quote));
        }
    }
    if let Ok((ruling, reason)) = review::ruling(text) {
        assert!(says(&format!("{ruling:?}").to_lowercase()));
        assert!(ruling == review::Ruling::Stands || !reason.is_empty());
    }
    assert!(review::judgement(text).ok().is_none_or(|notes| !notes.is_empty() || says("pass")));
}

fn explained(text: &str) {
    let is_tidy = |field: &String| !field.contains(|c: char| c.is_control() && c != '\n' && c != '\t');
    let begun = explain::so_far(text);
    assert!([begun.title, begun.what, begun.why, begun.pitfall].iter().all(is_tidy));
    let judged = explain::judged(text).ok().and_then(|judgement| judgement.lesson);
    for (key, lesson) in judged.into_iter().chain(explain::requested(text).ok()) {
        assert!(key.is_ascii() && key.split('/').all(|segment| !segment.is_empty()) && !lesson.title.contains('\n'));
        for field in [lesson.title, lesson.what, lesson.why, lesson.pitfall, lesson.question, lesson.answer] {
            assert!(is_tidy(&field) && (1..=explain::MAX_TEXT_CHARS).contains(&field.trim().chars().count()));
        }
    }
}

fn judged_by_jev(text: &str) {
    let Some(judgement) = jev::read(text, &["s1".into()]) else { return };
    assert!(judgement.outcomes.keys().eq(["s1"]));
    let JevOutcome::Completed { confidence, probabilities, .. } = &judgement.outcomes["s1"] else { panic!() };
    let sum = probabilities.supports + probabilities.contradicts + probabilities.insufficient;
    assert!((0.0..=1.0).contains(confidence) && (sum - 1.0).abs() < 0.01);
}
