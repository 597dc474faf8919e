//! Tool calls: a title, then what came of it, folded to its head and tail when long.

use std::borrow::Cow;
use std::collections::VecDeque;

use sotto_protocol::advisor::ADVISOR_TOOL;
use sotto_protocol::transcript::{Card, FileChange, Hit, Tool};
use sotto_term::highlight::Highlighter;
use sotto_term::{Line, Style, diff, line, sanitize, wrap};

use crate::style::{PLAIN, THEME, dotted, inert, marked};
use crate::{advisor, jev, strings};

const OUTPUT: Fold = Fold { head: 6, tail: 8 };
const WHOLE: Fold = Fold { head: usize::MAX, tail: 0 };
const FOLDED: Folds = Folds {
    command: Fold { head: 6, tail: 2 },
    diff: Fold { head: 40, tail: 10 },
    hits: Some(Fold { head: 6, tail: 0 }),
    output: Some(OUTPUT),
};
const UNFOLDED: Folds = Folds { command: WHOLE, diff: WHOLE, hits: None, output: None };
/// The most lines of a command or a diff that get syntax colours.
const HIGHLIGHTED: usize = 400;
const GUTTER: &str = "  │ ";

struct Folds {
    command: Fold,
    diff: Fold,
    /// With a fold, each hit is also cut to one row.
    hits: Option<Fold>,
    /// With none, the output is left out.
    output: Option<Fold>,
}

/// The rows to keep at each end.
pub struct Fold {
    pub head: usize,
    pub tail: usize,
}

impl Fold {
    /// Wraps only the lines that it keeps, and only as far as it keeps them.
    pub fn apply(&self, lines: impl IntoIterator<Item = Line>, width: usize) -> Vec<Line> {
        let rows_of =
            |line: &Line, most: usize| wrap::wrap(&clip(line, width.max(1).saturating_mul(most.max(1))), width);
        let (mut lines, mut rows) = (lines.into_iter(), Vec::new());
        while rows.len() < self.head
            && let Some(line) = lines.next()
        {
            rows.extend(rows_of(&line, self.head));
        }
        // One more than the tail, since a marker for a single hidden line would save nothing.
        let (mut last, mut hidden) = (VecDeque::new(), 0);
        for line in lines {
            last.push_back(line);
            while last.len() > self.tail + usize::from(hidden == 0) {
                last.pop_front();
                hidden += 1;
            }
        }
        if hidden > 0 {
            rows.push(wrap::truncate(&Line::styled(strings::lines_hidden(hidden), THEME.muted), width));
        }
        rows.extend(last.iter().flat_map(|line| rows_of(line, 3)));
        rows
    }
}

/// Cuts a line that is wider than `cells`, and leaves a shorter one with its tabs.
fn clip(line: &Line, cells: usize) -> Line {
    let bytes: usize = line.spans.iter().map(|span| span.text.len()).sum();
    if bytes <= cells { line.clone() } else { wrap::truncate(line, cells) }
}

pub fn pending(tool: &Tool, done: bool, width: usize) -> Line {
    let (marker, style) = if done { outcome(tool) } else { ("○", THEME.accent) };
    let prompt = if matches!(tool.card, Card::Command { .. }) { "$ " } else { "" };
    let start = |text: &str, style| inert(&text[..text.floor_char_boundary(width * 4)], style);
    let question = tool.description.as_deref().filter(|_| tool.name == ADVISOR_TOOL);
    let title = dotted([start(&title_of(tool), PLAIN)].into_iter().chain(question.map(|it| start(it, THEME.muted))));
    wrap::truncate(&Line::styled(format!("{marker} "), style).with(prompt, THEME.muted).join(title), width)
}

pub fn finished(tool: &Tool, width: usize) -> Vec<Line> {
    card(tool, &FOLDED, width)
}

/// All of the card but its [`output_of`], which may be too long to lay out at once.
pub fn unfolded(tool: &Tool, width: usize) -> Vec<Line> {
    card(tool, &UNFOLDED, width)
}

/// What the tool wrote, and the style to show it in.
pub fn output_of(tool: &Tool) -> Option<(&str, Style)> {
    match &tool.card {
        Card::Command { output, .. } => Some((output, PLAIN)),
        Card::Text(text) => Some((text, if tool.failed { THEME.error } else { THEME.muted })),
        Card::Advice(advice) if !advisor::is_regular(advice) => Some((&advice.text, THEME.muted)),
        _ => None,
    }
}

