//! Editing or retrying a sent message, the tree of answers, and putting files back.

mod changes;
mod reader;
mod reask;
mod restore;
mod strings;
mod tree;
mod tree_view;

use sotto_protocol::branches::{BranchNode, CheckpointNotice, ReadBranchTree, WatchCheckpointNotices, WhichQuestion};
use sotto_protocol::session::SessionId;
use sotto_protocol::transcript::{Body, Entry};
use sotto_protocol::{Method, Result};
use tokio_util::task::AbortOnDropHandle;

use self::reask::How;
use crate::app::App;
use crate::commands::{Command, bare, slash};
use crate::panels::{Item, Menu};
use crate::reading::{self, Action};
use crate::style::Tone;
use crate::{keymap, plain};

/// How many of the newest messages Esc Esc lists.
const MAX_OFFERED: usize = 500;

pub const COMMANDS: &[Command] = &[
    slash("edit", None, strings::about_edit, edit),
    slash("retry", None, strings::about_retry, retry),
    bare("tree", Some('t'), strings::about_tree, |app| in_session(app, |app, session| tree::open(app, session, None))),
    slash("undo-restore", None, strings::about_undo, undo),
];

/// On the selected message in the transcript.
pub const ACTIONS: &[Action] = &[
    Action {
        key: 'e',
        label: strings::hint_edit,
        applies: |entry| matches!(entry.body, Body::Prompt { .. }),
        run: |app, session, entry| {
            reading::close(app);
            reask::start(app, session, WhichQuestion::Entry(entry.id), How::Edit(None));
        },
    },
    Action {
        key: 'r',
        label: strings::hint_retry,
        applies: is_said,
        run: |app, session, entry| {
            reading::close(app);
            reask::start(app, session, WhichQuestion::Before(entry.id), How::Retry);
        },
    },
    Action {
        key: 'a',
        label: strings::hint_answers,
        applies: is_said,
        run: |app, session, entry| {
            reading::close(app);
            tree::open(app, session, Some(entry.id));
        },
    },
];

#[derive(Default)]
pub struct State {
    /// The last key was an Esc with nothing to interrupt.
    pub escaped: bool,
    /// The step of asking again or restoring that is under way. A new one takes its place.
    pending: Option<AbortOnDropHandle<()>>,
}

/// Each time the engine is reached.
pub fn connected(app: &mut App) {
    let mailbox = app.mailbox.clone();
    let tell = move |notice: CheckpointNotice| {
        mailbox.post(move |app| {
            if notice.session.is_none() || app.conversation.session == notice.session {
                app.note(Tone::Warning, &notice.message);
            }
        });
    };
    app.stream(WatchCheckpointNotices {}, tell, |_, _| {});
}

/// Twice in a row, it lists the messages to edit.
pub fn escape(app: &mut App, again: bool) {
    let Some(session) = app.conversation.session.clone().filter(|_| !plain::is_on()) else { return };
    if app.branches.pending.take().is_some_and(|pending| !pending.is_finished()) {
        return app.inform(strings::cancelled());
    }
    if !again {
        app.branches.escaped = true;
        return app.inform(strings::escape_again(app.keymap.name(keymap::Action::Interrupt)));
    }
    step(app, ReadBranchTree { session: session.clone(), full: false, most: Some(MAX_OFFERED) }, move |app, tree| {
        let item = |node: BranchNode| {
            let (session, which) = (session.clone(), WhichQuestion::Seq(node.question.seq));
            let item =
                Item::new(one_line(&node.question.text), move |app| reask::start(app, session, which, How::Edit(None)));
            Some(item.note(strings::turn(node.turn?)))
        };
        match tree {
            Ok(tree) => {
                Menu::new(strings::which_to_edit(), tree.nodes.into_iter().filter_map(item).collect()).open(app)
            }
            Err(failure) => app.refuse(failure.message),
        }
    });
}

/// Anything but a turn's number is the new text for the last one.
fn edit(app: &mut App, argument: &str) {
    let (which, text) =
        which_turn(argument).map_or((WhichQuestion::Last, Some(argument.to_owned())), |which| (which, None));
    in_session(app, |app, session| reask::start(app, session, which, How::Edit(text)));
}

fn retry(app: &mut App, argument: &str) {
    match which_turn(argument) {
        Some(which) => in_session(app, |app, session| reask::start(app, session, which, How::Retry)),
        None => app.refuse(strings::takes_a_number("retry")),
    }
}

fn undo(app: &mut App, argument: &str) {
    match if argument.is_empty() { Some(1) } else { number(argument) } {
        Some(back) => in_session(app, |app, session| restore::undo(app, session, back as u32)),
        None => app.refuse(strings::takes_a_number("undo-restore")),
    }
}

fn which_turn(argument: &str) -> Option<WhichQuestion> {
    if argument.is_empty() { Some(WhichQuestion::Last) } else { number(argument).map(WhichQuestion::Turn) }
}

/// From 1, in digits of either width.
fn number(text: &str) -> Option<usize> {
    match plain::chosen(text, u32::MAX as usize)?[..] {
        [index] => Some(index + 1),
        _ => None,
    }
}

fn in_session(app: &mut App, then: impl FnOnce(&mut App, SessionId)) {
    match app.conversation.session.clone() {
        Some(session) => then(app, session),
        None => app.refuse(crate::strings::no_session()),
    }
}

/// A request that changes nothing, so that Esc or a change of session may drop it.
fn step<M: Method>(app: &mut App, request: M, then: impl FnOnce(&mut App, Result<M::Result>) + Send + 'static) {
    let from = app.conversation.session.clone();
    let pending = app.call(request, move |app, outcome| {
        if app.conversation.session == from {
            app.flash = None;
            then(app, outcome);
        }
    });
    app.branches.pending = Some(AbortOnDropHandle::new(pending));
}

fn is_said(entry: &Entry) -> bool {
    matches!(entry.body, Body::Prompt { .. } | Body::Reply(_))
}

fn one_line(text: &str) -> String {
    text[..text.floor_char_boundary(1_000)].split_whitespace().collect::<Vec<_>>().join(" ")
}
