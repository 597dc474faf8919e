//! What keys do in the thread. Each function says whether the thread stays open.

use sotto_i18n::Text;
use sotto_protocol::explain::{LessonCard, LessonFeedback, LessonState, RecallTopic};
use sotto_protocol::session::new_request_id;
use sotto_term::composer::{Composer, Edit};
use sotto_term::input::Code;

use super::thread::{Row, Thread, Typing};
use super::{dialogs, strings};
use crate::app::App;
use crate::keymap::{Action, Input};
use crate::panels::{self, Verb, verb};
use crate::{plain, reading, strings as common};

pub fn hints(thread: &Thread) -> Vec<(&'static str, Text)> {
    match thread.typing {
        Some((Typing::Search, _)) => return vec![("enter", common::hint_confirm()), ("esc", strings::hint_clear())],
        Some(_) => return vec![("enter", strings::hint_rephrase()), ("esc", common::hint_cancel())],
        None => {}
    }
    let mut hints = on_row(thread);
    hints.extend(thread.has_more_below.then(|| ("space", common::hint_scroll())));
    hints.extend((thread.rows.len() > 1).then(|| ("↑↓", common::hint_move())));
    hints.extend(elsewhere(thread));
    hints.push(("esc", common::hint_close()));
    hints
}

/// The letters that do something now.
pub fn letters(thread: &Thread) -> impl Iterator<Item = (&'static str, Text)> {
    on_row(thread).into_iter().chain(elsewhere(thread))
}

pub fn input(thread: &mut Thread, app: &mut App, input: Input) -> bool {
    if thread.typing.is_some() {
        type_in(thread, app, &input);
        return true;
    }
    match (verb(&input), input) {
        (Some(Verb::Cancel), _) => return false,
        (Some(Verb::Accept), _) => thread.revealed = true,
        (_, Input::Key(_, Some(Action::Edit(Edit::Up)))) => return press(thread, app, 'k'),
        (_, Input::Key(_, Some(Action::Edit(Edit::Down)))) => return press(thread, app, 'j'),
        (_, Input::Key(key, _)) if key.code == Code::PageDown => thread.scroll += thread.window.max(2) - 1,
        (_, Input::Key(key, _)) if key.code == Code::PageUp => {
            thread.scroll = thread.scroll.saturating_sub(thread.window.max(2) - 1);
        }
        (_, Input::Text(text)) => {
            // Fast typing arrives as one text. Unless it searches or moves, it was meant for the draft.
            let is_keys = text.starts_with(['/', '／', '、']) || text.chars().all(|c| matches!(c, 'j' | 'k'));
            let is_typing = text.chars().nth(1).is_some() && !is_keys;
            for (at, letter) in text.char_indices().filter(|_| !is_typing) {
                if thread.typing.is_some() {
                    type_in(thread, app, &Input::Text(text[at..].to_owned()));
                    break;
                }
                if !press(thread, app, letter) {
                    return false;
                }
            }
        }
        _ => {}
    }
    true
}

/// With `--plain`: a number, or a letter and what it takes.
pub fn answer(thread: &mut Thread, app: &mut App, line: &str) -> bool {
    let mut rest = line.trim().chars();
    let Some(letter) = rest.next() else { return false };
    if let Some(&[position]) = plain::chosen(line, thread.rows.len()).as_deref() {
        thread.select(app, position);
        return true;
    }
    // A word is not its first letter.
    if letter.is_alphabetic() && rest.as_str().starts_with(|c: char| !c.is_whitespace()) {
        return true;
    }
    let stays = press(thread, app, letter);
    if let Some((_, field)) = &mut thread.typing {
        field.replace(rest.as_str().trim().into());
        type_in(thread, app, &Input::Key(Code::Enter.into(), None));
    }
    stays
}

