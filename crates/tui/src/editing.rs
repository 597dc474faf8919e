//! What keys do in the composer.

use std::io::{self, Write};

use sotto_protocol::session::{Interrupt, OfferKind};
use sotto_term::composer::{Draft, Edit};
use sotto_term::input::Code;

use crate::app::App;
use crate::commands::{self, Intent, Run};
use crate::keymap::{Action, Input};
use crate::{completion, controls, conversation, drafts, images, outbox, reading, rewrite, strings, views};

pub fn input(app: &mut App, input: Input) {
    let about_to_quit = std::mem::take(&mut app.about_to_quit);
    let escaped = std::mem::take(&mut app.branches.escaped);
    // Only writing opens a list: a recalled or pasted draft that happens to end in a path does not.
    let writes = matches!(input, Input::Text(_))
        || matches!(input.action(), Some(Action::Edit(Edit::Backspace | Edit::DeleteWordBack)));
    let asks = matches!(input, Input::Key(key, None) if key == Code::Tab.into());
    match input {
        Input::Text(text) => app.composer.insert(&text),
        Input::Paste(text) if images::take_paste(app, &text) => {}
        Input::Paste(text) => app.composer.paste(&text),
        Input::Key(_, Some(Action::Clear | Action::Quit)) if about_to_quit => {
            conversation::leave(app, conversation::quit)
        }
        Input::Key(_, Some(Action::Interrupt)) if interrupt(app) => {}
        Input::Key(_, Some(Action::Interrupt)) => crate::branches::escape(app, escaped),
        // Two quick presses arrive as one key.
        Input::Key(key, None) if key.code == Code::Esc && key.modifiers.alt => {
            if !interrupt(app) {
                crate::branches::escape(app, true);
            }
        }
        Input::Key(_, Some(action)) => act(app, action),
        Input::Key(_, None) => {}
    }
    if writes || asks { completion::refresh(app) } else { app.completion.close() }
}

pub fn act(app: &mut App, action: Action) {
    match action {
        Action::Send => submit(app, false),
        Action::Steer => submit(app, true),
        Action::Palette => commands::palette(app),
        Action::Interrupt => drop(interrupt(app)),
        Action::Clear => clear(app),
        Action::Quit if app.composer.is_empty() => conversation::leave(app, conversation::quit),
        Action::Quit => drop(app.composer.apply(Edit::Delete)),
        Action::Suspend => app.suspend(),
        Action::SearchHistory => drafts::search(app),
        Action::Editor => open_editor(app),
        Action::Rewrite => rewrite::start(app),
        Action::Transcript => reading::open(app),
        Action::TogglePlan => controls::toggle_plan(app),
        Action::PasteImage => images::from_clipboard(app),
        Action::Edit(edit) if app.composer.apply(edit) => {}
        Action::Edit(Edit::Up) => drafts::older(app),
        Action::Edit(Edit::Down) => drafts::newer(app),
        Action::Edit(_) => {}
    }
}

fn submit(app: &mut App, steer: bool) {
    app.load_settings();
    app.completion.close();
    let (draft, text) = (app.composer.draft(), app.composer.text());
    let attached = draft.with_text("");
    match commands::interpret(&text) {
        Intent::Nothing if attached.is_empty() => {}
        Intent::Nothing | Intent::Prompt => send(app, steer),
        Intent::Rewrite(rest) => {
            app.composer.replace(draft.with_text(rest));
            rewrite::start(app);
        }
        Intent::Clarify(seed) => crate::clarify::start(app, seed),
        // The path was dropped or pasted after the command, and is attached already.
        Intent::Attach("") if !attached.is_empty() => app.composer.replace(attached),
        Intent::Attach(paths) => {
            app.composer.replace(attached);
            if !images::command(app, paths) {
                app.composer.replace(draft);
            }
        }
        Intent::Key(key) => {
            app.composer.replace(attached);
            views::login::ask_deepseek_key(app, key);
        }
        Intent::Command(commands::Command { name, run: Run::Bare(_), .. }, argument) if !argument.is_empty() => {
            app.refuse(strings::takes_no_argument(name.unwrap_or_default()));
        }
        Intent::Command(command, argument) => {
            // The images wait for the message that they belong to, perhaps after a change of model.
            app.composer.replace(text.as_str().into());
            drafts::put_away(app);
            app.composer.replace(Draft::joined(vec![attached, app.composer.draft()], ""));
            command.run.with(app, argument);
        }
        Intent::Other(name, line) => {
            let (name, revision) = (name.to_owned(), app.composer.revision());
            if commands::offers(app).any(|offer| offer.name == name) {
                return submit_to_host(app, &name, &line, steer);
            }
            commands::with_fresh_offers(app, move |app| {
                if app.composer.revision() == revision {
                    submit_to_host(app, &name, &line, steer);
                }
            });
        }
    }
}

fn submit_to_host(app: &mut App, name: &str, line: &str, steer: bool) {
    let draft = app.composer.draft().with_text(line);
    let kind = commands::offers(app).find(|offer| offer.name == name).map(|offer| offer.kind);
    match kind {
        Some(OfferKind::Command { takes_images: false, .. }) if draft.attachments().next().is_some() => {
            app.refuse(strings::command_takes_no_images(name));
        }
        Some(OfferKind::Command { .. }) => {
            drafts::put_away(app);
            outbox::run_command(app, draft);
        }
        Some(OfferKind::Skill) => {
            app.composer.replace(draft);
            send(app, steer);
        }
        None if commands::is_root_folder(name) => send(app, steer),
        None => app.refuse(commands::unknown(app, name)),
    }
}

fn send(app: &mut App, steer: bool) {
    let draft = app.composer.draft();
    app.rewrite = None;
    drafts::put_away(app);
    outbox::send(app, draft, steer && app.is_running());
}

/// Stops the nearest thing in progress, and says whether there was one.
fn interrupt(app: &mut App) -> bool {
    if rewrite::dismiss(app) {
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
    // On Windows some editors cannot save a file that is open elsewhere.
    let mut file = file.into_temp_path();
    let status = sotto_os::console::edit(&file)?;
    if !status.success() {
        return Err(io::Error::other(status.to_string()));
    }
    // What could not be read is still the user's work.
    std::fs::read_to_string(&file).map_err(|error| {
        file.disable_cleanup(true);
        io::Error::other(format!("{}: {error}", file.display()))
    })
}
