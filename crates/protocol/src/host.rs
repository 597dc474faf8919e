//! What the engine asks of the plugin.

use std::collections::BTreeMap;

use macro_rules_attribute::apply;
use serde_json::value::RawValue;

use crate::Failure;
use crate::decision::Question;
use crate::session::{Context, Queued, SessionId};
use crate::side_call::{Route, Tokens};

/// A value in the host's own shape. The engine reads what it knows of it and skips the rest.
#[apply(wire)]
pub struct Raw(#[cfg_attr(test, ts(type = "unknown"))] pub Box<RawValue>);

impl Raw {
    pub fn read<T: serde::de::DeserializeOwned>(&self) -> Option<T> {
        serde_json::from_str(self.0.get()).ok()
    }
}

/// A client's request as the engine passes it on to the plugin.
#[apply(wire)]
pub struct Relayed<M>(pub M);

/// Returns once the host has finished starting.
#[apply(wire)]
pub struct Greet {
    pub protocol: u32,
}

/// Streams the whole [`Activity`] now and after each change.
#[apply(wire)]
pub struct Watch {}

#[apply(wire)]
#[derive(Default)]
pub struct Activity {
    pub busy: Vec<Busy>,
    pub waiting: Vec<Waiting>,
}

/// A session with a turn or a job running, its subagents' included.
#[apply(wire)]
pub struct Busy {
    pub session: SessionId,
    pub jobs: u32,
    /// One of our clients prompted it last and has not detached.
    pub attended: bool,
}

#[apply(wire)]
pub struct Waiting {
    pub id: String,
    pub session: SessionId,
    pub request: HostRequest,
}

#[apply(wire)]
pub enum HostRequest {
    Approval { tool: String, arguments: String, card: Option<Raw>, reason: String, reason_zh: String },
    Questions(Vec<Question>),
}

#[apply(wire)]
pub struct Exit {}

#[apply(wire)]
pub struct ProbeSandbox {}

#[apply(wire)]
pub struct ReadDefaults {}

#[apply(wire)]
pub struct Defaults {
    pub route: Route,
    pub preset: Option<String>,
    pub permission: Option<String>,
}

/// The providers that can answer now. DeepSeek is among them only with a key.
#[apply(wire)]
pub struct ReadCatalog {}

#[apply(wire)]
pub struct Provider {
    pub id: String,
    pub models: Vec<String>,
}

#[apply(wire)]
pub struct DescribeModel {
    pub provider: String,
    pub model: String,
}

#[apply(wire)]
pub struct ModelInfo {
    pub efforts: Vec<String>,
    pub default_effort: Option<String>,
    pub max_tokens: Option<u64>,
    pub context_window: Option<u64>,
}

#[apply(wire)]
pub struct DiscoverModels {
    pub base_url: String,
    pub key: String,
}

#[apply(wire)]
pub struct SaveLogin {
    pub key: String,
    pub provider: Option<NewProvider>,
    pub session: Option<SessionId>,
}

#[apply(wire)]
pub struct NewProvider {
    pub id: String,
    pub credential: String,
    pub base_url: String,
    pub model: String,
}

/// One model request that no session records.
#[apply(wire)]
pub struct Generate {
    pub route: Route,
    pub max_tokens: u64,
    pub prefix: Prefix,
    /// The tokens that the window leaves for a conversation. Past that, its oldest messages go and the model is told.
    pub prefix_room: Option<u64>,
    pub messages: Vec<Message>,
}

#[apply(wire)]
pub enum Prefix {
    System(String),
    /// The agent's own system prompt, tools and history, byte for byte.
    Conversation(SessionId),
    /// A system prompt with tools of the caller's own.
    Tools {
        system: String,
        tools: Vec<ToolSpec>,
    },
}

#[apply(wire)]
pub struct ToolSpec {
    pub name: String,
    pub description: String,
    /// A JSON Schema.
    pub parameters: Raw,
}

#[apply(wire)]
pub struct RequestedCall {
    pub id: String,
    pub name: String,
    /// As the model wrote them, which may not be JSON.
    pub arguments: String,
}

#[apply(wire)]
pub enum Message {
    User(String),
    /// An earlier [`Generated::message`], with its reasoning as it was received.
    Assistant(Raw),
    ToolResult {
        call_id: String,
        text: String,
        is_error: bool,
    },
}

#[apply(wire)]
pub enum Piece {
    Text(String),
    Reasoning(String),
    Usage(Reported),
}

/// A bucket that the provider did not report is absent.
#[apply(wire)]
#[derive(Copy, Default, PartialEq)]
pub struct Reported {
    pub uncached_input: Option<u64>,
    pub output: Option<u64>,
    pub cache_read: Option<u64>,
    pub cache_write: Option<u64>,
}

#[apply(wire)]
pub struct Generated {
    pub finish: Finish,
    pub message: Raw,
    pub tool_calls: Vec<RequestedCall>,
}

#[apply(wire)]
pub enum Finish {
    Stop,
    MaxTokens,
    Error { code: String, message: String, retry_after_ms: Option<u64> },
}

#[apply(wire)]
pub struct Unarchive {
    pub session: SessionId,
}

/// Reads a session's facts without waking it.
#[apply(wire)]
pub struct ReadFacts {
    pub session: SessionId,
}

/// What the host derives from a session's log.
#[apply(wire)]
#[derive(Default)]
pub struct Facts {
    pub title: Option<String>,
    pub folder: Option<String>,
    /// The route of the next request, if the session has one of its own.
    pub route: Option<Route>,
    pub preset: Option<String>,
    pub planning: bool,
    pub permission: Option<String>,
    pub context: Option<Context>,
    pub tokens: Tokens,
    pub queue: Vec<Queued>,
}

#[apply(wire)]
pub struct FollowSession {
    pub session: SessionId,
}

#[apply(wire)]
pub enum Frame {
    /// The frames so far were the recent past; what follows is live.
    CaughtUp {
        truncated: bool,
    },
    Event(Event),
    Text(String),
    Reasoning(String),
    /// The model began to write a call of this tool.
    Preparing(String),
    Facts(Facts),
    /// The session's agent is running in this host.
    Awake {
        compacts: bool,
    },
    Unwritable(Failure),
}

#[apply(wire)]
pub struct Event {
    pub seq: u64,
    pub kind: String,
    pub data: Raw,
    /// How the tool wants its call or result shown.
    pub card: Option<Raw>,
}

#[apply(wire)]
pub struct SendPrompt {
    pub session: SessionId,
    pub request_id: String,
    pub text: String,
    pub images: Vec<CheckedImage>,
    pub steer: bool,
    /// An IANA name, so that the agent reads "tomorrow at nine" as the user does.
    pub time_zone: Option<String>,
    pub environment: BTreeMap<String, String>,
}

#[apply(wire)]
pub struct ExecuteCommand {
    pub session: SessionId,
    pub line: String,
    pub images: Vec<CheckedImage>,
    pub environment: BTreeMap<String, String>,
}

#[apply(wire)]
pub struct Cancel {
    pub session: SessionId,
    /// Also stop its jobs and subagents, and the turn that their ending wakes.
    pub everything: bool,
}

/// Ends [`Busy::attended`].
#[apply(wire)]
pub struct Release {
    pub session: SessionId,
}

/// The plugin reads the file, since a message's images together may be larger than a frame.
#[apply(wire)]
pub struct CheckedImage {
    pub name: String,
    pub path: String,
    pub media_type: String,
}

#[apply(wire)]
pub struct ReadImageLimits {
    pub route: Route,
}

#[apply(wire)]
pub struct ImageLimits {
    pub model_takes_images: bool,
    pub max_image_bytes: u64,
    pub max_images_per_message: u64,
    pub max_message_image_bytes: u64,
    pub max_image_pixels: u64,
    pub max_image_dimension: u64,
    pub media_types: Vec<String>,
}
