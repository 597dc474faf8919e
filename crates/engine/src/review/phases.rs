//! The order of a review's work. The snapshot, the suspicion and the investigations all overlap.

use std::collections::{BTreeSet, HashSet};
use std::sync::{Arc, Mutex};

use sotto_protocol::host::Prefix;
use sotto_protocol::review::{Citation, Review, ReviewPhase, SuspectOutcome, SuspectRow, SuspectStatus};
use sotto_protocol::{Failure, Result};
use sotto_sandbox::{Ledger, Receipt, secrets};
use tokio::sync::mpsc::{self, UnboundedReceiver, UnboundedSender};
use tokio::task::JoinSet;

use super::answers::{self, Suspect};
use super::case::{self, Case};
use super::run::{Run, without_payload};
use super::settle::Checker;
use super::{investigation, prompts};
use crate::side_call::{self, Report};
use crate::{compute, jev};

const SUSPICION_TOKENS: u64 = 4_096;
const MAX_ANNOTATIONS: usize = 8;

/// A suspect and its row.
type Named = (usize, Suspect);

pub async fn run(run: Arc<Run>) -> Result<()> {
    if !run.settings.review.critic_explore_enabled {
        return judge(run).await;
    }
    let (named, suspects) = mpsc::unbounded_channel();
    let (claims, ledger) = tokio::try_join!(suspect(&run, named), verify(&run, suspects))?;
    if run.settings.review.jev_enabled {
        ask_jev(&run, claims, &ledger).await;
    }
    Ok(())
}

/// Phase 1. Each suspect is passed on as soon as its line is complete. Returns each row's claim, for Jev.
async fn suspect(run: &Run, named: UnboundedSender<Named>) -> Result<Vec<Option<String>>> {
    // A request that is made again may name the same suspects again.
    let (seen, line) = (Mutex::new(HashSet::new()), Mutex::new(String::new()));
    let claims = Mutex::new(Vec::new());
    let admit = |mut suspect: Suspect| {
        if seen.lock().unwrap().insert(suspect.text.clone()) {
            claims.lock().unwrap().push(suspect.claim.clone());
            suspect.block.take_if(|block| run.subject.block(block).is_none());
            run.update(|draft| {
                draft.admit(&suspect).into_iter().for_each(|row| drop(named.send((row, suspect.clone()))))
            });
        }
    };
    let report = |report: Report| {
        run.count(&report, None);
        let mut line = line.lock().unwrap();
        let Report::Text(text) = report else { return line.clear() };
        for part in text.split_inclusive('\n') {
            line.push_str(part);
            if part.ends_with('\n') {
                answers::suspect(&secrets::mask(&std::mem::take(&mut *line))).into_iter().for_each(admit);
            }
        }
    };
    let system = prompts::suspicion(run.settings.review.jev_enabled);
    let mut call = run.call("suspicion", Prefix::System(system), prompts::exchange(&run.subject));
    call.answer_tokens = call.answer_tokens.min(SUSPICION_TOKENS);
    let accept = |answer: &str| answers::suspects(&answer.lines().map(secrets::mask).collect::<Vec<_>>().join("\n"));
    let suspects = side_call::observe(&run.engine, call, report, accept).await.map_err(without_payload)?;
    suspects.named.into_iter().for_each(admit);
    run.update(|draft| {
        draft.unlisted += suspects.unread;
        draft.review.phase = ReviewPhase::Verification;
    });
    drop(run.save());
    Ok(claims.into_inner().unwrap())
}

/// Phase 2. Only where the gate would refuse another call does a suspect wait, and then those of high bearing go first.
async fn verify(run: &Arc<Run>, mut suspects: UnboundedReceiver<Named>) -> Result<Ledger> {
    let case = Arc::new(Case::open(run).await?);
    let places = run.settings.side_calls.max_concurrent as usize;
    let (mut waiting, mut running, mut naming, mut failure) = (Vec::<Named>::new(), JoinSet::new(), true, None);
    loop {
        waiting.sort_by_key(|(row, suspect)| (!suspect.high_bearing, *row));
        let free = places.saturating_sub(running.len() + usize::from(naming));
        for (row, suspect) in waiting.drain(..free.min(waiting.len())) {
            running.spawn(investigation::run(run.clone(), case.clone(), row, suspect));
        }
        tokio::select! {
            suspect = suspects.recv(), if naming => {
                naming = suspect.is_some();
                waiting.extend(suspect);
            }
            Some(ended) = running.join_next() => failure = ended.map_err(|_| Failure::internal())?.err().or(failure),
            else => break,
        }
    }
    let all_failed = run.draft.borrow().review.suspects.iter().all(|row| row.status == SuspectStatus::Failed);
    failure.filter(|_| all_failed).map_or(Ok(case.ledger.clone()), Err)
}

