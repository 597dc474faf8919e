//! What keys do in the transcript. They are those of `less` where it has one.

use sotto_protocol::reading::END;
use sotto_term::composer::Composer;
use sotto_term::input::{Code, Key, Modifiers};

use super::{Overlay, actions, close, loading, search};
use crate::app::App;
use crate::keymap::{Action, Input};
use crate::panels::{self, Verb, verb};

/// Gets all input while `app.overlay` is set.
pub fn input(app: &mut App, input: Input) {
    let Some(overlay) = &mut app.overlay else { return };
    if overlay.failure.take().is_some() && overlay.document.messages.is_empty() {
        loading::jump(app, END, |_| {});
    }
    let Some(Overlay { search, document, .. }) = &mut app.overlay else { return };
    match (verb(&input), &mut search.field, input) {
        (.., Input::Key(_, Some(Action::Suspend))) => app.suspend(),
        (.., Input::Key(_, Some(Action::Transcript))) => close(app),
        (Some(Verb::Accept), Some(_), _) => search::submit(app),
        (Some(Verb::Cancel), Some(_), _) => search.field = None,
        (None, Some(field), Input::Paste(text)) => field.insert(text.lines().next().unwrap_or_default()),
        (None, Some(field), input) => panels::edit(field, &input),
        (Some(Verb::Accept), None, _) => {
            search.hit = None;
            document.toggle_fold();
        }
        (Some(Verb::Cancel), None, _) if search.finding.is_some() => search.finding = None,
        (Some(Verb::Cancel), None, _) => close(app),
        (None, None, Input::Key(key, _)) => letter_for(key).into_iter().for_each(|letter| press(app, letter)),
        (None, None, Input::Text(text)) => {
            // Fast typing arrives as one text. What follows a key that closes the transcript goes nowhere.
            for (at, letter) in text.char_indices() {
                match app.overlay.as_mut().map(|overlay| &mut overlay.search.field) {
                    Some(Some(field)) => return field.insert(&text[at..]),
                    Some(None) => press(app, letter),
                    None => return,
                }
            }
        }
        (None, None, Input::Paste(_)) => {}
    }
}

/// The letter that does the same.
fn letter_for(Key { code, modifiers }: Key) -> Option<char> {
    Some(match code {
        Code::Down => 'j',
        Code::Up => 'k',
        Code::PageDown => 'f',
        Code::PageUp => 'b',
        Code::Home => 'g',
        Code::End => 'G',
        Code::Left => '[',
        Code::Tab if modifiers.shift => '[',
        Code::Right | Code::Tab => ']',
        Code::Char('n' | 'e') if modifiers == Modifiers::CTRL => 'j',
        Code::Char('p' | 'y') if modifiers == Modifiers::CTRL => 'k',
        Code::Char(letter @ ('f' | 'b' | 'd' | 'u')) if modifiers == Modifiers::CTRL => letter,
        _ => return None,
    })
}

/// The full-width marks are what a Chinese input method types for the same keys.
fn press(app: &mut App, letter: char) {
    let Some(Overlay { document, search, .. }) = &mut app.overlay else { return };
    let page = document.height().saturating_sub(1).max(1);
    match letter {
        'q' | 'Q' => close(app),
        'j' | 'k' => document.scroll(1, letter == 'k'),
        'f' | ' ' | 'b' => document.scroll(page, letter == 'b'),
        'd' | 'u' => document.scroll(page.div_ceil(2), letter == 'u'),
        'g' | '<' | '《' if document.older => loading::jump(app, 0, |_| {}),
        'G' | '>' | '》' | 'F' if document.newer => loading::jump(app, END, |_| {}),
        'g' | '<' | '《' => document.go_to_edge(true),
        'G' | '>' | '》' | 'F' => document.go_to_edge(false),
        '[' | '【' => document.select_next(true),
        ']' | '】' => document.select_next(false),
        '/' | '／' | '、' => (search.field, search.backwards) = (Some(Composer::default()), false),
        '?' | '？' => (search.field, search.backwards) = (Some(Composer::default()), true),
        'n' | 'N' => search::next(app, letter == 'N'),
        _ => actions::run(app, letter),
    }
}
