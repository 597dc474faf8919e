//! How a review looks. Every state has a marker and a word, so nothing rests on colour.

use std::collections::BTreeSet;
use std::time::Duration;

use sotto_protocol::review::{
    Annotation, AnnotationIntent, Citation, KeptReview, Passage, Review, ReviewStatus, ReviewVerdict, Severity,
    SuspectOutcome, SuspectRow, SuspectStatus, Triage,
};
use sotto_term::{Line, Style, wrap};

use super::strings;
use crate::style::{self, PLAIN, THEME, Tone, compact, dotted, inert, marked};
use crate::{advisor, jev};

const DETAIL_INDENT: &str = "    ";

/// What can be selected: an annotation, or a suspect that has none.
#[derive(Clone, Copy)]
pub enum Point<'a> {
    Found(&'a Annotation),
    Other(&'a SuspectRow),
}

impl<'a> Point<'a> {
    pub fn id(self) -> &'a str {
        match self {
            Self::Found(annotation) => &annotation.id,
            Self::Other(row) => &row.id,
        }
    }

    pub fn annotation(self) -> Option<&'a Annotation> {
        if let Self::Found(annotation) = self { Some(annotation) } else { None }
    }

    pub fn citations(self) -> &'a [Citation] {
        match self {
            Self::Found(annotation) => &annotation.evidence,
            Self::Other(row) => &row.evidence_refs,
        }
    }
}

pub fn points(review: &Review) -> Vec<Point<'_>> {
    let others = review.suspects.iter().filter(|row| row.outcome != SuspectOutcome::Defect);
    review.annotations.iter().map(Point::Found).chain(others.map(Point::Other)).collect()
}

/// Only a sound review gets a tick.
pub fn marker(review: Option<&Review>) -> (&'static str, Style) {
    match review.map(|review| (review.status, review.verdict)) {
        Some((ReviewStatus::Running, _)) => ("✦", THEME.accent),
        Some((ReviewStatus::Sound, _)) => ("✓", THEME.success),
        None | Some((ReviewStatus::Error, _) | (_, ReviewVerdict::Changes)) => ("✗", THEME.error),
        Some(_) => ("!", THEME.warning),
    }
}

/// `left` is the time left, while the review runs.
pub fn head(kept: Option<&KeptReview>, left: Option<Duration>, width: usize) -> Vec<Line> {
    let Some(kept) = kept else {
        return marked("✦", THEME.accent, &Line::styled(strings::starting(), THEME.strong), width);
    };
    let Some(review) = &kept.review else { return style::message(Tone::Error, strings::damaged().as_str(), width) };
    let (sign, colour) = marker(Some(review));
    let mut rows = marked(sign, colour, &inert(review.summary.as_str(), THEME.strong), width);
    let time =
        left.map_or_else(|| strings::took(review.elapsed_ms.div_ceil(1_000)), |left| strings::left(left.as_secs()));
    let facts = [
        advisor::answered_by(Some(&review.model_usage)),
        strings::requests(review.model_requests),
        strings::queries(review.tool_calls),
        strings::tokens(compact(review.tokens.total())),
        time,
    ];
    rows.extend(marked(" ", PLAIN, &dotted(facts.map(|fact| inert(fact.as_str(), THEME.muted))), width));
    let mismatch = kept.triage.fingerprint_mismatch.then(strings::marks_do_not_fit);
    let warnings = review.error.iter().map(|error| &error.message).chain(&mismatch).map(|text| (Tone::Warning, text));
    for (tone, text) in warnings.chain(review.notes.iter().map(|note| (Tone::Info, note))) {
        rows.extend(style::message(tone, text.as_str(), width.saturating_sub(2)).into_iter().map(style::indent));
    }
    rows
}

