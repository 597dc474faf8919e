//! The fields that we read of the host's events. Whatever else they hold is skipped.

use serde::Deserialize;
use serde_json::Value;

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Message {
    pub content: Vec<Block>,
    pub source: Source,
    pub tool_call_id: String,
    /// Set instead of `tool_call_id` for a tool called from the model's code.
    pub sub_call_id: String,
    pub is_error: bool,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Source {
    pub kind: String,
    pub rpc_id: Option<String>,
    pub form: Option<String>,
    pub summary: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Block {
    #[serde(rename = "type")]
    pub kind: String,
    pub text: String,
    pub attachment: Option<Attachment>,
}

#[derive(Deserialize)]
pub struct Attachment {
    pub name: Option<String>,
}

/// The text of the blocks of one kind, joined as it was streamed.
pub fn text_of(blocks: &[Block], kind: &str) -> String {
    blocks.iter().filter(|block| block.kind == kind).map(|block| block.text.as_str()).collect()
}

#[derive(Deserialize)]
pub struct WithMessage {
    pub message: Message,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct ToolCall {
    #[serde(alias = "subCallId")]
    pub call_id: String,
    pub name: String,
    #[serde(default)]
    pub arguments: Value,
}

#[derive(Deserialize)]
pub struct TurnEnd {
    pub reason: EndReason,
}

#[derive(Deserialize)]
pub struct EndReason {
    pub kind: String,
    pub error: Option<ModelFailure>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct ModelFailure {
    pub code: String,
    pub message: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Retry {
    pub retry: u32,
    pub max_retries: Option<u32>,
    pub delay_ms: f64,
    pub failure: ModelFailure,
}

#[derive(Deserialize)]
pub struct Todos {
    pub todos: Vec<Todo>,
}

#[derive(Deserialize)]
pub struct Todo {
    pub content: String,
    pub status: String,
}

#[derive(Deserialize)]
pub struct GoalChange {
    pub goal: Option<Goal>,
}

#[derive(Deserialize)]
pub struct Goal {
    pub objective: String,
    pub phase: String,
}

#[derive(Deserialize)]
pub struct Subagent {
    pub label: String,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Command {
    pub command_id: String,
    pub name: String,
    pub args: String,
    pub kind: String,
    pub text: String,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Compaction {
    pub compaction_id: String,
    pub summary: Vec<Block>,
    pub shadowed_token_count: Option<u64>,
    pub error: Option<String>,
}
