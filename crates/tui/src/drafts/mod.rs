//! What the user typed, kept so that it is never lost: unsent drafts, and the history of sent ones.

mod files;
mod history;
mod recall;
mod strings;
mod writer;

use std::path::{Path, PathBuf};
use std::sync::mpsc;
use std::thread::JoinHandle;

pub use recall::{Recall, keep, newer, older, put_away, search};
use sotto_i18n::Text;
use sotto_protocol::session::SessionId;
use sotto_term::composer::Draft;

use self::files::Saved;
use self::writer::Write;

/// Writes on a thread of its own, so that a slow disk never delays a key.
pub struct Drafts {
    data_dir: PathBuf,
    writes: mpsc::Sender<Write>,
    writer: JoinHandle<()>,
    saved: ([u64; 3], Option<SessionId>),
}

impl Drafts {
    /// `warn` is told of each damaged draft, and of the first write that fails.
    pub fn open(data_dir: &Path, warn: impl Fn(Text) + Send + 'static) -> Self {
        let (writes, queue) = mpsc::channel();
        let folder = data_dir.to_owned();
        let writer = std::thread::spawn(move || {
            files::damaged(&folder).for_each(|path| warn(strings::damaged_draft(path.display())));
            writer::run(&queue, &folder, |error| warn(crate::strings::drafts_unwritable(folder.display(), error)));
        });
        Self { data_dir: data_dir.to_owned(), writes, writer, saved: Default::default() }
    }

    /// Calls `unsent` only if `revision` or the session is new.
    pub fn save(
        &mut self,
        revision: [u64; 3],
        session: Option<&SessionId>,
        folder: &str,
        unsent: impl FnOnce() -> Vec<Draft>,
    ) {
        if (self.saved.0, self.saved.1.as_ref()) != (revision, session) {
            self.saved = (revision, session.cloned());
            let saved = |draft| Saved { session: session.cloned(), folder: folder.to_owned(), draft };
            let _ = self
                .writes
                .send(Write::Unsent(unsent().into_iter().filter(|draft| !draft.is_empty()).map(saved).collect()));
        }
    }

    /// Takes over the newest draft that a terminal, now gone, had for this session.
    pub fn adopt(&self, session: &SessionId) -> Option<Draft> {
        let left =
            files::left_behind(&self.data_dir).into_iter().find(|left| left.saved.session.as_ref() == Some(session))?;
        let _ = self.writes.send(Write::Unsent(vec![left.saved.clone()]));
        let _ = self.writes.send(Write::Delete(left.path));
        Some(left.saved.draft)
    }

    /// Returns once everything is written.
    pub fn close(self) {
        drop(self.writes);
        let _ = self.writer.join();
    }
}
