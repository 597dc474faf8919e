//! An answer about the conversation that stays out of it.

use std::time::Duration;

use sotto_protocol::btw::{Answered, Btw};
use sotto_protocol::host::Prefix;
use sotto_protocol::rpc::{Items, Router};
use sotto_protocol::side_call::Progress;
use sotto_protocol::{Category, Failure, Result};

use crate::caller::Caller;
use crate::side_call::{self, Call, MAX_REPLY_CHARS, route};
use crate::strings;

const INSTRUCTION: &str = "The user has a side question about the conversation so far. It is not a new task, and the \
work will go on without your answer. Do not use tools. Answer from what is above, briefly and in the language of the \
question; if the answer is not there, say so.";

pub fn routes(router: &mut Router<Caller>) {
    router.on_stream(ask);
}

async fn ask(caller: Caller, Btw { session, question }: Btw, progress: Items<Progress>) -> Result<Answered> {
    if question.trim().is_empty() {
        return Err(Failure::new(Category::Error, "EMPTY_INPUT", strings::empty_question()));
    }
    let engine = &caller.engine;
    let model = route::Model::resolve(engine, route::of_session(engine, &session).await?, "low").await?;
    let route = model.route.clone();
    let call = Call {
        purpose: "btw",
        step: None,
        session: Some(session.clone()),
        model,
        prefix: Prefix::Conversation(session),
        prompt: format!("{INSTRUCTION}\n\n{}", question.trim()),
        answer_tokens: 4_096,
        max_chars: MAX_REPLY_CHARS,
        timeout: Duration::from_secs(120),
    };
    let text = side_call::run(engine, call, &progress, |reply| Ok(reply.trim().to_owned())).await?;
    Ok(Answered { text, route })
}
