//! Records the workspace as each turn begins and ends. No failure here reaches the turn.

use std::collections::{HashMap, HashSet};
use std::sync::Mutex;
use std::time::{Duration, Instant};

use sotto_checkpoints::git_head;
use sotto_i18n::Text;
use sotto_protocol::Result;
use sotto_protocol::branches::{
    CheckpointNotice, QuestionSent, ReadSkippedCheckpoint, RecordingOvertaken, ToolHold, TurnBegan, TurnEnded,
    WatchCheckpointNotices,
};
use sotto_protocol::rpc::Items;
use sotto_protocol::session::SessionId;
use tokio::sync::broadcast;

use super::checkpoints::{self, Checkpoint};
use super::folder::{self, Folder, real_path};
use super::{archive, mentions, now, pruning, records, recovery, strings, tools, written};
use crate::Engine;
use crate::caller::Caller;

/// A workspace that was too large is not counted again for this long.
const RECOUNT_AFTER: Duration = Duration::from_secs(600);

pub struct State {
    /// Why the last recording of a folder failed, and until when none is tried.
    failed: Mutex<HashMap<String, (Text, Instant)>>,
    /// What there is to say about each session's last turn, if it wrote without a checkpoint.
    skipped: Mutex<HashMap<SessionId, CheckpointNotice>>,
    told: Mutex<HashSet<SessionId>>,
    notices: broadcast::Sender<CheckpointNotice>,
}

impl Default for State {
    fn default() -> Self {
        let notices = broadcast::Sender::new(16);
        Self { failed: Mutex::default(), skipped: Mutex::default(), told: Mutex::default(), notices }
    }
}

/// Why a folder's turns get no checkpoints.
pub fn why_unrecorded(engine: &Engine, folder: &str) -> Option<Text> {
    match engine.settings() {
        Err(failure) => Some(failure.message),
        Ok(settings) if !settings.branches.checkpoints => Some(strings::switched_off()),
        Ok(_) => obstacle(engine, folder),
    }
}

pub async fn began(caller: Caller, request: TurnBegan, hold: Items<ToolHold>) -> Result<()> {
    let (engine, TurnBegan { session, turn, folder }) = (&caller.engine, request);
    archive::spare(engine, &session);
    engine.branches.changed.send_replace(());
    let (settings, failed) = (engine.settings()?.branches, &engine.branches.recording.failed);
    let is_resting = failed.lock().unwrap().get(&folder).is_some_and(|(_, until)| Instant::now() < *until);
    if !settings.checkpoints || is_resting || is_too_broad(engine, &folder) {
        return Ok(());
    }
    let holding = hold.send(ToolHold { exempt: tools::READ_ONLY.map(String::from).into(), wait_ms: settings.wait_ms });
    // Its place in the queue is taken at once, ahead of any news that it has been overtaken.
    let (locked, _) = tokio::join!(Folder::lock(engine, &folder), holding);
    let recorded = locked.run(|store, workspace| Ok((store.record(workspace)?, git_head(&workspace.root)))).await;
    pruning::grew(engine, locked.growth());
    match recorded {
        Ok((before, git_head)) => {
            failed.lock().unwrap().remove(&folder);
            let (folder, turn, at) = (locked.key(), Some(turn), now());
            let checkpoint =
                Checkpoint { id: 0, folder, session, turn, before, after: None, git_head, written: None, at };
            // A tool need not wait for this to reach the disk.
            drop(engine.store.run(move |database| checkpoints::add(database, &checkpoint)));
        }
        Err(failure) => {
            let rest = if failure.code == folder::TOO_LARGE { RECOUNT_AFTER } else { Duration::ZERO };
            failed.lock().unwrap().insert(folder, (failure.message, Instant::now() + rest));
        }
    }
    Ok(())
}

/// The lock comes only after every recording that was asked for before.
pub async fn overtaken(caller: Caller, RecordingOvertaken { folder, at }: RecordingOvertaken) -> Result<()> {
    let locked = Folder::lock(&caller.engine, &folder).await;
    let key = locked.key();
    caller.engine.store.run(move |database| checkpoints::discard_unfinished(database, &key, at)).await?;
    caller.engine.branches.changed.send_replace(());
    Ok(())
}

