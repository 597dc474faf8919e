//! Hands requests to whoever watches a folder: a person, or a model behind some other interface.

use std::fs;
use std::path::{Path, PathBuf};

use super::{Block, Reply, Request, directives};

/// An answer file that is yet to be written.
pub(super) struct Pending {
    path: PathBuf,
    last_seen: Option<String>,
}

/// Numbers go on after those already in the folder, so an old answer never meets a new request.
pub(super) fn post(folder: &Path, request: &Request) -> Pending {
    let file = |number: u32, suffix: &str| folder.join(format!("{number:03}.{suffix}"));
    let number = (1..).find(|number| !file(*number, "request.json").exists()).expect("some number is free");
    for (suffix, content) in [("request.json", request.raw()), ("request.md", readable(request).as_bytes())] {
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
        let text = text.trim_start_matches('\u{feff}').trim_end();
        Some(text.starts_with("@@").then(|| directives::find(text)).flatten().unwrap_or_else(|| text.into()))
    }
}

fn readable(request: &Request) -> String {
    let mut sections = vec![format!("# {:?} request to {}", request.kind(), request.body()["model"])];
    if !request.tools().is_empty() {
        sections.push(format!("Tools (call one with `@@tool NAME JSON`): {}", request.tools().join(", ")));
    }
    if request.body().get("system").is_some() {
        sections.extend(["## system".to_owned(), request.system()]);
    }
    for message in request.messages() {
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
