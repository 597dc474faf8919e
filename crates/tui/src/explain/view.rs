//! How the thread looks: a heading, a few rows of the list, and the selected explanation.

use sotto_i18n::Text;
use sotto_protocol::explain::{
    DraftPurpose, Lesson, LessonCard, LessonFeedback, LessonState, ThreadEvent, answer_label, recall_label,
};
use sotto_term::{Line, Style, markdown, wrap};

use super::thread::{Row, Thread, Typing};
use super::{keys, strings};
use crate::library::view::{age, apart};
use crate::style::{self, PLAIN, THEME, Tone, dotted, indent, inert};
use crate::{plain, strings as common};

const LIST_ROWS: usize = 5;
/// Wider than this, prose is hard to follow.
const MAX_WIDTH: usize = 100;

pub fn draw(thread: &mut Thread, width: usize, max_rows: usize) -> (Vec<Line>, Option<(usize, usize)>) {
    let width = width.min(MAX_WIDTH);
    let (heading, caret) = heading(thread, width);
    let mut rows = vec![heading];
    rows.extend(thread.problem.iter().flat_map(|problem| style::message(Tone::Warning, problem.as_str(), width)));
    let listed = thread.rows.len().min(LIST_ROWS).min(max_rows / 4);
    let first = thread.selected.saturating_sub(listed / 2).min(thread.rows.len() - listed);
    // A single row would only repeat the title below it.
    if thread.rows.len() > 1 && !thread.hides_list {
        rows.extend((first..first + listed).map(|position| list_row(thread, position, width)));
    }
    if max_rows > 6 {
        rows.push(Line::default());
    }

    let detail = detail(thread, width.saturating_sub(2).max(1));
    let room = max_rows.saturating_sub(rows.len()).max(1);
    thread.scroll = thread.scroll.min(detail.len().saturating_sub(room));
    thread.has_more_below = thread.scroll + room < detail.len();
    thread.window = room - usize::from(thread.has_more_below && room > 1);
    rows.extend(detail.into_iter().skip(thread.scroll).take(thread.window).map(indent));
    if thread.window < room {
        rows.push(indent(Line::styled(strings::more_below(), THEME.muted)));
    }
    (rows.iter().map(|row| wrap::truncate(row, width)).collect(), caret.map(|column| (0, column)))
}

/// With `--plain` nothing is said twice, so a text is said only once it is whole.
pub fn spoken(thread: &Thread) -> Vec<String> {
    let is_growing =
        thread.row().is_some_and(|row| row.card().is_none_or(|card| card.state == LessonState::Rephrasing));
    let keys: Vec<_> = keys::letters(thread).map(|(key, what)| format!("{key} {what}")).collect();
    let how = strings::how_to_answer(keys.join(", ")).into();
    if is_growing {
        return vec![strings::writing().into(), how];
    }
    if thread.rows.is_empty() && thread.loading.is_some() {
        return Vec::new();
    }
    let choice =
        |row: &Row| (label(row).to_owned(), row.card().map(|card| standing(row, card)).unwrap_or_default().into());
    let first = thread.selected.saturating_sub(plain::MAX_CHOICES / 2);
    let choices = plain::numbered(thread.rows.iter().map(choice)).skip(first).take(plain::MAX_CHOICES);
    let detail = detail(thread, plain::WIDTH);
    let problem = thread.problem.iter().map(Text::to_string);
    problem.chain(choices).chain(detail.iter().map(plain::words)).chain([how]).collect()
}

fn heading(thread: &mut Thread, width: usize) -> (Line, Option<usize>) {
    if let Some((purpose, field)) = &mut thread.typing {
        let label = if let Typing::Search = purpose { strings::search_label() } else { strings::unclear_label() };
        let label = wrap::truncate(&Line::styled(label, THEME.strong), width * 2 / 3).with("  ", PLAIN);
        let view = field.view(width.saturating_sub(label.width()), 1, &THEME, &|_, _| String::new());
        let caret = label.width() + view.caret.1;
        return (view.rows.into_iter().fold(label, Line::join), Some(caret));
    }
    let active = || thread.rows.iter().filter_map(Row::card).filter(|card| card.state.is_active());
    let (waiting, due) = (active().count(), thread.rows.iter().filter(|row| matches!(row, Row::Recall(_))).count());
    let facts = match thread.query.as_str() {
        "" => vec![
            (waiting > 0).then(|| strings::waiting(waiting)),
            (waiting > 0 && thread.session.is_some() && !active().any(|card| thread.is_here(card)))
                .then(strings::none_here),
            (due > 0).then(|| strings::due(due)),
            (!thread.enabled).then(strings::off),
        ],
        query => vec![Some(Text::verbatim(format!("/{}", query.replace('\n', " "))))],
    };
    let facts = dotted(facts.into_iter().flatten().map(|fact| inert(fact.as_str(), THEME.muted)));
    let title = Line::styled("✦ ", THEME.accent).with(strings::title(), THEME.strong).with("  ", PLAIN).join(facts);
    let count = format!("{}/{}{}", thread.selected + 1, thread.rows.len(), if thread.more { "+" } else { "" });
    (if thread.rows.len() > 1 { apart(&title, &Line::styled(count, THEME.muted), width) } else { title }, None)
}

