//! Finding a model's quotation in a text.

use std::ops::Range;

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

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::text::seeded())]

        #[test]
        fn any_stretch_is_found_however_it_is_spaced(before in "\\PC{0,12}", words in "[a-c测试]{1,3}( [a-c测试]{1,3}){0,3}") {
            let text = format!("{before}{words} end");
            let found = locate(&text, &words.replace(' ', "\r\n  "), |c| !c.is_whitespace()).unwrap();
            prop_assert!(holds(&text[found.clone()], &words) && holds(&words, &text[found]));
        }
    }
}
