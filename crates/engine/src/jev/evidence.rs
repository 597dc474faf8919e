//! Has Jev judge a reply's claims by the evidence that a review cited. It is not told what the critic found.

use std::sync::Arc;

use serde_json::{Value, json};
use sotto_protocol::jev::{JevOutcome, JevReason, JevRelation, JevReport};
use sotto_sandbox::{Kind, Receipt, secrets};
use tokio::time::Instant;

use super::exchange::{Check, Item};
use crate::Engine;

const MAX_CLAIM_CHARS: usize = 1_000;

const CHECK: Check = Check {
    is_on: |settings| settings.review.jev_enabled,
    max_items: 8,
    instructions: "Judge the claim in items.{id} by that item's evidence alone. Evidence marked historical shows what \
                   happened then, not what would happen now.",
    criteria: [
        "The evidence shows that the claim is true as it is worded.",
        "The evidence shows that the claim, or a part of it, is false.",
        "The evidence shows neither.",
    ],
};

pub struct Claim {
    pub id: String,
    pub claim: Option<String>,
    /// The annotation's, which stands in for a claim that is not the reply's own words.
    pub anchor: Option<String>,
    /// The text of the block that it is about.
    pub block: String,
    /// What the critic found, if it settled the matter.
    pub defect: Option<bool>,
    pub receipts: Vec<Arc<Receipt>>,
}

/// `None` if the check is switched off.
pub async fn check_evidence(engine: &Engine, claims: Vec<Claim>, deadline: Instant) -> Option<JevReport> {
    let mut report = CHECK.run(engine, json!({}), claims.iter().map(Claim::to_item).collect(), deadline).await?;
    for (check, claim) in report.checks.iter_mut().zip(claims) {
        if let JevOutcome::Completed { relation, .. } = check.outcome {
            let agreeing = |defect| if defect { JevRelation::Contradicts } else { JevRelation::Supports };
            check.disagreement = claim.defect.map(|defect| relation != agreeing(defect));
        }
    }
    Some(report)
}

impl Claim {
    fn to_item(&self) -> Item {
        let is_exact =
            |words: &&str| !words.is_empty() && words.chars().count() <= MAX_CLAIM_CHARS && self.block.contains(*words);
        let words = [&self.claim, &self.anchor].into_iter().flatten().map(|words| words.trim()).find(is_exact);
        let state = words.ok_or(JevReason::NoExactClaim).and_then(|words| self.state(words));
        Item {
            id: self.id.clone(),
            claim: secrets::mask(words.unwrap_or_default()).into_owned(),
            evidence_refs: self.receipts.iter().map(|receipt| receipt.id.clone()).collect(),
            state,
        }
    }

    fn state(&self, words: &str) -> Result<Value, JevReason> {
        let any = |test: fn(&Receipt) -> bool| self.receipts.iter().any(|receipt| test(receipt));
        if secrets::suspected(words) || any(|receipt| secrets::suspected(&receipt.content)) {
            Err(JevReason::SensitiveInput)
        } else if self.receipts.is_empty() || any(|receipt| matches!(receipt.kind, Kind::Search | Kind::Listing)) {
            Err(JevReason::NoSourceEvidence)
        } else if any(|receipt| receipt.truncated) {
            Err(JevReason::LimitedEvidence)
        } else {
            Ok(json!({ "claim": words, "evidence": self.receipts.iter().map(|it| describe(it)).collect::<Value>() }))
        }
    }
}

fn describe(receipt: &Receipt) -> Value {
    let mut evidence = json!({
        "id": receipt.id, "path": receipt.path, "startLine": receipt.start_line, "endLine": receipt.end_line,
        "content": receipt.content,
    });
    if receipt.kind != Kind::Source {
        evidence["kind"] = receipt.kind.name().into();
        evidence["origin"] = receipt.origin.as_str().into();
        evidence["temporal"] = if receipt.kind == Kind::Directory { "review-time" } else { "historical" }.into();
        if let Some(at) = receipt.observed_at {
            evidence["observedAt"] = at.into();
        }
        if let Some(is_error) = receipt.is_error {
            evidence["isError"] = is_error.into();
        }
    }
    evidence
}

#[cfg(test)]
mod tests {
    use sotto_sandbox::{Evidence, Ledger};

    use super::*;

    fn state(claim: &str, anchor: &str, evidence: &[Evidence]) -> Result<Value, JevReason> {
        let ledger = Ledger::default();
        let claim = Claim {
            id: "s1".into(),
            claim: Some(claim.into()),
            anchor: Some(anchor.into()),
            block: "All tests pass with PASSWORD=hunter2hunter2".into(),
            defect: Some(true),
            receipts: evidence.iter().filter_map(|evidence| ledger.record(evidence.clone())).collect(),
        };
        claim.to_item().state
    }

    #[test]
    fn only_the_replys_own_words_go_out_with_whole_evidence() {
        let output = || Evidence { is_error: Some(true), ..Evidence::new(Kind::ToolOutput, "bash", "1 failed") };
        let sent = json!({
            "id": "a1", "path": null, "startLine": null, "endLine": null, "content": "1 failed",
            "kind": "tool-output", "origin": "bash", "temporal": "historical", "isError": true,
        });
        let expected = json!({ "claim": "tests pass", "evidence": [sent] });
        assert_eq!(state("every test passes", "tests pass", &[output()]), Ok(expected));

        assert_eq!(state("every test passes", " ", &[output()]), Err(JevReason::NoExactClaim));
        assert_eq!(state("PASSWORD=hunter2hunter2", "", &[output()]), Err(JevReason::SensitiveInput));
        assert_eq!(state("tests pass", "", &[]), Err(JevReason::NoSourceEvidence));
        let (search, cut) = (Evidence::new(Kind::Search, "snapshot", "none"), Evidence { truncated: true, ..output() });
        assert_eq!(state("tests pass", "", &[output(), search]), Err(JevReason::NoSourceEvidence));
        assert_eq!(state("tests pass", "", &[cut]), Err(JevReason::LimitedEvidence));
    }
}
