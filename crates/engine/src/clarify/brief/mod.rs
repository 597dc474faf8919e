//! One round's material: what the model is given, and what its reply is held to.

use std::collections::HashSet;
use std::fmt::Write;
use std::hash::{DefaultHasher, Hash, Hasher};

use sotto_i18n::Text;
use sotto_literals::{Folded, lost};
use sotto_protocol::clarify::{ClarifyInput, ClarifyQuestion, ClarifyRound, ClarifyWriting};
use sotto_protocol::{Category, Failure};

use super::reply::{self, Asked, Reply};
use super::{new_id, strings};
use crate::rewrite::named;
use crate::side_call::Objection;

/// After this many answers the default is to review.
const ENOUGH_ANSWERS: usize = 5;

pub const INVALID_OUTPUT: &str = "INVALID_OUTPUT";

pub struct Brief {
    /// Goes after the instruction.
    pub material: String,
    /// The characters that a reply has to repeat.
    pub prose_chars: usize,
    version: String,
    input: Option<ClarifyInput>,
    /// The seed and the typed answers before `input`.
    earlier_words: Vec<String>,
    current: String,
    decisions: usize,
    folded: Folded,
}

impl Brief {
    pub fn new(seed: &str, rounds: &[ClarifyRound], input: Option<ClarifyInput>) -> Self {
        let mut folded = Folded::new(seed);
        let mut material = format!("<seed>\n{}\n</seed>\n", folded.text());
        let (mut decisions, mut newest) = (0, String::new());
        let inputs = rounds.iter().skip(1).map(|round| round.input.as_ref()).chain([input.as_ref()]);
        for (before, said) in rounds.iter().zip(inputs).filter_map(|(before, said)| Some((before, said?))) {
            newest = folded.add(&said.text);
            let Some(question) = &said.question else { continue };
            decisions += 1;
            let _ = writeln!(material, "<decision number=\"{decisions}\">\nQuestion: {question}");
            // A typed answer may lean on them: "both", "the second".
            for (option, number) in
                before.question.iter().flat_map(|asked| &asked.options).zip(1..).filter(|_| said.typed)
            {
                let _ = writeln!(material, "Option {number}: {option}");
            }
            let _ = writeln!(material, "{}: {newest}\n</decision>", if said.typed { "Typed" } else { "Chose" });
        }
        for (placeholder, block) in folded.blocks() {
            let _ = writeln!(material, "<pasted as=\"{placeholder}\">\n{block}\n</pasted>");
        }

        let current = rounds.last().map_or(seed, |round| &round.draft).to_owned();
        let current_folded = folded.refold(&current);
        if let Some(last) = rounds.last() {
            let _ = writeln!(material, "<current>\n{current_folded}\n</current>");
            if input.as_ref().is_some_and(|input| input.question.is_none()) {
                material.extend(last.question.iter().map(|open| format!("<open>{}</open>\n", open.text)));
                let _ = writeln!(material, "<feedback>\n{newest}\n</feedback>");
            }
        }
        if current.is_empty() {
            material +=
                "\nThere is no request yet, and it must not stay empty: write one short sentence that asks for help.";
        }
        if decisions >= ENOUGH_ANSWERS {
            material +=
                "\nThey have answered enough. Reply READY unless the work could not begin without one more answer.";
        }
        material += "\nReply now, beginning with ASK or READY.";

        let typed = rounds.iter().filter_map(|round| typed_answer(round.input.as_ref()));
        Self {
            material,
            prose_chars: current_folded.chars().count() + newest.chars().count(),
            version: new_id(),
            input,
            earlier_words: [seed].into_iter().chain(typed).map(str::to_owned).collect(),
            current,
            decisions,
            folded,
        }
    }

    pub fn glimpse(&self, text: &str) -> ClarifyWriting {
        let Some(reply) = reply::glimpse(text) else { return ClarifyWriting::default() };
        ClarifyWriting { draft: self.draft(&reply), question: reply.question.map(|asked| self.question(&asked)) }
    }

    pub fn accept(&self, text: &str) -> Result<ClarifyRound, Box<Objection>> {
        let text = sotto_literals::normalise(text);
        let malformed = |problem| objection(problem, crate::strings::unparsable());
        let reply = reply::parse(&text).map_err(malformed)?;
        let draft = self.draft(&reply);
        if draft.is_empty() {
            return Err(malformed("the request is empty; write what is known of it so far"));
        }
        let marks = |text: &str| text.matches('⟦').count();
        if marks(&draft) > marks(&self.current) + self.input.as_ref().map_or(0, |input| marks(&input.text)) {
            return Err(malformed("the request repeats a placeholder or has one that stands for nothing"));
        }
        self.check_decisions(&reply, &draft)?;
        let dropped = self.check_literals(&reply, &draft)?;

        let mut changes: Vec<_> = reply.changes.iter().map(|&change| change.to_owned()).collect();
        // Whether the user really withdrew them is the model's word, so they are told.
        changes.extend((!dropped.is_empty()).then(|| strings::left_out(named(&dropped)).into()));
        let question = reply.question.map(|asked| self.question(&asked));
        Ok(ClarifyRound { version: self.version.clone(), input: self.input.clone(), question, draft, changes })
    }

