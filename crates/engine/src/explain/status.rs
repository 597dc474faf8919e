//! Switching Explain on and off, and how it stands.

use sotto_protocol::explain::{LearningState, LearningStatus};
use sotto_protocol::{Category, Failure, Result};
use sotto_settings::{Field, SettingsFile, Value};

use super::prompt::{self, Brief, Reader};
use super::scheduler::{self, Otherwise, Surroundings, Teacher, change, is_named, transact};
use super::thread::{budget, cards, learner, note_action};
use super::{failures, strings};
use crate::{Engine, compute};

/// The model is saved with the switch, so that a later change of the host's default does not redirect every turn.
pub async fn switch(engine: &Engine, on: bool) -> Result<LearningStatus> {
    let mut values = vec![("explain.enabled", Value::Switch(on))];
    if on {
        let settings = engine.preferences()?;
        let teacher = Teacher::choose(engine, &settings, Otherwise::HostDefault).await?;
        teacher.check_window(&settings)?;
        change(engine, note_action).await.map_err(failures::of_request)?;
        values.push(("explain.provider", Value::Text(teacher.route.provider)));
        values.push(("explain.model", Value::Text(teacher.route.model)));
    }
    let data_dir = engine.home.data_dir();
    let save = move || {
        let mut file = SettingsFile::open(&data_dir)?;
        values.into_iter().try_for_each(|(key, value)| file.set(Field::find(key)?, value))?;
        file.save()
    };
    compute(save).await?.map_err(|why| Failure::new(Category::Error, "BAD_SETTINGS", why))?;
    engine.explain.changed();
    read(engine).await
}

pub async fn read(engine: &impl Surroundings) -> Result<LearningStatus> {
    let settings = scheduler::reconsider(engine)?;
    let (limit, hints) = (settings.max_auto_requests_per_day, settings.max_topic_hints);
    let teacher = Teacher::choose(engine, &settings, Otherwise::HostDefault).await;
    let stored = transact(engine, move |database, now| {
        let message = Brief::default().message(database, hints, &Reader::Named)?.text;
        Ok((
            message,
            cards::waiting_sources(database)?.len(),
            budget::read(database, limit, now)?,
            learner::times(database)?,
        ))
    });
    let (stored, unreadable) = match stored.await {
        Ok(stored) => (stored, None),
        Err(failure) => (Default::default(), Some(failures::of_request(failure))),
    };
    let (message, active, budget, times) = stored;
    let unfit = match &teacher {
        _ if settings.enabled && !is_named(&settings) => Some(failures::cannot_run(&strings::no_model())),
        Ok(teacher) => teacher.check_window(&settings).err().filter(|_| settings.enabled),
        Err(failure) => Some(failure.clone()),
    };
    let broken = unreadable.or(unfit);
    let teacher = teacher.ok();
    let queue = engine.scheduler().queue();
    Ok(LearningStatus {
        enabled: settings.enabled,
        state: match broken {
            _ if !settings.enabled => LearningState::Disabled,
            Some(_) => LearningState::Failed,
            None => LearningState::Ready,
        },
        context_window: teacher.as_ref().and_then(|teacher| teacher.window),
        context_pressure: (teacher.as_ref())
            .map(|teacher| teacher.pressure(prompt::LESSON, &message, settings.max_output_tokens)),
        route: teacher.filter(|_| is_named(&settings)).map(|teacher| teacher.route),
        active: active as u64,
        candidates: queue.candidates() as u64,
        budget_used: budget.used,
        budget_limit: limit,
        budget_resumes_at: budget.resumes_at,
        last_action_at: times.action,
        last_compaction_at: times.compaction,
        failure: broken.or(queue.failure.clone()),
        now: engine.now(),
    })
}
