//! Places finished rows inside the quotes and list items that are open, and spaces blocks apart.

use std::mem;

use anstyle::Style;

use super::syntax::{Cursor, ListMarker};
use crate::{Line, Theme};

/// Markers nested deeper than this are text.
const MAX_DEPTH: usize = 12;

#[derive(Clone)]
pub struct Page {
    pub width: usize,
    pub theme: Theme,
    containers: Vec<Container>,
    rows: Vec<Line>,
    has_written: bool,
    /// A blank row is written only once something follows it.
    owes_gap: bool,
}

#[derive(Clone)]
struct Container {
    kind: Kind,
    marker: Line,
    has_written: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Quote,
    Item { offset: usize, indent: usize },
}

impl Page {
    pub fn new(width: usize, theme: &Theme) -> Self {
        Self { width, theme: *theme, containers: Vec::new(), rows: Vec::new(), has_written: false, owes_gap: false }
    }

    pub fn take_rows(&mut self) -> Vec<Line> {
        mem::take(&mut self.rows)
    }

    pub fn depth(&self) -> usize {
        self.containers.len()
    }

    /// Skips the markers of the containers that `line` continues, and counts them.
    ///
    /// Models indent loosely, so two columns past an item's marker are enough, and code needs none at all.
    pub fn enter(&self, line: &mut Cursor, in_code: bool) -> usize {
        let continues = |container: &&Container| match container.kind {
            Kind::Quote => line.take_quote(),
            Kind::Item { offset, indent } => {
                let inside = in_code || line.text().is_empty() || line.indent() >= offset + 2;
                if inside {
                    line.skip_indent(indent);
                }
                inside
            }
        };
        self.containers.iter().take_while(continues).count()
    }

    /// Opens the container whose marker starts `line`, if one does.
    pub fn open(&mut self, line: &mut Cursor) -> bool {
        if !self.can_open(*line) {
            return false;
        }
        let (kind, marker) = match line.take_list_marker() {
            Some(item) => (Kind::Item { offset: item.offset, indent: item.indent }, self.item_marker(&item)),
            None => {
                line.take_quote();
                (Kind::Quote, Line::styled("│ ", self.theme.rule))
            }
        };
        self.containers.push(Container { kind, marker, has_written: false });
        true
    }

    pub fn can_open(&self, mut line: Cursor) -> bool {
        self.depth() < MAX_DEPTH && (line.take_quote() || line.take_list_marker().is_some())
    }

    /// Closes the containers past `depth`.
    pub fn leave(&mut self, depth: usize) {
        if depth < self.depth() {
            self.write_waiting_markers();
            self.containers.truncate(depth);
        }
    }

    /// The cells left for text.
    pub fn room(&self) -> usize {
        let margin: usize = self.shown().iter().map(|container| container.marker.width()).sum();
        self.width.saturating_sub(margin).max(1)
    }

    pub fn gap(&mut self) {
        self.owes_gap = self.has_written;
    }

    pub fn write(&mut self, row: Line) {
        if row.is_blank() { self.gap() } else { self.write_in_margin(row) }
    }

    /// Writes at the left edge whatever is open, so that the row copies as it is.
    pub fn write_verbatim(&mut self, row: Line) {
        self.write_waiting_markers();
        self.emit(row);
    }

    /// Gives the marker of an item that has no text yet a row of its own.
    pub fn write_waiting_markers(&mut self) {
        if self.containers.iter().any(|container| !container.has_written && container.kind != Kind::Quote) {
            self.write_in_margin(Line::default());
        }
    }

    fn write_in_margin(&mut self, row: Line) {
        self.emit(margin(self.shown()).join(row).trim_end());
        self.containers.iter_mut().for_each(|container| container.has_written = true);
    }

    fn emit(&mut self, row: Line) {
        if mem::take(&mut self.owes_gap) {
            let shown = self.shown();
            let begun = shown.partition_point(|container| container.has_written);
            self.rows.push(margin(&shown[..begun]).trim_end());
        }
        self.rows.push(row);
        self.has_written = true;
    }

    /// The innermost containers, as many as leave half the width to the text.
    fn shown(&self) -> &[Container] {
        let mut shown = &self.containers[..];
        while shown.len() > 1 && shown.iter().map(|container| container.marker.width()).sum::<usize>() > self.width / 2
        {
            shown = &shown[1..];
        }
        shown
    }

    fn item_marker(&self, item: &ListMarker) -> Line {
        let nesting = self.containers.iter().filter(|container| container.kind != Kind::Quote).count();
        let marker = match (item.number, item.done) {
            (Some(number), _) => Line::plain(format!("{number} ")),
            (None, Some(_)) => Line::default(),
            (None, None) => Line::styled(["• ", "◦ "][nesting % 2], self.theme.muted),
        };
        match item.done {
            Some(true) => marker.with("[✓]", self.theme.success).with(" ", Style::new()),
            Some(false) => marker.with("[ ] ", self.theme.muted),
            None => marker,
        }
    }
}

fn margin(containers: &[Container]) -> Line {
    containers.iter().fold(Line::default(), |margin, container| match container.kind {
        Kind::Item { .. } if container.has_written => margin.with(" ".repeat(container.marker.width()), Style::new()),
        _ => margin.join(container.marker.clone()),
    })
}
