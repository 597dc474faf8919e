//! Optional checks by Jev, an outside judge. They advise, and change no result.

use macro_rules_attribute::apply;

use crate::methods::methods;

#[apply(wire)]
#[derive(PartialEq)]
pub struct JevReport {
    /// Always `shadow`: nothing depends on the result.
    pub mode: String,
    /// `provided-context` for advice, which is compared with nothing else.
    pub scope: Option<String>,
    pub status: JevStatus,
    /// Why no check was completed.
    pub reason: Option<JevReason>,
    pub requested_model: String,
    pub model: Option<String>,
    pub request_count: u32,
    pub elapsed_ms: u64,
    /// Items past the most that one request may have.
    pub omitted_checks: u32,
    pub usage: Option<JevUsage>,
    pub checks: Vec<JevCheck>,
}

#[apply(wire)]
#[derive(Copy, PartialEq, Eq)]
pub enum JevStatus {
    Completed,
    Partial,
    Skipped,
    Error,
    Cancelled,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum JevReason {
    NoExactClaim,
    SensitiveInput,
    NoSourceEvidence,
    LimitedEvidence,
    InputTooLarge,
    Disabled,
    NoEligibleClaims,
    InvalidConfig,
    MissingKey,
    TimeUnavailable,
    Cancelled,
    Timeout,
    HttpError,
    InvalidResponse,
    TransportError,
}

#[apply(wire)]
#[derive(Copy, PartialEq, Eq)]
pub struct JevUsage {
    pub input_tokens: u64,
    pub output_tokens: u64,
}

#[apply(wire)]
#[derive(PartialEq)]
pub struct JevCheck {
    pub id: String,
    /// The reply's words, or the title of an item of advice.
    pub claim: String,
    pub evidence_refs: Vec<String>,
    /// Whether Jev and the critic differ. Absent where either has no opinion.
    pub disagreement: Option<bool>,
    #[serde(flatten)]
    pub outcome: JevOutcome,
}

#[apply(wire)]
#[derive(Copy, PartialEq)]
#[serde(tag = "status")]
pub enum JevOutcome {
    Completed { relation: JevRelation, confidence: f64, probabilities: JevProbabilities },
    Skipped { reason: JevReason },
}

#[apply(wire)]
#[derive(Copy, PartialEq, Eq)]
pub enum JevRelation {
    Supports,
    Contradicts,
    Insufficient,
}

#[apply(wire)]
#[derive(Copy, PartialEq)]
pub struct JevProbabilities {
    pub supports: f64,
    pub contradicts: f64,
    pub insufficient: f64,
}

#[apply(wire)]
pub struct ReadJevKey {}

/// A blank key keeps the one that is saved.
#[apply(wire)]
pub struct SetJevKey {
    pub key: String,
}

#[apply(wire)]
pub struct ClearJevKey {}

/// Each endpoint has its own key, so a new address is never sent an old one. No method returns a key.
#[apply(wire)]
pub struct JevKey {
    pub endpoint: String,
    pub state: JevKeyState,
}

#[apply(wire)]
#[derive(Copy, PartialEq, Eq)]
pub enum JevKeyState {
    Saved,
    /// `TYPESAFE_API_KEY` stands in, which it does only for the default endpoint.
    Borrowed,
    Missing,
}

#[apply(wire)]
pub struct HasJevCredential {
    pub name: String,
}

/// With no value, removes it.
#[apply(wire)]
pub struct StoreJevCredential {
    pub name: String,
    pub value: Option<String>,
}

/// One request, with the named credential as its bearer token. A redirect is not followed.
#[apply(wire)]
pub struct PostToJev {
    pub url: String,
    pub credential: String,
    pub body: String,
    pub max_response_bytes: usize,
}

#[apply(wire)]
pub enum JevPosted {
    Answered(String),
    Failed(JevReason),
}

methods! {
    EngineMethods {
        "jev/key/status": ReadJevKey => JevKey;
        "jev/key/set": SetJevKey => JevKey;
        "jev/key/clear": ClearJevKey => JevKey;
    }
    HostMethods {
        "host/jev/has": HasJevCredential => bool;
        "host/jev/store": StoreJevCredential => ();
        "host/jev/post": PostToJev => JevPosted;
    }
}
