//! Fenced code, as Markdown defines it and as people type it.

use std::ops::Range;

use crate::text::{self, regex, run_len};

pub struct Fence {
    pub range: Range<usize>,
    /// What lies between the opening and the closing fence.
    pub body: Range<usize>,
}

/// Every fenced block. Of one that is never closed only the opening counts, or it would swallow the prose after it.
pub fn find(text: &str) -> Vec<Fence> {
    let mut fences = Vec::new();
    let mut lines = text::lines(text, 0..text.len());
    while let Some(line) = lines.next() {
        let Some((offset, mark)) = opening(&text[line.clone()]) else { continue };
        let closing = lines.find_map(|line| {
            closing(&text[line.clone()], mark).map(|found| line.start + found.start..line.start + found.end)
        });
        let start = line.start + offset;
        let opening_end = line.start + text[line].trim_end().len();
        let closing = closing.unwrap_or(opening_end..opening_end);
        fences.push(Fence { range: start..closing.end, body: opening_end..closing.start });
    }
    fences
}

/// Where the block starts, and its run of backticks or tildes. Backticks may follow a lead-in on the same line.
pub fn opening(line: &str) -> Option<(usize, &str)> {
    if let Some(found) = regex!(r"^\s*(?: (`{3,})[^`]* | (~{3,})\s*[A-Za-z0-9+]*\s* )$").captures(line) {
        return Some((0, found.get(1).or(found.get(2))?.as_str()));
    }
    let start = line.find("```")?;
    if !line[..start].trim_end().ends_with(|c: char| c.is_alphanumeric() || ":：，。>".contains(c)) {
        return None;
    }
    let mark = regex!(r"^(`+)[A-Za-z0-9+]*\s*$").captures(&line[start..])?.get(1)?;
    Some((start, mark.as_str()))
}

fn closing(line: &str, mark: &str) -> Option<Range<usize>> {
    let start = line.find(&mark[..3])?;
    let end = start + run_len(&line[start..], |c| mark.starts_with(c));
    let (before, after) = (&line[..start], &line[end..]);
    let closes = if before.trim_start_matches([' ', '\t', '>']).is_empty() {
        !after.starts_with(|c: char| c.is_ascii_graphic())
    } else {
        // Typed straight after the code, unlike the fence in a doc comment or a string.
        after.trim().is_empty() && !before.ends_with([' ', '"', '\''])
    };
    (closes && end - start >= mark.len()).then_some(start..end)
}
