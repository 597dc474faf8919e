//! The clipboard, through the programs that each system has for it.

use std::io::Write;
use std::process::{Command, Stdio};

use crate::process;

/// A program and its arguments.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tool(&'static [&'static str]);

/// tmux ignores OSC 52 from programs unless told otherwise, but sends its own when asked like this.
pub const TMUX: Tool = Tool(&["tmux", "load-buffer", "-w", "-"]);

/// The raw streams are used because PowerShell would recode text, and `clip` reads the console's code page.
const WINDOWS_COPY: &str = "Set-Clipboard -Value ([IO.StreamReader]::new([Console]::OpenStandardInput()).ReadToEnd())";
const WINDOWS_IMAGE: &str = "Add-Type -AssemblyName System.Windows.Forms, System.Drawing; \
    $png = [IO.MemoryStream]::new(); \
    [Windows.Forms.Clipboard]::GetImage().Save($png, [Drawing.Imaging.ImageFormat]::Png); \
    $png.WriteTo([Console]::OpenStandardOutput())";

pub enum NoImage {
    NoTool,
    OtherContent,
}

/// What may put text on the user's clipboard, the best first. Over SSH the system's is the wrong machine's.
pub fn copiers() -> Vec<Tool> {
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    let is_local = !is_set("SSH_CONNECTION") && !is_set("SSH_TTY") && !is_set("TMUX");
    applicable([
        (is_set("TMUX"), TMUX.0),
        (is_local && cfg!(target_os = "macos"), &["pbcopy"]),
        (is_local && cfg!(windows), &["powershell", "-NoProfile", "-Command", WINDOWS_COPY]),
        (is_local && is_set("WAYLAND_DISPLAY"), &["wl-copy", "--type", "text/plain"]),
        (is_local && is_set("DISPLAY"), &["xclip", "-selection", "clipboard"]),
        (is_local && is_set("DISPLAY"), &["xsel", "--clipboard", "--input"]),
    ])
}

/// The clipboard's image as PNG.
pub fn image() -> Result<Vec<u8>, NoImage> {
    let tools = applicable([
        (cfg!(windows), &["powershell", "-NoProfile", "-Command", WINDOWS_IMAGE]),
        (cfg!(target_os = "macos"), &["pngpaste", "-"]),
        (cfg!(unix), &["wl-paste", "--no-newline", "--type", "image/png"]),
        (cfg!(unix), &["xclip", "-selection", "clipboard", "-target", "image/png", "-out"]),
    ]);
    let mut outputs = tools.iter().filter_map(|tool| tool.command().stdin(Stdio::null()).output().ok()).peekable();
    outputs.peek().ok_or(NoImage::NoTool)?;
    let png = outputs.find(|output| output.status.success() && output.stdout.starts_with(b"\x89PNG"));
    png.map(|output| output.stdout).ok_or(NoImage::OtherContent)
}

impl Tool {
    pub fn name(self) -> &'static str {
        self.0[0]
    }

    /// Whether it took the text. It may wait long for a display that has gone.
    pub fn copy(self, text: &str) -> bool {
        let spawned = self.command().stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn();
        let Ok(mut child) = spawned else { return false };
        let written = child.stdin.take().is_some_and(|mut input| input.write_all(text.as_bytes()).is_ok());
        child.wait().is_ok_and(|status| status.success()) && written
    }

    fn command(self) -> Command {
        let mut command = Command::new(self.name());
        if cfg!(target_os = "macos") {
            // pbcopy reads its input in the locale's encoding.
            command.env("LC_ALL", "en_US.UTF-8");
        }
        // On Linux the tool stays behind to serve the clipboard, and must outlive our job.
        process::detach(command.args(&self.0[1..]));
        command
    }
}

fn applicable<const N: usize>(all: [(bool, &'static [&'static str]); N]) -> Vec<Tool> {
    all.into_iter().filter_map(|(applies, tool)| applies.then_some(Tool(tool))).collect()
}
