//! Keeps the answer to our one query from reaching whoever has the terminal next.

use std::io::ErrorKind;
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use super::system::Terminal;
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
    pub fn swallow(&self, input: &Terminal) -> Option<()> {
        let due = self.replace(None)?;
        let (mut decoder, mut events) = (Decoder::default(), Vec::new());
        while !events.last().is_some_and(is_answer) {
            input.has_input_within(due.checked_duration_since(Instant::now())?).then_some(())?;
            let mut byte = [0];
            match input.read(&mut byte) {
                Ok(1) => decoder.feed(&byte, Instant::now(), &mut events),
                Err(error) if matches!(error.kind(), ErrorKind::Interrupted | ErrorKind::WouldBlock) => {}
                _ => return None,
            }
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
