//! Steering the host. It keeps all the state; the engine checks requests and puts refusals in words.

mod models;
mod plugins;
mod strings;

use sotto_protocol::controls::{
    AllowSubagentModels, ChoosePreset, FollowJob, JobInfo, ListJobs, ListPermissions, ListPresets, ReadSubagentModels,
    StopJob,
};
use sotto_protocol::host::Relayed;
use sotto_protocol::rpc::{Items, Router};
use sotto_protocol::{Category, Failure, Method, Result};
use tokio::sync::watch;

use crate::caller::Caller;

pub fn routes(router: &mut Router<Caller>) {
    router
        .on(models::find)
        .on(models::choose)
        .on(relay::<ReadSubagentModels>)
        .on(relay::<AllowSubagentModels>)
        .on(relay::<ListPresets>)
        .on(relay::<ChoosePreset>)
        .on(relay::<ListPermissions>)
        .on_stream(list_jobs)
        .on_stream(|caller, request: FollowJob, reports| relay_latest(caller, request, reports, |_| {}))
        .on(relay::<StopJob>)
        .on(plugins::list)
        .on_stream(plugins::change);
}

async fn list_jobs(caller: Caller, request: ListJobs, lists: Items<Vec<JobInfo>>) -> Result<()> {
    relay_latest(caller, request, lists, |jobs| jobs.sort_by_key(|job| job.state)).await
}

async fn relay<M: Method>(caller: Caller, request: M) -> Result<M::Result>
where
    Relayed<M>: Method<Result = M::Result>,
{
    caller.engine.host.call(Relayed(request)).await.map_err(explain)
}

/// For a stream in which each item replaces the one before: a slow client skips to the newest.
async fn relay_latest<M: Method<Item: Clone + Sync>>(
    caller: Caller,
    request: M,
    items: Items<M::Item>,
    arrange: fn(&mut M::Item),
) -> Result<M::Result>
where
    Relayed<M>: Method<Result = M::Result, Item = M::Item>,
{
    let (publish, mut newest) = watch::channel(None);
    let read = caller.engine.host.stream(Relayed(request), move |item| drop(publish.send_replace(Some(item))));
    let forward = async {
        while newest.changed().await.is_ok() {
            let Some(mut item) = newest.borrow_and_update().clone() else { continue };
            arrange(&mut item);
            items.send(item).await;
        }
    };
    tokio::join!(read, forward).0.map_err(explain)
}

fn explain(failure: Failure) -> Failure {
    let detail = failure.message.en.trim();
    let (category, message) = match failure.code.as_str() {
        "agent-preset/locked" => (Category::Conflict, strings::preset_locked()),
        "plugin/pnpm-missing" => (Category::Unavailable, strings::no_pnpm()),
        "plugin/not-bundle" => (Category::Error, strings::not_a_plugin()),
        "plugin/already-installed" => (Category::Conflict, strings::already_installed()),
        code if code.starts_with("plugin/") => (Category::Error, strings::plugin_failed(detail)),
        _ => return failure,
    };
    Failure::new(category, failure.code, message)
}
