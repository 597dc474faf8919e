//! Changes to files, as clients show them.

use std::collections::HashSet;
use std::path::PathBuf;

use sotto_checkpoints::{Change, Entry, Kind, Plan, Store};
use sotto_i18n::Text;
use sotto_protocol::Result;
use sotto_protocol::branches::{ChangedBy, ChangedFile, ChangedTexts, FileFate, FilePreview};
use sotto_protocol::session::SessionId;

use super::authors::{Doer, Span, authors};
use super::checkpoints::{self, Checkpoint};
use super::folder::Folder;
use super::{records, strings};
use crate::Engine;

const MAX_LISTED: usize = 500;
const MAX_TEXT_BYTES: usize = 256 << 10;
/// Of all the texts in one list.
const MAX_TOTAL_BYTES: usize = 2 << 20;
const MAX_NAMED: usize = 20;

pub enum Goal {
    BeforeTurn(Checkpoint),
    AfterTurn(Checkpoint),
    BeforeRestore(Checkpoint),
}

/// A restore that has been worked out. The folder stays locked while it lasts.
pub struct Prepared {
    pub folder: Folder,
    pub plan: Plan,
    pub preview: FilePreview,
}

/// `session` and its branches are the agent whose changes need no `force`, and so are the turns that it `inherited`.
pub async fn prepare(
    engine: &Engine,
    folder: Folder,
    goal: Goal,
    session: &SessionId,
    inherited: HashSet<String>,
) -> Result<Prepared> {
    let (target, undone, since) = match goal {
        Goal::BeforeTurn(turn) => (turn.before, None, turn.id),
        Goal::AfterTurn(turn) => (turn.after.unwrap_or(turn.before), None, turn.id + 1),
        Goal::BeforeRestore(restore) => (restore.before, restore.after, restore.id),
    };
    let (key, session) = (folder.key(), session.clone());
    let spans = engine.store.run(move |database| {
        let family = records::family(database, &session, &[])?;
        let span = |checkpoint: Checkpoint| {
            let is_ours = |turn| family.contains(&checkpoint.session) || inherited.contains(turn);
            let doer = match (checkpoint.turn.as_ref().map(is_ours), checkpoint.id < since) {
                (Some(true), true) => Doer::UsEarlier,
                (_, true) => return None,
                (Some(true), _) => Doer::Us,
                (Some(false), _) => Doer::Others,
                (None, _) if undone.is_some() && checkpoint.id == since => Doer::Us,
                (None, _) => Doer::Restore,
            };
            Some(Span { checkpoint, doer })
        };
        let has_restore = checkpoints::restore_in(database, &key, 1)?.is_some_and(|last| last.id >= since);
        let spans = checkpoints::from(database, &key, if has_restore { 0 } else { since })?;
        Ok(spans.into_iter().filter_map(span).collect::<Vec<_>>())
    });
    let spans = spans.await?;
    let planned = folder.run(move |store, workspace| {
        let plan = match undone {
            Some(undone) => store.plan_undo(workspace, target, undone)?,
            None => store.plan(workspace, target)?,
        };
        let preview = describe(store, &plan, &spans);
        Ok((plan, preview))
    });
    let (plan, preview) = planned.await?;
    super::pruning::grew(engine, folder.growth());
    Ok(Prepared { folder, plan, preview })
}

fn describe(store: &Store, plan: &Plan, spans: &[Span]) -> FilePreview {
    let changes = plan.changes();
    let mut changes: Vec<_> = authors(store, &changes, spans).into_iter().zip(changes).collect();
    if !plan.gone().is_empty() {
        for (by, _) in changes.iter_mut().filter(|(by, change)| change.to.is_none() && !by.needs_force()) {
            *by = ChangedBy::Moved;
        }
    }
    changes.sort_by_key(|(by, _)| *by);
    let names =
        |paths: &[PathBuf]| named(paths.iter().map(|path| path.to_string_lossy().replace(char::is_control, "?")));
    let blocked = names(plan.blocked()).map(|paths| strings::in_the_way(&paths));
    FilePreview {
        irreversible: blocked.into_iter().chain(names(plan.gone()).map(|paths| strings::gone(&paths))).collect(),
        files: list(store, &changes),
        unlisted: changes.len().saturating_sub(MAX_LISTED),
        foreign: changes.iter().filter(|(by, _)| by.needs_force()).count(),
        token: format!("{:016x}", plan.digest()),
        note: None,
        restore_note: None,
    }
}

pub fn list(store: &Store, changes: &[(ChangedBy, Change)]) -> Vec<ChangedFile> {
    let mut room = MAX_TOTAL_BYTES;
    let mut text = |entry: Option<Entry>| {
        let Some(entry) = entry else { return Some(String::new()) };
        let bytes = (!entry.is_folder() && room > 0).then(|| store.content(entry).ok())??;
        // What is read counts even if it is not shown, which bounds the time too.
        room = room.saturating_sub(bytes.len().min(MAX_TEXT_BYTES));
        let text = String::from_utf8(bytes).ok().filter(|text| text.len() <= MAX_TEXT_BYTES && !text.contains('\0'))?;
        Some(if entry.kind == Kind::Link { format!("→ {text}\n") } else { text })
    };
    let describe = |(by, Change { path, from, to }): &(ChangedBy, Change)| ChangedFile {
        path: format!("{}{}", path.display(), if from.or(*to).is_some_and(Entry::is_folder) { "/" } else { "" }),
        fate: match (from, to) {
            (None, _) => FileFate::Added,
            (_, None) => FileFate::Removed,
            _ => FileFate::Modified,
        },
        by: *by,
        permissions: from.zip(*to).and_then(|(from, to)| match (from.kind, to.kind) {
            (Kind::File(old) | Kind::Folder(old), Kind::File(new) | Kind::Folder(new)) if old != new => {
                Some(format!("{old:o} → {new:o}"))
            }
            _ => None,
        }),
        texts: text(*from).and_then(|old| Some(ChangedTexts { old, new: text(*to)? })),
    };
    changes.iter().take(MAX_LISTED).map(describe).collect()
}

/// The first few of some names, each once.
pub fn named(names: impl IntoIterator<Item = String>) -> Option<Text> {
    let mut seen = HashSet::new();
    let names: Vec<_> = names.into_iter().filter(|name| seen.insert(name.clone())).collect();
    let first = &names[..names.len().min(MAX_NAMED)];
    let listed = Text { en: first.join(", "), zh: first.join("、") };
    match names.len() {
        0 => None,
        1..=MAX_NAMED => Some(listed),
        all => Some(strings::and_more(&listed, all - MAX_NAMED)),
    }
}
