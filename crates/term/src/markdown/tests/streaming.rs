use anstyle::Style;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::wrap::wrap;

fn tail_of(source: &str) -> Vec<String> {
    let mut stream = Stream::new(10, THEME);
    stream.push(source);
    texts(&stream.tail(3))
}

#[test]
fn the_tail_shows_unfinished_text_without_its_markers() {
    assert_eq!(tail_of("a **bo"), ["a bo"]);
    assert_eq!(tail_of("a **b `c"), ["a b c"]);
    assert_eq!(tail_of("a **b*"), ["a b"]);
    assert_eq!(tail_of("2**8"), ["2**8"]);
    assert_eq!(tail_of("a\n--"), ["a"]);
    assert_eq!(tail_of("```\na\n``"), [""; 0]);
    assert_eq!(tail_of("|a|b|\n|-|-|\n|1|2"), ["a  b", "─  ─", "1  2"]);
}

#[test]
fn the_tail_is_the_last_rows_even_of_one_line_of_code() {
    let rows = tail_of(&format!("```\n{}end", "x".repeat(100_000)));
    assert!(rows.len() == 3 && rows.iter().all(|row| row.len() <= 10) && rows.concat().ends_with("xend"));
}

#[test]
fn a_new_width_applies_to_what_is_not_final() {
    let mut stream = Stream::new(80, THEME);
    assert_eq!(texts(&stream.push("one two\n\nthree four")), ["one two"]);
    stream.set_width(6);
    assert_eq!(texts(&stream.finish()), ["", "three", "four"]);
}

/// Streams `opening` and then `unit` many times over, with frames near the start and the end. No step may parse
/// much, and little text may be held back.
#[track_caller]
fn check_bounded(opening: &str, unit: &str, count: usize) {
    const MAX_WORK: usize = 16_000;
    const MAX_HELD_ROWS: usize = 40;
    let mut stream = Stream::new(80, THEME);
    stream.push(opening);
    let (mut written, mut total_work) = (0, 0);
    for index in 0..count {
        WORK.set(0);
        written += stream.push(unit).len();
        total_work += WORK.get();
        if index % 8 == 0 && !(200..count - 200).contains(&index) {
            assert!(stream.tail(usize::MAX).len() <= MAX_HELD_ROWS, "held back at piece {index}");
        }
        assert!(WORK.get() <= MAX_WORK, "{} bytes parsed for piece {index}", WORK.get());
    }
    assert!(total_work <= 30 * unit.len() * count, "{total_work} bytes parsed in all");
    assert!(written > 0 && stream.finish().len() <= MAX_HELD_ROWS);
}

#[test]
fn long_code_costs_the_same_throughout() {
    check_bounded("```json\n[\n", "1,\n", 5000);
    check_bounded("1. item\n   ```json\n   [\n", "   1,\n", 5000);
}

#[test]
fn long_lists_tables_and_quotes_cost_the_same_throughout() {
    check_bounded("", "- an **item**\n", 5000);
    check_bounded("|a|b|\n|-|-|\n", "| one | `two` |\n", 5000);
    check_bounded("", "> a quoted line\n", 5000);
}

#[test]
fn a_paragraph_without_a_line_break_costs_the_same_throughout() {
    check_bounded("", &"The cache **keeps** `state` 在内存里 until flush. ".repeat(5), 2000);
}

#[test]
fn text_that_never_settles_is_still_written_out() {
    for unit in ["x", "中", "*a ", "[", "\u{301}"] {
        check_bounded("`", &unit.repeat(100), 500);
    }
    check_bounded("# ", "a long title ", 2000);
    check_bounded("", "a [b\n", 2000);
}

fn prose() -> impl Strategy<Value = String> {
    let words =
        &["word ", "中文", "，", "**two words** ", "**注意：**正", "`a b` ", "[a b](c) ", "*a\nb* ", "x\ny ", "a[0] "];
    prop::collection::vec(prop::sample::select(&words[..]), 1..500).prop_map(|words| words.concat())
}

fn documents() -> impl Strategy<Value = String> {
    let atoms = "\n¦\n¦\n¦\r\n¦\n\n¦ ¦  ¦\t¦- ¦1. ¦> ¦# ¦[x] ¦```¦\n```json\n¦---¦===¦|¦\n|a|b|\n|-|:-|\n¦\n|c|d|¦**¦*¦`¦~~¦[¦](¦)¦\\¦<b>¦\
        &#10;¦&#27;¦&#133;¦word¦中文¦：¦👩‍💻¦\x1b[31m¦\x1b]0;t\x07¦\x1b";
    let atom = prop::sample::select(atoms.split('¦').collect::<Vec<_>>());
    let repeated = (atom, prop_oneof![40 => Just(1), 1 => 100..400usize]).prop_map(|(atom, count)| atom.repeat(count));
    prop::collection::vec(repeated, 0..60).prop_map(|atoms| atoms.concat())
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn any_chunking_renders_like_one_piece(
        source in documents(),
        sizes in prop::collection::vec(prop_oneof![4 => 1..6usize, 1 => 1..700usize], 1..8),
        width in 0..60usize,
    ) {
        let mut stream = Stream::new(width, THEME);
        let mut lines = Vec::new();
        let mut rest = source.as_str();
        for (index, &size) in sizes.iter().cycle().enumerate() {
            let (piece, later) = rest.split_at(rest.ceil_char_boundary(size));
            lines.extend(stream.push(piece));
            if index.is_power_of_two() {
                prop_assert!(stream.tail(5).iter().all(|row| row.width() <= width.max(2)));
            }
            rest = later;
            if rest.is_empty() {
                break;
            }
        }
        lines.extend(stream.finish());
        prop_assert_eq!(&lines, &render(&source, width, THEME));
        prop_assert!(lines.iter().all(|line| !line.text().contains(|c: char| c.is_control() && c != '\t')));
        prop_assert!(!lines.first().is_some_and(Line::is_blank) && !lines.last().is_some_and(Line::is_blank));
    }

    #[test]
    fn all_but_code_fits_the_width(source in documents(), width in 16..60usize) {
        let source = source.replace(['`', '~', '\t'], "").replace("  ", "");
        prop_assert!(render(&source, width, THEME).iter().all(|line| line.width() <= width));
    }

    #[test]
    fn writing_a_paragraph_early_does_not_change_it(source in prose(), width in 10..100usize) {
        let whole = wrap(&inline::render(&source, Style::new(), THEME), width);
        prop_assert_eq!(render(&source, width, THEME), whole.into_iter().map(Line::trim_end).collect::<Vec<_>>());
    }
}