async fn ask_jev(run: &Run, claims: Vec<Option<String>>, ledger: &Ledger) {
    run.update(|draft| draft.review.phase = ReviewPhase::Jev);
    drop(run.save());
    let Review { suspects, annotations, .. } = run.draft.borrow().review.clone();
    let claim = |(row, claim): (SuspectRow, Option<String>)| {
        let annotation = annotations.iter().find(|annotation| annotation.id == row.id);
        let block = annotation.map(|annotation| &annotation.block).or(row.block.as_ref());
        jev::Claim {
            claim: claim.and_then(|claim| answers::readings(&claim).next()),
            anchor: annotation.and_then(|annotation| annotation.anchor.clone()),
            block: block.and_then(|id| run.subject.block(id)).map(|block| block.text.clone()).unwrap_or_default(),
            defect: match row.outcome {
                SuspectOutcome::Defect => Some(true),
                SuspectOutcome::Cleared => Some(false),
                SuspectOutcome::Dismissed | SuspectOutcome::Unchecked => None,
            },
            receipts: all_receipts(&row.evidence_refs, ledger),
            id: row.id,
        }
    };
    let report =
        jev::check_evidence(&run.engine, suspects.into_iter().zip(claims).map(claim).collect(), run.deadline).await;
    run.update(|draft| draft.review.jev = report);
}

/// None if the reply's own code is cited too: it has no receipt, and Jev must not judge on a part of the evidence.
fn all_receipts(citations: &[Citation], ledger: &Ledger) -> Vec<Arc<Receipt>> {
    let ids: BTreeSet<_> = citations.iter().map(|citation| &citation.id).collect();
    ids.into_iter().map(|id| ledger.get(id)).collect::<Option<_>>().unwrap_or_default()
}

/// With exploration off, one call judges the reply by what the host logged.
async fn judge(run: Arc<Run>) -> Result<()> {
    let (ledger, shared) = (Ledger::default(), run.clone());
    let holder = ledger.holder();
    let prompt = compute(move || case::recorded(&shared, &ledger) + &prompts::rejected(&shared.rejected)).await?;
    let call = run.call("judgement", Prefix::System(prompts::JUDGEMENT.to_owned()), prompt);
    let shared = run.clone();
    let accept = move |answer: &str| {
        let mut notes = answers::judgement(&secrets::mask(answer))?;
        notes.sort_by_key(|note| note.severity);
        let checker = Checker { subject: &shared.subject, holder: &holder, snapshot: None, rejected: &shared.rejected };
        let valid = notes.iter().zip(1..).filter_map(|(note, number)| {
            let proofs = checker.prove(&note.citations)?;
            let annotation = checker.annotate(&format!("n{number}"), None, note, &proofs)?;
            Some((!checker.was_rejected(note, &annotation)).then_some((annotation, proofs)))
        });
        let valid: Vec<_> = valid.take(MAX_ANNOTATIONS).collect();
        Ok(((notes.len() - valid.len()) as u32, valid))
    };
    let judged = side_call::observe(&run.engine, call, |report| run.count(&report, None), accept).await;
    let (ignored, valid) = judged.map_err(without_payload)?;
    run.update(|draft| {
        draft.review.ignored_annotations = ignored;
        draft.dismissed = valid.iter().filter(|found| found.is_none()).count();
        for (mut annotation, proofs) in valid.into_iter().flatten() {
            annotation.provisional = false;
            draft.review.annotations.push(annotation);
            draft.cite(proofs);
        }
    });
    Ok(())
}

#[cfg(test)]
mod tests {
    use sotto_sandbox::{Evidence, Kind};

    use super::*;

    #[test]
    fn jev_gets_all_of_the_cited_evidence_or_none() {
        let ledger = Ledger::default();
        ledger.record(Evidence::new(Kind::ToolOutput, "bash", "1 failed"));
        let cite = |id: &str| Citation { id: id.into(), place: String::new(), quote: String::new() };
        assert_eq!(all_receipts(&["a1", "a1"].map(cite), &ledger).len(), 1);
        assert_eq!(all_receipts(&["a1", "b2"].map(cite), &ledger).len(), 0);
    }
}
