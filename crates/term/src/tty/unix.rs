//! The terminal on Linux and macOS.

use std::fs::File;
use std::io::{self, IsTerminal, Read, Write};
use std::os::fd::AsFd;
use std::os::unix::net::UnixStream;
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::Errno;
use rustix::process::{self, Signal};
use rustix::termios::{self, OptionalActions, Termios};
use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGSTOP, SIGTERM, SIGTSTP, SIGWINCH};
use signal_hook::low_level;

use super::reader::Wake;
use super::signals::Signals;

pub struct Terminal {
    input: File,
    output: File,
    bell: UnixStream,
    ringer: UnixStream,
}

pub struct Modes(Termios);

impl Terminal {
    /// The handlers stay for the life of the process, so a second SIGHUP cannot cut its last writes short.
    pub fn open(signals: &Signals) -> io::Result<Self> {
        let output = File::options().read(true).write(true).open("/dev/tty")?;
        // macOS cannot poll /dev/tty.
        let stdin = io::stdin();
        let input = if stdin.is_terminal() { stdin.as_fd() } else { output.as_fd() }.try_clone_to_owned()?.into();
        let (bell, ringer) = UnixStream::pair()?;
        bell.set_nonblocking(true)?;
        ringer.set_nonblocking(true)?;
        for (signal, flag) in [
            (SIGWINCH, &signals.resized),
            (SIGTSTP, &signals.stop_asked),
            (SIGCONT, &signals.continued),
            (SIGINT, &signals.interrupted),
            (SIGQUIT, &signals.interrupted),
            (SIGHUP, &signals.ending),
            (SIGTERM, &signals.ending),
        ] {
            signal_hook::flag::register(signal, flag.clone().0)?;
            low_level::pipe::register(signal, ringer.try_clone()?)?;
        }
        Ok(Self { input, output, bell, ringer })
    }

    /// Columns and rows.
    pub fn size(&self) -> Option<(u16, u16)> {
        termios::tcgetwinsize(&self.output).ok().map(|size| (size.ws_col, size.ws_row))
    }

    pub fn modes(&self) -> io::Result<Modes> {
        Ok(Modes(termios::tcgetattr(&self.output)?))
    }

    pub fn set_modes(&self, modes: &Modes) -> io::Result<()> {
        // `Flush` would discard what was typed ahead.
        Ok(termios::tcsetattr(&self.output, OptionalActions::Now, &modes.0)?)
    }

    pub fn in_foreground(&self) -> io::Result<bool> {
        Ok(termios::tcgetpgrp(&self.output)? == process::getpgrp())
    }

    pub fn output(&self) -> &File {
        &self.output
    }

    pub fn read(&self, buffer: &mut [u8]) -> io::Result<usize> {
        (&self.input).read(buffer)
    }

    pub fn wait(&self, for_input: bool, timeout: Option<Duration>) -> io::Result<Wake> {
        let mut sources = [PollFd::new(&self.bell, PollFlags::IN), PollFd::new(&self.input, PollFlags::IN)];
        let timeout = timeout.and_then(|timeout| Timespec::try_from(timeout).ok());
        match poll(&mut sources[..1 + usize::from(for_input)], timeout.as_ref()) {
            Ok(0) => Ok(Wake::Silence),
            // A hang-up counts as input: the read then fails or finds the end.
            Ok(_) if sources[0].revents().is_empty() => Ok(Wake::Input),
            Ok(_) | Err(Errno::INTR) => {
                while (&self.bell).read(&mut [0; 64]).is_ok_and(|length| length > 0) {}
                Ok(Wake::Signal)
            }
            Err(error) => Err(error.into()),
        }
    }

    pub fn has_input_within(&self, timeout: Duration) -> bool {
        let source = &mut [PollFd::new(&self.input, PollFlags::IN)];
        Timespec::try_from(timeout).is_ok_and(|timeout| poll(source, Some(&timeout)) == Ok(1))
    }

    /// Ends a [`Self::wait`] as a signal does.
    pub fn wake(&self) {
        // If the socket is full, the reader is due to wake anyway.
        let _ = (&self.ringer).write(&[0]);
    }
}

impl Modes {
    pub fn raw(&self) -> Self {
        let mut raw = self.0.clone();
        raw.make_raw();
        Self(raw)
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

pub fn stop_self() -> io::Result<()> {
    low_level::raise(SIGSTOP)
}
