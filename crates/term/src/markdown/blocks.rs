//! Follows the block structure a line at a time, keeping only the block that is open.

use std::mem;

use anstyle::Style;

use super::page::Page;
use super::prose::Prose;
use super::syntax::{self, Cursor, Fence};
use super::table::Table;
use crate::highlight::Highlighter;
use crate::line::overlay;
use crate::wrap::truncate;
use crate::{Line, Theme};

/// The longest line that can be a table's row or indented code.
pub const MAX_ROW_BYTES: usize = 16 * 1024;

#[derive(Clone)]
pub struct Blocks {
    pub page: Page,
    open: Block,
}

#[derive(Clone)]
enum Block {
    None,
    Paragraph(Prose),
    Heading(Prose),
    Table(Table),
    Code(Fence, Highlighter),
}

impl Blocks {
    pub fn new(width: usize, theme: &Theme) -> Self {
        Self { page: Page::new(width, theme), open: Block::None }
    }

    /// How much of a long line with this start must be gathered before `line` can have it. Prose needs none.
    pub fn bytes_needed(&self, start: &str) -> usize {
        let (line, depth) = self.enter(start);
        match self.open {
            Block::Code(..) if depth == self.page.depth() => usize::MAX,
            Block::Table(_) if line.rest.contains('|') => MAX_ROW_BYTES,
            _ if line.text().starts_with('|') || self.is_indented_code(line) => MAX_ROW_BYTES,
            _ => 0,
        }
    }

    /// Takes a line, or the start of a long one.
    pub fn line(&mut self, source: &str) {
        #[cfg(test)]
        super::tests::count_work(source.len());
        let (mut line, depth) = self.enter(source);
        if depth == self.page.depth() && self.extend(line) {
            return;
        }
        self.close();
        self.page.leave(depth);
        if self.is_indented_code(line) {
            return self.page.write_verbatim(Line::plain(line.rest));
        }
        while self.page.open(&mut line) {}
        self.start(line, self.page.depth() > depth);
    }

    /// Takes the next part of a long line.
    pub fn more(&mut self, text: &str) {
        match &mut self.open {
            Block::Paragraph(prose) | Block::Heading(prose) => prose.append(text, &mut self.page),
            Block::Code(..) => self.page.write_verbatim(Line::plain(text)),
            Block::None | Block::Table(_) => {
                self.close();
                self.open = Block::Paragraph(Prose::new(text, Style::new()));
            }
        }
    }

    pub fn finish(mut self) -> Vec<Line> {
        self.close();
        self.page.leave(0);
        self.page.take_rows()
    }

    /// Like `finish`, for text that has yet to end.
    pub fn preview(mut self) -> Vec<Line> {
        match &mut self.open {
            Block::Paragraph(prose) | Block::Heading(prose) => prose.close_markers(),
            Block::Code(..) => self.open = Block::None,
            Block::None | Block::Table(_) => {}
        }
        self.finish()
    }

    fn enter<'a>(&self, source: &'a str) -> (Cursor<'a>, usize) {
        let mut line = Cursor::new(source);
        let depth = self.page.enter(&mut line, matches!(self.open, Block::Code(..)));
        (line, depth)
    }

    /// Adds the line to the open block, if it belongs there.
    fn extend(&mut self, mut line: Cursor) -> bool {
        let text = line.text();
        let page = &mut self.page;
        match &mut self.open {
            Block::Code(fence, _) if fence.is_closed_by(line) => self.close(),
            Block::Code(fence, highlighter) => {
                line.skip_indent(fence.indent);
                page.write_verbatim(highlighter.line(line.rest));
            }
            Block::Paragraph(prose) => {
                if let (Some(title), Some(level)) = (prose.only_line(), syntax::underline(text)) {
                    self.open = heading(level, title, page);
                } else if let Some(table) = prose.last_line().and_then(|last| Table::open(last, text, &page.theme)) {
                    prose.drop_last_line();
                    self.close();
                    self.page.gap();
                    self.open = Block::Table(table);
                } else if interrupts(line, page) {
                    return false;
                } else {
                    prose.append(&format!("\n{}", line.rest), page);
                }
            }
            Block::Table(table) if text.contains('|') && !interrupts(line, page) => table.row(text, page),
            Block::None | Block::Heading(_) | Block::Table(_) => return false,
        }
        true
    }

    fn start(&mut self, line: Cursor, has_marker: bool) {
        let text = line.text();
        let page = &mut self.page;
        if text.trim().is_empty() {
            if !has_marker {
                page.write_waiting_markers();
                page.gap();
            }
        } else if let Some((fence, info)) = Fence::opening(line) {
            let label = Line::styled("╭── ", page.theme.rule).with(info, page.theme.muted).trim_end();
            page.write_verbatim(truncate(&label, page.width.max(1)));
            let language = info.split([' ', ',', ':', '{']).next().unwrap_or(info);
            self.open = Block::Code(fence, Highlighter::new(language).themed(&page.theme));
        } else if let Some((level, title)) = syntax::heading(text) {
            self.open = heading(level, title, page);
        } else if syntax::is_rule(text) {
            page.write(Line::styled("─".repeat(page.room().min(40)), page.theme.rule));
        } else {
            self.open = Block::Paragraph(Prose::new(text, Style::new()));
        }
    }

    fn close(&mut self) {
        match mem::replace(&mut self.open, Block::None) {
            Block::None => {}
            Block::Paragraph(prose) | Block::Heading(prose) => prose.finish(&mut self.page),
            Block::Table(mut table) => {
                table.flush(&mut self.page);
                self.page.gap();
            }
            Block::Code(..) => self.page.write_verbatim(Line::styled("╰──", self.page.theme.rule)),
        }
    }

    /// Within a list, a deep indent is far more often loose prose than code.
    fn is_indented_code(&self, line: Cursor) -> bool {
        self.page.depth() == 0 && line.indent() >= 4 && !interrupts(line, &self.page)
    }
}

/// Whether the line ends a paragraph or table.
fn interrupts(line: Cursor, page: &Page) -> bool {
    let text = line.text();
    text.trim().is_empty()
        || page.can_open(line)
        || Fence::opening(line).is_some()
        || (syntax::heading(text).is_some() && line.indent() < 4)
        || syntax::is_rule(text)
}

fn heading(level: usize, title: &str, page: &mut Page) -> Block {
    let Theme { heading, accent, .. } = page.theme;
    let style = match level {
        1 => overlay(accent, heading).underline(),
        2 => overlay(accent, heading),
        _ => heading,
    };
    page.gap();
    Block::Heading(Prose::new(title, style))
}
