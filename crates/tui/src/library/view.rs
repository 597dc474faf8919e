//! How the picker looks: the query, the sessions, and the end of the selected one.

use std::time::{SystemTime, UNIX_EPOCH};

use sotto_i18n::Text;
use sotto_protocol::library::{ListedSession, SearchHit};
use sotto_term::{Line, Style, line, wrap};

use super::picker::{Mode, Picker};
use super::strings;
use crate::plain;
use crate::strings as common;
use crate::style::{self, PLAIN, THEME, Tone, indent, inert, short_path};

const LIST_ROWS: usize = 10;
const PREVIEW_ROWS: usize = 4;
/// Wider than this, the eye loses the way from a title to its age.
const MAX_WIDTH: usize = 100;

pub fn draw(picker: &mut Picker, width: usize, max_rows: usize) -> (Vec<Line>, Option<(usize, usize)>) {
    let width = width.min(MAX_WIDTH);
    let (heading, caret) = heading(picker, width);
    let (mut rows, room) = (vec![heading], max_rows.saturating_sub(1));
    match (&picker.problem, picker.sessions.get(picker.selected)) {
        (Some(problem), _) => rows.extend(style::message(Tone::Warning, problem.as_str(), width)),
        (None, None) => rows.push(indent(Line::styled(why_empty(picker), THEME.muted))),
        (None, Some(selected)) if selected.hit.is_some() || room < 2 * PREVIEW_ROWS + 1 => {
            rows.extend(list(picker, width, room));
        }
        (None, Some(selected)) => {
            rows.extend(list(picker, width, room - PREVIEW_ROWS - 1));
            // Its height is fixed, so that the list does not jump as the selection moves.
            let end = rows.len() + 1 + PREVIEW_ROWS;
            rows.push(Line::default());
            rows.extend(preview(picker, selected, width));
            rows.resize(end, Line::default());
        }
    }
    (rows.iter().map(|row| wrap::truncate(row, width)).collect(), Some((0, caret)))
}

/// With `--plain` the list is said once it has settled, so that its numbers hold.
pub fn spoken(picker: &Picker) -> Vec<String> {
    if picker.is_looking() {
        return vec![strings::looking().into()];
    }
    let choice = |session: &ListedSession| {
        let found = session.hit.iter().map(|hit| snippet(hit, MAX_WIDTH));
        let about = style::dotted([note(picker, session, MAX_WIDTH)].into_iter().chain(found));
        (session.title.clone().unwrap_or_else(|| session.id.0.clone()), about.text())
    };
    let choices = plain::numbered(picker.sessions.iter().take(plain::MAX_CHOICES).map(choice));
    let how = plain::strings::number_or_search(picker.sessions.len());
    picker.problem.iter().map(Text::to_string).chain(choices).chain([how.into()]).collect()
}

fn heading(picker: &mut Picker, width: usize) -> (Line, usize) {
    let title = if picker.mode == Mode::Search { strings::search() } else { strings::resume() };
    let title = Line::styled(title, THEME.strong).with("  ", PLAIN);
    let query = picker.query.view(width.saturating_sub(title.width()), 1, &THEME, &|_, _| String::new());
    let caret = title.width() + query.caret.1;
    let line = query.rows.into_iter().fold(title, Line::join);
    let count = match (picker.progress, picker.sessions.len()) {
        (Some(progress), _) => strings::indexing(progress.done, progress.total).into(),
        (None, 0) => String::new(),
        (None, count) => format!("{}/{count}{}", picker.selected + 1, if picker.is_partial { "+" } else { "" }),
    };
    let fits = line.width() + line::width(&count) + 2 <= width;
    (if fits { apart(&line, &Line::styled(count, THEME.muted), width) } else { line }, caret)
}

fn why_empty(picker: &Picker) -> Text {
    match picker.query.is_empty() {
        _ if picker.is_looking() => strings::looking(),
        true => strings::no_sessions(),
        false => common::nothing_found(),
    }
}