    fn draft(&self, reply: &Reply) -> String {
        reply.draft.map_or_else(|| self.current.clone(), |draft| self.folded.unfold(draft))
    }

    /// A repair that asks the same keeps the id, so an answer given meanwhile still counts.
    fn question(&self, asked: &Asked) -> ClarifyQuestion {
        let mut id = DefaultHasher::new();
        (&self.version, asked).hash(&mut id);
        ClarifyQuestion {
            id: format!("{:016x}", id.finish()),
            text: asked.text.to_owned(),
            options: asked.options.iter().map(|&option| option.to_owned()).collect(),
            multiple: asked.multiple,
            optional: self.decisions >= ENOUGH_ANSWERS,
        }
    }

    fn check_decisions(&self, reply: &Reply, draft: &str) -> Result<(), Box<Objection>> {
        // Spacing, case and punctuation are the model's to vary when it quotes.
        let letters = |text: &str| text.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
        let draft = letters(draft);
        let is_there = |passage: &str| {
            let passage = letters(&self.folded.unfold(passage));
            !passage.is_empty() && draft.contains(&passage)
        };
        let is_kept = |decision| reply.kept.iter().any(|&(number, passage)| number == decision && is_there(passage));
        let Some(decision) = (1..=self.decisions).find(|&decision| !is_kept(decision)) else { return Ok(()) };
        let problem =
            format!("the request must carry every decision, and no KEPT {decision}: line quotes words that are in it");
        Err(objection(&problem, strings::decision_lost()))
    }

    /// Returns the literals that went with the user's leave.
    fn check_literals(&self, reply: &Reply, draft: &str) -> Result<Vec<String>, Box<Objection>> {
        let mut gone = Vec::new();
        for words in &self.earlier_words {
            let gone_before: HashSet<_> = lost(words, &self.current).into_iter().collect();
            gone.extend(lost(words, draft).into_iter().filter(|literal| !gone_before.contains(literal)));
        }
        gone.extend(typed_answer(self.input.as_ref()).into_iter().flat_map(|words| lost(words, draft)));

        let declared = reply.dropped.iter().filter(|_| self.input.is_some()).map(|text| self.folded.unfold(text));
        let declared: Vec<_> = declared.collect();
        let is_declared = |literal: &String| declared.iter().any(|text| names(text, literal));
        let (mut dropped, missing): (Vec<_>, Vec<_>) = gone.into_iter().partition(is_declared);
        if missing.is_empty() {
            // In "1 and 2" they only point at options, which is not worth a word.
            let is_pointer = |literal: &str| matches!(literal.as_bytes(), [b'1'..=b'5']);
            dropped.retain(|literal| !is_pointer(literal) || lost(literal, &self.current).is_empty());
            return Ok(dropped);
        }
        let for_model = self.folded.refold(&missing.join("\n"));
        let leave = self.input.as_ref().map_or("", |_| "Name on a DROPPED line only what the developer withdrew.");
        let problem = format!("the request changed or dropped what must be copied exactly:\n{for_model}\n{leave}");
        Err(objection(&problem, strings::literals_lost(named(&missing))))
    }
}

/// Whether a `DROPPED` line means `literal`. It may say more around it, or give a number without its unit.
fn names(line: &str, literal: &str) -> bool {
    let bare = line.trim_matches(['`', '"', '“', '”']);
    [Some(literal), literal.split(' ').next()].contains(&Some(bare))
        || (line.contains(literal) && lost(literal, line).is_empty())
}

fn typed_answer(input: Option<&ClarifyInput>) -> Option<&str> {
    input.filter(|input| input.typed && input.question.is_some()).map(|input| input.text.as_str())
}

fn objection(problem: &str, message: Text) -> Box<Objection> {
    Box::new(Objection {
        repair: format!(
            "A program refused that reply: {problem}\nSend the whole reply again in the required form, with only that \
             put right. Add no facts, and keep the question and options if they were in order."
        ),
        failure: Failure::new(Category::Error, INVALID_OUTPUT, message),
    })
}

#[cfg(test)]
mod tests;
