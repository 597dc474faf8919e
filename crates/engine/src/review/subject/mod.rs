//! What is under review: a reply, what it was asked, and what its turn did. Nothing after the reply is read.

pub mod blocks;
pub mod history;
mod request;

use std::collections::HashMap;

use serde::Deserialize;
use serde_json::Value;
use sotto_protocol::review::{
    LogMark, LogOutline, LogPlace, LoggedEvent, ReadLogOutline, ReadLoggedEvents, WhichReply,
};
use sotto_protocol::session::SessionId;
use sotto_protocol::transcript::{id_at, seq_of};
use sotto_protocol::{Category, Failure, Result};

use self::blocks::Block;
pub use self::request::Request;
use super::strings;
use crate::sessions::events;
use crate::{Engine, compute};

const MAX_REPLY_CHARS: usize = 200_000;

const TOOL_EVENTS: [&str; 4] = ["tool/call", "tool/result", "tool/ptc-dispatch-start", "tool/ptc-dispatch"];
/// Of each of these, the last before the reply holds.
const STANDING_EVENTS: [&str; 4] = ["request/header", "sandbox/mode", "approval/policy", "working-directory/change"];

pub struct Subject {
    pub session: SessionId,
    pub message_id: String,
    pub seq: u64,
    /// When the reply was logged.
    pub time: u64,
    pub folder: Option<String>,
    pub blocks: Vec<Block>,
    pub request: Request,
    pub calls: Vec<ToolUse>,
    pub facts: Facts,
    /// The reply or the request seems to hold one, so neither may be sent.
    pub has_secret: bool,
}

pub struct ToolUse {
    pub name: String,
    pub arguments: Value,
    pub result: Option<ToolResult>,
}

pub struct ToolResult {
    pub text: String,
    pub is_error: bool,
    pub time: u64,
}

/// As logged at the time of the reply.
#[derive(Default)]
pub struct Facts {
    pub route: Option<String>,
    pub file_policy: Option<String>,
    pub approval_policy: Option<String>,
    pub tools: Option<Vec<String>>,
}

impl Subject {
    pub async fn read(engine: &Engine, session: SessionId, reply: WhichReply) -> Result<Self> {
        let turn = match &reply {
            WhichReply::Last => LogPlace::End,
            WhichReply::Entry(entry) => LogPlace::ReplyFrom(seq_of(*entry)),
            WhichReply::Message(id) => LogPlace::Reply(id.clone()),
        };
        let with_earlier = |kinds: &[&str]| {
            let earlier_kinds = STANDING_EVENTS.iter().chain(kinds).map(|kind| (*kind).to_owned()).collect();
            engine.host.call(ReadLogOutline { session: session.clone(), turn: turn.clone(), earlier_kinds })
        };
        let mut outline = with_earlier(&[]).await?;
        if let Some(kinds) = request::needs_earlier(&outline.marks) {
            outline = with_earlier(&kinds).await?;
        }
        let (outline, seqs) = compute(move || cut_at(outline, &reply)).await??;
        let mut events = Vec::new();
        engine.host.stream(ReadLoggedEvents { session: session.clone(), seqs }, |event| events.push(event)).await?;
        compute(move || Self::of(session, outline, &events)).await?
    }

    /// The last of `events` is the reply.
    fn of(session: SessionId, outline: LogOutline, events: &[LoggedEvent]) -> Result<Self> {
        let (mark, reply) = outline.marks.last().zip(events.last()).ok_or_else(no_reply)?;
        let message = reply.data.read::<events::WithMessage>().ok_or_else(no_reply)?.message;
        let text = events::text_of(&message.content, "text");
        if text.chars().count() > MAX_REPLY_CHARS {
            return Err(Failure::new(Category::Limit, "INPUT_TOO_LARGE", strings::reply_too_large(MAX_REPLY_CHARS)));
        }
        let last = |kind: &str| events.iter().rfind(|event| event.kind == kind)?.data.read::<Value>();
        let field = |kind: &str, path: &str| Some(last(kind)?.pointer(path)?.as_str()?.to_owned());
        let source = |name: &str| field("assistant/message", &format!("/message/source/{name}"));
        let facts = Facts {
            route: source("provider").zip(source("model")).map(|(provider, model)| format!("{provider}/{model}")),
            file_policy: field("sandbox/mode", "/mode"),
            approval_policy: field("approval/policy", "/policy"),
            tools: last("request/header").and_then(|header| tool_names(header.pointer("/header/tools")?)),
        };
        let request = Request::of(&outline, events);
        Ok(Self {
            session,
            message_id: mark.message_id.clone().ok_or_else(no_reply)?,
            seq: reply.seq,
            time: reply.time,
            folder: field("working-directory/change", "/cwd").or(outline.folder),
            blocks: blocks::split(&text),
            has_secret: request.has_secret || sotto_sandbox::secrets::suspected(&text),
            request,
            calls: tool_uses(events),
            facts,
        })
    }

