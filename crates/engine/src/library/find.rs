//! Choosing and ordering the sessions that a client asked for.

use std::collections::{HashMap, HashSet};
use std::fs;

use frizbee::{CaseMatching, Config, Matcher, Pattern, PatternConfig};
use rusqlite::{Connection, Result};
use sotto_protocol::library::{FindSessions, ListedSession, SessionFilter, SessionMarks};
use sotto_protocol::transcript::id_at;

use super::rows;
use super::search::Searcher;

/// Far more than a title has, and less than the matcher can score.
const MAX_FUZZY_CHARS: usize = 200;

pub fn sessions(database: &mut Connection, request: FindSessions, marks: SessionMarks) -> Result<Vec<ListedSession>> {
    let (FindSessions { filter, first, most }, mut found) = (request, rows::listed(database)?);
    if let Some(SessionFilter::Fuzzy(query)) = &filter {
        found = fuzzy(found, query);
    }
    if let Some(mut here) = first.map(is_in) {
        found.sort_by_cached_key(|session| !here(&session.folder));
    }
    let most = most.unwrap_or(usize::MAX);
    if let Some(SessionFilter::Containing(query)) = &filter {
        // One transaction spares a lock for each session.
        found = containing(&*database.transaction()?, found, query, most)?;
    }
    found.truncate(most);
    let [running, archived] = [marks.running, marks.archived].map(HashSet::<_>::from_iter);
    for session in &mut found {
        session.running = running.contains(&session.id);
        session.archived = archived.contains(&session.id);
    }
    Ok(found)
}

/// Tells whether a session's folder is `folder`, which it may have reached through a link.
pub fn is_in(folder: String) -> impl FnMut(&Option<String>) -> bool {
    let mut verdicts = HashMap::new();
    move |other| {
        let same = |other: &String| *other == folder || fs::canonicalize(other).is_ok_and(|real| real == *folder);
        other.clone().is_some_and(|other| *verdicts.entry(other).or_insert_with_key(same))
    }
}

fn fuzzy(all: Vec<ListedSession>, query: &str) -> Vec<ListedSession> {
    let query: String = query.chars().take(MAX_FUZZY_CHARS).collect();
    let words: Vec<_> = query.split_whitespace().map(|word| Pattern::new(word, PatternConfig::default())).collect();
    if words.is_empty() {
        return all;
    }
    let name = |session: &ListedSession| {
        let folder = session.folder.as_deref().and_then(|folder| folder.rsplit('/').next()).unwrap_or_default();
        format!("{} {folder}", session.title.as_ref().unwrap_or(&session.id.0))
    };
    let names: Vec<_> = all.iter().map(name).collect();
    let matches = Matcher::from_patterns(&words, &Config::default().casing(CaseMatching::Ignore)).match_list(&names);
    matches.into_iter().map(|found| all[found.index as usize].clone()).collect()
}

fn containing(database: &Connection, all: Vec<ListedSession>, query: &str, most: usize) -> Result<Vec<ListedSession>> {
    let Some(mut searcher) = Searcher::new(query) else { return Ok(all) };
    let with_hit = |session: ListedSession| {
        let hit = match rows::last_said(database, &session.id, |text| searcher.is_in(text))? {
            Some((seq, text)) => searcher.hit(&text, Some(id_at(seq.into()))),
            None => session.title.as_ref().and_then(|title| searcher.hit(title, None)),
        };
        Ok(hit.is_some().then_some(ListedSession { hit, ..session }))
    };
    all.into_iter().map(with_hit).filter_map(Result::transpose).take(most).collect()
}
