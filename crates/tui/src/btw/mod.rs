//! `/btw`: questions about the conversation that stay out of it. They last as long as this terminal.

mod exchange;
mod panel;
mod strings;
mod view;

use std::cell::RefCell;
use std::rc::Rc;

use sotto_protocol::Result;
use sotto_protocol::btw::{Answered, Btw, BtwExchange};
use sotto_protocol::session::SessionId;
use sotto_protocol::side_call::{Progress, Route};
use sotto_term::composer::{Composer, Draft};
use tokio::time::Instant;
use tokio_util::task::AbortOnDropHandle;

use self::exchange::Exchange;
use crate::app::App;
use crate::commands::{Command, slash};
use crate::drafts;

pub const COMMANDS: &[Command] = &[slash("btw", Some('b'), strings::about, run)];

/// Shared with the panel, which it outlasts.
#[derive(Default)]
pub struct State(Rc<RefCell<Thread>>);

#[derive(Default)]
struct Thread {
    session: Option<SessionId>,
    /// While `asking`, the last is still being answered.
    exchanges: Vec<Exchange>,
    asking: Option<Asking>,
    route: Option<Route>,
}

struct Asking {
    started: Instant,
    _request: AbortOnDropHandle<()>,
}

/// A question starts a new thread. With none, the last one opens again.
fn run(app: &mut App, question: &str) {
    let Some(session) = app.conversation.session.clone() else {
        if !question.is_empty() && app.composer.text().is_empty() {
            app.composer.insert(&as_command(question));
        }
        return app.refuse(crate::strings::no_session());
    };
    let thread = app.btw.0.clone();
    if !question.is_empty() || thread.borrow().session.as_ref() != Some(&session) {
        thread.replace(Thread { session: Some(session), ..Thread::default() });
    }
    panel::open(app, thread);
    if !question.is_empty() {
        ask(app, question.to_owned());
    }
}

fn ask(app: &mut App, question: String) {
    let thread = app.btw.0.clone();
    let mut thread = thread.borrow_mut();
    let Some(session) = thread.session.clone() else { return };
    let as_sent =
        |exchange: &Exchange| BtwExchange { question: exchange.question.clone(), answer: exchange.answer().to_owned() };
    let (started, mailbox) = (Instant::now(), app.mailbox.clone());
    let request = app.stream(
        Btw { session, question: question.clone(), earlier: thread.exchanges.iter().map(as_sent).collect() },
        move |report| mailbox.post(move |app| app.btw.0.borrow_mut().progress(started, report)),
        move |app, outcome| finish(app, started, outcome),
    );
    thread.exchanges.push(Exchange::new(question));
    thread.asking = Some(Asking { started, _request: AbortOnDropHandle::new(request) });
}

fn finish(app: &mut App, started: Instant, outcome: Result<Answered>) {
    let thread = app.btw.0.clone();
    let mut thread = thread.borrow_mut();
    let Some(exchange) = thread.being_answered(started) else { return };
    match outcome {
        Ok(Answered { text, .. }) => {
            exchange.finish(text);
            thread.asking = None;
        }
        Err(failure) => {
            let question = thread.withdraw().unwrap_or_default();
            match app.panel_as::<panel::Aside>() {
                Some(panel) => give_back(&mut panel.typed, &question),
                None => keep(app, &question),
            }
            app.refuse(failure.message);
        }
    }
}

impl Thread {
    fn progress(&mut self, started: Instant, report: Progress) {
        let Some(exchange) = self.being_answered(started) else { return };
        match report {
            Progress::Text(piece) => exchange.push(&piece),
            Progress::Attempt(route) => {
                *exchange = Exchange::new(std::mem::take(&mut exchange.question));
                self.route = Some(route);
            }
        }
    }

    fn being_answered(&mut self, started: Instant) -> Option<&mut Exchange> {
        self.asking.as_ref().filter(|asking| asking.started == started)?;
        self.exchanges.last_mut()
    }

    /// Cancels the question that is being answered, and returns it.
    fn withdraw(&mut self) -> Option<String> {
        self.asking.take()?;
        self.exchanges.pop().map(|exchange| exchange.question)
    }

    fn last_answer(&self) -> Option<&str> {
        self.exchanges.last().filter(|_| self.asking.is_none()).map(Exchange::answer)
    }
}

/// Puts an unanswered question ahead of whatever has been typed since.
fn give_back(typed: &mut Composer, question: &str) {
    let drafts = [question.into(), typed.draft()].into_iter().filter(|draft: &Draft| !draft.is_empty());
    typed.replace(Draft::joined(drafts.collect(), "\n"));
}

/// Leaves a question that was not asked one Up away.
fn keep(app: &mut App, question: &str) {
    if !question.trim().is_empty() {
        drafts::keep(app, as_command(question).as_str().into());
    }
}

fn as_command(question: &str) -> String {
    format!("/btw {question}")
}
