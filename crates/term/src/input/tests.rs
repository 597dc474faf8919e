use std::time::{Duration, Instant};

use proptest::prelude::*;

use super::*;

/// Feeds each read after its pause in milliseconds, timing out as the reader does, then falls silent.
fn decode_reads(reads: &[(u64, &[u8])]) -> Vec<Event> {
    let (mut decoder, mut events, mut now) = (Decoder::default(), Vec::new(), Instant::now());
    for &(pause, bytes) in reads.iter().chain([&(60_000, &[][..])]) {
        let pause = Duration::from_millis(pause);
        now += pause;
        if decoder.patience().is_some_and(|patience| patience <= pause) {
            decoder.give_up(now, &mut events);
        }
        decoder.feed(bytes, now, &mut events);
    }
    assert_eq!(decoder.patience(), None);
    events
}

fn decode(input: &str) -> Vec<Event> {
    decode_reads(&[(0, input.as_bytes())])
}

fn key(name: &str) -> Event {
    Event::Key(name.parse().unwrap())
}

/// Text as it is, keys in angle brackets.
fn spell(events: Vec<Event>) -> String {
    let spell = |event| match event {
        Event::Text(text) | Event::Paste(text) => text,
        Event::Key(key) => format!("<{key}>"),
        Event::Focus(_) | Event::Background { .. } => String::new(),
        other => panic!("{other:?} is not input"),
    };
    events.into_iter().map(spell).collect()
}

#[test]
fn a_chord_is_one_key_in_every_encoding() {
    let chords: &[(&str, &[&str])] = &[
        ("enter", &["\r", "\x1b[13u", "\x1b[57414u", "\x1bOM", "\x1b[109;5u"]),
        ("shift+enter", &["\x1b[13;2u", "\x1b[27;2;13~", "\x1b[13;130u"]),
        ("alt+enter", &["\x1b\r", "\x1b[13;3u", "\x1b[27;3;13~"]),
        ("ctrl+j", &["\n", "\x1b[106;5u", "\x1b[27;5;106~"]),
        ("ctrl+c", &["\x03", "\x1b[99;5u", "\x1b[99;69u", "\x1b[1089::99;5u", "\x1b[27;5;99~"]),
        ("ctrl+_", &["\x1f", "\x1b[45;6u", "\x1b[45:95;6u", "\x1b[47;5u", "\x1b[27;6;95~"]),
        ("ctrl+space", &["\0", "\x1b[32;5u", "\x1b[27;5;32~"]),
        ("ctrl+shift+z", &["\x1b[122;6u", "\x1b[122:90;6u", "\x1b[27;6;90~"]),
        ("alt+b", &["\x1bb", "\x1b[98;3u", "\x1b[27;3;98~"]),
        ("alt+shift+p", &["\x1bP", "\x1b[112;4u", "\x1b[27;4;80~"]),
        ("alt+<", &["\x1b<", "\x1b[44:60;4u", "\x1b[27;4;60~"]),
        ("alt++", &["\x1b+"]),
        ("alt+backspace", &["\x1b\x7f", "\x1b[127;3u", "\x1b[27;3;127~", "\x1b[27;3;8~"]),
        ("esc", &["\x1b", "\x1b[27u", "\x1b[91;5u"]),
        ("tab", &["\t", "\x1b[105;5u"]),
        ("shift+tab", &["\x1b[Z", "\x1b[9;2u", "\x1b[27;2;9~"]),
        ("up", &["\x1b[A", "\x1bOA", "\x1b[1;129A", "\x1b[57419u"]),
        ("ctrl+left", &["\x1b[1;5D"]),
        ("alt+left", &["\x1b[1;3D", "\x1b\x1b[D"]),
        ("home", &["\x1b[H", "\x1bOH", "\x1b[1~", "\x1b[7~"]),
        ("pageup", &["\x1b[5~"]),
        ("f2", &["\x1bOQ", "\x1b[Q", "\x1b[12~", "\x1b[[B"]),
        ("f12", &["\x1b[24~"]),
    ];
    for (name, encodings) in chords {
        for encoding in *encodings {
            assert_eq!(decode(encoding), [key(name)], "{encoding:?}");
            assert_eq!(spell(decode(encoding)), format!("<{name}>"));
        }
    }
}

#[test]
fn key_names_forgive_case_and_spaces_but_not_typos() {
    assert_eq!(key(" Ctrl + X "), key("ctrl+x"));
    for name in ["", "ctrl+", "crtl+x", "f13", "enterr", "\x1b"] {
        assert_eq!(name.parse::<Key>(), Err(UnknownKey(name.to_owned())));
    }
}

#[test]
fn encoded_printable_keys_are_text() {
    assert_eq!(decode("\x1b[27;2;65~\x1b[32;2u\x1b[57400u修"), [Event::Text("A 1修".into())]);
}

