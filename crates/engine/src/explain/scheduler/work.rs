//! One task, from its prompt to its place in the thread.

use std::future::ready;
use std::sync::Arc;
use std::time::Duration;

use sotto_protocol::Result;
use sotto_protocol::explain::{DraftPurpose, Lesson, LessonId, LessonSource};
use sotto_protocol::session::SessionId;
use sotto_protocol::side_call::Route;
use sotto_settings::Explain;
use tokio_util::sync::CancellationToken;

use super::queue::{Candidate, Request, Task};
use super::{Otherwise, Question, Surroundings, Teacher, Writing, is_named, reconsider, transact};
use crate::explain::failures;
use crate::explain::prompt::reply::{self, Judgement};
use crate::explain::prompt::{self, Brief, Message, Reader};
use crate::explain::source::summarise;
use crate::explain::thread::learner::{self, Learner};
use crate::explain::thread::lessons::{self, NewLesson};
use crate::explain::thread::{Fault, budget, note_action};
use crate::side_call::Report;

/// A summary of more than this at once loses too much of it.
const MAX_BATCH: usize = 400;

/// What is stopped saves nothing. It fails only if the end of a rephrase could not be saved.
pub async fn perform(world: &impl Surroundings, task: Task, stop: &CancellationToken) -> Result<()> {
    let scheduler = world.scheduler();
    match task {
        Task::Request(request) => {
            let Some(written) = unless_stopped(world, stop, write(world, &request)).await else { return Ok(()) };
            let save = async {
                let new = written?;
                transact(world, |database, now| {
                    note_action(database, now).and_then(|()| lessons::add(database, new, now))
                })
                .await
            };
            let outcome = save.await;
            scheduler.queue().answer(&request, outcome);
        }
        Task::Rephrase(id) => {
            let Some(written) = unless_stopped(world, stop, rephrase(world, id)).await else { return Ok(()) };
            let written = written.map_err(failures::of_rephrase);
            transact(world, move |database, now| lessons::revise(database, id, written, now)).await?;
        }
        Task::Candidate(candidate) => {
            let Some(judged) = unless_stopped(world, stop, judge(world, &candidate, stop)).await else { return Ok(()) };
            let outcome = async { keep(world, candidate.clone(), judged?).await }.await;
            scheduler.queue().settle(&candidate, outcome);
        }
        Task::Compact(idle_since) => {
            let Some(outcome) = unless_stopped(world, stop, compact_when_idle(world)).await else { return Ok(()) };
            scheduler.queue().settle_compaction(idle_since, outcome.map_err(failures::of_compaction));
        }
    }
    Ok(())
}

async fn unless_stopped<T>(
    world: &impl Surroundings,
    stop: &CancellationToken,
    work: impl Future<Output = T>,
) -> Option<T> {
    let outcome = stop.run_until_cancelled(work).await;
    // The settings may have been saved an instant ago.
    let _ = reconsider(world);
    outcome.filter(|_| !stop.is_cancelled())
}

async fn write(world: &impl Surroundings, request: &Request) -> Result<NewLesson> {
    let Request { id, text, origin, source, material, earlier } = request;
    let session = source.session.clone();
    transact(world, move |database, _| lessons::check_source_is_free(database, session.as_ref())).await?;
    let setting = Setting::of(world, source, earlier.clone()).await?;
    let brief = Brief::request(text, *origin, material.as_ref(), setting.settings.max_source_chars);
    let question = setting.fit(world, "request", brief).await?;
    let report = show(world, DraftPurpose::Request(id.clone()));
    let (topic_key, lesson) = world.ask(question, report, || ready(true), reply::requested).await?;
    let (route, summary) = (setting.teacher.route, summarise(text, material.as_ref()));
    Ok(NewLesson { topic_key, lesson, route, origin: Some(*origin), source: source.clone(), summary })
}

async fn rephrase(world: &impl Surroundings, id: LessonId) -> Result<(Lesson, Route)> {
    let unclear = transact(world, move |database, _| lessons::unclear(database, id)).await?;
    let setting = Setting::of(world, &unclear.card.source, Some(unclear.card.route.clone())).await?;
    let question = setting.fit(world, "rephrase", Brief::rephrase(&unclear)).await?;
    let accept = move |reply: &str| reply::rephrased(reply, &unclear.card.lesson);
    let lesson = world.ask(question, show(world, DraftPurpose::Rephrase(id)), || ready(true), accept).await?;
    Ok((lesson, setting.teacher.route))
}

async fn judge(
    world: &impl Surroundings,
    candidate: &Candidate,
    stop: &CancellationToken,
) -> Result<(Judgement, Route)> {
    let setting = Setting { budgeted: Some(stop.clone()), ..Setting::of(world, &candidate.source, None).await? };
    setting.teacher.check_window(&setting.settings)?;
    let brief = Brief::candidate(&candidate.material, setting.settings.max_source_chars);
    let question = setting.fit(world, "auto", brief).await?;
    if !spend(world, stop).await? {
        // The settings have changed since this was chosen. It has had no try, and waits if it may.
        stop.cancel();
        return Err(failures::cancelled());
    }
    let judgement =
        world.ask(question, drop, || async { spend(world, stop).await.unwrap_or(false) }, reply::judged).await?;
    Ok((judgement, setting.teacher.route))
}

/// Takes a slot of the budget, if the request is still wanted and there is one.
async fn spend(world: &impl Surroundings, stop: &CancellationToken) -> Result<bool> {
    let limit = reconsider(world)?.max_auto_requests_per_day;
    Ok(!stop.is_cancelled() && transact(world, move |database, now| budget::spend(database, limit, now)).await?)
}

