use super::*;

const ASK: &str = "ASK: Which?\n- this\n- that\n";

fn answer(text: &str, typed: bool) -> Option<ClarifyInput> {
    Some(ClarifyInput { question: Some("Which?".into()), text: text.into(), typed })
}

fn feedback(text: &str) -> Option<ClarifyInput> {
    Some(ClarifyInput { question: None, text: text.into(), typed: true })
}

fn reply(draft: &str, notes: &str) -> String {
    format!("{ASK}<request>\n{draft}\n</request>\n{notes}")
}

/// A process that has had its first round.
struct Talk(String, Vec<ClarifyRound>);

impl Talk {
    fn new(seed: &str) -> Self {
        let mut talk = Self(seed.into(), Vec::new());
        talk.round(None, &format!("{ASK}UNCHANGED")).unwrap();
        talk
    }

    /// A refusal gives what the model is told.
    fn round(&mut self, input: Option<ClarifyInput>, reply: &str) -> Result<ClarifyRound, String> {
        let round = Brief::new(&self.0, &self.1, input).accept(reply).map_err(|objection| objection.repair)?;
        self.1.push(round.clone());
        Ok(round)
    }
}

#[test]
fn every_decision_needs_a_passage_that_is_in_the_draft() {
    let mut talk = Talk::new("add an export");
    let csv = || answer("CSV", false);
    for notes in ["", "KEPT 1: as JSON", "KEPT 2: as CSV", "KEPT 1: ..."] {
        assert!(talk.round(csv(), &reply("Add an export as CSV.", notes)).unwrap_err().contains("KEPT 1"), "{notes}");
    }
    talk.round(csv(), &reply("Add an export as CSV.", "KEPT 1: “As  CSV”")).unwrap();

    let lost =
        talk.round(answer("Admins", false), &reply("Add an export for admins.", "KEPT 1: as CSV\nKEPT 2: admins"));
    assert!(lost.unwrap_err().contains("KEPT 1"));
    // Confirming and reordering are both valid.
    talk.round(answer("Yes", false), "READY\nUNCHANGED\nKEPT 1: as CSV\nKEPT 2: an export").unwrap();
    talk.round(feedback("format first"), &reply("As CSV, add an export.", "KEPT 1: as CSV\nKEPT 2: an export"))
        .unwrap();
}

#[test]
fn a_literal_goes_only_after_the_user_has_spoken_and_they_are_told() {
    let seed = "retry src/net.rs 3 times";
    let unasked = Talk(seed.into(), Vec::new()).round(None, &reply("Retry src/net.rs.", "DROPPED: 3"));
    assert!(unasked.unwrap_err().contains("\n3\n"));

    let (mut talk, five) = (Talk::new(seed), || answer("make it 5, see MAX_TRIES", true));
    let kept = "Retry src/net.rs 5 times (MAX_TRIES).";
    assert!(talk.round(five(), &reply(kept, "KEPT 1: 5 times")).unwrap_err().contains("\n3\n"));
    assert!(talk.round(five(), &reply(kept, "KEPT 1: 5 times\nDROPPED: 30")).is_err());
    let forgot = talk.round(five(), &reply("Retry src/net.rs 5 times.", "KEPT 1: 5 times\nDROPPED: 3"));
    assert!(forgot.unwrap_err().contains("MAX_TRIES"));
    assert_eq!(talk.round(five(), &reply(kept, "KEPT 1: 5 times\nDROPPED: `3`")).unwrap().changes, ["Left out «3»"]);

    // What went stays gone, and the rest is still guarded.
    assert!(talk.round(feedback("shorter"), &reply("Retry src/net.rs 5 times.", "KEPT 1: 5 times")).is_err());
    assert!(talk.round(feedback("politer"), &reply(&format!("Please: {kept}"), "KEPT 1: 5 times")).is_ok());
}

#[test]
fn a_withdrawn_number_needs_no_unit_and_one_that_points_at_an_option_is_not_reported() {
    let said = answer("1 和 2，不限时间", true);
    let round = Talk::new("导出 10 分钟内的订单")
        .round(said, &reply("导出全部订单", "KEPT 1: 全部\nDROPPED: 10\nDROPPED: 1 和 2"));
    assert_eq!(round.unwrap().changes, ["Left out «10 分钟»"]);
}

#[test]
fn long_blocks_are_read_once_and_never_written() {
    let block = |name: &str| format!("```\n{}```", format!("{name} failed with code 7\n").repeat(12));
    let (log, trace) = (block("upload"), block("worker"));
    let mut talk = Talk::new(&format!("why?\n{log}"));
    let brief = Brief::new(&talk.0, &talk.1, answer(&trace, true));
    assert_eq!([&log, &trace].map(|block| brief.material.matches(block).count()), [1, 1]);
    assert!(brief.material.contains("<current>\nwhy?\n⟦1⟧\n</current>") && brief.prose_chars < 20);

    assert!(talk.round(answer(&trace, true), &reply("Why?\n⟦2⟧", "KEPT 1: ⟦2⟧")).unwrap_err().contains("\n⟦1⟧\n"));
    assert!(talk.round(answer(&trace, true), &reply("⟦1⟧\n⟦2⟧\n⟦3⟧", "KEPT 1: ⟦2⟧")).is_err());
    let round = talk.round(answer(&trace, true), &reply("Why?\n⟦1⟧\n⟦2⟧", "KEPT 1: ⟦2⟧")).unwrap();
    assert_eq!(round.draft, format!("Why?\n{log}\n{trace}"));
    assert!(talk.round(feedback("no log"), &reply("Why?\n⟦2⟧", "KEPT 1: ⟦2⟧\nDROPPED: ⟦1⟧")).is_ok());
}

#[test]
fn feedback_is_used_once_and_is_no_decision() {
    let mut talk = Talk::new("add an export");
    let material = Brief::new(&talk.0, &talk.1, feedback("be polite")).material;
    assert!(material.contains("<open>Which?</open>\n<feedback>\nbe polite\n") && !material.contains("<decision"));
    talk.round(feedback("be polite"), &reply("Please add an export.", "")).unwrap();
    let material = Brief::new(&talk.0, &talk.1, answer("both", true)).material;
    assert!(material.contains("Option 2: that\nTyped: both") && !material.contains("be polite"), "{material}");
}

#[test]
fn the_sixth_question_is_optional_and_ids_are_fresh() {
    let mut talk = Talk::new("add an export");
    let kept: String = (1..=5).map(|number| format!("\nKEPT {number}: export")).collect();
    let mut ask = || talk.round(answer("this", false), &format!("{ASK}UNCHANGED{kept}")).unwrap().question.unwrap();
    let questions = [(); 5].map(|()| ask());
    assert_eq!(questions.each_ref().map(|question| question.optional), [false, false, false, false, true]);
    assert_eq!(questions.iter().map(|question| &question.id).collect::<HashSet<_>>().len(), 5);
}

#[test]
fn an_empty_seed_cannot_stay_as_it_is() {
    assert!(Talk(String::new(), Vec::new()).round(None, &format!("{ASK}UNCHANGED")).is_err());
}
