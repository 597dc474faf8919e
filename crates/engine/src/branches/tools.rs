//! What a tool can have done, by its name.

use sotto_protocol::branches::CalledTool;

/// The only ones that a turn with no checkpoint may have used.
pub const READ_ONLY: [&str; 9] =
    ["read", "read_image", "glob", "grep", "web_search", "web_fetch", "job_list", "job_output", "get_goal"];
/// These change nothing outside the conversation.
const CONVERSING: [&str; 6] = ["ask_advisor", "ask_user_question", "exit_plan_mode", "present", "skill", "todo_write"];
/// These change only the file that they name.
const WRITERS: [&str; 3] = ["edit", "str_replace_editor", "write"];
/// These act only through other calls, which are reported too.
const DELEGATING: [&str; 3] = ["subagent", "subagent_fork", "workflow"];

pub fn is_read_only(name: &str) -> bool {
    READ_ONLY.contains(&name)
}

/// A shell, or anything else whose effects a checkpoint cannot be sure to hold.
pub fn is_unbounded(call: &CalledTool) -> bool {
    let name = call.name.as_str();
    !(is_read_only(name) || CONVERSING.contains(&name) || WRITERS.contains(&name))
}

/// Whether any file that changed while it ran may be its doing.
pub fn may_write_anything(call: &CalledTool) -> bool {
    is_unbounded(call) && !DELEGATING.contains(&call.name.as_str())
}

pub fn written(calls: &[CalledTool]) -> impl Iterator<Item = &str> {
    calls.iter().filter(|call| WRITERS.contains(&call.name.as_str())).filter_map(|call| call.path.as_deref())
}
