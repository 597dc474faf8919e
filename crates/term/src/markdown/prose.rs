//! A paragraph or heading, written out as it grows.

use std::mem;

use anstyle::Style;

use super::inline;
use super::page::Page;
use crate::Line;
use crate::wrap::wrap;

/// Text is written out once this much is waiting.
const HELD: Extent = Extent { bytes: 400, lines: 6 };
/// How long a marker such as `**` holds text back while it waits for its other half.
const PATIENCE: Extent = Extent { bytes: 2048, lines: 16 };

struct Extent {
    bytes: usize,
    lines: usize,
}

#[derive(Clone)]
pub struct Prose {
    style: Style,
    source: String,
    /// The start of the row that `source` continues.
    open_row: Line,
}

impl Prose {
    pub fn new(source: &str, style: Style) -> Self {
        Self { style, source: source.into(), open_row: Line::default() }
    }

    pub fn append(&mut self, text: &str, page: &mut Page) {
        self.write_settled(page);
        self.source.push_str(text);
    }

    /// The last line, if all of it is still held.
    pub fn last_line(&self) -> Option<&str> {
        self.source.rsplit_once('\n').map(|(_, line)| line).or(self.only_line())
    }

    pub fn only_line(&self) -> Option<&str> {
        (self.open_row.spans.is_empty() && !self.source.contains('\n')).then_some(&self.source)
    }

    pub fn drop_last_line(&mut self) {
        self.source.truncate(self.source.rfind('\n').unwrap_or(0));
    }

    /// Guesses the closing markers that have yet to arrive, so that the opening ones do not flash by.
    pub fn close_markers(&mut self) {
        let closers = inline::missing_closers(&self.source);
        if !closers.is_empty() {
            self.source.truncate(self.source.trim_end().trim_end_matches(['*', '`']).len());
            self.source.push_str(&inline::missing_closers(&self.source));
        }
    }

    pub fn finish(mut self, page: &mut Page) {
        self.write(self.source.len(), page);
        if !self.open_row.is_blank() {
            page.write(self.open_row);
        }
    }

    fn write_settled(&mut self, page: &mut Page) {
        if self.start_of_last(HELD) == 0 {
            return;
        }
        let overdue = self.start_of_last(PATIENCE);
        match inline::last_safe_cut(&self.source, overdue) {
            Some(cut) if cut >= overdue => self.write(cut, page),
            _ if overdue > 0 => self.write(self.source.len(), page),
            _ => {}
        }
        // Only text without width can make one row this long.
        if self.open_row.text().len() > PATIENCE.bytes {
            page.write(mem::take(&mut self.open_row));
        }
    }

    fn start_of_last(&self, extent: Extent) -> usize {
        let by_bytes = self.source.floor_char_boundary(self.source.len().saturating_sub(extent.bytes));
        let by_lines = self.source.rmatch_indices('\n').nth(extent.lines).map_or(0, |(offset, _)| offset);
        by_bytes.max(by_lines)
    }

    fn write(&mut self, end: usize, page: &mut Page) {
        let rendered = inline::render(&self.source[..end], self.style, &page.theme);
        let mut rows = wrap(&mem::take(&mut self.open_row).join(rendered), page.room());
        self.open_row = rows.pop().unwrap_or_default();
        rows.into_iter().for_each(|row| page.write(row));
        self.source.drain(..end);
    }
}
