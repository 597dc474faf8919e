//! Putting files back: for a question that is asked again, for a branch that is opened, and to undo either.

use std::collections::HashSet;

use sotto_protocol::branches::{
    Anchor, FILES_CHANGED, FilePreview, PreviewRestore, ReadOutline, RestoreFiles, RestoreTarget,
};
use sotto_protocol::library::ReadHeld;
use sotto_protocol::session::SessionId;
use sotto_protocol::{Category, Failure, Result};

use super::checkpoints::{self, Checkpoint};
use super::folder::{self, Folder};
use super::preview::{self, Goal, Prepared};
use super::{now, recovery, refusal, strings};
use crate::Engine;
use crate::caller::Caller;

/// A restore that has been made. The folder stays locked while it lasts.
pub struct Restored {
    pub files: usize,
    folder: Folder,
    checkpoint: Checkpoint,
}

pub async fn preview(caller: Caller, PreviewRestore { target }: PreviewRestore) -> Result<Option<FilePreview>> {
    let prepared = prepare(&caller.engine, &target).await?;
    Ok(prepared.map(|prepared| prepared.preview).filter(|preview| !preview.is_empty()))
}

pub async fn run(caller: Caller, RestoreFiles { target, token, force }: RestoreFiles) -> Result<usize> {
    let (engine, RestoreTarget::Branch(session) | RestoreTarget::Undo { session, .. }) = (&caller.engine, &target);
    let prepared =
        prepare(engine, &target).await?.filter(|prepared| !prepared.preview.files.is_empty()).ok_or_else(stale)?;
    allow(engine, &prepared, &token, force).await?;
    Ok(apply(engine, prepared, session).await?.files)
}

pub fn stale() -> Failure {
    refusal(FILES_CHANGED, strings::files_changed())
}

/// Refuses unless this is what the user saw and agreed to, and no agent is at work in the folder.
pub async fn allow(
    engine: &Engine,
    Prepared { folder, preview, .. }: &Prepared,
    token: &str,
    force: bool,
) -> Result<()> {
    if preview.token != token {
        return Err(stale());
    }
    if preview.foreign > 0 && !force {
        return Err(refusal("NEEDS_FORCE", strings::needs_force()));
    }
    let (root, held) = (&folder.workspace.root, engine.host.call(ReadHeld {}).await?);
    let busy: Vec<_> = engine.activity.borrow().busy.iter().map(|busy| busy.session.clone()).collect();
    let mut working = held.sessions.into_iter().map(|held| held.origin).filter(|origin| busy.contains(&origin.id));
    let overlaps = |other: &String| folder::overlaps(root, other);
    match working.find(|origin| origin.folder.as_ref().is_some_and(overlaps)) {
        Some(origin) => Err(refusal("FOLDER_BUSY", strings::folder_busy(origin.id))),
        None => Ok(()),
    }
}

pub async fn apply(
    engine: &Engine,
    Prepared { folder, plan, preview }: Prepared,
    session: &SessionId,
) -> Result<Restored> {
    let mut checkpoint = Checkpoint {
        id: 0,
        folder: folder.key(),
        session: session.clone(),
        turn: None,
        before: plan.present,
        after: Some(plan.target),
        git_head: None,
        written: None,
        at: now(),
    };
    // The way back is on disk before anything changes.
    let added = checkpoint.clone();
    checkpoint.id = engine.store.run(move |database| checkpoints::add(database, &added)).await?;
    let outcome = folder.run(move |store, _| store.restore(&plan)).await;
    if outcome.as_ref().is_err_and(|failure| failure.code != folder::UNFINISHED) {
        let id = checkpoint.id;
        drop(engine.store.run(move |database| checkpoints::remove(database, id)));
    }
    engine.branches.changed.send_replace(());
    outcome.map(|()| Restored { files: preview.files.len() + preview.unlisted, folder, checkpoint })
}

impl Restored {
    /// For when what it was made for has failed. If this fails too, the restore can still be undone by hand.
    pub async fn take_back(self, engine: &Engine) -> Result<()> {
        let Checkpoint { id, before, after, .. } = self.checkpoint;
        let undo = self.folder.run(move |store, workspace| {
            let restored = store.changes(before, after.unwrap_or(before))?;
            let plan = store.plan_undo(workspace, before, after.unwrap_or(before))?;
            // Nobody has seen this plan, so it may take back nothing but the restore.
            let restored: HashSet<_> = restored.into_iter().map(|change| (change.path, change.to)).collect();
            match plan.changes().into_iter().find(|change| !restored.contains(&(change.path.clone(), change.from))) {
                Some(change) => Err(sotto_checkpoints::Error::Changed(change.path)),
                None => store.restore(&plan),
            }
        });
        undo.await?;
        let removed = engine.store.run(move |database| checkpoints::remove(database, id)).await;
        engine.branches.changed.send_replace(());
        removed
    }
}

async fn prepare(engine: &Engine, target: &RestoreTarget) -> Result<Option<Prepared>> {
    let (RestoreTarget::Branch(session) | RestoreTarget::Undo { session, .. }) = target;
    let outline = engine.host.call(ReadOutline::one(session, Anchor::Last)).await?;
    let folder = Folder::lock(engine, outline.folder.as_deref().unwrap_or_default()).await;
    recovery::recover(engine, &folder).await?;
    let key = folder.key();
    let goal = match target.clone() {
        RestoreTarget::Branch(session) => {
            let last = engine.store.run(move |database| checkpoints::last_turn_of(database, &session)).await?;
            let Some(turn) = last.filter(|turn| turn.after.is_some() && turn.folder == key) else { return Ok(None) };
            Goal::AfterTurn(turn)
        }
        RestoreTarget::Undo { back, .. } => {
            let restore = engine.store.run(move |database| checkpoints::restore_in(database, &key, back)).await?;
            let none = || Failure::new(Category::Error, "NOTHING_TO_UNDO", strings::nothing_to_undo());
            Goal::BeforeRestore(restore.ok_or_else(none)?)
        }
    };
    preview::prepare(engine, folder, goal, session, HashSet::new()).await.map(Some)
}
