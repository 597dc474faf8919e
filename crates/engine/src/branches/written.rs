//! Which of the changes during a turn are its own, by when its tools ran. In doubt, a change is not.

use std::collections::HashSet;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use sotto_checkpoints::{Change, Entry};
use sotto_os::files;
use sotto_protocol::branches::{ToolRun, TurnEnded};

use super::folder::{overlaps, real_path};
use super::tools;

/// The clock that stamps files is a tick behind, or a few on a busy machine.
const LAG_MS: i64 = 50;

/// None if all are.
pub fn written(root: &Path, changes: Vec<Change>, turn: &TurnEnded) -> Option<HashSet<PathBuf>> {
    let windows = |is_own: bool| {
        let runs = turn.runs.iter().filter(|run| (run.session == turn.session) == is_own);
        runs.filter_map(|run| Window::of(run, root, is_own.then_some(turn.at))).collect::<Vec<_>>()
    };
    let (own, others) = (windows(true), windows(false));
    let recorded: HashSet<_> = changes.iter().filter_map(|change| change.from).map(Entry::content_key).collect();
    let is_its_own = |Change { path, to, .. }: &&Change| {
        let path = root.join(path);
        // The folder that held it is all that can tell when something went.
        let Some(found) = path.ancestors().find_map(|path| files::times(path).ok()) else { return false };
        let [changed, modified] =
            [found.changed, found.modified].map(|at| at.as_millis().try_into().unwrap_or(i64::MAX));
        let could_write =
            |windows: &[Window], time| windows.iter().any(|it| it.reaches(&path) && it.time.contains(&time));
        let was_at_work = |time| own.iter().any(|window| window.time.contains(&time)) && !could_write(&others, time);
        match to.filter(|entry| !entry.is_folder()) {
            None => own.iter().any(|window| window.reaches(&path)) && was_at_work(changed),
            // What is only moved keeps the time of its content, which may be somebody's only copy.
            Some(file) => {
                could_write(&own, changed)
                    && !could_write(&others, changed)
                    && (was_at_work(modified) || recorded.contains(&file.content_key()))
            }
        }
    };
    let its_own: Vec<_> = changes.iter().filter(is_its_own).collect();
    (its_own.len() < changes.len()).then(|| its_own.into_iter().map(|change| change.path.clone()).collect())
}

/// When a tool could write, and to which file if only to one.
struct Window {
    time: RangeInclusive<i64>,
    file: Option<PathBuf>,
}

impl Window {
    /// The turn's own runs count until `turn_end`, and wherever they were.
    fn of(run: &ToolRun, root: &Path, turn_end: Option<i64>) -> Option<Self> {
        let file = tools::written(std::slice::from_ref(&run.call)).next().map(real_path);
        let is_near = || turn_end.is_some() || run.folders.iter().any(|folder| overlaps(root, folder));
        let time = run.from.saturating_sub(LAG_MS)..=run.to.or(turn_end).unwrap_or(i64::MAX);
        (file.is_some() || tools::may_write_anything(&run.call) && is_near()).then_some(Self { time, file })
    }

    fn reaches(&self, path: &Path) -> bool {
        self.file.as_ref().is_none_or(|file| file == path)
    }
}

#[cfg(test)]
mod tests {
    use std::fs::{self, File};
    use std::time::UNIX_EPOCH;

    use sotto_checkpoints::{Store, Workspace};
    use sotto_protocol::branches::CalledTool;
    use sotto_protocol::session::SessionId;

    use super::*;

    #[test]
    fn a_change_is_the_turns_only_if_its_tool_and_no_other_sessions_was_running() {
        let (root, private) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
        let workspace = Workspace { root: real_path(root.path()), private: private.path().into() };
        let (store, root) = (Store::at(private.path().into()), &workspace.root);
        let age =
            |name: &str| File::options().write(true).open(root.join(name)).unwrap().set_modified(UNIX_EPOCH).unwrap();
        fs::write(root.join("old"), "recorded").unwrap();
        let before = store.record(&workspace).unwrap();
        fs::rename(root.join("old"), root.join("renamed")).unwrap();
        ["made", "moved-in", "named"].iter().for_each(|name| fs::write(root.join(name), name).unwrap());
        ["renamed", "moved-in"].into_iter().for_each(age);
        let changes = store.changes(before, store.record(&workspace).unwrap()).unwrap();

        let (earlier, throughout) = (Some(2_000), None);
        let run = |session: &str, tool: &str, folder: &Path, to| ToolRun {
            call: CalledTool { name: tool.into(), path: Some(root.join("named").display().to_string()), command: None },
            session: SessionId(session.into()),
            folders: vec![folder.display().to_string()],
            from: 1_000,
            to,
        };
        let shell = || run("a", "bash", root, throughout);
        for (runs, expected) in [
            (vec![shell()], "made named old renamed"),
            (vec![run("a", "bash", root, earlier), run("a", "subagent", root, throughout)], ""),
            (vec![run("a", "bash", root, earlier), run("a", "write", root, throughout)], "named old"),
            (vec![shell(), run("b", "bash", root, throughout)], ""),
            (vec![shell(), run("b", "bash", root.parent().unwrap(), throughout)], ""),
            (vec![shell(), run("b", "bash", &root.join("below"), throughout)], ""),
            (vec![shell(), run("b", "bash", root, earlier)], "made named old renamed"),
            (vec![shell(), run("b", "bash", private.path(), throughout)], "made named old renamed"),
            (vec![shell(), run("b", "write", private.path(), throughout)], "made old renamed"),
        ] {
            let (session, turn, folder) = (SessionId("a".into()), String::new(), String::new());
            let turn = TurnEnded { session, turn, folder, at: i64::MAX, calls: Vec::new(), overtaken: false, runs };
            let own = written(root, changes.clone(), &turn).unwrap();
            assert_eq!(own, expected.split_whitespace().map(PathBuf::from).collect(), "{:?}", turn.runs);
        }
    }
}
