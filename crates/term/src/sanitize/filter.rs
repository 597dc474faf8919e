//! Splits a stream of text from the escape sequences in it.
//!
//! A VT parser would not do: it works on bytes, so it misses C1 controls in UTF-8, swallows the Chinese text after a
//! stray escape, and lets an unterminated string run to the end of the input.

const ESCAPE: char = '\x1b';
const BELL: char = '\x07';
const STRING_TERMINATOR: char = '\u{9c}';
/// Room for a foreground, a background and an underline in full colour.
const MAX_PARAMETER_BYTES: usize = 128;

pub enum Token<'a> {
    /// Free of controls, but for `\n` and `\t`.
    Text(&'a str),
    Return,
    /// The parameters of a sequence that sets colour or emphasis.
    Sgr(&'a str),
}

/// Keeps its state between pieces, so a sequence may be split anywhere. No sequence outlasts its line.
#[derive(Clone, Debug, Default)]
pub struct Filter {
    state: State,
    parameters: String,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum State {
    #[default]
    Text,
    Escape,
    Intermediate,
    Csi,
    /// Inside an OSC, DCS, SOS, PM or APC string.
    Payload,
}

impl Filter {
    pub fn feed(&mut self, mut piece: &str, mut emit: impl FnMut(Token)) {
        while let Some(c) = piece.chars().next() {
            if self.state == State::Text && !is_control(c) {
                let (text, rest) = piece.split_at(piece.find(is_control).unwrap_or(piece.len()));
                emit(Token::Text(text));
                piece = rest;
            } else if let Some(state) = self.consume(c, &mut emit) {
                self.state = state;
                piece = &piece[c.len_utf8()..];
            } else {
                self.state = State::Text;
            }
        }
    }

    /// The state after `c`, or `None` if `c` cannot be part of the open sequence and so ends it.
    fn consume(&mut self, c: char, emit: &mut impl FnMut(Token)) -> Option<State> {
        Some(match (self.state, c) {
            (_, ESCAPE) => State::Escape,
            (State::Escape, '[') | (State::Text, '\u{9b}') => {
                self.parameters.clear();
                State::Csi
            }
            (State::Escape, ']' | 'P' | 'X' | '^' | '_') => State::Payload,
            (State::Text, '\u{90}' | '\u{98}' | '\u{9d}'..='\u{9f}') => State::Payload,
            (State::Text, _) => {
                if c == '\r' {
                    emit(Token::Return);
                }
                State::Text
            }
            (State::Escape | State::Intermediate, ' '..='/') => State::Intermediate,
            (State::Escape | State::Intermediate, '0'..='~') => State::Text,
            (State::Csi, ' '..='?') => {
                if self.parameters.len() < MAX_PARAMETER_BYTES {
                    self.parameters.push(c);
                }
                State::Csi
            }
            (State::Csi, '@'..='~') => {
                if c == 'm' && self.parameters.bytes().all(|byte| matches!(byte, b'0'..=b';')) {
                    emit(Token::Sgr(&self.parameters));
                }
                State::Text
            }
            (State::Payload, BELL | STRING_TERMINATOR) => State::Text,
            (State::Payload, _) if c != '\n' => State::Payload,
            _ => return None,
        })
    }
}

/// C0 and C1 controls other than `\n` and `\t`, bidi controls and the byte order mark.
pub fn is_control(c: char) -> bool {
    match c {
        '\n' | '\t' => false,
        '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{feff}' => true,
        _ => c.is_control(),
    }
}
