//! What code can check of the critic's answer: that its quotes are in the evidence and its anchor is in the reply.

use sotto_i18n::Text;
use sotto_protocol::review::{Annotation, Citation, CitedEvidence, EvidenceKind, Severity, SuspectOutcome};
use sotto_sandbox::{Holder, Kind, Receipt, Snapshot, is_quoted};

use super::answers::{self, Cited, Dossier, Note, Outcome};
use super::strings;
use super::subject::Subject;
use super::subject::blocks::Block;
use super::text::{holds, locate};
use crate::{now, text};

const MAX_CITATIONS: usize = 8;
const QUOTE_CHARS: usize = 400;
const ANCHOR_CHARS: usize = 400;

pub struct Checker<'a> {
    pub subject: &'a Subject,
    pub holder: &'a Holder,
    pub snapshot: Option<&'a Snapshot>,
    /// What the user rejected in earlier reviews of this reply.
    pub rejected: &'a [Annotation],
}

/// A citation that holds, with all that its receipt says.
pub type Proof = (Citation, CitedEvidence);

pub struct Settled {
    pub outcome: SuspectOutcome,
    pub reason: Option<Text>,
    pub proofs: Vec<Proof>,
    pub annotation: Option<Annotation>,
    /// Annotations that were dropped.
    pub ignored: u32,
    /// The answer claimed a result that it did not support.
    pub voided: bool,
}

