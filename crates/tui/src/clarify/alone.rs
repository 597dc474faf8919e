//! The same questions with no conversation around them, for `sotto clarify`. Standard output is never touched.

use std::io::{self, Write};

use sotto_protocol::Result;
use sotto_protocol::clarify::{ClarifyState, ClarifyUpdate};
use sotto_protocol::rpc::Client;
use sotto_protocol::session::SessionId;
use sotto_term::input::Event;
use sotto_term::{Line, sanitize};
use tokio::sync::mpsc;
use tokio::task::JoinSet;
use tokio::time::{Instant, sleep_until};

use super::dialog::{Dialog, Effect};
use super::strings;
use crate::display::Display;
use crate::keymap::{Input, Keymap};
use crate::plain::{self, Typed};
use crate::views::hints;

pub struct Options {
    pub session: Option<SessionId>,
    pub seed: String,
    pub keymap: Keymap,
    /// Lines in and out, for a screen reader.
    pub plain: bool,
}

enum News {
    Terminal(Event),
    Line(String),
    Update(ClarifyUpdate),
    Ended(Result<()>),
    Acted(Result<()>),
}

/// The state whose last round was accepted, or `None` if the user left. `reconnect` replaces a lost `client`.
pub async fn run(
    mut client: Client,
    reconnect: impl AsyncFn() -> Result<Client>,
    Options { session, seed, keymap, plain }: Options,
) -> io::Result<Result<Option<ClarifyState>>> {
    let (post, mut inbox) = mpsc::unbounded_channel();
    let mut surface = Surface::open(plain, post.clone())?;
    let (mut dialog, mut requests) = (Dialog::new(&seed, strings::confirm_print()), JoinSet::new());
    let (mut effect, mut is_lost) = (Effect::Start, false);
    let outcome = loop {
        let (post, peer) = (post.clone(), client.clone());
        match effect {
            Effect::None => {}
            Effect::Start if std::mem::take(&mut is_lost) => {
                match reconnect().await {
                    Ok(fresh) => client = fresh,
                    Err(failure) => (is_lost, effect) = (true, dialog.refused(failure.message)),
                }
                continue;
            }
            Effect::Start => {
                let start = dialog.start(session.clone());
                requests.spawn(async move {
                    let end = peer.stream(start, |update| drop(post.send(News::Update(update)))).await;
                    let _ = post.send(News::Ended(end));
                });
            }
            Effect::Act(act) => drop(requests.spawn(async move { drop(post.send(News::Acted(peer.call(act).await))) })),
            Effect::Close(cancel) => {
                if let Some(cancel) = cancel {
                    let _ = client.call(cancel).await;
                }
                break Ok(None);
            }
            // Nothing would bring the answers back, so with any it stays for a retry.
            Effect::NeedsSetup(_) if dialog.inputs().next().is_some() => {}
            Effect::NeedsSetup(failure) => break Err(failure),
            Effect::Accepted(_) => break Ok(dialog.state),
        }

        let redraw = if inbox.is_empty() { surface.show(&mut dialog) } else { None };
        let news = tokio::select! {
            news = inbox.recv() => news,
            () = sleep_until(redraw.unwrap_or_else(Instant::now)), if redraw.is_some() => None,
        };
        effect = match (news, &mut surface) {
            (Some(News::Update(update)), _) => dialog.update(update),
            (Some(News::Acted(outcome)), _) => dialog.acted(outcome),
            (Some(News::Ended(end)), _) => {
                is_lost = end.as_ref().is_err_and(|failure| failure.is_disconnect());
                dialog.ended(end)
            }
            (Some(News::Line(line)), Surface::Lines(said)) => {
                said.clear();
                dialog.answer(&line)
            }
            (Some(News::Terminal(event)), surface) => match (event, surface) {
                (Event::Closed, _) => break Ok(None),
                (Event::Key(key), _) => dialog.input(&Input::Key(key, keymap.action(key))),
                (Event::Text(text), _) => dialog.input(&Input::Text(text)),
                (Event::Paste(text), _) => dialog.input(&Input::Paste(text)),
                (Event::Suspend, Surface::Inline(display)) => display.suspend().map(|()| Effect::None)?,
                _ => Effect::None,
            },
            _ => Effect::None,
        };
    };
    if let Surface::Inline(display) = surface {
        display.close();
    }
    Ok(outcome)
}

enum Surface {
    Inline(Box<Display>),
    /// With what was said last.
    Lines(Vec<String>),
}

impl Surface {
    fn open(plain: bool, post: mpsc::UnboundedSender<News>) -> io::Result<Self> {
        if !plain {
            let forward = move |events: Vec<Event>| events.into_iter().for_each(|e| drop(post.send(News::Terminal(e))));
            return Ok(Self::Inline(Box::new(Display::open(forward)?)));
        }
        // Standard input may have held the draft.
        plain::read_messages(sotto_os::console::keyboard()?, move |typed| {
            let _ = post.send(match typed {
                Typed::Text(text) => News::Line(text),
                Typed::EndOfFile | Typed::Closed => News::Terminal(Event::Closed),
            });
        });
        Ok(Self::Lines(Vec::new()))
    }

    /// Says when to come back, if the window is being resized.
    fn show(&mut self, dialog: &mut Dialog) -> Option<Instant> {
        match self {
            Self::Inline(display) => {
                if let Some(until) = display.held_until() {
                    return Some(until);
                }
                let (mut rows, caret) = dialog.view(display.width(), display.height().saturating_sub(3).max(1));
                rows.extend([Line::default(), hints::line(dialog.hints(), display.width())]);
                display.frame(&rows, caret.unwrap_or((rows.len() - 1, 0)));
            }
            Self::Lines(said) => {
                let now = dialog.spoken();
                if now != *said {
                    let _ = writeln!(io::stderr(), "{}", sanitize::plain(&now.join("\n")));
                    *said = now;
                }
            }
        }
        None
    }
}
