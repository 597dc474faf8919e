//! Sessions: the host does the work, and the engine folds what it reports into a transcript.

mod cards;
pub mod events;
mod follow;
pub mod reading;
mod transcript;

pub use follow::Followed;
use sotto_protocol::decision::Decide;
use sotto_protocol::rpc::Router;
use sotto_protocol::session::{
    CheckImages, Create, Detach, Fork, Interrupt, ListOffers, Prompt, QueueChange, ReadQueued, RunCommand, Stop,
    UpdateQueued, Withdraw,
};
use sotto_protocol::side_call::Route;
use sotto_protocol::{Failure, MAX_PROMPT_BYTES, Result, host};

use crate::caller::{Caller, relay};
use crate::{Host, images};

pub fn routes(router: &mut Router<Caller>) {
    router
        .on(relay::<Decide>)
        .on(relay::<Create>)
        .on(relay::<Fork>)
        .on(relay::<Withdraw>)
        .on(relay::<ReadQueued>)
        .on(relay::<ListOffers>)
        .on(async |c: Caller, Interrupt { session }| {
            c.engine.host.call(host::Cancel { session, everything: false }).await
        })
        .on(async |c: Caller, Stop { session }| c.engine.host.call(host::Cancel { session, everything: true }).await)
        .on(async |c: Caller, Detach { session }| c.engine.host.call(host::Release { session }).await)
        .on(async |c: Caller, CheckImages { session, images }| {
            images::check(&c.engine, session.as_ref(), images).await.map(drop)
        })
        .on(prompt)
        .on(update_queued)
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

async fn prompt(caller: Caller, Prompt { session, request_id, text, images, steer }: Prompt) -> Result<()> {
    check_size(&text)?;
    let time_zone = caller.time_zone().iana_name().map(str::to_owned);
    let environment = caller.environment()?;
    let images = images::check(&caller.engine, Some(&session), images).await?;
    caller.engine.host.call(host::SendPrompt { session, request_id, text, images, steer, time_zone, environment }).await
}

async fn update_queued(caller: Caller, request: UpdateQueued) -> Result<()> {
    if let QueueChange::Edit(text) = &request.change {
        check_size(text)?;
    }
    relay(caller, request).await
}

async fn run_command(caller: Caller, RunCommand { session, line, images }: RunCommand) -> Result<()> {
    check_size(&line)?;
    let images = images::check(&caller.engine, Some(&session), images).await?;
    caller.engine.host.call(host::ExecuteCommand { session, line, images, environment: caller.environment()? }).await
}

fn check_size(prompt: &str) -> Result<()> {
    if prompt.len() > MAX_PROMPT_BYTES { Err(Failure::prompt_too_large()) } else { Ok(()) }
}
