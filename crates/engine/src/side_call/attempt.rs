//! One request to a provider, and its row in the ledger.

use std::time::Duration;

use sotto_i18n::Text;
use sotto_protocol::host::{Finish, Generate, Generated, Message, Piece, Prefix, Raw, RequestedCall};
use sotto_protocol::{Category, Failure, Result};
use tokio::runtime::Handle;
use tokio::sync::{Notify, watch};
use tokio::time::{Instant, sleep, sleep_until};

use super::ledger::{self, Closing, Opening};
use super::{Accept, Call, Report};
use crate::store::Store;
use crate::{Engine, compute, failures, now, strings};

/// A rate limit, a server error, and the ways that a stream drops.
pub const PASSING: [&str; 5] = ["RATE_LIMIT", "SERVER", "STREAM_CLOSED", "TRANSPORT", "TIMEOUT"];
const CLOSE_AGAIN: Duration = Duration::from_secs(1);

pub struct Attempt<'a> {
    pub engine: &'a Engine,
    pub call: &'a Call,
    pub messages: Vec<Message>,
    pub prefix_tokens: u64,
    pub deadline: Instant,
    pub report: &'a (dyn Fn(Report) + Sync),
}

/// What another attempt could do about a failure.
pub enum Setback {
    Final,
    Passing { retry_after: Option<Duration> },
    CalledTools { reply: Raw, calls: Vec<RequestedCall> },
    Rejected { reply: Raw, repair: String },
}

type Failed = Box<(Failure, Setback)>;

#[derive(Default)]
struct Output {
    text: String,
    reasoned: bool,
}

impl Attempt<'_> {
    pub async fn run<T: Send + 'static>(&self, accept: Accept<T>) -> Result<T, Failed> {
        let input_tokens = self.prefix_tokens + self.messages.iter().map(message_tokens).sum::<u64>();
        let max_tokens = self.call.model.max_tokens(self.call.answer_tokens);
        let mut row = self.admit(input_tokens + max_tokens).await.map_err(last)?;
        (self.report)(Report::Attempt(self.call.model.route.clone()));

        let mut output = Output::default();
        let generated = tokio::select! {
            generated = self.generate(max_tokens, input_tokens, &mut output, &mut row.closing) => generated,
            _ = row.cancelled.changed() => Err(Failure::cancelled()),
        };
        let outcome = match generated {
            Ok(generated) => judge(generated, output, accept).await,
            Err(failure) => Err(last(failure)),
        };
        let has_tools = matches!(self.call.prefix, Prefix::Tools { .. });
        let setback =
            outcome.as_ref().err().filter(|failed| !(has_tools && matches!(failed.1, Setback::CalledTools { .. })));
        row.closing.failure = setback.map(|failed| failed.0.clone());
        (self.report)(Report::Spent { reported: row.closing.reported, estimated: row.closing.estimated_tokens });
        outcome
    }

    async fn admit(&self, reserved_tokens: u64) -> Result<Row> {
        let Call { session, purpose, step, model, .. } = self.call;
        let opening =
            Opening { session: session.clone(), purpose, step: *step, route: model.route.clone(), reserved_tokens };
        let (limits, store) = (self.engine.settings()?.side_calls, self.engine.store.clone());
        let (running, runtime) = (self.engine.side_calls.clone(), Handle::current());
        // The row is made on the store's thread, so it is closed even if this future is dropped while it waits.
        let admit = move |database: &mut _| {
            let closing = Closing { failure: Some(Failure::cancelled()), ..Closing::default() };
            Ok(ledger::admit(database, &opening, &limits, now())?.map(|id| Row {
                store,
                runtime,
                id,
                closing,
                cancelled: running.enter(id),
            }))
        };
        self.engine.store.run(admit).await?
    }

    /// Dropping the host's stream, by returning early or being cancelled, aborts the provider's.
    async fn generate(
        &self,
        max_tokens: u64,
        input_tokens: u64,
        output: &mut Output,
        closing: &mut Closing,
    ) -> Result<Generated> {
        let Call { model, prefix, max_chars, timeout, .. } = self.call;
        let own_tokens = input_tokens - self.prefix_tokens + max_tokens;
        let request = Generate {
            route: model.route.clone(),
            max_tokens,
            prefix: prefix.clone(),
            prefix_room: model.context_window.map(|window| window.saturating_sub(own_tokens)),
            messages: self.messages.clone(),
        };
        let (overflow, mut chars) = (Notify::new(), 0);
        let on_piece = |piece| {
            let (Piece::Text(text) | Piece::Reasoning(text)) = &piece else {
                if let Piece::Usage(reported) = piece {
                    closing.reported = reported;
                }
                return;
            };
            closing.first_token_at.get_or_insert_with(now);
            closing.estimated_tokens = closing.estimated_tokens.max(input_tokens) + estimate_tokens(text);
            let Piece::Text(text) = piece else { return output.reasoned = true };
            chars += text.chars().count();
            if chars > *max_chars {
                return overflow.notify_one();
            }
            output.text.push_str(&text);
            (self.report)(Report::Text(text));
        };
        let too_long = || Failure::new(Category::Limit, "REPLY_TOO_LONG", strings::reply_too_long(max_chars));
        let generated = tokio::select! {
            generated = self.engine.host.stream(request, on_piece) => generated,
            () = overflow.notified() => Err(too_long()),
            () = sleep_until(self.deadline) => Err(Failure::new(Category::Limit, "TIMEOUT", strings::timed_out(timeout.as_secs()))),
        };
        if chars > *max_chars { Err(too_long()) } else { generated }
    }
}

