//! The grammar of terminal input: legacy keys, kitty's `CSI u` and xterm's modifyOtherKeys.

use super::{Code, Key, Modifiers};

pub const ESC: u8 = 0x1b;

/// No key or status report is longer, so a runaway sequence is not buffered for ever.
const LONGEST_SEQUENCE: usize = 256;

pub enum Token {
    Char(char),
    Key(Key),
    Focus(bool),
    PasteStart,
    /// The start of an OSC, DCS or APC answer.
    StringStart,
    Ignored,
}

/// The first token and its length in bytes, or `None` if it is not complete yet.
pub fn scan(bytes: &[u8]) -> Option<(Token, usize)> {
    match bytes {
        [ESC] | [ESC, ESC] | [ESC, b'O' | b']' | b'P' | b'_'] => None,
        [ESC, b'[', b'[', rest @ ..] => Some((linux_console_key(*rest.first()?), 4)),
        [ESC, b'[' | b'O', ..] => sequence(bytes),
        [ESC, b']' | b'P' | b'_', ..] => Some((Token::StringStart, 2)),
        // Some terminals spell Alt+Left as Esc followed by Left.
        [ESC, ESC, b'[' | b'O', ..] => match scan(&bytes[1..])? {
            (token @ Token::Key(_), length) => Some((with_alt(token), length + 1)),
            _ => Some((Token::Key(Code::Esc.into()), 1)),
        },
        [ESC, ESC, ..] => Some((Token::Key(Code::Esc.into()), 1)),
        [ESC, rest @ ..] => character(rest).map(|(token, length)| (with_alt(token), length + 1)),
        _ => character(bytes),
    }
}

/// What unfinished `bytes` mean if nothing follows them, or `None` if they are half of something.
pub fn settle(bytes: &[u8]) -> Option<Vec<Token>> {
    let esc = || Token::Key(Code::Esc.into());
    match *bytes {
        [ESC] => Some(vec![esc()]),
        [ESC, ESC] => Some(vec![esc(), esc()]),
        [ESC, byte] if byte.is_ascii() => Some(vec![with_alt(Token::Char(byte.into()))]),
        _ => None,
    }
}

fn character(bytes: &[u8]) -> Option<(Token, usize)> {
    let token = match *bytes.first()? {
        0x7f => Token::Key(Code::Backspace.into()),
        byte @ ..0x20 => {
            let letter = char::from(byte + b'@').to_ascii_lowercase();
            Token::Key(Key::new(Code::Char(letter), Modifiers::CTRL))
        }
        _ => {
            let head = &bytes[..bytes.len().min(4)];
            return match head.utf8_chunks().next()?.valid().chars().next() {
                Some(control) if control.is_control() => Some((Token::Ignored, control.len_utf8())),
                Some(character) => Some((Token::Char(character), character.len_utf8())),
                None => Some((Token::Char(char::REPLACEMENT_CHARACTER), str::from_utf8(head).err()?.error_len()?)),
            };
        }
    };
    Some((token, 1))
}

fn with_alt(token: Token) -> Token {
    let (code, modifiers) = match token {
        Token::Char(character) => (Code::Char(character), Modifiers::NONE),
        Token::Key(key) => (key.code, key.modifiers),
        other => return other,
    };
    Token::Key(Key::new(code, Modifiers { alt: true, ..modifiers }))
}

fn linux_console_key(byte: u8) -> Token {
    match byte {
        b'A'..=b'E' => Token::Key(Code::F(byte - b'A' + 1).into()),
        _ => Token::Ignored,
    }
}

