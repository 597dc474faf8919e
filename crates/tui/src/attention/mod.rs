//! Reaches a user who is looking elsewhere: the window's title, and notifications.

mod sequences;
mod strings;

use std::path::Path;

use sotto_i18n::Text;
use sotto_protocol::decision::Request;
use sotto_protocol::transcript::Ending;

use crate::app::App;

#[derive(Default)]
pub struct Attention {
    /// Stays false in a terminal that does not report its focus.
    away: bool,
    /// What we have put in the place of the window's own title.
    title: Option<String>,
    decision: Option<String>,
}

pub fn focus(app: &mut App, focused: bool) {
    app.attention.away = !focused;
}

/// Called before every frame.
pub fn update(app: &mut App) {
    show_title(app, (app.settings.terminal.title && !crate::plain::is_on()).then(|| title(app)));

    let status = app.conversation.status.as_ref();
    let decision = status.and_then(|status| status.decisions.first());
    let request =
        decision.filter(|new| app.attention.decision.as_ref() != Some(&new.id)).map(|new| match new.request {
            Request::Approval(_) => strings::needs_approval(),
            Request::Questions(_) => strings::has_question(),
        });
    app.attention.decision = decision.map(|decision| decision.id.clone());
    if let Some(request) = request {
        notify(app, &request);
    }
}

/// Gives the window its own title back, until the next frame.
pub fn leave(app: &mut App) {
    show_title(app, None);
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

/// For a turn that was seen running, not one that is replayed.
pub fn turn_ended(app: &mut App, ending: &Ending) {
    match ending {
        Ending::Interrupted => {}
        Ending::Completed => notify(app, &strings::finished()),
        _ => notify(app, &strings::stopped_early()),
    }
}

fn notify(app: &mut App, what: &Text) {
    if app.attention.away && app.settings.terminal.notify {
        let variable = |name: &str| std::env::var(name).ok();
        app.display.emit(&sequences::notification(&format!("{what} · {}", name(app)), variable));
    }
}