fn list_row(thread: &Thread, position: usize, width: usize) -> Line {
    let row = &thread.rows[position];
    let (mark, style) = match row {
        Row::Asked(_) => ("…", THEME.accent),
        Row::Recall(_) => ("?", THEME.warning),
        Row::Card(card) if card.state.is_active() => ("●", THEME.accent),
        Row::Card(card) if card.state == LessonState::Dismissed => ("–", THEME.muted),
        Row::Card(card) if card.topic.mastered => ("✓", THEME.success),
        Row::Card(_) => ("○", THEME.muted),
    };
    let (cursor, weight) = if position == thread.selected { ("▸ ", THEME.strong) } else { ("  ", PLAIN) };
    let label = inert(label(row).lines().next().unwrap_or_default(), weight);
    let note = match row {
        _ if width < 50 => Text::default(),
        Row::Asked(_) => strings::writing(),
        Row::Recall(card) => standing(row, card),
        Row::Card(card) if card.state.is_active() && thread.is_here(card) => strings::this_session(),
        Row::Card(card) => age(card.at),
    };
    let left = Line::styled(cursor, THEME.accent).with(format!("{mark} "), style).join(label);
    apart(&left, &Line::styled(note, THEME.muted), width)
}

/// A title would give a recall question's answer away.
fn label(row: &Row) -> &str {
    match row {
        Row::Asked(asked) => &asked.text,
        Row::Recall(card) => &card.lesson.question,
        Row::Card(card) => &card.lesson.title,
    }
}

fn standing(row: &Row, card: &LessonCard) -> Text {
    if let Row::Recall(_) = row { recall_label() } else { card.standing() }
}

fn detail(thread: &Thread, width: usize) -> Vec<Line> {
    let muted = |text: Text| wrap::wrap(&inert(text.as_str(), THEME.muted), width);
    let growing = |purpose: DraftPurpose| match thread.draft.as_ref().filter(|draft| draft.purpose == purpose) {
        Some(draft) if draft.lesson != Lesson::default() => {
            let about = [strings::writing(), Text::verbatim(draft.route.to_string())];
            Some(lesson(&draft.lesson, about.map(|fact| (fact, THEME.muted)).into(), width))
        }
        _ => None,
    };
    match thread.row() {
        None if thread.problem.is_some() => Vec::new(),
        None if thread.loading.is_some() => muted(strings::loading()),
        None if thread.query.trim().is_empty() => muted(strings::empty()),
        None => muted(common::nothing_found()),
        Some(Row::Asked(asked)) => {
            growing(DraftPurpose::Request(asked.id.clone())).unwrap_or_else(|| muted(strings::waiting_for_model()))
        }
        Some(Row::Recall(card)) => {
            let mut rows = section(Some(recall_label()), &card.lesson.question, width);
            rows.push(Line::default());
            if !thread.revealed {
                return [rows, muted(strings::think_first())].concat();
            }
            let answer = section(Some(answer_label()), &card.lesson.answer, width);
            [rows, answer, vec![Line::default()], lesson(&card.lesson, about(thread, card), width)].concat()
        }
        Some(Row::Card(card)) => {
            let rephrase = growing(DraftPurpose::Rephrase(card.id)).filter(|_| card.state == LessonState::Rephrasing);
            let mut rows = match &card.state {
                LessonState::RephraseFailed(failure) => style::message(Tone::Error, failure.message.as_str(), width),
                _ => Vec::new(),
            };
            rows.extend(rephrase.unwrap_or_else(|| lesson(&card.lesson, about(thread, card), width)));
            for entry in card.log.iter().rev() {
                let earlier = match &entry.event {
                    ThreadEvent::Feedback(LessonFeedback::NotUnderstood(note)) if !note.is_empty() => {
                        muted(strings::you_said(note))
                    }
                    // While it waits for feedback, the newest revision has the user's attention to itself.
                    ThreadEvent::Explanation { revision, lesson: earlier, .. } if !card.state.is_active() => {
                        lesson(earlier, vec![(strings::revision(revision), THEME.muted)], width)
                    }
                    _ => continue,
                };
                rows.extend([Line::default()].into_iter().chain(earlier));
            }
            rows
        }
    }
}

fn about(thread: &Thread, card: &LessonCard) -> Vec<(Text, Style)> {
    let source = match card.source.session.as_ref().and_then(|session| thread.sources.get(session)) {
        _ if thread.is_here(card) => Some(strings::this_session()),
        Some(Ok(title)) => title.clone().map(Text::verbatim),
        Some(Err(())) => Some(strings::source_gone()),
        None => None,
    };
    let facts = [
        (card.revision > 1).then(|| strings::revision(card.revision)),
        Some(card.origin_name()),
        source,
        (card.source.turn > 0).then(|| strings::turn(card.source.turn)),
        Some(age(card.at)),
        Some(Text::verbatim(&card.route.model)),
    ];
    let style = match card.state {
        LessonState::Understood if card.topic.mastered => THEME.success,
        _ if card.state.is_active() => THEME.accent,
        _ => THEME.muted,
    };
    [(card.standing(), style)].into_iter().chain(facts.into_iter().flatten().map(|fact| (fact, THEME.muted))).collect()
}

fn lesson(lesson: &Lesson, about: Vec<(Text, Style)>, width: usize) -> Vec<Line> {
    let mut rows = wrap::wrap(&inert(&lesson.title, THEME.heading), width);
    rows.extend(wrap::wrap(&dotted(about.iter().map(|(fact, style)| inert(fact.as_str(), *style))), width));
    for (heading, text) in lesson.parts() {
        rows.push(Line::default());
        rows.extend(section(heading, text, width));
    }
    rows
}

fn section(heading: Option<Text>, text: &str, width: usize) -> Vec<Line> {
    let body =
        markdown::render(text, width, &THEME).into_iter().flat_map(|line| wrap::chop(&line.expand_tabs(), width));
    heading.map(|heading| Line::styled(heading, THEME.strong)).into_iter().chain(body).collect()
}
