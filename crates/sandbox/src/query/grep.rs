//! The lines that match a pattern.

use std::iter;
use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering};

use memchr::{memchr, memchr_iter, memrchr, memrchr_iter};
use regex::{Regex, RegexBuilder};
use serde::Deserialize;
use serde_json::{Value, json};

use super::selection::Selection;
use super::{Answer, MAX_RESULTS, Refusal, check_pattern, fitting};
use crate::ledger::NO_MATCHES;
use crate::snapshot::{File, MAX_BATCH};
use crate::{Evidence, Holder, Kind, Snapshot, parallel};

const MAX_PATTERN_CHARS: usize = 4_096;
const MAX_CONTEXT: usize = 50;
/// A wide search must leave room for receipts of what is read next.
const MAX_RECEIPTS: usize = 32;

#[derive(Deserialize)]
pub struct Arguments {
    pattern: String,
    regex: Option<bool>,
    ignore_case: Option<bool>,
    context: Option<usize>,
    path: Option<String>,
    include: Option<String>,
}

pub fn run(snapshot: &Snapshot, arguments: Arguments, holder: Option<&Holder>) -> Result<Answer, Refusal> {
    let pattern = arguments.compile()?;
    let selection = Selection::new(snapshot, arguments.path.as_deref(), arguments.include.as_deref())?;
    let hits = search(snapshot, &selection.files(), &pattern, arguments.context.unwrap_or(0).min(MAX_CONTEXT));
    let count = fitting(hits.iter().take(MAX_RESULTS).map(|hit| hit.to_json(snapshot)));
    let truncated = count < hits.len() || selection.has_gaps();
    let issue = |evidence| holder?.issue(evidence);

    let (mut matches, mut receipts) = (Vec::new(), Vec::new());
    for (index, hit) in hits[..count].iter().enumerate() {
        let mut found = hit.to_json(snapshot);
        if let Some(receipt) = (index < MAX_RECEIPTS).then(|| issue(hit.to_evidence(snapshot))).flatten() {
            found["evidence_ref"] = receipt.id.as_str().into();
            receipts.push(receipt);
        }
        matches.push(found);
    }
    match hits.first() {
        Some(hit) if count == 0 => return Err(Refusal::too_long(&hit.file.path, hit.number)),
        Some(_) => {}
        None => {
            let places = selection.places();
            let content = format!("{} in {places}: {NO_MATCHES} in the captured files", arguments.describe());
            receipts.extend(issue(Evidence { truncated, ..snapshot.evidence(Kind::Search, &places, content) }));
        }
    }
    let is_covered = receipts.len() == count.max(1);
    Ok(Answer { result: json!({ "matches": matches, "truncated": truncated }), receipts, is_covered })
}

impl Arguments {
    fn compile(&self) -> Result<Regex, Refusal> {
        check_pattern(&self.pattern, MAX_PATTERN_CHARS)?;
        // It could never match, and an empty result would read as proof.
        if self.pattern.contains('\n') {
            return Err(Refusal::bad_arguments("A pattern matches within one line."));
        }
        let pattern = if self.regex == Some(true) { &self.pattern } else { &regex::escape(&self.pattern) };
        let mut builder = RegexBuilder::new(pattern);
        builder.case_insensitive(self.ignore_case == Some(true)).multi_line(true).crlf(true);
        builder.build().map_err(Refusal::bad_arguments)
    }

    fn describe(&self) -> String {
        let kind = if self.regex == Some(true) { "regex" } else { "text" };
        let case = if self.ignore_case == Some(true) { ", ignoring case," } else { "" };
        let files = self.include.as_ref().map(|glob| format!(" among {glob}")).unwrap_or_default();
        format!("grep for the {kind} {}{case}{files}", self.pattern)
    }
}

/// The first hits, and at least one more than a result holds if there are that many.
fn search<'a>(snapshot: &Snapshot, files: &[&'a File], pattern: &Regex, context: usize) -> Vec<Hit<'a>> {
    let found = AtomicUsize::new(0);
    parallel::chunks(files, MAX_BATCH, |files| {
        if found.load(Ordering::Relaxed) > MAX_RESULTS {
            return None;
        }
        let hits = files.iter().flat_map(|file| hits_in(file, snapshot.text_of(file), pattern, context));
        let hits: Vec<_> = hits.take(MAX_RESULTS + 1).collect();
        found.fetch_add(hits.len(), Ordering::Relaxed);
        Some(hits)
    })
}

/// Searches the whole text, which is many times faster than a line at a time, and then checks each line that a match
/// touches, since `\s` can run over a line's end.
fn hits_in<'a>(file: &'a File, text: String, pattern: &Regex, context: usize) -> impl Iterator<Item = Hit<'a>> {
    let (mut next, mut number, mut touched) = (0, 0, 0);
    iter::from_fn(move || {
        let bytes = text.as_bytes();
        while next < text.len() {
            if next >= touched {
                let found = pattern.find_at(&text, next)?;
                let start = memrchr(b'\n', &bytes[..found.start()]).map_or(0, |end| end + 1);
                number += memchr_iter(b'\n', &bytes[next..start]).count();
                (next, touched) = (start, found.end());
            }
            let line = next..memchr(b'\n', &bytes[next..]).map_or(text.len(), |end| next + end + 1);
            (next, number) = (line.end, number + 1);
            if text[line.clone()].lines().next().is_some_and(|line| pattern.is_match(line)) {
                return Some(Hit { file, number, around: around(bytes, line.start, context), line, context });
            }
        }
        None
    })
}

/// The line that begins at `start`, with its context.
fn around(text: &[u8], start: usize, context: usize) -> Range<usize> {
    let (before, rest) = text.split_at(start);
    let first = memrchr_iter(b'\n', before).nth(context).map_or(0, |end| end + 1);
    first..start + memchr_iter(b'\n', rest).nth(context).map_or(rest.len(), |end| end + 1)
}

struct Hit<'a> {
    file: &'a File,
    number: usize,
    line: Range<usize>,
    around: Range<usize>,
    context: usize,
}

impl Hit<'_> {
    fn to_json(&self, snapshot: &Snapshot) -> Value {
        let Self { file, number, line, around, context } = self;
        let text = snapshot.part_of(file, line.clone());
        let mut hit = json!({ "file_path": file.path, "line_number": number, "line": text.lines().next() });
        if *context > 0 {
            hit["before"] = snapshot.part_of(file, around.start..line.start).lines().collect();
            hit["after"] = snapshot.part_of(file, line.end..around.end).lines().collect();
        }
        hit
    }

    fn to_evidence(&self, snapshot: &Snapshot) -> Evidence {
        let first = self.number.saturating_sub(self.context).max(1);
        snapshot.source(&self.file.path, first, snapshot.part_of(self.file, self.around.clone()))
    }
}
