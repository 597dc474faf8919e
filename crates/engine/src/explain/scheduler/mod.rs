//! Runs Explain's model requests, one at a time. The clock, the settings, the store and the model are handed in.

mod queue;
mod teacher;
#[cfg(test)]
mod tests;
mod work;

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use rusqlite::Connection;
use sotto_protocol::Result;
use sotto_protocol::explain::{DraftPurpose, LessonCard};
use sotto_protocol::session::SessionId;
use sotto_protocol::side_call::Route;
use sotto_settings::Explain;
use tokio::sync::{Notify, watch};

use self::queue::{Agenda, Next, Queue};
pub use self::queue::{Candidate, Request};
pub use self::teacher::{Otherwise, Teacher, is_named, teaches_unasked};
use super::failures;
use super::thread::{self, Outcome, budget, cards, forget, learner, lessons};
use crate::side_call::{Objection, Report};

pub trait Surroundings: Sync {
    fn scheduler(&self) -> &Scheduler;

    /// Milliseconds since the Unix epoch.
    fn now(&self) -> i64;

    fn preferences(&self) -> Result<Explain>;

    /// Jobs run in the order of these calls, whether or not they are awaited.
    fn store<T: Send + 'static>(
        &self,
        job: impl FnOnce(&mut Connection) -> rusqlite::Result<T> + Send + 'static,
    ) -> impl Future<Output = Result<T>> + Send;

    async fn route(&self, whose: Otherwise) -> Result<Route>;

    /// It fails for a model that the host cannot use.
    async fn window(&self, route: &Route) -> Result<Option<u64>>;

    /// `again` is asked before a retry or a repair.
    async fn ask<T: Send + 'static, Again: Future<Output = bool>>(
        &self,
        question: Question,
        report: impl Fn(Report) + Send + Sync,
        again: impl FnMut() -> Again,
        accept: impl Fn(&str) -> Result<T, Box<Objection>> + Send + Sync + 'static,
    ) -> Result<T>;
}

pub struct Question {
    pub step: &'static str,
    pub session: Option<SessionId>,
    pub route: Route,
    pub system: &'static str,
    pub message: String,
    pub answer_tokens: u64,
    pub timeout: Duration,
}

#[derive(Default)]
pub struct Scheduler {
    queue: Mutex<Queue>,
    wake: Notify,
    /// The thread or the status may have changed.
    pub changes: watch::Sender<()>,
    pub writing: watch::Sender<Option<Writing>>,
}

/// The reply that the user is waiting for, so far.
pub struct Writing {
    pub purpose: DraftPurpose,
    pub route: Route,
    pub reply: String,
}

impl Scheduler {
    pub fn queue(&self) -> MutexGuard<'_, Queue> {
        self.queue.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn changed(&self) {
        self.wake.notify_one();
        self.changes.send_replace(());
    }
}

pub async fn run(world: &impl Surroundings) -> ! {
    let scheduler = world.scheduler();
    loop {
        // With no store there is no agenda, and a request finds out why by itself.
        let agenda = agenda(world).await.unwrap_or_default();
        let next = scheduler.queue().next(&agenda, world.now());
        match next {
            Next::Run(task, stop) => {
                let saved = work::perform(world, task, &stop).await;
                scheduler.writing.send_if_modified(|writing| writing.take().is_some());
                scheduler.changes.send_replace(());
                // The same task would be chosen again at once.
                if saved.is_err() {
                    scheduler.wake.notified().await;
                }
            }
            Next::Wait(None) => scheduler.wake.notified().await,
            Next::Wait(Some(until)) => {
                let wait = Duration::from_millis((until - world.now()).max(1).cast_unsigned());
                let _ = tokio::time::timeout(wait, scheduler.wake.notified()).await;
            }
        }
    }
}

/// Reads the settings and stops whatever they overtake.
pub fn reconsider(world: &impl Surroundings) -> Result<Explain> {
    let settings = world.preferences();
    world.scheduler().queue().configure(settings.as_ref().ok());
    settings
}

pub fn offer(world: &impl Surroundings, candidate: Candidate) {
    if reconsider(world).is_ok_and(|settings| teaches_unasked(&settings)) {
        world.scheduler().queue().offer(candidate);
        world.scheduler().changed();
    }
}

/// Dropping the future withdraws the request.
pub async fn request(world: &impl Surroundings, request: Request) -> Result<LessonCard> {
    struct Waiting<'a>(&'a Scheduler, Arc<Request>);
    impl Drop for Waiting<'_> {
        fn drop(&mut self) {
            self.0.queue().answer(&self.1, Err(failures::cancelled()));
        }
    }

    let session = request.source.session.clone();
    transact(world, move |database, _| lessons::check_source_is_free(database, session.as_ref())).await?;
    let waiting = Waiting(world.scheduler(), Arc::new(request));
    let answered = waiting.0.queue().request(waiting.1.clone())?;
    waiting.0.changed();
    answered.await.unwrap_or_else(|_| Err(failures::cancelled()))
}

/// Runs `job` in one transaction, with the time.
pub async fn transact<T: Send + 'static>(
    world: &impl Surroundings,
    job: impl FnOnce(&Connection, i64) -> Outcome<T> + Send + 'static,
) -> Result<T> {
    let now = world.now();
    world.store(move |database| thread::transact(database, |database| job(database, now))).await?
}

/// As [`transact`], for a job that the scheduler and the clients must hear of even if its caller goes meanwhile.
pub async fn change(
    world: &impl Surroundings,
    job: impl FnOnce(&Connection, i64) -> Outcome<()> + Send + 'static,
) -> Result<()> {
    let now = world.now();
    let done = world.store(move |database| thread::transact(database, |database| job(database, now)));
    // What they then read is queued behind the job.
    world.scheduler().changed();
    done.await?
}

/// As [`change`], for a job that forgets or corrects. The running task may hold what it takes away, so that starts anew.
pub async fn erase(
    world: &impl Surroundings,
    job: impl FnOnce(&Connection) -> Outcome<()> + Send + 'static,
) -> Result<()> {
    world.scheduler().queue().interrupt();
    change(world, |database, _| job(database)).await?;
    world.store(forget::scrub).await
}

async fn agenda(world: &impl Surroundings) -> Result<Agenda> {
    // A rephrase is owed even if the settings cannot be read, and then fails with that reason.
    let settings = reconsider(world).unwrap_or_default();
    transact(world, move |database, now| {
        let times = learner::times(database)?;
        let is_open = |since: &i64| times.compaction < Some(since + settings.idle_compact_ms.cast_signed());
        Ok(Agenda {
            unclear: lessons::next_unclear(database)?,
            waiting_sources: cards::waiting_sources(database)?,
            budget_resumes_at: budget::read(database, settings.max_auto_requests_per_day, now)?.resumes_at,
            idle_since: times.idle_since.filter(is_open),
        })
    })
    .await
}
