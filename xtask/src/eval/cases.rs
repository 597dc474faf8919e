//! The sample. It holds only one version of each row, since whoever answers a relay would remember the other.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

pub struct Cases {
    pub rewrites: Vec<Draft>,
    pub clarifications: Vec<Draft>,
    pub work: Vec<Work>,
}

#[derive(Clone, Default, Serialize)]
pub struct Draft {
    pub id: String,
    pub text: String,
    pub vague: bool,
}

/// What the agent was asked for, and what it wrote.
#[derive(Clone, Default, Serialize)]
pub struct Work {
    pub id: String,
    pub instruction: String,
    pub code: String,
    pub buggy: bool,
}

#[derive(Deserialize)]
struct Issue {
    id: String,
    full: String,
    vague: String,
}

#[derive(Deserialize)]
struct Bug {
    id: String,
    instruction: String,
    correct: String,
    buggy: String,
}

impl Cases {
    /// Up to `count` for each feature, from these files or else from our own set.
    pub fn draw(issues: Option<&Path>, bugs: Option<&Path>, count: usize, seed: u64) -> Result<Self> {
        let issues: Vec<Issue> = shuffled(issues, include_str!("issues.jsonl"), seed)?;
        let bugs: Vec<Bug> = shuffled(bugs, include_str!("bugs.jsonl"), seed)?;
        let drafts = issues.into_iter().enumerate().map(|(index, Issue { id, full, vague })| {
            let is_vague = index < count && index % 2 == 0;
            Draft { id, text: if is_vague { vague } else { full }, vague: is_vague }
        });
        let drafts: Vec<_> = drafts.collect();
        let work = bugs.into_iter().enumerate().map(|(index, Bug { id, instruction, correct, buggy })| {
            let is_buggy = index % 2 == 0;
            Work { id, instruction, code: if is_buggy { buggy } else { correct }, buggy: is_buggy }
        });
        Ok(Self {
            rewrites: drafts.iter().rev().filter(|draft| !draft.vague).take(count).cloned().collect(),
            clarifications: drafts.into_iter().take(count).collect(),
            work: work.take(count).collect(),
        })
    }
}

fn shuffled<T: DeserializeOwned>(path: Option<&Path>, ours: &str, seed: u64) -> Result<Vec<T>> {
    let read = |path| parse(&fs::read_to_string(path)?);
    let mut rows = match path {
        Some(path) => read(path).with_context(|| format!("cannot use {}", path.display()))?,
        None => parse(ours)?,
    };
    fastrand::Rng::with_seed(seed).shuffle(&mut rows);
    Ok(rows)
}

fn parse<T: DeserializeOwned>(text: &str) -> Result<Vec<T>> {
    let rows = serde_json::Deserializer::from_str(text.trim_start_matches('\u{feff}')).into_iter();
    let rows: Vec<T> = rows.collect::<Result<_, _>>()?;
    ensure!(rows.len() >= 2, "it needs at least two rows, one for each label");
    Ok(rows)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sample_is_balanced_and_never_shows_both_versions_of_a_row() {
        let Cases { rewrites, clarifications, work } = Cases::draw(None, None, 20, 7).unwrap();
        assert_eq!([rewrites.len(), clarifications.len(), work.len()], [20; 3]);
        let (vague, clear): (Vec<_>, Vec<_>) = clarifications.iter().partition(|draft| draft.vague);
        assert_eq!([vague.len(), work.iter().filter(|work| work.buggy).count()], [10; 2]);
        assert!(rewrites.iter().chain(clear).all(|full| vague.iter().all(|vague| vague.id != full.id)));
    }

    #[test]
    fn a_file_may_have_a_bom_and_crlf_and_a_bad_row_is_named() {
        let row = r#"{"id": "a", "full": "f", "vague": "v", "more": 1}"#;
        assert_eq!(parse::<Issue>(&format!("\u{feff}{row}\r\n\r\n{row}\r\n")).unwrap().len(), 2);
        let problem = parse::<Issue>(&format!("{row}\n{{\"id\": \"b\"}}")).err().unwrap().to_string();
        assert!(problem.contains("`full` at line 2"), "{problem}");
        assert!(parse::<Issue>("").is_err());
    }
}