fn title_of(tool: &Tool) -> Cow<'_, str> {
    if tool.title == ADVISOR_TOOL { String::from(advisor::name()).into() } else { tool.title.as_str().into() }
}

fn card(tool: &Tool, folds: &Folds, width: usize) -> Vec<Line> {
    let inner = width.saturating_sub(line::width(GUTTER));
    let muted = |text: sotto_i18n::Text| Line::styled(text, THEME.muted);
    let (summary, body) = match &tool.card {
        Card::Command { exit_code, signal, .. } => {
            let code = exit_code.filter(|code| *code != 0).map(strings::exit_code);
            let ending = signal.as_ref().map(strings::killed_by).or(code).map(|text| inert(text.as_str(), THEME.error));
            (ending, Vec::new())
        }
        Card::Diff(files) => {
            let (lines, added, removed) = diff_rows(files, HIGHLIGHTED.min(folds.diff.head + folds.diff.tail));
            let counts = Line::styled(format!("+{added}"), THEME.added)
                .with(" ", PLAIN)
                .with(format!("-{removed}"), THEME.removed);
            (Some(counts), in_gutter(folds.diff.apply(lines, inner)))
        }
        Card::Read { first_line, lines, total_lines } if lines < total_lines && *lines > 0 => {
            (Some(muted(strings::lines_of(first_line, first_line + lines - 1, total_lines))), Vec::new())
        }
        Card::Read { total_lines, .. } => (Some(muted(strings::line_count(*total_lines as usize))), Vec::new()),
        Card::Search { total, hits: found } => (Some(muted(strings::found(total))), hits(found, folds, inner)),
        Card::Web(sources) => (None, hits(sources, folds, inner)),
        Card::Advice(advice) => {
            let items = if advisor::is_regular(advice) { &advice.items[..] } else { &[] };
            let mut rows = advisor::items(items, folds.output.is_some(), inner);
            rows.extend(advice.jev.iter().flat_map(|report| jev::lines(report, inner)));
            let route = advisor::answered_by(advice.model_usage.as_ref());
            rows.extend(wrap::wrap(&inert(route.as_str(), THEME.muted), inner));
            (None, in_gutter(rows.iter().map(|row| wrap::truncate(row, inner.max(2))).collect()))
        }
        Card::Text(_) => (None, Vec::new()),
    };
    let mut lines = header(tool, summary, &folds.command, width);
    lines.extend(body);
    if let Some(((text, base), fold)) = output_of(tool).zip(folds.output.as_ref()) {
        lines.extend(folded_output(text, base, fold, width));
    }
    lines
}

/// The lines of a change to files, with how many it adds and removes. Only the first `highlighted` get syntax colours.
pub fn diff_rows(files: &[FileChange], highlighted: usize) -> (Vec<Line>, usize, usize) {
    let (mut lines, mut added, mut removed) = (Vec::new(), 0, 0);
    for (index, FileChange { path, old_text, new_text }) in files.iter().enumerate() {
        if index > 0 {
            lines.push(inert(if *path == files[index - 1].path { "⋯" } else { path }, THEME.muted));
        }
        let left = highlighted.saturating_sub(lines.len());
        let file = diff::file(path, old_text.as_deref().unwrap_or_default(), new_text, left, &THEME);
        lines.extend(file.lines);
        (added, removed) = (added + file.added, removed + file.removed);
    }
    (lines, added, removed)
}

/// What a program wrote, in its own colours over `base`.
pub fn output(text: &str, base: Style, width: usize) -> Vec<Line> {
    folded_output(text, base, &OUTPUT, width)
}

pub fn whole_output(text: &str, base: Style, width: usize) -> Vec<Line> {
    in_gutter(WHOLE.apply(output_lines(text, base), width.saturating_sub(line::width(GUTTER))))
}

fn folded_output(text: &str, base: Style, fold: &Fold, width: usize) -> Vec<Line> {
    let lines = output_lines(text.trim_end().trim_start_matches('\n'), base);
    in_gutter(fold.apply(lines, width.saturating_sub(line::width(GUTTER))))
}

fn output_lines(text: &str, base: Style) -> impl Iterator<Item = Line> {
    let restyle = move |mut line: Line| {
        line.spans.iter_mut().for_each(|span| span.style = line::overlay(base, span.style));
        line
    };
    sanitize::output(text).into_iter().map(restyle)
}

