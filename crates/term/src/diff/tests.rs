use anstyle::{AnsiColor, Effects};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

const THEME: &Theme = &Theme::PALETTE;

fn rows(old: &str, new: &str) -> Vec<String> {
    file("", old, new, usize::MAX, THEME).lines.iter().map(Line::text).collect()
}

fn emphasised(line: &Line) -> String {
    let spans = line.spans.iter().filter(|span| span.style.get_effects().contains(Effects::UNDERLINE));
    spans.map(|span| span.text.as_str()).collect()
}

/// Removed text in `[]`, added text in `{}`.
fn marked(old: &str, new: &str) -> String {
    let mark = |span: &crate::Span| match span.style {
        style if style == THEME.removed.strikethrough() => format!("[{}]", span.text),
        style if style == THEME.added.underline() => format!("{{{}}}", span.text),
        _ => span.text.clone(),
    };
    words(old, new, THEME).iter().map(|line| line.spans.iter().map(mark).collect()).collect::<Vec<String>>().join("\n")
}

#[test]
fn hunks_have_context_markers_and_counts() {
    let old: String = (1..=20).map(|n| format!("{n}\n")).collect();
    let new = old.replace("\n2\n", "\ntwo\n") + "21\n";
    assert_eq!(rows(&old, &new), ["  1", "- 2", "+ two", "  3", "  4", "  5", "⋯", "  18", "  19", "  20", "+ 21"]);
    let diff = file("", &old, &new, 0, THEME);
    assert_eq!((diff.added, diff.removed), (2, 1));
    assert_eq!(file("a.rs", &old, &old, 10, THEME), FileDiff::default());
}

#[test]
fn line_endings_show_only_when_nothing_else_changed() {
    assert_eq!(rows("\u{feff}a\r\nb\r\n", "a\nc"), ["  a", "- b", "+ c"]);
    assert_eq!(rows("a\r\n", "a\n"), [r"- a\r\n", r"+ a\n"]);
    assert_eq!(rows("a", "a\n"), ["- a", r"+ a\n"]);
}

#[test]
fn controls_are_shown_rather_than_obeyed_or_hidden() {
    assert_eq!(rows("a\n", "a\x1b]; rm x\x07\n"), ["- a", "+ a␛]; rm x␇"]);
}

#[test]
fn changed_words_stand_out_unless_all_changed() {
    let diff = file("a.rs", "let 名 = old_name(1);\nx.y\n", "let 名 = new_name(1);\nx.z\n", 10, THEME);
    assert_eq!(diff.lines.iter().map(emphasised).collect::<Vec<_>>(), ["old_name", "y", "new_name", "z"]);
    assert!(file("", "one two\n", "three four\n", 10, THEME).lines.iter().all(|line| emphasised(line).is_empty()));
}

#[test]
fn only_the_first_rows_get_syntax_colours() {
    let diff = file("src/a.rs", "", "let a;\nlet b;\n", 1, THEME);
    let first = Line::styled("+ ", THEME.added).with("let", AnsiColor::Magenta.on_default()).with(" a;", THEME.added);
    assert_eq!(diff.lines, [first, Line::styled("+ let b;", THEME.added)]);
}

#[test]
fn neighbouring_changes_read_as_one() {
    assert_eq!(marked("pls fix teh bug now", "Please fix the crash now"), "[pls]{Please} fix [teh bug]{the crash} now");
    assert_eq!(
        marked("帮我看看这个的问题在哪里", "帮我检查函数的错误在哪里"),
        "帮我[看看这个的问题]{检查函数的错误}在哪里"
    );
    assert_eq!(marked("改", "请改一下"), "{请}改{一下}");
}

#[test]
fn a_theme_with_tints_has_them_under_whole_lines_and_stronger_under_changed_words() {
    let theme = &Theme::DARK;
    let diff = file("a.rs", "let a = old;\n", "let a = new;\n", 10, theme);
    for (line, side, word) in [(&diff.lines[0], theme.removed_side, "old"), (&diff.lines[1], theme.added_side, "new")] {
        for span in &line.spans {
            let expected = if span.text == word { side.words } else { side.line };
            assert_eq!(span.style.get_bg_color(), expected.get_bg_color(), "{span:?}");
        }
    }
}

#[test]
fn without_colour_a_word_diff_is_spelt_out() {
    let lines = words("fix teh bug", "fix the bug 吧", &Theme::COLOURLESS);
    assert_eq!(lines[0].text(), "fix [-teh-]{+the+} bug{+ 吧+}");
}

#[test]
fn a_rewrite_keeps_its_lines() {
    assert_eq!(marked("a\r\n\r\nb\x1b[2J", "a\n\nb c"), "a\n\nb{ c}");
    assert_eq!(marked("one two", "one\ntwo"), "one[ ]{↵}\ntwo");
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn both_texts_can_be_read_back_from_a_word_diff(old in "[ab 中文，]{0,30}", new in "[ab 中文，]{0,30}") {
        let spans: Vec<_> = words(&old, &new, THEME).into_iter().flat_map(|line| line.spans).collect();
        let without = |style| spans.iter().filter(|span| span.style != style).map(|span| &*span.text).collect::<String>();
        prop_assert_eq!(without(THEME.added.underline()), old);
        prop_assert_eq!(without(THEME.removed.strikethrough()), new);
    }

    #[test]
    fn any_change_shows_and_is_counted(old in "[a 中\r\n\n\x1b]{0,20}", new in "[a 中\r\n\n\x1b]{0,20}") {
        let diff = file("", &old, &new, 4, THEME);
        let count = |marker| diff.lines.iter().filter(|line| line.text().starts_with(marker)).count();
        prop_assert_eq!((count('+'), count('-')), (diff.added, diff.removed));
        prop_assert_eq!(diff.lines.is_empty(), old == new);
        prop_assert!(diff.lines.iter().all(|line| !line.text().contains(char::is_control)));
    }
}
