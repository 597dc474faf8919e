//! The methods of Sotto's own clients, which follow a process and send it actions.

use sotto_protocol::Result;
use sotto_protocol::clarify::{
    ClarifyAct, ClarifyAction, ClarifyInput, ClarifyRejoin, ClarifyStart, ClarifyStatus, ClarifyUpdate,
};
use sotto_protocol::rpc::Items;

use super::binding::Binding;
use super::handle::{Attendant, Handle};
use super::process::{self, Audience, Process};
use crate::caller::Caller;

pub async fn start(caller: Caller, mut start: ClarifyStart, updates: Items<ClarifyUpdate>) -> Result<()> {
    let engine = &caller.engine;
    start.seed = process::tidy(&start.seed)?;
    let binding = Binding::read(engine, start.session.clone(), true).await?.ok_or_else(process::not_found)?;
    let earlier = Handle::abandoned(engine, &binding, &start.seed).filter(|_| start.rounds.is_empty());
    if let Some(earlier) = &earlier {
        (start.rounds, start.input) =
            earlier.read(|earlier| (earlier.state().rounds.clone(), earlier.state().input.clone()));
    }
    let attendant = Handle::start(engine, Audience::Own, binding, start)?;
    earlier.inspect(|earlier| earlier.change(|process| process.end(ClarifyStatus::Cancelled)));
    follow(attendant, updates).await;
    Ok(())
}

pub async fn rejoin(caller: Caller, request: ClarifyRejoin, updates: Items<ClarifyUpdate>) -> Result<()> {
    let unfinished = Handle::unfinished(&caller.engine, &request.session);
    if let Some(handle) = unfinished.filter(|handle| handle.read(|process| process.audience == Audience::Own)) {
        follow(handle.attend(), updates).await;
    }
    Ok(())
}

/// A slow client is sent fewer updates and holds up nobody.
async fn follow(attendant: Attendant, updates: Items<ClarifyUpdate>) {
    let mut changes = attendant.0.changes();
    let (mut revision, mut sent) = (None, 0);
    loop {
        let (update, is_last) = {
            let process = changes.borrow_and_update();
            let draft = process.state().writing.as_ref().map_or("", |writing| &writing.draft);
            let update = match revision.replace(process.revision()) == Some(process.revision()) {
                true => (draft.len() > sent).then(|| ClarifyUpdate::More(draft[sent..].to_owned())),
                false => Some(ClarifyUpdate::State(Box::new(process.state().clone()))),
            };
            sent = draft.len();
            (update, !process.is_running())
        };
        if let Some(update) = update {
            updates.send(update).await;
        }
        if is_last || changes.changed().await.is_err() {
            return;
        }
    }
}

pub async fn act(caller: Caller, ClarifyAct { process, action }: ClarifyAct) -> Result<()> {
    let handle = Handle::find(&caller.engine, Audience::Own, &process)?;
    match action {
        ClarifyAction::Choose { question, options } => {
            until_written(&handle, &question).await;
            respond(&handle, |process| process::chosen(process.open_question(&question)?, &options)).await?;
        }
        ClarifyAction::Say { question, text } => {
            until_written(&handle, &question).await;
            respond(&handle, |process| process::typed(Some(process.open_question(&question)?), &text)).await?;
        }
        ClarifyAction::Refine { version, feedback } => {
            respond(&handle, |process| process.check_version(&version).and(process::typed(None, &feedback))).await?;
        }
        ClarifyAction::Back { version } => {
            handle.read(|process| check_running(process).and(process.check_version(&version)))?;
            handle.change(Process::step_back);
        }
        ClarifyAction::Retry => {
            if handle.recheck().await && handle.read(|process| process.state().failure.is_some()) {
                handle.begin();
            }
        }
        ClarifyAction::Accept { version } => {
            handle.recheck().await;
            handle.read(|process| {
                check_running(process).and(process.check_version(&version)).and(process.check_idle())
            })?;
            handle.change(|process| process.end(ClarifyStatus::Complete));
        }
        ClarifyAction::Cancel => handle.change(|process| process.end(ClarifyStatus::Cancelled)),
    }
    Ok(())
}

/// A repair may take the question away and bring it back, so this waits for the round's end.
async fn until_written(handle: &Handle, question: &str) {
    let rounds = |process: &Process| process.state().rounds.len();
    let before = handle.read(|process| process.open_question(question).is_err().then(|| rounds(process)));
    handle.until(|process| process.state().writing.is_none() || Some(rounds(process)) != before).await;
}

/// A process that turns out to be stale keeps the input, for the client to go on with.
async fn respond(handle: &Handle, input: impl FnOnce(&Process) -> Result<ClarifyInput>) -> Result<()> {
    let stale = handle.staleness().await;
    let input =
        handle.read(|process| check_running(process).and(process.check_idle()).and_then(|()| input(process)))?;
    handle.change(|process| process.take(input));
    match stale {
        Some(stale) => handle.change(|process| process.end(stale)),
        None => handle.begin(),
    }
    Ok(())
}

fn check_running(process: &Process) -> Result<()> {
    if process.is_running() { Ok(()) } else { Err(process::not_found()) }
}
