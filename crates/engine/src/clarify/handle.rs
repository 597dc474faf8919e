//! A process in the engine: finding it, running its rounds and letting it age.

use std::sync::Arc;
use std::time::Duration;

use sotto_protocol::clarify::{ClarifyStart, ClarifyStatus};
use sotto_protocol::session::SessionId;
use sotto_protocol::{Failure, Result};
use tokio::sync::watch;
use tokio::time::{Instant, sleep_until};
use tokio_util::task::AbortOnDropHandle;

use super::binding::{Binding, Stale};
use super::inference::{Inference, Stage};
use super::process::{self, Audience, Process};
use crate::Engine;

pub type Shared = watch::Sender<Process>;

#[derive(Clone)]
pub struct Handle {
    engine: Arc<Engine>,
    shared: Shared,
}

/// A client that waits for what the process does next.
pub struct Attendant(pub Handle);

impl Drop for Attendant {
    fn drop(&mut self) {
        self.0.change(Process::leave);
    }
}

impl Handle {
    /// Takes the place of the session's earlier process, and begins the round that is due, if one is.
    pub fn start(engine: &Arc<Engine>, audience: Audience, binding: Binding, start: ClarifyStart) -> Result<Attendant> {
        let idle_limit = Duration::from_secs(engine.settings()?.clarify.idle_seconds);
        if let Some(earlier) = start.session.as_ref().and_then(|session| Self::unfinished(engine, session)) {
            earlier.change(|process| process.end(ClarifyStatus::Cancelled));
        }
        let is_due = start.rounds.is_empty() || start.input.is_some();
        let process = Process::new(audience, binding, start, idle_limit);
        let id = process.state().process.clone();
        let handle = Self { engine: engine.clone(), shared: Shared::new(process) };
        engine.clarify.processes.lock().unwrap().insert(id, handle.shared.clone());
        tokio::spawn(handle.clone().age());
        if is_due {
            handle.begin();
        }
        Ok(handle.attend())
    }

    pub fn find(engine: &Arc<Engine>, audience: Audience, id: &str) -> Result<Self> {
        let shared = engine.clarify.processes.lock().unwrap().get(id).cloned();
        let shared = shared.filter(|shared| shared.borrow().audience == audience).ok_or_else(process::not_found)?;
        Ok(Self { engine: engine.clone(), shared })
    }

    /// A session has at most one.
    pub fn unfinished(engine: &Arc<Engine>, session: &SessionId) -> Option<Self> {
        Self::unfinished_where(engine, |process| process.binding.session.as_ref() == Some(session))
    }

    /// One for this seed that its client has left. A blank session cannot be opened again, so any other stands for it.
    pub fn abandoned(engine: &Arc<Engine>, binding: &Binding, seed: &str) -> Option<Self> {
        Self::unfinished_where(engine, |process| {
            let both_blank = binding.context.blank && process.binding.context.blank && !seed.is_empty();
            let same_session = binding.session.is_some() && process.binding.session == binding.session;
            let is_left = process.audience == Audience::Own && !process.is_attended();
            is_left && process.state().seed == seed && (both_blank || same_session)
        })
    }

    fn unfinished_where(engine: &Arc<Engine>, matches: impl Fn(&Process) -> bool) -> Option<Self> {
        let is_it = |process: &Process| process.is_unfinished() && matches(process);
        let shared = engine.clarify.processes.lock().unwrap().values().find(|shared| is_it(&shared.borrow()))?.clone();
        Some(Self { engine: engine.clone(), shared })
    }

    pub fn read<T>(&self, read: impl FnOnce(&Process) -> T) -> T {
        read(&self.shared.borrow())
    }

    pub fn change(&self, change: impl FnOnce(&mut Process)) {
        self.shared.send_modify(change);
    }

    pub fn changes(&self) -> watch::Receiver<Process> {
        self.shared.subscribe()
    }

    pub async fn until(&self, done: impl FnMut(&Process) -> bool) {
        let _ = self.changes().wait_for(done).await;
    }

    pub fn attend(self) -> Attendant {
        self.change(Process::attend);
        Attendant(self)
    }

    /// Asks the host whether the process still fits its session.
    pub async fn staleness(&self) -> Option<Stale> {
        let session = self.read(|process| process.is_running().then(|| process.binding.session.clone()))?;
        let now = Binding::read(&self.engine, session, false).await.ok().flatten();
        self.read(|process| process.staleness(now.as_ref()).filter(|_| process.is_running()))
    }

    /// Says whether the process still runs.
    pub async fn recheck(&self) -> bool {
        if let Some(stale) = self.staleness().await {
            self.change(|process| process.end(stale));
        }
        self.read(Process::is_running)
    }

    /// Begins the round for the input that the process holds, or takes over the prepared one if that is it.
    pub fn begin(&self) {
        self.change(|process| {
            let input = process.state().input.clone();
            let prepared = process.prepared.take().filter(|prepared| prepared.input == input && !prepared.has_failed());
            let inference = prepared.unwrap_or_else(|| Inference::spawn(&self.engine, process, input, "round"));
            process.begin(AbortOnDropHandle::new(tokio::spawn(self.clone().finish(inference))));
        });
    }

    async fn finish(self, mut inference: Inference) {
        let outcome = loop {
            let stage = inference.stage.borrow_and_update().clone();
            match stage {
                Stage::Done(outcome) => break outcome,
                Stage::Writing(writing) => self.change(|process| process.write(writing)),
            }
            if inference.stage.changed().await.is_err() {
                break Err(Failure::internal());
            }
        };
        if self.recheck().await {
            self.change(|process| match outcome {
                Ok(round) => {
                    process.publish(round);
                    process.prepared = self.prepare(process);
                }
                Err(failure) => process.fail(failure),
            });
        }
    }

    fn prepare(&self, process: &Process) -> Option<Inference> {
        let question = process.state().rounds.last()?.question.as_ref().filter(|question| !question.optional)?;
        let caches = self.engine.clarify.caching_routes.lock().unwrap().contains(&process.binding.route.to_string());
        let is_wanted = caches && self.engine.settings().is_ok_and(|settings| settings.clarify.prepare_next);
        let recommended = process::chosen(question, &[0]).ok().filter(|_| is_wanted)?;
        Some(Inference::spawn(&self.engine, process, Some(recommended), "prepared"))
    }

    async fn age(self) {
        let mut changes = self.changes();
        loop {
            let due = changes.borrow_and_update().due();
            tokio::select! {
                biased;
                _ = changes.changed() => {}
                () = sleep_until(due.unwrap_or_else(Instant::now)), if due.is_some() => match self.read(Process::is_running) {
                    true => self.change(|process| process.end(Stale::Expired)),
                    false => return self.forget(),
                },
            }
        }
    }

    pub fn forget(&self) {
        self.engine.clarify.processes.lock().unwrap().remove(&self.read(|process| process.state().process.clone()));
    }
}
