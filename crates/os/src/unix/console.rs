//! The terminal in its ordinary mode, a line at a time.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::process::{Command, ExitStatus};

use rustix::termios::{self, LocalModes, OptionalActions};

/// The bytes of a line past which the rest may be dropped.
pub const LINE_LIMIT: usize = if cfg!(target_os = "linux") { 4_095 } else { 1_023 };

/// What the user types, for when standard input was something else and has been read to its end.
pub fn keyboard() -> io::Result<impl Read + Send> {
    File::open("/dev/tty")
}

/// Shows or hides what is typed on standard input, if that is a terminal.
pub fn echo(on: bool) {
    if let Ok(mut modes) = termios::tcgetattr(io::stdin())
        && modes.local_modes.contains(LocalModes::ECHO) != on
    {
        modes.local_modes.set(LocalModes::ECHO, on);
        let _ = termios::tcsetattr(io::stdin(), OptionalActions::Now, &modes);
    }
}

/// Runs `VISUAL` or `EDITOR` to its end. As for Git, that is a command line, and the file's name is one more argument.
pub fn edit(file: &Path) -> io::Result<ExitStatus> {
    Command::new("sh").args(["-c", r#"eval "${VISUAL:-${EDITOR:-vi}}" '"$1"'"#, "sh"]).arg(file).status()
}
