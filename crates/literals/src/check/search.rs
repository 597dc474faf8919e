//! Looks for any number of strings, as whole words, in one pass over a text.

use std::collections::HashSet;

use aho_corasick::Anchored;
use aho_corasick::automaton::Automaton;
use aho_corasick::nfa::contiguous::NFA;

use crate::text::is_word_char;

/// Removes the items whose needle occurs in `text`. A needle that starts with a line feed must start a line.
pub fn remove_found<T, N: AsRef<str>>(items: &mut Vec<T>, needle: impl Fn(&T) -> N, text: &str) {
    if items.is_empty() {
        return;
    }
    let needles = items.iter().map(|item| mark_words(needle(item).as_ref()));
    // Only gigabytes of needles overflow the automaton, and then none counts as found.
    let Ok(automaton) = NFA::builder().prefilter(false).dense_depth(0).build(needles) else { return };
    let Ok(mut state) = automaton.start_state(Anchored::No) else { return };
    let mut found = vec![false; items.len()];
    // Stepping by hand reads each state's matches once; an overlapping search would report every repeat.
    let mut visited = HashSet::new();
    for byte in std::iter::once(b'\n').chain(mark_words(text)) {
        state = automaton.next_state(Anchored::No, state, byte);
        if automaton.is_match(state) && visited.insert(state) {
            for index in 0..automaton.match_len(state) {
                found[automaton.match_pattern(state, index).as_usize()] = true;
            }
        }
    }
    let mut found = found.into_iter();
    items.retain(|_| found.next() == Some(false));
}

/// Puts bytes that UTF-8 never uses around each word, so that `10` cannot match in `100` or `10.5`.
fn mark_words(text: &str) -> Vec<u8> {
    let mut marked = Vec::with_capacity(text.len() * 2);
    let mut in_word = false;
    for (at, c) in text.char_indices() {
        let is_digit = |c: char| c.is_ascii_digit();
        let is_word =
            is_word_char(c) || (c == '.' && text[..at].ends_with(is_digit) && text[at + 1..].starts_with(is_digit));
        if is_word != in_word {
            marked.push(if is_word { 0xfe } else { 0xff });
            in_word = is_word;
        }
        marked.extend_from_slice(&text.as_bytes()[at..at + c.len_utf8()]);
    }
    if in_word {
        marked.push(0xff);
    }
    marked
}
