//! Items of several rows each, in a space that may be shorter than one of them.

use sotto_term::Line;
use sotto_term::composer::Edit;

use crate::keymap::{Action, Input};

const SCROLL_ROWS: usize = 3;

#[derive(Default)]
pub struct List {
    pub selected: usize,
    top: usize,
    count: usize,
    /// Whether the selected item went on above the last view, and below it.
    hidden: (bool, bool),
}

impl List {
    /// What is before the first item and after the last is reached by moving past them.
    pub fn view(&mut self, before: Vec<Line>, items: Vec<Vec<Line>>, after: Vec<Line>, max_rows: usize) -> Vec<Line> {
        self.count = items.len();
        self.selected = self.selected.min(items.len().saturating_sub(1));
        let row_of = |item: usize| before.len() + items.iter().take(item).map(Vec::len).sum::<usize>();
        let total = row_of(items.len()) + after.len();
        let start = if self.selected == 0 { 0 } else { row_of(self.selected) };
        let end = if self.selected + 1 >= items.len() { total } else { row_of(self.selected + 1) };
        let showing_end = end.saturating_sub(max_rows);
        self.top = self.top.clamp(showing_end.min(start), showing_end.max(start)).min(total.saturating_sub(max_rows));
        self.hidden = (start < self.top, end > self.top + max_rows);
        before.into_iter().chain(items.into_iter().flatten()).chain(after).skip(self.top).take(max_rows).collect()
    }

    /// Whether the input was an arrow. One scrolls through an item before it leaves it.
    pub fn moves(&mut self, input: &Input) -> bool {
        match input.action() {
            Some(Action::Edit(Edit::Up)) if self.hidden.0 => self.top = self.top.saturating_sub(SCROLL_ROWS),
            Some(Action::Edit(Edit::Up)) => self.selected = self.selected.saturating_sub(1),
            Some(Action::Edit(Edit::Down)) if self.hidden.1 => self.top += SCROLL_ROWS,
            Some(Action::Edit(Edit::Down)) => self.selected = (self.selected + 1).min(self.count.saturating_sub(1)),
            _ => return false,
        }
        true
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use sotto_term::input::Code;

    use super::*;

    #[test]
    fn going_down_shows_every_row_however_little_room_there_is() {
        let rows =
            |name: &str, count: usize| (0..count).map(|row| Line::plain(format!("{name}{row}"))).collect::<Vec<_>>();
        for room in [3, 4, 9, 60] {
            let (mut list, mut seen) = (List::default(), BTreeSet::new());
            for _ in 0..20 {
                let view =
                    list.view(rows("head", 4), vec![rows("a", 1), rows("b", 11), rows("c", 2)], rows("foot", 5), room);
                assert_eq!(view.len(), room.min(23));
                seen.extend(view.iter().map(Line::text));
                list.moves(&Input::Key(Code::Down.into(), Some(Action::Edit(Edit::Down))));
            }
            assert_eq!(seen.len(), 23, "{room} rows");
        }
    }
}
