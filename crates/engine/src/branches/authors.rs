//! Who made the changes that a restore would take back, as far as the checkpoints since then can tell.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::time::UNIX_EPOCH;

use sotto_checkpoints::{Change, Entry, Store};
use sotto_protocol::branches::{CalledTool, ChangedBy};

use super::checkpoints::Checkpoint;
use super::folder::real_path;
use super::tools;

/// A checkpoint, and whether it is of a restore or of a turn in this conversation or one of its branches.
pub struct Span {
    pub checkpoint: Checkpoint,
    pub is_ours: bool,
}

/// All that a turn can have changed, unless that is everything. Its end is recorded a moment late, so a file that is
/// newer than the end is not the turn's.
pub fn written(root: &Path, changes: Vec<Change>, calls: &[CalledTool], ended_at: i64) -> Option<HashSet<PathBuf>> {
    let within = |path: &str| real_path(path).strip_prefix(root).ok().map(Path::to_owned);
    let named: HashSet<_> = tools::written(calls).filter_map(within).collect();
    let (is_unbounded, count) = (calls.iter().any(tools::is_unbounded), changes.len());
    let is_its_own = |path: &PathBuf| {
        (is_unbounded || named.contains(path)) && modified(&root.join(path)).is_none_or(|time| time <= ended_at)
    };
    let own: HashSet<_> = changes.into_iter().map(|change| change.path).filter(is_its_own).collect();
    (own.len() < count).then_some(own)
}

/// One for each change. Whatever no span accounts for is put down to others.
pub fn authors(store: &Store, changes: &[Change], spans: &[Span]) -> Vec<ChangedBy> {
    let mut trails: HashMap<_, _> = changes.iter().map(|change| (&*change.path, Trail::new(change))).collect();
    for Span { checkpoint: Checkpoint { before, after, written, .. }, is_ours } in spans {
        for step in after.and_then(|after| store.changes(*before, after).ok()).unwrap_or_default() {
            let could_write = written.as_ref().is_none_or(|paths| paths.contains(&step.path));
            if let Some(trail) = trails.get_mut(&*step.path).filter(|_| could_write) {
                trail.follow(&step, *is_ours);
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

    fn follow(&mut self, step: &Change, is_ours: bool) {
        self.is_broken |= !is_ours || step.from != self.reached;
        self.reached = step.to;
        self.ours_made_it = step.to == self.present && is_ours;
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
        let span = |before, after, is_ours, tool: &str, at| {
            let (folder, session, turn) = (String::new(), SessionId(String::new()), None);
            let path = Some(workspace.root.join("user-then-agent").display().to_string());
            let calls = [CalledTool { name: tool.into(), path, command: None }];
            let written = written(&workspace.root, store.changes(before, after).unwrap(), &calls, at);
            let checkpoint =
                Checkpoint { id: 0, folder, session, turn, before, after: Some(after), git_head: None, written, at };
            Span { checkpoint, is_ours }
        };
        let start = write(&[], "");
        let first = span(start, write(&["agent", "agent-then-user"], "1"), true, "bash", i64::MAX);
        let edited = write(&["agent-then-user", "user", "user-then-agent"], "2");
        let second = write(&["user-then-agent", "user-during-a-turn"], "3");
        let third = write(&["other-session"], "4");
        let spans = [
            first,
            span(edited, second, true, "write", i64::MAX),
            span(second, third, false, "bash", i64::MAX),
            span(third, write(&["just-after-a-turn"], "5"), true, "bash", 0),
        ];

        let changes = store.plan(&workspace, start).unwrap().changes();
        for (change, by) in changes.iter().zip(authors(&store, &changes, &spans)) {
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
