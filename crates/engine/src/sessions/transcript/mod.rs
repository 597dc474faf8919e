//! Folds the host's events and streamed pieces into entries. An event that we do not know or cannot read is skipped.

mod cursor;
#[cfg(test)]
mod tests;

use std::collections::HashMap;

pub use cursor::Cursor;
use sotto_protocol::host::Event;
use sotto_protocol::transcript::{Body, Ending, Entry, EntryId, Todo, TodoState};
pub use sotto_protocol::transcript::{id_at, seq_of};

use super::{cards, events};
use crate::failures;

/// A new follower starts this far back.
const RECENT_ENTRIES: usize = 200;
const REASONING_PART: u64 = 1;
const REPLY_PART: u64 = 2;

/// These come before a model request and never during one. A reply is numbered after the last of them, which is known
/// both while it streams and when it is read back from the log.
const ANCHORS: [&str; 5] = ["step/start", "user/message", "assistant/attempt", "llm/retry", "compaction/end"];

#[derive(Default)]
pub struct Transcript {
    /// In order of arrival. Only one that is not done may change.
    entries: Vec<Entry>,
    pub truncated: bool,
    pub running: bool,
    pub preparing: Option<String>,
    anchor: u64,
    reasoning: Option<usize>,
    reply: Option<usize>,
    /// Tool calls, commands and compactions that have not ended, by the host's id for them.
    open: HashMap<String, usize>,
}

impl Transcript {
    pub fn into_entries(self) -> Vec<Entry> {
        self.entries
    }

    /// What a new follower is given, if that is not the whole session.
    pub fn recent_of_many(&self) -> Option<&[Entry]> {
        let start = self.recent_start();
        (self.truncated || start > 0).then(|| &self.entries[start..])
    }

    fn recent_start(&self) -> usize {
        self.entries.len().saturating_sub(RECENT_ENTRIES)
    }

    pub fn reasoning(&mut self, piece: &str) {
        // Reasoning ends where the reply starts, so that clients can move on. Any that follows is not shown.
        if !piece.is_empty() && self.reply.is_none() {
            let index = self.reasoning.unwrap_or_else(|| self.begin(REASONING_PART, Body::Reasoning(String::new())));
            self.reasoning = Some(index);
            self.append(index, piece);
        }
    }

    pub fn reply(&mut self, piece: &str) {
        if !piece.is_empty() {
            self.close(self.reasoning);
            let index = self.reply.unwrap_or_else(|| self.begin(REPLY_PART, Body::Reply(String::new())));
            self.reply = Some(index);
            self.append(index, piece);
        }
    }

    pub fn event(&mut self, event: &Event) {
        if ANCHORS.contains(&event.kind.as_str()) {
            self.end_message();
            self.anchor = event.seq;
        }
        self.fold(event);
    }

    fn fold(&mut self, event: &Event) -> Option<()> {
        let Event { data, card, .. } = event;
        let id = id_at(event.seq);
        match event.kind.as_str() {
            "turn/start" | "step/start" => self.running = true,
            "turn/end" => self.end_turn(id, data.read()),
            "user/message" => self.add(id, user_message(data.read()?)?),
            "assistant/message" => self.commit(&data.read::<events::WithMessage>()?.message),
            "tool/call" | "tool/ptc-dispatch-start" => {
                let events::ToolCall { call_id, name, arguments } = data.read()?;
                self.start(call_id, id, Body::Tool(cards::called(&name, &arguments, card.as_ref())));
            }
            "tool/result" | "tool/ptc-dispatch" => {
                let result = data.read::<events::WithMessage>().map(|with| with.message).or_else(|| data.read())?;
                let call_id = if result.sub_call_id.is_empty() { &result.tool_call_id } else { &result.sub_call_id };
                if let Body::Tool(tool) = self.finish(call_id)? {
                    cards::finish(tool, events::text_of(&result.content, "text"), result.is_error, card.as_ref());
                }
            }
            "llm/retry" => {
                let events::Retry { retry, max_retries, delay_ms, failure } = data.read()?;
                self.add(
                    id,
                    Body::Retry {
                        attempt: retry,
                        limit: max_retries,
                        delay_ms: delay_ms as u64,
                        reason: failure.message,
                    },
                );
            }
            "todo/write" => {
                self.add(id, Body::Todos(data.read::<events::Todos>()?.todos.into_iter().map(todo).collect()))
            }
            "goal/change" => {
                let (objective, phase) =
                    data.read::<events::GoalChange>()?.goal.map(|goal| (goal.objective, goal.phase)).unzip();
                self.add(id, Body::Goal { objective, phase });
            }
            "subagent/catalog" => self.add(id, Body::Subagent { label: data.read::<events::Subagent>()?.label }),
            "command/run" => {
                let events::Command { command_id, name, args, .. } = data.read()?;
                self.start(
                    command_id,
                    id,
                    Body::Command { line: format!("/{name}{args}"), output: String::new(), failed: false },
                );
            }
            "command/done" => {
                let done: events::Command = data.read()?;
                if let Body::Command { output, failed, .. } = self.finish(&done.command_id)? {
                    (*output, *failed) = (done.text, done.kind == "error");
                }
            }
            "compaction/start" => {
                let started: events::Compaction = data.read()?;
                self.start(started.compaction_id, id, Body::Compaction { summary: None, tokens: None, error: None });
            }
            "compaction/summary" => {
                let written: events::Compaction = data.read()?;
                if let Body::Compaction { summary, tokens, .. } =
                    &mut self.entries[*self.open.get(&written.compaction_id)?].body
                {
                    (*summary, *tokens) =
                        (Some(events::text_of(&written.summary, "text")), written.shadowed_token_count);
                }
            }
            "compaction/end" => {
                let ended: events::Compaction = data.read()?;
                if let Body::Compaction { error, .. } = self.finish(&ended.compaction_id)? {
                    *error = ended.error;
                }
            }
            // Written where a log is taken up again: whatever was open then will never end.
            "session/end-seed" => self.abandon(|_| true),
            _ => {}
        }
        Some(())
    }

