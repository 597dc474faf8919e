//! Compares two texts by word, and Chinese by character.

use std::ops::Range;
use std::time::{Duration, Instant};

use similar::{Algorithm, DiffTag};
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

/// Past this a diff is still correct, only coarser.
pub const TIME_LIMIT: Duration = Duration::from_millis(200);

/// Byte ranges that correspond in the two texts.
pub struct Run {
    pub changed: bool,
    pub old: Range<usize>,
    pub new: Range<usize>,
}

/// Covers both texts in order. Changes that only a space or a stray character keeps apart become one.
pub fn runs(old: &str, new: &str, deadline: Instant) -> Vec<Run> {
    let (old_edges, new_edges) = (token_edges(old), token_edges(new));
    let (old_tokens, new_tokens) = (tokens(old, &old_edges), tokens(new, &new_edges));
    let mut runs: Vec<Run> = Vec::new();
    for change in similar::capture_diff_slices_deadline(Algorithm::Myers, &old_tokens, &new_tokens, Some(deadline)) {
        let (tag, from, to) = change.as_tag_tuple();
        let mut run = Run {
            changed: tag != DiffTag::Equal,
            old: old_edges[from.start]..old_edges[from.end],
            new: new_edges[to.start]..new_edges[to.end],
        };
        if let [.., before, between] = &runs[..]
            && (before.changed && !between.changed && run.changed)
            && is_coincidence(&old[between.old.clone()])
            && is_replacement(before, &run)
        {
            (run.old.start, run.new.start) = (before.old.start, before.new.start);
            runs.truncate(runs.len() - 2);
        }
        runs.push(run);
    }
    runs
}

fn is_coincidence(kept: &str) -> bool {
    !kept.contains('\n') && kept.trim().chars().nth(1).is_none()
}

/// Joining two plain insertions, or two plain deletions, would make them harder to read.
fn is_replacement(first: &Run, second: &Run) -> bool {
    first.old.len() + second.old.len() > 0 && first.new.len() + second.new.len() > 0
}

/// A token is a word in a narrow script, or any other single cluster.
fn token_edges(text: &str) -> Vec<usize> {
    let mut edges = Vec::new();
    let mut in_word = false;
    for (offset, cluster) in text.grapheme_indices(true) {
        let wordlike = cluster.starts_with(|c: char| c.is_alphanumeric() || c == '_') && cluster.width() < 2;
        if !(in_word && wordlike) {
            edges.push(offset);
        }
        in_word = wordlike;
    }
    edges.push(text.len());
    edges
}

fn tokens<'a>(text: &'a str, edges: &[usize]) -> Vec<&'a str> {
    edges.windows(2).map(|pair| &text[pair[0]..pair[1]]).collect()
}
