//! Signals as flags, and a socket that wakes the reader when one is raised.

use std::io::{self, Read, Write};
use std::os::unix::net::UnixStream;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGWINCH};
use signal_hook::low_level::pipe;

/// The Ctrl+C that ended an editor can be handled, on another thread, after we have the terminal back.
const LATE_INTERRUPT: Duration = Duration::from_millis(500);

#[derive(Default)]
pub struct Flag(Arc<AtomicBool>);

impl Flag {
    pub fn raise(&self) {
        self.0.store(true, Ordering::SeqCst);
    }

    pub fn take(&self) -> bool {
        self.0.swap(false, Ordering::SeqCst)
    }
}

pub struct Signals {
    pub resized: Flag,
    pub stop_asked: Flag,
    pub continued: Flag,
    pub bell: UnixStream,
    interrupted: Flag,
    returned_at: Mutex<Option<Instant>>,
    ending: Flag,
    ringer: UnixStream,
}

impl Signals {
    /// The handlers stay for the life of the process, so a second SIGHUP cannot cut its last writes short.
    pub fn watch() -> io::Result<Self> {
        let (bell, ringer) = UnixStream::pair()?;
        bell.set_nonblocking(true)?;
        ringer.set_nonblocking(true)?;
        let [resized, stop_asked, continued, interrupted, ending] = <[Flag; 5]>::default();
        let flags = [
            (SIGWINCH, &resized),
            (SIGTSTP, &stop_asked),
            (SIGCONT, &continued),
            (SIGINT, &interrupted),
            (SIGQUIT, &interrupted),
            (SIGHUP, &ending),
            (SIGTERM, &ending),
        ];
        for (signal, flag) in flags {
            signal_hook::flag::register(signal, Arc::clone(&flag.0))?;
            pipe::register(signal, ringer.try_clone()?)?;
        }
        Ok(Self { resized, stop_asked, continued, bell, interrupted, returned_at: Mutex::new(None), ending, ringer })
    }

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

    pub fn end(&self) {
        self.ending.raise();
        self.wake();
    }

    pub fn is_ending(&self) -> bool {
        self.ending.0.load(Ordering::SeqCst)
    }

    pub fn wake(&self) {
        // If the socket is full, the reader is due to wake anyway.
        let _ = (&self.ringer).write(&[0]);
    }

    pub fn silence(&self) {
        while (&self.bell).read(&mut [0; 64]).is_ok_and(|length| length > 0) {}
    }
}
