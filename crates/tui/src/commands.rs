//! Slash commands and the palette, from one table.

use std::path::Path;

use sotto_i18n::Text;
use sotto_protocol::session::{ListOffers, Offer};
use sotto_term::composer::Edit;

use crate::app::App;
use crate::keymap::Action;
use crate::panels::{Item, Menu};
use crate::{
    branches, btw, clarify, controls, conversation, editing, explain, images, library, queue, reading, review, rewrite,
    strings, views, web,
};

pub struct Command {
    /// Typed after a slash.
    pub name: Option<&'static str>,
    /// Pressed in the palette.
    pub key: Option<char>,
    pub about: fn() -> Text,
    pub run: Run,
}

#[derive(Clone, Copy)]
pub enum Run {
    Bare(fn(&mut App)),
    WithArgument(fn(&mut App, &str)),
}

impl Run {
    pub fn with(self, app: &mut App, argument: &str) {
        match self {
            Self::Bare(run) => run(app),
            Self::WithArgument(run) => run(app, argument),
        }
    }
}

pub const fn slash(name: &'static str, key: Option<char>, about: fn() -> Text, run: fn(&mut App, &str)) -> Command {
    Command { name: Some(name), key, about, run: Run::WithArgument(run) }
}

/// A command that takes no argument. Given one, it is refused, so that what was typed is not thrown away.
pub const fn bare(name: &'static str, key: Option<char>, about: fn() -> Text, run: fn(&mut App)) -> Command {
    Command { name: Some(name), key, about, run: Run::Bare(run) }
}

const fn action(key: char, about: fn() -> Text, run: fn(&mut App)) -> Command {
    Command { name: None, key: Some(key), about, run: Run::Bare(run) }
}

const LOGIN: &str = "login";
const ATTACH: &str = "attach";

pub fn all() -> impl Iterator<Item = &'static Command> {
    [
        rewrite::COMMANDS,
        CORE,
        clarify::COMMANDS,
        btw::COMMANDS,
        branches::COMMANDS,
        review::COMMANDS,
        explain::COMMANDS,
        crate::jev::COMMANDS,
        web::COMMANDS,
        library::COMMANDS,
        controls::COMMANDS,
        reading::COMMANDS,
    ]
    .into_iter()
    .flatten()
}

const CORE: &[Command] = &[
    action('e', strings::about_editor, |app| editing::act(app, Action::Editor)),
    action('h', strings::about_history, |app| editing::act(app, Action::SearchHistory)),
    action('p', strings::about_expand, |app| editing::act(app, Action::Edit(Edit::ExpandChip))),
    action('u', strings::about_undo, |app| editing::act(app, Action::Edit(Edit::Undo))),
    action('y', strings::about_redo, |app| editing::act(app, Action::Edit(Edit::Redo))),
    bare("queue", Some('w'), strings::about_queue, queue::open),
    bare(ATTACH, Some('i'), strings::about_attach, images::from_clipboard),
    bare("status", Some('s'), strings::about_status, views::usage::open),
    bare(LOGIN, None, strings::about_login, views::login::open),
    bare("help", Some('?'), strings::about_help, views::help::open),
    bare("detach", None, strings::about_detach, conversation::detach),
    bare("quit", Some('q'), strings::about_quit, |app| conversation::leave(app, conversation::quit)),
];

/// A Chinese input method types one of the last two for the slash key.
pub const SLASHES: [char; 3] = ['/', '／', '、'];

