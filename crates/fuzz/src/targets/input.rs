//! The terminal's input means the same however the reads split it, and typed text holds no control.

use std::time::Instant;

use sotto_term::input::{Decoder, Event};

use crate::Target;

pub const TARGET: Target = Target {
    check,
    seeds: &[
        "a修\x1b[A\x1b[13;2u\x1bb\x1b[27;5;13~\x1bOP\x1b[[A\x1b\x1b[D\x1b[I\r\n",
        "\x1b[200~a\r\nb\x1b[201~\x1b]11;rgb:ffff/ffff/dddd\x1b\\\x1b[1089::99;5u",
    ],
    words: "\x1b¦\x1b[¦\x1bO¦\x1b[200~¦\x1b[201~¦\x1b]11;rgb:¦\x1b\\¦\x07¦27;¦;2¦:3¦57399¦57426¦55296¦4294967295¦u¦~¦\r¦\n¦中",
};

fn check(input: &[u8]) {
    // Whether a tab is a key depends on what is read with it.
    let input: Vec<_> = input.iter().copied().filter(|byte| *byte != b'\t').collect();
    let whole = decode(&input, [input.len()]);
    assert!(!whole.iter().any(|event| matches!(event, Event::Text(text) if text.contains(char::is_control))));
    assert!(!whole.iter().any(|event| matches!(event, Event::Paste(text) if text.contains('\r'))));
    assert_eq!(decode(&input, crate::sizes(&input)), whole);
}

fn decode(mut input: &[u8], sizes: impl IntoIterator<Item = usize>) -> Vec<Event> {
    let (mut decoder, mut events, now) = (Decoder::default(), Vec::new(), Instant::now());
    let mut sizes = sizes.into_iter();
    while let Some(size) = sizes.next().filter(|_| !input.is_empty()) {
        let (read, rest) = input.split_at(size.min(input.len()));
        decoder.feed(read, now, &mut events);
        input = rest;
    }
    decoder.give_up(now, &mut events);
    assert_eq!(decoder.patience(), None, "silence ends whatever was begun");
    events
}
