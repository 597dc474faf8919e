//! Puts text on the clipboard of the machine that the user sits at.

use std::io::Write;
use std::os::unix::process::CommandExt;
use std::process::{Command, Stdio};

use base64::prelude::{BASE64_STANDARD, Engine};

use super::strings;
use crate::app::App;

/// With its encoding, the 100,000 bytes past which common terminals cut or ignore the sequence.
const MAX_OSC52_BYTES: usize = 74_994;

type Tool = &'static [&'static str];

/// tmux ignores OSC 52 from programs unless told otherwise, but sends its own when asked like this.
const TMUX: Tool = &["tmux", "load-buffer", "-w", "-"];

pub fn copy(app: &mut App, text: &str) {
    let (text, mailbox) = (sotto_term::sanitize::plain(text).into_owned(), app.mailbox.clone());
    let mut tools = tools(|name| std::env::var_os(name).is_some_and(|value| !value.is_empty()));
    tools.retain(|tool| *tool != TMUX || text.len() <= MAX_OSC52_BYTES);
    // A tool may wait long for a display that has gone.
    std::thread::spawn(move || {
        let used = tools.into_iter().find(|tool| pipe_to(tool, &text).is_some());
        mailbox.post(move |app| match used {
            Some(tool) => app.inform(strings::copied(text.chars().count(), tool[0])),
            None if text.len() > MAX_OSC52_BYTES => {
                app.refuse(strings::too_long_to_copy(text.len().div_ceil(1_000), MAX_OSC52_BYTES / 1_000));
            }
            None => {
                app.display.emit(&format!("\x1b]52;c;{}\x07", BASE64_STANDARD.encode(&text)));
                app.inform(strings::sent_to_terminal(text.chars().count()));
            }
        });
    });
}

/// What to try before OSC 52. Over SSH the system's clipboard is the wrong machine's.
fn tools(is_set: impl Fn(&str) -> bool) -> Vec<Tool> {
    let is_local = !is_set("SSH_CONNECTION") && !is_set("SSH_TTY") && !is_set("TMUX");
    let all: [(bool, Tool); 5] = [
        (is_set("TMUX"), TMUX),
        (is_local && cfg!(target_os = "macos"), &["pbcopy"]),
        (is_local && is_set("WAYLAND_DISPLAY"), &["wl-copy", "--type", "text/plain"]),
        (is_local && is_set("DISPLAY"), &["xclip", "-selection", "clipboard"]),
        (is_local && is_set("DISPLAY"), &["xsel", "--clipboard", "--input"]),
    ];
    all.into_iter().filter_map(|(applies, tool)| applies.then_some(tool)).collect()
}

fn pipe_to(tool: Tool, text: &str) -> Option<()> {
    let mut command = Command::new(tool[0]);
    command.args(&tool[1..]).stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
    if cfg!(target_os = "macos") {
        // pbcopy reads its input in the locale's encoding.
        command.env("LC_ALL", "en_US.UTF-8");
    }
    // On Linux the tool stays behind to serve the clipboard, and must outlive our job.
    let mut child = command.process_group(0).spawn().ok()?;
    let written = child.stdin.take()?.write_all(text.as_bytes());
    (child.wait().ok()?.success() && written.is_ok()).then_some(())
}
