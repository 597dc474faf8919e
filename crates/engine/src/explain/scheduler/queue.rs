//! What waits for the model, and whose turn it is. Nothing here is saved.

use std::collections::VecDeque;
use std::sync::Arc;

use sotto_protocol::explain::{LessonCard, LessonId, LessonOrigin, LessonSource};
use sotto_protocol::session::SessionId;
use sotto_protocol::side_call::Route;
use sotto_protocol::{Failure, Result};
use sotto_settings::Explain;
use tokio::sync::oneshot;
use tokio_util::sync::CancellationToken;

use super::teaches_unasked;
use crate::explain::failures;
use crate::explain::source::Material;

/// An explanation that the user asked for.
pub struct Request {
    pub id: String,
    pub text: String,
    pub origin: LessonOrigin,
    pub source: LessonSource,
    pub material: Option<Material>,
    /// The model that wrote the card that this takes up again.
    pub earlier: Option<Route>,
}

/// A turn that may hold something to teach.
pub struct Candidate {
    pub source: LessonSource,
    pub material: Material,
}

#[derive(Clone)]
pub enum Task {
    Request(Arc<Request>),
    Rephrase(LessonId),
    Candidate(Arc<Candidate>),
    /// For the idle period that began at this time.
    Compact(i64),
}

/// What the store knows that bears on the choice.
#[derive(Default)]
pub struct Agenda {
    pub unclear: Option<LessonId>,
    pub waiting_sources: Vec<Option<SessionId>>,
    pub budget_resumes_at: Option<i64>,
    /// When an idle period began that has had no compaction and has something to compact.
    pub idle_since: Option<i64>,
}

pub enum Next {
    Run(Task, CancellationToken),
    /// Until something happens, or this time.
    Wait(Option<i64>),
}

/// A request or candidate keeps its place while it runs, so one that is stopped is simply still there.
#[derive(Default)]
pub struct Queue {
    /// The last that could be read.
    settings: Explain,
    is_paused: bool,
    requests: VecDeque<(Arc<Request>, oneshot::Sender<Result<LessonCard>>)>,
    /// Each with the tries that it has had.
    candidates: VecDeque<(Arc<Candidate>, u64)>,
    running: Option<(Task, CancellationToken)>,
    idle_tried: Option<i64>,
    /// Of the last work that nobody was waiting for.
    pub failure: Option<Failure>,
}

impl Queue {
    pub fn candidates(&self) -> usize {
        self.candidates.len()
    }

    /// Settings that cannot be read may say "off" or "on", so autonomous work neither runs nor is dropped.
    pub fn configure(&mut self, settings: Option<&Explain>) {
        self.is_paused = settings.is_none();
        let Some(settings) = settings else { return self.stop_if(Task::is_autonomous) };
        let shape = |s: &Explain| {
            let sizes = [s.max_source_chars, s.max_topic_hints, s.max_output_tokens, s.max_compaction_output_tokens];
            (s.enabled, s.provider.clone(), s.model.clone(), sizes, s.context_threshold_ratio)
        };
        if shape(settings) != shape(&self.settings) {
            self.stop_if(Task::is_autonomous);
            self.failure = None;
        }
        self.settings = settings.clone();
        self.trim();
    }

    pub fn offer(&mut self, candidate: Candidate) {
        let is_older = |other: &Candidate| other.source.session == candidate.source.session;
        self.stop_if(|task| matches!(task, Task::Candidate(running) if is_older(running)));
        self.candidates.retain(|(other, _)| !is_older(other));
        self.candidates.push_back((Arc::new(candidate), 0));
        self.trim();
    }

    pub fn request(&mut self, request: Arc<Request>) -> Result<oneshot::Receiver<Result<LessonCard>>> {
        let session = &request.source.session;
        if session.is_some() && self.requests.iter().any(|(other, _)| other.source.session == *session) {
            return Err(failures::source_pending());
        }
        let (answer, answered) = oneshot::channel();
        self.requests.push_back((request, answer));
        self.stop_if(Task::is_autonomous);
        Ok(answered)
    }

