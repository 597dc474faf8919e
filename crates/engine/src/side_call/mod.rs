//! The gate that every side call passes: route, deadline, budget and ledger.

mod attempt;
pub(crate) mod ledger;
pub mod route;
mod running;
pub mod structured;

use std::future::ready;
use std::sync::Arc;
use std::time::Duration;

use sotto_protocol::host::{Message, Prefix, ReadFacts, Reported, RequestedCall};
use sotto_protocol::rpc::Items;
use sotto_protocol::session::SessionId;
use sotto_protocol::side_call::{Progress, Route};
use sotto_protocol::{Failure, Result};
use tokio::sync::mpsc;
use tokio::time::{Instant, sleep};

use self::attempt::{Attempt, Setback};
pub use self::attempt::{PASSING, estimate_tokens};
pub use self::running::Running;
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

/// What happens in a call, as it happens.
pub enum Report {
    /// A request starts. Text from an earlier one is void.
    Attempt(Route),
    Text(String),
    /// A request has ended. The estimate stands in where the provider reported nothing.
    Spent {
        reported: Reported,
        estimated: u64,
    },
}

/// Runs a call until `accept` takes its reply. It allows itself one retry, one repair and one reminder not to use tools.
pub async fn run<T: Send + 'static>(
    engine: &Engine,
    call: Call,
    client: &Items<Progress>,
    accept: impl Fn(&str) -> Result<T, Box<Objection>> + Send + Sync + 'static,
) -> Result<T> {
    // The reply's own limit bounds this queue. It keeps a slow client from holding up the host's pipe.
    let (progress, mut reports) = mpsc::unbounded_channel();
    let report = move |report| match report {
        Report::Attempt(route) => drop(progress.send(Progress::Attempt(route))),
        Report::Text(text) => drop(progress.send(Progress::Text(text))),
        Report::Spent { .. } => {}
    };
    let relay = async {
        while let Some(report) = reports.recv().await {
            client.send(report).await;
        }
    };
    tokio::join!(observe(engine, call, report, accept), relay).0
}

/// As [`run`], for a feature that reads the stream itself.
pub async fn observe<T: Send + 'static>(
    engine: &Engine,
    call: Call,
    report: impl Fn(Report) + Send + Sync,
    accept: impl Fn(&str) -> Result<T, Box<Objection>> + Send + Sync + 'static,
) -> Result<T> {
    let mut reminded = false;
    let another = move |calls: Vec<RequestedCall>| {
        let refusal =
            |call: RequestedCall| Message::ToolResult { call_id: call.id, text: NO_TOOLS.into(), is_error: true };
        let allowed = calls.is_empty() || !std::mem::replace(&mut reminded, true);
        ready(Ok(allowed.then(|| calls.into_iter().map(refusal).collect())))
    };
    converse(engine, call, report, another, accept).await
}

/// As [`observe`], for a feature with tools or a budget of its own. Before each further request, `another` is given the
/// tools that the model called, if any. It gives a result for each, or `None` to have nothing more sent.
pub async fn converse<T: Send + 'static, Results: Future<Output = Result<Option<Vec<Message>>>>>(
    engine: &Engine,
    call: Call,
    report: impl Fn(Report) + Send + Sync,
    mut another: impl FnMut(Vec<RequestedCall>) -> Results,
    accept: impl Fn(&str) -> Result<T, Box<Objection>> + Send + Sync + 'static,
) -> Result<T> {
    let accept: Accept<T> = Arc::new(accept);
    let deadline = Instant::now() + call.timeout;
    let prefix_tokens = match &call.prefix {
        Prefix::System(system) | Prefix::Tools { system, .. } => estimate_tokens(system),
        Prefix::Conversation(session) => {
            let facts = engine.host.call(ReadFacts { session: session.clone() }).await?;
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
        report: &report,
    };
    let (mut retried, mut repaired) = (false, false);
    loop {
        let (failure, setback) = match attempt.run(accept.clone()).await {
            Ok(accepted) => return Ok(accepted),
            Err(failed) => *failed,
        };
        let calls = match setback {
            Setback::Passing { retry_after } if !retried => {
                let pause = retry_after.unwrap_or(RETRY_PAUSE);
                if pause >= deadline.saturating_duration_since(Instant::now()) {
                    return Err(failure);
                }
                sleep(pause).await;
                retried = true;
                Vec::new()
            }
            Setback::CalledTools { reply, calls } if !matches!(call.prefix, Prefix::System(_)) => {
                attempt.messages.push(Message::Assistant(reply));
                calls
            }
            Setback::Rejected { reply, repair } if !repaired => {
                attempt.messages.extend([Message::Assistant(reply), Message::User(repair)]);
                repaired = true;
                Vec::new()
            }
            _ => return Err(failure),
        };
        attempt.messages.extend(another(calls).await?.ok_or(failure)?);
    }
}
