//! The session on screen: opening it, following it and leaving it.

use sotto_protocol::session::{Create, Detach, Follow, Fork, Resume, SessionId, Status, Stop, Which};
use sotto_protocol::{Method, Result};
use sotto_term::Line;
use tokio::time::Instant;
use tokio_util::task::AbortOnDropHandle;

use crate::app::App;
use crate::link::State;
use crate::panels::{Item, Menu};
use crate::style::Tone;
use crate::transcript::{Rendered, Renderer};
use crate::{attention, outbox, strings, views};

#[derive(Default)]
pub struct Conversation {
    /// A new session is made by its first prompt, so looking and leaving stores nothing.
    pub session: Option<SessionId>,
    /// A session is being found or made. Prompts wait for it.
    pub opening: bool,
    pub status: Option<Status>,
    pub running_since: Option<Instant>,
    /// The rows of the transcript that may still change.
    pub tail: Vec<Line>,
    finding: Option<AbortOnDropHandle<()>>,
    renderer: Option<Renderer>,
    following: Option<AbortOnDropHandle<()>>,
}

impl Conversation {
    pub async fn rendered(&mut self) -> Option<Rendered> {
        self.renderer.as_mut()?.next().await
    }

    pub fn fit(&mut self, width: usize, tail_rows: usize) {
        if let Some(renderer) = &mut self.renderer {
            renderer.fit(width, tail_rows);
        }
    }
}

impl App {
    /// The session's status, or what a new one would start with.
    pub fn status(&self) -> Option<&Status> {
        self.conversation.status.as_ref().or(self.link.readiness.as_ref().map(|readiness| &readiness.blank))
    }

    pub fn is_running(&self) -> bool {
        self.conversation.running_since.is_some()
    }
}

pub fn resume(app: &mut App, which: Which) {
    open(app, Resume { which, unarchive: true }, |app| {
        if let Some(draft) =
            app.composer.is_empty().then(|| app.drafts.adopt(app.conversation.session.as_ref()?)).flatten()
        {
            app.composer.replace(draft);
        }
    });
}

pub fn fork(app: &mut App) {
    match app.conversation.session.clone() {
        Some(session) => open(app, Fork { session }, |app| app.note(Tone::Info, &strings::forked())),
        None => app.refuse(strings::no_session()),
    }
}

pub fn start_new(app: &mut App) {
    app.conversation = Conversation::default();
    app.asking = None;
    app.outbox.forget_accepted();
}

/// Does `then` in the current session, making a blank one if there is none yet.
pub fn with_session(app: &mut App, then: impl FnOnce(&mut App, SessionId) + Send + 'static) {
    match app.conversation.session.clone() {
        Some(session) => then(app, session),
        None if app.conversation.opening => app.refuse(strings::connecting()),
        None => open(app, Create { folder: app.folder.clone() }, |app| {
            if let Some(session) = app.conversation.session.clone() {
                then(app, session);
            }
        }),
    }
}

/// Switches to the session that `request` gives.
pub fn open<M: Method<Result = SessionId>>(app: &mut App, request: M, then: impl FnOnce(&mut App) + Send + 'static) {
    open_with(app, request, SessionId::clone, |app, outcome| match outcome {
        Ok(_) => then(app),
        Err(_) if matches!(app.link.state(), State::Down(_)) => {}
        Err(failure) => app.note(Tone::Error, &failure.message),
    });
}

/// For a request that gives more than its session, or whose failure is the caller's to show.
pub fn open_with<M: Method>(
    app: &mut App,
    request: M,
    session_of: fn(&M::Result) -> SessionId,
    then: impl FnOnce(&mut App, Result<M::Result>) + Send + 'static,
) {
    app.conversation.opening = true;
    let finding = app.call(request, move |app, outcome| {
        // The user has gone on to another session meanwhile.
        if !std::mem::take(&mut app.conversation.opening) {
            return;
        }
        match &outcome {
            Ok(found) => {
                start_new(app);
                app.conversation.session = Some(session_of(found));
                follow(app);
            }
            // What waits was meant for that session and must not go to another.
            Err(_) => outbox::take_back(app),
        }
        then(app, outcome);
        outbox::pump(app);
    });
    app.conversation.finding = Some(AbortOnDropHandle::new(finding));
}

/// Also after a lost connection, when the renderer skips what it has already printed.
pub fn follow(app: &mut App) {
    let Some(session) = app.conversation.session.clone() else { return };
    let size = (app.display.width(), views::tail_rows(app.display.height()));
    let request = Follow { session, can_answer: true, early: app.conversation.renderer.is_none() };
    let feed = app.conversation.renderer.get_or_insert_with(|| Renderer::start(size)).feed();
    let following = app.stream(request, feed, |app, end| match end {
        Err(failure) if !failure.is_disconnect() => app.note(Tone::Error, &failure.message),
        _ => {}
    });
    app.conversation.following = Some(AbortOnDropHandle::new(following));
}

pub fn unfollow(app: &mut App) {
    app.conversation.following = None;
    app.conversation.running_since = None;
    app.asking = None;
}

pub fn show(app: &mut App, Rendered { history, tail, status, prompts, turn_ended }: Rendered) {
    let was_running = app.is_running();
    // Until the first status, what comes is the session's past, and says nothing of a prompt that was just sent.
    let turn_ended = turn_ended.filter(|_| app.conversation.status.is_some());
    app.display.print(history);
    app.conversation.tail = tail;
    if let Some(status) = status.filter(|_| app.conversation.following.is_some()) {
        let was_read_only = app.conversation.status.as_ref().is_some_and(|status| status.read_only.is_some());
        if let Some(failure) = status.read_only.as_ref().filter(|_| !was_read_only) {
            app.note(Tone::Warning, &failure.message);
        }
        let since = app.conversation.running_since.unwrap_or_else(Instant::now);
        app.conversation.running_since = status.running.then_some(since);
        views::decision::sync(app, status.decisions.first());
        app.conversation.status = Some(status);
    }
    outbox::settle(app, &prompts, turn_ended.as_ref());
    if let Some(ending) = turn_ended.filter(|_| was_running && !app.is_running()) {
        attention::turn_ended(app, &ending);
    }
    outbox::pump(app);
}

/// Does `then` once the user has said what becomes of any work in progress.
pub fn leave(app: &mut App, then: impl FnOnce(&mut App) + Clone + Send + 'static) {
    let working = app.is_running() || app.conversation.status.as_ref().is_some_and(|status| status.jobs > 0);
    let connected = matches!(app.link.state(), State::Up(_));
    let Some(session) = app.conversation.session.clone().filter(|_| working && connected) else { return then(app) };
    let (stop, after_stop) = (Stop { session: session.clone() }, then.clone());
    Menu::new(
        strings::still_working(),
        vec![
            Item::new(strings::stop_it(), move |app| leave_after(app, stop, after_stop)).key('s'),
            Item::new(strings::let_it_run(), move |app| leave_after(app, Detach { session }, then)).key('d'),
            Item::new(strings::stay(), |_| {}),
        ],
    )
    .open(app);
}

pub fn detach(app: &mut App) {
    match app.conversation.session.clone() {
        Some(session) => leave_after(app, Detach { session }, quit),
        None => quit(app),
    }
}

pub fn quit(app: &mut App) {
    app.quit = true;
}

fn leave_after<M: Method<Result = ()>>(app: &mut App, request: M, then: impl FnOnce(&mut App) + Send + 'static) {
    app.call(request, move |app, outcome| match outcome {
        Ok(()) => then(app),
        Err(failure) => app.refuse(failure.message),
    });
}