    /// Takes a request out, and stops it if it is running.
    pub fn answer(&mut self, request: &Arc<Request>, outcome: Result<LessonCard>) {
        self.stop_if(|task| matches!(task, Task::Request(running) if Arc::ptr_eq(running, request)));
        let position = self.requests.iter().position(|(other, _)| Arc::ptr_eq(other, request));
        if let Some((_, answer)) = position.and_then(|position| self.requests.remove(position)) {
            let _ = answer.send(outcome);
        }
    }

    /// Counts a try. The candidate goes if it succeeded or has had its last.
    pub fn settle(&mut self, candidate: &Arc<Candidate>, outcome: Result<()>) {
        let Some(position) = self.candidates.iter().position(|(other, _)| Arc::ptr_eq(other, candidate)) else {
            return;
        };
        let tries = &mut self.candidates[position].1;
        *tries += 1;
        if outcome.is_ok() || *tries >= self.settings.max_attempts {
            self.candidates.remove(position);
            self.failure = outcome.as_ref().err().map(failures::of_candidate);
        }
    }

    /// A failure is not tried again in the same idle period.
    pub fn settle_compaction(&mut self, idle_since: i64, outcome: Result<()>) {
        (self.idle_tried, self.failure) = (Some(idle_since), outcome.err());
    }

    pub fn interrupt(&self) {
        self.stop_if(|_| true);
    }

    pub fn clear(&mut self) {
        self.interrupt();
        self.candidates.clear();
        self.requests.drain(..).for_each(|(_, answer)| drop(answer.send(Err(failures::cancelled()))));
    }

    /// Called when the last task has ended.
    pub fn next(&mut self, agenda: &Agenda, now: i64) -> Next {
        let is_teaching = teaches_unasked(&self.settings) && !self.is_paused;
        let is_free = |candidate: &Candidate| !agenda.waiting_sources.contains(&candidate.source.session);
        let ready = self.candidates.iter().find(|(ready, _)| is_teaching && is_free(ready));
        let idle_since = agenda.idle_since.filter(|since| is_teaching && self.idle_tried != Some(*since));
        let idle_at = idle_since.map(|since| since + self.settings.idle_compact_ms.cast_signed());

        let task = (self.requests.front().map(|(request, _)| Task::Request(request.clone())))
            .or(agenda.unclear.map(Task::Rephrase))
            .or(ready.filter(|_| agenda.budget_resumes_at.is_none()).map(|(ready, _)| Task::Candidate(ready.clone())))
            .or(idle_since.filter(|_| idle_at <= Some(now)).map(Task::Compact));
        self.running = task.map(|task| (task, CancellationToken::new()));
        match self.running.clone() {
            Some((task, stop)) => Next::Run(task, stop),
            None => Next::Wait(ready.and(agenda.budget_resumes_at).into_iter().chain(idle_at).min()),
        }
    }

    fn stop_if(&self, applies: impl Fn(&Task) -> bool) {
        if let Some((_, stop)) = self.running.as_ref().filter(|(task, _)| applies(task)) {
            stop.cancel();
        }
    }

    /// One that is running has been paid for, so the oldest of the others goes.
    fn trim(&mut self) {
        if !teaches_unasked(&self.settings) {
            self.candidates.clear();
        }
        while self.candidates.len() as u64 > self.settings.max_pending_candidates {
            let oldest = &self.candidates[0].0;
            let runs = matches!(&self.running, Some((Task::Candidate(running), _)) if Arc::ptr_eq(running, oldest));
            self.candidates.remove(usize::from(runs));
        }
    }
}

impl Task {
    fn is_autonomous(&self) -> bool {
        matches!(self, Self::Candidate(_) | Self::Compact(_))
    }
}
