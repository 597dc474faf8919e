//! The screen as an SVG picture.

use alacritty_terminal::term::cell::Flags;

use super::emulator::{Emulator, chars};
use super::{CellStyle, Palette};

const CELL_WIDTH: usize = 9;
const CELL_HEIGHT: usize = 18;
const BASELINE: usize = 14;
const MARGIN: usize = 16;
const FONT: &str = "font-size='15' font-family=\"Menlo, 'DejaVu Sans Mono', Consolas, 'Noto Sans CJK SC', monospace\"";

pub(super) fn draw(emulator: &Emulator) -> String {
    let (palette, cursor) = (emulator.palette, emulator.cursor());
    let rows = emulator.screen().lines().count().max(cursor.row + 1);
    let (width, height) = (left(emulator.cols()) + MARGIN, top(rows) + MARGIN);
    let mut svg = format!(
        "<svg xmlns='http://www.w3.org/2000/svg' width='{width}' height='{height}' \
         viewBox='0 0 {width} {height}' {FONT}>\n<rect width='100%' height='100%' rx='8' fill='#{:06x}'/>\n",
        palette.background()
    );
    for row in 0..rows {
        svg.extend(runs(emulator, row).iter().map(|run| run.draw(row, palette)));
    }
    if cursor.visible {
        svg += &rectangle(cursor.col, cursor.row, 2, palette.foreground());
    }
    svg + "</svg>\n"
}

/// Neighbouring cells in one style. Anything but ASCII stands alone, since a fallback font may give it any width.
struct Run {
    col: usize,
    cells: usize,
    text: String,
    style: CellStyle,
}

fn runs(emulator: &Emulator, row: usize) -> Vec<Run> {
    let mut runs: Vec<Run> = Vec::new();
    for (col, cell) in emulator.cells(row as i32) {
        let (text, style): (String, _) = (chars(cell).collect(), emulator.style(cell));
        let cells = if cell.flags.contains(Flags::WIDE_CHAR) { 2 } else { 1 };
        match runs.last_mut() {
            Some(run) if run.style == style && run.text.is_ascii() && text.is_ascii() => {
                run.text += &text;
                run.cells += cells;
            }
            _ => runs.push(Run { col, cells, text, style }),
        }
    }
    runs
}

impl Run {
    fn draw(&self, row: usize, palette: Palette) -> String {
        let style = self.style;
        let (mut fg, mut bg) = (style.fg.unwrap_or(palette.foreground()), style.bg);
        if style.inverse {
            (fg, bg) = (bg.unwrap_or(palette.background()), Some(fg));
        }
        let backdrop = bg.map(|bg| rectangle(self.col, row, self.cells * CELL_WIDTH, bg)).unwrap_or_default();
        let text = self.text.trim_end();
        if text.is_empty() {
            return backdrop;
        }
        let attributes = [
            (style.bold, " font-weight='bold'"),
            (style.dim, " opacity='0.6'"),
            (style.italic, " font-style='italic'"),
            (style.underline, " text-decoration='underline'"),
            (style.strikeout && !style.underline, " text-decoration='line-through'"),
        ];
        let attributes: String = attributes.into_iter().filter_map(|(on, attribute)| on.then_some(attribute)).collect();
        // Viewers drop leading spaces, and Chromium collapses the others unless they are no-break ones.
        let indent = text.len() - text.trim_start_matches(' ').len();
        let (x, y) = (left(self.col + indent), top(row) + BASELINE);
        let length = (if text.is_ascii() { text.len() } else { self.cells } - indent) * CELL_WIDTH;
        let text =
            text[indent..].replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace(' ', "\u{a0}");
        format!("{backdrop}<text x='{x}' y='{y}' textLength='{length}' fill='#{fg:06x}'{attributes}>{text}</text>\n")
    }
}

fn rectangle(col: usize, row: usize, width: usize, colour: u32) -> String {
    format!("<rect x='{}' y='{}' width='{width}' height='{CELL_HEIGHT}' fill='#{colour:06x}'/>\n", left(col), top(row))
}

fn left(col: usize) -> usize {
    MARGIN + col * CELL_WIDTH
}

fn top(row: usize) -> usize {
    MARGIN + row * CELL_HEIGHT
}
