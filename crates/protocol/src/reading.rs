//! Reading any session from end to end. Nothing here wakes or locks one.

use macro_rules_attribute::apply;

use crate::session::SessionId;
use crate::transcript::{Body, Card, Ending, Entry, EntryId};

/// Past the last entry of any session.
pub const END: EntryId = EntryId::MAX;

/// Some entries next to `from`, itself included. There is at least one unless the session has none on that side.
#[apply(wire)]
pub struct ReadPage {
    pub session: SessionId,
    pub from: EntryId,
    pub backwards: bool,
}

#[apply(wire)]
pub struct TranscriptPage {
    pub title: Option<String>,
    /// Oldest first.
    pub entries: Vec<Entry>,
    /// The session may go on before these entries, and after them.
    pub older: bool,
    pub newer: bool,
}

/// A long reply goes ahead of its page in pieces, and is empty in the page. In one frame, it would be in the reader's
/// memory four times over.
#[apply(wire)]
pub struct ReplyPiece {
    pub id: EntryId,
    pub text: String,
}

/// Streams the entries from `from` on, and their changes, while the session is awake.
#[apply(wire)]
pub struct TailEntries {
    pub session: SessionId,
    /// Given for a subagent's session.
    pub parent: Option<SessionId>,
    pub from: EntryId,
}

/// Streams the whole session, oldest first.
#[apply(wire)]
pub struct ReadAllEntries {
    pub session: SessionId,
}

/// The nearest entry from `from` on that matches. At the session's edge the search goes on from the other one.
#[apply(wire)]
pub struct FindEntry {
    pub session: SessionId,
    pub query: String,
    pub from: EntryId,
    pub backwards: bool,
}

#[apply(wire)]
pub struct ReadLastReply {
    pub session: SessionId,
}

/// Writes the host's own archive of a session and its subagents to `path`, which must not exist.
#[apply(wire)]
pub struct ExportZip {
    pub session: SessionId,
    pub path: String,
}

/// Streams the events from `before` places before `seq` to `after` places after it, widened to whole steps.
#[apply(wire)]
pub struct ReadStretch {
    pub session: SessionId,
    pub seq: u64,
    pub before: u64,
    pub after: u64,
}

/// The events were those from `start` up to `end`, of the `total` in the log.
#[apply(wire)]
pub struct Stretch {
    pub title: Option<String>,
    pub start: u64,
    pub end: u64,
    pub total: u64,
}

/// Waits until the session is awake, then follows it from the start of the step that holds `seq`.
#[apply(wire)]
pub struct TailEvents {
    pub session: SessionId,
    pub parent: Option<SessionId>,
    pub seq: u64,
}

const WINDOW_CHARS: usize = 16 << 10;

/// A substring to look for, in any case.
#[derive(Clone)]
pub struct Needle(String);

impl Needle {
    pub fn new(query: &str) -> Self {
        Self(Self::fold(query.trim()).collect())
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// The characters that are compared.
    pub fn fold(text: &str) -> impl Iterator<Item = char> {
        text.chars().flat_map(char::to_lowercase)
    }

    /// Users type what they see, so Markdown's emphasis and code marks may lie within a match.
    pub fn is_in(&self, text: &str) -> bool {
        const MARKS: [char; 2] = ['*', '`'];
        self.is_among(Self::fold(text))
            || text.contains(MARKS) && self.is_among(Self::fold(text).filter(|c| !MARKS.contains(c)))
    }

    /// A window at a time, so that a long text is not held twice.
    fn is_among(&self, mut folded: impl Iterator<Item = char>) -> bool {
        let mut window = String::new();
        loop {
            let kept = window.len();
            window.extend(folded.by_ref().take(WINDOW_CHARS));
            let is_found = window.contains(&self.0);
            if is_found || window.len() == kept {
                return is_found;
            }
            window.drain(..window.floor_char_boundary(window.len().saturating_sub(self.0.len())));
        }
    }

    pub fn is_in_entry(&self, entry: &Entry) -> bool {
        entry.body.texts().into_iter().any(|text| self.is_in(text))
    }
}

impl Body {
    /// The bytes of text that it holds.
    pub fn weight(&self) -> usize {
        self.texts().into_iter().map(str::len).sum()
    }

    fn texts(&self) -> Vec<&str> {
        match self {
            Self::Prompt { text, attachments, .. } => [text].into_iter().chain(attachments).map(|s| &**s).collect(),
            Self::Reasoning(text) | Self::Reply(text) | Self::Notice(text) => vec![text],
            Self::Subagent { label: text } | Self::Retry { reason: text, .. } => vec![text],
            Self::Tool(tool) => {
                let mut texts = vec![&*tool.title];
                texts.extend(tool.description.as_deref());
                match &tool.card {
                    Card::Command { output: text, .. } | Card::Text(text) => texts.push(text),
                    Card::Diff(files) => texts.extend(
                        files.iter().flat_map(|file| [file.old_text.as_deref().unwrap_or_default(), &file.new_text]),
                    ),
                    Card::Search { hits, .. } | Card::Web(hits) => {
                        texts.extend(hits.iter().flat_map(|hit| [&*hit.place, &hit.text]));
                    }
                    Card::Advice(advice) => texts.push(&advice.text),
                    Card::Read { .. } => {}
                }
                texts
            }
            Self::Todos(todos) => todos.iter().map(|todo| &*todo.text).collect(),
            Self::Goal { objective, .. } => objective.as_deref().into_iter().collect(),
            Self::Command { line, output, .. } => vec![line, output],
            Self::Compaction { summary, error, .. } => summary.iter().chain(error).map(|s| &**s).collect(),
            Self::TurnEnd(Ending::Failed(failure)) => vec![&failure.message.en, &failure.message.zh],
            Self::TurnEnd(_) => Vec::new(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_match_is_found_across_the_edge_of_a_window() {
        for lead in WINDOW_CHARS - 8..=WINDOW_CHARS {
            let text = format!("{}缓存 **Key** and more", "前".repeat(lead));
            assert!(Needle::new("缓存 key").is_in(&text) && Needle::new("缓存 **key").is_in(&text));
            assert!(!Needle::new("缓存 keys").is_in(&text));
        }
    }
}
