//! Tables, sized to their first rows and then written a row at a time.

use std::mem;

use anstyle::Style;

use super::inline;
use super::page::Page;
use crate::wrap::wrap;
use crate::{Line, Theme};

/// Rows wait, to size the columns, until there are this many or they hold this much text.
const HELD_ROWS: usize = 24;
const HELD_BYTES: usize = 4096;
/// Each row costs as much as the header, however short it is.
const MAX_COLUMNS: usize = 64;
const GUTTER: usize = 2;
/// Rather than squeeze a column below this, each row becomes a list of its fields.
const MIN_COLUMN: usize = 6;

#[derive(Clone)]
pub struct Table {
    columns: Vec<Column>,
    held: Vec<Vec<Line>>,
    held_bytes: usize,
    /// The room for which the columns were sized, once they have been.
    sized_for: Option<usize>,
    /// Rows that take several lines need a gap to tell them apart.
    spaced: bool,
}

#[derive(Clone)]
struct Column {
    title: Line,
    align: Align,
    /// The widest cell so far.
    wanted: usize,
    width: usize,
}

#[derive(Clone, Copy)]
enum Align {
    Left,
    Centre,
    Right,
}

impl Table {
    /// A table, if `delimiter` is a row such as `|---|:-:|` that matches `header`.
    pub fn open(header: &str, delimiter: &str, theme: &Theme) -> Option<Self> {
        if !delimiter.contains('|') || !header.contains('|') {
            return None;
        }
        let aligns: Vec<_> = split(delimiter, false).into_iter().map(alignment).collect::<Option<_>>()?;
        let titles = cells(header, aligns.len());
        if titles.len() != aligns.len() || !(1..=MAX_COLUMNS).contains(&titles.len()) {
            return None;
        }
        let column = |(title, align)| {
            let title = render(title, theme.strong, theme);
            Column { wanted: widest(&title).max(1), title, align, width: 0 }
        };
        let columns = titles.into_iter().zip(aligns).map(column).collect();
        Some(Self { columns, held: Vec::new(), held_bytes: 0, sized_for: None, spaced: false })
    }

    pub fn row(&mut self, source: &str, page: &mut Page) {
        let mut sources = cells(source, self.columns.len());
        // Surplus cells join the last one, so that no text is lost.
        let last = sources.split_off(sources.len().min(self.columns.len() - 1)).join(" | ");
        sources.push(&last);
        sources.resize(self.columns.len(), "");
        let row: Vec<_> = sources.into_iter().map(|cell| render(cell, Style::new(), &page.theme)).collect();
        for (column, cell) in self.columns.iter_mut().zip(&row) {
            column.wanted = column.wanted.max(widest(cell));
        }
        self.held.push(row);
        self.held_bytes += source.len();
        if self.held.len() >= HELD_ROWS || self.held_bytes >= HELD_BYTES || self.sized_for.is_some() {
            self.flush(page);
        }
    }

    pub fn flush(&mut self, page: &mut Page) {
        let is_first = self.sized_for.is_none();
        let rows = mem::take(&mut self.held);
        self.size(page.room());
        if self.is_cramped() {
            if is_first && rows.is_empty() {
                self.write_fields(&vec![Line::default(); self.columns.len()], page);
            }
            return rows.iter().for_each(|row| self.write_fields(row, page));
        }
        if is_first {
            let rule = |column: &Column| Line::styled("─".repeat(column.width), page.theme.rule);
            let rules: Vec<_> = self.columns.iter().map(rule).collect();
            let titles: Vec<_> = self.columns.iter().map(|column| column.title.clone()).collect();
            [titles, rules].iter().flat_map(|row| self.lay_out(row)).for_each(|line| page.write(line));
            self.spaced = rows.iter().any(|row| self.lay_out(row).len() > 1);
        }
        for row in &rows {
            self.lay_out(row).into_iter().for_each(|line| page.write(line));
            if self.spaced {
                page.gap();
            }
        }
    }

    /// Shares out the spare room, narrowest column first. To keep rows aligned, columns shrink only when they must.
    fn size(&mut self, room: usize) {
        if self.sized_for.replace(room) != Some(room) || self.is_cramped() {
            self.columns.iter_mut().for_each(|column| column.width = 0);
        }
        let taken = self.columns.iter().map(|column| column.width + GUTTER).sum::<usize>() - GUTTER;
        for _ in taken..room {
            let short = self.columns.iter_mut().filter(|column| column.width < column.wanted);
            let Some(column) = short.min_by_key(|column| column.width) else { break };
            column.width += 1;
        }
    }

    fn is_cramped(&self) -> bool {
        self.columns.iter().any(|column| column.width < column.wanted.min(MIN_COLUMN))
    }

    fn lay_out(&self, row: &[Line]) -> Vec<Line> {
        let mut lines: Vec<Line> = Vec::new();
        let mut left = 0;
        for (column, cell) in self.columns.iter().zip(row) {
            let parts = wrap(cell, column.width);
            lines.resize(lines.len().max(parts.len()), Line::default());
            for (line, part) in lines.iter_mut().zip(parts) {
                let slack = column.width.saturating_sub(part.width());
                let start = match column.align {
                    Align::Left => left,
                    Align::Centre => left + slack / 2,
                    Align::Right => left + slack,
                };
                line.push(" ".repeat(start.saturating_sub(line.width())), Style::new());
                *line = mem::take(line).join(part);
            }
            left += column.width + GUTTER;
        }
        lines
    }

    fn write_fields(&self, row: &[Line], page: &mut Page) {
        for (column, cell) in self.columns.iter().zip(row) {
            let label = if column.title.is_blank() { "" } else { ": " };
            let field = column.title.clone().with(label, page.theme.muted).join(cell.clone());
            wrap(&field, page.room()).into_iter().for_each(|line| page.write(line));
        }
        page.gap();
    }
}

fn render(cell: &str, base: Style, theme: &Theme) -> Line {
    inline::render_cell(&cell.replace(r"\|", "|"), base, theme).expand_tabs()
}

fn widest(cell: &Line) -> usize {
    wrap(cell, usize::MAX).iter().map(Line::width).max().unwrap_or(0)
}

fn alignment(cell: &str) -> Option<Align> {
    let dashes = cell.trim_matches(':');
    let align = match (cell.starts_with(':'), cell.ends_with(':')) {
        (true, true) => Align::Centre,
        (false, true) => Align::Right,
        _ => Align::Left,
    };
    (!dashes.is_empty() && dashes.bytes().all(|byte| byte == b'-')).then_some(align)
}

/// Models seldom escape a `|` in a code span, so one is taken as text when the row would have too many cells.
fn cells(row: &str, columns: usize) -> Vec<&str> {
    Some(split(row, false)).filter(|cells| cells.len() <= columns).unwrap_or_else(|| split(row, true))
}

fn split(row: &str, skip_code: bool) -> Vec<&str> {
    let row = row.trim();
    let (mut escaped, mut in_code) = (false, false);
    let is_border = |c| {
        in_code ^= skip_code && c == '`';
        !mem::replace(&mut escaped, c == '\\') && c == '|' && !in_code
    };
    row.strip_prefix('|').unwrap_or(row).split_terminator(is_border).map(str::trim).collect()
}
