//! Undo and redo, as the edits that reverse each step.

use std::collections::VecDeque;
use std::ops::Range;

use super::Draft;

const MAX_STEPS: usize = 1000;
const MAX_BYTES: usize = 8 << 20;

/// Puts `content` in place of `range`.
pub struct Change {
    pub range: Range<usize>,
    pub content: Draft,
    /// Where the caret is afterwards.
    pub caret: usize,
}

#[derive(Default)]
pub struct History {
    pub undo: VecDeque<Change>,
    pub redo: Vec<Change>,
}

impl History {
    /// Keeps the reverse of an edit. With `joins`, it is part of the last step if it carries on where that stopped.
    pub fn record(&mut self, mut reverse: Change, joins: bool) {
        self.redo.clear();
        let deleted = reverse.range.is_empty();
        match self.undo.back_mut().filter(|_| joins) {
            Some(last) if last.range.end == reverse.range.start => {
                last.range.end = reverse.range.end;
                last.content.append(&reverse.content);
            }
            Some(last) if deleted && last.range.start == reverse.range.start + reverse.content.folded().len() => {
                reverse.content.append(&last.content);
                (last.range, last.content) = (reverse.range, reverse.content);
            }
            _ => self.undo.push_back(reverse),
        }
        self.forget_oldest();
    }

    /// The last step stays, however large.
    fn forget_oldest(&mut self) {
        let mut bytes = 0;
        let affordable = self.undo.iter().rev().take(MAX_STEPS).take_while(|step| {
            bytes += step.content.weight();
            bytes <= MAX_BYTES
        });
        let excess = self.undo.len() - affordable.count().max(1);
        self.undo.drain(..excess);
    }
}
