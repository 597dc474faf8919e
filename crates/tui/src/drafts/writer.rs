//! Writes drafts and history. What cannot be written, as on a full disk, waits and is tried again.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::Duration;
use std::{fs, io, mem, thread};

use sotto_term::composer::Draft;

use super::files::{Saved, Slots};
use super::history;

/// Keys that come faster than this share one write.
const WRITE_PAUSE: Duration = Duration::from_millis(15);
const RETRY_PAUSE: Duration = Duration::from_secs(1);

pub enum Write {
    Unsent(Vec<Saved>),
    Remember(Draft),
    /// Ordered after the write that makes the file redundant.
    Delete(PathBuf),
}

/// Returns once the queue is closed. `warn` hears of the first failure in each run of them.
pub fn run(queue: &Receiver<Write>, data_dir: &Path, warn: impl Fn(io::Error)) {
    let (mut slots, mut backlog, mut is_failing) = (Slots::new(data_dir), Backlog::default(), false);
    loop {
        let first = queue.recv_timeout(if is_failing { RETRY_PAUSE } else { Duration::MAX });
        let is_last = matches!(first, Err(RecvTimeoutError::Disconnected));
        first.into_iter().chain(queue.try_iter()).for_each(|write| backlog.add(write));
        match backlog.write(&mut slots, data_dir) {
            Ok(()) => is_failing = false,
            Err(error) if !mem::replace(&mut is_failing, true) => warn(error),
            Err(_) => {}
        }
        if is_last {
            return;
        }
        thread::sleep(WRITE_PAUSE);
    }
}

#[derive(Default)]
struct Backlog {
    unsent: Option<Vec<Saved>>,
    history: VecDeque<Draft>,
    redundant: Vec<PathBuf>,
}

impl Backlog {
    fn add(&mut self, write: Write) {
        match write {
            Write::Unsent(latest) => self.unsent = Some(latest),
            Write::Remember(draft) => self.history.push_back(draft),
            Write::Delete(path) => self.redundant.push(path),
        }
    }

    fn write(&mut self, slots: &mut Slots, data_dir: &Path) -> io::Result<()> {
        let remembered = self.remember(data_dir);
        if let Some(unsent) = &self.unsent {
            slots.store(unsent.clone())?;
        }
        self.unsent = None;
        self.redundant.drain(..).for_each(|path| drop(fs::remove_file(path)));
        remembered
    }

    fn remember(&mut self, data_dir: &Path) -> io::Result<()> {
        while let Some(draft) = self.history.front() {
            history::append(data_dir, draft)?;
            self.history.pop_front();
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc;

    use super::super::files;
    use super::*;

    #[test]
    fn what_could_not_be_written_is_written_later_and_once() {
        let folder = tempfile::tempdir().unwrap();
        let data = folder.path().join("data");
        fs::write(&data, "in the way").unwrap();
        let (writes, queue) = mpsc::channel();
        writes.send(Write::Remember("sent".into())).unwrap();
        writes.send(Write::Unsent(vec![Saved { session: None, folder: "/w".into(), draft: "typed".into() }])).unwrap();
        drop(writes);
        run(&queue, &data, |_| fs::remove_file(&data).and_then(|()| fs::create_dir(&data)).unwrap());

        assert_eq!(Vec::from_iter(history::load(&data).0.iter().map(Draft::text)), ["sent"]);
        assert_eq!(Vec::from_iter(files::left_behind(&data).iter().map(|left| left.saved.draft.text())), ["typed"]);
    }
}
