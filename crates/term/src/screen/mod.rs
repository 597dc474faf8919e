//! The inline screen: history goes into the terminal's own scrollback, and a live area below it is redrawn in place.
//!
//! Every move is relative to the cursor, which is the one position that terminals carry through a resize.

mod cover;
#[cfg(test)]
mod tests;
mod text;

use std::fmt::{self, Write};

pub use cover::Cover;

use crate::Line;

const BEGIN: &str = "\x1b[?2026h\x1b[?25l";
const END: &str = "\x1b[?25h\x1b[?2026l";
/// The whole row, before it is written: tmux reflows by the most cells that a row has held since it was last empty.
const ERASE_ROW: &str = "\r\x1b[K";
/// From the second column: tmux takes an erase from the top left corner as a cue to copy the screen into its history.
const ERASE_BELOW: &str = "\r\x1b[C\x1b[J";

pub struct Screen {
    columns: usize,
    rows: usize,
    colour: bool,
    reflows: bool,
    resized: bool,
    /// How often the terminal has wrapped `shown` anew.
    reflow_count: usize,
    /// The live area as printed; empty if there is none.
    shown: Vec<Line>,
    /// The terminal's cursor, within `shown`.
    cursor: (usize, usize),
    output: String,
}

impl Screen {
    pub fn new(columns: usize, rows: usize, colour: bool) -> Self {
        let (columns, rows) = (columns.max(1), rows.max(1));
        let (shown, output) = Default::default();
        Self { columns, rows, colour, reflows: true, resized: false, reflow_count: 0, shown, cursor: (0, 0), output }
    }

    /// Says whether the terminal wraps its rows anew when it narrows, as is assumed. See [`crate::tty::reflows`].
    #[must_use]
    pub fn reflowing(self, reflows: bool) -> Self {
        Self { reflows, ..self }
    }

    /// The bytes that print `history` for good, show `live` below it, and put the cursor at `caret` (a row of `live`
    /// and a cell). They must all be written, as the next frame builds on them.
    pub fn frame(&mut self, history: &[Line], live: &[Line], caret: (usize, usize)) -> &[u8] {
        let (live, caret) = self.fit(live, caret);
        self.output.clear();
        let afresh = self.resized || self.shown.is_empty() || !history.is_empty();
        if afresh || live != self.shown || caret != self.cursor {
            self.output += BEGIN;
            if afresh {
                self.erase_live();
            }
            self.print_history(history);
            self.update(live);
            self.move_to_row(caret.0);
            self.write(format_args!("\x1b[{}G{END}", caret.1 + 1));
            self.cursor = caret;
        }
        self.output.as_bytes()
    }

    /// The bytes that print `history` where there is no live area. They may be kept and written later.
    pub fn history(&mut self, history: &[Line]) -> &[u8] {
        self.output.clear();
        self.print_history(history);
        self.output.as_bytes()
    }

    /// A painter for the whole window at its present size.
    pub fn cover(&self) -> Cover {
        Cover::new(self.columns, self.rows, self.colour)
    }

    /// To be called for each change of size. The next frame repaints the live area, which it finds by working out how
    /// the terminal reflowed it, so that frame should wait until the size has settled: tmux reports a change up to
    /// 250 ms after making it. Live rows that a resize pushes off the top of the window stay in the scrollback.
    pub fn resize(&mut self, columns: usize, rows: usize) {
        self.reflow_count += usize::from(self.reflows && columns.max(1) != self.columns);
        (self.columns, self.rows, self.resized) = (columns.max(1), rows.max(1), true);
    }

    /// The bytes that erase the live area and leave the cursor where it began. The next frame starts wherever the
    /// cursor then is.
    pub fn clear_live(&mut self) -> &[u8] {
        self.output.clear();
        if !self.shown.is_empty() {
            self.erase_live();
        }
        self.output.as_bytes()
    }

    /// As much of the bottom of `live` as the window holds, unless that would hide the caret.
    fn fit(&self, live: &[Line], (row, column): (usize, usize)) -> (Vec<Line>, (usize, usize)) {
        let row = row.min(live.len().saturating_sub(1));
        let top = live.len().saturating_sub(self.rows).min(row);
        let visible = live[top..].iter().take(self.rows);
        let mut rows: Vec<_> = visible.map(|line| text::row(line, self.columns, self.colour)).collect();
        if rows.is_empty() {
            rows.push(Line::default());
        }
        (rows, (row - top, column.min(self.columns - 1)))
    }

    fn erase_live(&mut self) {
        if self.reflow_count > 0 && !self.shown.is_empty() {
            self.cursor.0 = text::rows_above_caret(&self.shown, self.cursor, self.columns, self.reflow_count);
        }
        self.move_to_row(0);
        self.output.extend([ERASE_BELOW, ERASE_ROW]);
        self.shown.clear();
        (self.resized, self.reflow_count) = (false, 0);
    }

    fn update(&mut self, live: Vec<Line>) {
        if live.len() < self.shown.len() {
            self.move_to_row(live.len());
            self.output.extend([ERASE_BELOW, ERASE_ROW]);
        }
        for (index, row) in live.iter().enumerate() {
            if self.shown.get(index) == Some(row) {
                continue;
            }
            self.move_to_row(index);
            self.output += ERASE_ROW;
            text::print_row(&mut self.output, row);
        }
        self.shown = live;
    }

    fn move_to_row(&mut self, row: usize) {
        let from = std::mem::replace(&mut self.cursor.0, row);
        if row < from {
            self.write(format_args!("\x1b[{}A", from - row));
        }
        // A line feed scrolls at the bottom of the window, which is how the live area grows.
        self.output.extend((from..row).map(|_| "\r\n"));
    }

    fn print_history(&mut self, history: &[Line]) {
        for line in history {
            text::print(&mut self.output, &text::printable(line, self.colour));
            self.output += "\r\n";
        }
    }

    fn write(&mut self, text: fmt::Arguments) {
        self.output.write_fmt(text).expect("a string takes any text");
    }
}
