//! Small things done to text throughout a review.

use std::ops::Range;

use sha2::{Digest, Sha256};

/// At most `chars` characters, the last of which says if there were more.
pub fn clip(text: &str, chars: usize) -> String {
    let text = text.trim();
    match text.chars().nth(chars) {
        Some(_) => text.chars().take(chars.saturating_sub(1)).chain(['…']).collect(),
        None => text.to_owned(),
    }
}

/// The last `chars` characters at most.
pub fn tail(text: &str, chars: usize) -> &str {
    &text[text.char_indices().rev().take(chars).last().map_or(text.len(), |(at, _)| at)..]
}

/// The first `chars` characters at most.
pub fn head(text: &str, chars: usize) -> &str {
    &text[..text.char_indices().nth(chars).map_or(text.len(), |(at, _)| at)]
}

/// Where `words` are in `text`, going only by the characters that `counts`.
pub fn locate(text: &str, words: &str, counts: fn(char) -> bool) -> Option<Range<usize>> {
    let kept = |text: &str| text.chars().filter(|c| counts(*c)).collect::<String>();
    let (haystack, needle) = (kept(text), kept(words));
    let before = haystack[..haystack.find(&needle)?].chars().count();
    let mut found = text.char_indices().filter(|(_, c)| counts(*c)).skip(before).take(needle.chars().count());
    let first = found.next()?;
    let (at, last) = found.last().unwrap_or(first);
    Some(first.0..at + last.len_utf8())
}

/// Whether `words` are in `text`, whatever the white space. Blank words are not.
pub fn holds(text: &str, words: &str) -> bool {
    locate(text, words, |c| !c.is_whitespace()).is_some()
}

pub fn sha256(text: &str) -> String {
    Sha256::digest(text).iter().map(|byte| format!("{byte:02x}")).collect()
}

pub fn now() -> u64 {
    jiff::Timestamp::now().as_millisecond().unsigned_abs()
}

#[cfg(test)]
pub fn seeded() -> proptest::test_runner::Config {
    use proptest::test_runner::{Config, RngSeed};
    Config { rng_seed: RngSeed::Fixed(6), failure_persistence: None, cases: 128, ..Config::default() }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(seeded())]

        #[test]
        fn any_stretch_is_found_however_it_is_spaced(before in "\\PC{0,12}", words in "[a-c测试]{1,3}( [a-c测试]{1,3}){0,3}") {
            let text = format!("{before}{words} end");
            let found = locate(&text, &words.replace(' ', "\r\n  "), |c| !c.is_whitespace()).unwrap();
            prop_assert!(holds(&text[found.clone()], &words) && holds(&words, &text[found]));
        }

        #[test]
        fn a_cut_keeps_to_its_length(text in "\\PC{0,20}", chars in 1..12_usize) {
            for cut in [&clip(&text, chars), head(&text, chars), tail(&text, chars)] {
                prop_assert!(cut.chars().count() <= chars);
            }
        }
    }
}
