//! Prompts between Enter and the transcript. They wait for the host, go one at a time, and come back if refused.

use sotto_protocol::session::{self, Create, Prompt, Queued, RunCommand};
use sotto_protocol::transcript::Ending;
use sotto_protocol::{Failure, MAX_PROMPT_BYTES, Result};
use sotto_term::composer::Draft;

use crate::app::App;
use crate::link::{self, State};
use crate::{conversation, images, views};

const PREVIEW_CHARS: usize = 200;

#[derive(Default)]
pub struct Outbox {
    items: Vec<Outgoing>,
    revision: u64,
}

struct Outgoing {
    /// Kept across resends, so that a prompt whose answer was lost does not run twice.
    request_id: String,
    draft: Draft,
    preview: String,
    kind: Kind,
    stage: Stage,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Prompt { steer: bool },
    Command,
}

#[derive(PartialEq)]
enum Stage {
    Waiting,
    Sending,
    /// The host has it on disk. It stays on show until the transcript has it.
    Accepted,
}

impl Outbox {
    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub fn unconfirmed(&self) -> impl Iterator<Item = Draft> {
        self.items.iter().filter(|item| item.stage != Stage::Accepted).map(|item| item.draft.clone())
    }

    pub fn is_waiting(&self) -> bool {
        self.items.iter().any(|item| item.stage == Stage::Waiting)
    }

    /// The start of each prompt that neither the transcript nor the host's queue shows yet.
    pub fn previews<'a>(&'a self, queue: &'a [Queued]) -> impl Iterator<Item = &'a str> {
        self.items
            .iter()
            .filter(|item| !item.preview.is_empty() && !item.is_in(queue))
            .map(|item| item.preview.as_str())
    }

    /// Whether a queued message is one that this terminal has only just sent.
    pub fn is_fresh(&self, queued: &Queued) -> bool {
        self.items.iter().any(|item| item.is_in(std::slice::from_ref(queued)))
    }

    /// Lets go of the prompts that the transcript or the queue now shows, and gives those that the host has dropped.
    fn settle(&mut self, printed: &[String], queue: &[Queued], ended: Option<&Ending>) -> Vec<Draft> {
        for item in self.items.iter_mut().filter(|item| printed.contains(&item.request_id) || item.is_in(queue)) {
            item.preview.clear();
        }
        self.items.retain(|item| item.stage != Stage::Accepted || !item.preview.is_empty());
        // A starting turn takes its prompt from the queue well before it writes it to the log.
        match ended {
            Some(Ending::Failed(_)) => {
                return self
                    .items
                    .extract_if(.., |item| item.stage == Stage::Accepted)
                    .map(|item| item.draft)
                    .collect();
            }
            Some(Ending::Crashed) => {
                for item in self.items.iter_mut().filter(|item| item.stage == Stage::Accepted) {
                    (item.stage, self.revision) = (Stage::Waiting, self.revision + 1);
                }
            }
            Some(_) => self.forget_accepted(),
            None => {}
        }
        Vec::new()
    }

    pub fn forget_accepted(&mut self) {
        self.items.retain(|item| item.stage != Stage::Accepted);
    }
}

impl Outgoing {
    fn is_in(&self, queue: &[Queued]) -> bool {
        queue.iter().any(|queued| queued.request_id.as_ref() == Some(&self.request_id))
    }
}

pub fn send(app: &mut App, draft: Draft, steer: bool) {
    enqueue(app, draft, Kind::Prompt { steer });
}

/// One of the host's slash commands. It needs a session just as a prompt does.
pub fn run_command(app: &mut App, line: impl Into<Draft>) {
    enqueue(app, line.into(), Kind::Command);
}

fn enqueue(app: &mut App, draft: Draft, kind: Kind) {
    let text = draft.text();
    let names: String = draft.attachments().map(|image| format!("[{}] ", image.name)).collect();
    let shown =
        names.chars().chain(text.trim_start().chars()).take(if kind == Kind::Command { 0 } else { PREVIEW_CHARS });
    let item = Outgoing {
        request_id: session::new_request_id(),
        preview: shown.collect(),
        draft,
        kind,
        stage: Stage::Waiting,
    };
    app.outbox.items.push(item);
    app.outbox.revision += 1;
    if text.len() > MAX_PROMPT_BYTES {
        return refused(app, Failure::prompt_too_large());
    }
    link::revive(app);
    pump(app);
}

