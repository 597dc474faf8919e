//! The control sequences for a title and a notification.

use sotto_term::{Line, sanitize, wrap};

const BELL: &str = "\x07";
const LABEL_CELLS: usize = 60;

/// Outside text, short and safe to put inside a sequence.
pub fn label(text: &str) -> String {
    let words = sanitize::plain(text).split_whitespace().collect::<Vec<_>>().join(" ");
    wrap::truncate(&Line::plain(words), LABEL_CELLS).text()
}

/// The window's own title is pushed before our first and popped after our last.
pub fn title(is_ours: bool, title: Option<&str>) -> String {
    match title {
        Some(title) if is_ours => format!("\x1b]2;{title}{BELL}"),
        Some(title) => format!("\x1b[22;2t\x1b]2;{title}{BELL}"),
        // A terminal with no stack of titles falls back on its default.
        None => format!("\x1b]2;{BELL}\x1b[23;2t"),
    }
}

/// A desktop notification if the environment names a terminal that has them, else the bell.
pub fn notification(text: &str, variable: impl Fn(&str) -> Option<String>) -> String {
    // tmux replaces `TERM` and `TERM_PROGRAM` but passes on each terminal's own variables.
    let names = ["TERM", "TERM_PROGRAM", "LC_TERMINAL"].map(|name| variable(name).unwrap_or_default().to_lowercase());
    let is = |terminal: &str| names.iter().any(|name| name.contains(terminal));
    let has = |name: &str| variable(name).is_some();
    let sequence = if is("kitty") || has("KITTY_WINDOW_ID") {
        format!("\x1b]99;;Sotto: {text}\x1b\\")
    } else if is("iterm") || is("ghostty") || is("wezterm") || has("GHOSTTY_RESOURCES_DIR") || has("WEZTERM_PANE") {
        format!("\x1b]9;Sotto: {text}{BELL}")
    } else if is("foot") || is("warp") {
        format!("\x1b]777;notify;Sotto;{}{BELL}", text.replace(';', ","))
    } else {
        return BELL.into();
    };
    // tmux drops what is passed through unless `allow-passthrough` is on. The bell marks the window either way.
    if has("TMUX") { format!("\x1bPtmux;{}\x1b\\{BELL}", sequence.replace('\x1b', "\x1b\x1b")) } else { sequence }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sent(variables: &[(&str, &str)]) -> String {
        notification("a;b", |name| variables.iter().find(|(key, _)| *key == name).map(|(_, value)| value.to_string()))
    }

    #[test]
    fn each_terminal_gets_what_it_understands() {
        assert_eq!(sent(&[("TERM", "xterm-kitty")]), "\x1b]99;;Sotto: a;b\x1b\\");
        assert_eq!(sent(&[("TERM_PROGRAM", "iTerm.app")]), "\x1b]9;Sotto: a;b\x07");
        assert_eq!(sent(&[("TERM", "foot")]), "\x1b]777;notify;Sotto;a,b\x07");
        assert_eq!(sent(&[("TERM", "xterm-256color"), ("TMUX", "/s")]), "\x07");
        assert_eq!(sent(&[("LC_TERMINAL", "iTerm2"), ("TMUX", "/s")]), "\x1bPtmux;\x1b\x1b]9;Sotto: a;b\x07\x1b\\\x07");
    }

    #[test]
    fn a_label_cannot_end_its_sequence() {
        assert_eq!(label("修\x07复\r\n\ta\u{9c}\x1b\\b\x1b]0;c\x07\u{202e}"), "修复 ab");
        assert_eq!(label(&"测".repeat(500)), format!("{}…", "测".repeat(29)));
    }
}
