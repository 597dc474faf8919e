use anstyle::{Ansi256Color, AnsiColor, RgbColor};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

fn texts(text: &str) -> Vec<String> {
    output(text).iter().map(Line::text).collect()
}

#[test]
fn clean_text_is_borrowed() {
    assert!(matches!(plain("路径\t👩‍💻\nok"), Cow::Borrowed(_)));
}

#[test]
fn sequences_go_with_their_payloads() {
    for (text, kept) in [
        ("a\x1b[2A\x1b[?25l\x1b[1;31mb", "ab"),
        ("a\x1b]0;标题\x07b\x1b]52;c;aGk=\x1b\\c", "abc"),
        ("a\x1bPq#0\x1b\\b\x1b_Gf=1\x1b\\c", "abc"),
        ("a\u{9b}2Jb\u{9d}0;t\u{9c}c", "abc"),
        ("a\x1b(Bb\x1bcc\x07\x08\x7f\0", "abc"),
        ("\u{feff}a\u{202e}b\u{2066}c", "abc"),
        ("a\r\nb\r\n", "a\nb\n"),
        ("\x1b中文\x1b[1\nb", "中文\nb"),
    ] {
        assert_eq!(plain(text), kept, "{text:?}");
    }
}

#[test]
fn an_unterminated_string_ends_with_its_line() {
    assert_eq!(texts("a\x1b]0;title\nb\x1bPdata\r\nc"), ["a", "b", "c"]);
}

#[test]
fn visible_text_hides_nothing() {
    assert_eq!(visible("echo \x1b]; rm x\x07\r\u{202e}\tz\n"), "echo ␛]; rm x␇␍\u{fffd}\tz\n");
}

#[test]
fn a_redrawn_line_shows_its_last_state() {
    assert_eq!(texts("1%\r99%\x1b[2A\x1b[2Jdone"), ["99%done"]);
    assert_eq!(texts("long first\r\x1b[Kok\r\r\n\r\n50%\r"), ["ok", "", "50%"]);
    assert!(texts("").is_empty());
}

#[test]
fn tabs_reach_their_stops_across_styles() {
    assert_eq!(texts("中\x1b[1ma\tb\n\tc"), ["中a     b", "        c"]);
}

#[test]
fn colour_and_emphasis_survive_across_lines() {
    let red = AnsiColor::Red.on_default();
    let expected = [Line::styled("a", red.bold()), Line::styled("b", red).with("c", Style::new())];
    assert_eq!(output("\x1b[01;31ma\n\x1b[22mb\x1b[mc"), expected);
}

#[test]
fn every_way_to_write_a_style_is_read() {
    for (parameters, style) in [
        ("92", AnsiColor::BrightGreen.on_default()),
        ("38;5;208;1", Ansi256Color(208).on_default().bold()),
        ("38;2;1;2;3", RgbColor(1, 2, 3).on_default()),
        ("38:2::1:2:3;4:3", RgbColor(1, 2, 3).on_default().underline()),
        ("30;48:5:1", AnsiColor::Black.on(AnsiColor::Red)),
        ("58;5;1", Style::new()),
        ("5;8;999;38;2", Style::new()),
        (">4;2", Style::new()),
    ] {
        assert_eq!(output(&format!("\x1b[{parameters}mx")), [Line::styled("x", style)], "{parameters}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn no_control_gets_through(text in "[\x1b\x1b\x07\r\n\t\u{9b}\u{9c}\u{9d}\u{202e}\\[\\]P\\\\m;:0-9a中 ]{0,60}") {
        let inert = |text: &str| text.chars().all(|c| c == '\n' || c == '\t' || !(c.is_control() || c == '\u{202e}'));
        prop_assert!(inert(&plain(&text)) && inert(&visible(&text)));
        prop_assert!(texts(&text).iter().all(|line| inert(line) && !line.contains(['\n', '\t'])));
        prop_assert_eq!(plain(&text).matches('\n').count(), text.matches('\n').count());
    }
}
