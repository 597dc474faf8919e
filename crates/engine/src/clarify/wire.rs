//! The public protocol `clarify.wire/1`. Existing clients depend on its shapes, its codes and the order of its checks.

use std::sync::Arc;

use serde_json::{Value, json};
use sotto_protocol::clarify::{
    ClarifyInput, ClarifyQuestion, ClarifyStart, ClarifyState, ClarifyStatus, ClarifyWire, ClarifyWireMethod,
};
use sotto_protocol::host::Raw;
use sotto_protocol::session::SessionId;
use sotto_protocol::{Category, Failure, Result};

use super::binding::Binding;
use super::brief::INVALID_OUTPUT;
use super::handle::{Attendant, Handle};
use super::process::{self, Audience, INVALID_ANSWER, NOT_FOUND, Process};
use super::strings;
use crate::Engine;
use crate::caller::Caller;

const PROTOCOL: &str = "clarify.wire/1";

#[derive(Debug, PartialEq, serde::Serialize)]
struct Error {
    code: String,
    message: String,
    category: &'static str,
}

pub async fn call(caller: Caller, ClarifyWire { method, args }: ClarifyWire) -> Result<Raw> {
    let wrapper = match dispatch(&caller.engine, method, &args.read().unwrap_or_default()).await {
        Ok(value) => json!({ "protocol": PROTOCOL, "ok": true, "value": value }),
        Err(error) => json!({ "protocol": PROTOCOL, "ok": false, "error": error }),
    };
    serde_json::value::to_raw_value(&wrapper).map(Raw).map_err(|_| Failure::internal())
}

async fn dispatch(engine: &Arc<Engine>, method: ClarifyWireMethod, args: &Value) -> Result<Value, Error> {
    let find = || Handle::find(engine, Audience::Wire, text(args, "processId"));
    match method {
        ClarifyWireMethod::Start => start(engine, args).await,
        ClarifyWireMethod::Answer => {
            respond(find()?, args, |process| answer(process.open_question(text(args, "questionId"))?, args)).await
        }
        ClarifyWireMethod::Refine => respond(find()?, args, |_| process::typed(None, text(args, "feedback"))).await,
        ClarifyWireMethod::Accept => accept(find()?, text(args, "previewVersion")).await,
        ClarifyWireMethod::FetchDraft => {
            let handle = find()?;
            handle.recheck().await;
            Ok(handle.read(with_draft))
        }
        ClarifyWireMethod::Cancel => {
            let handle = find()?;
            handle.change(|process| process.end(ClarifyStatus::Cancelled));
            Ok(handle.read(echo))
        }
    }
}

async fn start(engine: &Arc<Engine>, args: &Value) -> Result<Value, Error> {
    let refusal = |code: &str, message: String| Error { code: code.to_owned(), message, category: "protocol" };
    let session = SessionId(text(args, "sessionId").trim().to_owned());
    if session.0.is_empty() {
        return Err(refusal("SESSION_ID_REQUIRED", strings::session_required().into()));
    }
    let binding = Binding::read(engine, Some(session.clone()), false).await.map_err(Error::of_inference)?;
    let binding = binding.ok_or_else(|| refusal(NOT_FOUND, strings::session_not_live().into()))?;
    let seed = process::tidy(text(args, "seedText")).map_err(Error::of_inference)?;
    let start = ClarifyStart { session: Some(session), seed, rounds: Vec::new(), input: None };
    let attendant = Handle::start(engine, Audience::Wire, binding, start).map_err(Error::of_inference)?;
    outcome(&attendant).await.inspect_err(|_| attendant.0.forget())
}

async fn respond(
    handle: Handle,
    args: &Value,
    input: impl FnOnce(&Process) -> Result<ClarifyInput>,
) -> Result<Value, Error> {
    if !handle.recheck().await {
        return Ok(handle.read(echo));
    }
    let input = handle.read(|process| {
        process.check_idle()?;
        match text(args, "previewVersion") {
            version if version.trim().is_empty() => Err(process::invalid(strings::version_required())),
            version => process.check_version(version).and_then(|()| input(process)),
        }
    })?;
    handle.change(|process| process.take(input));
    handle.begin();
    outcome(&handle.attend()).await
}

fn answer(question: &ClarifyQuestion, args: &Value) -> Result<ClarifyInput> {
    let is_given = |name| !(args[name].is_null() || args[name] == "" || args[name] == json!([]));
    match (is_given("selectedOptionIds"), is_given("customText")) {
        (true, false) => {
            let index = |id: &Value| (0..question.options.len()).find(|&index| *id == option_id(question, index));
            let indexes: Option<Vec<_>> =
                args["selectedOptionIds"].as_array().into_iter().flatten().map(index).collect();
            process::chosen(question, &indexes.unwrap_or_default())
        }
        (false, true) => process::typed(Some(question), text(args, "customText")),
        _ => Err(process::invalid(strings::one_answer_form())),
    }
}

