//! Reviews in the terminal: one review's panel, its evidence, the inbox, and filling the composer.

mod evidence;
mod fill;
mod inbox;
mod list;
mod panel;
mod strings;
mod view;

use std::collections::HashMap;

use sotto_protocol::Result;
use sotto_protocol::review::{FollowReview, KeptReview, ReviewStatus, StartReview, WhichReply};
use sotto_protocol::session::SessionId;
use sotto_protocol::transcript::{Body, Entry};
use tokio_util::task::AbortOnDropHandle;

use self::panel::ReviewPanel;
use crate::app::App;
use crate::commands::{Command, bare};
use crate::reading::{self, Action};
use crate::style::Tone;

pub const COMMANDS: &[Command] = &[
    bare("review", Some('v'), strings::about_review, review_last_reply),
    bare("inbox", None, strings::about_inbox, inbox::open),
];

/// On the selected message in the transcript.
pub const ACTIONS: &[Action] = &[Action {
    key: 'v',
    label: strings::hint_review,
    applies: |entry| entry.done && matches!(entry.body, Body::Reply(_)),
    run: review_entry,
}];

#[derive(Default)]
pub struct State {
    /// The reviews that are followed to their end, whether or not a panel shows them.
    following: HashMap<String, AbortOnDropHandle<()>>,
}

/// Each time the engine is reached. Following again starts nothing.
pub fn connected(app: &mut App) {
    let ids: Vec<_> = app.review.following.keys().cloned().collect();
    ids.into_iter().for_each(|id| follow(app, id));
}

fn review_last_reply(app: &mut App) {
    match app.conversation.session.clone() {
        Some(session) => start(app, StartReview { session, reply: WhichReply::Last, reuse: true }),
        None => app.refuse(strings::no_reply_yet()),
    }
}

fn review_entry(app: &mut App, session: SessionId, entry: Entry) {
    reading::close(app);
    start(app, StartReview { session, reply: WhichReply::Entry(entry.id), reuse: true });
}

fn start(app: &mut App, request: StartReview) {
    ReviewPanel::default().open(app);
    app.call(request, |app, started| {
        match (started, app.panel_as::<ReviewPanel>().filter(|panel| panel.id.is_none())) {
            (Ok(id), panel) => {
                panel.into_iter().for_each(|panel| panel.id = Some(id.clone()));
                follow(app, id);
            }
            (Err(failure), panel) => {
                if panel.is_some() {
                    app.panel = None;
                }
                app.refuse(failure.message);
            }
        }
    });
}

fn follow(app: &mut App, id: String) {
    let (mailbox, key) = (app.mailbox.clone(), id.clone());
    let stream = app.stream(
        FollowReview { id: id.clone() },
        move |kept| mailbox.post(|app| show(app, kept)),
        move |app, end| ended(app, &key, end),
    );
    app.review.following.insert(id, AbortOnDropHandle::new(stream));
}

fn panel_of<'a>(app: &'a mut App, id: &str) -> Option<&'a mut ReviewPanel> {
    app.panel_as::<ReviewPanel>().filter(|panel| panel.id.as_deref() == Some(id))
}

fn show(app: &mut App, kept: KeptReview) {
    let mailbox = app.mailbox.clone();
    if let Some(panel) = panel_of(app, &kept.id) {
        panel.show(kept, &mailbox);
    }
}

fn ended(app: &mut App, id: &str, end: Result<KeptReview>) {
    if !end.as_ref().is_err_and(|failure| failure.is_disconnect()) {
        app.review.following.remove(id);
    }
    match (end, panel_of(app, id)) {
        (Ok(kept), Some(_)) => show(app, kept),
        (Ok(KeptReview { review, .. }), None) => {
            if let Some(review) = review {
                let tone = if review.status == ReviewStatus::Sound { Tone::Info } else { Tone::Warning };
                // If it was cut short before it had any result, `/review` would start another.
                let notice = if review.error.is_some() { strings::cut_short_unseen } else { strings::ended_unseen };
                app.note(tone, &notice(&review.summary));
            }
        }
        (Err(failure), Some(panel)) => panel.trouble = Some(failure.message),
        (Err(failure), None) if failure.is_disconnect() => {}
        (Err(failure), None) => app.note(Tone::Error, &failure.message),
    }
}
