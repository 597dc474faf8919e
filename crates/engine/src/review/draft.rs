//! A review while it runs, and the record that it amounts to. The counts, the coverage and the verdict are set here.

use std::collections::BTreeMap;
use std::time::Duration;

use sotto_i18n::Text;
use sotto_protocol::advisor::ModelUsage;
use sotto_protocol::review::{
    Citation, CitedEvidence, Coverage, RefutedFinding, RequestLimit, Review, ReviewError, ReviewPhase, ReviewStats,
    ReviewStatus, ReviewVerdict, Severity, SuspectOutcome, SuspectRow, SuspectStatus,
};
use sotto_protocol::side_call::Route;
use sotto_protocol::transcript::id_at;
use sotto_protocol::{Category, Failure};
use tokio::time::Instant;

use super::answers::{Ruling, Suspect};
use super::settle::{Proof, Settled};
use super::strings;
use super::subject::Subject;
use crate::{now, text};

const MAX_SUSPECTS: usize = 8;
const OPENING_CHARS: usize = 80;

/// The same review would fail again until the user changes something.
const LASTING: [&str; 10] = [
    "ROOT_",
    "NO_",
    "MISSING_",
    "AUTH",
    "INVALID_",
    "UNKNOWN_MODEL",
    "QUOTA",
    "CONTEXT_WINDOW_EXCEEDED",
    "SESSION_BUDGET",
    "DISABLED",
];

pub struct Draft {
    /// What [`Self::record`] derives is not kept up to date here.
    pub review: Review,
    pub cited: BTreeMap<String, CitedEvidence>,
    /// Suspects past the limit, and lines of phase 1 that could not be read.
    pub unlisted: u32,
    /// Findings that the user had rejected before.
    pub dismissed: usize,
    pub ended: Option<Review>,
    voided: usize,
    started: Instant,
}

pub enum End {
    Running,
    Finished,
    Halted(Failure),
}

impl Draft {
    pub fn new(subject: &Subject, route: Route, phase: ReviewPhase, limit: Duration) -> Self {
        let start = subject.blocks.first().map(|block| block.passage(0..0).after).unwrap_or_default();
        let review = Review {
            entry: id_at(subject.seq),
            opening: text::clip(start.lines().next().unwrap_or_default().trim_start_matches('#'), OPENING_CHARS),
            started_at: now().unsigned_abs(),
            elapsed_ms: 0,
            limit_ms: limit.as_millis() as u64,
            status: ReviewStatus::Running,
            phase,
            coverage: Coverage::NotVerified,
            verdict: ReviewVerdict::Pass,
            summary: Text::default(),
            notes: subject.request.context.reasons.iter().map(request_note).collect(),
            error: None,
            stats: ReviewStats::default(),
            suspects: Vec::new(),
            annotations: Vec::new(),
            refuted: Vec::new(),
            ignored_annotations: 0,
            request_context: subject.request.context.clone(),
            model_usage: ModelUsage { requested: route, used: Vec::new() },
            tool_calls: 0,
            model_requests: 0,
            tokens: Default::default(),
            jev: None,
        };
        Self {
            review,
            cited: BTreeMap::new(),
            unlisted: 0,
            dismissed: 0,
            ended: None,
            voided: 0,
            started: Instant::now(),
        }
    }

    /// Gives the suspect a row, if there is one left.
    pub fn admit(&mut self, suspect: &Suspect) -> Option<usize> {
        let row = self.review.suspects.len();
        if row == MAX_SUSPECTS {
            self.unlisted += 1;
            return None;
        }
        self.review.suspects.push(SuspectRow {
            id: format!("s{}", row + 1),
            suspect: suspect.text.clone(),
            block: suspect.block.clone(),
            status: SuspectStatus::NotStarted,
            outcome: SuspectOutcome::Unchecked,
            reason: None,
            tool_calls: 0,
            model_requests: 0,
            elapsed_ms: 0,
            evidence_refs: Vec::new(),
        });
        Some(row)
    }

