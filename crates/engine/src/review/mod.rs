//! A critic's notes on a reply, each checked against evidence. Whatever goes wrong, the result never reads as a pass.
//!
//! `subject` reads what is under review, `phases` runs the critic over it, `answers` parses what the critic says,
//! `settle` checks that in code, `draft` turns it into a record, and `records` keeps it.

pub mod answers;
mod case;
mod draft;
mod feedback;
mod investigation;
mod leads;
mod phases;
mod prompts;
mod records;
mod run;
mod settle;
mod strings;
mod subject;
mod text;

use std::collections::{BTreeSet, HashMap};
use std::sync::{Arc, Mutex};

use sotto_protocol::review::{
    FollowReview, KeptReview, Review, ReviewStatus, StartReview, StopReview, SuspectStatus, WatchReviews,
};
use sotto_protocol::rpc::{Items, Router};
use sotto_protocol::session::SessionId;
use sotto_protocol::{Category, Failure, Result};
use tokio::sync::broadcast;

use self::run::Run;
use self::subject::Subject;
use crate::Engine;
use crate::caller::Caller;

/// A watcher that falls further behind is sent everything again.
const CHANGES_KEPT: usize = 1_024;

pub struct State {
    running: Mutex<HashMap<SessionId, Arc<Run>>>,
    /// The session and id of each review that changes.
    changes: broadcast::Sender<(SessionId, String)>,
}

impl Default for State {
    fn default() -> Self {
        Self { running: Mutex::default(), changes: broadcast::Sender::new(CHANGES_KEPT) }
    }
}

impl State {
    fn running(&self, id: &str) -> Option<Arc<Run>> {
        self.running.lock().unwrap().values().find(|run| run.id == id).cloned()
    }

    fn changed(&self, session: &SessionId, id: &str) {
        let _ = self.changes.send((session.clone(), id.to_owned()));
    }

    /// What is saved of a running review is only what a crash would leave.
    fn freshen(&self, saved: KeptReview) -> KeptReview {
        self.running(&saved.id).map_or(saved, |run| run.kept())
    }
}

pub fn routes(router: &mut Router<Caller>) {
    router.on(start).on(stop).on_stream(follow).on_stream(watch).on(feedback::compose);
    records::routes(router);
}

async fn start(Caller { engine, .. }: Caller, StartReview { session, reply, reuse }: StartReview) -> Result<String> {
    let subject = Subject::read(&engine, session, reply).await?;
    if reuse && let Some(saved) = records::latest(&engine, &subject.session, &subject.message_id).await? {
        let KeptReview { id, review, .. } = engine.review.freshen(saved);
        if review.is_some_and(|review| has_results(&review)) {
            return Ok(id);
        }
    }
    let run = Run::prepare(engine, subject).await?;
    let (id, saved) = (run.id.clone(), run.launch()?);
    saved.await.map(|()| id)
}

/// What was paid for is shown, even of a review that was cut short.
fn has_results(review: &Review) -> bool {
    !matches!(review.status, ReviewStatus::Cancelled | ReviewStatus::Error)
        || !review.annotations.is_empty()
        || review.suspects.iter().any(|row| row.status == SuspectStatus::Settled)
}

async fn stop(caller: Caller, StopReview { id }: StopReview) -> Result<()> {
    if let Some(run) = caller.engine.review.running(&id) {
        run.halt(Failure::new(Category::Aborted, "CANCELLED", strings::stopped_by_user()));
    }
    Ok(())
}

async fn follow(caller: Caller, FollowReview { id }: FollowReview, progress: Items<KeptReview>) -> Result<KeptReview> {
    let Some(run) = caller.engine.review.running(&id) else { return records::load(&caller.engine, id).await };
    let mut draft = run.draft.subscribe();
    while draft.borrow_and_update().ended.is_none() {
        progress.send(run.kept()).await;
        let _ = draft.changed().await;
    }
    Ok(run.kept())
}

async fn watch(caller: Caller, WatchReviews { session }: WatchReviews, news: Items<Vec<KeptReview>>) -> Result<()> {
    let engine = &caller.engine;
    loop {
        let mut changes = engine.review.changes.subscribe();
        let saved = records::latest_of_each_reply(engine, &session).await?;
        news.send(saved.into_iter().map(|saved| engine.review.freshen(saved)).collect()).await;
        while let Some(ids) = next_changes(&mut changes, &session).await {
            let mut reviews = Vec::new();
            for id in ids {
                reviews.push(match engine.review.running(&id) {
                    Some(run) => run.kept(),
                    None => records::load(engine, id).await?,
                });
            }
            news.send(reviews).await;
        }
    }
}

/// The session's reviews that have changed, or nothing if some changes were missed.
async fn next_changes(
    changes: &mut broadcast::Receiver<(SessionId, String)>,
    session: &SessionId,
) -> Option<BTreeSet<String>> {
    let mut ids = BTreeSet::new();
    while ids.is_empty() || !changes.is_empty() {
        let (of, id) = changes.recv().await.ok()?;
        ids.extend((of == *session).then_some(id));
    }
    Some(ids)
}

fn enabled_settings(engine: &Engine) -> Result<sotto_settings::Settings> {
    let settings = engine.settings()?;
    match settings.review.enabled {
        true => Ok(settings),
        false => Err(Failure::new(Category::Unavailable, "DISABLED", strings::switched_off())),
    }
}

#[cfg(test)]
mod tests {
    use super::draft::End;
    use super::draft::tests::draft_of;
    use super::settle::tests::DEFECT;
    use super::*;

    #[test]
    fn a_stopped_review_is_reused_if_it_settled_anything() {
        let stopped = |answer| draft_of(&[(answer, None), (None, None)]).record(&End::Halted(Failure::cancelled()));
        let answers = [Some(DEFECT), Some("evidence: e1 \"def add\"\noutcome: cleared"), None];
        assert_eq!(answers.map(|answer| has_results(&stopped(answer))), [true, true, false]);
    }
}
