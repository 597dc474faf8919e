//! The live area below the scrollback, from top to bottom.

pub mod decision;
pub mod help;
pub mod hints;
pub mod login;
mod status_line;
pub mod usage;
mod welcome;

use sotto_term::Line;
use tokio::time::Instant;

use crate::app::App;
use crate::style::{self, THEME};
use crate::{completion, queue, rewrite, strings};

/// The live area is kept short: rows that a resize pushes off the top of the window cannot be erased.
pub fn tail_rows(height: usize) -> usize {
    (height / 3).max(1)
}

/// Draws one frame, and says when the next is due if nothing happens. An idle terminal needs none.
pub fn draw(app: &mut App) -> Option<Instant> {
    if let Some(until) = app.display.held_until() {
        return Some(until);
    }
    let (width, height) = (app.display.width(), app.display.height());
    app.conversation.fit(width, tail_rows(height));

    let mut rows = app.conversation.tail.clone();
    let flash = app.flash.as_ref().map(|(tone, text)| style::message(*tone, text.as_str(), width)).unwrap_or_default();
    for block in [
        welcome::view(app, width, height),
        queue::view(app, width),
        decision::view(app, width),
        rewrite::view(app, width, height),
        flash,
    ] {
        if !block.is_empty() {
            rows.push(Line::default());
            rows.extend(block);
        }
    }

    let rule = Line::styled("─".repeat(width), THEME.rule);
    rows.extend([Line::default(), rule.clone()]);
    let mut caret = composer(app, &mut rows, width, (height / 3).max(1));
    rows.push(rule);

    let room = height.saturating_sub(rows.len() - app.conversation.tail.len() + 2).max(3);
    match app.panel.as_mut().map(|panel| panel.view(width, room)) {
        Some((panel, own_caret)) => {
            caret = own_caret.map_or(caret, |(row, column)| (rows.len() + row, column));
            rows.extend(panel);
        }
        None => {
            let suggested = completion::view(app, width, room);
            rows.extend(if suggested.is_empty() { vec![status_line::status(app, width)] } else { suggested });
        }
    }
    rows.push(hints::view(app, width));
    app.display.frame(&rows, caret);
    [status_line::next_tick(app), decision::arms_at(app)].into_iter().flatten().min()
}

fn composer(app: &mut App, rows: &mut Vec<Line>, width: usize, max_rows: usize) -> (usize, usize) {
    let view = app.composer.view(width.saturating_sub(2), max_rows, &THEME, &chip_label);
    let (caret, last) = ((rows.len() + view.caret.0, view.caret.1 + 2), view.rows.len().saturating_sub(1));
    for (index, row) in view.rows.into_iter().enumerate() {
        let marker = match index {
            0 if view.hidden_above > 0 => Line::styled("↑ ", THEME.muted),
            0 => Line::styled("❯ ", if app.panel.is_some() { THEME.muted } else { THEME.accent.bold() }),
            _ if index == last && view.hidden_below > 0 => Line::styled("↓ ", THEME.muted),
            _ => Line::plain("  "),
        };
        rows.push(marker.join(row));
    }
    caret
}

pub fn chip_label(lines: usize, chars: usize) -> String {
    String::from(if lines > 1 { strings::chip_lines(lines) } else { strings::chip_chars(chars) })
}
