//! Turns the codes of the host and its providers into what happened and what to do.

use sotto_protocol::{Category, Failure};

use crate::strings;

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
        "ABORTED" => return Failure::cancelled(),
        _ => (Category::Error, strings::provider_error(detail)),
    };
    Failure::new(category, code, message)
}
