//! Has Jev compare each item of advice with the context that the agent supplied.

use serde_json::json;
use sotto_protocol::jev::{JevReason, JevReport};
use sotto_sandbox::secrets;
use tokio::time::Instant;

use super::exchange::{Check, Item};
use crate::Engine;

const CHECK: Check = Check {
    is_on: |settings| settings.advisor.advisor_jev_enabled,
    max_items: 6,
    instructions: "Judge the advice in items.{id} by the state's context alone. The question only says what it is for.",
    criteria: [
        "The context bears out what the advice assumes, and the advice keeps to its constraints.",
        "The advice goes against a fact or a constraint in the context.",
        "The context does not say enough to tell.",
    ],
};

pub struct Advised<'a> {
    pub title: &'a str,
    /// All that the advisor wrote for the item. `None` if that makes no claim.
    pub text: Option<&'a str>,
}

/// `None` if the check is switched off. The question and context must hold no suspected secret.
pub async fn check_advice(
    engine: &Engine,
    question: &str,
    context: &str,
    advice: Vec<Advised<'_>>,
    deadline: Instant,
) -> Option<JevReport> {
    let item = |(number, Advised { title, text }): (usize, _)| Item {
        id: format!("a{number}"),
        claim: secrets::mask(title).into_owned(),
        evidence_refs: Vec::new(),
        state: match text {
            None => Err(JevReason::NoExactClaim),
            Some(text) if secrets::suspected(text) => Err(JevReason::SensitiveInput),
            Some(text) => Ok(json!({ "advice": text })),
        },
    };
    let (shared, items) = (json!({ "question": question, "context": context }), (1..).zip(advice).map(item).collect());
    let report = CHECK.run(engine, shared, items, deadline).await?;
    Some(JevReport { scope: Some("provided-context".to_owned()), ..report })
}