fn on_row(thread: &Thread) -> Vec<(&'static str, Text)> {
    let dismiss = ("d", strings::hint_dismiss());
    match thread.row() {
        None => Vec::new(),
        Some(Row::Asked(_)) => vec![("x", strings::hint_stop())],
        Some(Row::Recall(_)) if thread.revealed => vec![("y", strings::hint_knew()), ("n", strings::hint_missed())],
        Some(Row::Recall(_)) => vec![("s", strings::hint_reveal())],
        Some(Row::Card(card)) => match card.state {
            LessonState::Rephrasing => vec![dismiss],
            _ if card.state.is_active() => {
                vec![("y", strings::hint_understood()), ("n", strings::hint_unclear()), dismiss]
            }
            _ if card.topic.mastered => vec![("u", strings::hint_reopen())],
            _ => vec![("a", strings::hint_again())],
        },
    }
}

fn elsewhere(thread: &Thread) -> impl Iterator<Item = (&'static str, Text)> {
    let has_source = thread.row().and_then(Row::card).is_some_and(|card| card.source.session.is_some());
    let source = has_source.then(|| ("o", strings::hint_source()));
    source.into_iter().chain([("/", strings::hint_search()), ("m", strings::hint_more())])
}

fn press(thread: &mut Thread, app: &mut App, letter: char) -> bool {
    let (letter, card) = (letter.to_ascii_lowercase(), thread.row().and_then(Row::card).cloned());
    match letter {
        'q' => return false,
        'j' | 'k' => {
            thread.hides_list = false;
            thread.select(app, thread.selected.saturating_add_signed(if letter == 'j' { 1 } else { -1 }));
        }
        ' ' => thread.scroll = if thread.has_more_below { thread.scroll + thread.window.max(2) - 1 } else { 0 },
        '/' | '／' | '、' => {
            let mut field = Composer::default();
            field.insert(&thread.query);
            thread.typing = Some((Typing::Search, field));
        }
        'm' => {
            dialogs::more(app, card);
            return false;
        }
        'o' => card.into_iter().for_each(|card| open_source(thread, app, card)),
        _ if on_row(thread).iter().any(|(key, _)| key.starts_with(letter)) => return act(thread, app, letter),
        _ => {}
    }
    true
}

fn act(thread: &mut Thread, app: &mut App, letter: char) -> bool {
    match (thread.row(), letter) {
        (Some(Row::Asked(asked)), _) => {
            super::withdraw(app, &asked.id);
            return false;
        }
        (Some(Row::Recall(_)), 's') => thread.revealed = true,
        (Some(Row::Recall(LessonCard { topic, .. })), _) => app.ask(RecallTopic {
            request_id: new_request_id(),
            topic_key: topic.key.clone(),
            topic_revision: topic.revision,
            remembered: letter == 'y',
        }),
        (Some(Row::Card(card)), 'y') => app.ask(card.feedback(LessonFeedback::Understood)),
        (Some(Row::Card(card)), 'd') => app.ask(card.feedback(LessonFeedback::Dismissed)),
        (Some(Row::Card(card)), 'u') => app.ask(card.reopening()),
        (Some(Row::Card(card)), 'n') => {
            thread.typing = Some((Typing::Unclear(Box::new(card.clone())), Composer::default()))
        }
        (Some(Row::Card(card)), _) => {
            super::ask(app, None, format!("--again {}", card.id), &card.lesson.title);
            return false;
        }
        (None, _) => {}
    }
    true
}

fn type_in(thread: &mut Thread, app: &mut App, input: &Input) {
    let Some((purpose, mut field)) = thread.typing.take() else { return };
    match (verb(input), purpose) {
        (Some(Verb::Accept), Typing::Search) => thread.search(app, field.text()),
        (Some(Verb::Cancel), Typing::Search) => thread.search(app, String::new()),
        (Some(Verb::Accept), Typing::Unclear(card)) => {
            thread.scroll = 0;
            app.ask(card.feedback(LessonFeedback::NotUnderstood(field.text())));
        }
        (Some(Verb::Cancel), _) => {}
        (None, purpose) => {
            panels::edit(&mut field, input);
            if let Typing::Search = purpose {
                thread.search(app, field.text());
            }
            thread.typing = Some((purpose, field));
        }
    }
}

fn open_source(thread: &Thread, app: &mut App, LessonCard { source, .. }: LessonCard) {
    match source.session {
        None => app.inform(strings::no_source()),
        Some(session) if thread.sources.get(&session) == Some(&Err(())) => app.inform(strings::source_gone()),
        Some(session) => reading::open_session(app, session, None, source.entry),
    }
}
