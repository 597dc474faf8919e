//! The gate that every side call passes: route, deadline, budget and ledger.

mod attempt;
pub(crate) mod ledger;
pub mod route;
pub mod structured;

use std::sync::Arc;
use std::time::Duration;

use sotto_protocol::host::{Message, Prefix, ReadFacts};
use sotto_protocol::rpc::Items;
use sotto_protocol::session::SessionId;
use sotto_protocol::side_call::Progress;
use sotto_protocol::{Failure, Result};
use tokio::sync::mpsc;
use tokio::time::{Instant, sleep};

use self::attempt::{Attempt, Setback};
use crate::Engine;

/// The longest reply, for a feature with no limit of its own.
pub const MAX_REPLY_CHARS: usize = 65_536;

const RETRY_PAUSE: Duration = Duration::from_millis(500);
const NO_TOOLS: &str =
    "Tools are switched off for this request, so nothing was run. Reply in text, from what you already know.";

pub struct Call {
    pub purpose: &'static str,
    pub step: Option<&'static str>,
    /// Whose ledger is charged.
    pub session: Option<SessionId>,
    pub model: route::Model,
    pub prefix: Prefix,
    /// Goes last, so that the provider's cache serves the prefix.
    pub prompt: String,
    /// For the answer alone; thinking gets room on top.
    pub answer_tokens: u64,
    pub max_chars: usize,
    /// For the whole call, with its retry and its repair.
    pub timeout: Duration,
}

/// Why a feature does not accept a reply.
pub struct Objection {
    /// What the model is told, once.
    pub repair: String,
    /// What the user is told if that does not help.
    pub failure: Failure,
}

/// A feature's judgement of a reply. It may be slow, since it gets a thread of its own.
type Accept<T> = Arc<dyn Fn(&str) -> Result<T, Box<Objection>> + Send + Sync>;

/// Runs a call until `accept` takes its reply. It allows itself one retry, one repair and one reminder not to use tools.
pub async fn run<T: Send + 'static>(
    engine: &Engine,
    call: Call,
    client: &Items<Progress>,
    accept: impl Fn(&str) -> Result<T, Box<Objection>> + Send + Sync + 'static,
) -> Result<T> {
    // The reply's own limit bounds this queue. It keeps a slow client from holding up the host's pipe.
    let (progress, mut reports) = mpsc::unbounded_channel();
    let relay = async {
        while let Some(report) = reports.recv().await {
            client.send(report).await;
        }
    };
    tokio::join!(attempts(engine, call, progress, Arc::new(accept)), relay).0
}

async fn attempts<T: Send + 'static>(
    engine: &Engine,
    call: Call,
    progress: mpsc::UnboundedSender<Progress>,
    accept: Accept<T>,
) -> Result<T> {
    let deadline = Instant::now() + call.timeout;
    let prefix_tokens = match &call.prefix {
        Prefix::System(system) => attempt::estimate_tokens(system),
        Prefix::Conversation(session) => {
            let facts = engine.host.call(ReadFacts { session: Some(session.clone()) }).await?;
            // The provider's cache serves it, which the budgets count at a tenth.
            facts.context.map_or(0, |context| context.used / 10)
        }
    };
    let mut attempt = Attempt {
        engine,
        call: &call,
        messages: vec![Message::User(call.prompt.clone())],
        prefix_tokens,
        deadline,
        progress,
    };
    let (mut retried, mut repaired) = (false, false);
    let mut reminded = matches!(call.prefix, Prefix::System(_));
    loop {
        let (failure, setback) = match attempt.run(accept.clone()).await {
            Ok(accepted) => return Ok(accepted),
            Err(failed) => *failed,
        };
        match setback {
            Setback::Passing { retry_after } if !retried => {
                let pause = retry_after.unwrap_or(RETRY_PAUSE);
                if pause >= deadline.saturating_duration_since(Instant::now()) {
                    return Err(failure);
                }
                sleep(pause).await;
                retried = true;
            }
            Setback::CalledTools { reply, calls } if !reminded => {
                attempt.messages.push(Message::Assistant(reply));
                attempt
                    .messages
                    .extend(calls.into_iter().map(|call_id| Message::ToolError { call_id, text: NO_TOOLS.into() }));
                reminded = true;
            }
            Setback::Rejected { reply, repair } if !repaired => {
                attempt.messages.extend([Message::Assistant(reply), Message::User(repair)]);
                repaired = true;
            }
            _ => return Err(failure),
        }
    }
}
