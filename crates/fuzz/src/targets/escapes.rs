//! The escape filter lets no control through and loses no line.

use sotto_term::sanitize::{output, plain, visible};

use crate::{Target, is_inert};

pub const TARGET: Target = Target {
    check,
    seeds: &["1%\r99%\x1b[2A\x1b[38;2;1;2;3mdone\x1b[m\t中\n", "a\x1b]0;标题\x07b\x1bPq#0\x1b\\c\u{9b}2J\u{202e}"],
    words: "\x1b¦\x1b[¦\x1b]¦\x1bP¦\x1b\\¦\x07¦\u{9b}¦\u{9c}¦\u{9d}¦\u{202e}¦\u{feff}¦38;5;¦48:2::¦4:3¦m¦\r¦\n¦\t¦中¦\x0b",
};

fn check(input: &[u8]) {
    let text = crate::text(input);
    let (kept, shown, lines) = (plain(&text), visible(&text), output(&text));
    assert!(is_inert(&kept) && is_inert(&shown));
    assert!(lines.iter().map(|line| line.text()).all(|line| is_inert(&line) && !line.contains(['\n', '\t'])));

    let breaks = text.matches('\n').count();
    assert_eq!(kept.matches('\n').count(), breaks);
    assert!((breaks..=breaks + 1).contains(&lines.len()));
    assert_eq!(shown.chars().count(), text.chars().count(), "what is to be judged hides nothing");
    let mut rest = text.chars();
    assert!(kept.chars().all(|c| rest.any(|written| written == c)), "nothing is added or reordered");
}
