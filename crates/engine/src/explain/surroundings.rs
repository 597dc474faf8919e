//! The scheduler's surroundings in a running engine.

use rusqlite::Connection;
use sotto_protocol::Result;
use sotto_protocol::host::{DescribeModel, Prefix};
use sotto_protocol::side_call::Route;
use sotto_settings::Explain;

use super::scheduler::{Otherwise, Question, Scheduler, Surroundings};
use super::{failures, strings};
use crate::Engine;
use crate::side_call::route::{self, Model};
use crate::side_call::{self, Call, MAX_REPLY_CHARS, Objection, Report};

impl Surroundings for Engine {
    fn scheduler(&self) -> &Scheduler {
        &self.explain
    }

    fn now(&self) -> i64 {
        crate::now()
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

    async fn route(&self, whose: Otherwise) -> Result<Route> {
        match whose {
            Otherwise::Session(session) => route::of_session(self, &session).await,
            Otherwise::Route(route) => Ok(route),
            Otherwise::HostDefault => route::host_default(self).await,
        }
    }

    async fn window(&self, route: &Route) -> Result<Option<u64>> {
        match self.host.call(DescribeModel { provider: route.provider.clone(), model: route.model.clone() }).await {
            Ok(info) => Ok(info.context_window),
            Err(_) => Err(failures::cannot_run(&strings::unknown_model(route))),
        }
    }

    async fn ask<T: Send + 'static, Again: Future<Output = bool>>(
        &self,
        Question { step, session, route, system, message, answer_tokens, timeout }: Question,
        report: impl Fn(Report) + Send + Sync,
        mut again: impl FnMut() -> Again,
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
        let another = |_| {
            let allowed = again();
            async { Ok(allowed.await.then(Vec::new)) }
        };
        side_call::converse(self, call, report, another, accept).await
    }
}