/// A CSI or SS3 sequence.
fn sequence(bytes: &[u8]) -> Option<(Token, usize)> {
    let end = (2..bytes.len()).find(|&at| at == LONGEST_SEQUENCE || !(0x20..0x40).contains(&bytes[at]))?;
    if !(0x40..0x7f).contains(&bytes[end]) {
        return Some((Token::Ignored, end));
    }
    let token = match (&bytes[1..end], bytes[end]) {
        (b"[200", b'~') => Some(Token::PasteStart),
        (b"[", last @ (b'I' | b'O')) => Some(Token::Focus(last == b'I')),
        (b"O", b'M') => Some(Token::Key(Code::Enter.into())),
        (b"O", b'R') => Some(Token::Key(Code::F(3).into())),
        (_, last) => key_sequence(&String::from_utf8_lossy(&bytes[2..end]), last),
    };
    Some((token.unwrap_or(Token::Ignored), end + 1))
}

fn key_sequence(parameters: &str, last: u8) -> Option<Token> {
    if !parameters.bytes().all(|byte| matches!(byte, b'0'..=b';')) {
        return None;
    }
    let number = |field, part| parameters.split(';').nth(field)?.split(':').nth(part)?.parse::<u32>().ok();
    let released = number(1, 1) == Some(3);
    if released {
        return None;
    }
    // Higher bits are lock keys, which are no part of a chord.
    let bits = number(1, 0).unwrap_or(1).saturating_sub(1);
    let mut modifiers =
        Modifiers { shift: bits & 1 != 0, alt: bits & 2 != 0, ctrl: bits & 4 != 0, command: bits & 8 != 0 };
    let code = match (last, number(0, 0)) {
        (b'u', Some(unshifted)) => {
            // On a Cyrillic layout, Ctrl+C names its key in the third place.
            let latin = number(0, 2).filter(|_| modifiers.ctrl && unshifted > 0x7f);
            let shifted = number(0, 1).filter(|_| modifiers.shift);
            code_point(latin.or(shifted).unwrap_or(unshifted))?
        }
        (b'~', Some(27)) => code_point(number(2, 0)?)?,
        (b'~', Some(1 | 7)) | (b'H', _) => Code::Home,
        (b'~', Some(4 | 8)) | (b'F', _) => Code::End,
        (b'~', Some(2)) => Code::Insert,
        (b'~', Some(3)) => Code::Delete,
        (b'~', Some(5)) => Code::PageUp,
        (b'~', Some(6)) => Code::PageDown,
        (b'~', Some(n @ 11..=15)) => Code::F(n as u8 - 10),
        (b'~', Some(n @ 17..=21)) => Code::F(n as u8 - 11),
        (b'~', Some(n @ 23..=24)) => Code::F(n as u8 - 12),
        (b'A', _) => Code::Up,
        (b'B', _) => Code::Down,
        (b'C', _) => Code::Right,
        (b'D', _) => Code::Left,
        // `R` is left out: it ends a cursor report as well as F3.
        (b'P' | b'Q' | b'S', _) => Code::F(last - b'P' + 1),
        (b'Z', _) => {
            modifiers.shift = true;
            Code::Tab
        }
        _ => return None,
    };
    Some(match code {
        Code::Char(typed) if !(modifiers.ctrl || modifiers.alt || modifiers.command) => {
            Token::Char(if modifiers.shift { typed.to_ascii_uppercase() } else { typed })
        }
        _ => Token::Key(Key::new(code, modifiers)),
    })
}

fn code_point(number: u32) -> Option<Code> {
    use Code::*;
    // kitty numbers the keypad, and keys that we have no use for, in the private use area.
    const KEYPAD_SYMBOLS: &[u8; 18] = b"0123456789./*-+\r=,";
    const KEYPAD_KEYS: [Code; 10] = [Left, Right, Up, Down, PageUp, PageDown, Home, End, Insert, Delete];
    match number {
        8 | 127 => Some(Backspace),
        9 => Some(Tab),
        13 => Some(Enter),
        27 => Some(Esc),
        57399..=57416 => code_point(KEYPAD_SYMBOLS[number as usize - 57399].into()),
        57417..=57426 => Some(KEYPAD_KEYS[number as usize - 57417]),
        0xe000..=0xf8ff => None,
        _ => char::from_u32(number).filter(|character| !character.is_control()).map(Char),
    }
}
