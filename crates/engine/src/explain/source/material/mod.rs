//! What is taken from a turn: no reasoning, nothing binary, and no suspected secret.

use std::borrow::Cow;
use std::collections::HashMap;
use std::path::Path;

use serde::Deserialize;
use sotto_protocol::host::Event;
use sotto_protocol::transcript::FileChange;
use sotto_sandbox::secrets;

use crate::explain::thread::lessons::SourceSummary;
use crate::sessions::events::{Message, ToolCall, WithMessage, text_of};

const PREVIEW_CHARS: usize = 1_000;
const TITLE_CHARS: usize = 300;
const SUMMARY_CHARS: usize = 2_000;
const SUMMARY_TOOLS: usize = 32;
const LABEL_CHARS: usize = 160;
const CUT: &str = " […] ";

#[derive(Debug, Default)]
pub struct Turn {
    pub folder: Option<String>,
    pub user: String,
    pub assistant: String,
    pub tools: Vec<ToolUse>,
}

#[derive(Debug, Default)]
pub struct ToolUse {
    pub name: String,
    /// The command, or the path.
    pub title: String,
    /// The beginning and end of its output, or of the code that it wrote.
    pub preview: String,
    pub writes: bool,
}

/// A turn as it waits in memory.
#[derive(Default)]
pub struct Material {
    /// What the model reads.
    pub record: String,
    /// One character longer than a summary takes, so that the summary knows of a cut.
    pub user_text: String,
    tool_names: Vec<String>,
    folder: Option<String>,
    truncated: bool,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct CallCard {
    title: String,
    diffs: Vec<FileChange>,
}

impl Turn {
    pub fn of(events: &[Event], folder: Option<&str>) -> Self {
        let folder = folder.and_then(|folder| Path::new(folder).file_name()?.to_str());
        let mut turn = Self { folder: folder.map(|name| excerpt(name, LABEL_CHARS)), ..Self::default() };
        // The tools that are still to be given their output, by the id of the call.
        let mut open = HashMap::new();
        for event in events {
            if let ("tool/call" | "tool/ptc-dispatch-start", Some(call)) =
                (event.kind.as_str(), event.data.read::<ToolCall>())
            {
                let card: CallCard = event.card.as_ref().and_then(|card| card.read()).unwrap_or_default();
                if !is_private(&card.title) {
                    open.insert(call.call_id, turn.tools.len());
                }
                turn.tools.push(ToolUse::of(call.name, card));
            }
            let Some(message) = message_of(event) else { continue };
            let text = text_of(&message.content, "text");
            match event.kind.as_str() {
                "user/message" if message.source.kind == "user" => add(&mut turn.user, &text),
                "user/message" => {}
                "assistant/message" => add(&mut turn.assistant, &text),
                _ => {
                    let id = if message.sub_call_id.is_empty() { message.tool_call_id } else { message.sub_call_id };
                    let tool = open.remove(&id).map(|index| &mut turn.tools[index]);
                    if let Some(tool) = tool.filter(|tool| message.is_error || tool.preview.is_empty()) {
                        tool.preview = excerpt(&text, PREVIEW_CHARS);
                    }
                }
            }
        }
        turn
    }

    /// The request comes first and the conclusion last, which are the parts that a cut keeps.
    pub fn material(self, max_chars: u64) -> Material {
        let Self { folder, user, assistant, tools } = self;
        let place = folder.as_ref().map(|folder| format!("[project: {folder}]\n")).unwrap_or_default();
        let mut record = format!("{place}[developer]\n{user}\n");
        let mut tool_names = Vec::new();
        for ToolUse { name, title, preview, .. } in tools {
            record += &format!("\n[tool {name}: {title}]\n{preview}\n");
            if tool_names.len() < SUMMARY_TOOLS && !tool_names.contains(&name) {
                tool_names.push(name);
            }
        }
        record += &format!("\n[agent]\n{assistant}");
        let kept = clip(&record, max_chars as usize);
        let truncated = matches!(kept, Cow::Owned(_));
        Material {
            record: kept.into_owned(),
            user_text: clip(&collapse(&user), SUMMARY_CHARS + 1).into(),
            tool_names,
            folder,
            truncated,
        }
    }
}

impl ToolUse {
    fn of(name: String, CallCard { title, diffs }: CallCard) -> Self {
        let change = |file: &FileChange| match &file.old_text {
            Some(old) => format!("(before)\n{old}\n(after)\n{}\n", file.new_text),
            None => format!("{}\n", file.new_text),
        };
        let written: String = diffs.iter().filter(|file| !secrets::is_private_path(&file.path)).map(change).collect();
        Self {
            name: excerpt(&name, LABEL_CHARS),
            title: excerpt(&title, TITLE_CHARS),
            preview: excerpt(&written, PREVIEW_CHARS),
            writes: !diffs.is_empty(),
        }
    }
}

/// `asked` is the user's text in the turn, or their request. It has been masked.
pub fn summarise(asked: &str, material: Option<&Material>) -> SourceSummary {
    let asked = collapse(asked);
    let user_text = clip(&asked, SUMMARY_CHARS);
    SourceSummary {
        truncated: user_text != asked || material.is_some_and(|material| material.truncated),
        user_text: user_text.into_owned(),
        tool_names: material.map(|material| material.tool_names.clone()).unwrap_or_default(),
        cwd_label: material.and_then(|material| material.folder.clone()),
    }
}

/// At most `max_chars`, cut in the middle.
pub fn clip(text: &str, max_chars: usize) -> Cow<'_, str> {
    if text.chars().nth(max_chars).is_none() {
        return text.into();
    }
    let room = max_chars.saturating_sub(CUT.chars().count());
    let head = text.char_indices().nth(room / 2).map_or(0, |(at, _)| at);
    let tail = text.char_indices().rev().take(room - room / 2).last().map_or(text.len(), |(at, _)| at);
    let mark: String = CUT.chars().take(max_chars).collect();
    format!("{}{mark}{}", &text[..head], &text[tail..]).into()
}

pub(super) fn message_of(event: &Event) -> Option<Message> {
    match event.kind.as_str() {
        "user/message" | "tool/ptc-dispatch" => event.data.read(),
        "assistant/message" | "tool/result" => event.data.read::<WithMessage>().map(|with| with.message),
        _ => None,
    }
}

/// Masking comes first, since half of a secret is not recognised.
fn excerpt(text: &str, max_chars: usize) -> String {
    clip(&secrets::mask(text.trim()), max_chars).into_owned()
}

fn add(said: &mut String, text: &str) {
    if !text.trim().is_empty() {
        *said += if said.is_empty() { "" } else { "\n\n" };
        *said += &secrets::mask(text.trim());
    }
}

fn collapse(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// The output of a tool that names a file such as `.env` is left out.
fn is_private(title: &str) -> bool {
    title.split(|c: char| c.is_whitespace() || "\"';|&<>()=".contains(c)).any(secrets::is_private_path)
}

#[cfg(test)]
mod tests;
