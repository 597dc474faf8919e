//! The terminal device and its modes.

use std::fs::File;
use std::io::{self, IsTerminal, Read, Write};
use std::os::fd::AsFd;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use rustix::process::{self, Signal};
use rustix::termios::{self, OptionalActions, Termios};
use signal_hook::consts::SIGCONT;

use super::answer::Answer;
use super::signals::Signals;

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
    pub input: File,
    pub output: File,
    pub signals: Signals,
    pub answer: Answer,
    /// The user's own settings, for as long as ours replace them.
    saved: Mutex<Option<Termios>>,
    /// The alternate screen is among our modes. Changed only under the lock of `saved`.
    alternate: AtomicBool,
}

impl Device {
    pub fn open() -> io::Result<Self> {
        let output = File::options().read(true).write(true).open("/dev/tty")?;
        // macOS cannot poll /dev/tty.
        let stdin = io::stdin();
        let input = if stdin.is_terminal() { stdin.as_fd() } else { output.as_fd() }.try_clone_to_owned()?.into();
        let (answer, saved, alternate) = Default::default();
        Ok(Self { input, output, signals: Signals::watch()?, answer, saved, alternate })
    }

    pub fn size(&self) -> (usize, usize) {
        let (columns, rows) = termios::tcgetwinsize(&self.output).map_or((0, 0), |size| (size.ws_col, size.ws_row));
        (if columns == 0 { 80 } else { columns.into() }, if rows == 0 { 24 } else { rows.into() })
    }

    /// Sets our modes, as soon as the process is in the foreground.
    pub fn hold(&self) -> io::Result<()> {
        let mut saved = self.saved();
        self.await_foreground()?;
        let original = saved.insert(termios::tcgetattr(&self.output)?);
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
        if !self.in_foreground()? {
            return Ok(());
        }
        self.answer.swallow(&self.input);
        termios::tcsetattr(&self.output, OptionalActions::Now, &original)?;
        self.leave()
    }

    pub fn set_alternate(&self, on: bool) -> io::Result<()> {
        let saved = self.saved();
        if self.alternate.swap(on, Ordering::SeqCst) == on || saved.is_none() {
            return Ok(());
        }
        (&self.output).write_all(if on { COVER } else { UNCOVER })
    }

    pub fn is_held(&self) -> bool {
        self.saved().is_some()
    }

    /// `None` if the input now belongs to someone else.
    pub fn read(&self, buffer: &mut [u8]) -> Option<io::Result<usize>> {
        self.saved().as_ref().map(|_| (&self.input).read(buffer))
    }

    fn enter(&self, original: &Termios) -> io::Result<()> {
        let mut raw = original.clone();
        raw.make_raw();
        // `Flush` would discard what was typed ahead.
        termios::tcsetattr(&self.output, OptionalActions::Now, &raw)?;
        self.signals.wake();
        (&self.output).write_all(&[ENTER, self.if_alternate(COVER)].concat())
    }

    fn leave(&self) -> io::Result<()> {
        (&self.output).write_all(&[self.if_alternate(UNCOVER), LEAVE].concat())
    }

    fn if_alternate(&self, sequence: &'static [u8]) -> &'static [u8] {
        if self.alternate.load(Ordering::SeqCst) { sequence } else { b"" }
    }

    fn in_foreground(&self) -> io::Result<bool> {
        Ok(termios::tcgetpgrp(&self.output)? == process::getpgrp())
    }

    fn await_foreground(&self) -> io::Result<()> {
        while !self.in_foreground()? {
            // `kill %1` continues a stopped job so that it can exit.
            thread::sleep(SIGNAL_GRACE);
            if self.signals.is_ending() || !has_job_control()? {
                return Err(io::ErrorKind::Interrupted.into());
            }
            stop_job()?;
        }
        Ok(())
    }

    fn saved(&self) -> MutexGuard<'_, Option<Termios>> {
        self.saved.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// False when our group leads the session (`ssh -t host sotto`): no shell is there to continue a stopped job.
pub fn has_job_control() -> io::Result<bool> {
    Ok(process::getsid(None)? != process::getpgrp())
}

/// Stops the process group, any launcher included, and returns once it is continued.
pub fn stop_job() -> io::Result<()> {
    // The stop may reach this thread only after `kill` has returned.
    let mut continued = signal_hook::iterator::Signals::new([SIGCONT])?;
    process::kill_current_process_group(Signal::STOP)?;
    continued.forever().next();
    Ok(())
}
