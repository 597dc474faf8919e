//! Turns the codes of the host and its providers into what happened and what to do.

use sotto_protocol::{Category, Failure};

use crate::strings;

sotto_i18n::strings! {
    disk_full { en: "The disk is full. Free some space and try again.", zh: "磁盘已满。请腾出空间后重试。" }
    turn_not_saved(why) {
        en: "This turn is not on disk yet ({why}). Put that right, and it is saved, as long as the host has not been stopped.",
        zh: "这个回合还没有写入磁盘（{why}）。请先解决这个问题；只要宿主没有停止，之后会自动保存。",
    }
}

pub fn of_host(failure: Failure) -> Failure {
    let detail = &failure.message.en;
    let (category, message) = match failure.code.as_str() {
        "MISSING_SERVICE" => (Category::Unavailable, strings::missing_service(detail)),
        "session/writer-held" => (Category::Conflict, strings::session_held()),
        "session/not-found" => (Category::Error, strings::session_not_found()),
        "session/queue-item-not-found" => (Category::Conflict, strings::left_the_queue()),
        "session/steer-unavailable" => (Category::Conflict, strings::cannot_steer()),
        "BLANK_SESSION" => (Category::Error, strings::blank_session()),
        "UNKNOWN_COMMAND" => (Category::Unavailable, strings::unknown_command(detail)),
        "ENOSPC" | "EDQUOT" => (Category::Unavailable, disk_full()),
        "NO_ADAPTER" | "UNKNOWN_MODEL" => return of_provider(&failure.code, detail),
        _ => return failure,
    };
    Failure::new(category, failure.code, message)
}

/// `detail` is the provider's own text. It is shown to the user and stored nowhere.
pub fn of_provider(code: &str, detail: &str) -> Failure {
    let (category, message) = match code {
        "MISSING_CREDENTIAL" => (Category::Unavailable, strings::no_key()),
        "AUTH" | "INVALID_CREDENTIAL" => (Category::Unavailable, strings::wrong_key()),
        "QUOTA" | "ACCOUNT_QUOTA" => (Category::Quota, strings::no_balance()),
        "RATE_LIMIT" => (Category::Quota, strings::rate_limited()),
        "CONTEXT_WINDOW_EXCEEDED" => (Category::ContextWindow, strings::context_full()),
        "TRANSPORT" | "TIMEOUT" => (Category::Unavailable, strings::unreachable(detail)),
        "SERVER" | "STREAM_CLOSED" => (Category::Unavailable, strings::provider_down(detail)),
        "NO_ADAPTER" | "UNKNOWN_MODEL" => (Category::Unavailable, strings::no_model(detail)),
        "EMPTY_RESPONSE" => (Category::Error, strings::empty_reply()),
        "NOT_SAVED" => (Category::Unavailable, turn_not_saved(detail)),
        "ABORTED" => return Failure::cancelled(),
        _ => (Category::Error, strings::provider_error(detail)),
    };
    Failure::new(category, code, message)
}