#[test]
fn esc_waits_only_for_the_rest_of_a_sequence() {
    assert_eq!(spell(decode_reads(&[(0, b"\x1b"), (20, b"[1;"), (400, b"5D")])), "<ctrl+left>");
    assert_eq!(spell(decode_reads(&[(0, b"\x1b"), (50, b"[A")])), "<esc>[A");
    assert_eq!(spell(decode("\x1b\x1b")), "<esc><esc>");
}

#[test]
fn answers_to_queries_are_never_text() {
    let answers = "\x1b]11;rgb:0000/0000/0000\x1b\\\x1b]10;rgb:f/f/f\x07\x1b[?62;22c\x1b[>1;390;0c\x1b[?1u\x1b[1;2R\
                   \x1b[?2026;2$y\x1bP>|tmux 3.3a\x1b\\\x1b_Gi=1;OK\x1b\\\x1b[I";
    assert_eq!(spell(decode(&format!("a{answers}b"))), "ab");
    assert_eq!(spell(decode_reads(&[(0, b"\x1b]11;rg"), (400, b"b:0/0/0\x07ok")])), "ok");
}

#[test]
fn the_terminal_tells_its_background_and_focus() {
    let background = |light| [Event::Background { light }];
    assert_eq!(decode("\x1b]11;rgb:fdfd/f6f6/e3e3\x1b\\"), background(true));
    assert_eq!(decode("\x1b]11;rgba:f/f/f/0\x07"), background(true));
    assert_eq!(decode_reads(&[(0, b"\x1b]11;rgb:28/2c"), (400, b"/34\x07")]), background(false));
    assert_eq!(decode("\x1b]10;rgb:f/f/f\x07\x1b]11;rgb:f//f\x07\x1b]11;rgb:f/f\x07"), []);
    assert_eq!(decode("\x1b[O\x1b[I"), [Event::Focus(false), Event::Focus(true)]);
}

#[test]
fn unfinished_input_does_not_swallow_later_keys() {
    assert_eq!(spell(decode("\x1b]11;rgb\x03\x1b[1;\x03")), "<ctrl+c><ctrl+c>");
    assert_eq!(spell(decode_reads(&[(0, b"\x1b[200~cut"), (5000, b"\x03")])), "cut<ctrl+c>");
    assert_eq!(spell(decode_reads(&[(0, b"\xe4\xb8a\xff")])), "\u{fffd}a\u{fffd}");
}

#[test]
fn a_bracketed_paste_keeps_tabs_and_has_one_break_per_line() {
    let events = decode("\x1b[200~a\r\nb\rc\n\t\x1b[A\x1b[201~\r");
    assert_eq!(events, [Event::Paste("a\nb\nc\n\t\x1b[A".into()), key("enter")]);
}

#[test]
fn a_large_paste_arrives_whole() {
    let text: String = (0..80_000).map(|n| format!("第{n}行\n")).collect();
    let input = format!("\x1b[200~{text}\x1b[201~");
    let reads: Vec<_> = input.as_bytes().chunks(4096).map(|chunk| (1, chunk)).collect();
    assert_eq!(decode_reads(&reads), [Event::Paste(text)]);
}

#[test]
fn an_unbracketed_paste_sends_nothing_however_it_is_split() {
    for paste in ["甲\r乙\r\r丙\t丁", "甲\r\n乙\r\n\r\n丙\t丁", "甲\n乙\n\n丙\t丁"] {
        for at in 0..paste.len() {
            let (head, tail) = paste.as_bytes().split_at(at);
            assert_eq!(spell(decode_reads(&[(0, head), (20, tail), (50, b"\r")])), "甲\n乙\n\n丙\t丁<enter>");
        }
    }
    assert_eq!(spell(decode("\t\tindented")), "\t\tindented");
}

#[test]
fn enter_is_a_key_after_a_pause_or_another_key() {
    assert_eq!(spell(decode_reads(&[(0, b"hi"), (35, b"\r")])), "hi<enter>");
    assert_eq!(spell(decode("hi\x1b[B\r")), "hi<down><enter>");
}

proptest! {
    #![proptest_config(crate::property_config())]

    #[test]
    fn any_split_decodes_alike(
        pieces in prop::collection::vec(prop::sample::select(vec![
            "a", "修", "👩‍💻", "\r", "\n", "\x1b[A", "\x1b[13;2u", "\x1bb", "\x1b[200~", "\x1b[201~", "\x1b]11;x\x1b\\",
        ]), 0..30),
        size in 1..9usize,
    ) {
        let input = pieces.concat();
        let reads: Vec<_> = input.as_bytes().chunks(size).map(|chunk| (0, chunk)).collect();
        prop_assert_eq!(spell(decode_reads(&reads)), spell(decode(&input)));
    }

    #[test]
    fn noise_never_yields_control_characters_as_text(
        bytes in prop::collection::vec(prop_oneof![any::<u8>(), prop::sample::select(&b"\x1b\x1b[[O;:19u~"[..])], 0..80),
    ) {
        for event in decode_reads(&[(0, &bytes)]) {
            prop_assert!(!matches!(event, Event::Text(text) if text.contains(char::is_control)));
        }
    }
}