    pub fn cite(&mut self, proofs: Vec<Proof>) -> Vec<Citation> {
        let (citations, evidence): (_, Vec<_>) = proofs.into_iter().unzip();
        self.cited.extend(evidence.into_iter().map(|evidence| (evidence.id.clone(), evidence)));
        citations
    }

    pub fn settle(&mut self, row: usize, Settled { outcome, reason, proofs, annotation, ignored, voided }: Settled) {
        let citations = self.cite(proofs);
        let row = &mut self.review.suspects[row];
        (row.outcome, row.reason, row.evidence_refs) = (outcome, reason, citations);
        row.status = match outcome {
            SuspectOutcome::Defect => SuspectStatus::Challenging,
            SuspectOutcome::Unchecked => SuspectStatus::Unresolved,
            SuspectOutcome::Cleared | SuspectOutcome::Dismissed => SuspectStatus::Settled,
        };
        self.review.annotations.extend(annotation);
        self.review.ignored_annotations += ignored;
        self.voided += usize::from(voided);
        self.dismissed += usize::from(outcome == SuspectOutcome::Dismissed);
    }

    /// With no ruling, the finding stays provisional.
    pub fn rule(&mut self, row: usize, ruling: Option<(Ruling, String)>) {
        let Review { suspects, annotations, refuted, .. } = &mut self.review;
        let row = &mut suspects[row];
        row.status = SuspectStatus::Settled;
        let found = annotations.iter().position(|annotation| annotation.id == row.id);
        let Some((index, (ruling, reason))) = found.zip(ruling) else { return };
        (row.status, row.outcome) = match ruling {
            Ruling::Stands => return annotations[index].provisional = false,
            Ruling::Refuted => (SuspectStatus::Settled, SuspectOutcome::Cleared),
            Ruling::Unproven => (SuspectStatus::Unresolved, SuspectOutcome::Unchecked),
        };
        row.reason = Some(Text::verbatim(&reason)).filter(|_| !reason.is_empty());
        refuted.push(RefutedFinding { id: row.id.clone(), title: annotations.remove(index).title, reason });
    }

    pub fn record(&self, end: &End) -> Review {
        let mut review = self.review.clone();
        // Jev only advises, so whatever becomes of it the review has finished.
        let is_jev_cut = review.phase == ReviewPhase::Jev && matches!(end, End::Halted(_));
        review.notes.extend(is_jev_cut.then(strings::jev_cut));
        let end = if is_jev_cut { &End::Finished } else { end };
        review.elapsed_ms = self.started.elapsed().as_millis() as u64;
        if !matches!(end, End::Running) {
            review.suspects.iter_mut().for_each(abandon);
            review.annotations.sort_by_key(|annotation| annotation.severity);
            review.notes.extend(self.gaps());
        }

        let count = |outcome| review.suspects.iter().filter(|row| row.outcome == outcome).count() as u32;
        let (confirmed, unchecked) = (count(SuspectOutcome::Defect), count(SuspectOutcome::Unchecked) + self.unlisted);
        let excluded = count(SuspectOutcome::Cleared) + count(SuspectOutcome::Dismissed);
        review.stats = ReviewStats { checked: confirmed + excluded + unchecked, confirmed, excluded, unchecked };

        let has_blocker = review.annotations.iter().any(|annotation| annotation.severity == Severity::Blocker);
        review.verdict = if has_blocker { ReviewVerdict::Changes } else { ReviewVerdict::Pass };
        let is_limited = review.request_context.limited
            || review.ignored_annotations > 0
            || self.cites_an_excerpt()
            || self.is_unchallenged();
        review.coverage = match end {
            _ if review.suspects.is_empty() => Coverage::NotVerified,
            End::Finished if unchecked == 0 && !is_limited => Coverage::Complete,
            _ => Coverage::Partial,
        };
        review.status = match (end, review.coverage, review.annotations.is_empty()) {
            (End::Running, ..) => ReviewStatus::Running,
            (End::Halted(failure), ..) if failure.category == Category::Aborted => ReviewStatus::Cancelled,
            (End::Halted(_), ..) => ReviewStatus::Error,
            (_, Coverage::Partial, _) => ReviewStatus::Incomplete,
            (_, Coverage::Complete, true) => ReviewStatus::Sound,
            (.., false) => ReviewStatus::Completed,
            (.., true) => ReviewStatus::Unverified,
        };
        if let End::Halted(Failure { code, message, .. }) = end {
            let retryable = !LASTING.iter().any(|start| code.starts_with(start));
            review.error = Some(ReviewError { code: code.clone(), retryable, message: message.clone() });
        }
        review.summary = summary(&review);
        review
    }

