//! Prompts between Enter and the transcript. They wait for the host, go one at a time, and come back if refused.

use sotto_protocol::session::{self, Create, Prompt, Queued, RunCommand};
use sotto_protocol::{Failure, MAX_PROMPT_BYTES, Result};
use sotto_term::composer::Draft;

use crate::app::App;
use crate::link::{self, State};
use crate::{conversation, views};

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
    is_command: bool,
    stage: Stage,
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

    /// The start of each message that the transcript does not show yet, ours and other clients'.
    pub fn previews<'a>(&'a self, queue: &'a [Queued]) -> impl Iterator<Item = &'a str> {
        let ours = self.items.iter().filter(|item| !item.preview.is_empty() && !item.is_in(queue));
        queue.iter().map(|queued| queued.preview.as_str()).chain(ours.map(|item| item.preview.as_str()))
    }

    /// `printed` are the prompts that the transcript now has. `left` is the host's queue, given when a turn has ended.
    pub fn settle(&mut self, printed: &[String], left: Option<&[Queued]>) {
        for item in self.items.iter_mut().filter(|item| printed.contains(&item.request_id)) {
            item.preview.clear();
        }
        let shown = |item: &Outgoing| !item.preview.is_empty() && left.is_none_or(|queue| item.is_in(queue));
        self.items.retain(|item| item.stage != Stage::Accepted || shown(item));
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

pub fn send(app: &mut App, draft: Draft) {
    enqueue(app, draft, false);
}

/// One of the host's slash commands. It needs a session just as a prompt does.
pub fn run_command(app: &mut App, line: &str) {
    enqueue(app, line.into(), true);
}

fn enqueue(app: &mut App, draft: Draft, is_command: bool) {
    let text = draft.text();
    let preview = if is_command { String::new() } else { text.trim_start().chars().take(PREVIEW_CHARS).collect() };
    app.outbox.items.push(Outgoing {
        request_id: session::new_request_id(),
        draft,
        preview,
        is_command,
        stage: Stage::Waiting,
    });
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
    let (request_id, text) = (item.request_id.clone(), item.draft.text());
    if item.is_command {
        // A command is not safe to repeat and may take minutes, so it is handed over once and holds up nothing.
        app.outbox.items.remove(next);
        app.outbox.revision += 1;
        app.ask(RunCommand { session, line: text });
        return pump(app);
    }
    item.stage = Stage::Sending;
    app.call(Prompt { session, request_id: request_id.clone(), text }, move |app, outcome| {
        sent(app, &request_id, outcome)
    });
}

fn sent(app: &mut App, request_id: &str, outcome: Result<()>) {
    let Some(item) = app.outbox.items.iter_mut().find(|item| item.request_id == request_id) else { return };
    app.outbox.revision += 1;
    match outcome {
        Ok(()) => {
            item.stage = Stage::Accepted;
            app.outbox.settle(&[], None);
            pump(app);
        }
        Err(failure) if failure.is_disconnect() => item.stage = Stage::Waiting,
        Err(failure) => refused(app, failure),
    }
}

fn refused(app: &mut App, failure: Failure) {
    take_back(app);
    app.refuse(failure.message);
}

/// Puts what the host does not have back into the composer, ahead of whatever has been typed since.
pub fn take_back(app: &mut App) {
    let drafts: Vec<_> =
        app.outbox.unconfirmed().chain([app.composer.draft()]).filter(|draft| !draft.is_empty()).collect();
    if app.outbox.items.extract_if(.., |item| item.stage != Stage::Accepted).count() > 0 {
        app.outbox.revision += 1;
        app.composer.replace(Draft::joined(drafts, "\n\n"));
    }
}
