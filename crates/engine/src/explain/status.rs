//! Switching Explain on and off, and how it stands.

use sotto_protocol::explain::{LearningState, LearningStatus};
use sotto_protocol::{Category, Failure, Result};
use sotto_settings::{Field, SettingsFile, Value};

use super::failures;
use super::prompt::{self, Brief};
use super::scheduler::{self, Otherwise, Surroundings, change, transact};
use super::thread::{budget, cards, learner, note_action};
use crate::{Engine, compute};

/// The model is saved with the switch, so that a later change of the host's default does not redirect every turn.
pub async fn switch(engine: &Engine, on: bool) -> Result<LearningStatus> {
    let mut values = vec![("explain.enabled", Value::Switch(on))];
    if on {
        let teacher = engine.teacher(&engine.preferences()?, Otherwise::HostDefault).await?;
        teacher.window.ok_or_else(|| failures::context_required(&teacher.route))?;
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

pub async fn read(engine: &Engine) -> Result<LearningStatus> {
    let settings = scheduler::reconsider(engine)?;
    let (limit, hints) = (settings.max_auto_requests_per_day, settings.max_topic_hints);
    let teacher = engine.teacher(&settings, Otherwise::HostDefault).await;
    let stored = transact(engine, move |database, now| {
        let (message, _) = Brief::default().message(database, hints)?;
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
    let broken = unreadable.or(teacher.as_ref().err().cloned());
    let teacher = teacher.ok();
    let queue = engine.explain.queue();
    Ok(LearningStatus {
        enabled: settings.enabled,
        state: match broken {
            _ if !settings.enabled => LearningState::Disabled,
            Some(_) => LearningState::Failed,
            None => LearningState::Ready,
        },
        context_window: teacher.as_ref().and_then(|teacher| teacher.window),
        context_pressure: (teacher.as_ref())
            .map(|teacher| scheduler::pressure(teacher, prompt::LESSON, &message, settings.max_output_tokens)),
        route: teacher.filter(|_| !settings.model.trim().is_empty()).map(|teacher| teacher.route),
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
