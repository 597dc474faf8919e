//! The input optimizer's two routes, answered by the rewrite.

use serde_json::value::to_raw_value;
use serde_json::{Map, Value, json};
use sotto_protocol::compat::{ListOptimizerModels, Optimize, OptimizerReply, ReadNamedCatalog};
use sotto_protocol::host::Raw;
use sotto_protocol::side_call::{Rewrite, Rewritten, Route};
use sotto_protocol::{Category, Failure, Result};

use super::strings;
use crate::caller::Caller;
use crate::{compute, rewrite};

pub async fn models(caller: Caller, _: ListOptimizerModels) -> Result<OptimizerReply> {
    let catalog = caller.engine.host.call(ReadNamedCatalog {}).await;
    Ok(reply(catalog.map(|providers| json!({ "ok": true, "providers": providers }))))
}

pub async fn optimize(caller: Caller, Optimize { body }: Optimize) -> Result<OptimizerReply> {
    let outcome = async {
        let request = compute(move || read(&body.ok_or_else(Failure::draft_too_large)?)).await??;
        let Rewritten { text, route, .. } = rewrite::run(&caller.engine, request, None).await?;
        Ok(json!({ "ok": true, "text": text, "provider": route.provider, "model": route.model }))
    };
    Ok(reply(outcome.await))
}

/// Anything but a string counts as no text, and half a model as none.
fn read(body: &str) -> Result<Rewrite> {
    let fields: Map<String, Value> = serde_json::from_str(body.trim_start_matches('\u{feff}'))
        .map_err(|error| Failure::new(Category::Error, "BAD_JSON", strings::bad_json(error)))?;
    let part = |name| Some(fields.get("session")?[name].as_str()?.to_owned());
    let selected = part("provider").zip(part("model")).map(|(provider, model)| Route { provider, model, effort: None });
    let draft = fields.get("text").and_then(Value::as_str).unwrap_or_default().to_owned();
    Ok(Rewrite { draft, session: None, selected })
}

fn reply(outcome: Result<Value>) -> OptimizerReply {
    let (status, body) = match outcome {
        Ok(body) => (200, body),
        Err(failure) => {
            let (status, code) = status_and_code(&failure.code);
            (status, json!({ "ok": false, "error": { "code": code, "message": failure.message.as_str() } }))
        }
    };
    OptimizerReply { status, body: Raw(to_raw_value(&body).expect("a value has only string keys")) }
}

/// Its clients know these codes and no others.
fn status_and_code(code: &str) -> (u16, &str) {
    match code {
        "BAD_JSON" | "EMPTY_INPUT" => (400, code),
        "NO_MODEL" | "NO_ADAPTER" | "UNKNOWN_MODEL" => (400, "NO_MODEL"),
        "INPUT_TOO_LARGE" => (413, code),
        "MAX_TOKENS" | "REPLY_TOO_LONG" => (502, "MAX_TOKENS"),
        "EMPTY_RESPONSE" | "REASONING_ONLY" => (502, "EMPTY_RESPONSE"),
        "LITERALS_CHANGED" => (502, code),
        "TIMEOUT" => (504, code),
        _ => (502, "LLM_ERROR"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_body_is_read_as_scripts_write_it() {
        let request =
            read("\u{feff}{\"text\": \"修\\r\\n\", \"session\": {\"provider\": \"p\", \"model\": \"m\"}}\r\n").unwrap();
        assert_eq!((request.draft.as_str(), request.selected.unwrap().to_string().as_str()), ("修\r\n", "p/m"));
        for lax in ["{}", r#"{"text": 7, "session": null}"#, r#"{"session": "id"}"#, r#"{"session": {"model": "m"}}"#] {
            let request = read(lax).unwrap();
            assert!(request.draft.is_empty() && request.selected.is_none(), "{lax}");
        }
        for junk in ["", "text=hi", "[]", "null", r#"{"text": "cut"#, &"{\"a\":".repeat(100_000)] {
            assert_eq!(read(junk).unwrap_err().code, "BAD_JSON");
        }
    }
}
