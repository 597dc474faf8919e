//! Which model explains, and how much it can take.

use sotto_protocol::Result;
use sotto_protocol::session::SessionId;
use sotto_protocol::side_call::Route;
use sotto_settings::Explain;

use super::Surroundings;
use crate::explain::{failures, prompt};
use crate::side_call::{estimate_tokens, route};

/// For a model whose window the host does not know.
const ASSUMED_WINDOW: u64 = 64_000;

pub struct Teacher {
    pub route: Route,
    pub window: Option<u64>,
}

/// Whose provider and model fill in for those that the settings do not name.
pub enum Otherwise {
    Session(SessionId),
    Route(Route),
    HostDefault,
}

impl Teacher {
    pub async fn choose(world: &impl Surroundings, settings: &Explain, otherwise: Otherwise) -> Result<Self> {
        let route = match route::named(&settings.provider, &settings.model, world.route(otherwise)).await {
            Err(failure) if failure.code == route::NO_MODEL => return Err(failures::cannot_run(&failure.message)),
            route => route?,
        };
        Ok(Self { window: world.window(&route).await?, route })
    }

    /// Teaching unasked needs a window that is known and that holds at least an empty turn.
    pub fn check_window(&self, settings: &Explain) -> Result<()> {
        let least = self.pressure(prompt::LESSON, prompt::CANDIDATE, settings.max_output_tokens);
        match self.window {
            None => Err(failures::context_required(&self.route)),
            Some(_) if least >= settings.context_threshold_ratio => Err(failures::context_too_small(&self.route)),
            Some(_) => Ok(()),
        }
    }

    /// The share of the model's context that a request and its reply may come to.
    pub fn pressure(&self, system: &str, message: &str, answer_tokens: u64) -> f64 {
        let tokens = estimate_tokens(system) + estimate_tokens(message) + answer_tokens;
        tokens as f64 / self.window.unwrap_or(ASSUMED_WINDOW) as f64
    }
}

/// Only a model that the settings name in full may hear of every session, or be sent anything unasked.
pub fn is_named(settings: &Explain) -> bool {
    !settings.provider.trim().is_empty() && !settings.model.trim().is_empty()
}

pub fn teaches_unasked(settings: &Explain) -> bool {
    settings.enabled && is_named(settings)
}
