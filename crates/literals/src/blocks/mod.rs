//! Literals that take whole lines. Unfenced ones grow outwards from lines that only a machine would write.

pub mod fence;
mod line;

use std::borrow::Cow;
use std::collections::HashMap;
use std::ops::Range;

use crate::text::{self, has_cjk, marker_len, regex, run_len};
use crate::{Kind, Literal};
pub use line::Look;

/// The fenced and unfenced blocks of `text`, in order.
pub fn find(text: &str) -> Vec<Literal> {
    let mut blocks = Vec::new();
    let mut start = 0;
    for fence in fence::find(text) {
        blocks.extend(unfenced(text, start..fence.range.start));
        start = fence.range.end;
        blocks.push(Literal { range: fence.range, kind: Kind::Fenced });
    }
    blocks.extend(unfenced(text, start..text.len()));
    blocks
}

/// A line that is not blank.
struct Line<'a> {
    text: &'a str,
    start: usize,
    look: Look,
    after_blank: bool,
}

impl Line<'_> {
    fn indent(&self) -> usize {
        let indent = &self.text[..run_len(self.text, |c| c == ' ' || c == '\t')];
        indent.len() + 3 * indent.matches('\t').count()
    }
}

fn unfenced(text: &str, range: Range<usize>) -> Vec<Literal> {
    let mut lines = Vec::new();
    let mut after_blank = true;
    for range in text::lines(text, range) {
        let look = Look::of(&text[range.clone()]);
        if look != Look::Blank {
            // What shares its line with a fence introduces it or remarks on it.
            let is_whole = text::is_line_start(&text[..range.start]) && text::is_line_end(&text[range.end..]);
            let look = if is_whole { look } else { Look::Voice };
            lines.push(Line { start: range.start, text: &text[range], look, after_blank });
        }
        after_blank = look == Look::Blank;
    }
    mark_diffs(&mut lines);
    mark_repeats(&mut lines);
    mark_data(&mut lines);
    mark_indented(&mut lines);
    unmark_remarks(&mut lines);

    let mut blocks = Vec::new();
    let mut done = 0;
    while let Some(offset) = lines[done..].iter().position(|line| line.look.is_machine()) {
        let seed = done + offset;
        let leading = (done..seed).rev().take_while(|&at| !lines[at + 1].after_blank && leads_in(&lines[at])).count();
        done = block_end(&lines, seed);
        let last = &lines[done - 1];
        let range = lines[seed - leading].start..last.start + last.text.trim_end().len();
        blocks.push(Literal { range, kind: Kind::Block });
    }
    blocks
}

/// The lines of a hunk may hold anything, prose included.
fn mark_diffs(lines: &mut [Line]) {
    let mut in_hunk = false;
    for line in lines {
        let continues =
            line.text.starts_with([' ', '+', '-', '\\']) && !(line.after_blank && line.text.starts_with("- "));
        in_hunk = line.text.starts_with("@@ ") || (in_hunk && continues);
        if in_hunk {
            line.look = Look::Output;
        }
    }
}

/// People do not write the same line over and over with only its numbers changing, whatever its format.
fn mark_repeats(lines: &mut [Line]) {
    const REPEATS: usize = 6;
    const LONG_PASTE: usize = 20;
    let in_long_paste = lines.iter().filter(|line| line.look.is_machine()).count() >= LONG_PASTE;
    let shapes: Vec<_> = lines.iter().map(|line| shape(line.text)).collect();
    let mut counts = HashMap::new();
    for shape in &shapes {
        *counts.entry(shape).or_insert(0) += 1;
    }
    for (line, shape) in lines.iter_mut().zip(&shapes) {
        let enough = if in_long_paste && line.look == Look::Sentence { 2 } else { REPEATS };
        let is_markdown = marker_len(line.text) > 0 || line.text.starts_with('|');
        if counts[shape] >= enough && !line.look.is_machine() && !is_markdown {
            line.look = Look::Output;
        }
    }
}

/// What stays the same when a program prints a line again. Of "Unpacking libc6 (2.36)", that is the verb.
fn shape(line: &str) -> Cow<'_, str> {
    match regex!(r"^\s*([A-Z][a-z]+ing)\ .*[0-9/]").captures(line).and_then(|found| found.get(1)) {
        Some(verb) if !line::is_voice(line) && (!line.ends_with('.') || line.ends_with("...")) => verb.as_str().into(),
        _ => regex!(r"\d\w*").replace_all(line, "0"),
    }
}

