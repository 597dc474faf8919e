//! Signing in: a DeepSeek key, or an OpenAI-compatible endpoint. Prompts that wait go on afterwards.

use sotto_i18n::Text;
use sotto_protocol::setup::{Check, Discover, Endpoint, Login};

use crate::app::App;
use crate::outbox::{self, take_back};
use crate::panels::{Field, Item, Menu};
use crate::strings;
use crate::style::Tone;

pub fn is_needed(app: &App) -> bool {
    // A session may have a provider of its own, which is not known until its status has come.
    let known = app.conversation.session.is_none() || app.conversation.status.is_some();
    known
        && app
            .link
            .readiness
            .as_ref()
            .zip(app.status())
            .is_some_and(|(readiness, status)| !readiness.can_answer(status))
}

/// Opens by itself only where it interrupts nothing: a prompt waits, or the user has not begun one.
pub fn offer(app: &mut App) {
    let welcome = app.outbox.is_waiting() || (app.composer.is_empty() && !app.conversation.opening);
    if is_needed(app) && welcome && app.panel.is_none() && !app.link.signing_in {
        // Another terminal may have signed in since this one asked.
        recheck(app, |app| {
            if is_needed(app) && app.panel.is_none() {
                open(app);
            }
        });
    }
}

pub fn open(app: &mut App) {
    let items = vec![
        Item::new(strings::use_deepseek(), |app| ask_deepseek_key(app, "")).note("platform.deepseek.com").key('1'),
        Item::new(strings::use_endpoint(), ask_url).key('2'),
    ];
    Menu::new(strings::sign_in(), items).on_cancel(take_back).on_paste(ask_deepseek_key).open(app);
}

pub fn ask_deepseek_key(app: &mut App, so_far: &str) {
    let field = Field::new(strings::deepseek_key(), strings::key_help(), |app, key| save(app, key, None));
    field.masked().holding(so_far).on_cancel(take_back).open(app);
}

fn ask_url(app: &mut App) {
    let ask_key = |app: &mut App, url| {
        let field =
            Field::new(strings::endpoint_key(), strings::endpoint_key_help(), |app, key| ask_model(app, url, key));
        field.masked().on_cancel(take_back).open(app);
    };
    Field::new(strings::endpoint_url(), strings::endpoint_url_help(), ask_key).on_cancel(take_back).open(app);
}

fn ask_model(app: &mut App, base_url: String, key: String) {
    app.inform(strings::listing_models());
    app.link.signing_in = true;
    app.call(Discover { base_url: base_url.clone(), key: key.clone() }, move |app, models| {
        (app.link.signing_in, app.flash) = (false, None);
        let choose = move |app: &mut App, model| save(app, key, Some(Endpoint { base_url, model }));
        match models {
            Ok(models) if !models.is_empty() => {
                let item = |model: String| {
                    let choose = choose.clone();
                    Item::new(model.clone(), move |app| choose(app, model))
                };
                Menu::new(strings::model(), models.into_iter().map(item).collect())
                    .searchable()
                    .on_cancel(take_back)
                    .open(app);
            }
            Err(failure) if ["BAD_URL", "BAD_KEY"].contains(&failure.code.as_str()) => failed(app, failure.message),
            unlisted => {
                let why = unlisted.err().map(|failure| failure.message).unwrap_or_default();
                Field::new(strings::model(), strings::type_the_model(&why), choose).on_cancel(take_back).open(app);
            }
        }
    });
}

fn save(app: &mut App, key: String, endpoint: Option<Endpoint>) {
    app.link.signing_in = true;
    app.call(Login { key, endpoint, session: app.conversation.session.clone() }, |app, outcome| match outcome {
        Ok(()) => recheck(app, |app| app.note(Tone::Info, &strings::signed_in())),
        Err(failure) => failed(app, failure.message),
    });
}

fn failed(app: &mut App, why: Text) {
    app.link.signing_in = false;
    open(app);
    app.refuse(why);
}

fn recheck(app: &mut App, then: fn(&mut App)) {
    app.link.signing_in = true;
    app.call(Check {}, move |app, readiness| {
        app.link.signing_in = false;
        if let Ok(readiness) = readiness {
            app.link.readiness = Some(readiness);
            then(app);
            outbox::pump(app);
        }
    });
}
