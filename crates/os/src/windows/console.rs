//! The console in its ordinary mode.

use std::fs::File;
use std::io::{self, Read};
use std::os::windows::io::{AsRawHandle, IntoRawHandle};
use std::os::windows::process::CommandExt;
use std::path::Path;
use std::process::{Command, ExitStatus};

use windows_sys::Win32::System::Console::{
    ENABLE_ECHO_INPUT, GetConsoleMode, STD_INPUT_HANDLE, SetConsoleMode, SetStdHandle,
};

use super::check;

/// The console takes no more characters than a read has room for, which is a third of 8 KiB less the line's end.
pub const LINE_LIMIT: usize = 2_728;

/// The console becomes standard input, since only there is it read as Unicode and not in a code page.
pub fn keyboard() -> io::Result<impl Read + Send> {
    let console = File::options().read(true).write(true).open("CONIN$")?;
    // SAFETY: the handle is never closed.
    check(unsafe { SetStdHandle(STD_INPUT_HANDLE, console.into_raw_handle()) })?;
    Ok(io::stdin())
}

pub fn echo(on: bool) {
    let (input, mut mode) = (io::stdin().as_raw_handle(), 0);
    // SAFETY: both calls check the handle.
    unsafe {
        if GetConsoleMode(input, &mut mode) != 0 {
            SetConsoleMode(input, if on { mode | ENABLE_ECHO_INPUT } else { mode & !ENABLE_ECHO_INPUT });
        }
    }
}

pub fn edit(file: &Path) -> io::Result<ExitStatus> {
    let chosen = ["VISUAL", "EDITOR"].into_iter().flat_map(std::env::var).find(|editor| !editor.is_empty());
    // A variable is expanded only once, so a `%` in the file's name stays as it is.
    let line = format!(r#"/d /v:off /s /c "{} "%SOTTO_DRAFT%"""#, chosen.as_deref().unwrap_or("notepad"));
    // Or `cmd` would prefer a program of that name in the workspace.
    Command::new("cmd").raw_arg(line).env("SOTTO_DRAFT", file).env("NoDefaultCurrentDirectoryInExePath", "1").status()
}