/// Sends the next prompt if nothing stands in its way. Called whenever that may have changed.
pub fn pump(app: &mut App) {
    let Some(next) = app.outbox.items.iter().position(|item| item.stage != Stage::Accepted) else { return };
    let is_up = matches!(app.link.state(), State::Up(_));
    if !is_up || app.conversation.opening || app.outbox.items[next].stage == Stage::Sending {
        return;
    }
    if views::login::is_needed(app) {
        return views::login::offer(app);
    }
    let Some(session) = app.conversation.session.clone() else {
        return conversation::open(app, Create { folder: app.folder.clone() }, |_| {});
    };

    let item = &mut app.outbox.items[next];
    let (request_id, text, images) = (item.request_id.clone(), item.draft.text(), images::of(&item.draft));
    let Kind::Prompt { steer } = item.kind else {
        // A command is not safe to repeat and may take minutes, so it is handed over once and holds up nothing.
        let draft = app.outbox.items.remove(next).draft;
        app.outbox.revision += 1;
        app.call(RunCommand { session, line: text, images }, move |app, outcome| {
            if let Err(failure) = outcome {
                give_back(app, vec![draft]);
                app.refuse(failure.message);
            }
        });
        return pump(app);
    };
    item.stage = Stage::Sending;
    let prompt = Prompt { session, request_id: request_id.clone(), text, images, steer };
    app.call(prompt, move |app, outcome| sent(app, &request_id, outcome));
}

fn sent(app: &mut App, request_id: &str, outcome: Result<()>) {
    let Some(item) = app.outbox.items.iter_mut().find(|item| item.request_id == request_id) else { return };
    app.outbox.revision += 1;
    match outcome {
        Ok(()) => {
            item.stage = Stage::Accepted;
            app.outbox.settle(&[], &[], None);
            pump(app);
        }
        Err(failure) if failure.is_disconnect() => item.stage = Stage::Waiting,
        Err(failure) => {
            item.stage = Stage::Waiting;
            refused(app, failure);
        }
    }
}

/// `printed` are the prompts that the transcript now has, and `ended` is how a turn has just ended.
pub fn settle(app: &mut App, printed: &[String], ended: Option<&Ending>) {
    // With no turn ahead of it, a prompt only passes through the queue.
    let waits = app.conversation.status.as_ref().filter(|status| status.running || ended.is_some());
    let dropped = app.outbox.settle(printed, waits.map_or(&[], |status| &status.queue), ended);
    give_back(app, dropped);
}

fn refused(app: &mut App, failure: Failure) {
    take_back(app);
    app.refuse(failure.message);
}

/// Puts what has not gone to the host back into the composer, ahead of whatever has been typed since.
pub fn take_back(app: &mut App) {
    let unconfirmed =
        app.outbox.items.extract_if(.., |item| item.stage == Stage::Waiting).map(|item| item.draft).collect();
    app.outbox.revision += 1;
    give_back(app, unconfirmed);
}

fn give_back(app: &mut App, mut drafts: Vec<Draft>) {
    if !drafts.is_empty() {
        drafts.extend(Some(app.composer.draft()).filter(|typed| !typed.is_empty()));
        app.composer.replace(Draft::joined(drafts, "\n\n"));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_prompt_that_its_turn_never_logged_goes_again_after_a_crash_and_comes_back_after_a_failure() {
        let after = |printed: &[String], ending| {
            let (request_id, kind) = ("id".into(), Kind::Prompt { steer: false });
            let item = Outgoing { request_id, draft: "go".into(), preview: "go".into(), kind, stage: Stage::Accepted };
            let mut outbox = Outbox { items: vec![item], revision: 0 };
            (outbox.settle(printed, &[], Some(&ending)).len(), outbox.is_waiting())
        };
        let failed = || Ending::Failed(Failure::internal());
        assert_eq!([Ending::Crashed, failed()].map(|ending| after(&[], ending)), [(0, true), (1, false)]);
        assert_eq!([Ending::Crashed, failed()].map(|ending| after(&["id".into()], ending)), [(0, false); 2]);
    }
}
