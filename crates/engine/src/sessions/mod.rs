//! Sessions: the host does the work, and the engine folds what it reports into a transcript.

mod cards;
mod events;
mod follow;
mod transcript;

pub use follow::Followed;
use sotto_protocol::decision::Decide;
use sotto_protocol::rpc::Router;
use sotto_protocol::session::{
    Create, Detach, Fork, Interrupt, List, Prompt, Resume, RunCommand, SessionId, Stop, Summary, Which, Withdraw,
};
use sotto_protocol::side_call::Route;
use sotto_protocol::{Category, Failure, MAX_PROMPT_BYTES, Result, host};

use crate::caller::Caller;
use crate::{Host, strings};

pub fn routes(router: &mut Router<Caller>) {
    router
        .on(async |c: Caller, Create { folder }| c.engine.host.call(host::CreateSession { folder }).await)
        .on(async |c: Caller, List {}| list(&c.engine.host).await)
        .on(async |c: Caller, Fork { session }| c.engine.host.call(host::ForkSession { session }).await)
        .on(async |c: Caller, Interrupt { session }| {
            c.engine.host.call(host::Cancel { session, everything: false }).await
        })
        .on(async |c: Caller, Stop { session }| c.engine.host.call(host::Cancel { session, everything: true }).await)
        .on(async |c: Caller, Detach { session }| c.engine.host.call(host::Release { session }).await)
        .on(async |c: Caller, Decide { id, verdict }| c.engine.host.call(host::Settle { id, verdict }).await)
        .on(async |c: Caller, Withdraw { session, request_id }| {
            c.engine.host.call(host::Unqueue { session, request_id }).await
        })
        .on(resume)
        .on(prompt)
        .on(run_command)
        .on_stream(follow::follow);
}

/// Names the effort that the model will use when none was chosen.
pub async fn with_effort(host: &Host, mut route: Route) -> Route {
    if route.effort.is_none() {
        let info =
            host.call(host::DescribeModel { provider: route.provider.clone(), model: route.model.clone() }).await;
        route.effort = info.ok().and_then(|info| info.default_effort);
    }
    route
}

async fn list(host: &Host) -> Result<Vec<Summary>> {
    let mut sessions = host.call(host::ListSessions {}).await?;
    sessions.sort_by_key(|session| std::cmp::Reverse(session.updated_at));
    Ok(sessions)
}

async fn resume(caller: Caller, Resume { which, unarchive }: Resume) -> Result<SessionId> {
    let host = &caller.engine.host;
    let session = match which {
        Which::LastIn(folder) => {
            let same =
                |other: &String| *other == folder || std::fs::canonicalize(other).is_ok_and(|real| real == *folder);
            let last = list(host).await?.into_iter().find(|session| session.folder.as_ref().is_some_and(same));
            last.ok_or_else(|| Failure::new(Category::Error, "NO_SESSION_HERE", strings::no_session_here()))?.id
        }
        Which::Id(id) => {
            let session = SessionId(id.trim().to_owned());
            host.call(host::ReadFacts { session: Some(session.clone()) }).await?;
            session
        }
    };
    if unarchive {
        host.call(host::Unarchive { session: session.clone() }).await?;
    }
    Ok(session)
}

async fn prompt(caller: Caller, Prompt { session, request_id, text }: Prompt) -> Result<()> {
    if text.len() > MAX_PROMPT_BYTES {
        return Err(Failure::prompt_too_large());
    }
    let time_zone = caller.time_zone().iana_name().map(str::to_owned);
    let environment = caller.environment()?;
    caller.engine.host.call(host::SendPrompt { session, request_id, text, time_zone, environment }).await
}

async fn run_command(caller: Caller, RunCommand { session, line }: RunCommand) -> Result<()> {
    caller.engine.host.call(host::ExecuteCommand { session, line, environment: caller.environment()? }).await
}