async fn accept(handle: Handle, version: &str) -> Result<Value, Error> {
    if handle.recheck().await || handle.read(|process| process.state().status == ClarifyStatus::Complete) {
        handle.read(|process| process.check_version(version).and(process.check_idle()))?;
        handle.change(|process| process.end(ClarifyStatus::Complete));
    }
    Ok(handle.read(echo))
}

async fn outcome(Attendant(handle): &Attendant) -> Result<Value, Error> {
    handle.until(|process| process.state().writing.is_none()).await;
    handle.read(|process| match &process.state().failure {
        Some(failure) => Err(Error::of_inference(failure.clone())),
        None => Ok(with_draft(process)),
    })
}

fn echo(process: &Process) -> Value {
    let (state, binding) = (process.state(), &process.binding);
    let version = state.rounds.last().map(|round| ("previewVersion", &round.version));
    let (status, more) = match &state.status {
        ClarifyStatus::Running => ("running", version),
        ClarifyStatus::Complete => ("complete", version),
        ClarifyStatus::Cancelled => ("cancelled", None),
        ClarifyStatus::Stale { reason, .. } => ("stale", Some(("staleReason", reason))),
    };
    let mut echo = json!({
        "processId": state.process,
        "sessionId": binding.session,
        "status": status,
        "contextVersion": binding.context.version,
        "modelRouteId": binding.route_id(),
    });
    if let Some((name, value)) = more {
        echo[name] = json!(value);
    }
    echo
}

/// The echo, with the round of a running process or the draft of a complete one.
fn with_draft(process: &Process) -> Value {
    let (mut value, state) = (echo(process), process.state());
    match (&state.status, state.rounds.last()) {
        (ClarifyStatus::Complete, Some(round)) => value["draft"] = json!(round.draft),
        (ClarifyStatus::Running, Some(round)) => {
            value["kind"] = json!(if round.question.is_some() { "ask" } else { "await_accept" });
            value["draftPreview"] = json!(round.draft);
            value["materialChanges"] =
                if round.changes.is_empty() { json!([summary(state)]) } else { json!(round.changes) };
            if let Some(question) = &round.question {
                let option = |(index, text)| json!({ "optionId": option_id(question, index), "text": text });
                value["question"] = json!({
                    "questionId": question.id,
                    "text": question.text,
                    "options": question.options.iter().enumerate().map(option).collect::<Value>(),
                    "multiple": question.multiple,
                    "allowCustom": true,
                });
            }
        }
        _ => {}
    }
    value
}

/// Stands in for changes that the model did not name, since clients require one.
fn summary(state: &ClarifyState) -> String {
    let mut drafts = state.rounds.iter().rev().map(|round| &round.draft).chain([&state.seed]);
    if drafts.next() == drafts.next() { strings::draft_unchanged() } else { strings::draft_updated() }.into()
}

fn option_id(question: &ClarifyQuestion, index: usize) -> String {
    format!("{}-{}", question.id, index + 1)
}

/// Empty if the argument is absent or not a string.
fn text<'a>(args: &'a Value, name: &str) -> &'a str {
    args[name].as_str().unwrap_or_default()
}

impl Error {
    fn of_inference(failure: Failure) -> Self {
        if [INVALID_OUTPUT, "REPLY_TOO_LONG"].contains(&failure.code.as_str()) {
            return Self { code: INVALID_ANSWER.to_owned(), message: failure.message.into(), category: "retryable" };
        }
        let category = match failure.category {
            Category::Conflict => "conflict",
            _ if process::needs_setup(&failure) => "configuration",
            _ => "retryable",
        };
        Self { code: "INFERENCE_UNAVAILABLE".to_owned(), message: format!("{failure} ({})", failure.code), category }
    }
}

/// A request that the process refused.
impl From<Failure> for Error {
    fn from(Failure { category, code, message }: Failure) -> Self {
        let category = if category == Category::Conflict { "conflict" } else { "invalid-request" };
        Self { code, message: message.into(), category }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::failures::of_provider;

    #[test]
    fn a_failure_is_retryable_unless_the_user_has_to_change_something() {
        for (code, category) in [
            ("MISSING_CREDENTIAL", "configuration"),
            ("AUTH", "configuration"),
            ("NO_ADAPTER", "configuration"),
            ("QUOTA", "retryable"),
            ("CONTEXT_WINDOW_EXCEEDED", "retryable"),
            ("SERVER", "retryable"),
            ("EMPTY_RESPONSE", "retryable"),
        ] {
            let error = Error::of_inference(of_provider(code, "detail"));
            assert_eq!((error.code.as_str(), error.category), ("INFERENCE_UNAVAILABLE", category), "{code}");
            assert!(error.message.ends_with(&format!("({code})")), "{error:?}");
        }
    }
}
