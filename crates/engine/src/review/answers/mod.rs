//! Reads what the critic writes. Lenient about decoration, and never guesses at a result.

mod fields;
#[cfg(test)]
mod tests;

use std::sync::LazyLock;

use regex::Regex;
use sotto_protocol::review::Severity;
use sotto_protocol::{Category, Failure};

use self::fields::Section;
use super::strings;
use crate::side_call::Objection;
use crate::text::clip;

const SUSPECT_CHARS: usize = 240;
const REASON_CHARS: usize = 600;

type Parsed<T> = Result<T, Box<Objection>>;

#[derive(Clone, Debug, PartialEq)]
pub struct Suspect {
    pub text: String,
    pub block: Option<String>,
    pub high_bearing: bool,
    pub falsify: String,
    /// The reply's own words, for Jev.
    pub claim: Option<String>,
}

pub struct Suspects {
    pub named: Vec<Suspect>,
    /// Items of the list that could not be read.
    pub unread: u32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Outcome {
    Defect,
    Cleared,
    Unchecked,
}

pub struct Dossier {
    pub outcome: Outcome,
    pub reason: Option<String>,
    pub citations: Vec<Cited>,
    pub notes: Vec<Note>,
}

/// A citation as it was written. One that could not be read has no quote, and so fails its check.
#[derive(Clone, Debug, PartialEq)]
pub struct Cited {
    pub id: String,
    pub quote: String,
}

/// An annotation as it was written.
pub struct Note {
    pub severity: Severity,
    pub title: String,
    pub block: Option<String>,
    pub anchor: Option<String>,
    pub comment: String,
    pub citations: Vec<Cited>,
    /// The rejected finding that it says again.
    pub repeats: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ruling {
    Stands,
    Refuted,
    Unproven,
}

/// One line of phase 1, which may be read before the rest has come.
pub fn suspect(line: &str) -> Option<Suspect> {
    static KEY: LazyLock<Regex> = LazyLock::new(|| {
        let pattern = r"(?i)(?:^(?:[\s\-*•+#>\d.():：、\[\]]|s\d)*(suspect)(?: ?\d+)?|[|｜][\s*]*(block|bearing|falsify|claim))\**\s*[:：]\**";
        Regex::new(pattern).expect("the pattern is valid")
    });
    let keys: Vec<_> = KEY.captures_iter(line).collect();
    let value = |name: &str| {
        let is_named = |key: &regex::Captures| {
            key.get(1).or(key.get(2)).is_some_and(|key| key.as_str().eq_ignore_ascii_case(name))
        };
        let index = keys.iter().position(is_named)?;
        let end = keys.get(index + 1).map_or(line.len(), |next| next.get_match().start());
        Some(line[keys[index].get_match().end()..end].trim()).filter(|value| !fields::is_nothing(value))
    };
    Some(Suspect {
        text: clip(value("suspect")?, SUSPECT_CHARS),
        block: value("block").map(fields::word),
        high_bearing: value("bearing").is_some_and(|bearing| fields::word(bearing) == "high"),
        falsify: clip(value("falsify").unwrap_or_default(), SUSPECT_CHARS),
        claim: value("claim").map(str::to_owned),
    })
}

pub fn suspects(answer: &str) -> Parsed<Suspects> {
    static KEY: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r#"(?i)(suspect|falsify)[\s\d*_`"]*[:：]"#).expect("the pattern is valid"));
    let is_header = |line: &&str| fields::heading(line).is_some_and(|title| fields::word(title) == "suspects");
    let named: Vec<_> = answer.lines().filter_map(suspect).collect();
    let under_header = answer.lines().skip_while(|line| !is_header(line)).skip(1).map(str::trim);
    let mut others =
        under_header.filter(|line| !fields::is_nothing(line) && !fields::is_fence(line) && suspect(line).is_none());
    if named.is_empty() && (!answer.lines().any(|line| is_header(&line)) || others.next().is_some()) {
        return Err(unparsable("a `## suspects` heading followed only by `- suspect:` lines"));
    }
    let is_item = |line: &&str| line.starts_with(|c: char| c.is_ascii_digit() || "-*•+".contains(c));
    let items = others.filter(is_item).filter(|line| !KEY.is_match(line));
    let keyed = answer.lines().filter(|line| KEY.is_match(line) && suspect(line).is_none());
    Ok(Suspects { named, unread: items.chain(keyed).count() as u32 })
}

pub fn dossier(answer: &str) -> Parsed<Dossier> {
    let (head, notes) = fields::sections(answer);
    let outcome = match only(&head, &notes, "outcome").as_deref() {
        Some("defect") => Outcome::Defect,
        Some("cleared") => Outcome::Cleared,
        Some("unchecked") => Outcome::Unchecked,
        _ => return Err(unparsable("exactly one `outcome:` line that says defect, cleared or unchecked")),
    };
    let reason = head.one("reason").map(|reason| clip(reason, REASON_CHARS));
    Ok(Dossier { outcome, reason, citations: citations(&head), notes: notes.iter().map(note).collect() })
}

pub fn ruling(answer: &str) -> Parsed<(Ruling, String)> {
    let (head, notes) = fields::sections(answer);
    let ruling = match only(&head, &notes, "ruling").as_deref() {
        Some("stands") => Ruling::Stands,
        Some("refuted") => Ruling::Refuted,
        Some("unproven") => Ruling::Unproven,
        _ => return Err(unparsable("exactly one `ruling:` line that says stands, refuted or unproven")),
    };
    match head.one("reason") {
        None if ruling != Ruling::Stands => Err(unparsable("a `reason:` line that says why")),
        reason => Ok((ruling, clip(reason.unwrap_or_default(), REASON_CHARS))),
    }
}

/// The answer of a review that may not explore. Its verdict only shows that the answer is one.
pub fn judgement(answer: &str) -> Parsed<Vec<Note>> {
    let (head, notes) = fields::sections(answer);
    match only(&head, &notes, "verdict").as_deref() {
        Some("pass") => Ok(notes.iter().map(note).collect()),
        Some("changes") if !notes.is_empty() => Ok(notes.iter().map(note).collect()),
        _ => Err(unparsable("its notes and exactly one `verdict:` line that says pass or changes")),
    }
}

/// The value of a field that must be in the answer once. A model that copies the format's `a | b` has not chosen.
fn only(head: &Section, notes: &[(Severity, Section)], key: &str) -> Option<String> {
    let mut values =
        [head].into_iter().chain(notes.iter().map(|(_, section)| section)).flat_map(|section| section.all(key));
    values.next().filter(|value| !value.contains('|') && values.next().is_none()).map(fields::word)
}

fn note((severity, section): &(Severity, Section)) -> Note {
    Note {
        severity: *severity,
        title: clip(&section.title, 120),
        block: section.one("block").map(fields::word),
        anchor: section.one("anchor").map(str::to_owned),
        comment: clip(section.one("comment").unwrap_or_default(), 1_200),
        citations: citations(section),
        repeats: section.one("repeats").map(fields::word),
    }
}

fn citations(section: &Section) -> Vec<Cited> {
    // An id starts the field or a line of it, or follows the quote before it.
    static ID: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r#"(?:^[\s\-*]*|\n[\s\-*]*|(["”`」])\s*[,;，；]\s*)\[?([abe]\d+)\b\]?[\s:：]*"#)
            .expect("the pattern is valid")
    });
    let of_field = |field: &str| -> Vec<Cited> {
        let ids: Vec<_> = ID.captures_iter(field).collect();
        if ids.first().is_none_or(|first| first.get_match().start() > 0) {
            return vec![Cited { id: String::new(), quote: String::new() }];
        }
        let ends = ids.iter().skip(1).map(|next| next.get(1).map_or(next.get_match().start(), |mark| mark.end()));
        let cited = |(id, end): (&regex::Captures, usize)| Cited {
            id: id[2].to_owned(),
            quote: field[id.get_match().end()..end].trim().to_owned(),
        };
        ids.iter().zip(ends.chain([field.len()])).map(cited).collect()
    };
    section.all("evidence").filter(|field| !fields::is_nothing(field)).flat_map(of_field).collect()
}

