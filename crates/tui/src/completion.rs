//! The list under the composer while a command or an `@` path is being typed.

use sotto_protocol::files::{Candidate, Complete};
use sotto_protocol::session::OfferKind;
use sotto_term::composer::Edit;
use sotto_term::input::Code;
use sotto_term::{Line, line, sanitize, wrap};

use crate::app::App;
use crate::keymap::{Action, Input};
use crate::style::{PLAIN, THEME, inert, padded};
use crate::{commands, editing, strings};

const MAX_ROWS: usize = 10;
const MAX_FILES: u32 = 50;
/// No path is longer, and it bounds the work per key.
const MAX_TOKEN_BYTES: usize = 1_024;

#[derive(Default)]
pub struct Completion {
    token: Option<Token>,
    choices: Vec<Choice>,
    selected: usize,
    /// Of the draft that the token was read from.
    revision: u64,
    /// One search runs at a time; when it ends, the next is for whatever has been typed by then.
    searching: bool,
}

#[derive(Clone, PartialEq)]
struct Token {
    is_file: bool,
    query: String,
    /// Of the draft before the caret, with the `/` or `@`.
    bytes: usize,
}

struct Choice {
    text: String,
    label: Line,
    about: String,
    /// Enter runs it, where for the others it only fills in the draft.
    runs: bool,
}

impl Completion {
    pub fn is_open(&self) -> bool {
        !self.choices.is_empty()
    }

    pub fn close(&mut self) {
        (self.token, self.choices) = (None, Vec::new());
    }
}

/// Follows the draft after the user has typed or deleted in it.
pub fn refresh(app: &mut App) {
    let (before, is_continued) = app.composer.before_caret();
    let Some(token) = token(before, is_continued) else { return app.completion.close() };
    let earlier = app.completion.token.replace(token.clone());
    if earlier.is_none_or(|earlier| earlier.is_file != token.is_file) {
        app.completion.choices.clear();
        if !token.is_file {
            commands::with_fresh_offers(app, list_commands);
        }
    }
    (app.completion.selected, app.completion.revision) = (0, app.composer.revision());
    if token.is_file { search_files(app) } else { list_commands(app) }
}

/// Closes the list if something other than typing has changed the draft, such as a refused prompt coming back.
pub fn expire(app: &mut App) {
    if app.completion.revision != app.composer.revision() {
        app.completion.close();
    }
}

fn token(before: &str, is_continued: bool) -> Option<Token> {
    let start = before.ceil_char_boundary(before.len().saturating_sub(MAX_TOKEN_BYTES));
    if let Some(name) = before.strip_prefix(commands::SLASHES).filter(|_| start == 0 && !is_continued)
        && !name.contains(|c: char| c.is_whitespace() || c == '/')
    {
        return Some(Token { is_file: false, query: name.to_lowercase(), bytes: before.len() });
    }
    // Chinese puts no space before it, while `name@host` is an address and `@@` a mark in a diff.
    let begins = |at: &usize| !before[..*at].ends_with(|c: char| c.is_ascii_graphic() && !"([{".contains(c));
    let at = before[start..].rmatch_indices(['@', '＠']).map(|(at, _)| start + at).find(begins)?;
    let rest = &before[before.ceil_char_boundary(at + 1)..];
    let query = match rest.strip_prefix('"') {
        Some(quoted) => Some(quoted).filter(|quoted| !quoted.contains(['"', '\n'])),
        None => Some(rest).filter(|rest| !rest.contains(char::is_whitespace) && !rest.starts_with('@')),
    };
    Some(Token { is_file: true, query: query?.to_owned(), bytes: before.len() - at })
}

fn list_commands(app: &mut App) {
    let Some(Token { is_file: false, query, .. }) = &app.completion.token else { return };
    let ours = commands::all().filter_map(|command| Some((command.name?, String::from((command.about)()), true)));
    let hosts = commands::offers(app).map(|offer| match offer.kind {
        OfferKind::Skill => (offer.name.as_str(), strings::skill(&offer.description).into(), false),
        OfferKind::Command { takes_input, .. } => (offer.name.as_str(), commands::about(offer), !takes_input),
    });
    let mut found: Vec<_> = ours.chain(hosts).filter_map(|entry| Some((entry.0.find(query)?, entry))).collect();
    found.sort_by_key(|(at, (name, ..))| (name != query, *at > 0));
    let choice = |(at, (name, about, runs)): (usize, (&str, String, bool))| {
        let label = emphasised(&format!("/{name}"), |offset| (at + 1..at + 1 + query.len()).contains(&offset));
        Choice { text: format!("/{name} "), label, about, runs }
    };
    app.completion.choices = found.into_iter().map(choice).collect();
    app.completion.selected = app.completion.selected.min(app.completion.choices.len().saturating_sub(1));
}

