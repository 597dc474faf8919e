//! Offering a branch's files when it is opened, and undoing a restore.

use sotto_i18n::Text;
use sotto_protocol::branches::{FILES_CHANGED, FilePreview, OpenBranch, PreviewRestore, RestoreFiles, RestoreTarget};
use sotto_protocol::session::SessionId;

use super::{changes, step, strings};
use crate::app::App;
use crate::conversation;
use crate::panels::{Item, Menu};
use crate::style::Tone;

pub fn undo(app: &mut App, session: SessionId, back: u32) {
    offer(app, RestoreTarget::Undo { session, back });
}

pub fn open_branch(app: &mut App, request: OpenBranch) {
    conversation::leave(app, move |app| {
        let target = RestoreTarget::Branch(request.session.clone());
        conversation::open(app, request, |app| {
            app.note(Tone::Info, &strings::opened());
            offer(app, target);
        });
    });
}

/// What to know before choosing to restore.
pub fn caution(preview: &FilePreview) -> Text {
    if preview.foreign > 0 { strings::overwrites_others(preview.foreign) } else { strings::can_be_undone() }
}

fn offer(app: &mut App, target: RestoreTarget) {
    let is_undo = matches!(target, RestoreTarget::Undo { .. });
    step(app, PreviewRestore { target: target.clone() }, move |app, preview| match preview {
        Ok(Some(preview)) => {
            let title = if is_undo { strings::before_the_restore() } else { strings::branch_files() };
            changes::print(app, title, preview, |app, preview| {
                if preview.files.is_empty() {
                    return app.refuse(strings::blocked());
                }
                let (caution, request) =
                    (caution(&preview), RestoreFiles { target, token: preview.token, force: true });
                let restore = Item::new(strings::restore(), |app| restore(app, request)).note(caution);
                Menu::new(strings::what_of_the_files(), vec![Item::new(strings::keep(), |_| {}), restore]).open(app);
            });
        }
        Ok(None) if is_undo => app.inform(strings::nothing_differs()),
        Ok(None) => {}
        Err(failure) => app.refuse(failure.message),
    });
}

fn restore(app: &mut App, request: RestoreFiles) {
    let target = request.target.clone();
    app.call(request, |app, restored| match restored {
        Ok(files) => app.note(Tone::Info, &strings::restored(files)),
        Err(failure) => {
            app.note(Tone::Error, &failure.message);
            if failure.code == FILES_CHANGED {
                offer(app, target);
            }
        }
    });
}