fn header(tool: &Tool, summary: Option<Line>, fold: &Fold, width: usize) -> Vec<Line> {
    let (marker, style) = outcome(tool);
    // A call without a card is described by its arguments, which only unfolding shows whole.
    let room = if fold.head == WHOLE.head { usize::MAX } else { width };
    let description = tool.description.as_deref().map(|text| wrap::truncate(&inert(text, THEME.muted), room));
    if !matches!(tool.card, Card::Command { .. }) {
        let title = wrap::truncate(&inert(&title_of(tool), THEME.strong), room.saturating_mul(3));
        return marked(marker, style, &dotted([title].into_iter().chain(description).chain(summary)), width);
    }

    let name = inert(tool.description.as_deref().unwrap_or(&tool.name), THEME.strong);
    let mut lines =
        marked(marker, style, &dotted([wrap::truncate(&name, width * 3)].into_iter().chain(summary)), width);
    let (command, mut shell) = (sanitize::visible(&tool.title), Highlighter::new("sh").themed(&THEME));
    let source = command
        .lines()
        .enumerate()
        .map(|(n, text)| if n < fold.head.min(HIGHLIGHTED) { shell.line(text) } else { Line::plain(text) });
    let prompt = |row| Line::styled(if row == 0 { "  $ " } else { "    " }, THEME.muted);
    lines.extend(
        fold.apply(source, width.saturating_sub(4)).into_iter().enumerate().map(|(row, line)| prompt(row).join(line)),
    );
    lines
}

fn outcome(tool: &Tool) -> (&'static str, Style) {
    if tool.failed { ("✗", THEME.error) } else { ("●", THEME.success) }
}

fn hits(hits: &[Hit], folds: &Folds, width: usize) -> Vec<Line> {
    let lines =
        hits.iter().map(|hit| inert(&hit.place, THEME.accent).with(" ", PLAIN).join(inert(hit.text.trim(), PLAIN)));
    in_gutter(match &folds.hits {
        Some(fold) => fold.apply(lines.map(|line| wrap::truncate(&line, width)), width),
        None => WHOLE.apply(lines, width),
    })
}

fn in_gutter(rows: Vec<Line>) -> Vec<Line> {
    rows.into_iter().map(|row| Line::styled(GUTTER, THEME.rule).join(row).trim_end()).collect()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;
    use sotto_protocol::advisor::{Advice, AdviceItem, AdviceTier};

    use super::*;

    fn command(title: &str, output: &str) -> Tool {
        let card = Card::Command { output: output.into(), exit_code: Some(2), signal: None };
        Tool { name: "bash".into(), title: title.into(), description: None, failed: true, card }
    }

    #[test]
    fn long_output_keeps_its_head_and_tail() {
        let output: String = (1..=100).map(|n| format!("{n}\n")).collect();
        let rows: Vec<_> = finished(&command("seq 100", &output), 80).iter().map(Line::text).collect();
        assert_eq!(rows[..3], ["✗ bash · exit 2", "  $ seq 100", "  │ 1"]);
        assert_eq!(rows[7..10], ["  │ 6", "  │ … 86 more lines", "  │ 93"]);
        assert_eq!(rows.len(), 17);
    }

    #[test]
    fn an_endless_line_takes_a_few_rows() {
        assert!(finished(&command("cat", &"x".repeat(1 << 20)), 80).len() < 10);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, cases: 64, ..ProptestConfig::default() })]

        #[test]
        fn a_card_fits_any_window_and_holds_no_controls(text in "(测|a |👩‍💻|\x1b\\[2J|\x1b\\]0;|\r|\n|\t|\u{202e}){0,120}", width in 1..60_usize) {
            let diff = Card::Diff(vec![FileChange { path: text.clone(), old_text: None, new_text: text.clone() }]);
            let search = Card::Search { total: 1, hits: vec![Hit { place: text.clone(), text: text.clone() }] };
            let item = AdviceItem { tier: AdviceTier::Mid, title: text.clone(), framing: text.clone(), pitfalls: text.clone(), verification_target: text.clone() };
            let advice = Advice { text: text.clone(), items: vec![item], issues: Vec::new(), model_usage: None, jev: None, jev_note: None };
            for card in [command("", &text).card, diff, search, Card::Advice(advice.into()), Card::Text(text.clone())] {
                let tool = Tool { description: Some(text.clone()), card, ..command(&text, "") };
                for row in finished(&tool, width).into_iter().chain(unfolded(&tool, width)).chain([pending(&tool, false, width)]) {
                    prop_assert!(row.width() <= width.max(6), "{row:?}");
                    prop_assert!(!row.text().contains(|c: char| c.is_control() || c == '\u{202e}'), "{row:?}");
                }
            }
        }
    }
}
