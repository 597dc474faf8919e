//! Reads Jev's response. If any part of it is wrong, none of it is used.

use std::collections::BTreeMap;

use serde::Deserialize;
use sotto_protocol::jev::{JevOutcome, JevProbabilities, JevRelation, JevUsage};
use sotto_sandbox::secrets;
use sotto_settings::is_jev_model;

pub struct Judgement {
    pub model: String,
    pub usage: JevUsage,
    /// One for each id that was asked about.
    pub outcomes: BTreeMap<String, JevOutcome>,
}

#[derive(Deserialize)]
struct Response {
    model: String,
    answers: BTreeMap<String, Answer>,
    usage: Usage,
}

#[derive(Deserialize)]
struct Answer {
    r#type: String,
    choice: JevRelation,
    confidence: f64,
    probabilities: JevProbabilities,
}

#[derive(Deserialize)]
struct Usage {
    input_tokens: u64,
    output_tokens: u64,
}

pub fn read(text: &str, ids: &[String]) -> Option<Judgement> {
    let Response { model, answers, usage } = serde_json::from_str(text).ok()?;
    let is_complete = answers.len() == ids.len() && ids.iter().all(|id| answers.contains_key(id));
    let outcomes = answers.into_iter().map(|(id, answer)| Some((id, answer.outcome()?))).collect::<Option<_>>()?;
    let usage = JevUsage { input_tokens: usage.input_tokens, output_tokens: usage.output_tokens };
    (is_complete && is_jev_model(&model) && !secrets::suspected(&model)).then_some(Judgement { model, usage, outcomes })
}

impl Answer {
    fn outcome(self) -> Option<JevOutcome> {
        let Self { r#type, choice, confidence, probabilities } = self;
        let all = [probabilities.supports, probabilities.contradicts, probabilities.insufficient];
        let chosen = match choice {
            JevRelation::Supports => probabilities.supports,
            JevRelation::Contradicts => probabilities.contradicts,
            JevRelation::Insufficient => probabilities.insufficient,
        };
        let is_sound = r#type == "choice"
            && all.iter().chain([&confidence]).all(|number| (0.0..=1.0).contains(number))
            // Three thirds written as 0.333 are within the tolerance, though not in binary.
            && (all.iter().sum::<f64>() - 1.0).abs() <= 0.001 + 1e-12
            && all.iter().all(|other| other - chosen <= 1e-6);
        is_sound.then_some(JevOutcome::Completed { relation: choice, confidence, probabilities })
    }
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;

    #[test]
    fn one_wrong_part_voids_the_response() {
        let thirds = json!({ "supports": 0.333, "contradicts": 0.333, "insufficient": 0.333 });
        let probabilities = json!({ "supports": 0.2, "contradicts": 0.8, "insufficient": 0 });
        let answer =
            json!({ "type": "choice", "choice": "contradicts", "confidence": 1, "probabilities": probabilities });
        let usage = json!({ "input_tokens": 9, "output_tokens": 0 });
        let good = json!({ "model": "jev-1", "answers": { "s1": answer }, "usage": usage });
        let is_read = |place: &str, value: Value| {
            let mut response = good.clone();
            *response.pointer_mut(place).unwrap() = value;
            read(&response.to_string(), &["s1".into()]).is_some()
        };
        assert!(is_read("/model", json!("a/b:2")) && is_read("/answers/s1/probabilities", thirds));
        for (place, value) in [
            ("/model", json!("jev 1")),
            ("/answers", json!({})),
            ("/answers", json!({ "s2": answer })),
            ("/answers", json!({ "s1": answer, "s2": answer })),
            ("/answers/s1/type", json!("score")),
            ("/answers/s1/choice", json!("supports")),
            ("/answers/s1/confidence", json!(1.1)),
            ("/answers/s1/probabilities/insufficient", json!(0.01)),
            ("/usage/input_tokens", json!(-1)),
            ("/usage/output_tokens", json!(0.5)),
        ] {
            assert!(!is_read(place, value.clone()), "{place} = {value}");
        }
    }
}
