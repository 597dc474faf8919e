//! Walks a session's log in either direction, through the same fold as the live transcript.

use sotto_protocol::Result;
use sotto_protocol::reading::{ReadStretch, Stretch};
use sotto_protocol::session::SessionId;
use sotto_protocol::transcript::{Entry, EntryId};

use crate::Host;
use crate::sessions::transcript::{Transcript, seq_of};

pub struct Pages<'a> {
    pub title: Option<String>,
    /// The log goes on past what has been read, and on the other side of where the walk began.
    pub has_ahead: bool,
    pub has_behind: bool,
    host: &'a Host,
    session: &'a SessionId,
    from: EntryId,
    backwards: bool,
    events: u64,
    /// Where the last stretch ended.
    edge: Option<u64>,
}

impl<'a> Pages<'a> {
    /// Reads about `events` at a time.
    pub fn new(host: &'a Host, session: &'a SessionId, from: EntryId, backwards: bool, events: u64) -> Self {
        Self { title: None, has_ahead: true, has_behind: false, host, session, from, backwards, events, edge: None }
    }

    /// At least one entry, in the order of the walk.
    pub async fn next(&mut self) -> Result<Option<Vec<Entry>>> {
        while self.has_ahead {
            let mut entries = self.read().await?;
            let count = entries.len();
            entries.retain(|entry| if self.backwards { entry.id <= self.from } else { entry.id >= self.from });
            self.has_behind |= entries.len() < count;
            if self.backwards {
                entries.reverse();
            }
            if !entries.is_empty() {
                return Ok(Some(entries));
            }
        }
        Ok(None)
    }

    async fn read(&mut self) -> Result<Vec<Entry>> {
        let is_first = self.edge.is_none();
        let (before, after) = if self.backwards { (self.events, u64::from(is_first)) } else { (0, self.events) };
        let seq = self.edge.unwrap_or(seq_of(self.from));
        let mut transcript = Transcript::default();
        let request = ReadStretch { session: self.session.clone(), seq, before, after };
        let Stretch { title, start, end, total } = self.host.stream(request, |event| transcript.event(&event)).await?;

        let (older, newer) = (start > 0, end < total);
        let (edge, ahead, behind) = if self.backwards { (start, older, newer) } else { (end, newer, older) };
        (self.title, self.edge, self.has_ahead) = (title, Some(edge), ahead);
        self.has_behind |= is_first && behind;
        let mut entries = transcript.into_entries();
        // Only a command can outlast its step, and it must not look as if it were still running.
        entries.iter_mut().for_each(|entry| entry.done |= newer);
        Ok(entries)
    }
}
