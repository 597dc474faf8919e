//! Which model answers a side call. Content goes to a provider other than the session's only if a setting names it.

use sotto_protocol::host::{DescribeModel, Provider, ReadCatalog, ReadDefaults, ReadFacts};
use sotto_protocol::session::SessionId;
use sotto_protocol::side_call::Route;
use sotto_protocol::{Category, Failure, Result};

use crate::{Engine, strings};

pub const NO_MODEL: &str = "NO_MODEL";

/// A route that the host has resolved, with an effort that the model offers or none.
#[derive(Clone)]
pub struct Model {
    pub route: Route,
    pub context_window: Option<u64>,
    thinking_tokens: u64,
    limit: Option<u64>,
}

impl Model {
    pub async fn resolve(engine: &Engine, Route { provider, model, .. }: Route, effort: &str) -> Result<Self> {
        let info = engine.host.call(DescribeModel { provider: provider.clone(), model: model.clone() }).await?;
        let effort = info.efforts.into_iter().find(|offered| offered == effort && effort != "none");
        let thinking_tokens = match effort.as_deref().or(info.default_effort.as_deref()) {
            Some("off") => 0,
            // A model that names no efforts may think all the same.
            Some("minimal" | "low") | None => 8_192,
            Some(_) => 32_768,
        };
        Ok(Self {
            route: Route { provider, model, effort },
            context_window: info.context_window,
            thinking_tokens,
            limit: info.max_tokens,
        })
    }

    pub fn max_tokens(&self, answer_tokens: u64) -> u64 {
        (answer_tokens + self.thinking_tokens).min(self.limit.unwrap_or(u64::MAX))
    }
}

pub async fn host_default(engine: &Engine) -> Result<Route> {
    Ok(engine.host.call(ReadDefaults {}).await?.route)
}

/// The model that the session's next turn would use.
pub async fn of_session(engine: &Engine, session: &SessionId) -> Result<Route> {
    match engine.host.call(ReadFacts { session: session.clone() }).await?.route {
        Some(route) => Ok(route),
        None => host_default(engine).await,
    }
}

/// The route that a feature's two settings name, with `otherwise` for what they leave blank.
pub async fn named(provider: &str, model: &str, otherwise: impl Future<Output = Result<Route>>) -> Result<Route> {
    let (provider, model) = match (provider.trim(), model.trim()) {
        ("", "") => otherwise.await.map(|route| (route.provider, route.model))?,
        ("", model) => (otherwise.await?.provider, model.to_owned()),
        (provider, "") => return Err(Failure::new(Category::Error, NO_MODEL, strings::provider_needs_model(provider))),
        (provider, model) => (provider.to_owned(), model.to_owned()),
    };
    Ok(Route { provider, model, effort: None })
}

/// For a second opinion on a session: the route that the settings name, else another model of the session's provider.
pub async fn second_opinion(engine: &Engine, session: &SessionId, provider: &str, model: &str) -> Result<Route> {
    let another = async {
        let route = of_session(engine, session).await?;
        Ok(sibling_in(engine.host.call(ReadCatalog {}).await?, route))
    };
    named(provider, model, another).await
}

fn sibling_in(catalog: Vec<Provider>, route: Route) -> Route {
    let models =
        catalog.into_iter().filter(|provider| provider.id == route.provider).flat_map(|provider| provider.models);
    match models.into_iter().find(|model| *model != route.model) {
        Some(model) => Route { model, ..route },
        None => route,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_second_opinion_stays_with_the_provider() {
        let provider = |id: &str, models: &[&str]| Provider {
            id: id.into(),
            models: models.iter().map(|m| m.to_string()).collect(),
        };
        let catalog = || vec![provider("lab", &["only"]), provider("deepseek", &["flash", "pro"])];
        let route =
            |provider: &str, model: &str| Route { provider: provider.into(), model: model.into(), effort: None };
        assert_eq!(sibling_in(catalog(), route("deepseek", "flash")), route("deepseek", "pro"));
        assert_eq!(sibling_in(catalog(), route("lab", "only")), route("lab", "only"));
    }
}
