//! From styled lines to what is safe to print, and what the terminal will make of it.

use std::fmt::Write;

use anstyle::{Effects, Style};

use crate::{Line, sanitize, wrap};

/// A line for the scrollback. Its tabs stay tabs, which many terminals give back when it is copied.
pub fn printable(line: &Line, colour: bool) -> Line {
    let mut clean = Line::default();
    for span in &line.spans {
        let style = if colour { span.style } else { Style::new().effects(span.style.get_effects()) };
        clean.push(sanitize::plain(&span.text).replace('\n', " "), style);
    }
    clean
}

/// A row of the live area. It has no trailing blanks, since terminals disagree on whether those take room in a reflow.
pub fn row(line: &Line, columns: usize, colour: bool) -> Line {
    let mut row = printable(line, colour).expand_tabs();
    if row.width() > columns {
        row = wrap::truncate(&row, columns);
    }
    while let Some(last) = row.spans.last_mut().filter(|span| !shows_blanks(span.style)) {
        last.text.truncate(last.text.trim_end_matches(' ').len());
        if !last.text.is_empty() {
            break;
        }
        row.spans.pop();
    }
    row
}

pub fn print(output: &mut String, line: &Line) {
    for span in &line.spans {
        write!(output, "{0}{1}{0:#}", span.style, span.text).expect("a string takes any text");
    }
}

/// Wrapping stays on where it can: a row that crosses a resize on its way then lands as if reflowed.
pub fn print_row(output: &mut String, row: &Line) {
    if has_sure_width(row) {
        print(output, row);
    } else {
        *output += "\x1b[?7l";
        print(output, row);
        *output += "\x1b[?7h";
    }
}

/// Whether every terminal gives each character of `row` the cells that we do.
fn has_sure_width(row: &Line) -> bool {
    let sure = |c| matches!(c, ' '..='~' | '、'..='】' | 'ぁ'..='ゖ' | 'ァ'..='ヿ' | '一'..='鿿' | '！'..='～');
    row.spans.iter().all(|span| span.text.chars().all(sure))
}

/// The rows between the top of `rows` and the caret once they have been wrapped `reflows` times, last to `columns`.
/// Where terminals differ it counts low: a stale row is better than an erased line of history.
pub fn rows_above_caret(rows: &[Line], (row, column): (usize, usize), columns: usize, reflows: usize) -> usize {
    // Many terminals do not widen a symbol for the emoji selector.
    let narrowest = |row: &Line| Line::plain(row.text().replace('\u{fe0f}', ""));
    let above: usize = rows[..row].iter().map(|row| wrap::chop(&narrowest(row), columns).len()).sum();
    let cells = narrowest(&rows[row]).width();
    // Alacritty lets the cursor fall behind when it wraps a row again that goes on after the cursor.
    let adrift = reflows > 1 && column < cells;
    above + if adrift { 0 } else { column.min(cells.saturating_sub(1)) / columns }
}

fn shows_blanks(style: Style) -> bool {
    let marks = [Effects::INVERT, Effects::UNDERLINE, Effects::STRIKETHROUGH];
    style.get_bg_color().is_some() || marks.into_iter().any(|mark| style.get_effects().contains(mark))
}
