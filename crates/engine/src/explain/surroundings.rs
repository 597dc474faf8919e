//! The scheduler's surroundings in a running engine.

use jiff::Timestamp;
use rusqlite::Connection;
use sotto_protocol::Result;
use sotto_protocol::host::{DescribeModel, Prefix};
use sotto_protocol::side_call::Route;
use sotto_settings::Explain;

use super::scheduler::{Otherwise, Question, Scheduler, Surroundings, Teacher};
use super::{failures, strings};
use crate::Engine;
use crate::side_call::route::{self, Model};
use crate::side_call::{self, Call, MAX_REPLY_CHARS, Objection, Report};

impl Surroundings for Engine {
    fn scheduler(&self) -> &Scheduler {
        &self.explain
    }

    fn now(&self) -> i64 {
        Timestamp::now().as_millisecond()
    }

    fn preferences(&self) -> Result<Explain> {
        Ok(self.settings()?.explain)
    }

    fn store<T: Send + 'static>(
        &self,
        job: impl FnOnce(&mut Connection) -> rusqlite::Result<T> + Send + 'static,
    ) -> impl Future<Output = Result<T>> + Send {
        self.store.run(job)
    }

    async fn teacher(&self, settings: &Explain, otherwise: Otherwise) -> Result<Teacher> {
        let Route { provider, model, .. } = match (settings.provider.trim(), settings.model.trim(), otherwise) {
            ("", "", Otherwise::Session(session)) => route::of_session(self, &session).await?,
            ("", "", Otherwise::Route(route)) => route,
            ("", "", Otherwise::HostDefault) => route::host_default(self).await?,
            ("", model, _) => Route { model: model.to_owned(), ..route::host_default(self).await? },
            (_, "", _) => return Err(failures::cannot_run(&strings::provider_without_model())),
            (provider, model, _) => Route { provider: provider.to_owned(), model: model.to_owned(), effort: None },
        };
        let route = Route { provider: provider.clone(), model: model.clone(), effort: None };
        match self.host.call(DescribeModel { provider, model }).await {
            Ok(info) => Ok(Teacher { route, window: info.context_window }),
            Err(_) => Err(failures::cannot_run(&strings::unknown_model(route))),
        }
    }

    async fn ask<T: Send + 'static, Again: Future<Output = bool>>(
        &self,
        Question { step, session, route, system, message, answer_tokens, timeout }: Question,
        report: impl Fn(Report) + Send + Sync,
        again: impl FnMut() -> Again,
        accept: impl Fn(&str) -> Result<T, Box<Objection>> + Send + Sync + 'static,
    ) -> Result<T> {
        let call = Call {
            purpose: "explain",
            step: Some(step),
            session,
            model: Model::resolve(self, route, "off").await?,
            prefix: Prefix::System(system.to_owned()),
            prompt: message,
            answer_tokens,
            max_chars: MAX_REPLY_CHARS,
            timeout,
        };
        side_call::rationed(self, call, report, again, accept).await
    }
}