async fn has_budget(world: &impl Surroundings) -> Result<bool> {
    let limit = world.preferences()?.max_auto_requests_per_day;
    transact(world, move |database, now| Ok(budget::read(database, limit, now)?.resumes_at.is_none())).await
}

/// A lesson that the thread has no room for is discarded with all that came with it.
async fn keep(world: &impl Surroundings, candidate: Arc<Candidate>, judged: (Judgement, Route)) -> Result<()> {
    let (Judgement { lesson, observations }, route) = judged;
    transact(world, move |database, now| {
        let Candidate { source, material } = &*candidate;
        if let Some((topic_key, lesson)) = lesson {
            let summary = summarise(&material.user_text, Some(material));
            let new = NewLesson { topic_key, lesson, route, origin: None, source: source.clone(), summary };
            match lessons::add(database, new, now) {
                Err(Fault::Refused(_)) => return Ok(()),
                added => added?,
            };
        }
        learner::observe(database, source, &observations, now)
    })
    .await
}

async fn compact_when_idle(world: &impl Surroundings) -> Result<()> {
    let learner = transact(world, |database, _| learner::read(database)).await?;
    if learner.uncompacted() == 0 {
        return Ok(());
    }
    let setting = Setting::of(world, &LessonSource::default(), None).await?;
    setting.teacher.check_window(&setting.settings)?;
    setting.compact(world, learner).await
}

fn show(world: &impl Surroundings, purpose: DraftPurpose) -> impl Fn(Report) + Send + Sync {
    let writing = world.scheduler().writing.clone();
    move |report| match report {
        Report::Attempt(route) => {
            writing.send_replace(Some(Writing { purpose: purpose.clone(), route, reply: String::new() }));
        }
        Report::Text(text) => {
            writing.send_modify(|writing| writing.iter_mut().for_each(|so_far| so_far.reply += &text))
        }
        _ => {}
    }
}

/// What a task's requests have in common.
struct Setting {
    settings: Explain,
    teacher: Teacher,
    session: Option<SessionId>,
    /// What stops the task, if its failed summaries count against the budget.
    budgeted: Option<CancellationToken>,
}

impl Setting {
    /// `earlier` is the model that has seen this matter before, which outlasts a deleted session.
    async fn of(world: &impl Surroundings, source: &LessonSource, earlier: Option<Route>) -> Result<Self> {
        let (settings, session) = (world.preferences()?, source.session.clone());
        let otherwise = earlier.map(Otherwise::Route).or(session.clone().map(Otherwise::Session));
        let teacher = Teacher::choose(world, &settings, otherwise.unwrap_or(Otherwise::HostDefault)).await?;
        Ok(Self { settings, teacher, session, budgeted: None })
    }

    /// Compacts until the request fits, if that can make it fit.
    async fn fit(&self, world: &impl Surroundings, step: &'static str, brief: Brief) -> Result<Question> {
        let Explain { max_topic_hints, max_output_tokens, .. } = self.settings;
        loop {
            let (brief, reader) = (brief.clone(), self.reader());
            let Message { text, least, learner } =
                transact(world, move |database, _| brief.message(database, max_topic_hints, &reader)).await?;
            if self.fits(prompt::LESSON, &text, max_output_tokens) {
                return Ok(self.question(step, prompt::LESSON, text, max_output_tokens));
            }
            if !self.fits(prompt::LESSON, &least, max_output_tokens) {
                return Err(failures::pressure_unresolved());
            }
            self.compact(world, learner).await.map_err(failures::of_compaction)?;
        }
    }

    /// Compacts the oldest of what is uncompacted, as much as one request holds.
    async fn compact(&self, world: &impl Surroundings, mut batch: Learner) -> Result<()> {
        let answer_tokens = self.settings.max_compaction_output_tokens;
        batch.truncate(MAX_BATCH);
        let message = loop {
            let message = prompt::compaction(&batch);
            match batch.uncompacted() {
                0 => return Err(failures::pressure_unresolved()),
                _ if self.fits(prompt::COMPACTION, &message, answer_tokens) => break message,
                count => batch.truncate(count * 3 / 4),
            }
        };
        let (question, batch) = (self.question("compact", prompt::COMPACTION, message, answer_tokens), Arc::new(batch));
        let cited = batch.clone();
        let again = || self.count_failure(world);
        let context = world.ask(question, drop, again, move |reply| reply::compacted(reply, &cited)).await;
        if context.is_err() {
            self.count_failure(world).await;
        }
        let context = context?;
        transact(world, move |database, now| learner::compact(database, &batch, &context, now)).await
    }

    /// A summary that works is not needed again, but one that fails is, with every turn. Says whether to try on.
    async fn count_failure(&self, world: &impl Surroundings) -> bool {
        let Some(stop) = &self.budgeted else { return true };
        spend(world, stop).await == Ok(true) && has_budget(world).await == Ok(true)
    }

    fn reader(&self) -> Reader {
        if is_named(&self.settings) { Reader::Named } else { Reader::Unnamed(self.teacher.route.provider.clone()) }
    }

    fn fits(&self, system: &str, message: &str, answer_tokens: u64) -> bool {
        self.teacher.pressure(system, message, answer_tokens) < self.settings.context_threshold_ratio
    }

    fn question(&self, step: &'static str, system: &'static str, message: String, answer_tokens: u64) -> Question {
        let (session, route) = (self.session.clone(), self.teacher.route.clone());
        Question {
            step,
            session,
            route,
            system,
            message,
            answer_tokens,
            timeout: Duration::from_millis(self.settings.timeout_ms),
        }
    }
}
