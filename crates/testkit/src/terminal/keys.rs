//! What a terminal sends for a key, the xterm way or in the kitty keyboard protocol.

use crate::TermMode;

const SHIFT: u8 = 1;
const ALT: u8 = 2;
const CTRL: u8 = 4;

pub(super) fn encode(key: &str, mode: TermMode) -> Option<String> {
    let (mut name, mut held) = (key, 0);
    while let Some((modifier, rest)) = name.split_once('+').filter(|(_, rest)| !rest.is_empty()) {
        held |= match modifier {
            "shift" => SHIFT,
            "alt" => ALT,
            "ctrl" => CTRL,
            _ => return None,
        };
        name = rest;
    }

    let cursor_key = |letter: char| match held {
        0 if mode.contains(TermMode::APP_CURSOR) => format!("\x1bO{letter}"),
        0 => format!("\x1b[{letter}"),
        _ => format!("\x1b[1;{}{letter}", held + 1),
    };
    let character = |c: char| {
        let is_ambiguous = c == '\x1b' || held > SHIFT || (held == SHIFT && c.is_control());
        if is_ambiguous && mode.contains(TermMode::DISAMBIGUATE_ESC_CODES) {
            numbered(c.into(), held, 'u')
        } else {
            legacy(c, held)
        }
    };
    Some(match name {
        "up" => cursor_key('A'),
        "down" => cursor_key('B'),
        "right" => cursor_key('C'),
        "left" => cursor_key('D'),
        "end" => cursor_key('F'),
        "home" => cursor_key('H'),
        "delete" => numbered(3, held, '~'),
        "pageup" => numbered(5, held, '~'),
        "pagedown" => numbered(6, held, '~'),
        "enter" => character('\r'),
        "tab" => character('\t'),
        "esc" => character('\x1b'),
        "backspace" => character('\x7f'),
        "space" => character(' '),
        _ => character(name.parse().ok()?),
    })
}

fn numbered(number: u32, held: u8, end: char) -> String {
    if held == 0 { format!("\x1b[{number}{end}") } else { format!("\x1b[{number};{}{end}", held + 1) }
}

fn legacy(c: char, held: u8) -> String {
    let c = match c {
        '\t' if held == SHIFT => return "\x1b[Z".to_owned(),
        '\x7f' if held & CTRL != 0 => '\x08',
        '/' | '-' if held & CTRL != 0 => '\x1f',
        ' ' | '@'..='~' if held & CTRL != 0 => char::from(c as u8 & 0x1f),
        _ if held & SHIFT != 0 => c.to_ascii_uppercase(),
        _ => c,
    };
    if held & ALT == 0 { c.to_string() } else { format!("\x1b{c}") }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keys_follow_the_mode_that_the_program_set() {
        for (key, xterm, kitty) in [
            ("r", "r", "r"),
            ("+", "+", "+"),
            ("shift+r", "R", "R"),
            ("enter", "\r", "\r"),
            ("shift+enter", "\r", "\x1b[13;2u"),
            ("shift+tab", "\x1b[Z", "\x1b[9;2u"),
            ("esc", "\x1b", "\x1b[27u"),
            ("ctrl+x", "\x18", "\x1b[120;5u"),
            ("alt+backspace", "\x1b\x7f", "\x1b[127;3u"),
            ("ctrl+left", "\x1b[1;5D", "\x1b[1;5D"),
            ("delete", "\x1b[3~", "\x1b[3~"),
        ] {
            assert_eq!(encode(key, TermMode::default()).as_deref(), Some(xterm), "{key}");
            assert_eq!(encode(key, TermMode::DISAMBIGUATE_ESC_CODES).as_deref(), Some(kitty), "{key}");
        }
    }

    #[test]
    fn a_misspelt_key_is_refused() {
        for key in ["", "return", "control+x", "ctrl+"] {
            assert_eq!(encode(key, TermMode::default()), None, "{key}");
        }
    }
}