pub async fn question_sent(caller: Caller, QuestionSent { message, text, directory }: QuestionSent) -> Result<()> {
    if caller.engine.settings()?.branches.checkpoints {
        mentions::remember(&caller.engine, message, text, directory, false).await?;
    }
    Ok(())
}

pub async fn ended(caller: Caller, ended: TurnEnded) -> Result<()> {
    let engine = &caller.engine;
    let may_have_written = ended.calls.iter().any(tools::is_unbounded) || tools::written(&ended.calls).next().is_some();
    // Before any wait, since a script asks as soon as it sees the turn end.
    tell_if_skipped(engine, &ended, may_have_written);
    let outcome = record_end(engine, &ended, may_have_written).await;
    let refreshed = records::refresh(engine, &ended.session).await;
    engine.branches.changed.send_replace(());
    pruning::consider(engine);
    outcome.and(refreshed)
}

pub async fn skipped(caller: Caller, request: ReadSkippedCheckpoint) -> Result<Option<CheckpointNotice>> {
    Ok(caller.engine.branches.recording.skipped.lock().unwrap().get(&request.session).cloned())
}

pub async fn notices(caller: Caller, _: WatchCheckpointNotices, items: Items<CheckpointNotice>) -> Result<()> {
    let mut notices = caller.engine.branches.recording.notices.subscribe();
    let mut recovered = caller.engine.branches.recovered.subscribe();
    recovered.mark_changed();
    loop {
        let fresh = tokio::select! {
            notice = notices.recv() => Vec::from_iter(notice),
            _ = recovered.changed() => recovery::take_notices(&caller.engine).await.unwrap_or_default(),
        };
        for notice in fresh {
            items.send(notice).await;
        }
    }
}

fn tell_if_skipped(engine: &Engine, TurnEnded { session, folder, overtaken, .. }: &TurnEnded, may_have_written: bool) {
    let State { skipped, told, notices, .. } = &engine.branches.recording;
    skipped.lock().unwrap().remove(session);
    if may_have_written
        && let Some(why) = obstacle(engine, folder).or_else(|| overtaken.then(strings::too_slow))
        && engine.settings().is_ok_and(|settings| settings.branches.checkpoints)
    {
        let notice = CheckpointNotice { session: Some(session.clone()), message: strings::no_checkpoint(&why) };
        skipped.lock().unwrap().insert(session.clone(), notice.clone());
        if told.lock().unwrap().insert(session.clone()) {
            let _ = notices.send(notice);
        }
    }
}

async fn record_end(engine: &Engine, ended: &TurnEnded, may_have_written: bool) -> Result<()> {
    let (locked, turn) = (Folder::lock(engine, &ended.folder).await, ended.turn.clone());
    let Some(begun) = engine.store.run(move |database| checkpoints::of_turn(database, &turn)).await? else {
        return Ok(());
    };
    if ended.overtaken {
        return engine.store.run(move |database| checkpoints::remove(database, begun.id)).await;
    }
    let (before, turn, at) = (begun.before, ended.clone(), ended.at);
    let recorded = locked.run(move |store, workspace| {
        let after = if may_have_written { store.record(workspace)? } else { before };
        Ok((after, written::written(&workspace.root, store.changes(before, after)?, &turn)))
    });
    let (after, written) = recorded.await?;
    pruning::grew(engine, locked.growth());
    let checkpoint = Checkpoint { after: Some(after), written, at, ..begun };
    let recorded_at = if may_have_written { now() } else { begun.at };
    engine.store.run(move |database| checkpoints::end(database, &checkpoint, recorded_at)).await
}

fn obstacle(engine: &Engine, folder: &str) -> Option<Text> {
    let failed = || engine.branches.recording.failed.lock().unwrap().get(folder).map(|(why, _)| why.clone());
    is_too_broad(engine, folder).then(|| strings::too_broad(folder)).or_else(failed)
}

/// A home, the folder for temporary files and whatever holds one of them are no project. Nor is the host's own home,
/// whose logs and checkpoints a restore would put back.
fn is_too_broad(engine: &Engine, folder: &str) -> bool {
    let (root, broad) =
        (real_path(folder), std::env::home_dir().into_iter().chain([std::env::temp_dir(), "/tmp".into()]));
    broad.map(real_path).any(|broad| broad.starts_with(&root))
        || root == real_path(engine.home.root())
        || root.starts_with(real_path(engine.home.data_dir()))
}
