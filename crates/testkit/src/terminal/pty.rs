//! The master side of a pseudo-terminal.
//!
//! It is used through its own descriptor: portable-pty's reader cannot be interrupted for a hang-up, and its writer
//! can block for ever and types an end-of-file when dropped.

use std::os::fd::AsFd;
use std::path::PathBuf;
use std::process::{Child, Command};
use std::{env, io};

use filedescriptor::FileDescriptor;
use parking_lot::Mutex;
use portable_pty::{CommandBuilder, PtySize, native_pty_system};
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::fs::{Mode, OFlags};
use rustix::io::Errno;
use rustix::termios::{self, ControlModes, InputModes, LocalModes, OutputModes, Winsize};

use crate::wait::TIMEOUT;

/// The kernel's line settings.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Termios {
    pub input: InputModes,
    pub output: OutputModes,
    pub control: ControlModes,
    pub local: LocalModes,
}

impl Termios {
    pub fn is_raw(&self) -> bool {
        !self.local.intersects(LocalModes::ECHO | LocalModes::ICANON)
    }
}

pub(super) struct Pty {
    master: FileDescriptor,
    slave: PathBuf,
    /// Keeps the answer to a query out of the middle of a paste.
    writing: Mutex<()>,
}

impl Pty {
    /// Also gives the line settings from before the program started.
    #[track_caller]
    pub fn spawn(command: &Command, cols: u16, rows: u16) -> (Self, Termios, Child) {
        let pair = native_pty_system().openpty(PtySize { rows, cols, ..PtySize::default() }).expect("a pty opens");
        let descriptor = pair.master.as_raw_fd().expect("a Unix pty has a descriptor");
        let pty = Self {
            master: FileDescriptor::dup(&descriptor).expect("a descriptor is free"),
            slave: pair.master.tty_name().expect("a Unix pty has a name"),
            writing: Mutex::default(),
        };
        rustix::io::ioctl_fionbio(&pty.master, true).expect("a pty can be non-blocking");
        let initial = pty.termios();

        let mut builder = CommandBuilder::new(command.get_program());
        builder.args(command.get_args());
        builder.cwd(command.get_current_dir().map(PathBuf::from).or(env::current_dir().ok()).unwrap_or_default());
        builder.env_clear();
        for (name, value) in command.get_envs().filter_map(|(name, value)| Some((name, value?))) {
            builder.env(name, value);
        }
        let child: Box<dyn portable_pty::Child> = match pair.slave.spawn_command(builder) {
            Ok(child) => child,
            Err(error) => panic!("cannot start {:?}: {error}", command.get_program()),
        };
        (pty, initial, *child.downcast().expect("on Unix it is the standard library's child"))
    }

    /// Waits for output. `None` once the other side has closed, or `stop` is readable and nothing is left to read.
    pub fn read(&self, buffer: &mut [u8], stop: &impl AsFd) -> Option<usize> {
        let mut stopping = false;
        loop {
            match rustix::io::read(&self.master, &mut *buffer) {
                Ok(count @ 1..) => return Some(count),
                Err(Errno::AGAIN | Errno::INTR) if !stopping => {}
                _ => return None,
            }
            let mut sources = [PollFd::new(&self.master, PollFlags::IN), PollFd::new(stop, PollFlags::IN)];
            stopping = poll(&mut sources, None).is_ok() && !sources[1].revents().is_empty();
        }
    }

    pub fn write(&self, mut bytes: &[u8]) -> io::Result<()> {
        let _turn = self.writing.lock();
        let timeout = Timespec::try_from(TIMEOUT).expect("the timeout is short");
        while !bytes.is_empty() {
            match rustix::io::write(&self.master, bytes) {
                Ok(count) => bytes = &bytes[count..],
                Err(Errno::AGAIN) => {
                    let mut room = [PollFd::new(&self.master, PollFlags::OUT)];
                    if rustix::io::retry_on_intr(|| poll(&mut room, Some(&timeout)))? == 0 {
                        return Err(io::ErrorKind::TimedOut.into());
                    }
                    if room[0].revents().contains(PollFlags::HUP) {
                        return Err(io::ErrorKind::BrokenPipe.into());
                    }
                }
                Err(error) => return Err(error.into()),
            }
        }
        Ok(())
    }

    pub fn has_unread_input(&self) -> bool {
        rustix::fs::open(&self.slave, OFlags::RDONLY | OFlags::NOCTTY | OFlags::CLOEXEC, Mode::empty())
            .and_then(|slave| poll(&mut [PollFd::new(&slave, PollFlags::IN)], Some(&Timespec::default())))
            .is_ok_and(|ready| ready > 0)
    }

    pub fn resize(&self, cols: u16, rows: u16) {
        let size = Winsize { ws_row: rows, ws_col: cols, ws_xpixel: 0, ws_ypixel: 0 };
        termios::tcsetwinsize(&self.master, size).expect("a pty can be resized");
    }

    pub fn termios(&self) -> Termios {
        let now = termios::tcgetattr(&self.master).expect("a pty has line settings");
        Termios { input: now.input_modes, output: now.output_modes, control: now.control_modes, local: now.local_modes }
    }
}
