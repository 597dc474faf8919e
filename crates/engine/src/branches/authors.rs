//! Who made the changes that a restore would take back, as far as the checkpoints since then can tell.

use std::collections::HashMap;

use sotto_checkpoints::{Change, Entry, Store};
use sotto_protocol::branches::ChangedBy;

use super::checkpoints::Checkpoint;

pub struct Span {
    pub checkpoint: Checkpoint,
    pub doer: Doer,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Doer {
    /// A turn of this conversation or of one of its branches, or the restore that is being undone.
    Us,
    /// Such a turn from before the state to be restored. Only a restore can have brought its work here.
    UsEarlier,
    Others,
    /// It makes nothing of its own: what it brings back belongs to whoever made it.
    Restore,
}

/// One for each change. Whatever no span accounts for is put down to others.
pub fn authors(store: &Store, changes: &[Change], spans: &[Span]) -> Vec<ChangedBy> {
    let mut trails = HashMap::new();
    // A file and a folder that take each other's place are two changes.
    for change in changes {
        trails.entry(&*change.path).or_insert_with(|| Trail { present: change.from, ..Trail::default() }).reached =
            change.to;
    }
    for Span { checkpoint: Checkpoint { before, after, written, .. }, doer } in spans {
        for step in after.and_then(|after| store.changes(*before, after).ok()).unwrap_or_default() {
            let could_write = written.as_ref().is_none_or(|paths| paths.contains(&step.path));
            if let Some(trail) = trails.get_mut(&*step.path).filter(|_| could_write) {
                trail.follow(&step, *doer);
            }
        }
    }
    changes.iter().map(|change| trails[&*change.path].verdict()).collect()
}

#[derive(Default)]
struct Trail {
    present: Option<Entry>,
    /// Where the spans so far have left it.
    reached: Option<Entry>,
    /// Who made each state on the way. Where two did, the more cautious answer stands.
    makers: HashMap<Option<Entry>, ChangedBy>,
    /// What our earlier turns found and left.
    earlier: Vec<Option<Entry>>,
}

impl Trail {
    fn follow(&mut self, step: &Change, doer: Doer) {
        if doer == Doer::UsEarlier {
            return self.earlier.extend([step.from, step.to]);
        }
        if step.from != self.reached {
            self.reach(step.from, ChangedBy::Others);
        }
        let so_far = *self.makers.entry(self.reached).or_insert(ChangedBy::Agent);
        let by = match (doer, self.makers.get(&step.to)) {
            (Doer::Us, _) if so_far == ChangedBy::Agent => ChangedBy::Agent,
            (Doer::Us, _) => ChangedBy::Both,
            (Doer::Restore, Some(maker)) => *maker,
            (Doer::Restore, None) if step.to.is_none() || self.earlier.contains(&step.to) => ChangedBy::Agent,
            _ => ChangedBy::Others,
        };
        self.reach(step.to, by);
    }

    fn reach(&mut self, state: Option<Entry>, by: ChangedBy) {
        self.reached = state;
        self.makers.entry(state).and_modify(|maker| *maker = by.min(*maker)).or_insert(by);
    }

    fn verdict(&self) -> ChangedBy {
        self.makers.get(&self.present).copied().filter(|_| self.reached == self.present).unwrap_or(ChangedBy::Others)
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use sotto_checkpoints::{Snapshot, Workspace};
    use sotto_protocol::session::SessionId;

    use super::*;

    fn span(before: Snapshot, after: Snapshot, doer: Doer, only: Option<&str>) -> Span {
        let (folder, session, written) =
            (String::new(), SessionId(String::new()), only.map(|path| [path.into()].into()));
        let (turn, git_head, after) = (None, None, Some(after));
        Span { checkpoint: Checkpoint { id: 0, folder, session, turn, before, after, git_head, written, at: 0 }, doer }
    }

    #[test]
    fn each_change_is_put_down_to_whoever_made_it_even_after_a_restore_and_its_undo() {
        let (root, private) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
        let workspace = Workspace { root: root.path().canonicalize().unwrap(), private: private.path().into() };
        let store = Store::at(private.path().into());
        let write = |names: &[&str], text: &str| {
            names.iter().for_each(|name| fs::write(root.path().join(name), text).unwrap());
            store.record(&workspace).unwrap()
        };
        fs::create_dir(root.path().join("folder-then-users-file")).unwrap();
        let start = write(&[], "");
        fs::remove_dir(root.path().join("folder-then-users-file")).unwrap();
        let first = write(&["agent", "agent-then-user"], "1");
        let edited = write(&["agent-then-user", "user", "user-then-agent", "folder-then-users-file"], "2");
        let second = write(&["user-then-agent", "user-during-a-turn"], "3");
        let third = write(&["other-session"], "4");
        let spans = [
            span(start, first, Doer::Us, None),
            span(edited, second, Doer::Us, Some("user-then-agent")),
            span(second, third, Doer::Others, None),
            span(third, start, Doer::Restore, None),
            span(start, third, Doer::Restore, None),
        ];

        let changes = store.plan(&workspace, start).unwrap().changes();
        for spans in [&spans[..3], &spans] {
            for (change, by) in changes.iter().zip(authors(&store, &changes, spans)) {
                let expected = match change.path.to_str().unwrap() {
                    "agent" => ChangedBy::Agent,
                    "user-then-agent" => ChangedBy::Both,
                    _ => ChangedBy::Others,
                };
                assert_eq!(by, expected, "{:?}", change.path);
            }
        }
        assert_eq!(changes.len(), 8);

        // Of what a restore brings from further back, only our own turns' work is ours.
        let spans = [span(start, first, Doer::UsEarlier, None), span(start, third, Doer::Restore, None)];
        let unmarked = changes.iter().zip(authors(&store, &changes, &spans)).filter(|(_, by)| !by.needs_force());
        assert_eq!(Vec::from_iter(unmarked.map(|(change, _)| &change.path)), ["agent"]);
    }
}
