//! Who made the changes that a restore would take back, as far as the checkpoints since then can tell.

use std::collections::HashMap;
use std::path::Path;
use std::time::UNIX_EPOCH;

use sotto_checkpoints::{Change, Entry, Store};
use sotto_protocol::branches::ChangedBy;

use super::checkpoints::Checkpoint;

/// A checkpoint, and whether it is of a restore or of a turn in this conversation or one of its branches.
pub struct Span {
    pub checkpoint: Checkpoint,
    pub is_ours: bool,
}

/// One for each change. Whatever no span accounts for is put down to others.
pub fn authors(store: &Store, root: &Path, changes: &[Change], spans: &[Span]) -> Vec<ChangedBy> {
    let mut trails: HashMap<_, _> = changes.iter().map(|change| (&*change.path, Trail::new(change))).collect();
    for Span { checkpoint: Checkpoint { before, after, written, at, .. }, is_ours } in spans {
        for step in after.and_then(|after| store.changes(*before, after).ok()).unwrap_or_default() {
            let could_write = written.as_ref().is_none_or(|paths| paths.contains(&step.path));
            // The end of a turn is recorded a moment after it, and an edit may slip in between.
            let was_in_time = || modified(&root.join(&step.path)).is_none_or(|time| time <= *at);
            if let Some(trail) = trails.get_mut(&*step.path).filter(|_| could_write) {
                trail.follow(&step, *is_ours, was_in_time);
            }
        }
    }
    changes.iter().map(|change| trails[&*change.path].verdict()).collect()
}

struct Trail {
    present: Option<Entry>,
    /// Where the spans so far have left it.
    reached: Option<Entry>,
    /// Somebody else changed it on the way.
    is_broken: bool,
    ours_made_it: bool,
    others_made_it: bool,
}

impl Trail {
    fn new(restoring: &Change) -> Self {
        let (present, reached) = (restoring.from, restoring.to);
        Self { present, reached, is_broken: false, ours_made_it: false, others_made_it: false }
    }

    fn follow(&mut self, step: &Change, is_ours: bool, was_in_time: impl Fn() -> bool) {
        self.is_broken |= !is_ours || step.from != self.reached;
        self.reached = step.to;
        self.ours_made_it = step.to == self.present && is_ours && was_in_time();
        self.others_made_it |= step.to == self.present && !is_ours;
    }

    fn verdict(&self) -> ChangedBy {
        match self {
            Self { ours_made_it: false, .. } | Self { others_made_it: true, .. } => ChangedBy::Others,
            Self { is_broken: true, .. } => ChangedBy::Both,
            Self { .. } => ChangedBy::Agent,
        }
    }
}

fn modified(path: &Path) -> Option<i64> {
    let file = path.symlink_metadata().ok().filter(|found| !found.is_dir())?;
    Some(file.modified().ok()?.duration_since(UNIX_EPOCH).ok()?.as_millis() as i64)
}

#[cfg(test)]
mod tests {
    use std::fs;

    use sotto_checkpoints::Workspace;
    use sotto_protocol::session::SessionId;

    use super::*;

    #[test]
    fn each_change_is_put_down_to_whoever_made_it() {
        let (root, private) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
        let workspace = Workspace { root: root.path().canonicalize().unwrap(), private: private.path().into() };
        let store = Store::at(private.path().into());
        let write = |names: &[&str], text: &str| {
            names.iter().for_each(|name| fs::write(root.path().join(name), text).unwrap());
            store.record(&workspace).unwrap()
        };
        let span = |before, after, is_ours, written: Option<&str>, at| {
            let (folder, session, turn) = (String::new(), SessionId(String::new()), None);
            let written = written.map(|path| [path.into()].into());
            let checkpoint =
                Checkpoint { id: 0, folder, session, turn, before, after: Some(after), git_head: None, written, at };
            Span { checkpoint, is_ours }
        };
        let start = write(&[], "");
        let first = span(start, write(&["agent", "agent-then-user"], "1"), true, None, i64::MAX);
        let edited = write(&["agent-then-user", "user", "user-then-agent"], "2");
        let second = write(&["user-then-agent", "user-during-a-turn"], "3");
        let third = write(&["other-session"], "4");
        let spans = [
            first,
            span(edited, second, true, Some("user-then-agent"), i64::MAX),
            span(second, third, false, None, i64::MAX),
            span(third, write(&["just-after-a-turn"], "5"), true, None, 0),
        ];

        let changes = store.plan(&workspace, start).unwrap().changes();
        for (change, by) in changes.iter().zip(authors(&store, &workspace.root, &changes, &spans)) {
            let expected = match change.path.to_str().unwrap() {
                "agent" => ChangedBy::Agent,
                "user-then-agent" => ChangedBy::Both,
                _ => ChangedBy::Others,
            };
            assert_eq!(by, expected, "{:?}", change.path);
        }
        assert_eq!(changes.len(), 7);
    }
}
