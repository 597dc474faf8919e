//! Puts text on the clipboard of the machine that the user sits at.

use base64::prelude::{BASE64_STANDARD, Engine};
use sotto_os::clipboard::{self, TMUX};

use super::strings;
use crate::app::App;

/// With its encoding, the 100,000 bytes past which common terminals cut or ignore the sequence.
const MAX_OSC52_BYTES: usize = 74_994;

pub fn copy(app: &mut App, text: &str) {
    let (text, mailbox) = (sotto_term::sanitize::plain(text).into_owned(), app.mailbox.clone());
    let mut tools = clipboard::copiers();
    tools.retain(|tool| *tool != TMUX || text.len() <= MAX_OSC52_BYTES);
    std::thread::spawn(move || {
        let used = tools.into_iter().find(|tool| tool.copy(&text));
        mailbox.post(move |app| match used {
            Some(tool) => app.inform(strings::copied(text.chars().count(), tool.name())),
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
