//! Entries as text to take elsewhere. None of it holds a control sequence, since it may be pasted or printed.

use sotto_i18n::Text;
use sotto_protocol::transcript::{Body, Card, TodoState, Tool};
use sotto_term::{Line, sanitize};

use super::fences::{closed, fenced};
use super::strings;
use crate::transcript::{cards, entries};

/// What its author wrote: a reply's Markdown, or a command and its output.
pub fn text(body: &Body) -> String {
    let text = match body {
        Body::Prompt { text, .. } | Body::Reasoning(text) | Body::Reply(text) | Body::Notice(text) => text.clone(),
        Body::Compaction { summary: Some(text), .. } => text.clone(),
        Body::Tool(tool) => tool_text(tool),
        Body::Command { line, output, .. } => format!("{line}\n{output}").trim_end().to_owned(),
        Body::Todos(todos) => {
            let mark = |state| if state == TodoState::Done { 'x' } else { ' ' };
            todos.iter().map(|todo| format!("- [{}] {}\n", mark(todo.state), todo.text)).collect()
        }
        _ => joined(&entries::finished(body, usize::from(u16::MAX))),
    };
    sanitize::plain(&text).into_owned()
}

/// Writes a session as one Markdown document.
#[derive(Default)]
pub struct Markdown {
    agent_is_speaking: bool,
}

impl Markdown {
    /// The next entry, with a heading where the speaker changes.
    pub fn section(&mut self, body: &Body) -> String {
        let text = text(body);
        let quoted = |title: Text| {
            format!("> *{title}*\n>\n{}", text.lines().map(|line| format!("> {line}\n")).collect::<String>())
        };
        let content = match body {
            Body::Prompt { attachments, .. } => {
                let attached = attachments.iter().map(|name| format!("\n\n\\[{}\\]", sanitize::plain(name)));
                closed(&text) + &attached.collect::<String>()
            }
            _ if text.trim().is_empty() => return String::new(),
            Body::Reply(_) => closed(&text),
            Body::Todos(_) => text,
            Body::Reasoning(_) => quoted(strings::reasoning()),
            Body::Compaction { summary: Some(_), .. } => quoted(strings::summary()),
            Body::Tool(Tool { card: Card::Command { .. }, .. }) => fenced("console", &text),
            Body::Tool(Tool { card: Card::Diff(_), .. }) => fenced("diff", &text),
            _ => fenced("text", &text),
        };
        let is_users = matches!(body, Body::Prompt { .. } | Body::Command { .. });
        let heading = match std::mem::replace(&mut self.agent_is_speaking, !is_users) {
            _ if is_users => format!("## {}\n\n", strings::user()),
            false => format!("## {}\n\n", strings::agent()),
            true => String::new(),
        };
        format!("{heading}{}\n\n", content.trim_end())
    }
}

fn tool_text(tool: &Tool) -> String {
    let title = [Some(&tool.title), tool.description.as_ref()].into_iter().flatten().cloned();
    let title = title.collect::<Vec<_>>().join(" ");
    let text = match &tool.card {
        Card::Command { output, exit_code, signal } => {
            let code = exit_code.filter(|code| *code != 0).map(crate::strings::exit_code);
            let ending = signal.as_ref().map(crate::strings::killed_by).or(code);
            // A line that was redrawn is kept as it was left.
            let lines = output.trim_end().lines().filter_map(|line| line.trim_end_matches('\r').rsplit('\r').next());
            let output: String = lines.flat_map(|line| [line, "\n"]).collect();
            format!("$ {}\n{output}{}", tool.title, ending.map(|ending| format!("[{ending}]")).unwrap_or_default())
        }
        Card::Diff(files) => format!("{title}\n{}", joined(&cards::diff_rows(files, 0).0)),
        Card::Search { hits, .. } | Card::Web(hits) => {
            hits.iter().fold(title, |text, hit| text + format!("\n{} {}", hit.place, hit.text).trim_end())
        }
        Card::Text(text) => format!("{title}\n{text}"),
        Card::Advice(advice) => format!("{title}\n{}", advice.text),
        Card::Read { .. } => title,
    };
    text.trim_end().to_owned()
}

fn joined(lines: &[Line]) -> String {
    lines.iter().map(Line::text).collect::<Vec<_>>().join("\n")
}