    /// Adds whatever of the message was not streamed, which is all of it when it is read from the log.
    fn commit(&mut self, message: &events::Message) {
        let rest = |kind, streamed: Option<usize>| {
            let streamed = streamed.and_then(|index| text(&self.entries[index].body)).unwrap_or_default();
            events::text_of(&message.content, kind).strip_prefix(streamed).unwrap_or_default().to_owned()
        };
        let (reasoning, reply) = (rest("reasoning", self.reasoning), rest("text", self.reply));
        self.reasoning(&reasoning);
        self.reply(&reply);
        self.end_message();
    }

    fn end_message(&mut self) {
        let (reasoning, reply) = (self.reasoning.take(), self.reply.take());
        self.close(reasoning);
        self.close(reply);
        self.preparing = None;
    }

    fn end_turn(&mut self, id: EntryId, end: Option<events::TurnEnd>) {
        self.end_message();
        self.abandon(|body| matches!(body, Body::Tool(_)));
        self.running = false;
        let ending =
            end.map_or(Ending::Other(String::new()), |events::TurnEnd { reason }| match reason.kind.as_str() {
                "completed" => Ending::Completed,
                "aborted" => Ending::Interrupted,
                "max-tokens" => Ending::CutOff,
                "interrupted" => Ending::Crashed,
                "error" => {
                    let events::ModelFailure { code, message } = reason.error.unwrap_or_default();
                    Ending::Failed(failures::of_provider(&code, &message))
                }
                _ => Ending::Other(reason.kind),
            });
        self.add(id, Body::TurnEnd(ending));
    }

    fn abandon(&mut self, which: impl Fn(&Body) -> bool) {
        let abandoned: Vec<_> = self.open.extract_if(|_, index| which(&self.entries[*index].body)).collect();
        for (_, index) in abandoned {
            self.close(Some(index));
            if let Body::Tool(sotto_protocol::transcript::Tool { failed, .. }) | Body::Command { failed, .. } =
                &mut self.entries[index].body
            {
                *failed = true;
            }
        }
    }

    fn add(&mut self, id: EntryId, body: Body) {
        self.entries.push(Entry { id, done: true, body });
    }

    fn start(&mut self, key: String, id: EntryId, body: Body) {
        // Some providers give every call the same id.
        let replaced = self.open.insert(key, self.entries.len());
        self.close(replaced);
        self.entries.push(Entry { id, done: false, body });
    }

    fn finish(&mut self, key: &str) -> Option<&mut Body> {
        let index = self.open.remove(key)?;
        self.close(Some(index));
        Some(&mut self.entries[index].body)
    }

    fn begin(&mut self, part: u64, body: Body) -> usize {
        self.entries.push(Entry { id: id_at(self.anchor) + part, done: false, body });
        self.entries.len() - 1
    }

    fn append(&mut self, index: usize, piece: &str) {
        if let Body::Reasoning(text) | Body::Reply(text) = &mut self.entries[index].body {
            text.push_str(piece);
        }
    }

    fn close(&mut self, index: Option<usize>) {
        if let Some(index) = index {
            self.entries[index].done = true;
        }
    }
}

fn text(body: &Body) -> Option<&str> {
    match body {
        Body::Reasoning(text) | Body::Reply(text) => Some(text),
        _ => None,
    }
}

/// Most messages in the user's role are context that the host supplies, and are not shown.
fn user_message(events::Message { content, source, .. }: events::Message) -> Option<Body> {
    if source.kind != "user" {
        return source.summary.filter(|_| source.form.as_deref() == Some("notice")).map(Body::Notice);
    }
    // The host adds its own instructions to a subagent's prompt as a second block.
    let paragraphs: Vec<_> =
        content.iter().filter(|block| block.kind == "text").map(|block| block.text.as_str()).collect();
    let text = paragraphs.join("\n\n");
    let attached = |block: events::Block| Some(block.attachment?.name.unwrap_or(block.kind));
    Some(Body::Prompt {
        text,
        attachments: content.into_iter().filter_map(attached).collect(),
        request_id: source.rpc_id,
    })
}

fn todo(events::Todo { content, status }: events::Todo) -> Todo {
    let state = match status.as_str() {
        "completed" => TodoState::Done,
        "in_progress" => TodoState::Active,
        _ => TodoState::Pending,
    };
    Todo { text: content, state }
}
