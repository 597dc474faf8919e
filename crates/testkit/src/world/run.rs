//! Runs a command without ever hanging.

use std::io::{self, Write};
use std::os::unix::process::ExitStatusExt;
use std::process::{self, Command, Stdio};
use std::sync::mpsc;
use std::thread;

use super::process::signal;
use crate::Signal;
use crate::wait::TIMEOUT;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Output {
    /// As a shell reports it: 128 plus the signal if one ended the process.
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Output {
    /// Runs `command` with `stdin` piped in.
    #[track_caller]
    pub fn of(command: Command, stdin: &str) -> Self {
        Running::start(command, stdin).wait()
    }

    /// The standard output of a command that must have succeeded.
    #[track_caller]
    pub fn success(self) -> String {
        assert!(
            self.code == 0,
            "exit code {}\n--- stdout ---\n{}\n--- stderr ---\n{}",
            self.code,
            self.stdout,
            self.stderr
        );
        self.stdout
    }
}

/// A command in the background. Its world kills it if the test does not wait for it.
pub struct Running {
    name: String,
    pid: u32,
    ended: mpsc::Receiver<io::Result<process::Output>>,
}

impl Running {
    /// Starts `command` with `stdin` piped in.
    #[track_caller]
    pub fn start(command: Command, stdin: &str) -> Self {
        match Self::try_start(command, stdin) {
            Ok(running) => running,
            Err(problem) => panic!("{problem}"),
        }
    }

    pub fn signal(&self, which: Signal) {
        signal(self.pid, which);
    }

    #[track_caller]
    pub fn wait(self) -> Output {
        match self.try_wait() {
            Ok(output) => output,
            Err(problem) => panic!("{problem}"),
        }
    }

    pub(super) fn try_start(mut command: Command, stdin: &str) -> Result<Self, String> {
        let name = format!("{:?} {:?}", command.get_program(), command.get_args().collect::<Vec<_>>());
        let child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn();
        let mut child = child.map_err(|error| format!("cannot run {name}: {error}"))?;
        let (pid, mut pipe, input) = (child.id(), child.stdin.take().expect("stdin is piped"), stdin.to_owned());
        // A command is free to leave its input unread, so a failed write is no error.
        thread::spawn(move || pipe.write_all(input.as_bytes()));
        let (sender, ended) = mpsc::channel();
        thread::spawn(move || sender.send(child.wait_with_output()));
        Ok(Self { name, pid, ended })
    }

    pub(super) fn try_wait(self) -> Result<Output, String> {
        let Self { name, pid, ended } = self;
        let Ok(output) = ended.recv_timeout(TIMEOUT) else {
            signal(pid, Signal::KILL);
            return Err(match ended.recv_timeout(TIMEOUT / 10) {
                Ok(output) => format!("{name} did not end; it wrote {output:#?}"),
                Err(_) => format!("{name} left a process behind that holds its output open"),
            });
        };
        let output = output.map_err(|error| format!("cannot wait for {name}: {error}"))?;
        Ok(Output {
            code: output.status.code().unwrap_or(128 + output.status.signal().unwrap_or_default()),
            stdout: String::from_utf8_lossy(&output.stdout).into_owned(),
            stderr: String::from_utf8_lossy(&output.stderr).into_owned(),
        })
    }
}
