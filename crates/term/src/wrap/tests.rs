use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

const BOLD: Style = Style::new().bold();

fn texts(rows: Vec<Line>) -> Vec<String> {
    rows.iter().map(Line::text).collect()
}

fn wrapped(text: &str, width: usize) -> Vec<String> {
    texts(wrap(&Line::plain(text), width))
}

#[test]
fn words_stay_whole_and_spaces_at_a_break_go() {
    assert_eq!(wrapped("the quick   brown fox", 9), ["the quick", "brown fox"]);
    assert_eq!(wrapped("see src/main.rs --dry-run", 12), ["see", "src/main.rs", "--dry-run"]);
    assert_eq!(wrapped("", 0), [""]);
}

#[test]
fn chinese_breaks_anywhere_but_before_closing_punctuation() {
    assert_eq!(wrapped("你好世界，再见。", 8), ["你好世", "界，再", "见。"]);
}

#[test]
fn long_words_are_cut_between_clusters() {
    assert_eq!(wrapped("a bcdefgh", 3), ["a", "bcd", "efg", "h"]);
    assert_eq!(wrapped("  abcdef", 4), ["  ab", "cdef"]);
    assert_eq!(wrapped("❤️👩‍💻🇨🇳e\u{301}", 1), ["❤️", "👩‍💻", "🇨🇳", "e\u{301}"]);
}

#[test]
fn line_breaks_and_tabs_are_laid_out() {
    assert_eq!(wrapped("abc\n\n\tb", 20), ["abc", "", "        b"]);
}

#[test]
fn styles_follow_their_text() {
    let line = Line::plain("a b").with("c d", BOLD);
    assert_eq!(wrap(&line, 2), [Line::plain("a"), Line::plain("b").with("c", BOLD), Line::styled("d", BOLD)]);
}

#[test]
fn rows_hang_under_the_prefix() {
    assert_eq!(texts(hang(&Line::plain("问 "), &Line::plain("one two\n\nsix"), 7)), ["问 one", "   two", "", "   six"]);
}

#[test]
fn only_what_does_not_fit_is_truncated() {
    let cut = |text, width| truncate(&Line::plain(text), width).text();
    assert_eq!(cut("a测试", 5), "a测试");
    assert_eq!(cut("a测试", 4), "a测…");
    assert_eq!(cut("a测试", 3), "a…");
    assert_eq!(cut("a\nb\tc", 5), "a b c");
    assert_eq!(cut("ab", 1), "…");
    assert_eq!(cut("ab", 0), "");
}

#[test]
fn truncating_gives_up_on_text_without_width() {
    for filler in ["\u{200b}", "\u{301}"] {
        let row = truncate(&Line::plain(filler.repeat(100_000)), 10).text();
        assert!(row.len() < 1000 && row.ends_with('…'));
    }
}

#[test]
fn chopping_follows_the_terminal() {
    let chopped = |text, width| texts(chop(&Line::plain(text), width));
    assert_eq!(chopped("路径📁ok go", 5), ["路径", "📁ok ", "go"]);
    assert_eq!(chopped("abcd", 4), ["abcd"]);
    assert_eq!(chopped("a\tb\tcd", 12), ["a       b  c", "d"]);
}

fn lines() -> impl Strategy<Value = Line> {
    let piece =
        prop::sample::select(&["a", "word", " ", "  ", "测", "，", "👩‍💻", "❤️", "e\u{301}", "-", "\t", "\n"][..]);
    prop::collection::vec((piece, any::<bool>()), 0..40).prop_map(|pieces| {
        pieces
            .into_iter()
            .fold(Line::default(), |line, (text, bold)| line.with(text, if bold { BOLD } else { Style::new() }))
    })
}

fn ink(rows: &[Line]) -> Vec<(&str, Style)> {
    rows.iter().flat_map(|row| clusters(row, usize::MAX)).filter(|(cluster, _)| !cluster.trim().is_empty()).collect()
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn rows_fit_and_lose_nothing(line in lines(), width in 0..30usize) {
        for rows in [wrap(&line, width), chop(&line, width)] {
            prop_assert!(!rows.is_empty());
            prop_assert!(rows.iter().all(|row| row.width() <= width || clusters(row, usize::MAX).count() == 1));
            prop_assert_eq!(ink(&rows), ink(std::slice::from_ref(&line)));
        }
        prop_assert!(truncate(&line, width).width() <= width);
    }
}