fn list(picker: &Picker, width: usize, room: usize) -> Vec<Line> {
    let sessions = &picker.sessions;
    let rows_each = if sessions[0].hit.is_some() { 2 } else { 1 };
    let visible = (room.min(LIST_ROWS + 4 * (rows_each - 1)) / rows_each).clamp(1, sessions.len());
    let first = picker.selected.saturating_sub(visible / 2).min(sessions.len() - visible);
    let mut rows = Vec::new();
    for (position, session) in sessions.iter().enumerate().skip(first).take(visible) {
        let (marker, style) = if position == picker.selected { ("▸ ", THEME.strong) } else { ("  ", PLAIN) };
        let title =
            Line::styled(marker, THEME.accent).join(inert(session.title.as_ref().unwrap_or(&session.id.0), style));
        rows.push(apart(&title, &note(picker, session, width / 2), width));
        rows.extend(session.hit.iter().map(|hit| indent(indent(snippet(hit, width.saturating_sub(4))))));
    }
    rows
}

/// Marks, the folder if it is another, and the age. The age is the first to go for lack of room.
fn note(picker: &Picker, session: &ListedSession, room: usize) -> Line {
    let mark = |applies: bool, text: fn() -> Text, style: Style| applies.then(|| Line::styled(text(), style));
    let elsewhere = session.folder.as_deref().filter(|folder| *folder != picker.folder);
    let folder = elsewhere.map(|folder| match short_path(folder) {
        path if line::width(&path) <= room / 2 => path,
        path => format!("…/{}", path.rsplit('/').next().unwrap_or_default()),
    });
    let parts = [
        mark(session.unreadable.is_some(), strings::unreadable, THEME.error),
        mark(session.running, strings::running_now, THEME.success),
        mark(picker.current.as_ref() == Some(&session.id), strings::current, THEME.accent),
        mark(session.archived, strings::archived, THEME.warning),
        folder.map(|folder| inert(&folder, THEME.muted)),
        (session.updated_at > 0).then(|| Line::styled(age(session.updated_at), THEME.muted)),
    ];
    let mut parts: Vec<_> = parts.into_iter().flatten().collect();
    while parts.len() > 1 && style::dotted(parts.clone()).width() > room {
        parts.pop();
    }
    wrap::truncate(&style::dotted(parts), room)
}

/// `left` and `right` at the two ends of a row.
pub fn apart(left: &Line, right: &Line, width: usize) -> Line {
    let left = wrap::truncate(left, width.saturating_sub(right.width() + 2));
    let gap = " ".repeat(width.saturating_sub(left.width() + right.width()));
    left.with(gap, PLAIN).join(right.clone()).trim_end()
}

/// Drops as much of the beginning as it takes for the first match to show.
fn snippet(SearchHit { snippet, matches, .. }: &SearchHit, width: usize) -> Line {
    let part = |start, end| snippet.get(start..end).unwrap_or_default();
    let lead = part(0, matches.first().map_or(0, |(start, _)| *start));
    let room = (width / 3).max(width.saturating_sub(line::width(&snippet[lead.len()..]) + 1));
    let mut starts = lead.char_indices().map(|(at, _)| at);
    let mut at = starts.find(|at| line::width(&lead[*at..]) <= room).unwrap_or(lead.len());
    let mut row = Line::styled(if at > 0 { "…" } else { "" }, THEME.muted);
    for &(start, end) in matches {
        row = row
            .join(inert(part(at, start), THEME.muted))
            .join(inert(part(start, end), THEME.accent.bold().underline()));
        at = end;
    }
    row.join(inert(part(at, snippet.len()), THEME.muted))
}

fn preview(picker: &Picker, selected: &ListedSession, width: usize) -> Vec<Line> {
    if let Some(why) = &selected.unreadable {
        let reason = style::message(Tone::Error, strings::cannot_read(why).as_str(), width.saturating_sub(2));
        return reason.into_iter().map(indent).collect();
    }
    let said = picker.preview.iter().filter(|(session, _)| *session == selected.id).flat_map(|(_, said)| said);
    said.map(|said| {
        let (marker, style) = if said.by_user { ("❯ ", PLAIN) } else { ("  ", THEME.muted) };
        Line::styled("  │ ", THEME.muted).with(marker, THEME.muted).join(inert(&said.text, style))
    })
    .collect()
}

pub fn age(then_ms: i64) -> Text {
    let now_ms = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_millis() as i64;
    match (now_ms - then_ms) / 60_000 {
        ..1 => strings::just_now(),
        minutes @ ..60 => strings::minutes_ago(minutes),
        minutes @ ..2_880 => strings::hours_ago(minutes / 60),
        minutes => strings::days_ago(minutes / 1_440),
    }
}
