//! Reaches a user who is looking elsewhere: the window's title, and notifications.

mod sequences;
mod strings;

use std::path::Path;

use sotto_i18n::Text;
use sotto_protocol::decision::Request;
use sotto_protocol::session::{Follow, SessionId, Update};
use sotto_protocol::transcript::{Body, Ending, Entry};
use tokio_util::task::AbortOnDropHandle;

use crate::app::App;

#[derive(Default)]
pub struct Attention {
    /// Stays false in a terminal that does not report its focus.
    away: bool,
    /// What we have put in the place of the window's own title.
    title: Option<String>,
    /// The session that was last seen in a turn. A turn that is only replayed never is.
    running: Option<SessionId>,
    decision: Option<String>,
    asking_how_it_ended: Option<AbortOnDropHandle<()>>,
}

pub fn focus(app: &mut App, focused: bool) {
    app.attention.away = !focused;
}

/// Called before every frame.
pub fn update(app: &mut App) {
    show_title(app, app.settings.terminal.title.then(|| title(app)));

    let status = app.conversation.status.as_ref();
    let decision = status.and_then(|status| status.decisions.first());
    let request =
        decision.filter(|new| app.attention.decision.as_ref() != Some(&new.id)).map(|new| match new.request {
            Request::Approval(_) => strings::needs_approval(),
            Request::Questions(_) => strings::has_question(),
        });
    app.attention.decision = decision.map(|decision| decision.id.clone());
    let running = app.conversation.session.clone().filter(|_| status.is_some_and(|status| status.running));
    let was_running = std::mem::replace(&mut app.attention.running, running);

    if let Some(request) = request {
        notify(app, &request);
    }
    let ended =
        was_running.filter(|was| app.attention.running.is_none() && app.conversation.session.as_ref() == Some(was));
    if let Some(session) = ended.filter(|_| wants_notice(app)) {
        ask_how_it_ended(app, session);
    }
}

fn show_title(app: &mut App, title: Option<String>) {
    if title != app.attention.title {
        app.display.emit(&sequences::title(app.attention.title.is_some(), title.as_deref()));
        app.attention.title = title;
    }
}

/// The state comes first, since a tab shows only the start.
fn title(app: &App) -> String {
    match (app.asking.is_some(), app.is_running()) {
        (true, _) => format!("{} · {}", strings::waiting(), name(app)),
        (_, true) => format!("{} · {}", strings::working(), name(app)),
        _ => format!("{} · sotto", name(app)),
    }
}

fn name(app: &App) -> String {
    let folder = Path::new(&app.folder).file_name().and_then(|name| name.to_str()).unwrap_or(&app.folder);
    sequences::label(app.conversation.status.as_ref().and_then(|status| status.title.as_deref()).unwrap_or(folder))
}

/// The status does not say whether the turn was interrupted, perhaps from another client. The transcript does.
fn ask_how_it_ended(app: &mut App, session: SessionId) {
    let mailbox = app.mailbox.clone();
    let on_batch = move |updates: Vec<Update>| {
        let last = updates.into_iter().rev().find_map(|update| match update {
            Update::Entry(Entry { body: body @ (Body::Prompt { .. } | Body::TurnEnd(_)), .. }) => Some(body),
            _ => None,
        });
        if let Some(Body::TurnEnd(ending)) = last {
            mailbox.post(move |app| turn_ended(app, &ending));
        }
    };
    let following = app.stream(Follow { session, can_answer: false }, on_batch, |_, _| {});
    app.attention.asking_how_it_ended = Some(AbortOnDropHandle::new(following));
}

fn turn_ended(app: &mut App, ending: &Ending) {
    if app.attention.asking_how_it_ended.take().is_some() && !app.is_running() {
        match ending {
            Ending::Interrupted => {}
            Ending::Completed => notify(app, &strings::finished()),
            _ => notify(app, &strings::stopped_early()),
        }
    }
}

fn notify(app: &mut App, what: &Text) {
    if wants_notice(app) {
        let variable = |name: &str| std::env::var(name).ok();
        app.display.emit(&sequences::notification(&format!("{what} · {}", name(app)), variable));
    }
}

fn wants_notice(app: &App) -> bool {
    app.attention.away && app.settings.terminal.notify
}
