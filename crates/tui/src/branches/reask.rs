//! From choosing a message to being in its branch: edit it, check the files, decide on them, send.

use sotto_i18n::Text;
use sotto_protocol::Failure;
use sotto_protocol::branches::{
    AskedQuestion, CheckReask, FILES_CHANGED, FileChoice, FilePreview, ReadAskedQuestion, Reask, WhichQuestion,
};
use sotto_protocol::session::SessionId;

use super::{changes, restore, step, strings};
use crate::app::App;
use crate::panels::{Field, Item, Menu};
use crate::style::Tone;
use crate::{conversation, drafts};

pub enum How {
    /// Starting from this text in place of the message's own.
    Edit(Option<String>),
    Retry,
}

#[derive(Clone)]
struct Asking {
    session: SessionId,
    seq: u64,
    turn: usize,
    attachments: Vec<String>,
    edited: Option<String>,
}

pub fn start(app: &mut App, session: SessionId, which: WhichQuestion, how: How) {
    app.panel = None;
    step(app, ReadAskedQuestion { session: session.clone(), which }, move |app, found| {
        let AskedQuestion { seq, turn, text, attachments, caveat } = match found {
            Ok(question) => question,
            Err(failure) => return app.refuse(failure.message),
        };
        caveat.inspect(|caveat| app.note(Tone::Warning, caveat));
        let asking = Asking { session, seq, turn, attachments, edited: None };
        match how {
            How::Edit(given) => edit(app, Asking { edited: Some(given.unwrap_or(text)), ..asking }),
            How::Retry => check(app, asking),
        }
    });
}

fn edit(app: &mut App, asking: Asking) {
    let Some(text) = asking.edited.clone() else { return };
    let help = match &asking.attachments[..] {
        [] => strings::editing_help(),
        names => strings::editing_help_with(names.join(", ").replace(char::is_control, "?")),
    };
    let field = Field::new(strings::editing(asking.turn), help, move |app, text| {
        // Whatever becomes of it from here, Up finds it.
        drafts::keep(app, text.as_str().into());
        check(app, Asking { edited: Some(text), ..asking });
    });
    field.prose().holding(&text).open(app);
}

fn check(app: &mut App, asking: Asking) {
    app.inform(strings::checking());
    step(app, CheckReask { session: asking.session.clone(), seq: asking.seq }, |app, checked| match checked {
        Ok(None) => send(app, asking, FileChoice::NothingDiffered),
        Ok(Some(preview)) => {
            changes::print(app, strings::since_turn(asking.turn), preview, |app, preview| decide(app, asking, preview));
        }
        Err(failure) => refused(app, asking, failure),
    });
}

/// Backing out is selected, so that an Enter too many changes nothing.
fn decide(app: &mut App, asking: Asking, preview: FilePreview) {
    let choice = |label: Text, files: FileChoice| {
        let asking = asking.clone();
        Item::new(label, move |app| send(app, asking, files))
    };
    let restoring = (!preview.files.is_empty()).then(|| {
        let files = FileChoice::Restore { token: preview.token.clone(), force: true };
        choice(strings::restore_and_send(), files).note(restore::caution(&preview))
    });
    let keep = if preview.note.is_some() { strings::keep_and_send() } else { strings::send_anyway() };
    let keeping = choice(keep, FileChoice::Keep { note: preview.note });
    let back = Item::new(if asking.edited.is_some() { strings::back_to_editing() } else { strings::cancel() }, |app| {
        edit(app, asking)
    });
    Menu::new(strings::what_of_the_files(), [back].into_iter().chain(restoring).chain([keeping]).collect()).open(app);
}

fn send(app: &mut App, asking: Asking, files: FileChoice) {
    conversation::leave(app, move |app| {
        let Asking { session, seq, turn, edited, .. } = asking.clone();
        let entered = if edited.is_some() { strings::edited(turn) } else { strings::retried(turn) };
        app.inform(strings::branching());
        let request = Reask { session, seq, edited, files, in_browser: false };
        conversation::open_with(
            app,
            request,
            |sent| sent.session.clone(),
            move |app, sent| {
                app.flash = None;
                match sent {
                    Ok(sent) => {
                        if sent.restored > 0 {
                            app.note(Tone::Info, &strings::restored(sent.restored));
                        }
                        app.note(Tone::Info, &entered);
                    }
                    Err(failure) if failure.code == FILES_CHANGED => {
                        app.note(Tone::Warning, &failure.message);
                        check(app, asking);
                    }
                    Err(failure) => refused(app, asking, failure),
                }
            },
        );
    });
}

fn refused(app: &mut App, asking: Asking, failure: Failure) {
    edit(app, asking);
    app.refuse(failure.message);
}
