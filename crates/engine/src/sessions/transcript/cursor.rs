//! How much of a transcript one follower has been sent.

use sotto_protocol::session::Update;
use sotto_protocol::transcript::{Entry, EntryId};

use super::{Transcript, text};

/// The default has been sent nothing.
#[derive(Default)]
pub struct Cursor {
    next: usize,
    /// Sent, but not yet done.
    open: Vec<(usize, Sent)>,
    announce_truncation: bool,
}

enum Sent {
    Bytes(usize),
    Whole(Box<Entry>),
}

impl Cursor {
    /// For a new follower. One that `has` the entries up to some recent one goes on from there. Any other that has
    /// some is told of the break.
    pub fn recent(transcript: &Transcript, has: Option<EntryId>) -> Self {
        let next = transcript.recent_start();
        if let Some(known) = transcript.entries[next..].iter().position(|entry| Some(entry.id) == has) {
            return Self { next: next + known + 1, ..Self::default() };
        }
        Self { next, open: Vec::new(), announce_truncation: transcript.truncated || next > 0 || has.is_some() }
    }

    /// What has changed since the last call. Its cost follows the change, not the transcript.
    pub fn advance(&mut self, transcript: &Transcript) -> Vec<Update> {
        let mut updates = Vec::from_iter(std::mem::take(&mut self.announce_truncation).then_some(Update::Truncated));
        self.open.retain_mut(|(index, sent)| {
            let entry = &transcript.entries[*index];
            match (sent, text(&entry.body)) {
                (Sent::Bytes(sent), Some(text)) if text.len() > *sent || entry.done => {
                    updates.push(Update::Append { id: entry.id, text: text[*sent..].to_owned(), done: entry.done });
                    *sent = text.len();
                }
                (Sent::Whole(sent), _) if **sent != *entry => {
                    updates.push(Update::Entry(entry.clone()));
                    **sent = entry.clone();
                }
                _ => {}
            }
            !entry.done
        });
        for (index, entry) in transcript.entries.iter().enumerate().skip(self.next) {
            updates.push(Update::Entry(entry.clone()));
            if !entry.done {
                let sent = text(&entry.body)
                    .map_or_else(|| Sent::Whole(Box::new(entry.clone())), |text| Sent::Bytes(text.len()));
                self.open.push((index, sent));
            }
        }
        self.next = transcript.entries.len();
        updates
    }
}