/// Settings and listings have no keywords: they show in nested keys, or in line after line without prose.
fn mark_data(lines: &mut [Line]) {
    const SHORTEST_LISTING: usize = 4;
    let is_entry = |line: &Line| regex!(r"^\s*(?:-\ )?[a-z][\w.-]*\ *:(?:\ +[!-~]+)?\s*$").is_match(line.text);
    for at in 1..lines.len() {
        let (parent, child) = (&lines[at - 1], &lines[at]);
        if parent.text.ends_with(':') && child.indent() > parent.indent() && is_entry(parent) && is_entry(child) {
            lines[at - 1].look = Look::Source;
        }
    }
    let is_data = |line: &Line| {
        line.look == Look::Fragment || line.look.is_machine() || (is_entry(line) && line.look != Look::Voice)
    };
    for run in lines.chunk_by_mut(|a, b| is_data(a) && is_data(b) && !b.after_blank) {
        if run.len() >= SHORTEST_LISTING {
            run.iter_mut().filter(|line| !line.look.is_machine()).for_each(|line| line.look = Look::Output);
        }
    }
}

/// Markdown's indented code, except where the indent continues a list or sets off a paragraph.
fn mark_indented(lines: &mut [Line]) {
    let mut in_list = false;
    for line in lines {
        in_list = (marker_len(line.text) > 0 && !line.text.starts_with('#')) || (in_list && line.indent() > 0);
        let is_code = line.look == Look::Fragment || (line.look == Look::Phrase && line.after_blank);
        if is_code && !in_list && line.indent() >= 4 {
            line.look = Look::Source;
        }
    }
}

/// A line that starts as output may go on in the writer's words: `KeyError: 'id' 这是为啥`.
fn unmark_remarks(lines: &mut [Line]) {
    for at in 0..lines.len() {
        let line = &lines[at];
        let is_last = lines.get(at + 1).is_none_or(|next| next.after_blank || !next.look.is_machine());
        if line.look != Look::Output || !is_last || line.text.starts_with(['>', '+', '-', ' ', '\t']) {
            continue;
        }
        let is_first = line.after_blank || !lines[at - 1].look.is_machine();
        let chinese = has_cjk(line.text);
        let is_record = regex!(r"^\[?[0-9].*[A-Z]{4}").is_match(line.text);
        let is_aside = regex!(r"^(?:warning|hint):[a-z\ ',.!]+$").is_match(line.text) || (chinese && !is_record);
        if (line::is_voice(line.text) && (is_first || chinese)) || (is_first && is_aside) {
            lines[at].look = Look::Voice;
        }
    }
}

fn leads_in(line: &Line) -> bool {
    line.look == Look::Fragment || (line::is_comment(line.text) && line.look != Look::Voice)
}

/// One past the last line of the block that holds `seed`.
fn block_end(lines: &[Line], seed: usize) -> usize {
    let mut end = seed + 1;
    let mut last_machine = lines[seed].look;
    let mut margin = lines[seed].indent();
    while let Some(line) = lines.get(end) {
        if line.look.is_machine() {
            last_machine = line.look;
            margin = margin.min(line.indent());
            end += 1;
        } else if trails(line, &lines[end - 1], margin) {
            end += 1;
        } else if let Some(gap) = bridge(&lines[end..], last_machine, margin) {
            end += gap;
        } else {
            break;
        }
    }
    end
}

/// Whether `line` belongs to the block that `previous` is in, whatever comes next. The block is indented by `margin`.
fn trails(line: &Line, previous: &Line, margin: usize) -> bool {
    let is_nested = line.indent() >= margin + 2;
    match line.look {
        Look::Voice => is_nested && !line.after_blank && previous.indent() > margin && !has_cjk(line.text),
        Look::Sentence if line.after_blank => is_nested && previous.indent() > margin && !has_cjk(line.text),
        Look::Sentence => is_nested || leads_in(line),
        _ if line.after_blank => line.indent() >= 2 && marker_len(line.text) == 0,
        // The interpreter's answer, such as `None`.
        _ if previous.text.starts_with(">>> ") => true,
        _ => is_nested || leads_in(line) || (line.indent() > 0 && marker_len(line.text) == 0),
    }
}

/// How many lines lead up to the next machine line, if they are part of the same paste.
fn bridge(lines: &[Line], before: Look, margin: usize) -> Option<usize> {
    let gap = lines.iter().position(|line| line.look.is_machine())?;
    let in_output = before == Look::Output && lines[gap].look == Look::Output;
    let in_unbroken_output = in_output && lines[..=gap].iter().all(|line| !line.after_blank);
    let belongs = |line: &Line, next: &Line| {
        let could_be_printed = !has_cjk(line.text) && marker_len(line.text) == 0;
        line.indent() >= margin + 2
            || match line.look {
                Look::Fragment => true,
                // A heading within the output, such as "Untracked files:".
                Look::Voice => {
                    in_unbroken_output
                        && could_be_printed
                        && next.indent() > line.indent()
                        && !line::is_voice(line.text)
                }
                _ => {
                    could_be_printed
                        && (in_unbroken_output
                            || line.indent() >= 4
                            || (line::is_comment(line.text) && !next.after_blank))
                }
            }
    };
    lines[..=gap].windows(2).all(|pair| belongs(&pair[0], &pair[1])).then_some(gap)
}
