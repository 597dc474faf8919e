//! Shows what changed: in a file by line, and in a draft by word.

use std::ops::Range;
use std::time::Instant;

use anstyle::Style;
use similar::{Algorithm, DiffOp, DiffTag};
use sotto_words::{Run, TIME_LIMIT, runs};

use crate::highlight::Highlighter;
use crate::line::overlay;
use crate::theme::Side;
use crate::{Line, Theme, sanitize};

const CONTEXT_LINES: usize = 3;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct FileDiff {
    pub lines: Vec<Line>,
    pub added: usize,
    pub removed: usize,
}

/// A unified diff. Rows past the first `highlight_rows` have only the colour of their side.
///
/// Line endings are ignored unless they are all that changed. Controls show as symbols, so that a change which is
/// up for approval cannot hide any of its text.
pub fn file(path: &str, old: &str, new: &str, highlight_rows: usize, theme: &Theme) -> FileDiff {
    let deadline = Instant::now() + TIME_LIMIT;
    let (mut old_lines, mut new_lines): (Vec<_>, Vec<_>) = (lines(old).collect(), lines(new).collect());
    if old_lines == new_lines {
        (old_lines, new_lines) = (old.split_inclusive('\n').collect(), new.split_inclusive('\n').collect());
    }
    let changes = similar::capture_diff_slices_deadline(Algorithm::Myers, &old_lines, &new_lines, Some(deadline));
    let mut painter = Painter { diff: FileDiff::default(), path, highlight_rows, theme, deadline };
    for hunk in similar::group_diff_ops(changes, CONTEXT_LINES) {
        painter.hunk(&hunk, &old_lines, &new_lines);
    }
    painter.diff
}

/// A draft and its rewrite as one text, unwrapped, with what went struck through and what came underlined.
/// Without colour they are also put in `[-…-]` and `{+…+}`.
pub fn words(old: &str, new: &str, theme: &Theme) -> Vec<Line> {
    let (old, new) = (sanitize::plain(old), sanitize::plain(new));
    let mut lines = Vec::new();
    let mut line = Line::default();
    let mut write = |text: &str, style: Style, [open, close]: [&str; 2]| {
        let [open, close] = if theme.spells_out && !text.is_empty() { [open, close] } else { ["", ""] };
        line.push(open, Style::new());
        // A line break that came or went by itself has nothing else to carry its style.
        let bare_break = !style.is_plain() && text.trim().is_empty();
        for (index, part) in text.split('\n').enumerate() {
            if index > 0 {
                lines.push(std::mem::take(&mut line).with(if bare_break { "↵" } else { "" }, style));
            }
            line.push(part, style);
        }
        line.push(close, Style::new());
    };
    for run in runs(&old, &new, Instant::now() + TIME_LIMIT) {
        if run.changed {
            write(&old[run.old], theme.removed_side.line.strikethrough(), ["[-", "-]"]);
            write(&new[run.new], overlay(theme.added_side.line, theme.added).underline(), ["{+", "+}"]);
        } else {
            write(&new[run.new], Style::new(), ["", ""]);
        }
    }
    lines.extend(Some(line).filter(|last| !last.spans.is_empty()));
    lines
}

fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.trim_start_matches('\u{feff}').lines()
}

struct Painter<'a> {
    diff: FileDiff,
    path: &'a str,
    highlight_rows: usize,
    theme: &'a Theme,
    deadline: Instant,
}

impl Painter<'_> {
    /// Removed lines are all one colour and context is muted, which leaves the new code to stand out.
    fn hunk(&mut self, changes: &[DiffOp], old: &[&str], new: &[&str]) {
        let theme = self.theme;
        if !self.diff.lines.is_empty() {
            self.diff.lines.push(Line::styled("⋯", theme.muted));
        }
        let mut highlighter = Highlighter::new(if self.detailed() { self.path } else { "" }).themed(theme);
        for change in changes {
            let (tag, old_range, new_range) = change.as_tag_tuple();
            let after = shown(&new[new_range.clone()]);
            if tag == DiffTag::Equal {
                let context = Side { line: theme.muted, words: Style::new() };
                self.rows(&Line::plain("  "), context, &after, &[], &mut highlighter);
                continue;
            }
            let before = shown(&old[old_range.clone()]);
            let compared = tag == DiffTag::Replace && self.detailed();
            let (went, came) =
                if compared { changed_words(&before, &after, self.deadline) } else { Default::default() };
            self.rows(
                &Line::styled("- ", theme.removed),
                theme.removed_side,
                &before,
                &went,
                &mut Highlighter::new(""),
            );
            self.rows(&Line::styled("+ ", theme.added), theme.added_side, &after, &came, &mut highlighter);
            self.diff.removed += old_range.len();
            self.diff.added += new_range.len();
        }
    }

    fn rows(&mut self, marker: &Line, side: Side, text: &str, words: &[Range<usize>], highlighter: &mut Highlighter) {
        let mut words = words.iter().peekable();
        let mut offset = 0;
        for source in text.lines() {
            let mut row = marker.clone().over(side.line);
            if !self.detailed() {
                self.diff.lines.push(row.with(source, side.line));
                continue;
            }
            for span in highlighter.line(source).spans {
                let style = overlay(side.line, span.style);
                let span_end = offset + span.text.len();
                while offset < span_end {
                    while words.next_if(|word| word.end <= offset).is_some() {}
                    let (end, style) = match words.peek() {
                        Some(word) if word.start <= offset => (word.end.min(span_end), overlay(style, side.words)),
                        Some(word) => (word.start.min(span_end), style),
                        None => (span_end, style),
                    };
                    row.push(&text[offset..end], style);
                    offset = end;
                }
            }
            offset += 1;
            self.diff.lines.push(row);
        }
    }

    fn detailed(&self) -> bool {
        self.diff.lines.len() < self.highlight_rows
    }
}

/// The lines as they are displayed, each ending in `\n`. One that still has its own ending gets it spelt out.
fn shown(lines: &[&str]) -> String {
    let mut text = String::new();
    for line in lines {
        let (body, ending) = match line.strip_suffix('\n') {
            Some(body) => body.strip_suffix('\r').map_or((body, r"\n"), |body| (body, r"\r\n")),
            None => (*line, ""),
        };
        text.extend([&*sanitize::visible(body), ending, "\n"]);
    }
    text
}

/// Byte ranges on each side. There are none if most of the text changed, since emphasis on everything says nothing.
fn changed_words(old: &str, new: &str, deadline: Instant) -> (Vec<Range<usize>>, Vec<Range<usize>>) {
    let (changed, kept): (Vec<Run>, Vec<Run>) = runs(old, new, deadline).into_iter().partition(|run| run.changed);
    let ink = |text: &str| text.split_whitespace().map(str::len).sum::<usize>();
    let kept_ink: usize = kept.into_iter().map(|run| ink(&old[run.old])).sum();
    if kept_ink * 4 < ink(old).max(ink(new)) {
        return Default::default();
    }
    changed.into_iter().map(|run| (run.old, run.new)).unzip()
}

#[cfg(test)]
mod tests;
