//! Live sessions and their followers.
//!
//! There is no queue per follower. Each keeps a cursor into the shared transcript and is sent the difference when it is
//! ready for more, so a slow one gets fewer, larger batches and holds up nobody.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, Weak};

use sotto_protocol::decision::{Decision, Request};
use sotto_protocol::host::{Activity, Facts, FollowSession, Frame, HostRequest, ReadDefaults};
use sotto_protocol::rpc::Items;
use sotto_protocol::session::{Follow, SessionId, Status, Update};
use sotto_protocol::side_call::Route;
use sotto_protocol::{Failure, Result};
use tokio::sync::watch;
use tokio_util::task::AbortOnDropHandle;

use super::transcript::{Cursor, Transcript};
use super::{cards, with_effort};
use crate::caller::Caller;
use crate::library::endings;
use crate::lifetime::Who;
use crate::{Engine, Host, failures};

pub async fn follow(
    caller: Caller,
    Follow { session, can_answer, early }: Follow,
    updates: Items<Vec<Update>>,
) -> Result<()> {
    let engine = &caller.engine;
    let _present = engine.presence.enter(Who::Follower { session: session.clone(), can_answer });
    let answerer = Who::Follower { session: session.clone(), can_answer: true };
    let live = engine.sessions.open(engine, &session);
    let (mut state, mut activity, mut presence) =
        (live.state.clone(), engine.activity.clone(), engine.presence.subscribe());
    let mut sent_early = None;
    if early
        && !state.borrow().caught_up
        && let Some(ending) = endings::read(engine, &session).await
    {
        sent_early = ending.last().map(|last| last.id);
        updates.send([Update::Truncated].into_iter().chain(ending.into_iter().map(Update::Entry)).collect()).await;
    }
    let _ = state.wait_for(|state| state.caught_up || state.ended.is_some()).await;

    let mut cursor = Cursor::recent(&state.borrow().transcript, sent_early);
    let mut last_status = None;
    loop {
        let batch = {
            let state = state.borrow_and_update();
            if let Some(failure) = &state.ended {
                return Err(failure.clone());
            }
            let mut batch = cursor.advance(&state.transcript);
            let status =
                state.status(&session, &activity.borrow_and_update(), presence.borrow_and_update().contains(&answerer));
            if last_status.as_ref() != Some(&status) {
                batch.push(Update::Status(Box::new(status.clone())));
                last_status = Some(status);
            }
            batch
        };
        if !batch.is_empty() {
            updates.send(batch).await;
        }
        tokio::select! {
            _ = state.changed() => {}
            _ = presence.changed() => {}
            changed = activity.changed() => changed.map_err(|_| Failure::disconnected())?,
        }
    }
}

/// The sessions that have a follower. Each is read from the host once, however many follow it.
#[derive(Default)]
pub struct Followed(Mutex<HashMap<SessionId, Weak<Live>>>);

struct Live {
    state: watch::Receiver<State>,
    engine: Arc<Engine>,
    session: SessionId,
    _feed: AbortOnDropHandle<()>,
}

impl Drop for Live {
    fn drop(&mut self) {
        let state = self.state.borrow();
        if state.caught_up {
            endings::keep(&self.engine, &self.session, state.transcript.recent_of_many().unwrap_or_default());
        }
    }
}

#[derive(Default)]
struct State {
    transcript: Transcript,
    facts: Facts,
    default_route: Option<Route>,
    caught_up: bool,
    never_compacts: bool,
    read_only: Option<Failure>,
    ended: Option<Failure>,
}

impl Followed {
    fn open(&self, engine: &Arc<Engine>, session: &SessionId) -> Arc<Live> {
        let mut sessions = self.0.lock().unwrap();
        // One that could not be written is read afresh: the other host may have let go of it.
        sessions.retain(|_, live| live.upgrade().is_some_and(|live| live.state.borrow().is_current()));
        sessions.get(session).and_then(Weak::upgrade).unwrap_or_else(|| {
            let (publish, state) = watch::channel(State::default());
            let feed = AbortOnDropHandle::new(tokio::spawn(feed(engine.host.clone(), session.clone(), publish)));
            let live = Arc::new(Live { state, engine: engine.clone(), session: session.clone(), _feed: feed });
            sessions.insert(session.clone(), Arc::downgrade(&live));
            live
        })
    }
}

async fn feed(host: Host, session: SessionId, publish: watch::Sender<State>) {
    /// Followers must hear of the end even if the fold panics.
    struct Ending(watch::Sender<State>, Failure);
    impl Drop for Ending {
        fn drop(&mut self) {
            self.0.send_modify(|state| state.ended = Some(self.1.clone()));
        }
    }

    let mut ending = Ending(publish.clone(), Failure::internal());
    if let Ok(defaults) = host.call(ReadDefaults {}).await {
        let route = with_effort(&host, defaults.route).await;
        publish.send_modify(|state| state.default_route = Some(route));
    }
    let end = host.stream(FollowSession { session }, |frame| publish.send_modify(|state| state.apply(frame))).await;
    ending.1 = end.err().unwrap_or_else(Failure::disconnected);
}

impl State {
    fn is_current(&self) -> bool {
        self.read_only.is_none() && self.ended.is_none()
    }

    fn apply(&mut self, frame: Frame) {
        match frame {
            Frame::Event(event) => self.transcript.event(&event),
            Frame::Text(piece) => self.transcript.reply(&piece),
            Frame::Reasoning(piece) => self.transcript.reasoning(&piece),
            Frame::Preparing(tool) => self.transcript.preparing = Some(tool),
            Frame::CaughtUp { truncated } => (self.caught_up, self.transcript.truncated) = (true, truncated),
            Frame::Facts(facts) => self.facts = facts,
            Frame::Awake { compacts } => self.never_compacts = !compacts,
            Frame::Unwritable(failure) => self.read_only = Some(failures::of_host(failure)),
        }
    }

    fn status(&self, session: &SessionId, activity: &Activity, answerable: bool) -> Status {
        let Facts { title, folder, route, preset, planning, permission, context, tokens, queue } = self.facts.clone();
        let waiting = activity.waiting.iter().filter(|waiting| waiting.session == *session);
        Status {
            running: self.transcript.running && self.read_only.is_none(),
            preparing: self.transcript.preparing.clone(),
            title,
            folder,
            route: route.or_else(|| self.default_route.clone()),
            preset,
            planning,
            permission,
            context,
            never_compacts: self.never_compacts,
            tokens,
            jobs: activity.busy.iter().find(|busy| busy.session == *session).map_or(0, |busy| busy.jobs),
            queue,
            decisions: waiting
                .map(|waiting| Decision { id: waiting.id.clone(), request: request(&waiting.request) })
                .collect(),
            answerable,
            read_only: self.read_only.clone(),
        }
    }
}

fn request(request: &HostRequest) -> Request {
    match request {
        HostRequest::Questions(questions) => Request::Questions(questions.clone()),
        HostRequest::Approval { tool, arguments, card, reason, reason_zh } => {
            let reason = sotto_i18n::Text { en: reason.clone(), zh: reason_zh.clone() };
            Request::Approval(Box::new(cards::approval(tool, arguments, card.as_ref(), reason)))
        }
    }
}