/// With nothing selected, every item is shown in full.
pub fn items(
    review: &Review,
    triage: &Triage,
    selected: Option<usize>,
    ticked: &BTreeSet<String>,
    width: usize,
) -> Vec<Vec<Line>> {
    let item = |(index, point): (usize, Point)| {
        let (is_open, cursor) = (selected.is_none_or(|selected| selected == index), cursor(selected == Some(index)));
        let mut rows = if index <= review.annotations.len() { vec![Line::default()] } else { Vec::new() };
        match point {
            Point::Found(found) => {
                let tick = (!ticked.is_empty()).then(|| if ticked.contains(&found.id) { "[x] " } else { "[ ] " });
                let cursor = cursor.with(tick.unwrap_or_default(), THEME.accent);
                rows.extend(wrap::hang(&cursor, &title(found, triage.intent(&found.id)), width));
                rows.extend(passage(&found.passage, width));
                rows.extend(detail(&inert(&found.comment, PLAIN), width));
            }
            Point::Other(row) => rows.extend(suspect(review, row, cursor, is_open, width)),
        }
        for Citation { place, quote, .. } in point.citations().iter().filter(|_| is_open) {
            let cited = Line::plain(DETAIL_INDENT)
                .join(inert(place, THEME.link))
                .with("  ", PLAIN)
                .join(inert(quote, THEME.muted));
            rows.push(wrap::truncate(&cited, width));
        }
        rows
    };
    points(review).into_iter().enumerate().map(item).collect()
}

pub fn foot(review: &Review, width: usize) -> Vec<Line> {
    let jev = review.jev.iter().flat_map(|report| [vec![Line::default()], jev::lines(report, width.saturating_sub(2))]);
    jev.flatten().map(style::indent).collect()
}

pub fn cursor(is_selected: bool) -> Line {
    Line::styled(if is_selected { "▸ " } else { "  " }, THEME.accent)
}

pub fn title(found: &Annotation, intent: AnnotationIntent) -> Line {
    let colour = if found.severity == Severity::Blocker { THEME.error } else { THEME.warning };
    let (colour, text, mark) = match intent {
        AnnotationIntent::Pending => (colour, THEME.strong, None),
        AnnotationIntent::Planned => (colour, THEME.strong, Some(Line::styled(strings::planned(), THEME.accent))),
        AnnotationIntent::Rejected => (THEME.muted, THEME.muted, Some(Line::styled(strings::rejected(), THEME.muted))),
    };
    let title = Line::styled(format!("● {} ", found.severity.label()), colour).join(inert(&found.title, text));
    let provisional = found.provisional.then(|| Line::styled(strings::provisional(), THEME.muted));
    dotted([title].into_iter().chain(provisional).chain(mark))
}

fn passage(Passage { before, words, after }: &Passage, width: usize) -> Vec<Line> {
    let quoted =
        inert(before, THEME.muted).join(inert(words, PLAIN.underline())).join(inert(after, THEME.muted)).expand_tabs();
    let gutter = Line::plain(DETAIL_INDENT).with("│ ", THEME.rule);
    wrap::wrap(&quoted, width.saturating_sub(gutter.width())).into_iter().map(|row| gutter.clone().join(row)).collect()
}

fn suspect(review: &Review, row: &SuspectRow, cursor: Line, is_open: bool, width: usize) -> Vec<Line> {
    let (sign, colour) = match (row.status, row.outcome) {
        (SuspectStatus::NotStarted | SuspectStatus::Investigating, _) => ("…", THEME.muted),
        (SuspectStatus::Failed, _) => ("✗", THEME.error),
        (_, SuspectOutcome::Cleared) => ("✓", THEME.success),
        (_, SuspectOutcome::Dismissed) => ("–", THEME.muted),
        _ => ("?", THEME.warning),
    };
    let (start, claim) = (cursor.with(format!("{sign} "), colour), Line::styled(format!("{}  ", row.state()), colour));
    let claim = claim.join(inert(&row.suspect, if is_open { PLAIN } else { THEME.muted }));
    let mut rows =
        if is_open { wrap::hang(&start, &claim, width) } else { vec![wrap::truncate(&start.join(claim), width)] };
    let refuted =
        review.refuted.iter().find(|refuted| refuted.id == row.id).map(|refuted| strings::refuted(&refuted.title));
    let absent = (row.status == SuspectStatus::Unresolved).then(strings::no_reason);
    for text in refuted.into_iter().chain(row.reason.clone().or(absent).filter(|_| is_open)) {
        rows.extend(detail(&inert(text.as_str(), THEME.muted), width));
    }
    rows
}

fn detail(text: &Line, width: usize) -> Vec<Line> {
    wrap::hang(&Line::plain(DETAIL_INDENT), text, width)
}
