//! What a process was started against, and how that can go out of date.

use sotto_protocol::Result;
use sotto_protocol::clarify::{ClarifyContext, ClarifyStatus, ReadClarifyContext};
use sotto_protocol::session::SessionId;
use sotto_protocol::side_call::Route;

use super::strings;
use crate::side_call::route;
use crate::{Engine, sessions, text};

#[derive(Clone)]
pub struct Binding {
    pub session: Option<SessionId>,
    pub route: Route,
    pub context: ClarifyContext,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stale {
    Session,
    Route,
    Message,
    Compaction,
    Recall,
    Context,
    Expired,
}

impl Binding {
    /// `None` if the session is not live.
    pub async fn read(engine: &Engine, session: Option<SessionId>, wake: bool) -> Result<Option<Self>> {
        let Some(session) = session else {
            let context = ClarifyContext { blank: true, ..ClarifyContext::default() };
            let route = sessions::with_effort(&engine.host, route::host_default(engine).await?).await;
            return Ok(Some(Self { session: None, route, context }));
        };
        let Some(context) = engine.host.call(ReadClarifyContext { session: session.clone(), wake }).await? else {
            return Ok(None);
        };
        // A first turn writes down the default effort, which is no change of route.
        let route = sessions::with_effort(&engine.host, route::of_session(engine, &session).await?).await;
        Ok(Some(Self { session: Some(session), route, context }))
    }

    pub fn route_id(&self) -> String {
        let Route { provider, model, effort } = &self.route;
        text::sha256(serde_json::json!([provider, model, effort]).to_string())[..32].to_owned()
    }

    pub fn compare(&self, now: Option<&Self>) -> Option<Stale> {
        let Some(now) = now else { return Some(Stale::Session) };
        let (old, new) = (&self.context, &now.context);
        Some(match () {
            () if self.route != now.route => Stale::Route,
            () if old.version == new.version => return None,
            () if old.last_compaction != new.last_compaction => Stale::Compaction,
            () if old.last_recall != new.last_recall => Stale::Recall,
            () if old.last_prompt != new.last_prompt => Stale::Message,
            () => Stale::Context,
        })
    }
}

impl From<Stale> for ClarifyStatus {
    fn from(stale: Stale) -> Self {
        let (reason, message) = match stale {
            Stale::Session => ("session-changed", strings::session_changed()),
            Stale::Route => ("route-changed", strings::route_changed()),
            Stale::Message => ("new-official-message", strings::new_message()),
            Stale::Compaction => ("compaction", strings::compacted()),
            Stale::Recall => ("recall-injection", strings::recalled()),
            Stale::Context => ("context-changed", strings::context_changed()),
            Stale::Expired => ("ttl-expired", strings::expired()),
        };
        Self::Stale { reason: reason.to_owned(), message }
    }
}