/// What Enter means for a draft.
pub enum Intent<'a> {
    Nothing,
    Prompt,
    /// The draft without its `/rewrite`.
    Rewrite(&'a str),
    /// The draft without its `/clarify`.
    Clarify(&'a str),
    Command(&'static Command, &'a str),
    /// A key, which must not reach the history.
    Key(&'a str),
    /// Paths of images.
    Attach(&'a str),
    /// A name that is not ours, and the line with a plain slash. The host may know it.
    Other(&'a str, String),
}

pub fn interpret(text: &str) -> Intent<'_> {
    let trimmed = text.trim();
    if trimmed.is_empty() {
        return Intent::Nothing;
    }
    let line = trimmed.strip_prefix(SLASHES);
    let (name, argument) = line.map_or(("", ""), |line| line.split_once(char::is_whitespace).unwrap_or((line, "")));
    let command = all().find(|command| command.name.is_some_and(|known| known.eq_ignore_ascii_case(name)));
    // At the end of another command's argument they are words.
    if command.is_none_or(|command| matches!(command.name, Some(rewrite::NAME | clarify::NAME))) {
        if let Some(rest) = before_trailing(rewrite::NAME, text) {
            return Intent::Rewrite(rest);
        }
        if let Some(rest) = before_trailing(clarify::NAME, text) {
            return Intent::Clarify(rest);
        }
    }
    match command {
        None if line.is_none() => Intent::Prompt,
        Some(Command { name: Some(rewrite::NAME), .. }) => Intent::Rewrite(argument.trim_start()),
        Some(Command { name: Some(clarify::NAME), .. }) => Intent::Clarify(argument),
        Some(Command { name: Some(LOGIN), .. }) if !argument.is_empty() => Intent::Key(argument.trim()),
        Some(Command { name: Some(ATTACH), .. }) => Intent::Attach(argument.trim()),
        Some(command) => Intent::Command(command, argument.trim()),
        // Pasted code starts with `//` or `/*`.
        None if name.contains(['/', '.', '*']) || (trimmed.starts_with('、') && !name.is_ascii()) => Intent::Prompt,
        None => Intent::Other(name, format!("/{name} {}", argument.trim()).trim_end().to_owned()),
    }
}

/// What comes before the command `name`, if the text ends with it.
fn before_trailing<'a>(name: &str, text: &'a str) -> Option<&'a str> {
    let text = text.trim_end();
    let (rest, last) = text.split_at_checked(text.len().checked_sub(name.len())?)?;
    let rest = rest.strip_suffix(['/', '／']).filter(|_| last.eq_ignore_ascii_case(name))?;
    // Chinese puts no space before it, while `src/rewrite` is a path.
    (!rest.ends_with(|c: char| c.is_ascii_graphic())).then(|| rest.trim_end())
}

/// Whether a name that no command has is a folder at the root, as in `/tmp满了`.
pub fn is_root_folder(name: &str) -> bool {
    let word = name.split(|c: char| !c.is_ascii()).next().unwrap_or(name);
    !word.is_empty() && Path::new("/").join(word).exists()
}

pub fn unknown(app: &App, typed: &str) -> Text {
    let near = |name: &&str| name.starts_with(typed) || strsim::damerau_levenshtein(name, typed) <= 2;
    let names = all().filter_map(|command| command.name).chain(offers(app).map(|offer| offer.name.as_str()));
    let names = names.filter(|_| (1..32).contains(&typed.len()));
    let similar: Vec<_> = names.filter(near).take(5).map(|name| format!("/{name}")).collect();
    let typed: String = typed.chars().take(40).collect();
    if similar.is_empty() { strings::no_such_command(typed) } else { strings::did_you_mean(typed, similar.join(", ")) }
}

/// The host's commands and skills as last read, less those that one of ours stands in for.
pub fn offers(app: &App) -> impl Iterator<Item = &Offer> {
    app.offers.iter().filter(|offer| all().all(|ours| ours.name != Some(&offer.name)))
}

/// They depend on the session's preset and on files in its folder, so they are read whenever they are about to be used.
pub fn with_fresh_offers(app: &mut App, then: impl FnOnce(&mut App) + Send + 'static) {
    app.call(ListOffers { session: app.conversation.session.clone(), folder: app.folder.clone() }, |app, offers| {
        match offers {
            Ok(offers) => {
                app.offers = offers;
                then(app);
            }
            Err(failure) => app.refuse(failure.message),
        }
    });
}

/// The host describes its commands in English only.
pub fn about(offer: &Offer) -> String {
    match offer.name.as_str() {
        "compact" => strings::about_compact().into(),
        "goal" => strings::about_goal().into(),
        "plan" => strings::about_plan().into(),
        _ => offer.description.clone(),
    }
}

pub fn palette(app: &mut App) {
    let item = |command: &'static Command| {
        Some(Item::new((command.about)(), |app| command.run.with(app, "")).key(command.key?))
    };
    Menu::new(strings::actions(), all().filter_map(item).collect()).open(app);
}

#[cfg(test)]
mod tests {
    use super::*;

    fn meaning(text: &str) -> String {
        match interpret(text) {
            Intent::Nothing => "nothing".into(),
            Intent::Prompt => "prompt".into(),
            Intent::Rewrite(rest) => format!("rewrite {rest}"),
            Intent::Clarify(seed) => format!("clarify {seed}"),
            Intent::Command(command, argument) => format!("{} {argument}", command.name.unwrap()),
            Intent::Key(key) => format!("key {key}"),
            Intent::Attach(paths) => format!("attach {paths}"),
            Intent::Other(name, _) if is_root_folder(name) => "prompt".into(),
            Intent::Other(_, line) => format!("host {line}"),
        }
    }

    #[test]
    fn drafts_mean_what_their_writer_meant() {
        for (text, expected) in [
            (" \n\u{3000}", "nothing"),
            ("fix it /rewrite ", "rewrite fix it"),
            ("为啥这么慢？/rewrite", "rewrite 为啥这么慢？"),
            ("/rewrite fix it", "rewrite fix it"),
            ("look at src/rewrite", "prompt"),
            ("look at ./rewrite", "prompt"),
            ("/clarify", "clarify "),
            ("、Clarify add an export\nfor admins", "clarify add an export\nfor admins"),
            ("add an export\n/CLARIFY\n", "clarify add an export"),
            ("加个导出／clarify", "clarify 加个导出"),
            ("/clarify this /clarify", "clarify /clarify this"),
            ("/btw what is /clarify", "btw what is /clarify"),
            ("does /clarify work?", "prompt"),
            ("see src/clarify", "prompt"),
            ("、status", "status "),
            ("／goal\u{3000}上线", "host /goal 上线"),
            ("/Attach my shot.png", "attach my shot.png"),
            ("/login sk-1", "key sk-1"),
            ("/etc/hosts is wrong", "prompt"),
            ("/tmp满了", "prompt"),
            ("// why is this here?", "prompt"),
            ("、然后呢", "prompt"),
        ] {
            assert_eq!(meaning(text), expected, "{text}");
        }
    }
}
