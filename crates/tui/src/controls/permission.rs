//! `/permission`: what the agent may do. A preset can have any name, so what it allows decides whether to ask first.

use sotto_i18n::Text;
use sotto_protocol::controls::{ListPermissions, PermissionOffer, Reach};

use super::{choice, column, confirm, notes, run_on_host, strings};
use crate::app::App;
use crate::panels::{Item, Menu};

pub fn run(app: &mut App, name: &str) {
    let name = name.to_owned();
    app.request(ListPermissions {}, move |app, offers| {
        match offers.iter().find(|offer| offer.id.eq_ignore_ascii_case(&name)) {
            Some(offer) => choose(app, offer),
            None => {
                list(app, offers);
                if !name.is_empty() {
                    app.refuse(strings::no_such_choice(name));
                }
            }
        }
    });
}

fn list(app: &mut App, offers: Vec<PermissionOffer>) {
    let current = app.status().and_then(|status| status.permission.as_ref());
    let cells = column(app, offers.iter().map(|offer| &offer.id));
    let item = |offer: PermissionOffer| {
        let (label, note) = (choice(&offer.id, cells, current == Some(&offer.id)), describe(&offer));
        Item::new(label, move |app| choose(app, &offer)).note(note)
    };
    Menu::new(crate::strings::permission(), offers.into_iter().map(item).collect()).open(app);
}

fn describe(offer: &PermissionOffer) -> String {
    let reach = match offer.reach {
        Reach::Nothing => strings::reach_nothing(),
        Reach::Workspace => strings::reach_workspace(),
        Reach::Everything => strings::reach_everything(),
    };
    let approval = if offer.asks { strings::asks() } else { strings::never_asks() };
    notes([Some(reach), Some(approval), offer.description.as_ref().map(Text::verbatim)])
}

fn choose(app: &mut App, offer: &PermissionOffer) {
    let line = format!("/permission {}", offer.id);
    if offer.reach != Reach::Everything {
        return run_on_host(app, line);
    }
    let question = strings::confirm_full_access(&offer.id);
    confirm(app, &question, crate::strings::grant_full_access(), move |app| run_on_host(app, line));
}
