//! The row under the composer: how things stand.

use std::time::Duration;

use sotto_i18n::Text;
use sotto_protocol::session::{Context, Status};
use sotto_term::Line;
use tokio::time::Instant;

use crate::app::App;
use crate::link::State;
use crate::style::{PLAIN, THEME, dotted, inert};
use crate::{rewrite, strings};

const SPINNER: [char; 10] = ['⠋', '⠙', '⠹', '⠸', '⠼', '⠴', '⠦', '⠧', '⠇', '⠏'];
const TICK: Duration = Duration::from_millis(100);

/// In a narrow window the parts with the highest number go first.
type Part = (u8, Line);

pub fn status(app: &App, width: usize) -> Line {
    let mut parts: Vec<Part> = activity(app).map(|line| (0, line)).into_iter().collect();
    if let Some(status) = app.status() {
        parts.extend(facts(status, app.settings.terminal.context_critical_at));
    }
    parts.extend(crate::explain::mark(app).map(|mark| (4, Line::styled("✦ ", THEME.accent).with(mark, THEME.muted))));
    let marker = match spinning_since(app) {
        Some(since) => SPINNER[(since.elapsed().as_millis() / TICK.as_millis()) as usize % SPINNER.len()],
        None => ' ',
    };
    Line::styled(format!("{marker} "), THEME.accent).join(fit(parts, width.saturating_sub(2)))
}

pub fn next_tick(app: &App) -> Option<Instant> {
    let since = spinning_since(app).filter(|_| app.panel.is_none())?;
    Some(since + TICK * (since.elapsed().as_millis() / TICK.as_millis() + 1) as u32)
}

/// Nothing moves while it is the user who is waited for.
fn spinning_since(app: &App) -> Option<Instant> {
    app.conversation.running_since.filter(|_| app.asking.is_none()).or_else(|| rewrite::running_since(app))
}

fn activity(app: &App) -> Option<Line> {
    let text = match (app.link.state(), app.conversation.running_since) {
        (State::Connecting(step), _) => return Some(inert(step.as_str(), THEME.muted)),
        (State::Down(_), _) => return Some(Line::styled(strings::offline(), THEME.warning)),
        _ if app.asking.is_some() => return Some(Line::styled(strings::waiting_for_you(), THEME.warning)),
        (_, Some(since)) => match app.status()?.preparing.as_ref() {
            Some(tool) => strings::preparing(tool, since.elapsed().as_secs()),
            None => strings::working(since.elapsed().as_secs()),
        },
        _ if super::login::is_needed(app) => return Some(Line::styled(strings::not_signed_in(), THEME.warning)),
        _ => return app.status()?.read_only.as_ref().map(|_| Line::styled(strings::read_only(), THEME.warning)),
    };
    Some(inert(text.as_str(), THEME.accent))
}

fn facts(status: &Status, critical_percent: u64) -> impl Iterator<Item = Part> {
    let muted = |text: Text| Line::styled(text, THEME.muted);
    let model = status.route.as_ref().map(|route| {
        inert(&route.model, PLAIN).with(" ", PLAIN).join(inert(crate::controls::effort_name(route), THEME.muted))
    });
    let mode =
        if status.planning { (1, Line::styled(strings::plan(), THEME.accent)) } else { (6, muted(strings::build())) };
    // A preset of the user's own may allow anything.
    let permission = status.permission.as_ref().map(|name| match name.as_str() {
        "read-only" | "workspace-write" => (4, inert(name, THEME.muted)),
        "danger-full-access" => (1, inert(name, THEME.error)),
        _ => (1, inert(name, THEME.warning)),
    });
    let context = status.context.map(|Context { used, window }| match (used * 100).div_ceil(window.max(1)) {
        percent if percent >= critical_percent => (1, Line::styled(strings::context_used(percent), THEME.error.bold())),
        percent => (3, muted(strings::context_used(percent))),
    });
    [
        model.map(|line| (2, line)),
        status.preset.as_ref().map(|name| (7, inert(name, THEME.muted))),
        Some(mode),
        permission,
        context,
        status.never_compacts.then(|| (3, Line::styled(strings::never_compacts(), THEME.warning))),
        status.tokens.cache_hit_percent().map(|percent| (5, muted(strings::cache_hits(percent)))),
        (status.jobs > 0).then(|| (2, Line::styled(strings::jobs(status.jobs), THEME.accent))),
    ]
    .into_iter()
    .flatten()
}

fn fit(mut parts: Vec<Part>, width: usize) -> Line {
    while parts.len() > 1 && parts.iter().map(|(_, line)| line.width() + 3).sum::<usize>() > width + 3 {
        let least = (0..parts.len()).max_by_key(|index| parts[*index].0).unwrap_or_default();
        parts.remove(least);
    }
    dotted(parts.into_iter().map(|(_, line)| line))
}
