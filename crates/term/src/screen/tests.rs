use alacritty_terminal::event::VoidListener;
use alacritty_terminal::grid::Dimensions;
use alacritty_terminal::index::{Column, Point};
use alacritty_terminal::term::test::TermSize;
use alacritty_terminal::term::{Config, Term, TermMode};
use alacritty_terminal::vte::ansi::Processor;
use anstyle::AnsiColor;
use proptest::prelude::*;

use super::*;

/// A screen and an emulator that is sent its frames.
struct Window {
    screen: Screen,
    term: Term<VoidListener>,
    parser: Processor,
}

impl Window {
    fn new(columns: usize, rows: usize) -> Self {
        let term = Term::new(Config::default(), &TermSize::new(columns, rows), VoidListener);
        Self { screen: Screen::new(columns, rows, true), term, parser: Processor::new() }
    }

    fn frame(&mut self, history: &[impl AsRef<str>], live: &[impl AsRef<str>], caret: (usize, usize)) -> String {
        let bytes = self.screen.frame(&lines(history), &lines(live), caret);
        self.parser.advance(&mut self.term, bytes);
        assert!(self.term.mode().contains(TermMode::SHOW_CURSOR | TermMode::LINE_WRAP));
        String::from_utf8(bytes.to_vec()).unwrap()
    }

    fn resize(&mut self, columns: usize, rows: usize) {
        self.term.resize(TermSize::new(columns, rows));
        self.screen.resize(columns, rows);
    }

    /// What selecting everything would copy, less blanks at the ends of lines and of the whole.
    fn copy(&self) -> String {
        self.copy_to(Point::new(self.term.bottommost_line(), self.term.last_column()))
    }

    fn copy_to(&self, end: Point) -> String {
        let text = self.term.bounds_to_string(Point::new(self.term.topmost_line(), Column(0)), end);
        tidy(text.lines())
    }

    fn cursor(&self) -> (usize, usize) {
        let point = self.term.grid().cursor.point;
        (point.line.0 as usize, point.column.0)
    }
}

const NONE: &[&str] = &[];

fn lines(texts: &[impl AsRef<str>]) -> Vec<Line> {
    texts.iter().map(|text| Line::plain(text.as_ref())).collect()
}

fn tidy(lines: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let lines: Vec<_> = lines.into_iter().map(|line| line.as_ref().trim_end().to_owned()).collect();
    lines.join("\n").trim_end().to_owned()
}

#[test]
fn only_changed_rows_are_written() {
    let mut window = Window::new(80, 24);
    window.frame(&["done"], &["reply", "> draft", "busy |"], (1, 7));
    assert_eq!(window.frame(NONE, &["reply", "> draft", "busy |"], (1, 7)), "");
    let tick = window.frame(NONE, &["reply", "> draft", "busy /"], (1, 7));
    assert!(tick.contains("busy /") && !tick.contains("reply") && !tick.contains("draft"), "{tick:?}");
    assert_eq!(window.cursor(), (2, 7));
}

#[test]
fn history_copies_as_its_source() {
    let history = ["路径📁ok", &"长".repeat(45), &"x".repeat(61), "\tcat <<EOF"];
    let mut window = Window::new(61, 4);
    window.frame(&history, &[">"], (0, 2));
    assert_eq!(window.copy(), history.join("\n") + "\n>");
}

#[test]
fn controls_in_spans_never_reach_the_terminal() {
    let mut window = Window::new(40, 5);
    window.frame(&["a\x1b[2Jb\r\x07"], &["c\n\u{85}d\x1b[5A"], (0, 0));
    assert_eq!(window.copy(), "ab\nc d");
}

#[test]
fn an_emoji_wider_than_we_think_stays_in_its_row() {
    let mut window = Window::new(6, 5);
    // The emulator draws the family as three faces.
    window.frame(NONE, &["abcd👨‍👩‍👧", ">"], (1, 1));
    assert_eq!(window.cursor(), (1, 1));
    window.frame(NONE, &["abcd", ">"], (1, 1));
    assert_eq!(window.copy(), "abcd\n>");
}

#[test]
fn without_colour_emphasis_remains() {
    let selected = Line::styled("yes", AnsiColor::Red.on(AnsiColor::Blue).invert());
    let frame = |colour| Screen::new(20, 5, colour).frame(&[], std::slice::from_ref(&selected), (0, 0)).to_vec();
    assert!(String::from_utf8(frame(false)).unwrap().contains("\x1b[K\x1b[7myes\x1b[0m"));
    assert!(String::from_utf8(frame(true)).unwrap().contains("\x1b[31m"));
}

#[test]
fn a_tall_live_area_keeps_the_caret_in_view() {
    let mut window = Window::new(10, 3);
    let live = ["0", "1", "2", "3", "4", "5"];
    window.frame(NONE, &live, (4, 0));
    assert_eq!((window.copy().as_str(), window.cursor()), ("3\n4\n5", (1, 0)));
    window.frame(NONE, &live, (1, 0));
    assert_eq!((window.copy().as_str(), window.cursor()), ("1\n2\n3", (0, 0)));
}