impl Checker<'_> {
    /// `block` is the suspect's.
    pub fn settle(&self, id: &str, block: Option<&str>, dossier: Dossier) -> Settled {
        let Dossier { outcome, reason, mut citations, mut notes } = dossier;
        let (reason, ignored) = (reason.map(Text::verbatim), notes.len() as u32);
        let settled =
            |outcome, reason, proofs| Settled { outcome, reason, proofs, annotation: None, ignored, voided: false };
        let void = |why| Settled { voided: true, ..settled(SuspectOutcome::Unchecked, Some(why), Vec::new()) };

        citations.extend(notes.iter().flat_map(|note| note.citations.clone()));
        let proofs = match (outcome, self.prove(&citations)) {
            (Outcome::Unchecked, proofs) => {
                return settled(SuspectOutcome::Unchecked, reason, proofs.unwrap_or_default());
            }
            (_, None) => return void(strings::bad_citation()),
            (_, Some(proofs)) if proofs.is_empty() => return void(strings::no_citation()),
            (Outcome::Cleared, Some(proofs)) => return settled(SuspectOutcome::Cleared, reason, proofs),
            (Outcome::Defect, Some(proofs)) => proofs,
        };
        notes.sort_by_key(|note| note.severity);
        match notes.iter().find_map(|note| Some((note, self.annotate(id, block, note, &proofs)?))) {
            None => void(strings::bad_annotation()),
            Some((note, annotation)) if self.was_rejected(note, &annotation) => {
                Settled { ignored: ignored - 1, ..settled(SuspectOutcome::Dismissed, None, Vec::new()) }
            }
            Some((_, annotation)) => Settled {
                annotation: Some(annotation),
                ignored: ignored - 1,
                ..settled(SuspectOutcome::Defect, reason, proofs)
            },
        }
    }

    /// Nothing if any one citation fails.
    pub fn prove(&self, citations: &[Cited]) -> Option<Vec<Proof>> {
        let mut proofs = Vec::<Proof>::new();
        for Cited { id, quote } in citations {
            let proof = answers::readings(quote).find_map(|quote| self.cite(id, &quote))?;
            if proofs.len() < MAX_CITATIONS && proofs.iter().all(|(citation, _)| *citation != proof.0) {
                proofs.push(proof);
            }
        }
        Some(proofs)
    }

    /// Nothing if the note is empty or is not about words that its block has. `block` is the one that it must be in.
    pub fn annotate(&self, id: &str, block: Option<&str>, note: &Note, proofs: &[Proof]) -> Option<Annotation> {
        let is_candidate =
            |candidate: &&Block| [block, note.block.as_deref()].iter().flatten().all(|id| *id == candidate.id);
        let mut candidates = self.subject.blocks.iter().filter(is_candidate);
        let (block, found) = match &note.anchor {
            Some(anchor) => candidates
                .find_map(|block| Some((block, answers::readings(anchor).find_map(|words| block.find(&words))?)))?,
            None => (candidates.next_back()?, 0..0),
        };
        let anchor = text::head(&block.text[found.clone()], ANCHOR_CHARS);
        (!note.title.is_empty() && !note.comment.is_empty()).then(|| Annotation {
            id: id.to_owned(),
            severity: note.severity,
            title: note.title.clone(),
            block: block.id.clone(),
            anchor: Some(anchor.to_owned()).filter(|anchor| !anchor.is_empty()),
            passage: block.passage(found.start..found.start + anchor.len()),
            comment: note.comment.clone(),
            evidence: proofs.iter().map(|(citation, _)| citation.clone()).collect(),
            provisional: true,
        })
    }

    /// The critic may say so itself. If it does not, the same title, or the same words and evidence, give it away.
    /// Rejecting a nit says nothing about a blocker, nor does rejecting a finding about one that has further evidence.
    pub fn was_rejected(&self, note: &Note, new: &Annotation) -> bool {
        let overlap = |a: &str, b: &str| holds(a, b) || holds(b, a);
        let is_same = |(old, number): (&Annotation, u32)| {
            let same_words = old.anchor.as_ref().zip(new.anchor.as_ref()).is_some_and(|(a, b)| overlap(a, b));
            let is_known = |new: &Citation| old.evidence.iter().any(|old| overlap(&old.quote, &new.quote));
            let same_evidence = !new.evidence.is_empty() && new.evidence.iter().all(is_known);
            let is_repeat = note.repeats == Some(format!("r{number}"))
                || old.block == new.block && (old.title == new.title || same_words && same_evidence);
            is_repeat && (old.severity, new.severity) != (Severity::Nit, Severity::Blocker)
        };
        self.rejected.iter().zip(1..).any(is_same)
    }

    fn cite(&self, id: &str, quote: &str) -> Option<Proof> {
        let evidence = match self.subject.block(id) {
            // The reply's prose is what is in doubt, so it proves nothing.
            Some(block) => self.code_of_reply(block).filter(|code| is_quoted(&code.content, quote))?,
            None => self.evidence_of(&*self.holder.cite(id, quote).ok()?),
        };
        let path = evidence.path.as_deref().map(|path| path.strip_prefix("/project/").unwrap_or(path));
        let above = locate(&evidence.content, quote, |c| !c.is_whitespace())
            .map_or(0, |found| evidence.content[..found.start].matches('\n').count());
        let place = match (path, evidence.start_line) {
            (Some(path), Some(start)) => format!("{path}:{}", start + above),
            (path, _) => path.unwrap_or(&evidence.origin).to_owned(),
        };
        Some((Citation { id: id.to_owned(), place, quote: text::head(quote.trim(), QUOTE_CHARS).to_owned() }, evidence))
    }

    fn code_of_reply(&self, block: &Block) -> Option<CitedEvidence> {
        (!block.code.is_empty()).then(|| CitedEvidence {
            id: block.id.clone(),
            kind: EvidenceKind::ReplyCode,
            origin: block.id.clone(),
            path: None,
            start_line: None,
            end_line: None,
            content: block.code.clone(),
            content_sha256: text::sha256(&block.code),
            truncated: false,
            observed_at: Some(self.subject.time),
            captured_at: now().unsigned_abs(),
            file: None,
        })
    }

    fn evidence_of(&self, receipt: &Receipt) -> CitedEvidence {
        let source = receipt.path.as_ref().filter(|_| receipt.start_line.is_some());
        let file = source.zip(self.snapshot).and_then(|(path, snapshot)| snapshot.real_path(path));
        CitedEvidence {
            id: receipt.id.clone(),
            kind: match receipt.kind {
                Kind::Source => EvidenceKind::Source,
                Kind::Search => EvidenceKind::Search,
                Kind::Listing => EvidenceKind::Listing,
                Kind::ToolOutput => EvidenceKind::ToolOutput,
                Kind::HostFact => EvidenceKind::HostFact,
                Kind::Directory => EvidenceKind::Directory,
            },
            origin: receipt.origin.clone(),
            path: receipt.path.clone(),
            start_line: receipt.start_line,
            end_line: receipt.end_line,
            content: receipt.content.clone(),
            content_sha256: receipt.content_sha256.clone(),
            truncated: receipt.truncated,
            observed_at: receipt.observed_at,
            captured_at: receipt.captured_at,
            file: file.map(|file| file.to_string_lossy().into_owned()),
        }
    }
}

#[cfg(test)]
pub mod tests {
    use sotto_sandbox::Ledger;

    use super::*;
    use crate::review::leads::tests::snapshot_of;
    use crate::review::subject::tests::replying;

    const PROOF: &str = "evidence: e1 \"return a - b\"\n";
    pub const DEFECT: &str = "evidence: e1 \"return a - b\"\noutcome: defect\n### [blocker] Subtracts\nanchor: add  returns the sum\ncomment: No.";

