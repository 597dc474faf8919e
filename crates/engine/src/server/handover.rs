//! Becoming the one engine of a home. In a host that the user started, that may mean waiting for another to end.

use std::cell::Cell;
use std::fs::File;
use std::future::pending;
use std::time::Duration;

use sotto_host::Home;
use sotto_i18n::Text;
use sotto_os::lock;
use sotto_protocol::handover::{GiveWay, StandBy};
use sotto_protocol::{Category, Failure, setup};
use tokio::sync::Notify;
use tokio::time::{sleep, timeout};

use super::strings;
use crate::strings::{already_served, cannot_serve};
use crate::{Host, compute, lifetime};

/// An idle host is gone well within this.
const PATIENCE: Duration = Duration::from_secs(15);
const REDIAL: Duration = Duration::from_secs(1);

/// The home is this engine's for as long as the file is open.
pub async fn take_home(home: &Home, host: &Host) -> Result<File, Text> {
    let path = sotto_host::engine_lock(home);
    // A starting client holds the lock for an instant to see whether an engine lives.
    for _ in 0..50 {
        if let Some(lock) = lock::take(&path).map_err(|error| cannot_serve(path.display(), error))? {
            return Ok(lock);
        }
        sleep(Duration::from_millis(10)).await;
    }
    if lifetime::is_managed() {
        return Err(already_served(home.root().display()));
    }

    let (other, held, told) = (home.clone(), path.clone(), Cell::new(false));
    let freed = compute(move || {
        loop {
            lock::await_release(&held);
            // The lock is also free while the other host restarts its engine, perhaps in the middle of a turn.
            sotto_host::await_exit(&other);
            if let Some(taken) = lock::take(&held).transpose() {
                return taken;
            }
        }
    });
    let lock = tokio::select! {
        freed = freed => freed.map_err(|failure| failure.message)?,
        never = stand_by(home, host, &told) => never,
    };
    if told.get() {
        eprintln!("sotto: {}", strings::took_over());
    }
    lock.map_err(|error| cannot_serve(path.display(), error))
}

/// Asks the other host to give way, and tells the user unless it does so at once.
async fn stand_by(home: &Home, host: &Host, told: &Cell<bool>) -> ! {
    let stays = Notify::new();
    let tell = async {
        let _ = timeout(PATIENCE, stays.notified()).await;
        let message = match sotto_host::running(home) {
            Some(_) => strings::background_host_in_use(home.root().display()),
            None => strings::other_host(home.root().display()),
        };
        eprintln!("sotto: {message}");
        told.set(true);
        let _ = host.call(StandBy { why: Failure::new(Category::Conflict, "HOME_IN_USE", message) }).await;
    };
    let ask = async {
        while ask_to_give_way(home, &stays).await.is_err_and(|failure| failure.is_disconnect()) {
            sleep(REDIAL).await;
        }
        stays.notify_one();
    };
    tokio::join!(tell, ask);
    loop {
        pending::<()>().await;
    }
}

async fn ask_to_give_way(home: &Home, stays: &Notify) -> Result<(), Failure> {
    let (other, _) = setup::greet(home.dial().ok_or_else(Failure::disconnected)?).await?;
    other.stream(GiveWay {}, |()| stays.notify_one()).await
}