#[test]
fn clearing_hands_the_terminal_back() {
    let mut window = Window::new(20, 5);
    window.frame(&["kept"], &["a", "b", "c"], (1, 1));
    window.parser.advance(&mut window.term, window.screen.clear_live());
    window.parser.advance(&mut window.term, b"$ fg\r\n");
    window.frame(NONE, &["a"], (0, 0));
    assert_eq!(window.copy(), "kept\n$ fg\na");
}

#[test]
fn a_resize_repaints_only_the_live_area() {
    let history: Vec<_> = (1..=120).map(|n| format!("L{n:03} {}", "x".repeat(n))).collect();
    let mut window = Window::new(120, 40);
    window.frame(&history, &["─".repeat(120), format!("> {}", "字".repeat(50)), "status".into()], (1, 102));
    for (columns, rows) in [(70, 40), (70, 20), (120, 40)] {
        window.resize(columns, rows);
        let live = ["─".repeat(columns), "> 字".into(), "status".into()];
        assert!(!window.frame(NONE, &live, (1, 4)).contains('x'));
        assert_eq!(window.copy(), tidy(history.iter().chain(&live)));
    }
}

#[test]
fn a_terminal_that_cuts_rows_loses_no_history() {
    let mut window = Window::new(20, 5);
    window.screen = Screen::new(20, 5, true).reflowing(false);
    // The emulator's alternate screen does not reflow.
    window.parser.advance(&mut window.term, b"\x1b[?1049h");
    window.frame(&["kept"], &["a row of full width.", ">"], (1, 1));
    window.resize(8, 5);
    window.frame(NONE, &["short", ">"], (1, 1));
    assert_eq!(window.copy(), "kept\nshort\n>");
}

fn texts(pieces: &'static [&'static str], length: usize, count: usize) -> impl Strategy<Value = Vec<String>> {
    let text = prop::collection::vec(prop::sample::select(pieces), 0..length).prop_map(|pieces| pieces.concat());
    prop::collection::vec(text, 0..count)
}

const MIXED: &[&str] = &["a", "bc ", "字", "─", "e\u{301}"];

proptest! {
    #![proptest_config(crate::property_config())]

    #[test]
    fn frames_leave_exactly_history_and_live(
        columns in 2..30usize,
        rows in 1..8usize,
        frames in prop::collection::vec((texts(MIXED, 20, 3), texts(MIXED, 20, 8), 0..8usize, 0..40usize), 1..10),
    ) {
        let mut window = Window::new(columns, rows);
        let mut printed = Vec::new();
        for (history, mut live, row, column) in frames {
            live.truncate(rows);
            window.frame(&history, &live, (row, column));
            printed.extend(history);
            let live: Vec<_> = lines(&live).iter().map(|line| crate::wrap::truncate(line, columns).text()).collect();
            prop_assert_eq!(window.copy(), tidy(printed.iter().chain(&live)));
            let caret_row_end = Point::new(window.term.grid().cursor.point.line, window.term.last_column());
            prop_assert_eq!(window.copy_to(caret_row_end), tidy(printed.iter().chain(live.iter().take(row + 1))));
            prop_assert_eq!(window.cursor().1, column.min(columns - 1));
        }
    }

    #[test]
    fn resizes_keep_history_and_leave_no_stale_rows(
        live in texts(&["ab", "c", " d"], 40, 5),
        row in 0..4usize,
        column in prop::option::of(0..60usize),
        sizes in prop::collection::vec((20..80usize, 16..30usize), 1..5),
    ) {
        let history: Vec<_> = (0..40).map(|n| format!("{n}{}", "x".repeat(n))).collect();
        let row = row.min(live.len().saturating_sub(1));
        let end = live.get(row).map_or(0, String::len);
        let mut window = Window::new(80, 16);
        window.frame(&history, &live, (row, column.unwrap_or(end).min(end)));
        sizes.iter().for_each(|&(columns, rows)| window.resize(columns, rows));
        window.frame(NONE, &["new"], (0, 0));
        let stale = window.copy().strip_prefix(&history.join("\n")).map(|rest| rest != "\nnew");
        prop_assert!(stale.is_some(), "history was erased");
        prop_assert!(stale == Some(false) || column.is_some() && sizes.len() > 1, "{}", window.copy());
    }

    #[test]
    fn any_size_and_caret_is_safe(
        sizes in prop::collection::vec((0..4usize, 0..4usize), 1..5),
        live in texts(&["字", "👩‍💻", "\t", "\u{200b}"], 5, 5),
        caret in any::<(usize, usize)>(),
    ) {
        let mut screen = Screen::new(0, 0, false);
        for (columns, rows) in sizes {
            screen.resize(columns, rows);
            prop_assert!(screen.frame(&[], &lines(&live), caret).ends_with(END.as_bytes()));
        }
    }
}
