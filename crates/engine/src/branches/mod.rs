//! Asking a question again with the files as they were, and keeping every answer.

mod archive;
mod authors;
mod checkpoints;
mod folder;
mod guard;
mod mentions;
mod preview;
mod pruning;
mod reask;
mod recording;
mod records;
mod recovery;
mod restore;
mod strings;
mod tools;
mod tree;
mod written;

use std::sync::Arc;

use sotto_i18n::Text;
use sotto_protocol::branches::TakeRestoreNotices;
use sotto_protocol::rpc::Router;
use sotto_protocol::{Category, Failure, Result};
use tokio::sync::watch;

use crate::caller::Caller;
use crate::{Engine, now};

#[derive(Default)]
pub struct State {
    folders: folder::Locks,
    recording: recording::State,
    pruning: pruning::State,
    archive: archive::State,
    /// Held while a version record is added to or taken from.
    editing: tokio::sync::Mutex<()>,
    /// An interrupted restore has been taken back.
    recovered: watch::Sender<()>,
    /// Some tree may look different.
    changed: watch::Sender<()>,
}

impl State {
    pub fn is_editing(&self) -> bool {
        self.editing.try_lock().is_err()
    }
}

pub fn routes(router: &mut Router<Caller>) {
    router
        .on(guard::question)
        .on(guard::check)
        .on(async |caller: Caller, request| to_the_end(reask::run(caller, request)).await)
        .on(tree::read)
        .on_stream(tree::watch)
        .on(tree::answer)
        .on(archive::choose)
        .on(archive::open)
        .on(archive::delete)
        .on(restore::preview)
        .on(async |caller: Caller, request| to_the_end(restore::run(caller, request)).await)
        .on_stream(recording::notices)
        .on_stream(recording::began)
        .on(async |caller: Caller, _: TakeRestoreNotices| recovery::take_notices(&caller.engine).await)
        .on(recording::skipped)
        .on(recording::overtaken)
        .on(recording::question_sent)
        .on(recording::ended);
}

pub async fn maintain(engine: &Arc<Engine>) {
    recovery::recover_all(engine).await;
    tokio::join!(archive::sweep(engine), pruning::maintain(engine));
}

/// Work that a client's leaving must not cut in half.
async fn to_the_end<T: Send + 'static>(work: impl Future<Output = Result<T>> + Send + 'static) -> Result<T> {
    tokio::spawn(work).await.map_err(|_| Failure::internal())?
}

fn refusal(code: &str, why: Text) -> Failure {
    Failure::new(Category::Conflict, code, why)
}
