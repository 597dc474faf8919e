//! Ends what nobody is waiting for: the work of a lost client, an idle host, and memory that is no longer used.

pub mod renewal;

use std::collections::HashMap;
use std::future::pending;
use std::time::Duration;

use sotto_protocol::handover::GiveWay;
use sotto_protocol::host::{Activity, Cancel, Release};
use sotto_protocol::rpc::{Items, Router};
use sotto_protocol::session::SessionId;
use sotto_protocol::{Category, Failure, Result};
use tokio::sync::watch;
use tokio::time::{Instant, sleep_until};

use crate::caller::Caller;
use crate::{Engine, compute, strings};

const LULL: Duration = Duration::from_millis(200);

/// Who or what is there now. By default, who is connected and what they follow.
pub struct Presence<T = Who>(watch::Sender<Vec<T>>);

impl<T> Default for Presence<T> {
    fn default() -> Self {
        Self(watch::Sender::default())
    }
}

#[derive(Clone, PartialEq)]
pub enum Who {
    Client,
    Follower {
        session: SessionId,
        can_answer: bool,
    },
    /// A client that is the engine of another host, waiting for this one to go.
    Successor,
}

/// Counts until it is dropped.
pub struct Present<T: PartialEq>(watch::Sender<Vec<T>>, T);

impl<T: Clone + PartialEq> Presence<T> {
    pub fn enter(&self, who: T) -> Present<T> {
        self.0.send_modify(|present| present.push(who.clone()));
        Present(self.0.clone(), who)
    }

    pub fn subscribe(&self) -> watch::Receiver<Vec<T>> {
        self.0.subscribe()
    }
}

impl<T: PartialEq> Drop for Present<T> {
    fn drop(&mut self) {
        self.0.send_modify(|present| {
            if let Some(index) = present.iter().position(|who| *who == self.1) {
                present.swap_remove(index);
            }
        });
    }
}

pub fn routes(router: &mut Router<Caller>) {
    router.on_stream(give_way).on(renewal::await_stop);
}

/// Whether Sotto started the host, as opposed to the user.
pub fn is_managed() -> bool {
    std::env::var_os("SOTTO_MANAGED").is_some()
}

async fn give_way(caller: Caller, _: GiveWay, in_use: Items<()>) -> Result<()> {
    let engine = &caller.engine;
    if !is_managed() {
        let why = strings::already_served(engine.home.root().display());
        return Err(Failure::new(Category::Conflict, "HOME_IN_USE", why));
    }
    // An engine that has just been restarted does not know of a running turn until the host's first report.
    let _ = engine.activity.clone().changed().await;
    let _waiting = engine.presence.enter(Who::Successor);
    if !is_idle(&engine.presence.0.borrow(), &engine.activity.borrow()) {
        in_use.send(()).await;
    }
    pending().await
}

fn is_idle(present: &[Who], activity: &Activity) -> bool {
    let successors = present.iter().filter(|who| **who == Who::Successor).count();
    // Each of them is also there as a client.
    present.len() <= 2 * successors && activity.busy.is_empty()
}

/// Never returns in a host that the user started.
pub async fn until_idle(engine: &Engine) {
    if !is_managed() {
        return pending().await;
    }
    let (mut presence, mut activity) = (engine.presence.subscribe(), engine.activity.clone());
    loop {
        let present = presence.borrow_and_update().clone();
        let idle = is_idle(&present, &activity.borrow_and_update());
        if idle && present.contains(&Who::Successor) {
            return;
        }
        let deadline = idle.then(|| after(engine.settings().unwrap_or_default().host.idle_seconds));
        tokio::select! {
            () = until(deadline) => return,
            _ = presence.changed() => {}
            _ = activity.changed() => {}
        }
    }
}

pub async fn stop_orphans(engine: &Engine) -> ! {
    let (mut presence, mut activity) = (engine.presence.subscribe(), engine.activity.clone());
    // A deadline outlasts a pause in the work, or a goal that rests between rounds would never be stopped.
    let mut deadlines: HashMap<SessionId, Instant> = HashMap::new();
    loop {
        for busy in &activity.borrow_and_update().busy {
            if busy.attended {
                let grace = || after(engine.settings().unwrap_or_default().host.orphan_seconds);
                deadlines.entry(busy.session.clone()).or_insert_with(grace);
            } else {
                deadlines.remove(&busy.session);
            }
        }
        for who in presence.borrow_and_update().iter() {
            if let Who::Follower { session, .. } = who {
                deadlines.remove(session);
            }
        }
        tokio::select! {
            () = until(deadlines.values().min().copied()) => {
                let due: Vec<_> = deadlines.extract_if(|_, deadline| *deadline <= Instant::now()).collect();
                for (session, _) in due {
                    let _ = engine.host.call(Cancel { session: session.clone(), everything: true }).await;
                    let _ = engine.host.call(Release { session }).await;
                }
            }
            _ = presence.changed() => {}
            _ = activity.changed() => {}
        }
    }
}

/// Once in each lull, so that one job's leavings are not added to the next one's peak.
pub async fn release_memory(engine: &Engine) -> ! {
    let (mut presence, mut requests) = (engine.presence.subscribe(), engine.renewal.requests.subscribe());
    let mut lull = None;
    loop {
        lull = tokio::select! {
            _ = presence.changed() => Some(Instant::now() + LULL),
            _ = requests.changed() => Some(Instant::now() + LULL),
            () = until(lull) => {
                let _ = compute(sotto_os::process::release_memory).await;
                None
            }
        };
    }
}

fn after(seconds: u64) -> Instant {
    Instant::now() + Duration::from_secs(seconds)
}

async fn until(deadline: Option<Instant>) {
    match deadline {
        Some(deadline) => sleep_until(deadline).await,
        None => pending().await,
    }
}
