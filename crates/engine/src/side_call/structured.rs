//! Reads JSON out of a model's reply. Lenient about what surrounds it, strict about the value itself.

use serde::de::DeserializeOwned;
use serde_json::{Deserializer, Value};
use sotto_protocol::{Category, Failure};

use super::Objection;
use crate::strings;

/// Braces in a lead-in are few. The bound keeps a reply made of them from costing its length squared.
const MAX_STARTS: usize = 32;

/// An `accept` for [`super::run`]: the first object in the reply that is a `T`, whatever fence or remark is around it.
pub fn parse<T: DeserializeOwned>(reply: &str) -> Result<T, Box<Objection>> {
    let mut problem = "it holds no JSON object".to_owned();
    let mut rest = reply;
    for _ in 0..MAX_STARTS {
        let Some(start) = rest.find('{') else { break };
        rest = &rest[start..];
        let mut values = Deserializer::from_str(rest).into_iter::<Value>();
        let skipped = match values.next() {
            Some(Ok(value)) => match serde_json::from_value(value) {
                Ok(parsed) => return Ok(parsed),
                Err(error) => (error, values.byte_offset()),
            },
            // An object that opens well and then breaks is the answer, damaged. A part of it must not pass for the whole.
            Some(Err(error)) if rest[1..].trim_start().starts_with('"') => (error, rest.len()),
            Some(Err(error)) => (error, 1),
            None => break,
        };
        (problem, rest) = (skipped.0.to_string(), &rest[skipped.1..]);
    }
    Err(Box::new(Objection {
        repair: format!(
            "That reply could not be used: {problem}. Send the whole JSON object again, corrected, and nothing else."
        ),
        failure: Failure::new(Category::Error, "UNPARSABLE", strings::unparsable()),
    }))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[derive(Debug, PartialEq, serde::Deserialize)]
    struct Verdict {
        ok: bool,
    }

    #[test]
    fn fences_and_remarks_are_ignored() {
        for reply in
            ["{\"ok\":true}", "```json\r\n{\"ok\": true}\r\n```", "Using {id} 和 {}：\n{\"ok\":true}\nHope it helps {"]
        {
            assert_eq!(parse(reply).ok(), Some(Verdict { ok: true }), "{reply}");
        }
    }

    #[test]
    fn nothing_is_salvaged_from_a_broken_or_wrong_object() {
        for reply in [
            "",
            "fine",
            "{\"all\": [{\"ok\":true}, {\"ok\":",
            "{\"all\": {\"ok\":true}}",
            "{\"a\": 1,, \"b\": {\"ok\":true}}",
        ] {
            assert_eq!(
                parse::<Verdict>(reply).err().map(|objection| objection.failure.code),
                Some("UNPARSABLE".into()),
                "{reply}"
            );
        }
        assert!(parse::<Verdict>("{\"ok\": 1}").err().unwrap().repair.contains("expected a boolean"));
    }
}
