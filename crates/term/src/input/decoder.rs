//! Turns reads from the terminal into events. It is handed the time and does no IO.

use std::mem;
use std::time::{Duration, Instant};

use super::scan::{ESC, Token, scan, settle};
use super::{Code, Event, Key, Modifiers, answer};

/// Input this soon after text was pasted with it. Well under 50 ms, since the text may have been read late.
const BURST: Duration = Duration::from_millis(30);
/// How long Esc waits to see whether it starts a sequence.
const ESC_WAIT: Duration = Duration::from_millis(40);
/// How long the rest of a sequence, a character or an answer may take over a slow link.
const SEQUENCE_WAIT: Duration = Duration::from_secs(1);
/// A paste whose end marker was lost must not swallow the keyboard.
const PASTE_WAIT: Duration = Duration::from_secs(3);
const PASTE_END: &[u8] = b"\x1b[201~";

const ENTER: Key = Key { code: Code::Enter, modifiers: Modifiers::NONE };
const TAB: Key = Key { code: Code::Tab, modifiers: Modifiers::NONE };
const LINE_FEED: Key = Key { code: Code::Char('j'), modifiers: Modifiers::CTRL };

#[derive(Default)]
pub struct Decoder {
    pending: Vec<u8>,
    state: State,
    last_text: Option<Instant>,
    last_return: Option<Instant>,
}

#[derive(Default)]
enum State {
    #[default]
    Keys,
    Paste {
        searched: usize,
    },
    Answer(Vec<u8>),
}

impl Decoder {
    pub fn feed(&mut self, bytes: &[u8], now: Instant, events: &mut Vec<Event>) {
        let mut pending = mem::take(&mut self.pending);
        pending.extend_from_slice(bytes);
        let mut used = 0;
        while let Some(length) = self.step(&pending[used..], now, events) {
            used += length;
        }
        self.pending = if used == 0 { pending } else { pending[used..].to_vec() };
    }

    /// The silence after which to call [`Self::give_up`]; `None` when nothing is unfinished.
    pub fn patience(&self) -> Option<Duration> {
        match self.state {
            State::Keys if self.pending.is_empty() => None,
            State::Keys if settle(&self.pending).is_some() => Some(ESC_WAIT),
            State::Keys | State::Answer(_) => Some(SEQUENCE_WAIT),
            State::Paste { .. } => Some(PASTE_WAIT),
        }
    }

    pub fn give_up(&mut self, now: Instant, events: &mut Vec<Event>) {
        let pending = mem::take(&mut self.pending);
        match mem::take(&mut self.state) {
            State::Keys => settle(&pending).into_iter().flatten().for_each(|token| self.take(token, &[], now, events)),
            State::Paste { .. } => events.push(paste(&pending)),
            State::Answer(_) => {}
        }
    }

    /// Returns the bytes used, or `None` if more are needed.
    fn step(&mut self, bytes: &[u8], now: Instant, events: &mut Vec<Event>) -> Option<usize> {
        match &mut self.state {
            State::Keys => {
                let (token, length) = scan(bytes)?;
                self.take(token, &bytes[length..], now, events);
                Some(length)
            }
            State::Paste { searched } => {
                let from = mem::replace(searched, bytes.len().saturating_sub(PASTE_END.len()));
                let end = from + memchr::memmem::find(&bytes[from..], PASTE_END)?;
                events.push(paste(&bytes[..end]));
                self.state = State::Keys;
                Some(end + PASTE_END.len())
            }
            State::Answer(body) => {
                let terminator = match bytes {
                    [] | [ESC] => return None,
                    [0x07, ..] => 1,
                    [ESC, b'\\', ..] => 2,
                    // Any other control byte is a key, pressed after an answer that broke off.
                    [..0x20, ..] => 0,
                    [byte, ..] => {
                        body.extend((body.len() < answer::LONGEST).then_some(byte));
                        return Some(1);
                    }
                };
                events.extend(answer::event(body).filter(|_| terminator > 0));
                self.state = State::Keys;
                Some(terminator)
            }
        }
    }

    fn take(&mut self, token: Token, following: &[u8], now: Instant, events: &mut Vec<Event>) {
        match token {
            Token::Char(character) => {
                match events.last_mut() {
                    Some(Event::Text(text)) => text.push(character),
                    _ => events.push(Event::Text(character.into())),
                }
                (self.last_text, self.last_return) = (Some(now), None);
            }
            Token::Key(key) => events.extend(self.pressed_or_pasted(key, following, now)),
            Token::PasteStart => (self.state, self.last_text) = (State::Paste { searched: 0 }, None),
            Token::StringStart => self.state = State::Answer(Vec::new()),
            Token::Focus(focused) => events.push(Event::Focus(focused)),
            Token::Ignored => {}
        }
    }

    /// Without bracketed paste, only timing tells a pasted line break or tab from the key.
    fn pressed_or_pasted(&mut self, key: Key, following: &[u8], now: Instant) -> Option<Event> {
        let recent = |time: Option<Instant>| time.is_some_and(|time| now.duration_since(time) < BURST);
        let after_text = recent(self.last_text.take());
        let after_return = recent(mem::replace(&mut self.last_return, (key == ENTER).then_some(now)));
        let before_text = following.first().is_some_and(|&byte| byte == b'\t' || !byte.is_ascii_control());
        let pasted = match key {
            LINE_FEED if after_return => None,
            LINE_FEED | ENTER if after_text => Some("\n"),
            TAB if after_text || before_text => Some("\t"),
            _ => return Some(Event::Key(key)),
        };
        self.last_text = Some(now);
        pasted.map(|text| Event::Paste(text.to_owned()))
    }
}

fn paste(bytes: &[u8]) -> Event {
    Event::Paste(String::from_utf8_lossy(bytes).replace("\r\n", "\n").replace('\r', "\n"))
}
