//! Rewriting the draft: the reply as it streams, then what changed.

mod strings;

use sotto_protocol::Result;
use sotto_protocol::side_call::{Progress, Rewrite, Rewritten, Route};
use sotto_term::{Line, diff, wrap};
use tokio::time::Instant;
use tokio_util::task::AbortOnDropHandle;

use crate::app::App;
use crate::commands::{Command, bare};
use crate::style::{THEME, Tone, dotted, indent, inert};
use crate::views;

pub const NAME: &str = "rewrite";

pub const COMMANDS: &[Command] = &[bare(NAME, Some('r'), strings::about, start)];

/// More of the streaming reply than its rows can show.
const PREVIEW_BYTES: usize = 2_000;
const PREVIEW_ROWS: usize = 4;

pub struct Rewriting {
    /// The composer's revision that this is about. Once the draft moves on, the result is void and the diff stale.
    revision: u64,
    started: Instant,
    route: Option<Route>,
    stage: Stage,
}

enum Stage {
    Running { preview: String, _request: AbortOnDropHandle<()> },
    Done { changes: Vec<Line> },
}

impl Rewriting {
    pub fn is_running(&self) -> bool {
        matches!(self.stage, Stage::Running { .. })
    }
}

pub fn running_since(app: &App) -> Option<Instant> {
    app.rewrite.as_ref().filter(|rewrite| rewrite.is_running()).map(|rewrite| rewrite.started)
}

pub fn is_shown(app: &App) -> bool {
    app.rewrite.is_some()
}

pub fn start(app: &mut App) {
    if views::login::is_needed(app) {
        return views::login::open(app);
    }
    let (started, mailbox) = (Instant::now(), app.mailbox.clone());
    let selected = app.status().and_then(|status| status.route.clone());
    let request = app.stream(
        Rewrite { draft: app.composer.text(), session: app.conversation.session.clone(), selected },
        move |report| mailbox.post(move |app| progress(app, started, report)),
        move |app, outcome| finish(app, started, outcome),
    );
    let stage = Stage::Running { preview: String::new(), _request: AbortOnDropHandle::new(request) };
    app.rewrite = Some(Rewriting { revision: app.composer.revision(), started, route: None, stage });
}

/// Cancels a rewrite or closes its diff, and says whether there was one.
pub fn dismiss(app: &mut App) -> bool {
    let dismissed = app.rewrite.take();
    if dismissed.as_ref().is_some_and(Rewriting::is_running) {
        app.inform(strings::cancelled());
    }
    dismissed.is_some()
}

fn progress(app: &mut App, started: Instant, report: Progress) {
    let Some(rewrite) = app.rewrite.as_mut().filter(|rewrite| rewrite.started == started) else { return };
    let Stage::Running { preview, .. } = &mut rewrite.stage else { return };
    match report {
        Progress::Attempt(route) => (rewrite.route, *preview) = (Some(route), String::new()),
        Progress::Text(piece) => {
            preview.push_str(&piece);
            if preview.len() > 2 * PREVIEW_BYTES {
                preview.drain(..preview.ceil_char_boundary(preview.len() - PREVIEW_BYTES));
            }
        }
    }
}

fn finish(app: &mut App, started: Instant, outcome: Result<Rewritten>) {
    let Some(rewrite) = app.rewrite.take_if(|rewrite| rewrite.started == started) else { return };
    match outcome {
        Err(failure) => app.refuse(failure.message),
        Ok(_) if rewrite.revision != app.composer.revision() => app.flash = Some((Tone::Warning, strings::stale())),
        Ok(Rewritten { changed: false, route, .. }) => app.inform(strings::unchanged(route)),
        Ok(Rewritten { text, route, .. }) => {
            let old = app.composer.draft();
            let new = old.with_text(&text);
            let stage = Stage::Done {
                changes: diff::words(&old.outline(&views::chip_label), &new.outline(&views::chip_label), &THEME),
            };
            app.composer.replace(new);
            app.rewrite = Some(Rewriting { revision: app.composer.revision(), route: Some(route), stage, started });
        }
    }
}

pub fn view(app: &mut App, width: usize, height: usize) -> Vec<Line> {
    app.rewrite.take_if(|rewrite| !rewrite.is_running() && rewrite.revision != app.composer.revision());
    let Some(rewrite) = &app.rewrite else { return Vec::new() };
    let inner = width.saturating_sub(2);
    let (title, body) = match &rewrite.stage {
        Stage::Running { preview, .. } => {
            let mut rows = wrap::wrap(&inert(preview.trim(), THEME.muted), inner);
            (strings::rewriting(), rows.split_off(rows.len().saturating_sub(PREVIEW_ROWS)))
        }
        Stage::Done { changes } => {
            let most = views::tail_rows(height);
            let changed = changes
                .iter()
                .filter(|line| changes.len() <= most || line.spans.iter().any(|span| !span.style.is_plain()));
            let mut rows: Vec<_> = changed.flat_map(|line| wrap::wrap(line, inner)).take(most + 1).collect();
            if rows.len() > most {
                rows[most] = Line::styled("…", THEME.muted);
            }
            (strings::rewritten(), rows)
        }
    };
    let route = rewrite.route.as_ref().map(|route| inert(&route.to_string(), THEME.muted));
    let header = dotted([Line::styled("✦ ", THEME.accent).with(title, THEME.strong)].into_iter().chain(route));
    [header].into_iter().chain(body.into_iter().map(indent)).collect()
}
