//! Markdown that is rendered as it streams in.
//!
//! A CommonMark parser needs the whole document, and lets late text change early text. Rows in scrollback cannot
//! change, so blocks are followed here a line at a time and only inline markup is left to the parser. Every decision
//! depends on the text alone and never on how it arrived, which is why any chunking renders the same.

mod blocks;
mod inline;
mod page;
mod prose;
mod syntax;
mod table;

use crate::sanitize::{Filter, Token};
use crate::wrap::chop;
use crate::{Line, Theme};
use blocks::{Blocks, MAX_ROW_BYTES};

/// A longer line of prose is passed on in parts of this size.
const PART_BYTES: usize = 512;

/// Prose comes back wrapped to the width. A line of code comes back whole, tabs included, for the terminal to wrap.
pub fn render(source: &str, width: usize, theme: &Theme) -> Vec<Line> {
    let mut stream = Stream::new(width, theme);
    let mut lines = stream.push(source);
    lines.extend(stream.finish());
    lines
}

/// One reply. It sanitises its input, and holds only the text that is not yet final.
pub struct Stream {
    filter: Filter,
    lines: Lines,
}

impl Stream {
    pub fn new(width: usize, theme: &Theme) -> Self {
        let lines = Lines { blocks: Blocks::new(width, theme), partial: String::new(), is_continued: false };
        Self { filter: Filter::default(), lines }
    }

    /// Returns the lines that are now final.
    pub fn push(&mut self, piece: &str) -> Vec<Line> {
        self.filter.feed(piece, |token| {
            if let Token::Text(text) = token {
                self.lines.push(text);
            }
        });
        self.lines.blocks.page.take_rows()
    }

    /// The last rows of what is not yet final, as it looks so far. None is wider than the width, not even code.
    pub fn tail(&self, max_rows: usize) -> Vec<Line> {
        let Lines { blocks, partial, is_continued } = &self.lines;
        let width = blocks.page.width;
        let mut blocks = blocks.clone();
        // Only a line of code grows past this. Its start is dropped in steps, so that the rest holds still.
        let excess = partial.len().saturating_sub(MAX_ROW_BYTES) / MAX_ROW_BYTES * MAX_ROW_BYTES;
        if *is_continued || excess > 0 {
            blocks.more(&partial[partial.floor_char_boundary(excess)..]);
        } else if !syntax::is_undecided(partial) {
            blocks.line(partial);
        }
        let lines = blocks.preview();
        let last_first = lines.iter().rev().flat_map(|line| chop(line, width).into_iter().rev());
        let mut rows: Vec<_> = last_first.take(max_rows).collect();
        rows.reverse();
        rows
    }

    /// Applies to what is not yet final.
    pub fn set_width(&mut self, width: usize) {
        self.lines.blocks.page.width = width;
    }

    /// Returns the remaining lines.
    pub fn finish(mut self) -> Vec<Line> {
        if !self.lines.partial.is_empty() {
            self.lines.push("\n");
        }
        self.lines.blocks.finish()
    }
}

/// Gathers clean text into lines, and into parts of the lines that are too long to wait for.
struct Lines {
    blocks: Blocks,
    partial: String,
    /// Whether the start of this line has been passed on.
    is_continued: bool,
}

impl Lines {
    fn push(&mut self, text: &str) {
        for (index, mut text) in text.split('\n').enumerate() {
            if index > 0 {
                self.pass_on(self.partial.len());
                self.is_continued = false;
            }
            while !text.is_empty() {
                let (step, rest) = text.split_at(text.floor_char_boundary(PART_BYTES));
                self.partial.push_str(step);
                self.pass_on_full_parts();
                text = rest;
            }
        }
    }

    fn pass_on_full_parts(&mut self) {
        while self.partial.len() > PART_BYTES {
            let start = &self.partial[..self.partial.floor_char_boundary(PART_BYTES)];
            let size = if self.is_continued { PART_BYTES } else { self.blocks.bytes_needed(start).max(PART_BYTES) };
            if self.partial.len() <= size {
                break;
            }
            self.pass_on(self.partial.floor_char_boundary(size));
            self.is_continued = true;
        }
    }

    fn pass_on(&mut self, end: usize) {
        let text = &self.partial[..end];
        if self.is_continued {
            self.blocks.more(text)
        } else {
            self.blocks.line(text)
        }
        self.partial.drain(..end);
    }
}

#[cfg(test)]
mod tests;