    fn cites_an_excerpt(&self) -> bool {
        self.cited.values().any(|evidence| evidence.truncated)
    }

    fn is_unchallenged(&self) -> bool {
        self.review.annotations.iter().any(|annotation| annotation.provisional)
    }

    fn gaps(&self) -> impl Iterator<Item = Text> {
        let discarded = self.voided.max(self.review.ignored_annotations as usize);
        let gaps = [
            (self.unlisted > 0).then(|| strings::unlisted(self.unlisted)),
            (discarded > 0).then(strings::output_discarded),
            self.cites_an_excerpt().then(strings::evidence_cut),
            self.is_unchallenged().then(strings::unchallenged),
            (self.dismissed > 0).then(|| strings::dismissed(self.dismissed)),
        ];
        gaps.into_iter().flatten()
    }
}

fn abandon(row: &mut SuspectRow) {
    match row.status {
        SuspectStatus::Investigating => {
            (row.status, row.reason) = (SuspectStatus::Unresolved, Some(strings::cut_short()))
        }
        SuspectStatus::Challenging => row.status = SuspectStatus::Settled,
        _ => {}
    }
}

fn request_note(limit: &RequestLimit) -> Text {
    match limit {
        RequestLimit::Missing => strings::request_missing(),
        RequestLimit::Replaced => strings::request_replaced(),
        RequestLimit::Truncated => strings::request_cut(),
        RequestLimit::Attachments => strings::request_attachments(),
    }
}

fn summary(review: &Review) -> Text {
    let ReviewStats { checked, unchecked, .. } = review.stats;
    let done = checked - unchecked;
    let phase = match review.phase {
        ReviewPhase::Suspicion => strings::in_suspicion(),
        ReviewPhase::Verification => strings::in_verification(),
        ReviewPhase::Judgement => strings::in_judgement(),
        ReviewPhase::Jev => strings::in_jev(),
    };
    let state = match review.status {
        ReviewStatus::Running if checked == 0 => strings::running(&phase),
        ReviewStatus::Running => strings::running_with(&phase, done, checked),
        ReviewStatus::Cancelled => strings::stopped(&phase),
        ReviewStatus::Error => strings::failed(&phase),
        _ if review.phase == ReviewPhase::Judgement => strings::not_explored(),
        ReviewStatus::Unverified => strings::nothing_to_check(),
        ReviewStatus::Sound => strings::sound(checked),
        ReviewStatus::Completed => strings::all_checked(checked),
        ReviewStatus::Incomplete if unchecked == 0 => strings::evidence_limited(checked),
        ReviewStatus::Incomplete => strings::not_finished(unchecked, checked),
    };
    let counted = |severity, one: fn() -> Text, many: fn(usize) -> Text| {
        let count = review.annotations.iter().filter(|annotation| annotation.severity == severity).count();
        (count > 0).then(|| if count == 1 { one() } else { many(count) })
    };
    let blockers = counted(Severity::Blocker, strings::one_blocker, strings::blockers);
    let nits = counted(Severity::Nit, strings::one_nit, strings::nits);
    match blockers.into_iter().chain(nits).reduce(|blockers, nits| strings::both(&blockers, &nits)) {
        Some(found) => strings::found(&found, &state),
        None => state,
    }
}

