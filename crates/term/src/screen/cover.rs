//! The whole window, as on the alternate screen. Only the rows that changed are written.

use super::{ERASE_ROW, text};
use crate::Line;

/// It knows one size, so a resize needs a new one.
pub struct Cover {
    columns: usize,
    colour: bool,
    /// Each row as printed, once it has been.
    shown: Vec<Option<Line>>,
    caret: Option<(usize, usize)>,
}

impl Cover {
    pub(super) fn new(columns: usize, rows: usize, colour: bool) -> Self {
        Self { columns, colour, shown: vec![None; rows], caret: None }
    }

    /// What shows `rows` from the top of the window. The cursor is hidden unless there is a `caret`.
    pub fn frame(&mut self, rows: &[Line], caret: Option<(usize, usize)>) -> String {
        let mut changes = String::new();
        for (index, shown) in self.shown.iter_mut().enumerate() {
            let row = rows.get(index).map(|row| text::row(row, self.columns, self.colour)).unwrap_or_default();
            if shown.as_ref() != Some(&row) {
                changes += &format!("\x1b[{}H{ERASE_ROW}", index + 1);
                text::print_row(&mut changes, shown.insert(row));
            }
        }
        if std::mem::replace(&mut self.caret, caret) == caret && changes.is_empty() {
            return changes;
        }
        let cursor = caret.map(|(row, column)| format!("\x1b[{};{}H\x1b[?25h", row + 1, column + 1));
        format!("{}{changes}{}\x1b[?2026l", super::BEGIN, cursor.unwrap_or_default())
    }
}
