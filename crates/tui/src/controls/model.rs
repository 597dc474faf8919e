//! `/model` and `/effort`: a model, then its effort, then how far the choice goes.

use sotto_i18n::Text;
use sotto_protocol::controls::{ChooseModel, FindModels, ModelOffer, Models};
use sotto_protocol::session::SessionId;
use sotto_protocol::setup::Check;
use sotto_protocol::side_call::Route;

use super::{choice, column, notes, strings, subagent_models};
use crate::app::App;
use crate::conversation;
use crate::panels::{Item, Menu};
use crate::style::{Tone, compact};

pub fn run(app: &mut App, argument: &str) {
    match argument.split_whitespace().collect::<Vec<_>>()[..] {
        [] => app.request(FindModels { name: String::new(), effort: None }, list_all),
        [name] => find(app, name.to_owned(), None),
        [name, effort] => find(app, name.to_owned(), Some(effort.to_owned())),
        _ => app.refuse(strings::model_usage()),
    }
}

pub fn run_effort(app: &mut App, effort: &str) {
    let Some(route) = current(app) else { return app.refuse(crate::strings::connecting()) };
    let name = route.to_string();
    if !effort.is_empty() {
        return find(app, name, Some(effort.to_owned()));
    }
    app.request(FindModels { name, effort: None }, |app, models| match models.offers.into_iter().next() {
        Some(offer) if !offer.efforts.is_empty() => ask_effort(app, offer),
        _ => app.inform(strings::no_efforts()),
    });
}

fn current(app: &App) -> Option<&Route> {
    app.status()?.route.as_ref()
}

pub fn same_model(one: &Route, other: &Route) -> bool {
    one.provider == other.provider && one.model == other.model
}

fn list_all(app: &mut App, Models { offers, unlisted }: Models) {
    for provider in unlisted {
        app.note(Tone::Warning, &strings::models_unreadable(provider.provider, provider.error));
    }
    let routes = offers.iter().map(|offer| offer.route.clone()).collect();
    let mut items = items(app, offers, ask_effort);
    items.push(Item::new(strings::subagent_models(), |app| subagent_models::open(app, routes)));
    Menu::new(crate::strings::model(), items).searchable().open(app);
}

fn find(app: &mut App, name: String, effort: Option<String>) {
    let next: fn(&mut App, ModelOffer) =
        if effort.is_some() { |app, offer| ask_scope(app, offer.route) } else { ask_effort };
    app.request(FindModels { name, effort }, move |app, models| match <[_; 1]>::try_from(models.offers) {
        Ok([only]) => next(app, only),
        Err(several) => Menu::new(crate::strings::model(), items(app, several, next)).searchable().open(app),
    });
}

fn items(app: &App, offers: Vec<ModelOffer>, next: fn(&mut App, ModelOffer)) -> Vec<Item> {
    let cells = column(app, offers.iter().map(|offer| &offer.route.model));
    let item = |offer: ModelOffer| {
        let in_force = current(app).is_some_and(|route| same_model(route, &offer.route));
        let note = notes([
            Some(if offer.takes_images { strings::takes_images() } else { strings::text_only() }),
            offer.context_window.map(|tokens| strings::context_window(compact(tokens))),
            Some(Text::verbatim(&offer.route.provider)),
        ]);
        Item::new(choice(&offer.route.model, cells, in_force), move |app| next(app, offer)).note(note)
    };
    offers.into_iter().map(item).collect()
}

fn ask_effort(app: &mut App, ModelOffer { route, efforts, .. }: ModelOffer) {
    if efforts.is_empty() {
        return ask_scope(app, route);
    }
    let cells = column(app, &efforts);
    let item = |effort: Option<String>| {
        let chosen = Route { effort, ..route.clone() };
        let label = choice(effort_name(&chosen), cells, current(app) == Some(&chosen));
        let note = notes([(chosen == route).then(strings::default)]);
        Item::new(label, |app| ask_scope(app, chosen)).note(note)
    };
    // The model's own default comes first, so that Enter is the usual choice.
    let others = efforts.into_iter().map(Some).filter(|effort| *effort != route.effort);
    let items = [route.effort.clone()].into_iter().chain(others).map(item).collect();
    Menu::new(strings::effort_of(&route.model), items).open(app);
}

/// With no effort named, none is sent and the provider decides.
pub fn effort_name(route: &Route) -> &str {
    route.effort.as_deref().unwrap_or("PROVIDER")
}

fn describe(route: &Route) -> String {
    format!("{} {}", route.model, effort_name(route))
}

fn ask_scope(app: &mut App, route: Route) {
    let (title, default) = (strings::use_model(describe(&route)), route.clone());
    let here = |app: &mut App| conversation::with_session(app, |app, session| save(app, route, Some(session), false));
    let everywhere = |app: &mut App| save(app, default, app.conversation.session.clone(), true);
    let items =
        vec![Item::new(strings::this_session(), here).key('1'), Item::new(strings::as_default(), everywhere).key('2')];
    Menu::new(title, items).open(app);
}

fn save(app: &mut App, route: Route, session: Option<SessionId>, as_default: bool) {
    let name = describe(&route);
    let saved = if as_default { strings::default_model_saved(name) } else { strings::session_model_saved(name) };
    app.request(ChooseModel { route, session, as_default }, |app, ()| {
        app.request(Check {}, move |app, readiness| {
            app.link.readiness = Some(readiness);
            app.note(Tone::Info, &saved);
        });
    });
}
