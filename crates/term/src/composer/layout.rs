//! The rows of a draft. They are kept between edits, so that a keystroke wraps only the text around it.

use std::borrow::Cow;
use std::collections::HashMap;
use std::ops::Range;

use unicode_linebreak::linebreaks;
use unicode_segmentation::UnicodeSegmentation;

use super::draft::Chip;
use super::draft::{Draft, Size};
use super::motion;
use crate::line::{self, TAB_STOP};
use crate::{Line, Style, Theme, sanitize, wrap};

/// An edit can shift every later row of its line. This far past it the rest is left as it was, which costs one short
/// row in a line that is longer than any window.
const MAX_SHIFTED_ROWS: usize = 100;

pub struct Layout {
    width: usize,
    labels: HashMap<Size, String>,
    /// The offset of each row, ascending from 0. The last may be the end of the text: a row for the caret alone.
    starts: Vec<usize>,
}

/// A cluster or a chip as it is drawn.
struct Glyph<'a> {
    at: usize,
    text: Cow<'a, str>,
    cells: usize,
    kind: Kind,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Text,
    Chip,
    /// Shown in place of something that must not, or would not, be seen as it is.
    Symbol,
    /// The end of a line or of the text. It takes a cell, as the caret can stand there.
    End,
}

impl Default for Layout {
    fn default() -> Self {
        Self { width: 80, labels: HashMap::new(), starts: vec![0] }
    }
}

impl Layout {
    pub fn fit(&mut self, draft: &Draft, width: usize, chip_label: &dyn Fn(usize, usize) -> String) {
        let sizes = draft.chips().iter().map(|(_, chip)| chip.size);
        let labels: HashMap<_, _> = sizes.map(|size| (size, chip_label(size.lines, size.chars))).collect();
        let relabelled = labels.iter().any(|(size, label)| self.labels.get(size) != Some(label));
        self.labels = labels;
        if relabelled || width != self.width {
            self.width = width;
            self.starts = std::iter::successors(Some(0), |&start| self.next_row(draft, start)).collect();
        }
    }

    /// Follows an edit that put `length` bytes in place of `replaced`.
    pub fn edited(&mut self, draft: &Draft, replaced: Range<usize>, length: usize) {
        // Where a row ends can depend on all of the next row and the first cluster of the one after.
        let first = self.row_of(replaced.start.saturating_sub(1)).saturating_sub(2);
        let old = self.starts.split_off(first + 1);
        let later = old.into_iter().filter(|&start| start > replaced.end);
        let mut later = later.map(|start| start - replaced.len() + length).peekable();
        let mut start = self.starts[first];
        let mut shifted = 0;
        while let Some(next) = self.next_row(draft, start) {
            let may_cut = shifted >= MAX_SHIFTED_ROWS;
            while later.next_if(|&old| old < next && !(may_cut && is_edge(draft.folded(), old))).is_some() {
                shifted += 1;
            }
            if later.peek().is_some_and(|&old| old <= next) {
                return self.starts.extend(later);
            }
            self.starts.push(next);
            start = next;
        }
    }

    pub fn rows(&self) -> usize {
        self.starts.len()
    }

    /// The row and cell of an offset.
    pub fn position(&self, draft: &Draft, offset: usize) -> (usize, usize) {
        let row = self.row_of(offset);
        (row, self.row(draft, row).take_while(|glyph| glyph.at < offset).map(|glyph| glyph.cells).sum())
    }

    /// The offset at `column` of `row`, or the nearest to its left.
    pub fn offset(&self, draft: &Draft, row: usize, column: usize) -> usize {
        let mut cells = 0;
        let reached = self.row(draft, row).take_while(|glyph| {
            cells += glyph.cells;
            cells - glyph.cells <= column
        });
        reached.last().map_or(self.starts[row], |glyph| glyph.at)
    }

    pub fn draw(&self, draft: &Draft, row: usize, theme: &Theme) -> Line {
        let line = self.row(draft, row).fold(Line::default(), |line, glyph| match glyph.kind {
            Kind::Text | Kind::End => line.with(glyph.text, Style::new()),
            Kind::Chip => line.with(glyph.text, theme.accent),
            Kind::Symbol => line.with(glyph.text, theme.muted),
        });
        if line.width() > self.width { wrap::truncate(&line, self.width) } else { line }
    }

    fn row_of(&self, offset: usize) -> usize {
        self.starts.partition_point(|&start| start <= offset) - 1
    }

    fn row<'a>(&'a self, draft: &'a Draft, row: usize) -> impl Iterator<Item = Glyph<'a>> {
        let end = self.starts.get(row + 1).copied().unwrap_or(usize::MAX);
        self.glyphs(draft, self.starts[row]).take_while(move |glyph| glyph.at < end)
    }

    /// The start of the row after the one at `start`, unless that is the last.
    fn next_row(&self, draft: &Draft, start: usize) -> Option<usize> {
        let text = draft.folded();
        let mut cells = 0;
        let mut after_chip = start;
        for glyph in self.glyphs(draft, start) {
            cells += glyph.cells;
            let end = || motion::right(text, glyph.at);
            match (glyph.kind, cells > self.width && glyph.at > start) {
                (Kind::End | Kind::Chip, true) => return Some(glyph.at),
                (Kind::Text | Kind::Symbol, true) => {
                    let word = last_word_start(&text[after_chip..end()]).map(|word| after_chip + word);
                    return word.or((after_chip > start).then_some(after_chip)).or(Some(glyph.at));
                }
                (Kind::End, false) => return (glyph.at < text.len()).then(end),
                (Kind::Chip, false) => after_chip = end(),
                (Kind::Text | Kind::Symbol, false) => {}
            }
        }
        None
    }

    /// From the start of a row onwards.
    fn glyphs<'a>(&'a self, draft: &'a Draft, start: usize) -> impl Iterator<Item = Glyph<'a>> {
        let text = &draft.folded()[start..];
        let mut column = 0;
        text.grapheme_indices(true).chain([(text.len(), "\n")]).map(move |(offset, cluster)| {
            let at = start + offset;
            let (text, kind) = match (cluster, draft.chip_at(at)) {
                (_, Some(Chip { attachment: Some(file), .. })) => {
                    let name = crate::sanitize::visible(&file.name).replace(['\n', '\t'], " ");
                    (format!("[{name}] ").into(), Kind::Chip)
                }
                (_, Some(chip)) => (self.labels.get(&chip.size).map_or("…", String::as_str).into(), Kind::Chip),
                ("\n" | "\r\n", _) => ("".into(), Kind::End),
                ("\t", _) => (" ".repeat((TAB_STOP - column % TAB_STOP).min(self.width)).into(), Kind::Text),
                _ => match sanitize::visible(cluster) {
                    Cow::Owned(symbol) => (symbol.into(), Kind::Symbol),
                    _ if line::width(cluster) == 0 => ("◌".into(), Kind::Symbol),
                    text => (text, Kind::Text),
                },
            };
            let cells = line::width(&text).max(1);
            column += cells;
            Glyph { at, text, cells, kind }
        })
    }
}

fn last_word_start(text: &str) -> Option<usize> {
    let words: Vec<_> = linebreaks(text).map(|(word, _)| word).collect();
    words.into_iter().rfind(|&word| word < text.len() && is_edge(text, word))
}

fn is_edge(text: &str, offset: usize) -> bool {
    motion::snap(text, offset) == offset
}
