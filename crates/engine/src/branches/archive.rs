//! Choosing among answers. A branch that has been left is archived once it is neither working nor on show.

use std::sync::Arc;
use std::time::Duration;

use sotto_protocol::branches::{AnswerOrigin, ChooseBranchAnswer, DeleteBranch, OpenBranch};
use sotto_protocol::host::{ReadFacts, Unarchive};
use sotto_protocol::library::PutInArchive;
use sotto_protocol::session::SessionId;
use sotto_protocol::{Category, Failure, Result};
use tokio::sync::watch;

use super::{records, refusal, strings};
use crate::Engine;
use crate::caller::Caller;
use crate::lifetime::Who;

/// A page that is reloaded has not left its session.
const RELOAD: Duration = Duration::from_secs(3);
/// After a restart, the time for clients to come back to the sessions that they show.
const RECONNECT: Duration = Duration::from_secs(5);

#[derive(Default)]
pub struct State {
    viewed: watch::Sender<Vec<SessionId>>,
    /// Keeps a session from being archived just after it has been opened.
    moving: tokio::sync::Mutex<()>,
}

/// Its session is on show in a browser until a moment after this is dropped.
pub struct Viewer(Arc<Engine>, SessionId);

impl Viewer {
    pub fn new(engine: &Arc<Engine>, session: &SessionId) -> Self {
        engine.branches.archive.viewed.send_modify(|viewed| viewed.push(session.clone()));
        Self(engine.clone(), session.clone())
    }
}

impl Drop for Viewer {
    fn drop(&mut self) {
        let (engine, session) = (self.0.clone(), self.1.clone());
        tokio::spawn(async move {
            tokio::time::sleep(RELOAD).await;
            engine.branches.archive.viewed.send_modify(|viewed| {
                viewed.iter().position(|other| *other == session).map(|index| viewed.swap_remove(index));
            });
        });
    }
}

pub async fn choose(caller: Caller, ChooseBranchAnswer { id }: ChooseBranchAnswer) -> Result<()> {
    if !caller.engine.store.run(move |database| records::choose(database, id)).await? {
        return Err(no_such_answer());
    }
    caller.engine.branches.changed.send_replace(());
    Ok(())
}

pub async fn open(caller: Caller, OpenBranch { session, answer }: OpenBranch) -> Result<SessionId> {
    let engine = &caller.engine;
    engine.host.call(ReadFacts { session: session.clone() }).await?;
    if let Some(id) = answer {
        choose(caller.clone(), ChooseBranchAnswer { id }).await?;
    }
    spare(engine, &session);
    let _moving = engine.branches.archive.moving.lock().await;
    engine.host.call(Unarchive { session: session.clone() }).await?;
    Ok(session)
}

pub async fn delete(caller: Caller, DeleteBranch { id }: DeleteBranch) -> Result<()> {
    let engine = &caller.engine;
    let _editing = engine.branches.editing.lock().await;
    let answer = engine.store.run(move |database| records::answer(database, id)).await?.ok_or_else(no_such_answer)?;
    let session = answer.question.session;
    if answer.origin == AnswerOrigin::Original {
        return Err(refusal("NOT_A_BRANCH", strings::original_stays()));
    }
    if engine.activity.borrow().busy.iter().any(|busy| busy.session == session) {
        return Err(refusal("TURN_RUNNING", strings::branch_running()));
    }
    // A session that has been removed from the disk is no reason to keep its answer.
    if engine.host.call(ReadFacts { session: session.clone() }).await.is_ok() {
        engine.host.call(PutInArchive { session }).await?;
    }
    engine.store.run(move |database| records::delete(database, id)).await?;
    engine.branches.changed.send_replace(());
    Ok(())
}

/// Calls off the archiving of a session.
pub fn spare(engine: &Engine, session: &SessionId) {
    let session = session.clone();
    drop(engine.store.run(move |database| records::spare(database, &session)));
}

pub async fn sweep(engine: &Engine) {
    let state = &engine.branches.archive;
    let left_behind = async || engine.store.run(|database| records::left_behind(database)).await.unwrap_or_default();
    if !left_behind().await.is_empty() {
        tokio::time::sleep(RECONNECT).await;
    }
    let (mut changed, mut viewed) = (engine.branches.changed.subscribe(), state.viewed.subscribe());
    let (mut presence, mut activity) = (engine.presence.subscribe(), engine.activity.clone());
    loop {
        let moving = state.moving.lock().await;
        let waiting = left_behind().await;
        for session in &waiting {
            let is_in_use = viewed.borrow().contains(session)
                || presence
                    .borrow()
                    .iter()
                    .any(|who| matches!(who, Who::Follower { session: id, .. } if id == session))
                || activity.borrow().busy.iter().any(|busy| busy.session == *session);
            // The user may have chosen it while another was being archived.
            if !is_in_use && left_behind().await.contains(session) {
                // One that the host will not archive stays in the list, which loses nothing.
                let _ = engine.host.call(PutInArchive { session: session.clone() }).await;
                spare(engine, session);
            }
        }
        drop(moving);
        let is_waiting = !waiting.is_empty();
        tokio::select! {
            _ = changed.changed() => {}
            _ = viewed.changed(), if is_waiting => {}
            _ = presence.changed(), if is_waiting => {}
            Ok(()) = activity.changed(), if is_waiting => {}
        }
    }
}

pub fn no_such_answer() -> Failure {
    Failure::new(Category::Error, "NO_SUCH_ANSWER", strings::no_such_answer())
}
