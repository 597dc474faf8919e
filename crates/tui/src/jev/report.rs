//! A check's result: a line for the request, then one for each claim.

use sotto_i18n::Text;
use sotto_protocol::jev::{JevCheck, JevOutcome, JevReason, JevRelation, JevReport};
use sotto_term::{Line, wrap};

use super::strings;
use crate::style::{PLAIN, THEME, compact, dotted, inert, marked};

pub fn lines(report: &JevReport, width: usize) -> Vec<Line> {
    let facts = [
        Some(Text::verbatim(report.model.as_ref().unwrap_or(&report.requested_model))),
        report.reason.map(|reason| strings::not_checked(&why(reason))),
        report.usage.map(|usage| strings::usage(compact(usage.input_tokens), compact(usage.output_tokens))),
        (report.omitted_checks > 0).then(|| strings::omitted(report.omitted_checks)),
    ];
    let facts = facts.into_iter().flatten().map(|fact| inert(fact.as_str(), THEME.muted));
    let mut lines = wrap::wrap(&dotted([Line::styled("Jev", THEME.strong)].into_iter().chain(facts)), width);
    // Where the whole request failed, its reason is not repeated for each claim.
    let has_own_outcome =
        |check: &&JevCheck| report.reason.is_none_or(|reason| check.outcome != JevOutcome::Skipped { reason });
    lines.extend(report.checks.iter().filter(has_own_outcome).flat_map(|check| claim(check, width)));
    if report.reason.is_none() {
        let note = if report.scope.is_some() { strings::context_only() } else { strings::advisory() };
        lines.extend(wrap::wrap(&Line::styled(note, THEME.muted), width));
    }
    lines
}

fn claim(check: &JevCheck, width: usize) -> Vec<Line> {
    let (marker, style, verdict) = match check.outcome {
        JevOutcome::Skipped { reason } => ("-", THEME.muted, strings::not_checked(&why(reason))),
        JevOutcome::Completed { relation, confidence, .. } => {
            let percent = (confidence * 100.0).round();
            match relation {
                JevRelation::Supports => ("✓", THEME.success, strings::supports(percent)),
                JevRelation::Contradicts => ("✗", THEME.error, strings::contradicts(percent)),
                JevRelation::Insufficient => ("?", THEME.muted, strings::insufficient(percent)),
            }
        }
    };
    let words = if check.claim.is_empty() { &check.id } else { &check.claim };
    let parts = [
        Some(wrap::truncate(&inert(words, PLAIN), width * 2)),
        Some(Line::styled(verdict, style)),
        (check.disagreement == Some(true)).then(|| Line::styled(strings::disagrees(), THEME.warning)),
        (!check.evidence_refs.is_empty()).then(|| inert(&check.evidence_refs.join(" "), THEME.muted)),
    ];
    marked(marker, style, &dotted(parts.into_iter().flatten()), width)
}

fn why(reason: JevReason) -> Text {
    match reason {
        JevReason::NoExactClaim => strings::no_exact_claim(),
        JevReason::SensitiveInput => strings::sensitive_input(),
        JevReason::NoSourceEvidence => strings::no_source_evidence(),
        JevReason::LimitedEvidence => strings::limited_evidence(),
        JevReason::InputTooLarge => strings::input_too_large(),
        JevReason::Disabled => strings::disabled(),
        JevReason::NoEligibleClaims => strings::no_eligible_claims(),
        JevReason::InvalidConfig => strings::invalid_config(),
        JevReason::MissingKey => strings::missing_key(),
        JevReason::TimeUnavailable => strings::time_unavailable(),
        JevReason::Cancelled => strings::cancelled(),
        JevReason::Timeout => strings::timeout(),
        JevReason::HttpError => strings::http_error(),
        JevReason::InvalidResponse => strings::invalid_response(),
        JevReason::TransportError => strings::transport_error(),
    }
}
