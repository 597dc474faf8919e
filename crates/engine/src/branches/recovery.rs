//! Taking back a restore that was interrupted, and saying so.

use sotto_checkpoints::{Interrupted, Store};
use sotto_protocol::Result;
use sotto_protocol::branches::CheckpointNotice;

use super::folder::{self, Folder};
use super::{checkpoints, strings};
use crate::Engine;

/// Those that the last engine did not live to finish.
pub async fn recover_all(engine: &Engine) {
    for store in folder::stores(engine) {
        let locked = folder::lock_store(engine, store.clone()).await;
        match locked.run(Store::recover).await {
            Ok(Ok(Some(restore))) => drop(note(engine, restore).await),
            Ok(Err(error)) => eprintln!("sotto: cannot take back the restore of {}: {error}", store.display()),
            _ => {}
        }
    }
}

pub async fn recover(engine: &Engine, folder: &Folder) -> Result<()> {
    match folder.run(|store, _| store.recover()).await? {
        Some(restore) => note(engine, restore).await,
        None => Ok(()),
    }
}

pub async fn take_notices(engine: &Engine) -> Result<Vec<CheckpointNotice>> {
    let folders = engine.store.run(|database| checkpoints::take_untold(database)).await?;
    Ok(folders
        .into_iter()
        .map(|folder| CheckpointNotice { session: None, message: strings::taken_back(folder) })
        .collect())
}

async fn note(engine: &Engine, Interrupted { root, present, target, .. }: Interrupted) -> Result<()> {
    engine
        .store
        .run(move |database| checkpoints::taken_back(database, &root.to_string_lossy(), present, target))
        .await?;
    engine.branches.recovered.send_replace(());
    engine.branches.changed.send_replace(());
    Ok(())
}
