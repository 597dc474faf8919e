//! The subagents' models. The host's setting is a list that the agent chooses from for each subagent.

use sotto_protocol::controls::{AllowSubagentModels, ReadSubagentModels};
use sotto_protocol::side_call::Route;

use super::model::same_model;
use super::{choice, column, strings};
use crate::app::App;
use crate::panels::{Item, Menu};

pub fn open(app: &mut App, offered: Vec<Route>) {
    app.request(ReadSubagentModels {}, move |app, allowed| {
        let save = |routes| {
            let offered = offered.clone();
            |app: &mut App| app.request(AllowSubagentModels { routes }, |app, ()| open(app, offered))
        };
        let cells = column(app, offered.iter().map(|route| &route.model));
        let toggle = |route: &Route| {
            let (same, mut routes): (Vec<_>, _) = allowed.iter().cloned().partition(|other| same_model(other, route));
            routes.extend(same.is_empty().then(|| route.clone()));
            Item::new(choice(&route.model, cells, !same.is_empty()), save(routes)).note(&route.provider)
        };
        let inherit = Item::new(choice(strings::parents_model().as_str(), 0, allowed.is_empty()), save(Vec::new()));
        let items = [inherit].into_iter().chain(offered.iter().map(toggle)).collect();
        Menu::new(strings::subagents_may_use(), items).open(app);
    });
}