    /// The investigator has `e1`. Only another has `e2`.
    pub fn settle(answer: &str, rejected: &[Annotation]) -> Settled {
        let subject = replying(
            "Now `add` returns the sum. It is tested.\n\n```\nadd(1, 2)\n```\n\nDone.\n\n1. Use this:\n\n   ```\n   return a * b\n   ```",
        );
        let snapshot = snapshot_of(&[("add.py", "def add(a, b):\n    return a - b\n"), ("other.py", "x = 1\n")]);
        let ledger = Ledger::default();
        let holder = ledger.holder();
        holder.give_source(&snapshot, "add.py", 1..=2);
        ledger.holder().give_source(&snapshot, "other.py", 1..=1);
        let checker = Checker { subject: &subject, holder: &holder, snapshot: Some(&snapshot), rejected };
        checker.settle("s1", Some("b1"), answers::dossier(answer).ok().unwrap())
    }

    #[test]
    fn a_finding_points_at_the_reply_and_the_line() {
        let answer = DEFECT.replace("outcome: defect\n", "outcome: defect\n### [nit] Minor\ncomment: Also.\n");
        let Settled { annotation: Some(found), ignored: 1, voided: false, .. } = settle(&answer, &[]) else { panic!() };
        assert_eq!((found.severity, &*found.evidence[0].place), (Severity::Blocker, "add.py:2"));
        assert_eq!(
            (found.anchor.as_deref(), &*found.passage.words),
            (Some("add` returns the sum"), "add returns the sum")
        );
    }

    #[test]
    fn what_is_not_supported_is_void_whether_it_blames_or_clears() {
        let invented =
            ["e9 \"return a - b\"", "e1 \"return a + b\"", "e2 \"x = 1\"", "b1 \"It is tested\"", "e1", "add.py"];
        let mut answers: Vec<_> = invented.iter().map(|cited| format!("evidence: {cited}\n{DEFECT}")).collect();
        answers.extend(invented.iter().map(|cited| format!("evidence: {cited}\noutcome: cleared")));
        answers.extend([
            "evidence: none\noutcome: cleared".to_owned(),
            format!("{PROOF}outcome: defect"),
            DEFECT.replace("add  returns the sum", "Done."),
            DEFECT.replace("comment: No.", "comment: No.\nblock: b3"),
            DEFECT.replace("comment: No.", ""),
        ]);
        for answer in answers {
            let Settled { outcome, annotation, proofs, voided, .. } = settle(&answer, &[]);
            assert!(
                outcome == SuspectOutcome::Unchecked && annotation.is_none() && proofs.is_empty() && voided,
                "{answer}"
            );
        }
        let cleared = settle("evidence: b2 `add(1, 2)`\noutcome: cleared\n### [nit] Yet\ncomment: Hm.", &[]);
        assert!(cleared.outcome == SuspectOutcome::Cleared && cleared.annotation.is_none() && cleared.ignored == 1);
    }

    #[test]
    fn a_rejected_finding_is_known_in_other_words() {
        let rejected = [settle(DEFECT, &[]).annotation.unwrap()];
        let reworded = DEFECT.replace("Subtracts", "Wrong operator");
        let elsewhere = reworded.replace("return a - b", "def add");
        let outcomes =
            [&reworded, &elsewhere, &format!("{elsewhere}\nrepeats: r1"), &format!("{elsewhere}\nrepeats: r2")]
                .map(|answer| settle(answer, &rejected).outcome);
        use SuspectOutcome::{Defect, Dismissed};
        assert_eq!(outcomes, [Dismissed, Defect, Dismissed, Defect]);
    }

    #[test]
    fn a_rejected_finding_hides_neither_a_graver_one_nor_new_evidence() {
        let nit = [settle(&DEFECT.replace("blocker", "nit"), &[]).annotation.unwrap()];
        assert_eq!(settle(&format!("{DEFECT}\nrepeats: r1"), &nit).outcome, SuspectOutcome::Defect);

        let other = DEFECT.replace("Subtracts", "No docstring").replace("return a - b", "def add(a, b):");
        let rejected = [settle(&other, &[]).annotation.unwrap()];
        let with_more = format!("evidence: e1 \"def add(a, b):\"\n{DEFECT}");
        assert_eq!(settle(&with_more, &rejected).outcome, SuspectOutcome::Defect);
    }

    #[test]
    fn a_quote_may_be_of_nested_code_or_have_a_remark_after_it() {
        let holds = |cited: &str| !settle(&format!("evidence: {cited}\noutcome: cleared"), &[]).voided;
        let good = ["b4 \"return a * b\"", "e1 \"return a - b\" (line 2)", "e1 “return a - b”（第 2 行）"];
        assert_eq!(good.map(holds), [true; 3]);
        let bad = ["b4 \"Use this\"", "b2 \"a\"", "e1 \"return a - b\" and \"a + b\"", "e1 \"return\": a + b"];
        assert_eq!(bad.map(holds), [false; 4]);
    }
}
