//! Key chords and their names.

use std::fmt;
use std::str::FromStr;

/// A chord, which is the same value however the terminal encoded it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Key {
    pub code: Code,
    pub modifiers: Modifiers,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Code {
    Char(char),
    Enter,
    Tab,
    Backspace,
    Esc,
    Up,
    Down,
    Left,
    Right,
    Home,
    End,
    PageUp,
    PageDown,
    Insert,
    Delete,
    F(u8),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Modifiers {
    pub ctrl: bool,
    pub alt: bool,
    pub shift: bool,
    /// Named `super`: the Command or Windows key.
    pub command: bool,
}

impl Modifiers {
    pub const NONE: Self = Self { ctrl: false, alt: false, shift: false, command: false };
    pub const CTRL: Self = Self { ctrl: true, ..Self::NONE };
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is not a key name")]
pub struct UnknownKey(pub String);

const NAMES: [(&str, Code); 15] = [
    ("space", Code::Char(' ')),
    ("enter", Code::Enter),
    ("tab", Code::Tab),
    ("backspace", Code::Backspace),
    ("esc", Code::Esc),
    ("up", Code::Up),
    ("down", Code::Down),
    ("left", Code::Left),
    ("right", Code::Right),
    ("home", Code::Home),
    ("end", Code::End),
    ("pageup", Code::PageUp),
    ("pagedown", Code::PageDown),
    ("insert", Code::Insert),
    ("delete", Code::Delete),
];

impl Key {
    /// Folds together the chords that the legacy encoding cannot tell apart, so that a binding works everywhere.
    pub(super) fn new(code: Code, mut modifiers: Modifiers) -> Self {
        let Code::Char(character) = code else { return Self { code, modifiers } };
        if character.is_ascii_uppercase() {
            modifiers.shift = true;
        } else if !character.is_ascii_lowercase() && character != ' ' {
            // The symbol already says that Shift was held.
            modifiers.shift = false;
        }
        let without_ctrl = |code| Self { code, modifiers: Modifiers { ctrl: false, ..modifiers } };
        let character = match character.to_ascii_lowercase() {
            other if !modifiers.ctrl => other,
            'i' => return without_ctrl(Code::Tab),
            'm' => return without_ctrl(Code::Enter),
            '[' => return without_ctrl(Code::Esc),
            '-' | '/' | '7' => '_',
            '@' | '2' => ' ',
            '6' => '^',
            other => other,
        };
        Self { code: Code::Char(character), modifiers }
    }
}

impl From<Code> for Key {
    fn from(code: Code) -> Self {
        Self::new(code, Modifiers::NONE)
    }
}

impl FromStr for Key {
    type Err = UnknownKey;

    fn from_str(name: &str) -> Result<Self, UnknownKey> {
        let unknown = || UnknownKey(name.to_owned());
        let lower = name.to_lowercase();
        let mut rest = lower.trim();
        let mut modifiers = Modifiers::NONE;
        while let Some((modifier, tail)) = rest.split_once('+').filter(|_| rest != "+") {
            match modifier.trim() {
                "ctrl" => modifiers.ctrl = true,
                "alt" => modifiers.alt = true,
                "shift" => modifiers.shift = true,
                "super" => modifiers.command = true,
                _ => return Err(unknown()),
            }
            rest = tail.trim();
        }
        let named = NAMES.iter().find(|(name, _)| *name == rest).map(|&(_, code)| code);
        let character = rest.parse().ok().filter(|character: &char| !character.is_control());
        let function = rest.strip_prefix('f').and_then(|digits| digits.parse().ok()).filter(|n| (1..=12).contains(n));
        let code = named.or(character.map(Code::Char)).or(function.map(Code::F)).ok_or_else(unknown)?;
        Ok(Self::new(code, modifiers))
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Modifiers { ctrl, alt, shift, command } = self.modifiers;
        let held = [(ctrl, "ctrl+"), (alt, "alt+"), (shift, "shift+"), (command, "super+")];
        let mut name: String = held.iter().filter(|(held, _)| *held).map(|(_, name)| *name).collect();
        match self.code {
            Code::F(number) => name += &format!("f{number}"),
            Code::Char(character) if character != ' ' => name.push(character),
            code => name.extend(NAMES.iter().filter(|(_, named)| *named == code).map(|(name, _)| *name)),
        }
        f.pad(&name)
    }
}
