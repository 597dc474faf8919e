//! What keys do in the composer.

use std::io::{self, Write};
use std::process::Command;

use sotto_protocol::session::Interrupt;
use sotto_term::composer::Edit;
use sotto_term::input::Code;

use crate::app::App;
use crate::commands::{self, Intent};
use crate::keymap::{Action, Input};
use crate::{conversation, drafts, outbox, strings, views};

pub fn input(app: &mut App, input: Input) {
    let about_to_quit = std::mem::take(&mut app.about_to_quit);
    match input {
        Input::Text(text) => app.composer.insert(&text),
        Input::Paste(text) => app.composer.paste(&text),
        Input::Key(_, Some(Action::Clear | Action::Quit)) if about_to_quit => {
            conversation::leave(app, conversation::quit)
        }
        Input::Key(_, Some(action)) => act(app, action),
        Input::Key(key, None) if key == Code::Tab.into() => commands::complete(app),
        Input::Key(_, None) => {}
    }
}

pub fn act(app: &mut App, action: Action) {
    match action {
        Action::Send => submit(app),
        Action::Palette => commands::palette(app),
        Action::Interrupt => drop(interrupt(app)),
        Action::Clear => clear(app),
        Action::Quit if app.composer.is_empty() => conversation::leave(app, conversation::quit),
        Action::Quit => drop(app.composer.apply(Edit::Delete)),
        Action::Suspend => app.suspend(),
        Action::SearchHistory => drafts::search(app),
        Action::Editor => open_editor(app),
        Action::Rewrite => views::rewrite::start(app),
        Action::Transcript => crate::reading::open(app),
        Action::TogglePlan => crate::controls::toggle_plan(app),
        Action::Steer | Action::PasteImage => {}
        Action::Edit(edit) if app.composer.apply(edit) => {}
        Action::Edit(Edit::Up) => drafts::older(app),
        Action::Edit(Edit::Down) => drafts::newer(app),
        Action::Edit(_) => {}
    }
}

fn submit(app: &mut App) {
    app.load_settings();
    let (draft, text) = (app.composer.draft(), app.composer.text());
    match commands::interpret(&text) {
        Intent::Nothing => {}
        Intent::Unknown(why) => app.refuse(why),
        Intent::Rewrite(rest) => {
            app.composer.replace(draft.with_text(rest));
            views::rewrite::start(app);
        }
        Intent::Command(command, argument) => {
            drafts::put_away(app);
            (command.run)(app, argument);
        }
        Intent::Prompt => {
            app.rewrite = None;
            drafts::put_away(app);
            outbox::send(app, draft);
        }
    }
}

/// Stops the nearest thing in progress, and says whether there was one.
fn interrupt(app: &mut App) -> bool {
    if views::rewrite::dismiss(app) {
        return true;
    }
    match app.conversation.session.clone().filter(|_| app.is_running()) {
        Some(session) => app.ask(Interrupt { session }),
        None if app.outbox.is_waiting() => outbox::take_back(app),
        None => return false,
    }
    true
}

fn clear(app: &mut App) {
    if app.rewrite.as_ref().is_some_and(|rewrite| rewrite.is_running()) || app.composer.is_empty() {
        app.about_to_quit = !interrupt(app);
    } else {
        drafts::put_away(app);
        app.inform(strings::draft_set_aside(app.keymap.name(Action::Edit(Edit::Up))));
    }
}

fn open_editor(app: &mut App) {
    app.save_drafts();
    let (draft, folder) = (app.composer.draft(), app.data_dir.clone());
    match app.display.lend(|| edit_elsewhere(&draft.text(), &folder)).flatten() {
        Ok(text) => app
            .composer
            .replace(draft.with_text(text.trim_start_matches('\u{feff}').replace("\r\n", "\n").trim_end_matches('\n'))),
        Err(error) => app.refuse(strings::editor_failed(error)),
    }
}

fn edit_elsewhere(text: &str, folder: &std::path::Path) -> io::Result<String> {
    let mut file = tempfile::Builder::new().prefix("draft-").suffix(".md").tempfile_in(folder)?;
    file.write_all(text.as_bytes())?;
    // As for Git, the variable is a command line, and the file's name is one more argument.
    let status =
        Command::new("sh").args(["-c", r#"eval "${VISUAL:-${EDITOR:-vi}}" '"$1"'"#, "sh"]).arg(file.path()).status()?;
    if !status.success() {
        return Err(io::Error::other(status.to_string()));
    }
    // What could not be read is still the user's work.
    std::fs::read_to_string(file.path()).map_err(|error| {
        file.disable_cleanup(true);
        io::Error::other(format!("{}: {error}", file.path().display()))
    })
}
