//! The three queries. Their messages are for the model that asked.

mod glob;
mod grep;
mod read;
mod selection;

use std::sync::Arc;

use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::{Holder, Receipt, Snapshot};

pub const NAMES: [&str; 3] = ["read", "grep", "glob"];

/// A result is at most 256 KiB. This leaves room for its other fields.
const MAX_PAYLOAD_BYTES: usize = 240 << 10;
const MAX_RESULTS: usize = 250;

impl Snapshot {
    /// Runs `read`, `grep` or `glob`, and gives `holder` receipts for the result. A refusal is `{error, message}`.
    pub fn query(&self, name: &str, arguments: &Value, holder: &Holder) -> Value {
        let holder = (arguments["capture_evidence"] != false).then_some(holder);
        let answer = match name {
            "read" => parse(arguments).and_then(|arguments| read::run(self, arguments, holder)),
            "grep" => parse(arguments).and_then(|arguments| grep::run(self, arguments, holder)),
            "glob" => parse(arguments).and_then(|arguments| glob::run(self, arguments, holder)),
            _ => Err(Refusal::bad_arguments("The queries are read, grep and glob.")),
        };
        match answer {
            Ok(Answer { mut result, receipts, is_covered }) => {
                let span = |receipt: &Arc<Receipt>| json!({ "id": receipt.id, "start_line": receipt.start_line, "end_line": receipt.end_line });
                result["evidence_refs"] = receipts.iter().map(|receipt| receipt.id.as_str()).collect();
                result["evidence_spans"] = receipts.iter().map(span).collect();
                let is_whole = is_covered && !receipts.iter().any(|receipt| receipt.truncated);
                result["evidence_limited"] = (holder.is_some() && !is_whole).into();
                result
            }
            Err(Refusal { code, message }) => json!({ "error": code, "message": message }),
        }
    }
}

struct Answer {
    result: Value,
    receipts: Vec<Arc<Receipt>>,
    /// Whether every part of the result has a receipt.
    is_covered: bool,
}

struct Refusal {
    code: &'static str,
    message: String,
}

impl Refusal {
    /// The same for a path that is missing, excluded or outside, so that it tells nothing about the disk.
    fn not_available() -> Self {
        let message = "That path is not available to this review. This does not mean that it does not exist.";
        Self { code: "NOT_AVAILABLE", message: message.to_owned() }
    }

    fn bad_arguments(why: impl ToString) -> Self {
        let mut message = why.to_string();
        message.truncate(message.floor_char_boundary(1_000));
        Self { code: "BAD_ARGUMENTS", message }
    }

    fn too_long(path: &str, line: usize) -> Self {
        Self { code: "RESULT_TOO_LARGE", message: format!("Line {line} of {path} does not fit in a result.") }
    }
}

fn parse<T: DeserializeOwned>(arguments: &Value) -> Result<T, Refusal> {
    T::deserialize(arguments).map_err(Refusal::bad_arguments)
}

fn check_pattern(pattern: &str, most: usize) -> Result<(), Refusal> {
    match pattern.is_empty() || pattern.chars().nth(most).is_some() {
        true => Err(Refusal::bad_arguments(format!("A pattern has 1 to {most} characters."))),
        false => Ok(()),
    }
}

/// How many of the first items fit in a result, given each one's JSON.
fn fitting(items: impl Iterator<Item = Value>) -> usize {
    let mut bytes = 0;
    let fits = |item: &Value| {
        bytes += item.to_string().len() + 1;
        bytes <= MAX_PAYLOAD_BYTES
    };
    items.take_while(fits).count()
}
