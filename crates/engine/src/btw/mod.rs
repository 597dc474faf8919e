//! An answer about the conversation that stays out of it.

mod prompt;
mod strings;

use std::time::Duration;

use sotto_protocol::btw::{Answered, Btw, ReadOpenCalls};
use sotto_protocol::host::{HostRequest, Prefix};
use sotto_protocol::rpc::{Items, Router};
use sotto_protocol::session::SessionId;
use sotto_protocol::side_call::{MAX_DRAFT_CHARS, Progress};
use sotto_protocol::{Category, Failure, Result};

use self::prompt::OpenCall;
use crate::Engine;
use crate::caller::Caller;
use crate::side_call::{self, Call, MAX_REPLY_CHARS, route};

pub fn routes(router: &mut Router<Caller>) {
    router.on_stream(ask);
}

async fn ask(caller: Caller, Btw { session, question, earlier }: Btw, progress: Items<Progress>) -> Result<Answered> {
    let question = question.trim();
    if question.is_empty() {
        return Err(Failure::new(Category::Error, "EMPTY_INPUT", crate::strings::empty_question()));
    }
    if question.chars().nth(MAX_DRAFT_CHARS).is_some() {
        return Err(Failure::new(Category::Limit, "INPUT_TOO_LARGE", strings::question_too_long(MAX_DRAFT_CHARS)));
    }
    let engine = &caller.engine;
    let (route, open) = tokio::try_join!(route::of_session(engine, &session), open_calls(engine, &session))?;
    let model = route::Model::resolve(engine, route, "low").await?;
    let route = model.route.clone();
    let call = Call {
        purpose: "btw",
        step: None,
        session: Some(session.clone()),
        model,
        prefix: Prefix::Conversation(session),
        prompt: prompt::write(&earlier, &open, question),
        answer_tokens: 4_096,
        max_chars: MAX_REPLY_CHARS,
        timeout: Duration::from_secs(120),
    };
    let text = side_call::run(engine, call, &progress, |reply| Ok(reply.trim().to_owned())).await?;
    Ok(Answered { text, route })
}

/// A question asked in the middle of a turn is often about these. An approval may also be a subagent's.
async fn open_calls(engine: &Engine, session: &SessionId) -> Result<Vec<OpenCall>> {
    let calls = engine.host.call(ReadOpenCalls { session: session.clone() }).await?;
    let mut open: Vec<_> = calls
        .into_iter()
        .map(|call| OpenCall { tool: call.name, arguments: call.arguments, awaits_approval: false })
        .collect();
    for waiting in engine.activity.borrow().waiting.iter().filter(|waiting| waiting.session == *session) {
        if let HostRequest::Approval { tool, arguments, .. } = &waiting.request {
            open.retain(|call| (&call.tool, &call.arguments) != (tool, arguments));
            open.insert(0, OpenCall { tool: tool.clone(), arguments: arguments.clone(), awaits_approval: true });
        }
    }
    Ok(open)
}