fn search_files(app: &mut App) {
    let Some(token) = app.completion.token.clone().filter(|token| token.is_file && !app.completion.searching) else {
        return;
    };
    app.completion.searching = true;
    let folder = app.status().and_then(|status| status.folder.clone()).unwrap_or_else(|| app.folder.clone());
    app.call(Complete { folder, query: token.query.clone(), limit: MAX_FILES }, move |app, found| {
        app.completion.searching = false;
        let Some(current) = app.completion.token.as_ref().filter(|current| current.is_file) else { return };
        let is_stale = *current != token;
        app.completion.choices = found.unwrap_or_default().into_iter().filter_map(file_choice).collect();
        app.completion.selected = 0;
        if is_stale {
            search_files(app);
        }
    });
}

/// In the form that the host tells the agent to expect. It has none for a name with a quote or a control in it.
fn file_choice(Candidate { path, is_folder, matched }: Candidate) -> Option<Choice> {
    if path.contains(|c: char| c == '"' || c.is_control()) {
        return None;
    }
    let path = if is_folder && !path.ends_with('/') { path + "/" } else { path };
    let text = match (path.contains(char::is_whitespace), is_folder) {
        (false, false) => format!("@{path} "),
        (false, true) => format!("@{path}"),
        (true, false) => format!("@\"{path}\" "),
        (true, true) => format!("@\"{path}"),
    };
    Some(Choice {
        text,
        label: emphasised(&path, |offset| matched.contains(&(offset as u32))),
        about: String::new(),
        runs: false,
    })
}

fn emphasised(text: &str, is_matched: impl Fn(usize) -> bool) -> Line {
    let style = |offset| if is_matched(offset) { THEME.accent.bold() } else { PLAIN };
    text.char_indices()
        .fold(Line::default(), |line, (at, c)| line.with(sanitize::plain(c.encode_utf8(&mut [0; 4])), style(at)))
}

/// Handles the input if it is meant for the list.
pub fn takes(app: &mut App, input: &Input) -> bool {
    expire(app);
    let completion = &mut app.completion;
    let (Input::Key(key, action), Some(token), Some(choice)) =
        (input, &completion.token, completion.choices.get(completion.selected))
    else {
        return false;
    };
    let count = completion.choices.len();
    match action {
        Some(Action::Edit(Edit::Up)) => completion.selected = (completion.selected + count - 1) % count,
        Some(Action::Edit(Edit::Down)) => completion.selected = (completion.selected + 1) % count,
        Some(Action::Interrupt) => completion.close(),
        // What was typed in full is sent as it is.
        Some(Action::Send)
            if choice.text.trim_end().trim_start_matches(['@', '/', '"']).trim_end_matches('"') == token.query =>
        {
            return false;
        }
        _ if *action == Some(Action::Send) || *key == Code::Tab.into() => {
            // A bare slash, or letters from the middle of a name, are too little to run a command on.
            let is_start = !token.query.is_empty() && choice.text[1..].starts_with(&token.query);
            let runs = *action == Some(Action::Send) && choice.runs && (completion.selected > 0 || is_start);
            app.composer.complete(token.bytes, &choice.text);
            refresh(app);
            if runs {
                editing::act(app, Action::Send);
            }
        }
        _ => return false,
    }
    true
}

pub fn view(app: &App, width: usize, room: usize) -> Vec<Line> {
    let Completion { choices, selected, .. } = &app.completion;
    let visible = room.min(MAX_ROWS).min(choices.len());
    let first = selected.saturating_sub(visible / 2).min(choices.len() - visible);
    let column = choices.iter().map(|choice| choice.label.width()).max().unwrap_or(0).min(24) + 2;
    let row = |(index, Choice { label, about, .. }): (usize, &Choice)| {
        let mut row = Line::styled(if index == *selected { "▸ " } else { "  " }, THEME.accent).join(label.clone());
        if index == *selected {
            row.spans.iter_mut().for_each(|span| span.style = line::overlay(span.style, THEME.strong));
        }
        let gap = padded(" ", column.saturating_sub(label.width()));
        wrap::truncate(&row.with(gap, PLAIN).join(inert(about, THEME.muted)).trim_end(), width)
    };
    choices.iter().enumerate().skip(first).take(visible).map(row).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_list_opens_only_where_one_is_meant() {
        for (before, expected) in [
            ("/Sta", Some("sta")),
            ("、", Some("")),
            ("see @src/ma", Some("src/ma")),
            ("看看＠缓存", Some("缓存")),
            ("(@node_modules/@types/no", Some("node_modules/@types/no")),
            ("@\"my docs/re", Some("my docs/re")),
            ("@\"my docs/a.md\"", None),
            ("@src/main.rs and", None),
            ("me@example.com", None),
            ("@@long", None),
            ("/etc/ho", None),
            ("/goal ship", None),
        ] {
            assert_eq!(token(before, false).map(|token| token.query).as_deref(), expected, "{before}");
        }
        assert!(token("/sta", true).is_none());
    }
}