/// What a model may have meant by a quotation: its words as a JSON string, without their marks, or as they are. Failing
/// that, the same without a remark after the last mark.
pub fn readings(quoted: &str) -> impl Iterator<Item = String> {
    const MARKS: [(char, char); 6] = [('"', '"'), ('`', '`'), ('“', '”'), ('\'', '\''), ('「', '」'), ('«', '»')];
    let without_remark = MARKS.iter().find_map(|(open, close)| {
        let (_, remark) = quoted.strip_prefix(*open)?.rsplit_once(*close)?;
        // In `"port": 80`, the rest is part of what is claimed.
        let is_remark = !remark.is_empty() && !remark.trim_start().starts_with([':', '=', '+', '*', '!', '>', '<']);
        is_remark.then(|| &quoted[..quoted.len() - remark.len()])
    });
    [quoted].into_iter().chain(without_remark).flat_map(|quoted| {
        let inside = MARKS.iter().find_map(|(open, close)| quoted.strip_prefix(*open)?.strip_suffix(*close));
        serde_json::from_str(quoted).ok().into_iter().chain(inside.into_iter().chain([quoted]).map(str::to_owned))
    })
}

fn unparsable(lacking: &str) -> Box<Objection> {
    Box::new(Objection {
        repair: format!(
            "That answer could not be read. It needs {lacking}. Write the whole answer again in that form."
        ),
        failure: Failure::new(Category::Error, "UNPARSABLE", strings::unparsable()),
    })
}
