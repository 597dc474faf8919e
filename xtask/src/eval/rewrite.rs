//! Rewrite. Literals are judged by rules that share nothing with the product's finder, or it would mark its own work.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use regex::Regex;
use serde::Serialize;

use super::cases::Draft;
use super::score::{Aim, Figure};
use super::subject::{Failed, Subject};
use super::{Arm, Scored, each};

const PLAIN: &str = "Rewrite this message to a coding agent so that it is clearer. Keep its meaning and language, and \
                     keep code, paths, numbers and error messages exactly. Reply with the rewritten message only.";

#[derive(Serialize)]
struct Outcome {
    draft: Draft,
    rewrite: Result<String, Failed>,
    lost: Vec<String>,
}

pub fn score(subject: &Subject, arm: Arm, drafts: &[Draft]) -> Scored {
    let run = |_, draft: &Draft| {
        let rewrite = match arm {
            Arm::Sotto => subject
                .sotto("", &["rewrite"], &draft.text)
                .map(|result| result["text"].as_str().unwrap_or_default().to_owned()),
            Arm::Plain => subject.plain(&format!("{PLAIN}\n\n{}", draft.text)),
        };
        Outcome::new(draft.clone(), rewrite)
    };
    each(subject, drafts, run, figures)
}

impl Outcome {
    fn new(draft: Draft, rewrite: Result<String, Failed>) -> Self {
        let lost = rewrite.as_ref().map(|rewrite| lost(&draft.text, rewrite)).unwrap_or_default();
        Self { draft, rewrite, lost }
    }
}

fn figures(outcomes: &[Outcome]) -> Vec<Figure> {
    let accepted: Vec<_> = outcomes.iter().filter(|outcome| outcome.rewrite.is_ok()).collect();
    let all = accepted.iter().map(|outcome| literals(&outcome.draft.text).len()).sum();
    let lost = accepted.iter().map(|outcome| outcome.lost.len()).sum();
    let is_unchanged = |Outcome { draft, rewrite, .. }: &Outcome| {
        rewrite.as_ref().is_ok_and(|rewrite| rewrite.trim().lines().eq(draft.text.trim().lines()))
    };
    vec![
        Figure::among("Accepted with a literal lost", &accepted, |outcome| !outcome.lost.is_empty()).aim(Aim::Zero),
        Figure::share("Literals lost", lost, all),
        Figure::among("Refused or failed", outcomes, |outcome| outcome.rewrite.is_err()).aim(Aim::Under(5)),
        Figure::among("Unchanged", outcomes, is_unchanged),
    ]
}

fn lost(draft: &str, rewrite: &str) -> Vec<String> {
    let joins = |c: char| c.is_ascii_alphanumeric() || c == '_';
    let is_kept = |literal: &str| {
        rewrite.match_indices(literal).any(|(at, _)| {
            let grew_before = literal.starts_with(joins) && rewrite[..at].ends_with(joins);
            let grew_after = literal.ends_with(joins) && rewrite[at + literal.len()..].starts_with(joins);
            !grew_before && !grew_after
        })
    };
    literals(draft).into_iter().filter(|literal| !is_kept(literal)).map(str::to_owned).collect()
}

/// Each line of fenced code, each span in backticks, and each word that prose would not have.
fn literals(draft: &str) -> BTreeSet<&str> {
    static MARKER: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"^\d+[.)、]\s").unwrap());
    static SPAN: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"`+(?<code>[^`]+)`+|(?-u:(?:--)?\w+(?:[./:@=-]+\w+)*)").unwrap());
    static TECHNICAL: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"[\d_=]|^--[a-z]|::|\w\w\.\w|\w\.\w\w|[a-z][A-Z]|/.*/").unwrap());
    let (mut found, mut fenced) = (BTreeSet::new(), false);
    for line in draft.lines().map(str::trim).filter(|line| !line.is_empty()) {
        if line.starts_with("```") && line.matches("```").count() == 1 {
            fenced = !fenced;
        } else if fenced {
            found.insert(line);
        } else {
            let prose = &line[MARKER.find(line).map_or(0, |marker| marker.end())..];
            let spans = SPAN.captures_iter(prose).filter_map(|span| {
                span.name("code").or_else(|| span.get(0).filter(|word| TECHNICAL.is_match(word.as_str())))
            });
            found.extend(spans.map(|span| span.as_str().trim()));
        }
    }
    found
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn code_and_technical_words_are_literals_and_prose_is_not() {
        let draft = "1. 把src/a.rs的30秒改掉, e.g. with `git mv` and/or --force in getUser.\r\n```sh\r\n  ls -l\r\n```";
        assert_eq!(Vec::from_iter(literals(draft)), ["--force", "30", "getUser", "git mv", "ls -l", "src/a.rs"]);
        assert_eq!(Vec::from_iter(literals("<!--Say why--> ``this`` and ``that``")), ["that", "this"]);
    }

    #[test]
    fn a_literal_may_move_or_gain_backticks_but_not_change_or_grow() {
        assert!(lost("把max_age改成30", "30 是 `max_age` 的新值。").is_empty());
        assert_eq!(lost("set max_age to 30 in `a b`", "Set Max_age to 300 in `a  b`."), ["30", "a b", "max_age"]);
    }

    #[test]
    fn a_refusal_loses_no_literal_and_is_counted_apart() {
        let draft = Draft { text: "use v2\r\nnot v3".into(), ..Draft::default() };
        let rewrites = [Ok("use v2\nnot v3\n".into()), Ok("Use v2.".into()), Err("refused".into())];
        let outcomes = rewrites.map(|rewrite| Outcome::new(draft.clone(), rewrite));
        let shown: Vec<_> = figures(&outcomes).iter().map(Figure::shown).collect();
        assert_eq!(shown, ["1 of 2 (50%)", "1 of 4 (25%)", "1 of 3 (33%)", "1 of 3 (33%)"]);
    }
}