    pub fn block(&self, id: &str) -> Option<&Block> {
        self.blocks.iter().find(|block| block.id == id)
    }

    /// The files that the turn's tools were pointed at, the latest first.
    pub fn touched(&self) -> impl Iterator<Item = &str> {
        self.calls.iter().rev().filter_map(ToolUse::path)
    }
}

impl ToolUse {
    pub fn path(&self) -> Option<&str> {
        self.arguments.get("file_path").or(self.arguments.get("path"))?.as_str()
    }
}

/// Ends the outline with the reply, and names the events to read.
fn cut_at(mut outline: LogOutline, which: &WhichReply) -> Result<(LogOutline, Vec<u64>)> {
    if matches!(which, WhichReply::Last) {
        check_has_result(own_turn(&outline.marks))?;
    }
    let mut replies = outline.marks.iter().enumerate().filter(|(_, mark)| is_reply(mark));
    let (index, reply) = match which {
        WhichReply::Last => replies.rfind(|(_, mark)| mark.has_text),
        WhichReply::Entry(entry) => replies.find(|(_, mark)| id_at(mark.seq) >= *entry),
        WhichReply::Message(id) => replies.find(|(_, mark)| mark.message_id.as_ref() == Some(id)),
    }
    .ok_or_else(no_reply)?;
    if !reply.has_text {
        return Err(Failure::new(Category::Error, "NO_TEXT", strings::no_text()));
    }
    outline.marks.truncate(index + 1);

    let marks = &outline.marks;
    let standing = STANDING_EVENTS.iter().filter_map(|kind| marks.iter().rfind(|mark| mark.kind == *kind));
    let tools = own_turn(marks).iter().filter(|mark| TOOL_EVENTS.contains(&mark.kind.as_str()) && !mark.replaces);
    let wanted = standing.chain(tools).chain(request::needs(marks)).chain(marks.last());
    let mut seqs: Vec<_> = wanted.map(|mark| mark.seq).collect();
    seqs.sort_unstable();
    Ok((outline, seqs))
}

/// An earlier turn's reply, or a remark on the way to one, must not pass for the result of the last turn.
fn check_has_result(turn: &[LogMark]) -> Result<()> {
    let has = |kind| turn.iter().any(|mark| mark.kind == kind);
    if !has("turn/start") || has("turn/end") && turn.iter().any(|mark| is_reply(mark) && mark.has_text) {
        Ok(())
    } else if has("turn/end") {
        Err(Failure::new(Category::Error, "NO_REPLY", strings::last_turn_silent()))
    } else {
        Err(Failure::new(Category::Conflict, "TURN_RUNNING", strings::turn_running()))
    }
}

fn is_reply(mark: &LogMark) -> bool {
    mark.kind == "assistant/message" && !mark.replaces
}

fn own_turn(marks: &[LogMark]) -> &[LogMark] {
    &marks[marks.iter().rposition(|mark| mark.kind == "turn/start").unwrap_or(0)..]
}

fn tool_uses(events: &[LoggedEvent]) -> Vec<ToolUse> {
    let (mut uses, mut open) = (Vec::new(), HashMap::new());
    for LoggedEvent { kind, data, time, .. } in events {
        match kind.as_str() {
            "tool/call" | "tool/ptc-dispatch-start" => {
                let Some(events::ToolCall { call_id, name, arguments }) = data.read() else { continue };
                let parsed = arguments.as_str().and_then(|written| serde_json::from_str(written).ok());
                open.insert(call_id, uses.len());
                uses.push(ToolUse { name, arguments: parsed.unwrap_or(arguments), result: None });
            }
            "tool/result" | "tool/ptc-dispatch" => {
                let message = data.read::<events::WithMessage>().map(|with| with.message).or_else(|| data.read());
                let Some(events::Message { content, tool_call_id, sub_call_id, is_error, .. }) = message else {
                    continue;
                };
                if let Some(index) = open.remove(if sub_call_id.is_empty() { &tool_call_id } else { &sub_call_id }) {
                    uses[index].result =
                        Some(ToolResult { text: events::text_of(&content, "text"), is_error, time: *time });
                }
            }
            _ => {}
        }
    }
    uses
}

fn tool_names(tools: &Value) -> Option<Vec<String>> {
    #[derive(Deserialize)]
    struct Named {
        name: String,
    }
    Some(Vec::<Named>::deserialize(tools).ok()?.into_iter().map(|tool| tool.name).collect())
}

fn no_reply() -> Failure {
    Failure::new(Category::Error, "NO_REPLY", strings::no_reply())
}

#[cfg(test)]
pub mod tests;
