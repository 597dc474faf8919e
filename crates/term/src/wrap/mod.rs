//! Fits lines to a width, by cells and on grapheme edges.
//!
//! Rows come back without tabs or line breaks. A row is wider than asked only when a single cluster is.

use std::mem;
use std::ops::Range;

use anstyle::Style;
use unicode_linebreak::linebreaks;
use unicode_segmentation::UnicodeSegmentation;

use crate::line::{self, Line, TAB_STOP};

/// Breaks between words, between Chinese characters and at `\n`. There is always at least one row.
pub fn wrap(line: &Line, width: usize) -> Vec<Line> {
    let line = line.clone().expand_tabs();
    let text = line.text();
    if line.width() <= width && !text.contains('\n') {
        return vec![line];
    }
    let mut breaks = word_starts(&text).peekable();
    let mut rows = Vec::new();
    // Offsets are paired with the cells before them.
    let (mut row, mut word, mut here) = ((0, 0), (0, 0), (0, 0));
    let mut ink_end = 0;
    for (cluster, _) in clusters(&line, usize::MAX) {
        while let Some(start) = breaks.next_if(|&start| start <= here.0) {
            if start == here.0 && ink_end > row.0 {
                word = here;
            }
        }
        let next = (here.0 + cluster.len(), here.1 + line::width(cluster));
        if cluster == "\n" {
            rows.push(row.0..here.0);
            (row, word) = (next, next);
        } else if cluster != " " {
            // Before the word and then, if it is longer than a row, within it.
            for cut in [word, here] {
                if next.1 - row.1 > width && cut.1 > row.1 {
                    rows.push(row.0..cut.0);
                    (row, word) = (cut, cut);
                }
            }
            ink_end = next.0;
        }
        here = next;
    }
    rows.push(row.0..here.0);
    let trimmed = |row: Range<usize>| row.start..row.start + text[row].trim_end_matches(' ').len();
    slices(&line, rows.into_iter().map(trimmed))
}

/// Wraps `line` after `prefix`, and indents the following rows by as much.
pub fn hang(prefix: &Line, line: &Line, width: usize) -> Vec<Line> {
    let indent = Line::plain(" ".repeat(prefix.width()));
    let rows = wrap(line, width.saturating_sub(prefix.width())).into_iter().enumerate();
    rows.map(|(index, row)| match index {
        0 => prefix.clone().join(row),
        _ if row.spans.is_empty() => row,
        _ => indent.clone().join(row),
    })
    .collect()
}

/// One row, which ends with `…` if the line was longer. Tabs and line breaks become single spaces.
pub fn truncate(line: &Line, width: usize) -> Line {
    /// More than the longest emoji needs. It bounds the work on text that has no width.
    const BYTES_PER_CELL: usize = 64;
    let budget = width.saturating_mul(BYTES_PER_CELL);
    let mut row = Line::default();
    // The cluster that fills the row gives way to the ellipsis if more follows.
    let mut last = Line::default();
    let (mut cells, mut bytes) = (0, 0);
    for (cluster, style) in clusters(line, budget.saturating_add(BYTES_PER_CELL)) {
        let cluster = if matches!(cluster, "\t" | "\n") { " " } else { cluster };
        cells += line::width(cluster);
        bytes += cluster.len();
        if cells > width || bytes > budget {
            return if width == 0 { row } else { row.with("…", style) };
        }
        if cells < width { &mut row } else { &mut last }.push(cluster, style);
    }
    row.join(last)
}

/// The rows that a terminal would make of the line: a wide cluster that does not fit moves down, and a tab stops at
/// the last column.
pub fn chop(line: &Line, width: usize) -> Vec<Line> {
    let mut rows = Vec::new();
    let mut row = Line::default();
    let mut column: usize = 0;
    for (cluster, style) in clusters(line, usize::MAX) {
        if cluster == "\t" {
            let stop = (column + 1).next_multiple_of(TAB_STOP).min(width.saturating_sub(1)).max(column);
            row.push(" ".repeat(stop - column), style);
            column = stop;
            continue;
        }
        let cells = line::width(cluster);
        if cluster == "\n" || (column > 0 && cells > 0 && column + cells > width) {
            rows.push(mem::take(&mut row));
            column = 0;
        }
        if cluster != "\n" {
            row.push(cluster, style);
            column += cells;
        }
    }
    rows.push(row);
    rows
}

/// The line's clusters, looking no further than `max_bytes` into any span.
fn clusters(line: &Line, max_bytes: usize) -> impl Iterator<Item = (&str, Style)> {
    line.spans.iter().flat_map(move |span| {
        let text = &span.text[..span.text.floor_char_boundary(max_bytes)];
        text.graphemes(true).map(|cluster| (cluster, span.style))
    })
}

/// Unicode's break opportunities, less those inside paths, flags and addresses.
fn word_starts(text: &str) -> impl Iterator<Item = usize> {
    let ascii_ink = |offset: usize| text.as_bytes().get(offset).is_some_and(u8::is_ascii_graphic);
    linebreaks(text).map(|(offset, _)| offset).filter(move |&offset| !(ascii_ink(offset) && ascii_ink(offset - 1)))
}

/// The parts of `line` at ascending byte ranges of its text.
fn slices(line: &Line, ranges: impl Iterator<Item = Range<usize>>) -> Vec<Line> {
    let mut spans = line.spans.iter().peekable();
    let mut span_start = 0;
    let slice = |range: Range<usize>| {
        let mut row = Line::default();
        while let Some(span) = spans.peek() {
            let within = |offset: usize| offset.saturating_sub(span_start).min(span.text.len());
            row.push(&span.text[within(range.start)..within(range.end)], span.style);
            if span_start + span.text.len() > range.end {
                break;
            }
            span_start += span.text.len();
            spans.next();
        }
        row
    };
    ranges.map(slice).collect()
}

#[cfg(test)]
mod tests;
