//! The commands that steer the host and Sotto itself, one file each.

mod doctor;
mod installing;
mod job_output;
mod jobs;
mod model;
mod permission;
mod plugins;
mod preset;
mod route_choices;
mod settings;
mod strings;
mod subagent_models;

pub use model::effort_name;
use sotto_i18n::Text;
use sotto_protocol::Method;
use sotto_protocol::session::RunCommand;
use sotto_term::{line, sanitize};
use tokio::sync::oneshot;
use tokio_util::task::AbortOnDropHandle;

use crate::app::App;
use crate::commands::{Command, bare, slash};
use crate::conversation;
use crate::panels::{Item, Menu};
use crate::style::padded;

pub const COMMANDS: &[Command] = &[
    slash("model", Some('m'), strings::about_model, model::run),
    slash("effort", None, strings::about_effort, model::run_effort),
    slash("preset", None, strings::about_preset, preset::run),
    slash("permission", None, crate::strings::about_permission, permission::run),
    bare("jobs", Some('j'), strings::about_jobs, jobs::open),
    slash("settings", Some(','), strings::about_settings, settings::run),
    bare("plugins", None, strings::about_plugins, plugins::open),
    bare("doctor", None, strings::about_doctor, doctor::run),
];

pub fn toggle_plan(app: &mut App) {
    let planning = app.status().is_some_and(|status| status.planning);
    run_on_host(app, if planning { "/plan off" } else { "/plan" }.to_owned());
}

/// Not through the outbox, which would put a refused line into the draft of a user who never typed it.
fn run_on_host(app: &mut App, line: String) {
    conversation::with_session(app, |app, session| app.ask(RunCommand { session, line, images: Vec::new() }));
}

/// Dropping it ends the stream.
type Following = oneshot::Receiver<AbortOnDropHandle<()>>;

/// For a panel that opens with the first item of a stream, and owns the stream from then on.
fn follow<M: Method>(
    app: &mut App,
    request: M,
    open: fn(&mut App, M::Item, Following),
    update: fn(&mut App, M::Item),
    close: fn(&mut App),
) {
    let (hand_over, following) = oneshot::channel();
    let (mailbox, mut unopened) = (app.mailbox.clone(), Some(following));
    let on_item = move |item| match unopened.take() {
        Some(following) => mailbox.post(move |app| open(app, item, following)),
        None => mailbox.post(move |app| update(app, item)),
    };
    let stream = app.stream(request, on_item, move |app, end| {
        if let Err(failure) = end {
            close(app);
            app.refuse(failure.message);
        }
    });
    let _ = hand_over.send(AbortOnDropHandle::new(stream));
}

/// The width to pad `names` to, so that the notes after them line up.
fn column(app: &App, names: impl IntoIterator<Item = impl AsRef<str>>) -> usize {
    // A menu cuts labels at half its width, and would mark cut padding as if it were text.
    let room = (app.display.width() / 2).saturating_sub(4);
    names.into_iter().map(|name| line::width(name.as_ref())).max().unwrap_or_default().min(room)
}

/// A menu item's note.
fn notes(parts: impl IntoIterator<Item = Option<Text>>) -> String {
    parts.into_iter().flatten().map(String::from).collect::<Vec<_>>().join(" · ")
}

/// The label of one of several choices, marked if it is in force.
fn choice(name: &str, cells: usize, in_force: bool) -> String {
    format!("{} {}", if in_force { '●' } else { '○' }, padded(name, cells))
}

/// Asks before `action`, with "no" selected. The question may quote outside text.
fn confirm(app: &mut App, question: &Text, yes: Text, action: impl FnOnce(&mut App) + 'static) {
    let items = vec![Item::new(crate::strings::keep_permission(), |_| {}), Item::new(yes, action)];
    Menu::new(Text::verbatim(sanitize::visible(question.as_str())), items).open(app);
}
