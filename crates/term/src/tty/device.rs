//! The terminal device and its modes.

use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use super::answer::Answer;
use super::signals::Signals;
use super::system::{Modes, Terminal, has_job_control, stop_job};

/// Bracketed paste; kitty's disambiguated keys with their shifted forms; modifyOtherKeys 2.
const ENTER: &[u8] = b"\x1b[?2004h\x1b[?1004h\x1b[>5u\x1b[>4;2m";
/// Also undoes what a frame cut short would leave: a style, no wrapping, a hidden cursor, held output.
const LEAVE: &[u8] = b"\x1b[>4m\x1b[<u\x1b[?2004l\x1b[?1004l\x1b[m\x1b[?7h\x1b[?25h\x1b[?2026l";
/// The alternate screen, which has kitty flags of its own, with the wheel sending arrow keys.
const COVER: &[u8] = b"\x1b[?1049h\x1b[>5u\x1b[?1007s\x1b[?1007h";
/// The wheel's mode is put back rather than reset, since most terminals start with it on.
const UNCOVER: &[u8] = b"\x1b[?1007r\x1b[<u\x1b[?1049l";
/// Time for a signal sent together with SIGCONT to be handled on another thread.
const SIGNAL_GRACE: Duration = Duration::from_millis(20);

pub struct Device {
    pub terminal: Terminal,
    pub signals: Signals,
    pub answer: Answer,
    /// The user's own settings, for as long as ours replace them.
    saved: Mutex<Option<Modes>>,
    /// The alternate screen is among our modes. Changed only under the lock of `saved`.
    alternate: AtomicBool,
}

impl Device {
    pub fn open() -> io::Result<Self> {
        let (signals, answer, saved, alternate): (Signals, _, _, _) = Default::default();
        Ok(Self { terminal: Terminal::open(&signals)?, signals, answer, saved, alternate })
    }

    pub fn size(&self) -> (usize, usize) {
        let (columns, rows) = self.terminal.size().unwrap_or_default();
        (if columns == 0 { 80 } else { columns.into() }, if rows == 0 { 24 } else { rows.into() })
    }

    /// Sets our modes, as soon as the process is in the foreground.
    pub fn hold(&self) -> io::Result<()> {
        let mut saved = self.saved();
        self.await_foreground()?;
        let original = saved.insert(self.terminal.modes()?);
        self.enter(original)
    }

    /// Holds the terminal again after [`Self::release`].
    pub fn take_back(&self) -> io::Result<()> {
        self.await_foreground()?;
        self.signals.forget_borrowers();
        self.hold()
    }

    /// Sets our modes again after a stop without warning, during which the shell set its own.
    pub fn reassert(&self) -> io::Result<()> {
        let Some(original) = &*self.saved() else { return Ok(()) };
        self.await_foreground()?;
        // kitty's flags are a stack, which must not grow.
        self.leave()?;
        self.enter(original)
    }

    /// Restores the user's modes. Once it returns, no more input is read.
    pub fn release(&self) -> io::Result<()> {
        let Some(original) = self.saved().take() else { return Ok(()) };
        if !self.terminal.in_foreground()? {
            return Ok(());
        }
        self.answer.swallow(&self.terminal);
        self.terminal.set_modes(&original)?;
        self.leave()
    }

    pub fn set_alternate(&self, on: bool) -> io::Result<()> {
        let saved = self.saved();
        if self.alternate.swap(on, Ordering::SeqCst) == on || saved.is_none() {
            return Ok(());
        }
        self.terminal.output().write_all(if on { COVER } else { UNCOVER })
    }

    /// Ends the reader.
    pub fn end(&self) {
        self.signals.ending.raise();
        self.terminal.wake();
    }

    pub fn is_held(&self) -> bool {
        self.saved().is_some()
    }

    /// `None` if the input now belongs to someone else.
    pub fn read(&self, buffer: &mut [u8]) -> Option<io::Result<usize>> {
        self.saved().as_ref().map(|_| self.terminal.read(buffer))
    }

    fn enter(&self, original: &Modes) -> io::Result<()> {
        self.terminal.set_modes(&original.raw())?;
        self.terminal.wake();
        self.terminal.output().write_all(&[ENTER, self.if_alternate(COVER)].concat())
    }

    fn leave(&self) -> io::Result<()> {
        self.terminal.output().write_all(&[self.if_alternate(UNCOVER), LEAVE].concat())
    }

    fn if_alternate(&self, sequence: &'static [u8]) -> &'static [u8] {
        if self.alternate.load(Ordering::SeqCst) { sequence } else { b"" }
    }

    fn await_foreground(&self) -> io::Result<()> {
        while !self.terminal.in_foreground()? {
            // `kill %1` continues a stopped job so that it can exit.
            thread::sleep(SIGNAL_GRACE);
            if self.signals.ending.is_raised() || !has_job_control()? {
                return Err(io::ErrorKind::Interrupted.into());
            }
            stop_job()?;
        }
        Ok(())
    }

    fn saved(&self) -> MutexGuard<'_, Option<Modes>> {
        self.saved.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
