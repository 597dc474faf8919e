//! The messages around the view, and where the view is among them. Only what is on screen stays laid out.

use std::collections::{BTreeMap, HashMap};
use std::ops::Bound::{Excluded, Unbounded};

use sotto_protocol::session::Update;
use sotto_protocol::transcript::{Entry, EntryId};
use sotto_term::Line;

use super::message::Message;

/// Messages and their bytes on each side of the view: more are fetched below the first, and dropped past the second.
const WANTED: (usize, usize) = (30, 128 << 10);
const KEPT: (usize, usize) = (200, 1 << 20);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    pub id: EntryId,
    pub part: usize,
    pub row: usize,
}

impl Place {
    pub fn start_of(id: EntryId) -> Self {
        Self { id, part: 0, row: 0 }
    }
}

#[derive(Default)]
pub struct Document {
    /// A run of the session without gaps.
    pub messages: BTreeMap<EntryId, Message>,
    /// The session goes on before them, and after them.
    pub older: bool,
    pub newer: bool,
    pub top: Place,
    /// The view stays at the end as the session grows.
    pub following: bool,
    pub selected: Option<EntryId>,
    /// The places of the rows last shown.
    pub shown: Vec<Place>,
    size: (usize, usize),
    laid_out: HashMap<(EntryId, usize), Vec<Line>>,
}

impl Document {
    pub fn height(&self) -> usize {
        self.size.1
    }

    pub fn clear(&mut self) {
        *self = Self { size: self.size, ..Self::default() };
    }

    pub fn insert(&mut self, entry: Entry) {
        let unfolded = self.messages.get(&entry.id).and_then(Message::unfolded).unwrap_or(false);
        self.forget_layout(entry.id, 0);
        self.messages.insert(entry.id, Message::new(entry, unfolded));
    }

    pub fn update(&mut self, update: Update) {
        match update {
            Update::Entry(entry) => self.insert(entry),
            Update::Append { id, text, done } => {
                let Some(message) = self.messages.get_mut(&id) else { return };
                let last_part = message.parts() - 1;
                message.append(&text, done);
                self.forget_layout(id, last_part);
            }
            _ => {}
        }
    }

    pub fn set_unfolded(&mut self, id: EntryId, unfolded: bool) {
        if let Some(message) = self.messages.get_mut(&id).filter(|message| message.unfolded() == Some(!unfolded)) {
            message.set_unfolded(unfolded);
            self.forget_layout(id, 0);
        }
    }

    pub fn rows(&mut self, id: EntryId, part: usize) -> &[Line] {
        let Some(message) = self.messages.get(&id).filter(|message| part < message.parts()) else { return &[] };
        self.laid_out.entry((id, part)).or_insert_with(|| message.rows(part, self.size.0))
    }

    /// Settles the view for a window of this size, which fills `shown`.
    pub fn fit(&mut self, width: usize, height: usize) {
        if std::mem::replace(&mut self.size, (width, height)).0 != width {
            self.laid_out.clear();
        }
        self.shown = if self.following { Vec::new() } else { self.rows_from(self.top) };
        if self.shown.is_empty() || self.shown.len() < height && !self.newer {
            let end = self.step(Place::start_of(EntryId::MAX), true);
            let top = end.map(|end| self.walk(end, height.saturating_sub(1), true));
            self.shown = top.map(|top| self.rows_from(top)).unwrap_or_default();
        }
        let (Some(&top), Some(&bottom)) = (self.shown.first(), self.shown.last()) else { return };
        self.top = top;
        self.laid_out.retain(|key, _| ((top.id, top.part)..=(bottom.id, bottom.part)).contains(key));

        // The blank row above a message does not count as showing it.
        let visible = self.shown.iter().filter(|place| **place != Place::start_of(place.id)).map(|place| place.id);
        let wanted = self.selected.filter(|_| !self.following).unwrap_or(EntryId::MAX);
        self.selected = visible.min_by_key(|id| id.abs_diff(wanted)).or(self.selected);
    }

    pub fn scroll(&mut self, rows: usize, backwards: bool) {
        self.top = self.walk(self.top, rows, backwards);
        let bottom = self.walk(self.top, self.height().saturating_sub(1), false);
        self.following = !backwards && !self.newer && self.step(bottom, false).is_none();
        self.refit();
    }

    /// To the first or the last of the messages at hand.
    pub fn go_to_edge(&mut self, backwards: bool) {
        (self.top, self.selected, self.following) = (Place::default(), Some(0), !backwards);
        self.refit();
    }

    pub fn toggle_fold(&mut self) {
        let Some(id) = self.selected else { return };
        if let Some(unfolded) = self.messages.get(&id).and_then(Message::unfolded) {
            self.set_unfolded(id, !unfolded);
            (self.top, self.following) = (self.top.min(Place::start_of(id)), false);
            self.refit();
        }
    }

    /// Selects the message beside the selected one.
    pub fn select_next(&mut self, backwards: bool) {
        let Some(id) = self.selected else { return };
        let edge = if backwards { Place::start_of(id) } else { Place { id, part: usize::MAX - 1, row: 0 } };
        if let Some(Place { id, .. }) = self.step(edge, backwards) {
            self.reveal(Place { id, part: 0, row: 1 });
        }
    }

