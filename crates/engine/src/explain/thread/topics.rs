//! The topics that the model is shown: the newest, and the older ones that are nearest to the matter in hand.

use std::collections::HashMap;

use rusqlite::Connection;
use sotto_protocol::explain::{LessonCard, LessonId};

use super::{Outcome, cards, rows};

const NEAREST: usize = 12;

/// A topic is given as its newest card.
pub struct Hints {
    /// Oldest first, so that the list grows at its end and the provider's cache serves the rest.
    pub recent: Vec<LessonCard>,
    pub nearest: Vec<LessonCard>,
    pub mastered: usize,
    pub learning: usize,
}

struct Topic {
    key: String,
    title: String,
    mastered: bool,
    card: LessonId,
}

pub fn hints(database: &Connection, recent: u64, matter: &str) -> Outcome<Hints> {
    let sql = "SELECT key, title, due_at IS NOT NULL, card FROM explain_topics ORDER BY card";
    let mut older = rows(database, sql, [], |row| {
        Ok(Topic { key: row.get(0)?, title: row.get(1)?, mastered: row.get(2)?, card: row.get(3)? })
    })?;
    let mastered = older.iter().filter(|topic| topic.mastered).count();
    let learning = older.len() - mastered;
    let recent = older.split_off(older.len().saturating_sub(recent as usize));
    let newest = |topics: Vec<Topic>| cards::read_all(database, topics.iter().map(|topic| topic.card).collect());
    Ok(Hints { recent: newest(recent)?, nearest: newest(nearest(older, matter))?, mastered, learning })
}

/// Ranks by the terms that a topic's key and title share with `matter`. A term counts for more the fewer topics have it.
fn nearest(topics: Vec<Topic>, matter: &str) -> Vec<Topic> {
    let matter = matter.to_lowercase();
    let mut holders: HashMap<&str, Vec<usize>> = terms(&matter).map(|term| (term, Vec::new())).collect();
    for (index, topic) in topics.iter().enumerate() {
        let name = format!("{} {}", topic.key, topic.title.to_lowercase());
        for term in terms(&name) {
            if let Some(holders) = holders.get_mut(term).filter(|holders| holders.last() != Some(&index)) {
                holders.push(index);
            }
        }
    }
    let mut scores = vec![0; topics.len()];
    for holders in holders.values() {
        let rarity = (1.0 + topics.len() as f64 / holders.len() as f64).ln();
        // In whole numbers, the order of the sum cannot change the ranking.
        holders.iter().for_each(|index| scores[*index] += (rarity * rarity * 1e3) as u64);
    }
    let mut ranked: Vec<_> = scores.into_iter().zip(topics).rev().filter(|(score, _)| *score > 0).collect();
    ranked.sort_by_key(|(score, _)| std::cmp::Reverse(*score));
    ranked.into_iter().take(NEAREST).map(|(_, topic)| topic).collect()
}

/// The first letters of each ASCII word, which stand for its stem, and each pair of other letters.
fn terms(text: &str) -> impl Iterator<Item = &str> {
    let words = text.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| word.len() > 1);
    let runs = text.split(|c: char| c.is_ascii() || !c.is_alphabetic());
    let pairs = runs.flat_map(|run| {
        let seconds = run.char_indices().skip(1).map(|(at, c)| at + c.len_utf8());
        run.char_indices().zip(seconds).map(|((start, _), end)| &run[start..end])
    });
    words.map(|word| &word[..word.len().min(5)]).chain(pairs)
}
