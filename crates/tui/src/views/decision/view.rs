//! How a decision is shown.

use sotto_i18n::Text;
use sotto_protocol::decision::{Approval, Question, Request};
use sotto_protocol::transcript::Card;
use sotto_term::{Line, Style, markdown, sanitize, wrap};

use super::Asking;
use crate::app::App;
use crate::style::{PLAIN, THEME, inert};
use crate::{plain, strings, transcript};

/// Rows that the choices, the composer and the status need.
const RESERVED_ROWS: usize = 14;
const MAX_CHOICES: usize = 8;

pub fn hints(app: &App) -> Option<Vec<(&'static str, Text)>> {
    let asking = app.asking.as_ref().filter(|asking| !asking.answered && !app.completion.is_open())?;
    if !asking.entered && !app.composer.is_empty() {
        let enter =
            if asking.is_answered_by(&app.composer) { strings::hint_own_answer() } else { strings::hint_queue() };
        return Some(vec![("enter", enter), ("tab", strings::hint_answer())]);
    }
    if !asking.is_armed() {
        return Some(Vec::new());
    }
    let tick = asking.question().filter(|question| question.multiple).map(|_| ("space", strings::hint_tick()));
    let refuse = if asking.question().is_some() { strings::hint_dismiss() } else { strings::hint_reject() };
    Some(
        [("↑↓", strings::hint_move())]
            .into_iter()
            .chain(tick)
            .chain([("enter", strings::hint_confirm()), ("esc", refuse)])
            .collect(),
    )
}

pub fn view(app: &mut App, width: usize) -> Vec<Line> {
    let Some(asking) = app.asking.as_mut().filter(|asking| !asking.answered) else { return Vec::new() };
    let inner = width.saturating_sub(2);
    if asking.details.0 != width && !asking.details_printed {
        asking.details = (width, in_full(asking, inner));
    }
    // What does not fit goes to the scrollback whole: nothing is approved from an excerpt.
    if asking.details.1.len() + RESERVED_ROWS > app.display.height().max(RESERVED_ROWS + 6) {
        let whole = std::mem::take(&mut asking.details.1);
        app.display.print([Line::default()].into_iter().chain(whole.into_iter().map(barred)));
        asking.details_printed = true;
    }

    let mut rows = asking.details.1.clone();
    if asking.details_printed {
        rows.extend(wrap::wrap(&heading(asking).0, inner).into_iter().take(2));
        if let Request::Approval(approval) = &asking.decision.request {
            rows.push(wrap::truncate(&Line::plain(sanitize::visible(&approval.tool.title)), inner));
        }
        rows.push(Line::styled(strings::shown_above(), THEME.muted));
    }
    rows.push(Line::default());
    let focused = asking.is_armed() && (asking.entered || app.composer.is_empty());
    let first = asking.selected.saturating_sub(MAX_CHOICES - 1);
    for (index, (label, note)) in asking.choices().into_iter().enumerate().skip(first).take(MAX_CHOICES) {
        let (marker, style) = match (index == asking.selected, focused) {
            (true, true) => ("▸ ", THEME.accent.bold()),
            (true, false) => ("▸ ", THEME.muted),
            (false, _) => ("  ", if focused { PLAIN } else { THEME.muted }),
        };
        let line = inert(&label, style).with("  ", PLAIN).join(inert(&note, THEME.muted)).trim_end();
        // Only the selected choice gets room for a long description.
        let room = inner.saturating_sub(2) * if index == asking.selected { 6 } else { 2 };
        rows.extend(wrap::hang(&Line::styled(marker, style), &wrap::truncate(&line, room), inner));
    }
    rows.into_iter().map(barred).collect()
}

/// With `--plain`, what is said in place of the view. It comes once it can be answered.
pub fn spoken(app: &App) -> Vec<String> {
    let Some(asking) = app.asking.as_ref().filter(|asking| asking.is_armed()) else { return Vec::new() };
    let (title, reason) = heading(asking);
    let (details, how) = match asking.question() {
        Some(Question { detail, multiple: true, .. }) => {
            (Vec::from_iter(detail.clone()), plain::strings::type_numbers())
        }
        Some(Question { detail, .. }) => (Vec::from_iter(detail.clone()), plain::strings::type_a_number()),
        None => (details(asking, plain::WIDTH).iter().map(Line::text).collect(), plain::strings::type_a_number()),
    };
    let choices = asking.choices().into_iter().map(|(label, note)| (label.trim_start_matches("[ ] ").to_owned(), note));
    [title.text()]
        .into_iter()
        .chain(details)
        .chain([reason.to_owned()])
        .chain(plain::numbered(choices))
        .chain([how.into()])
        .collect()
}

fn in_full(asking: &Asking, width: usize) -> Vec<Line> {
    let (title, reason) = heading(asking);
    let reason = if reason.is_empty() { Vec::new() } else { wrap::wrap(&inert(reason, THEME.muted), width) };
    [wrap::wrap(&title, width), details(asking, width), reason].concat()
}

/// The question, and the reason for it.
fn heading(asking: &Asking) -> (Line, &str) {
    match (&asking.decision.request, asking.question()) {
        (Request::Approval(approval), _) => (approval_title(approval), approval.reason.as_str()),
        (_, Some(Question { approves_plan: Some(_), .. })) => (Line::styled(strings::review_plan(), THEME.strong), ""),
        (_, question) => (inert(question.map_or("", |question| &question.text), THEME.strong), ""),
    }
}

fn barred(row: Line) -> Line {
    Line::styled("▌ ", THEME.warning).join(row)
}

fn approval_title(Approval { tool, permission, .. }: &Approval) -> Line {
    let title = inert(strings::approve(&tool.name).as_str(), THEME.strong);
    match permission {
        Some(mode) => title.with(format!(" {}", strings::asks_for()), PLAIN).join(inert(mode, THEME.warning.bold())),
        None => title,
    }
}

fn details(asking: &Asking, width: usize) -> Vec<Line> {
    let Request::Approval(approval) = &asking.decision.request else {
        let detail = asking.question().and_then(|question| question.detail.as_deref()).unwrap_or_default();
        return markdown::render(detail, width, &THEME).iter().flat_map(|line| wrap::chop(line, width)).collect();
    };
    // Dropping an escape sequence could hide the part of a command that matters, so controls are shown.
    let exact = |text: &str, style: Style| Line::styled(sanitize::visible(text), style);
    let Approval { tool, arguments, .. } = &**approval;
    let mut lines = match &tool.card {
        Card::Command { .. } => vec![Line::styled("$ ", THEME.muted).join(exact(&tool.title, PLAIN))],
        Card::Diff(files) => [exact(&tool.title, PLAIN)].into_iter().chain(transcript::diff_rows(files, 0).0).collect(),
        _ => vec![exact(&tool.title, PLAIN)],
    };
    lines.extend(
        arguments.iter().map(|(name, value)| exact(&format!("{name}: "), THEME.muted).join(exact(value, PLAIN))),
    );
    lines.iter().flat_map(|line| wrap::chop(line, width)).collect()
}
