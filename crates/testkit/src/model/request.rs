//! A request as the model received it, read the same way in both protocols.

use std::fmt;
use std::sync::{Arc, OnceLock};

use hyper::HeaderMap;
use hyper::body::Bytes;
use serde_json::Value;

use super::wire::Protocol;

#[derive(Clone)]
pub struct Request {
    /// The HTTP status that it got.
    pub status: u16,
    /// What it has been billed so far.
    pub usage: Usage,
    /// The reply was sent to its end.
    pub finished: bool,
    /// The client left before the reply's end.
    pub hung_up: bool,
    pub(super) protocol: Protocol,
    kind: Kind,
    headers: HeaderMap,
    raw: Bytes,
    body: Arc<OnceLock<Value>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    /// A step of the host's agent loop.
    Agent,
    /// The host naming a session.
    Title,
    /// Anything else, the host's compaction included.
    Side,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Usage {
    /// Input tokens that missed the cache.
    pub input: u64,
    pub cache_read: u64,
    pub output: u64,
}

#[derive(Debug, PartialEq)]
pub struct Message<'a> {
    pub role: &'a str,
    pub blocks: Vec<Block<'a>>,
}

#[derive(Debug, PartialEq)]
pub enum Block<'a> {
    Text(&'a str),
    Thinking(&'a str),
    ToolCall { id: &'a str, name: &'a str, input: &'a Value },
    ToolResult { id: &'a str, text: String },
    Other(&'a Value),
}

/// How the messages start that the host writes in the user's name.
const HOST_CONTEXT: [&str; 4] =
    ["<system-reminder>", "<skill_content", "Current runtime context", "Time sampled while preparing turn"];
const TITLE_INSTRUCTION: &str = "Create a concise title for an AI coding-assistant session";

impl Request {
    pub fn kind(&self) -> Kind {
        self.kind
    }

    pub fn raw(&self) -> &[u8] {
        &self.raw
    }

    /// `Null` if the body was not JSON.
    pub fn body(&self) -> &Value {
        self.body.get_or_init(|| serde_json::from_slice(&self.raw).unwrap_or_default())
    }

    pub fn header(&self, name: &str) -> Option<&str> {
        self.headers.get(name)?.to_str().ok()
    }

    /// The opening system prompt; empty if there is none.
    pub fn system(&self) -> String {
        let first = &self.body()["messages"][0];
        let is_system = matches!(first["role"].as_str(), Some("system" | "developer"));
        text_of(if is_system { &first["content"] } else { &self.body()["system"] })
    }

    /// The names of the tools on offer.
    pub fn tools(&self) -> Vec<&str> {
        items(&self.body()["tools"]).map(|tool| string(&tool.get("function").unwrap_or(tool)["name"])).collect()
    }

    pub fn messages(&self) -> Vec<Message<'_>> {
        items(&self.body()["messages"]).map(message).collect()
    }

    /// The newest text in the user's name that is not the host's added context; empty if there is none.
    pub fn last_user_text(&self) -> &str {
        newest_prompt(&self.messages()).unwrap_or_default()
    }

    /// What the user has said since the model last spoke; `None` when the request only brings tool results.
    pub fn prompt(&self) -> Option<&str> {
        let messages = self.messages();
        newest_prompt(messages.rsplit(|message| message.role == "assistant").next()?)
    }

    /// The draft that a rewrite asks about, with long blocks as the placeholders that the model sees.
    pub fn draft(&self) -> Option<&str> {
        let (_, rest) = self.last_user_text().split_once("<draft>\n").filter(|_| self.kind == Kind::Side)?;
        Some(rest.rsplit_once("\n</draft>")?.0)
    }

    pub(super) fn new(protocol: Protocol, headers: HeaderMap, raw: Bytes) -> Self {
        let mut request = Self {
            status: 200,
            usage: Usage::default(),
            finished: false,
            hung_up: false,
            protocol,
            kind: Kind::Side,
            headers,
            raw,
            body: Arc::default(),
        };
        request.kind = request.classify();
        request
    }

    /// A copy without the parsed body, which for a long session would take many times the memory.
    pub(super) fn for_log(&self) -> Self {
        Self { body: Arc::default(), ..self.clone() }
    }

    fn classify(&self) -> Kind {
        // A side call may copy the agent's tools, so the session header is the better sign where there is one.
        let from_agent = match self.protocol {
            Protocol::Messages => {
                self.header("x-deepseek-harness-session-id").is_some()
                    && self.header("x-deepseek-harness-compact").is_none()
            }
            Protocol::Completions => !self.tools().is_empty(),
        };
        if self.system().starts_with(TITLE_INSTRUCTION) {
            Kind::Title
        } else if from_agent {
            Kind::Agent
        } else {
            Kind::Side
        }
    }
}

impl fmt::Debug for Request {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { kind, status, usage, finished, hung_up, .. } = self;
        let text: String = self.last_user_text().chars().take(120).collect();
        write!(f, "{kind:?} {text:?}: {status}, {usage:?}, finished: {finished}, hung up: {hung_up}")
    }
}

fn newest_prompt<'a>(messages: &[Message<'a>]) -> Option<&'a str> {
    let blocks = messages.iter().filter(|message| message.role == "user").flat_map(|message| &message.blocks);
    blocks.rev().find_map(|block| match block {
        Block::Text(text) if !HOST_CONTEXT.iter().any(|start| text.starts_with(start)) => Some(*text),
        _ => None,
    })
}

fn message(value: &Value) -> Message<'_> {
    let content = &value["content"];
    let mut blocks = match (value["tool_call_id"].as_str(), content.as_str()) {
        (Some(id), _) => vec![Block::ToolResult { id, text: text_of(content) }],
        (None, Some(text)) => vec![Block::Text(text)],
        (None, None) => items(content).map(block).collect(),
    };
    blocks.extend(items(&value["tool_calls"]).map(|call| Block::ToolCall {
        id: string(&call["id"]),
        name: string(&call["function"]["name"]),
        input: &call["function"]["arguments"],
    }));
    Message { role: string(&value["role"]), blocks }
}

fn block(value: &Value) -> Block<'_> {
    match string(&value["type"]) {
        "text" => Block::Text(string(&value["text"])),
        "thinking" => Block::Thinking(string(&value["thinking"])),
        "tool_use" => {
            Block::ToolCall { id: string(&value["id"]), name: string(&value["name"]), input: &value["input"] }
        }
        "tool_result" => Block::ToolResult { id: string(&value["tool_use_id"]), text: text_of(&value["content"]) },
        _ => Block::Other(value),
    }
}

/// Content is either a string or a list of blocks.
fn text_of(content: &Value) -> String {
    content.as_str().into_iter().chain(items(content).map(|block| string(&block["text"]))).collect()
}

fn items(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().into_iter().flatten()
}

fn string(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}
