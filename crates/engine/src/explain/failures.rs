//! Explain's failures. None of them quotes a provider, since some are stored.

use sotto_i18n::Text;
use sotto_protocol::Category::{Aborted, Conflict, ContextWindow, Error, Limit, Unavailable};
use sotto_protocol::Failure;
use sotto_protocol::explain::LessonCard;
use sotto_protocol::side_call::Route;

use super::strings;

/// Besides Explain's own and the limits, these have messages in our words alone.
const OUR_WORDS: [&str; 14] = [
    "MISSING_CREDENTIAL",
    "AUTH",
    "INVALID_CREDENTIAL",
    "QUOTA",
    "ACCOUNT_QUOTA",
    "RATE_LIMIT",
    "CONTEXT_WINDOW_EXCEEDED",
    "EMPTY_RESPONSE",
    "REASONING_ONLY",
    "MAX_TOKENS",
    "TOOL_CALL",
    "UNPARSABLE",
    "STORE",
    "BAD_SETTINGS",
];

macro_rules! failures {
    ($($name:ident($($argument:ident: $type:ty),*): $category:ident, $code:literal, $message:expr;)*) => {$(
        pub fn $name($($argument: $type),*) -> Failure {
            Failure::new($category, $code, $message)
        }
    )*};
}

failures! {
    invalid_request(): Error, "EXPLAIN_INVALID_REQUEST", strings::invalid_request();
    too_long(limit: usize): Limit, "EXPLAIN_INVALID_REQUEST", strings::too_long(limit);
    source_unavailable(why: Text): Error, "EXPLAIN_SOURCE_UNAVAILABLE", why;
    source_waiting(card: &LessonCard): Conflict, "EXPLAIN_SOURCE_BUSY", strings::source_waiting(&card.lesson.title);
    source_pending(): Conflict, "EXPLAIN_SOURCE_BUSY", strings::source_pending();
    topic_active(card: &LessonCard): Conflict, "EXPLAIN_TOPIC_ACTIVE", strings::topic_active(&card.lesson.title);
    topic_mastered(): Conflict, "EXPLAIN_TOPIC_MASTERED", strings::topic_mastered();
    cancelled(): Aborted, "EXPLAIN_REQUEST_CANCELLED", strings::cancelled();
    cannot_run(why: &Text): Unavailable, "EXPLAIN_RUNTIME_FAILED", strings::cannot_run(why);
    context_required(route: &Route): Unavailable, "MODEL_CONTEXT_REQUIRED", strings::context_required(route);
    context_too_small(route: &Route): Unavailable, "MODEL_CONTEXT_REQUIRED", strings::context_too_small(route);
    invalid_reply(): Error, "UNPARSABLE", strings::invalid_reply();
    compaction_stale(): Conflict, "EXPLAIN_COMPACTION_STALE", strings::compaction_stale();
    pressure_unresolved(): ContextWindow, "EXPLAIN_CONTEXT_PRESSURE_UNRESOLVED", strings::pressure_unresolved();
    summary_invalid(): Error, "EXPLAIN_SOURCE_SUMMARY_INVALID", strings::summary_invalid();
    no_such_lesson(): Error, "EXPLANATION_NOT_FOUND", strings::no_such_lesson();
    no_such_topic(): Error, "TOPIC_NOT_FOUND", strings::no_such_topic();
    stale_lesson(): Conflict, "STALE_EXPLANATION_REVISION", strings::stale_lesson();
    stale_topic(): Conflict, "STALE_TOPIC_REVISION", strings::stale_topic();
    stale_inference(): Conflict, "STALE_INFERENCE", strings::stale_inference();
    not_mastered(): Conflict, "TOPIC_NOT_MASTERED", strings::not_mastered();
    request_conflict(): Conflict, "REQUEST_ID_CONFLICT", strings::request_conflict();
}

pub fn of_request(cause: Failure) -> Failure {
    match cause.code.as_str() {
        "STORE" | "BAD_SETTINGS" => cannot_run(&cause.message),
        _ => unless_ours(cause, "EXPLAIN_MANUAL_FAILED", strings::manual_failed),
    }
}

pub fn of_rephrase(cause: Failure) -> Failure {
    unless_ours(cause, "EXPLAIN_REPHRASE_FAILED", strings::rephrase_failed)
}

pub fn of_compaction(cause: Failure) -> Failure {
    unless_ours(cause, "EXPLAIN_COMPACTION_FAILED", strings::compaction_failed)
}

pub fn of_candidate(cause: &Failure) -> Failure {
    Failure::new(cause.category, "EXPLAIN_AUTO_FAILED", strings::auto_failed(&reason(cause)))
}

fn unless_ours(cause: Failure, code: &str, message: fn(&Text) -> Text) -> Failure {
    if is_ours(&cause) { cause } else { Failure::new(cause.category, code, message(&reason(&cause))) }
}

fn is_ours(failure: &Failure) -> bool {
    failure.code.starts_with("EXPLAIN_")
}

fn reason(cause: &Failure) -> Text {
    match is_ours(cause) || cause.category == Limit || OUR_WORDS.contains(&cause.code.as_str()) {
        true => cause.message.clone(),
        false => strings::provider_failed(&cause.code),
    }
}
