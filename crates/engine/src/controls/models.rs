//! Which model a name means, and which efforts go with it.

use sotto_protocol::controls::{ChooseModel, FindModels, ModelOffer, Models, ReadModels};
use sotto_protocol::{Category, Failure, Result};

use super::{relay, strings};
use crate::caller::Caller;

pub async fn find(caller: Caller, FindModels { name, effort }: FindModels) -> Result<Models> {
    narrow(caller.engine.host.call(ReadModels {}).await?, &name, effort.as_deref())
}

/// The host saves any default that it is given, so the choice is checked first.
pub async fn choose(caller: Caller, choice: ChooseModel) -> Result<()> {
    let (name, effort) = (choice.route.to_string(), choice.route.effort.clone());
    let found = find(caller.clone(), FindModels { name: name.clone(), effort }).await?;
    if found.offers.iter().all(|offer| offer.route.to_string() != name) {
        return Err(unknown(&found, &name));
    }
    relay(caller, choice).await
}

/// A whole name wins over the names that contain it. Each offer that is left has `effort` as its route's.
fn narrow(mut models: Models, name: &str, effort: Option<&str>) -> Result<Models> {
    let wanted = name.to_lowercase();
    let full_name = |offer: &ModelOffer| offer.route.to_string().to_lowercase();
    let is_named = |offer: &ModelOffer| full_name(offer) == wanted || offer.route.model.to_lowercase() == wanted;
    let exact = models.offers.iter().any(is_named);
    models.offers.retain(|offer| if exact { is_named(offer) } else { full_name(offer).contains(&wanted) });
    let first = models.offers.first().ok_or_else(|| unknown(&models, name))?;

    let Some(effort) = effort else { return Ok(models) };
    let refusal = match first.efforts.is_empty() {
        true => strings::no_efforts(&first.route.model),
        false => strings::unknown_effort(&first.route.model, effort, first.efforts.join(", ")),
    };
    models.offers.retain_mut(|offer| {
        offer.route.effort = offer.efforts.iter().find(|offered| offered.eq_ignore_ascii_case(effort)).cloned();
        offer.route.effort.is_some()
    });
    if models.offers.is_empty() {
        return Err(Failure::new(Category::Error, "UNSUPPORTED_REASONING_EFFORT", refusal));
    }
    Ok(models)
}

/// A model may be missing only because its provider could not be asked, and then that is the thing to say.
fn unknown(models: &Models, name: &str) -> Failure {
    let provider = name.split('/').next().unwrap_or_default();
    let message = match models.unlisted.iter().find(|unlisted| name.is_empty() || unlisted.provider == provider) {
        Some(unlisted) => strings::models_unreadable(&unlisted.provider, &unlisted.error),
        None if name.is_empty() => strings::no_models(),
        None => strings::unknown_model(name),
    };
    Failure::new(Category::Unavailable, "UNKNOWN_MODEL", message)
}

#[cfg(test)]
mod tests {
    use sotto_protocol::controls::UnlistedProvider;
    use sotto_protocol::side_call::Route;

    use super::*;

    fn found(name: &str, effort: Option<&str>) -> String {
        let offer = |provider: &str, model: &str, efforts: &[&str]| ModelOffer {
            route: Route { provider: provider.into(), model: model.into(), effort: None },
            efforts: efforts.iter().map(ToString::to_string).collect(),
            takes_images: false,
            context_window: None,
        };
        let models = Models {
            offers: vec![offer("a", "m1", &[]), offer("a", "m1-pro", &["low"]), offer("b", "org/M1", &["low", "max"])],
            unlisted: vec![UnlistedProvider { provider: "down".into(), error: "it timed out".into() }],
        };
        let describe = |ModelOffer { route, .. }| format!("{route}:{}", route.effort.as_deref().unwrap_or_default());
        match narrow(models, name, effort) {
            Ok(models) => models.offers.into_iter().map(describe).collect::<Vec<_>>().join(" "),
            Err(failure) => failure.message.en,
        }
    }

    #[test]
    fn a_name_means_the_closest_models_that_have_the_effort() {
        assert_eq!(found("", None), "a/m1: a/m1-pro: b/org/M1:");
        assert_eq!(found("M1", None), "a/m1:");
        assert_eq!(found("org/m1", Some("MAX")), "b/org/M1:max");
        assert_eq!(found("m", Some("low")), "a/m1-pro:low b/org/M1:low");
    }

    #[test]
    fn a_refusal_gives_the_real_reason() {
        assert!(found("pro", Some("max")).contains("It offers low"));
        assert!(found("m1", Some("low")).contains("declares no efforts"));
        assert!(found("down/m9", None).contains("it timed out"));
        assert!(found("m9", None).contains("no model m9"));
    }
}
