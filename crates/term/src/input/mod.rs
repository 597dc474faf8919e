//! What the user does at the terminal, and how it is read from bytes.

mod answer;
mod decoder;
mod key;
mod scan;
#[cfg(test)]
mod tests;

pub use answer::BACKGROUND_QUERY;
pub use decoder::Decoder;
pub use key::{Code, Key, Modifiers, UnknownKey};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event {
    Key(Key),
    /// Printable text, typed or from an input method.
    Text(String),
    /// Each line break is one `\n`. Everything else is as pasted, control characters included.
    Paste(String),
    Resize,
    /// The window gained or lost the focus.
    Focus(bool),
    /// The terminal's answer about its background colour.
    Background {
        light: bool,
    },
    /// Another process asked us to stop: clear the live area and call [`crate::tty::Tty::suspend`].
    Suspend,
    /// A hang-up, a signal to end, or a panic in some thread. Always the last event.
    Closed,
}
