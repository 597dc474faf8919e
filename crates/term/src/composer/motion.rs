//! Where the caret goes from an offset. Each function looks only at the text that it crosses.

use unicode_segmentation::{GraphemeCursor, UnicodeSegmentation};

use super::Draft;
use crate::line;

pub fn left(text: &str, at: usize) -> usize {
    at - text[..at].graphemes(true).next_back().map_or(0, str::len)
}

pub fn right(text: &str, at: usize) -> usize {
    at + text[at..].graphemes(true).next().map_or(0, str::len)
}

/// `at`, or the end of the cluster that it is inside. An edit can join its neighbours into one.
pub fn snap(text: &str, at: usize) -> usize {
    let cursor = || GraphemeCursor::new(at, text.len(), true);
    if cursor().is_boundary(text, 0) == Ok(true) {
        return at;
    }
    cursor().next_boundary(text, 0).ok().flatten().unwrap_or(text.len())
}

pub fn line_start(text: &str, at: usize) -> usize {
    text[..at].rfind('\n').map_or(0, |newline| newline + 1)
}

pub fn line_end(text: &str, at: usize) -> usize {
    text[at..].find('\n').map_or(text.len(), |newline| left(text, at + newline + 1))
}

pub fn word_left(draft: &Draft, at: usize) -> usize {
    at - word_length(draft, draft.folded()[..at].grapheme_indices(true).rev())
}

pub fn word_right(draft: &Draft, at: usize) -> usize {
    let clusters = draft.folded()[at..].grapheme_indices(true);
    at + word_length(draft, clusters.map(|(offset, cluster)| (at + offset, cluster)))
}

#[derive(Clone, Copy, PartialEq)]
enum Word {
    Narrow,
    /// Chinese has no spaces, so its words end at punctuation and at Latin text.
    Wide,
    Chip,
}

/// The bytes up to the far end of the first word.
fn word_length<'a>(draft: &Draft, clusters: impl Iterator<Item = (usize, &'a str)>) -> usize {
    let mut length = 0;
    let mut word = None;
    for (at, cluster) in clusters {
        let kind = match cluster.starts_with(|c: char| c.is_alphanumeric() || c == '_') {
            true if line::width(cluster) > 1 => Some(Word::Wide),
            true => Some(Word::Narrow),
            false => draft.chip_at(at).map(|_| Word::Chip),
        };
        if word.is_some_and(|word| word == Word::Chip || Some(word) != kind) {
            break;
        }
        word = kind;
        length += cluster.len();
    }
    length
}
