//! The draft with its changes marked, and the part of it that is in view.

use sotto_protocol::clarify::ClarifyState;
use sotto_term::{Line, Theme, diff, wrap};

use super::strings;
use crate::style::{PLAIN, THEME, dotted, inert};

/// A draft that is being written is laid out again for each piece, so past this only its end is shown.
const LIVE_BYTES: usize = 4_000;

#[derive(Default)]
pub struct Preview {
    rows: Vec<Line>,
    /// The width, the draft's length and whether changes are marked.
    laid_out: Option<(usize, usize, bool)>,
    /// `None` until the user scrolls.
    top: Option<usize>,
    shown_top: usize,
}

impl Preview {
    pub fn invalidate(&mut self) {
        (self.laid_out, self.top) = (None, None);
    }

    pub fn rewind(&mut self) {
        self.top = Some(0);
    }

    pub fn scroll(&mut self, rows: isize) {
        self.top = Some(self.top.unwrap_or(self.shown_top).saturating_add_signed(rows));
    }

    /// Shows the end of a draft that is being written, and otherwise the first change.
    pub fn view(&mut self, state: &ClarifyState, marked: bool, width: usize, max_rows: usize) -> Vec<Line> {
        let live = state.writing.as_ref().map(|writing| writing.draft.as_str()).filter(|draft| !draft.is_empty());
        let mut drafts = live.into_iter().chain(state.rounds.iter().rev().map(|round| round.draft.as_str()));
        let Some(new) = drafts.next() else { return Vec::new() };
        let old = drafts.next().unwrap_or(&state.seed);
        let key = Some((width, new.len(), marked));
        if std::mem::replace(&mut self.laid_out, key) != key {
            let lines = match live {
                Some(_) => growing(old, new),
                None if marked && !old.is_empty() => diff::words(old, new, &THEME),
                None => vec![inert(new, PLAIN)],
            };
            self.rows = lines.iter().flat_map(|line| wrap::wrap(line, width)).collect();
        }

        let visible = if self.rows.len() > max_rows { max_rows.saturating_sub(1).max(1) } else { max_rows };
        let last_top = self.rows.len().saturating_sub(visible);
        let is_changed = |row: &Line| row.spans.iter().any(|span| !span.style.is_plain());
        let natural = match live {
            Some(_) => last_top,
            None => self.rows.iter().position(is_changed).unwrap_or(0).saturating_sub(visible / 2),
        };
        self.top = self.top.map(|top| top.min(last_top));
        self.shown_top = self.top.unwrap_or(natural.min(last_top));
        let mut rows: Vec<_> = self.rows.iter().skip(self.shown_top).take(visible).cloned().collect();
        if self.rows.len() > max_rows && max_rows > 1 {
            let (above, below) = (self.shown_top, last_top - self.shown_top);
            let hidden =
                [(above > 0).then(|| strings::rows_above(above)), (below > 0).then(|| strings::rows_below(below))];
            let hidden = dotted(hidden.into_iter().flatten().map(|text| Line::styled(text, THEME.muted)));
            rows.push(wrap::truncate(&hidden, width));
        }
        rows
    }
}

/// Marks only what has come. What seems to have gone may just not be written yet.
fn growing(old: &str, new: &str) -> Vec<Line> {
    if old.is_empty() || old.len().max(new.len()) > LIVE_BYTES {
        return vec![inert(&new[new.ceil_char_boundary(new.len().saturating_sub(LIVE_BYTES))..], PLAIN)];
    }
    let theme = Theme { spells_out: false, ..*THEME };
    let gone = theme.removed_side.line.strikethrough();
    let without_gone = |line: Line| {
        let was_blank = line.spans.is_empty();
        let spans: Vec<_> = line.spans.into_iter().filter(|span| span.style != gone).collect();
        (was_blank || !spans.is_empty()).then_some(Line { spans })
    };
    let mut lines: Vec<_> = diff::words(old, new, &theme).into_iter().filter_map(without_gone).collect();
    while lines.pop_if(|line| line.is_blank()).is_some() {}
    lines
}
