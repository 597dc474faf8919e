//! Keeps the checkpoints within their age and size. It looks only when a turn has ended.

use std::collections::HashMap;
use std::fs;
use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use sotto_protocol::Result;
use tokio::sync::Notify;

use super::{checkpoints, folder, now};
use crate::Engine;

const DAY: Duration = Duration::from_secs(24 * 3_600);
const KEPT_DAYS: i64 = 30;
const MAX_BYTES: u64 = 2 << 30;
/// It prunes once a day, and whenever this much has been added.
const GROWTH_BYTES: u64 = 128 << 20;

#[derive(Default)]
pub struct State {
    growth: AtomicU64,
    turn_ended: Notify,
}

pub fn grew(engine: &Engine, bytes: u64) {
    engine.branches.pruning.growth.fetch_add(bytes, Ordering::Relaxed);
}

pub fn consider(engine: &Engine) {
    engine.branches.pruning.turn_ended.notify_one();
}

pub async fn maintain(engine: &Engine) {
    let (State { growth, turn_ended }, stamp) =
        (&engine.branches.pruning, folder::all_stores_in(engine).join("pruned"));
    loop {
        turn_ended.notified().await;
        let is_due = growth.load(Ordering::Relaxed) >= GROWTH_BYTES || !is_fresh(&stamp);
        // The stamp cannot be written before anything has been recorded.
        if is_due && fs::write(&stamp, now().to_string()).is_ok() {
            growth.store(0, Ordering::Relaxed);
            if let Err(failure) = prune(engine).await {
                eprintln!("sotto: cannot prune the checkpoints: {failure}");
            }
        }
    }
}

async fn prune(engine: &Engine) -> Result<()> {
    let oldest = now() - KEPT_DAYS * DAY.as_millis() as i64;
    engine.store.run(move |database| checkpoints::expire(database, oldest)).await?;
    while collect(engine).await? > MAX_BYTES && engine.store.run(|database| checkpoints::thin(database)).await? {}
    Ok(())
}

/// Removes the objects that no checkpoint needs, and gives the size of the rest.
async fn collect(engine: &Engine) -> Result<u64> {
    let mut bytes = 0;
    for store in folder::stores(engine) {
        let locked = folder::lock_store(engine, store.clone()).await;
        let folders = engine.store.run(|database| checkpoints::folders(database)).await?;
        let mut by_store: HashMap<_, _> =
            folders.into_iter().map(|key| (folder::store_of(engine, &key), key)).collect();
        let kept = match by_store.remove(&store) {
            Some(key) => engine.store.run(move |database| checkpoints::from(database, &key, 0)).await?,
            // A first recording that was too slow for its turn is there to speed up the next.
            None if is_fresh(&store) => continue,
            None => Vec::new(),
        };
        let wanted: Vec<_> = kept.iter().flat_map(|kept| [Some(kept.before), kept.after]).flatten().collect();
        match locked.run(move |store| store.prune(&wanted)).await? {
            Ok(size) => bytes += size,
            Err(error) => eprintln!("sotto: cannot prune {}: {error}", store.display()),
        }
    }
    Ok(bytes)
}

fn is_fresh(path: &Path) -> bool {
    fs::metadata(path).and_then(|found| found.modified()).is_ok_and(|time| time.elapsed().is_ok_and(|age| age < DAY))
}
