//! What the model says, how fast, and how it goes wrong.

use std::time::Duration;

use serde_json::Value;
use tokio::sync::watch;

use super::BYTES_PER_TOKEN;

/// Parts are streamed in the order in which they are added. `Reply::new()` alone is the empty reply, and
/// `Reply::new().reasoning(..)` the one that thinks and says nothing.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Reply {
    pub(super) steps: Vec<Step>,
    pub(super) ending: Ending,
    pub(super) pace: Option<Pace>,
    pub(super) hides_usage: bool,
    pub(super) refusal: Option<Refusal>,
}

impl Reply {
    pub fn new() -> Self {
        Self::default()
    }

    /// An HTTP error in place of a stream, with the body that a provider gives for this status.
    pub fn status(status: u16) -> Self {
        Self { refusal: Some(Refusal::usual(status)), ..Self::default() }
    }

    /// An HTTP error with a `Retry-After` header.
    pub fn retry_after(status: u16, seconds: u32) -> Self {
        Self { refusal: Some(Refusal { retry_after: Some(seconds), ..Refusal::usual(status) }), ..Self::default() }
    }

    /// The 400 for a conversation that no longer fits.
    pub fn context_overflow() -> Self {
        Self::invalid("The request exceeds this model's maximum context length.".to_owned())
    }

    /// Text in pieces of about one token.
    pub fn text(self, text: &str) -> Self {
        self.pieces(split(text))
    }

    /// Text in exactly these pieces.
    pub fn pieces(mut self, pieces: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.steps.push(Step::Say(Part::Text, pieces.into_iter().map(Into::into).collect()));
        self
    }

    /// A thinking block, which may be empty.
    pub fn reasoning(mut self, text: &str) -> Self {
        self.steps.push(Step::Say(Part::Reasoning, split(text)));
        self
    }

    pub fn tool(mut self, name: &str, input: Value) -> Self {
        self.steps.push(Step::Say(Part::Tool(name.to_owned()), split(&input.to_string())));
        self
    }

    /// Pauses here until the gate opens. Text on both sides of the pause is one block.
    pub fn hold(mut self, gate: &Gate) -> Self {
        self.steps.push(Step::Hold(gate.clone()));
        self
    }

    /// Goes silent here until the client hangs up.
    pub fn stall(self) -> Self {
        self.hold(&Gate::new())
    }

    /// Waits before the first piece, then sends so many pieces a second.
    pub fn paced(self, first_token: Duration, per_second: u32) -> Self {
        Self { pace: Some(Pace { first_token, per_second }), ..self }
    }

    /// The stream ends in the middle of the last part.
    pub fn cut(self) -> Self {
        Self { ending: Ending::Cut, ..self }
    }

    /// The reply ends because it reached the token limit.
    pub fn max_tokens(self) -> Self {
        Self { ending: Ending::MaxTokens, ..self }
    }

    /// The stream reports no token counts.
    pub fn without_usage(self) -> Self {
        Self { hides_usage: true, ..self }
    }

    pub(super) fn invalid(message: String) -> Self {
        Self { refusal: Some(Refusal { message, ..Refusal::usual(400) }), ..Self::default() }
    }
}

impl From<&str> for Reply {
    fn from(text: &str) -> Self {
        Self::new().text(text)
    }
}

/// Holds replies at [`Reply::hold`] until the test opens it.
#[derive(Clone, Debug, Default)]
pub struct Gate(watch::Sender<bool>);

impl Gate {
    pub fn new() -> Self {
        Self::default()
    }

    pub fn open(&self) {
        self.0.send_replace(true);
    }

    pub(super) async fn opened(&self) {
        self.0.subscribe().wait_for(|open| *open).await.expect("the gate owns its sender");
    }
}

#[derive(Clone, Debug)]
pub(super) enum Step {
    Say(Part, Vec<String>),
    Hold(Gate),
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Part {
    Text,
    Reasoning,
    Tool(String),
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Ending {
    #[default]
    Complete,
    MaxTokens,
    Cut,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Pace {
    pub first_token: Duration,
    pub per_second: u32,
}

#[derive(Clone, Debug)]
pub(super) struct Refusal {
    pub status: u16,
    pub kind: &'static str,
    pub message: String,
    pub retry_after: Option<u32>,
}

impl Refusal {
    pub fn usual(status: u16) -> Self {
        let (kind, message) = match status {
            401 => ("authentication_error", "The API key is not valid."),
            402 => ("billing_error", "Insufficient balance."),
            404 => ("not_found_error", "There is no such endpoint."),
            429 => ("rate_limit_error", "Too many requests."),
            500.. => ("api_error", "The server failed."),
            _ => ("invalid_request_error", "The request is not valid."),
        };
        Self { status, kind, message: message.to_owned(), retry_after: None }
    }
}

fn split(mut text: &str) -> Vec<String> {
    let mut pieces = Vec::new();
    while !text.is_empty() {
        let (piece, rest) = text.split_at(text.ceil_char_boundary(BYTES_PER_TOKEN));
        pieces.push(piece.to_owned());
        text = rest;
    }
    pieces
}
