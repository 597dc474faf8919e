//! `/preset`: the tools and prompt of a session that has not begun.

use sotto_i18n::Text;
use sotto_protocol::controls::{ChoosePreset, ListPresets, PresetOffer};

use super::{choice, column, notes, strings};
use crate::app::App;
use crate::conversation;
use crate::panels::{Item, Menu};
use crate::style::Tone;

pub fn run(app: &mut App, name: &str) {
    let name = name.to_owned();
    app.request(ListPresets { session: app.conversation.session.clone() }, move |app, offers| {
        match offers.iter().find(|offer| offer.id.eq_ignore_ascii_case(&name)) {
            Some(offer) => choose(app, offer.clone()),
            None => {
                list(app, offers);
                if !name.is_empty() {
                    app.refuse(strings::no_such_choice(name));
                }
            }
        }
    });
}

fn list(app: &mut App, offers: Vec<PresetOffer>) {
    let current = app.status().and_then(|status| status.preset.as_ref());
    let cells = column(app, offers.iter().map(|offer| &offer.id));
    let item = |offer: PresetOffer| {
        let note = notes([offer.broken.as_ref().map(strings::unusable).or_else(|| describe(&offer))]);
        Item::new(choice(&offer.id, cells, current == Some(&offer.id)), |app| choose(app, offer)).note(note)
    };
    Menu::new(crate::strings::preset(), offers.into_iter().map(item).collect()).open(app);
}

/// The host describes its own presets only in its browser pages.
fn describe(offer: &PresetOffer) -> Option<Text> {
    offer.description.as_ref().map(Text::verbatim).or_else(|| match offer.id.as_str() {
        "standard" => Some(strings::preset_standard()),
        "ptc" => Some(strings::preset_ptc()),
        "minimal" => Some(strings::preset_minimal()),
        "cordis" => Some(strings::preset_cordis()),
        _ => None,
    })
}

fn choose(app: &mut App, PresetOffer { id, broken, .. }: PresetOffer) {
    if let Some(why) = broken {
        return app.refuse(strings::unusable(why));
    }
    conversation::with_session(app, |app, session| {
        let saved = strings::preset_saved(&id);
        app.request(ChoosePreset { session, id }, move |app, ()| app.note(Tone::Info, &saved));
    });
}
