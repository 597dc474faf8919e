//! Entries as text with the speaker named.

use sotto_i18n::Text;
use sotto_protocol::transcript::{Body, Card, TodoState, Tool};
use sotto_term::{Line, sanitize};

use super::{WIDTH, message, strings, words};
use crate::style::{PLAIN, Tone, inert};
use crate::transcript::entries;

/// Gives a reply's source a line at a time.
#[derive(Default)]
pub struct Source {
    unfinished: String,
    has_begun: bool,
}

impl Source {
    pub fn push(&mut self, piece: &str) -> Vec<Line> {
        self.unfinished += piece;
        let Some(end) = piece.rfind('\n').map(|at| self.unfinished.len() - piece.len() + at + 1) else {
            return Vec::new();
        };
        let text: String = self.unfinished.drain(..end).collect();
        let label = (!std::mem::replace(&mut self.has_begun, true)).then(|| said(strings::agent()));
        label.into_iter().chain(text.lines().map(|line| inert(line, PLAIN))).collect()
    }

    pub fn finish(mut self) -> Vec<Line> {
        if self.unfinished.is_empty() { Vec::new() } else { self.push("\n") }
    }
}

pub fn finished(body: &Body) -> Vec<Line> {
    let drawn = || entries::finished(body, WIDTH).iter().map(|row| Line::plain(words(row))).collect::<Vec<_>>();
    let labelled = |label: Text, mut rows: Vec<Line>| {
        if let Some(first) = rows.first_mut() {
            *first = said(label).with(" ", PLAIN).with(first.text().trim_start_matches(['✗', '!', '·', ' ']), PLAIN);
        }
        rows
    };
    match body {
        Body::Prompt { .. } | Body::Command { .. } => labelled(strings::you(), drawn()),
        Body::Reasoning(_) => Vec::new(),
        Body::Reply(text) if text.is_empty() => Vec::new(),
        Body::Reply(text) => Source::default().push(&format!("{}\n", text.trim_end())),
        Body::Tool(tool) => {
            labelled(if tool.failed { strings::tool_failed() } else { strings::tool() }, card(tool, body))
        }
        Body::Todos(todos) => {
            let state = |state| match state {
                TodoState::Pending => strings::to_do(),
                TodoState::Active => strings::in_progress(),
                TodoState::Done => strings::done(),
            };
            todos.iter().map(|todo| said(state(todo.state)).with(" ", PLAIN).join(inert(&todo.text, PLAIN))).collect()
        }
        Body::TurnEnd(ending) => vec![match ending.failure() {
            Some(failure) => message(Tone::Error, failure.message.as_str()),
            None => said(strings::turn_done()),
        }],
        _ => labelled(strings::note(), drawn()),
    }
}

/// Code keeps its indentation, so only the gutter goes.
fn card(tool: &Tool, body: &Body) -> Vec<Line> {
    let is_code = matches!(tool.card, Card::Diff(_) | Card::Command { .. });
    let row = |row: &Line| match row.text().strip_prefix("  │") {
        Some(rest) if is_code => Line::plain(sanitize::plain(rest.strip_prefix(' ').unwrap_or(rest))),
        _ => Line::plain(words(row)),
    };
    entries::finished(body, WIDTH).iter().map(row).collect()
}

fn said(text: Text) -> Line {
    Line::plain(text)
}
