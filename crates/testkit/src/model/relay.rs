//! Hands requests to whoever watches a folder: a person, or a model behind some other interface.

use std::fs;
use std::path::{Path, PathBuf};

use super::{Block, Kind, Reply, Request, directives};

/// An answer file that is yet to be written.
pub(super) struct Pending {
    path: PathBuf,
    last_seen: Option<String>,
}

/// Numbers go on after those already in the folder, so an old answer never meets a new request.
pub(super) fn post(folder: &Path, request: &Request) -> Pending {
    let file = |number: u32, suffix: &str| folder.join(format!("{number:03}.{suffix}"));
    let number = (1..).find(|number| !file(*number, "request.json").exists()).expect("some number is free");
    for (suffix, content) in [("request.json", request.raw()), ("request.md", request.readable().as_bytes())] {
        // Renamed into place, so that a watcher never reads half a request.
        let (partial, path) = (folder.join(".partial"), file(number, suffix));
        fs::write(&partial, content)
            .and_then(|()| fs::rename(&partial, &path))
            .unwrap_or_else(|error| panic!("cannot write {}: {error}", path.display()));
    }
    Pending { path: file(number, "answer.txt"), last_seen: None }
}

impl Pending {
    /// The answer, once two looks in a row find the same text: its writer may not be done at the first.
    pub fn look(&mut self) -> Option<Reply> {
        let previous = self.last_seen.take();
        let text = &*self.last_seen.insert(String::from_utf8_lossy(&fs::read(&self.path).ok()?).into_owned());
        if text.is_empty() || previous.as_ref() != Some(text) {
            return None;
        }
        Some(Reply::relayed(text))
    }
}

impl Reply {
    /// What an answer file says: text, or a directive if it starts with `@@`.
    pub fn relayed(text: &str) -> Self {
        let text = text.trim_start_matches('\u{feff}').trim_end();
        text.starts_with("@@").then(|| directives::find(text)).flatten().unwrap_or_else(|| text.into())
    }
}

impl Request {
    /// As Markdown, for whoever is to answer it.
    pub fn readable(&self) -> String {
        let mut sections = vec![format!("# {:?} request to {}", self.kind(), self.body()["model"])];
        if !self.tools().is_empty() {
            sections.push(format!("Tools (call one with `@@tool NAME JSON`): {}", self.tools().join(", ")));
        }
        // The agent's own tools take pages to describe.
        if self.kind() == Kind::Side && self.tools().len() == 1 {
            sections.push(self.body()["tools"][0].to_string());
        }
        if self.body().get("system").is_some() {
            sections.extend(["## system".to_owned(), self.system()]);
        }
        for message in self.messages() {
            sections.push(format!("## {}", message.role));
            sections.extend(message.blocks.iter().map(|block| match block {
                Block::Text(text) => (*text).to_owned(),
                Block::Thinking(text) => format!("[thinking]\n{text}"),
                Block::ToolCall { id, name, input } => format!("[{id}: {name} {input}]"),
                Block::ToolResult { id, text } => format!("[result of {id}]\n{text}"),
                Block::Other(value) => format!("[a block of type {}]", value["type"]),
            }));
        }
        sections.join("\n\n") + "\n"
    }
}
