//! Explain: picks ideas worth learning out of the user's work and teaches them in one thread.
//!
//! It only ever reads sessions. Nothing here reaches the agent, and no turn waits for it.

mod asking;
mod export;
mod failures;
#[cfg(test)]
mod fixtures;
pub mod prompt;
mod scheduler;
mod source;
mod status;
mod strings;
mod surroundings;
mod thread;

use std::sync::Arc;

use sotto_protocol::Result;
use sotto_protocol::explain::{
    AskLesson, CompletedTurn, CorrectInference, FindLessonTurn, ForgetLearning, GiveLessonFeedback, LearningNews,
    LessonDraft, LessonFeedback, NameLessonSource, ReadInferences, ReadLearningStatus, ReadLesson, ReadLessons,
    RecallTopic, ReopenTopic, SwitchLearning, WatchCompletedTurns, WatchLearning,
};
use sotto_protocol::host::ReadFacts;
use sotto_protocol::rpc::{Items, Router};
use sotto_sandbox::secrets;
use tokio::sync::mpsc;

use self::prompt::reply;
pub use self::scheduler::Scheduler as State;
use self::scheduler::{Candidate, Surroundings, Writing, change, transact};
use self::source::{Log, filter};
use self::thread::{cards, feedback, forget, learner};
use crate::Engine;
use crate::caller::Caller;

/// Completed turns that may wait to be read. Reading one takes milliseconds.
const TURNS_AHEAD: usize = 256;

pub fn routes(router: &mut Router<Caller>) {
    router
        .on(async |c: Caller, request: AskLesson| asking::ask(&c.engine, request).await.map_err(failures::of_request))
        .on(async |c: Caller, SwitchLearning { on }| status::switch(&c.engine, on).await)
        .on(async |c: Caller, ReadLearningStatus {}| status::read(&*c.engine).await)
        .on(async |c: Caller, request: ReadLessons| {
            transact(&*c.engine, move |database, now| cards::page(database, &request, now)).await
        })
        .on(async |c: Caller, ReadLesson { id }| {
            transact(&*c.engine, move |database, _| cards::read(database, id)).await
        })
        .on(async |c: Caller, request: ReopenTopic| {
            change(&*c.engine, move |database, now| feedback::reopen(database, &request, now)).await
        })
        .on(async |c: Caller, request: RecallTopic| {
            change(&*c.engine, move |database, now| feedback::recall(database, &request, now)).await
        })
        .on(async |c: Caller, ReadInferences {}| {
            transact(&*c.engine, |database, _| learner::inferences(database)).await
        })
        .on(async |c: Caller, NameLessonSource { session }| {
            Ok(c.engine.host.call(ReadFacts { session }).await.map_err(source::gone)?.title)
        })
        .on(find_turn)
        .on(give_feedback)
        .on(correct)
        .on(erase)
        .on_stream(export::export)
        .on_stream(watch);
}

/// Runs beside the server from its start.
pub async fn maintain(engine: &Arc<Engine>) {
    let engine = &**engine;
    let follow_settings = async {
        let mut changes = engine.settings_changes();
        while changes.changed().await.is_ok() {
            let _ = scheduler::reconsider(engine);
            engine.explain.changed();
        }
    };
    let finish_forgetting = async {
        if transact(engine, |database, _| forget::is_unscrubbed(database)).await == Ok(true) {
            let _ = engine.store(forget::scrub).await;
        }
    };
    let run = async { scheduler::run(engine).await };
    let _: ((), (), (), ()) = tokio::join!(finish_forgetting, follow_settings, follow_turns(engine), run);
}

async fn follow_turns(engine: &Engine) {
    let (completed, mut turns) = mpsc::channel(TURNS_AHEAD);
    let read = async {
        while let Some(turn) = turns.recv().await {
            // A turn that cannot be read has nothing to teach.
            let _ = consider(engine, turn).await;
        }
    };
    let _ = tokio::join!(engine.host.stream(WatchCompletedTurns {}, move |turn| drop(completed.try_send(turn))), read);
}

async fn consider(engine: &Engine, CompletedTurn { session, turn }: CompletedTurn) -> Result<()> {
    let settings = engine.preferences()?;
    if !scheduler::teaches_unasked(&settings) {
        return Ok(());
    }
    let log = Log::open(engine, session).await?;
    let span = log.finished(turn)?;
    let sift = move |turn| filter::is_substantial(&turn).then(|| turn.material(settings.max_source_chars));
    if let Some(material) = log.read(span, sift).await? {
        scheduler::offer(engine, Candidate { source: log.source(Some(span), None), material });
    }
    Ok(())
}

async fn find_turn(caller: Caller, FindLessonTurn { session, entry }: FindLessonTurn) -> Result<u32> {
    let log = Log::open(&caller.engine, session).await?;
    let span = log.holding(entry).ok_or_else(|| failures::source_unavailable(strings::not_in_a_turn()))?;
    Ok(log.finished(span.turn)?.turn)
}

async fn give_feedback(caller: Caller, mut request: GiveLessonFeedback) -> Result<()> {
    if let LessonFeedback::NotUnderstood(note) = &mut request.feedback {
        *note = to_keep(note)?;
    }
    change(&*caller.engine, move |database, now| feedback::give(database, &request, now)).await
}

async fn correct(caller: Caller, CorrectInference { id, text }: CorrectInference) -> Result<()> {
    let text = to_keep(&text)?;
    scheduler::erase(&*caller.engine, move |database| learner::correct(database, &id, &text)).await
}

async fn erase(caller: Caller, ForgetLearning { topic_key }: ForgetLearning) -> Result<()> {
    let engine = &*caller.engine;
    if topic_key.is_none() {
        engine.explain.queue().clear();
    }
    scheduler::erase(engine, move |database| match topic_key {
        Some(key) => forget::topic(database, &key),
        None => forget::everything(database),
    })
    .await
}

/// The user's own words, as they are stored.
fn to_keep(text: &str) -> Result<String> {
    match text.chars().nth(reply::MAX_TEXT_CHARS) {
        Some(_) => Err(failures::too_long(reply::MAX_TEXT_CHARS)),
        None => Ok(secrets::mask(&reply::tidy(text)).into_owned()),
    }
}

/// A client that is behind skips to the newest state.
async fn watch(caller: Caller, _: WatchLearning, news: Items<LearningNews>) -> Result<()> {
    let engine = &*caller.engine;
    let (mut changes, mut writing) = (engine.explain.changes.subscribe(), engine.explain.writing.subscribe());
    changes.mark_changed();
    writing.mark_changed();
    let mut shown = None;
    loop {
        tokio::select! {
            biased;
            _ = changes.changed() => {
                let waiting = transact(engine, |database, _| cards::waiting_sources(database)).await?.len() as u64;
                let enabled = engine.preferences().is_ok_and(|settings| settings.enabled);
                news.send(LearningNews::Changed { enabled, waiting }).await;
            }
            _ = writing.changed() => {
                let draft = writing.borrow_and_update().as_ref().map(|Writing { purpose, route, reply }| {
                    Box::new(LessonDraft { purpose: purpose.clone(), route: route.clone(), lesson: reply::so_far(reply) })
                });
                if draft != shown {
                    shown.clone_from(&draft);
                    news.send(LearningNews::Writing(draft)).await;
                }
            }
        }
    }
}
