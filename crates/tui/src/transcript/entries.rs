//! How each kind of entry looks.

use sotto_protocol::transcript::{Body, Ending, Entry, Todo, TodoState};
use sotto_term::{Line, wrap};

use super::cards;
use crate::strings;
use crate::style::{PLAIN, THEME, Tone, compact, indent, inert, marked, message};

const PROMPT_FOLD: cards::Fold = cards::Fold { head: 16, tail: 4 };
/// More than two rows of any window.
const REASONING_BYTES: usize = 2_000;

/// The lines of an entry that is done. A reply has none here: it is printed as it streams.
pub fn finished(body: &Body, width: usize) -> Vec<Line> {
    match body {
        Body::Prompt { text, attachments, .. } => prompt(text, attachments, width),
        Body::Reasoning(text) => {
            let start =
                text[..text.floor_char_boundary(REASONING_BYTES)].split_whitespace().collect::<Vec<_>>().join(" ");
            let line = Line::styled(format!("∴ {}", strings::thought()), THEME.muted)
                .join(inert(&start, THEME.muted.italic()));
            if start.is_empty() { Vec::new() } else { vec![wrap::truncate(&line, width)] }
        }
        Body::Reply(_) => Vec::new(),
        Body::Tool(tool) => cards::finished(tool, width),
        Body::Todos(todos) => todos.iter().flat_map(|item| todo(item, width)).collect(),
        Body::Goal { objective: Some(objective), phase } => {
            event(strings::goal(phase.as_deref().unwrap_or_default()).as_str(), objective, width)
        }
        Body::Goal { .. } => event(strings::goal_cleared().as_str(), "", width),
        Body::Subagent { label } => event(strings::subagent().as_str(), label, width),
        Body::Notice(text) => message(Tone::Info, text, width),
        Body::Command { line, output, failed } => {
            let mut lines = prompt(line, &[], width);
            lines.extend(cards::output(output, if *failed { THEME.error } else { PLAIN }, width));
            lines
        }
        Body::Compaction { error: Some(error), .. } => {
            message(Tone::Warning, strings::compaction_failed(error).as_str(), width)
        }
        Body::Compaction { summary, tokens, .. } => {
            let mut lines = event(strings::compacted(compact(tokens.unwrap_or(0))).as_str(), "", width);
            lines.extend(cards::output(summary.as_deref().unwrap_or_default(), THEME.muted, width));
            lines
        }
        Body::Retry { attempt, limit, delay_ms, reason } => {
            let count = limit.map_or_else(|| attempt.to_string(), |limit| format!("{attempt}/{limit}"));
            message(
                Tone::Warning,
                strings::retrying(format!("{:.1}", *delay_ms as f64 / 1e3), count, reason).as_str(),
                width,
            )
        }
        Body::TurnEnd(ending) => {
            let tone = if matches!(ending, Ending::Failed(_)) { Tone::Error } else { Tone::Warning };
            ending.failure().map(|failure| message(tone, failure.message.as_str(), width)).unwrap_or_default()
        }
    }
}

/// A few rows for an entry that is in progress or waits behind one. Redrawn each frame, so its cost is bounded.
pub fn pending(entry: &Entry, width: usize) -> Vec<Line> {
    match &entry.body {
        Body::Reasoning(text) => {
            let end = text[text.ceil_char_boundary(text.len().saturating_sub(REASONING_BYTES))..].trim_end();
            let line = end.rsplit('\n').next().unwrap_or(end);
            let rows = wrap::wrap(&inert(line, THEME.muted.italic()), width.saturating_sub(2));
            let title = Line::styled(format!("∴ {}", strings::thinking()), THEME.muted);
            [title].into_iter().chain(rows.last().cloned().map(indent)).collect()
        }
        Body::Tool(tool) => vec![cards::pending(tool, entry.done, width)],
        Body::Command { line, .. } => prompt(line, &[], width),
        Body::Compaction { .. } if !entry.done => event(strings::compacting().as_str(), "", width),
        _ => Vec::new(),
    }
}

fn prompt(text: &str, attachments: &[String], width: usize) -> Vec<Line> {
    let lines = text.trim_end().lines().map(|line| inert(&line[..line.floor_char_boundary(16 * 1024)], THEME.strong));
    let attached = attachments.iter().map(|name| inert(&format!("[{name}]"), THEME.accent));
    let rows = PROMPT_FOLD.apply(lines.chain(attached), width.saturating_sub(2));
    let marker = |row| if row == 0 { Line::styled("❯ ", THEME.accent.bold()) } else { Line::plain("  ") };
    rows.into_iter().enumerate().map(|(row, line)| marker(row).join(line).over(THEME.tint)).collect()
}

fn event(title: &str, detail: &str, width: usize) -> Vec<Line> {
    marked("◆", THEME.accent, &inert(title, THEME.strong).with(" ", PLAIN).join(inert(detail, PLAIN)).trim_end(), width)
}

fn todo(Todo { text, state }: &Todo, width: usize) -> Vec<Line> {
    let (marker, marker_style, style) = match state {
        TodoState::Done => ("  ✓", THEME.success, THEME.muted),
        TodoState::Active => ("  ▸", THEME.accent, THEME.strong),
        TodoState::Pending => ("  ○", THEME.muted, PLAIN),
    };
    marked(marker, marker_style, &inert(text, style), width)
}