#[cfg(test)]
pub mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::review::answers;
    use crate::review::settle::tests::{DEFECT, settle};
    use crate::review::subject::tests::replying;

    const CLEARED: &str = "evidence: e1 \"def add\"\noutcome: cleared";
    const ANSWERS: [&str; 4] = [CLEARED, DEFECT, "outcome: unchecked", "outcome: cleared"];

    /// A draft with a suspect for each answer and its ruling. One with no answer is still being investigated.
    pub fn draft_of(answers: &[(Option<&str>, Option<Ruling>)]) -> Draft {
        let route = Route { provider: "p".into(), model: "m".into(), effort: None };
        let mut draft = Draft::new(&replying("Done."), route, ReviewPhase::Verification, Duration::from_secs(10));
        for (answer, ruling) in answers {
            let Some(row) = draft.admit(&answers::suspect("- suspect: It adds").unwrap()) else { continue };
            draft.review.suspects[row].status = SuspectStatus::Investigating;
            let Some(mut settled) = answer.map(|answer| settle(answer, &[])) else { continue };
            let found = settled.annotation.as_mut().map(|found| found.id = format!("s{}", row + 1));
            draft.settle(row, settled);
            if found.is_some() {
                draft.rule(row, ruling.map(|ruling| (ruling, "Why".into())));
            }
        }
        draft
    }

    #[test]
    fn each_ending_has_words_of_its_own() {
        let summary = |answers: &[_], end| draft_of(answers).record(&end).summary.en;
        let (cleared, found) = ((Some(CLEARED), None), |ruling| (Some(DEFECT), ruling));
        let summaries = [
            summary(&[cleared, found(Some(Ruling::Refuted))], End::Finished),
            summary(&[found(Some(Ruling::Stands))], End::Finished),
            summary(&[found(None)], End::Finished),
            summary(&[found(Some(Ruling::Unproven))], End::Finished),
            summary(&[cleared; 9], End::Finished),
            summary(&[], End::Finished),
            summary(&[found(Some(Ruling::Stands)), (None, None)], End::Halted(Failure::cancelled())),
        ];
        let expected = [
            "No problems found. Checked 2 of 2 points.",
            "1 blocker. Checked 1 of 1 points.",
            "1 blocker. Checked 1 of 1 points, but the evidence was limited.",
            "Not finished: 1 of 1 points unchecked.",
            "Not finished: 1 of 9 points unchecked.",
            "Nothing was verified: the critic found no claim to check.",
            "1 blocker. Stopped while checking.",
        ];
        assert_eq!(summaries, expected);
    }

    proptest! {
        #![proptest_config(text::seeded())]

        #[test]
        fn only_a_finished_review_that_cleared_everything_is_sound(
            answers in prop::collection::vec((
                prop::option::weighted(0.9, prop::sample::select(&ANSWERS[..])),
                prop::option::of(prop::sample::select(&[Ruling::Stands, Ruling::Refuted, Ruling::Unproven][..])),
            ), 0..3),
            finished in prop::bool::weighted(0.8),
        ) {
            let review = draft_of(&answers).record(&if finished { End::Finished } else { End::Halted(Failure::internal()) });
            let is_clear = |(answer, ruling): &(_, _)| *answer == Some(CLEARED) || (*answer, *ruling) == (Some(DEFECT), Some(Ruling::Refuted));
            prop_assert_eq!(review.status == ReviewStatus::Sound, finished && !answers.is_empty() && answers.iter().all(is_clear));
            prop_assert_eq!(review.stats.checked as usize, answers.len());
            prop_assert_eq!(review.stats.confirmed as usize, review.annotations.len());
            prop_assert_eq!(review.verdict == ReviewVerdict::Changes, !review.annotations.is_empty());
        }
    }
}
