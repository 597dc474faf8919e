//! The multi-line editor for a prompt. It edits by grapheme, and a large paste is one chip.

mod draft;
mod layout;
mod motion;
#[cfg(test)]
mod tests;
mod undo;

use std::mem;
use std::ops::Range;

use crate::{Line, Theme};
use draft::Size;
pub use draft::{Attachment, Draft};
use layout::Layout;
use undo::{Change, History};

/// A paste that is larger in either way becomes a chip.
const LARGEST_INLINE_PASTE: Size = Size { lines: 12, chars: 1000 };

#[derive(Default)]
pub struct Composer {
    draft: Draft,
    caret: usize,
    revision: u64,
    run: Run,
    killed: Draft,
    history: History,
    layout: Layout,
    /// The first row in view.
    top: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edit {
    Left,
    Right,
    Up,
    Down,
    WordLeft,
    WordRight,
    LineStart,
    LineEnd,
    Backspace,
    Delete,
    DeleteWordBack,
    DeleteWordForward,
    KillToStart,
    KillToEnd,
    Yank,
    Transpose,
    Newline,
    Undo,
    Redo,
    /// The chip at the caret, or else the nearest.
    ExpandChip,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct View {
    pub rows: Vec<Line>,
    /// A row of `rows` and a cell.
    pub caret: (usize, usize),
    pub hidden_above: usize,
    pub hidden_below: usize,
}

/// What the last action was, where the next may continue it.
#[derive(Clone, Copy, Default, PartialEq)]
enum Run {
    #[default]
    None,
    Typing,
    Deleting,
    Killing,
    /// Up and Down aim for the column that they started from.
    Vertical(usize),
}

impl Composer {
    /// Typed text. Undo takes it back a word at a time.
    pub fn insert(&mut self, text: &str) {
        let ends_word = |c: char| c.is_whitespace() || "，。；！？".contains(c);
        let new_word = self.draft.folded()[..self.caret].ends_with(ends_word) && !text.starts_with(ends_word);
        if new_word {
            self.run = Run::None;
        }
        self.edit(self.caret..self.caret, text.into(), Run::Typing);
    }

    pub fn paste(&mut self, text: &str) {
        let size = Size::of(text);
        let large = size.lines > LARGEST_INLINE_PASTE.lines || size.chars > LARGEST_INLINE_PASTE.chars;
        self.put(if large { Draft::chip(text.to_owned()) } else { text.into() });
    }

    pub fn attach(&mut self, attachment: Attachment) {
        self.put(Draft::attached(attachment));
    }

    /// The text from the last chip, or from the start, up to the caret; and whether other text lies before it.
    pub fn before_caret(&self) -> (&str, bool) {
        let earlier = self.draft.chips().iter().take_while(|(at, _)| *at < self.caret);
        let start = earlier.clone().last().map_or(0, |(at, _)| at + 1);
        let is_alone = start == earlier.filter(|(_, chip)| chip.attachment.is_some()).count();
        (&self.draft.folded()[start..self.caret], !is_alone)
    }

    /// Puts `text` in place of the last `bytes` of [`Self::before_caret`].
    pub fn complete(&mut self, bytes: usize, text: &str) {
        self.edit(self.caret - bytes..self.caret, text.into(), Run::None);
    }

    /// Returns false if there was nothing to do, such as Up on the first row.
    pub fn apply(&mut self, edit: Edit) -> bool {
        let (draft, text, at) = (&self.draft, self.draft.folded(), self.caret);
        match edit {
            Edit::Left => self.go(motion::left(text, at)),
            Edit::Right => self.go(motion::right(text, at)),
            Edit::Up => self.go_vertically(-1),
            Edit::Down => self.go_vertically(1),
            Edit::WordLeft => self.go(motion::word_left(draft, at)),
            Edit::WordRight => self.go(motion::word_right(draft, at)),
            Edit::LineStart => self.go(motion::line_start(text, at)),
            Edit::LineEnd => self.go(motion::line_end(text, at)),
            Edit::Backspace => self.edit(motion::left(text, at)..at, Draft::default(), Run::Deleting),
            Edit::Delete => self.edit(at..motion::right(text, at), Draft::default(), Run::Deleting),
            Edit::DeleteWordBack => self.kill(motion::word_left(draft, at)..at),
            Edit::DeleteWordForward => self.kill(at..motion::word_right(draft, at)),
            // At the edge of a line these take the line break, so that repeating them clears the draft.
            Edit::KillToStart => self.kill(motion::line_start(text, at).min(motion::left(text, at))..at),
            Edit::KillToEnd => self.kill(at..motion::line_end(text, at).max(motion::right(text, at))),
            Edit::Yank => self.put(self.killed.clone()),
            Edit::Transpose => self.transpose(),
            Edit::Newline => self.put("\n".into()),
            Edit::Undo => self.undo().is_some(),
            Edit::Redo => self.redo().is_some(),
            Edit::ExpandChip => self.expand_chip(),
        }
    }

    /// With every chip expanded.
    pub fn text(&self) -> String {
        self.draft.text()
    }

    pub fn is_empty(&self) -> bool {
        self.draft.is_empty()
    }

    pub fn has_chips(&self) -> bool {
        self.draft.chips().iter().any(|(_, chip)| chip.attachment.is_none())
    }

    /// Changes exactly when [`Self::draft`] does.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub fn draft(&self) -> Draft {
        self.draft.clone()
    }

    /// One undo step, which leaves the caret at the end.
    pub fn replace(&mut self, draft: Draft) {
        self.edit(0..self.draft.folded().len(), draft, Run::None);
    }

    pub fn clear(&mut self) {
        self.replace(Draft::default());
    }

    /// At least one row, scrolled to the caret. `chip_label` is given a chip's lines and characters.
    pub fn view(
        &mut self,
        width: usize,
        max_rows: usize,
        theme: &Theme,
        chip_label: &dyn Fn(usize, usize) -> String,
    ) -> View {
        self.layout.fit(&self.draft, width.max(1), chip_label);
        let total = self.layout.rows();
        let height = max_rows.clamp(1, total);
        let (row, column) = self.layout.position(&self.draft, self.caret);
        self.top = self.top.clamp((row + 1).saturating_sub(height), row).min(total - height);
        View {
            rows: (self.top..self.top + height).map(|row| self.layout.draw(&self.draft, row, theme)).collect(),
            caret: (row - self.top, column),
            hidden_above: self.top,
            hidden_below: total - self.top - height,
        }
    }

    fn go(&mut self, to: usize) -> bool {
        self.run = Run::None;
        mem::replace(&mut self.caret, to) != to
    }

    fn go_vertically(&mut self, rows: isize) -> bool {
        let (row, column) = self.layout.position(&self.draft, self.caret);
        let Some(row) = row.checked_add_signed(rows).filter(|&row| row < self.layout.rows()) else { return false };
        let goal = if let Run::Vertical(goal) = self.run { goal } else { column };
        self.caret = self.layout.offset(&self.draft, row, goal);
        self.run = Run::Vertical(goal);
        true
    }

    fn put(&mut self, content: Draft) -> bool {
        self.edit(self.caret..self.caret, content, Run::None)
    }

    /// Kills in a row are yanked back as one.
    fn kill(&mut self, range: Range<usize>) -> bool {
        if range.is_empty() {
            return false;
        }
        if self.run != Run::Killing {
            self.killed = Draft::default();
        }
        let side = if range.start < self.caret { 0 } else { self.killed.folded().len() };
        self.killed.splice(side..side, &self.draft.slice(range.clone()));
        self.edit(range, Draft::default(), Run::Killing)
    }

    /// Swaps the clusters around the caret, or the last two of the line.
    fn transpose(&mut self) -> bool {
        let text = self.draft.folded();
        let middle =
            if motion::line_end(text, self.caret) == self.caret { motion::left(text, self.caret) } else { self.caret };
        let (start, end) = (motion::left(text, middle), motion::right(text, middle));
        if start == middle || text[start..end].contains('\n') {
            return false;
        }
        let mut swapped = self.draft.slice(middle..end);
        swapped.append(&self.draft.slice(start..middle));
        let before = self.caret;
        self.edit(start..end, swapped, Run::None) || self.caret != before
    }

    fn expand_chip(&mut self) -> bool {
        let distance = |at: usize| if at < self.caret { self.caret - at - 1 } else { at - self.caret };
        let pastes = self.draft.chips().iter().filter(|(_, chip)| chip.attachment.is_none());
        let Some((at, chip)) = pastes.min_by_key(|(at, _)| distance(*at)) else { return false };
        self.edit(*at..at + 1, chip.text.as_str().into(), Run::None)
    }

    fn undo(&mut self) -> Option<()> {
        let change = self.history.undo.pop_back()?;
        let reverse = self.change(change);
        self.history.redo.push(reverse);
        Some(())
    }

    fn redo(&mut self) -> Option<()> {
        let change = self.history.redo.pop()?;
        let reverse = self.change(change);
        self.history.undo.push_back(reverse);
        Some(())
    }

    /// Leaves the caret after `content`, and returns whether the draft changed.
    fn edit(&mut self, range: Range<usize>, content: Draft, run: Run) -> bool {
        let caret = range.start + content.folded().len();
        if range.end == caret && self.draft.slice(range.clone()) == content {
            self.go(caret);
            return false;
        }
        let joins = run == self.run && matches!(run, Run::Typing | Run::Deleting);
        let reverse = self.change(Change { range, content, caret });
        self.history.record(reverse, joins);
        self.run = run;
        true
    }

    /// The one place where the draft changes. Returns the change that reverses it.
    fn change(&mut self, Change { range, content, caret }: Change) -> Change {
        let length = content.folded().len();
        let reverse = Change {
            range: range.start..range.start + length,
            content: self.draft.slice(range.clone()),
            caret: self.caret,
        };
        self.draft.splice(range.clone(), &content);
        self.layout.edited(&self.draft, range, length);
        self.go(motion::snap(self.draft.folded(), caret));
        self.revision += 1;
        reverse
    }
}
