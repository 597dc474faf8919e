//! The connection to the engine: made in the background, and made again when it is lost.

use std::time::Duration;

use sotto_i18n::Text;
use sotto_os::socket::Socket;
use sotto_protocol::renewal::{AwaitStop, Renewal};
use sotto_protocol::rpc::Client;
use sotto_protocol::setup::{self, Check, CheckSandbox, Readiness, Welcome};
use sotto_protocol::{Category, Failure, Method, Result};
use tokio::sync::{oneshot, watch};
use tokio::task::JoinHandle;
use tokio::time::Instant;

use crate::app::{App, Mailbox};
use crate::style::Tone;
use crate::{Dial, conversation, outbox, strings, views};

/// A host that is lost this often within the window is not started again unasked.
const MAX_LOSSES: usize = 4;
const LOSS_WINDOW: Duration = Duration::from_secs(30);

pub struct Link {
    dial: Dial,
    state: watch::Sender<State>,
    pub readiness: Option<Readiness>,
    /// A step of signing in is waiting for the engine.
    pub signing_in: bool,
    told: Vec<Text>,
    losses: Vec<Instant>,
}

#[derive(Clone)]
pub enum State {
    Connecting(Text),
    Up(Client),
    /// Until the user next asks for something.
    Down(Failure),
}

impl Link {
    pub fn new(dial: Dial) -> Self {
        let state = watch::Sender::new(State::Connecting(strings::connecting()));
        Self { dial, state, readiness: None, signing_in: false, told: Vec::new(), losses: Vec::new() }
    }

    pub fn state(&self) -> State {
        self.state.borrow().clone()
    }
}

impl App {
    /// Makes a request as soon as the engine is there, and hands the outcome to `then`.
    pub fn call<M: Method>(
        &mut self,
        params: M,
        then: impl FnOnce(&mut App, Result<M::Result>) + Send + 'static,
    ) -> JoinHandle<()> {
        self.stream(params, drop, then)
    }

    /// For a request whose only outcome of interest is a failure.
    pub fn ask<M: Method<Result = ()>>(&mut self, params: M) {
        self.call(params, |app, outcome| outcome.unwrap_or_else(|failure| app.refuse(failure.message)));
    }

    pub fn stream<M: Method>(
        &mut self,
        params: M,
        mut on_item: impl FnMut(M::Item) + Send + 'static,
        then: impl FnOnce(&mut App, Result<M::Result>) + Send + 'static,
    ) -> JoinHandle<()> {
        revive(self);
        let (mut state, mailbox) = (self.link.state.subscribe(), self.mailbox.clone());
        tokio::spawn(async move {
            let outcome = loop {
                let settled =
                    state.wait_for(|state| !matches!(state, State::Connecting(_))).await.map(|state| state.clone());
                match settled {
                    Ok(State::Up(client)) => match client.stream(params.clone(), &mut on_item).await {
                        // It was not begun, so it goes to the next host.
                        Err(failure) if failure.code == Failure::RENEWING => drop(state.changed().await),
                        outcome => break outcome,
                    },
                    Ok(State::Down(failure)) => break Err(failure),
                    _ => return,
                }
            };
            mailbox.post(|app| then(app, outcome));
        })
    }
}

pub fn revive(app: &mut App) {
    if let State::Down(_) = app.link.state() {
        connect(app);
    }
}

pub fn connect(app: &mut App) {
    connect_after(app, None);
}

fn connect_after(app: &mut App, renewal: Option<Renewal>) {
    app.link.state.send_replace(State::Connecting(strings::connecting()));
    let (dial, mailbox) = (app.link.dial.clone(), app.mailbox.clone());
    tokio::spawn(async move {
        let held = async {
            let (client, welcome) = setup::greet(open_socket(dial, renewal, mailbox.clone()).await?).await?;
            let readiness = client.call(Check {}).await?;
            let shared = client.clone();
            mailbox.post(|app| connected(app, shared, welcome, readiness));
            client.call(AwaitStop {}).await
        };
        let end = held.await;
        mailbox.post(|app| ended(app, end));
    });
}

/// On a thread of its own, so that quitting never waits for a download.
async fn open_socket(dial: Dial, renewal: Option<Renewal>, mailbox: Mailbox) -> Result<Socket> {
    let (done, socket) = oneshot::channel();
    std::thread::spawn(move || {
        let mut progress = |step| mailbox.post(|app| drop(app.link.state.send_replace(State::Connecting(step))));
        let _ = done.send(dial(renewal, &mut progress, &mut |warning| mailbox.post(|app| tell_once(app, warning))));
    });
    let socket = socket.await.map_err(|_| Failure::internal())?;
    socket.map_err(|why| Failure::new(Category::Unavailable, "NO_HOST", why))
}

fn connected(app: &mut App, client: Client, welcome: Welcome, readiness: Readiness) {
    let first = app.link.readiness.replace(readiness).is_none();
    app.link.state.send_replace(State::Up(client));
    welcome.notices.into_iter().for_each(|notice| tell_once(app, notice));
    conversation::follow(app);
    crate::branches::connected(app);
    crate::review::connected(app);
    crate::explain::connected(app);
    outbox::pump(app);
    if first {
        views::login::offer(app);
        app.call(CheckSandbox {}, |app, outcome| match outcome {
            Err(failure) if !failure.is_disconnect() => tell_once(app, failure.message),
            _ => {}
        });
    }
}

fn ended(app: &mut App, end: Result<Option<Renewal>>) {
    conversation::unfollow(app);
    app.link.losses.retain(|loss| loss.elapsed() < LOSS_WINDOW);
    let (tone, failure) = match end {
        Ok(Some(renewal)) => return connect_after(app, Some(renewal)),
        Ok(None) => (Tone::Info, Failure::new(Category::Unavailable, "STOPPED", strings::host_stopped())),
        Err(failure) if !failure.is_disconnect() => (Tone::Error, failure),
        Err(_) if app.link.losses.len() >= MAX_LOSSES => {
            (Tone::Error, Failure::new(Category::Unavailable, "UNSTABLE", strings::host_unstable()))
        }
        Err(_) => {
            app.link.losses.push(Instant::now());
            return connect(app);
        }
    };
    app.note(tone, &failure.message);
    app.link.state.send_replace(State::Down(failure));
    outbox::take_back(app);
}

fn tell_once(app: &mut App, notice: Text) {
    if !app.link.told.contains(&notice) {
        app.note(Tone::Warning, &notice);
        app.link.told.push(notice);
    }
}
