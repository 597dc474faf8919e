//! The transcript's screen: a title, the messages, and the keys that apply.

use sotto_i18n::Text;
use sotto_protocol::decision::Request;
use sotto_term::{Line, wrap};
use tokio::time::Instant;

use super::document::Place;
use super::{Overlay, actions, loading, matches, strings};
use crate::app::App;
use crate::style::{self, PLAIN, THEME, Tone, dotted, inert};

/// Cells left of the messages, for the bar that marks the selected one.
const GUTTER: usize = 2;
/// A lower window gives all its rows but the last to the messages.
const FRAMED_HEIGHT: usize = 8;

/// Called instead of the inline drawing while `app.overlay` is set. Says when the next frame is due.
pub fn draw(app: &mut App) -> Option<Instant> {
    if let Some(until) = app.display.held_until() {
        return Some(until);
    }
    let (width, height) = (app.display.width(), app.display.height());
    app.conversation.fit(width, crate::views::tail_rows(height));
    let mut notices = notices(app, width);
    notices.truncate(height / 2);
    let is_running = app.is_running() && app.conversation.session.as_ref() == Some(&app.overlay.as_ref()?.session);
    let overlay = app.overlay.as_mut()?;

    let is_framed = height >= FRAMED_HEIGHT;
    let room = height.saturating_sub(notices.len() + if is_framed { 3 } else { 1 });
    let mut rows = messages(overlay, width, room);
    rows.resize(room, Line::default());
    if is_framed {
        rows.insert(0, title(overlay, is_running, width));
        rows.push(Line::styled("─".repeat(width), THEME.rule));
    }
    rows.extend(notices);
    let mut caret = None;
    rows.push(match &mut overlay.search.field {
        Some(field) => {
            let view = field.view(width.saturating_sub(2), 1, &THEME, &|_, _| String::new());
            caret = Some((rows.len(), view.caret.1 + 2));
            let marker = Line::styled(if overlay.search.backwards { "? " } else { "/ " }, THEME.accent.bold());
            view.rows.into_iter().fold(marker, Line::join)
        }
        None => hints(overlay, width),
    });
    app.display.cover(&rows, caret);
    loading::fill(app);
    None
}

fn messages(Overlay { document, search, .. }: &mut Overlay, width: usize, height: usize) -> Vec<Line> {
    document.fit(width.saturating_sub(GUTTER).max(1), height.max(1));
    let places = document.shown.clone();
    let mut rows: Vec<_> = places.iter().map(|place| document.rows(place.id, place.part)[place.row].clone()).collect();
    for found in search.needle.iter().flat_map(|needle| matches::find(&rows, needle)).collect::<Vec<_>>() {
        let is_current = search.hit == Some(places[found[0].0]);
        let style = if is_current { THEME.warning.invert().bold() } else { PLAIN.invert() };
        found.iter().for_each(|(row, bytes)| matches::emphasise(&mut rows[*row], bytes, style));
    }
    let gutter = |place: Place| match document.selected == Some(place.id) && place != Place::start_of(place.id) {
        true if search.hit == Some(place) => Line::styled("▸ ", THEME.warning.bold()),
        true => Line::styled("▎ ", THEME.accent),
        false => Line::plain("  "),
    };
    places.into_iter().zip(rows).map(|(place, row)| gutter(place).join(row)).collect()
}

fn title(overlay: &Overlay, is_running: bool, width: usize) -> Line {
    let Overlay { document, search, .. } = overlay;
    let state = match () {
        () if search.finding.is_some() => Some(strings::searching()),
        () if overlay.loading.is_some() && document.shown.is_empty() => Some(strings::loading()),
        () if document.following && is_running => Some(strings::following()),
        () if document.following => Some(strings::at_end()),
        () if !document.older && document.messages.keys().next() == Some(&document.top.id) => Some(strings::at_start()),
        () => None,
    };
    let state = state.map(|state| Line::styled(format!(" {state} "), THEME.accent)).unwrap_or_default();
    let kind = if overlay.parent.is_some() { strings::subagent() } else { strings::transcript() };
    let name =
        dotted([Line::styled(kind, THEME.strong)].into_iter().chain(overlay.title.as_ref().map(|t| inert(t, PLAIN))));
    let name = wrap::truncate(&name, width.saturating_sub(state.width() + 6));
    let rule = "─".repeat(width.saturating_sub(name.width() + state.width() + 4));
    Line::styled("─ ", THEME.muted).join(name).with(format!(" {rule}"), THEME.muted).join(state).with("─", THEME.muted)
}

fn notices(app: &App, width: usize) -> Vec<Line> {
    let waiting = app.asking.as_ref().and(app.status()).and_then(|status| status.decisions.first());
    let waiting = waiting.map(|decision| match decision.request {
        Request::Approval(_) => (Tone::Warning, strings::approval_waits()),
        Request::Questions(_) => (Tone::Warning, strings::question_waits()),
    });
    let failure = app.overlay.as_ref().and_then(|overlay| overlay.failure.as_ref());
    let failure = failure.map(|why| (Tone::Error, strings::cannot_read(why)));
    let all = [waiting, failure, app.flash.clone()].into_iter().flatten();
    all.flat_map(|(tone, text)| style::message(tone, text.as_str(), width)).collect()
}

fn hints(overlay: &Overlay, width: usize) -> Line {
    let Overlay { document, search, .. } = overlay;
    let hint = |key: &str, what: Text| (key.to_owned(), what);
    let unfolded = document.selected.and_then(|id| document.messages.get(&id)?.unfolded());
    let mut hints = vec![hint("q", crate::strings::hint_close())];
    hints.extend(search.needle.as_ref().map(|_| hint("n N", strings::hint_matches())));
    hints.extend([hint("/", strings::hint_search()), hint("←→", strings::hint_select())]);
    hints.extend(unfolded.map(|open| hint("enter", if open { strings::hint_fold() } else { strings::hint_unfold() })));
    hints.extend(actions::available(overlay).map(|action| (action.key.to_string(), (action.label)())));
    hints.extend([hint("↑↓", crate::strings::hint_scroll()), hint("g G", strings::hint_ends())]);
    crate::views::hints::line(hints, width)
}
