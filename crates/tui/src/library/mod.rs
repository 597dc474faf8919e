//! Choosing the session to be in, and naming and putting away this one.

mod picker;
pub mod strings;
pub mod view;

use picker::{Mode, Picker};
use sotto_protocol::library::{ArchiveSession, RenameSession};

use crate::app::App;
use crate::commands::{Command, bare, slash};
use crate::panels::Field;
use crate::strings as common;
use crate::style::Tone;
use crate::{conversation, outbox};

pub const COMMANDS: &[Command] = &[
    bare("new", None, strings::about_new, |app| conversation::leave(app, start_new)),
    slash("resume", None, strings::about_resume, |app, text| Picker::open(app, Mode::Resume, text)),
    slash("search", None, strings::about_search, |app, text| Picker::open(app, Mode::Search, text)),
    slash("rename", None, strings::about_rename, rename),
    bare("fork", None, strings::about_fork, |app| conversation::leave(app, conversation::fork)),
    bare("archive", None, strings::about_archive, |app| conversation::leave(app, archive)),
];

/// Starts with the picker. A prompt from the command line waits for the choice.
pub fn pick(app: &mut App) {
    app.conversation.opening = true;
    Picker::open(app, Mode::Start, "");
}

fn start_new(app: &mut App) {
    // What waits was meant for the session being left.
    outbox::take_back(app);
    conversation::start_new(app);
    app.note(Tone::Info, &strings::new_session());
}

fn rename(app: &mut App, title: &str) {
    let Some(session) = app.conversation.session.clone() else { return app.refuse(common::no_session()) };
    if title.is_empty() {
        let now = app.status().and_then(|status| status.title.as_ref()).map(strings::current_title);
        return Field::new(strings::new_title(), now.unwrap_or_default(), |app, title| rename(app, &title)).open(app);
    }
    app.call(RenameSession { session, title: title.to_owned() }, |app, saved| match saved {
        Ok(title) => app.note(Tone::Info, &strings::renamed(title)),
        Err(failure) => app.note(Tone::Error, &strings::not_renamed(&failure.message)),
    });
}

fn archive(app: &mut App) {
    let Some(session) = app.conversation.session.clone() else { return app.refuse(common::no_session()) };
    // What is sent meanwhile belongs to the next session.
    app.conversation.opening = true;
    app.call(ArchiveSession { session }, |app, outcome| {
        app.conversation.opening = false;
        match outcome {
            Ok(()) => {
                conversation::start_new(app);
                app.note(Tone::Info, &strings::archived_it());
                outbox::pump(app);
            }
            Err(failure) => {
                outbox::take_back(app);
                app.note(Tone::Error, &strings::not_archived(&failure.message));
            }
        }
    });
}