    /// Selects the message at `place`, and moves the view if that is off screen.
    pub fn reveal(&mut self, place: Place) {
        if !self.shown.contains(&place) {
            self.top = self.walk(place, self.height() / 4, true);
        }
        (self.selected, self.following) = (Some(place.id), false);
        self.refit();
    }

    /// Whether the view is near the edge of what has been read, where the session goes on.
    pub fn wants(&self, backwards: bool) -> bool {
        (if backwards { self.older } else { self.newer }) && self.first_past(WANTED, backwards).is_none()
    }

    pub fn drop_far_messages(&mut self) {
        if let Some(id) = self.first_past(KEPT, true) {
            (self.messages, self.older) = (self.messages.split_off(&(id + 1)), true);
        }
        if let Some(id) = self.first_past(KEPT, false) {
            self.messages.split_off(&id);
            self.newer = true;
        }
    }

    /// The nearest message that has at least so many others, or their bytes, between it and the view.
    fn first_past(&self, (count, bytes): (usize, usize), backwards: bool) -> Option<EntryId> {
        let mut id = if backwards { self.shown.first() } else { self.shown.last() }?.id;
        let (mut passed, mut weight) = (0, 0);
        loop {
            id = self.beside(id, backwards)?;
            if passed >= count || weight >= bytes {
                return Some(id);
            }
            (passed, weight) = (passed + 1, weight + self.messages[&id].weight);
        }
    }

    /// The part next to this one, which need not exist itself.
    pub fn next_part(&self, id: EntryId, part: usize, backwards: bool) -> Option<(EntryId, usize)> {
        let parts = |id| self.messages.get(&id).map_or(0, Message::parts);
        match backwards {
            true if part.min(parts(id)) > 0 => Some((id, part.min(parts(id)) - 1)),
            true => self.beside(id, true).map(|id| (id, parts(id) - 1)),
            false if part + 1 < parts(id) => Some((id, part + 1)),
            false => self.beside(id, false).map(|id| (id, 0)),
        }
    }

    pub fn beside(&self, id: EntryId, backwards: bool) -> Option<EntryId> {
        let found = match backwards {
            true => self.messages.range(..id).next_back(),
            false => self.messages.range((Excluded(id), Unbounded)).next(),
        };
        found.map(|(id, _)| *id)
    }

    fn refit(&mut self) {
        self.fit(self.size.0, self.size.1);
    }

    /// A window's worth of rows. Folding or a resize may have taken away the row at `top` itself.
    fn rows_from(&mut self, top: Place) -> Vec<Place> {
        let height = self.height();
        let first = match self.rows(top.id, top.part).len() {
            0 => self.step(top, false),
            rows => Some(Place { row: top.row.min(rows - 1), ..top }),
        };
        std::iter::successors(first, |place| self.step(*place, false)).take(height).collect()
    }

    fn walk(&mut self, from: Place, rows: usize, backwards: bool) -> Place {
        std::iter::successors(Some(from), |place| self.step(*place, backwards)).take(rows + 1).last().unwrap_or(from)
    }

    fn step(&mut self, from: Place, backwards: bool) -> Option<Place> {
        let Place { mut id, mut part, row } = from;
        let beside = if backwards { row.checked_sub(1) } else { Some(row + 1) };
        if let Some(row) = beside.filter(|row| *row < self.rows(id, part).len()) {
            return Some(Place { row, ..from });
        }
        loop {
            (id, part) = self.next_part(id, part, backwards)?;
            if let Some(last) = self.rows(id, part).len().checked_sub(1) {
                return Some(Place { id, part, row: if backwards { last } else { 0 } });
            }
        }
    }

    fn forget_layout(&mut self, id: EntryId, from_part: usize) {
        self.laid_out.retain(|key, _| key.0 != id || key.1 < from_part);
    }
}

#[cfg(test)]
mod tests {
    use sotto_protocol::transcript::{Body, Ending};

    use super::*;

    fn document(turns: u64) -> Document {
        let mut document = Document { following: true, ..Document::default() };
        for turn in 0..turns {
            document.insert(Entry { id: turn * 8 + 2, done: true, body: Body::Reply(format!("reply {turn}")) });
            document.insert(Entry { id: turn * 8 + 4, done: true, body: Body::TurnEnd(Ending::Completed) });
        }
        document.fit(40, 10);
        document
    }

    #[test]
    fn what_is_kept_and_laid_out_does_not_grow_with_the_session() {
        let mut document = document(5_000);
        assert_eq!((document.selected, document.laid_out.len()), (Some(4_999 * 8 + 2), 9));
        document.scroll(2_000, true);
        document.drop_far_messages();
        assert_eq!((document.messages.len(), document.laid_out.len()), (2 * KEPT.0 + 9, 9));
        assert!(document.older && document.newer && !document.wants(true) && !document.wants(false));
        document.scroll(180, true);
        assert!(document.wants(true) && !document.wants(false));
    }

    #[test]
    fn the_view_follows_only_from_the_end() {
        let mut document = document(20);
        document.select_next(true);
        assert_eq!((document.selected, document.following), (Some(18 * 8 + 2), false));
        document.insert(Entry { id: 999, done: false, body: Body::Reply("new".into()) });
        document.fit(40, 10);
        assert!(document.shown.iter().all(|place| place.id != 999));
        document.scroll(99, false);
        assert_eq!((document.selected, document.following), (Some(999), true));
    }
}
