//! Picks the entries that best match a query.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use sotto_protocol::files::Candidate;

use super::score::{PathScorer, Scorer, matcher};
use super::walk::{Entry, Listing};

/// Scoring a scattered match is slow. Once a query has this many, the remaining entries must hold its words unbroken.
const MAX_SCATTERED: usize = 2_000;

/// Entries whose name has every word of the query, then those whose path has. An empty query lists them all.
pub fn best(listing: &Listing, query: &str, limit: usize) -> Vec<Candidate> {
    let words: Vec<&str> = query.split_whitespace().collect();
    if words.is_empty() {
        let order = |entry: Entry| Some((entry.name.starts_with('.'), !entry.is_folder, entry.name.to_lowercase()));
        return first(listing, limit, order).map(|entry| candidate(entry, [])).collect();
    }
    let order = |score: u16, entry: Entry| (Reverse(score), entry.parent.len() + entry.name.len());

    let mut names = Scorer::new(&words, MAX_SCATTERED);
    let by_name = |entry: Entry| Some(order(names.score(entry.name)?, entry));
    let mut entries: Vec<Entry> = first(listing, if query.contains('/') { 0 } else { limit }, by_name).collect();

    let mut paths = PathScorer::new(&words, MAX_SCATTERED);
    let by_path = |entry| {
        let score = paths.score(entry)?;
        (!entries.contains(&entry)).then(|| order(score, entry))
    };
    let more: Vec<Entry> = first(listing, limit - entries.len(), by_path).collect();
    entries.extend(more);

    let mut matcher = matcher(&words);
    let mut offsets = |text: &str, start: usize| {
        let indices = matcher.match_one_indices(text, 0)?.indices;
        Some(indices.into_iter().map(|index| index + start as u32).collect::<Vec<_>>())
    };
    let marked = |entry: Entry| {
        let matched =
            offsets(entry.name, entry.parent.len()).or_else(|| offsets(&[entry.parent, entry.name].concat(), 0));
        candidate(entry, matched.unwrap_or_default())
    };
    entries.into_iter().map(marked).collect()
}

/// The `limit` entries with the least keys, in order, leaving out those that have none.
fn first<'a, K: Ord>(
    listing: &'a Listing,
    limit: usize,
    mut key: impl FnMut(Entry<'a>) -> Option<K>,
) -> impl Iterator<Item = Entry<'a>> {
    let mut kept = BinaryHeap::new();
    for entry in listing.iter().take_while(|_| limit > 0) {
        let Some(ranked) = key(entry).map(|key| (key, entry)) else { continue };
        if kept.len() < limit {
            kept.push(ranked);
        } else if let Some(mut last) = kept.peek_mut().filter(|last| ranked < **last) {
            *last = ranked;
        }
    }
    kept.into_sorted_vec().into_iter().map(|(_, entry)| entry)
}

fn candidate(entry: Entry, bytes: impl IntoIterator<Item = u32>) -> Candidate {
    let path = [entry.parent, entry.name].concat();
    // The matcher gives every byte of a character, from last to first.
    let mut matched: Vec<u32> = bytes.into_iter().filter(|&byte| path.is_char_boundary(byte as usize)).collect();
    matched.sort_unstable();
    matched.dedup();
    Candidate { path, is_folder: entry.is_folder, matched }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_best_match_is_found_behind_any_number_of_poor_ones() {
        let mut listing = Listing::default();
        (0..2 * MAX_SCATTERED).for_each(|n| listing.push(&format!("a/my_awful_plan_{n}.md"), false));
        listing.push("deep/down/map.rs", false);
        assert_eq!(best(&listing, "map", 3)[0].path, "deep/down/map.rs");
    }
}
