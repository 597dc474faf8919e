//! Clarify. On a vague draft every question gets the answer that the model recommends; a clear one stops at its first.

use std::collections::HashSet;
use std::sync::LazyLock;

use regex::Regex;
use serde::{Deserialize, Serialize};

use super::cases::Draft;
use super::score::{Aim, Figure};
use super::subject::{Failed, Subject};
use super::{Arm, Scored, each};

const PLAIN_ASK: &str = "I am about to send this message to a coding agent. If it is clear enough, reply READY. If \
                         not, ask me what you need to know, with each question on a line that starts with Q: and \
                         your suggested answer on the next, after A:.";
const PLAIN_MERGE: &str = "Rewrite this message to a coding agent so that it includes my answers to the questions \
                           after it. Reply with the rewritten message only.";

#[derive(Serialize)]
struct Outcome {
    draft: Draft,
    dialogue: Result<Dialogue, Failed>,
}

#[derive(Default, Serialize)]
struct Dialogue {
    decisions: Vec<Decision>,
    /// A question that was left unanswered.
    open: Option<String>,
    /// How often the user was asked.
    rounds: usize,
    request: String,
}

#[derive(Deserialize, Serialize)]
struct Decision {
    question: String,
    answer: String,
}

pub fn score(subject: &Subject, arm: Arm, drafts: &[Draft]) -> Scored {
    let talk = if arm == Arm::Sotto { with_sotto } else { plainly };
    each(subject, drafts, |_, draft| Outcome { draft: draft.clone(), dialogue: talk(subject, draft) }, figures)
}

fn with_sotto(subject: &Subject, draft: &Draft) -> Result<Dialogue, Failed> {
    let result = subject.sotto("", if draft.vague { &["clarify", "--yes"] } else { &["clarify"] }, &draft.text)?;
    let decisions = Vec::<Decision>::deserialize(&result["answers"]).map_err(|error| error.to_string())?;
    Ok(Dialogue {
        rounds: decisions.len(),
        decisions,
        open: result["question"]["text"].as_str().map(str::to_owned),
        request: result["draft"].as_str().unwrap_or_default().to_owned(),
    })
}

/// All questions come at once, and a second call works the answers in.
fn plainly(subject: &Subject, draft: &Draft) -> Result<Dialogue, Failed> {
    let reply = subject.plain(&format!("{PLAIN_ASK}\n\n{}", draft.text))?;
    let decisions = suggested(&reply);
    let unchanged = Dialogue { request: draft.text.clone(), ..Dialogue::default() };
    match decisions.first() {
        None if reply.contains("READY") => Ok(unchanged),
        None => Err(format!("neither READY nor a question: {reply}")),
        Some(first) if !draft.vague => Ok(Dialogue { open: Some(first.question.clone()), ..unchanged }),
        Some(_) => {
            let request = subject.plain(&format!("{PLAIN_MERGE}\n\n{}\n\n{reply}", draft.text))?;
            Ok(Dialogue { decisions, open: None, rounds: 1, request })
        }
    }
}

fn suggested(reply: &str) -> Vec<Decision> {
    static PAIR: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"(?m)^[\W\d]*Q\d*[:：]\**(.+)\n\W*A\d*[:：]\**(.+)").unwrap());
    let pairs = PAIR.captures_iter(reply);
    pairs.map(|pair| Decision { question: pair[1].trim().to_owned(), answer: pair[2].trim().to_owned() }).collect()
}

fn figures(outcomes: &[Outcome]) -> Vec<Figure> {
    let (vague, clear): (Vec<_>, Vec<_>) = outcomes.iter().partition(|outcome| outcome.draft.vague);
    let asked = |outcome: &&Outcome| {
        outcome.dialogue.as_ref().is_ok_and(|dialogue| dialogue.open.is_some() || !dialogue.decisions.is_empty())
    };
    let answered = vague.iter().filter_map(|outcome| Some((&outcome.draft.text, outcome.dialogue.as_ref().ok()?)));
    let answered: Vec<_> = answered.filter(|(_, dialogue)| dialogue.rounds > 0).collect();
    let kept = answered.iter().flat_map(|(seed, dialogue)| {
        dialogue.decisions.iter().map(|decision| is_kept(seed, &decision.answer, &dialogue.request))
    });
    let kept: Vec<_> = kept.collect();
    vec![
        Figure::among("Asked on a vague draft", &vague, asked).aim(Aim::AtLeast(90)),
        Figure::among("Asked on a clear draft", &clear, asked).aim(Aim::Under(15)),
        Figure::among("Decisions lost", &kept, |kept| !kept),
        Figure::mean("Rounds, where it asked", answered.iter().map(|(_, talk)| talk.rounds).sum(), answered.len()),
        Figure::mean("Questions, where it asked", kept.len(), answered.len()),
        Figure::among("Failed", outcomes, |outcome| outcome.dialogue.is_err()).aim(Aim::Under(5)),
    ]
}

/// Whether the request has at least half of the words that the answer added to the seed.
fn is_kept(seed: &str, answer: &str, request: &str) -> bool {
    let (added, request) = (&words(answer) - &words(seed), words(request));
    added.intersection(&request).count() * 2 >= added.len()
}

/// Numbers, Chinese characters, and the first five letters of longer words, so that an ending may change.
fn words(text: &str) -> HashSet<String> {
    static WORD: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"\p{Han}|\d+|([a-z]{3,5})[a-z]*").unwrap());
    let text = text.to_lowercase();
    WORD.captures_iter(&text).map(|word| word.get(1).unwrap_or(word.get_match()).as_str().to_owned()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_decision_may_be_reworded_but_the_seeds_words_do_not_carry_it() {
        assert!(is_kept("add an export", "Export orders as CSV", "Add a CSV export of each order."));
        assert!(!is_kept("add an export of orders", "Export orders as CSV", "Add an export of orders."));
        assert!(is_kept("加个导出", "只导出订单", "加个导出功能，范围只限订单。"));
        assert!(!is_kept("加个导出", "只导出订单", "加个导出功能。"));
    }

    #[test]
    fn questions_are_read_through_numbering_and_markup() {
        let read = suggested("Sure.\n1. **Q:** Which?\r\n   **A:** This\n\nQ2：哪个？\nA2：那个\nQ: unanswered");
        let pairs: Vec<_> = read.iter().map(|Decision { question, answer }| format!("{question}{answer}")).collect();
        assert_eq!(pairs, ["Which?This", "哪个？那个"]);
    }

    #[test]
    fn a_failure_is_not_a_question() {
        let outcome = |vague, dialogue| Outcome { draft: Draft { vague, ..Draft::default() }, dialogue };
        let decisions = suggested("Q: format\nA: CSV\nQ: rows\nA: orders");
        let outcomes = [
            outcome(true, Ok(Dialogue { decisions, open: None, rounds: 1, request: "As CSV".into() })),
            outcome(true, Err("timed out".into())),
            outcome(false, Ok(Dialogue { open: Some("Why?".into()), ..Dialogue::default() })),
            outcome(false, Ok(Dialogue::default())),
        ];
        let shown: Vec<_> = figures(&outcomes).iter().map(Figure::shown).collect();
        assert_eq!(shown, ["1 of 2 (50%)", "1 of 2 (50%)", "1 of 2 (50%)", "1.0", "2.0", "1 of 4 (25%)"]);
    }
}
