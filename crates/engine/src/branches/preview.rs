//! Changes to files, as clients show them.

use std::collections::HashSet;

use sotto_checkpoints::{Change, Entry, Kind, Plan, Store};
use sotto_i18n::Text;
use sotto_protocol::Result;
use sotto_protocol::branches::{ChangedBy, ChangedFile, ChangedTexts, FileFate, FilePreview};
use sotto_protocol::session::SessionId;

use super::authors::{Span, authors};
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
        let span = |checkpoint: Checkpoint| Span {
            is_ours: family.contains(&checkpoint.session)
                || checkpoint.turn.as_ref().is_none_or(|turn| inherited.contains(turn)),
            checkpoint,
        };
        Ok(checkpoints::from(database, &key, since)?.into_iter().map(span).collect::<Vec<_>>())
    });
    let spans = spans.await?;
    let planned = folder.run(move |store, workspace| {
        let plan = match undone {
            Some(undone) => store.plan_undo(workspace, target, undone)?,
            None => store.plan(workspace, target)?,
        };
        let changes = plan.changes();
        let by = authors(store, &changes, &spans);
        let mut changes: Vec<_> = by.into_iter().zip(changes).collect();
        changes.sort_by_key(|(by, _)| *by);
        let blocked = plan.blocked().iter().map(|path| path.display().to_string());
        let preview = FilePreview {
            irreversible: named(blocked).map(|paths| strings::in_the_way(&paths)).into_iter().collect(),
            files: list(store, &changes),
            unlisted: changes.len().saturating_sub(MAX_LISTED),
            foreign: changes.iter().filter(|(by, _)| *by == ChangedBy::Others).count(),
            token: format!("{:016x}", plan.digest()),
            note: None,
        };
        Ok((plan, preview))
    });
    let (plan, preview) = planned.await?;
    super::pruning::grew(engine, folder.growth());
    Ok(Prepared { folder, plan, preview })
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
