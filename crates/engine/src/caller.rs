//! One connected client, as handlers see it.

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use jiff::tz::TimeZone;
use sotto_protocol::host::Relayed;
use sotto_protocol::{Category, Failure, Method, Result};

use crate::{Engine, strings};

/// The host keeps variables named like this from the commands that it runs. Those that we add bypass its filter.
const SECRET_WORDS: [&str; 4] = ["KEY", "PASSWORD", "SECRET", "TOKEN"];

pub type Environment = BTreeMap<String, String>;

#[derive(Clone)]
pub struct Caller {
    pub engine: Arc<Engine>,
    environment: Arc<OnceLock<Environment>>,
}

impl Caller {
    pub fn new(engine: Arc<Engine>) -> Self {
        Self { engine, environment: Arc::default() }
    }

    pub fn introduce(&self, mut environment: Environment) {
        environment.retain(|name, _| {
            let name = name.to_ascii_uppercase();
            !name.starts_with("DSH_") && !SECRET_WORDS.iter().any(|word| name.contains(word))
        });
        let _ = self.environment.set(environment);
    }

    /// What shell commands run with on this client's behalf.
    pub fn environment(&self) -> Result<Environment> {
        self.environment.get().cloned().ok_or_else(|| Failure::new(Category::Error, "NO_HELLO", strings::no_hello()))
    }

    pub fn time_zone(&self) -> TimeZone {
        let named = self.environment.get().and_then(|environment| environment.get("TZ"));
        named.and_then(|name| TimeZone::get(name).ok()).unwrap_or_else(TimeZone::system)
    }
}

/// Handles a request that the engine has nothing to add to.
pub async fn relay<M: Method>(caller: Caller, request: M) -> Result<M::Result>
where
    Relayed<M>: Method<Result = M::Result>,
{
    caller.engine.host.call(Relayed(request)).await
}
