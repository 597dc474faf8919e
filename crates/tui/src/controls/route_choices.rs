//! What the host offers for a setting that names a provider, a model or an effort.

use sotto_protocol::controls::ModelOffer;
use sotto_protocol::side_call::Route;
use sotto_settings::{Field, Kind, RoutePart, Settings};

/// A model or an effort goes with the settings before it in its table. With no provider set, that is the conversation's.
pub fn of(field: &Field, settings: &Settings, conversation: Option<&Route>, offers: &[ModelOffer]) -> Vec<String> {
    let before =
        || Settings::fields().filter(|other| other.table == field.table).take_while(|other| other.key() != field.key());
    let set = |is_part: fn(Kind) -> bool| {
        let value = before().filter(|other| is_part(other.kind)).last()?.get(settings).to_string();
        Some(value.trim().to_owned()).filter(|value| !value.is_empty())
    };
    let provider = set(|kind| matches!(kind, Kind::Route(RoutePart::Provider)))
        .or_else(|| conversation.map(|route| route.provider.clone()));
    let model = set(|kind| matches!(kind, Kind::Route(RoutePart::Model)));
    let fits = |chosen: &Option<String>, name: &String| chosen.as_ref().is_none_or(|chosen| chosen == name);

    let mut names = Vec::new();
    for ModelOffer { route, efforts, .. } in offers {
        let offered = match field.kind {
            Kind::Route(RoutePart::Provider) => std::slice::from_ref(&route.provider),
            _ if !fits(&provider, &route.provider) => &[],
            Kind::Route(RoutePart::Model) => std::slice::from_ref(&route.model),
            _ if fits(&model, &route.model) => efforts,
            _ => &[],
        };
        for name in offered {
            if !names.contains(name) {
                names.push(name.clone());
            }
        }
    }
    names
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_part_follows_the_ones_before_it() {
        let offer = |provider: &str, model: &str, efforts: &[&str]| ModelOffer {
            route: Route { provider: provider.into(), model: model.into(), effort: None },
            efforts: efforts.iter().map(ToString::to_string).collect(),
            takes_images: false,
            context_window: None,
        };
        let offers = [offer("a", "fast", &["low"]), offer("a", "deep", &["low", "max"]), offer("b", "other", &["mid"])];
        let choices =
            |key, settings: &Settings| of(Field::find(key).unwrap(), settings, Some(&offers[2].route), &offers);

        let mut settings = Settings::default();
        assert_eq!(choices("rewrite.provider", &settings), ["a", "b"]);
        assert_eq!(choices("rewrite.model", &settings), ["other"]);
        settings.rewrite.provider = "a".into();
        assert_eq!(choices("rewrite.model", &settings), ["fast", "deep"]);
        assert_eq!(choices("rewrite.reasoningEffort", &settings), ["low", "max"]);
        settings.rewrite.model = "fast".into();
        assert_eq!(choices("rewrite.reasoningEffort", &settings), ["low"]);
    }
}