async fn judge<T: Send + 'static>(generated: Generated, output: Output, accept: Accept<T>) -> Result<T, Failed> {
    let Generated { finish, message: reply, tool_calls: calls } = generated;
    let unusable = |code: &str, message: Text| Failure::new(Category::Error, code, message);
    let blank = output.text.trim().is_empty();
    Err(match finish {
        Finish::Error { code, message, retry_after_ms } => {
            let retry_after = retry_after_ms.map(Duration::from_millis);
            let setback =
                if PASSING.contains(&code.as_str()) { Setback::Passing { retry_after } } else { Setback::Final };
            Box::new((failures::of_provider(&code, &message), setback))
        }
        Finish::Stop if !calls.is_empty() => {
            Box::new((unusable("TOOL_CALL", strings::called_a_tool()), Setback::CalledTools { reply, calls }))
        }
        _ if blank && output.reasoned => last(unusable("REASONING_ONLY", strings::reasoning_only())),
        Finish::MaxTokens => last(unusable("MAX_TOKENS", strings::cut_off())),
        Finish::Stop if blank => last(unusable("EMPTY_RESPONSE", strings::empty_reply())),
        Finish::Stop => match compute(move || accept(&output.text)).await.map_err(last)? {
            Ok(accepted) => return Ok(accepted),
            Err(objection) => Box::new((objection.failure, Setback::Rejected { reply, repair: objection.repair })),
        },
    })
}

fn last(failure: Failure) -> Failed {
    Box::new((failure, Setback::Final))
}

/// A `running` row. However the attempt ends, dropping this closes it.
struct Row {
    store: Store,
    runtime: Handle,
    id: i64,
    closing: Closing,
    cancelled: watch::Receiver<()>,
}

impl Drop for Row {
    fn drop(&mut self) {
        let (store, id, closing, ended) = (self.store.clone(), self.id, std::mem::take(&mut self.closing), now());
        let close = move |closing: Closing| store.run(move |database| ledger::close(database, id, &closing, ended));
        let mut closed = close(closing.clone());
        // Left open by a full disk, it would keep its slot and its reservation, and its tokens would go uncounted.
        self.runtime.spawn(async move {
            while closed.await.is_err() {
                sleep(CLOSE_AGAIN).await;
                closed = close(closing.clone());
            }
        });
    }
}

/// Errs high for English and is about right for Chinese, at three bytes and one token a character.
pub fn estimate_tokens(text: &str) -> u64 {
    text.len().div_ceil(3) as u64
}

fn message_tokens(message: &Message) -> u64 {
    match message {
        Message::User(text) | Message::ToolResult { text, .. } => estimate_tokens(text),
        Message::Assistant(raw) => estimate_tokens(raw.0.get()),
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;
    use std::thread;

    use super::*;

    #[tokio::test]
    async fn a_reply_is_not_checked_on_the_thread_that_serves_the_clients() {
        let generated = Generated { finish: Finish::Stop, message: Raw(Box::default()), tool_calls: Vec::new() };
        let output = Output { text: "a reply".into(), reasoned: false };
        let checked_on = judge(generated, output, Arc::new(|_| Ok(thread::current().id()))).await;
        assert!(checked_on.is_ok_and(|thread| thread != thread::current().id()));
    }
}
