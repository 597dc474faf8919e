//! Signals as flags, which the reader is woken to look at.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

/// The Ctrl+C that ended an editor can be handled, on another thread, after we have the terminal back.
const LATE_INTERRUPT: Duration = Duration::from_millis(500);

#[derive(Clone, Default)]
pub struct Flag(pub Arc<AtomicBool>);

impl Flag {
    pub fn raise(&self) {
        self.0.store(true, Ordering::SeqCst);
    }

    pub fn is_raised(&self) -> bool {
        self.0.load(Ordering::SeqCst)
    }

    pub fn take(&self) -> bool {
        self.0.swap(false, Ordering::SeqCst)
    }
}

#[derive(Default)]
pub struct Signals {
    pub resized: Flag,
    pub stop_asked: Flag,
    pub continued: Flag,
    pub interrupted: Flag,
    pub ending: Flag,
    returned_at: Mutex<Option<Instant>>,
}

impl Signals {
    /// Forgets signals that were meant for an editor, or that ended our own suspension.
    pub fn forget_borrowers(&self) {
        self.interrupted.take();
        self.stop_asked.take();
        self.continued.take();
        if let Ok(mut returned_at) = self.returned_at.lock() {
            *returned_at = Some(Instant::now());
        }
    }

    pub fn take_interrupt(&self) -> bool {
        let just_returned =
            || self.returned_at.lock().is_ok_and(|at| at.is_some_and(|at| at.elapsed() < LATE_INTERRUPT));
        self.interrupted.take() && !just_returned()
    }
}
