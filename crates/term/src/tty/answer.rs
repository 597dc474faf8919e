//! Keeps the answer to our one query from reaching whoever has the terminal next.

use std::fs::File;
use std::io::Read;
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};

use crate::input::{BACKGROUND_QUERY, Decoder, Event};

/// Long enough for a slow link. Only leaving within this time of the query can ever wait.
const PATIENCE: Duration = Duration::from_secs(1);

/// When to give up on the answer, while one is owed.
#[derive(Default)]
pub struct Answer(Mutex<Option<Instant>>);

impl Answer {
    pub fn note_output(&self, bytes: &[u8]) {
        if bytes == BACKGROUND_QUERY.as_bytes() {
            self.replace(Some(Instant::now() + PATIENCE));
        }
    }

    pub fn note_input(&self, events: &[Event]) {
        if events.iter().any(is_answer) {
            self.replace(None);
        }
    }

    /// Discards input up to the answer.
    pub fn swallow(&self, mut input: &File) -> Option<()> {
        let due = self.replace(None)?;
        let (mut decoder, mut events) = (Decoder::default(), Vec::new());
        while !events.last().is_some_and(is_answer) {
            let left = Timespec::try_from(due.checked_duration_since(Instant::now())?).ok()?;
            poll(&mut [PollFd::new(input, PollFlags::IN)], Some(&left)).ok().filter(|ready| *ready > 0)?;
            let mut byte = [0];
            input.read_exact(&mut byte).ok()?;
            decoder.feed(&byte, Instant::now(), &mut events);
        }
        Some(())
    }

    fn replace(&self, due: Option<Instant>) -> Option<Instant> {
        std::mem::replace(&mut self.0.lock().unwrap_or_else(PoisonError::into_inner), due)
    }
}

fn is_answer(event: &Event) -> bool {
    matches!(event, Event::Background { .. })
}
