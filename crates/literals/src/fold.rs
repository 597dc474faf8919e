//! Stands short placeholders in for long blocks, so that the model need not read or repeat them.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use crate::Kind;
use crate::blocks::{self, fence};
use crate::text::{is_line_end, is_line_start, regex};

/// A shorter block costs little to repeat, and tells the model what the prose around it means.
const SHORTEST_FOLDED: usize = 160;
const PREVIEW_CHARS: usize = 100;

/// A draft with each long block replaced by a placeholder such as `⟦1⟧`.
#[derive(Clone, Debug)]
pub struct Folded {
    text: String,
    blocks: Vec<Block>,
}

#[derive(Clone, Debug)]
struct Block {
    placeholder: String,
    text: String,
    preview: String,
    /// False for a fence that was typed on the same line as the prose before it.
    starts_line: bool,
    ends_line: bool,
}

impl Folded {
    pub fn new(draft: &str) -> Folded {
        let taken: HashSet<_> = placeholders(draft).map(|range| &draft[range]).collect();
        let names = (1..).map(|number: usize| format!("⟦{number}⟧")).filter(|name| !taken.contains(name.as_str()));
        let long = blocks::find(draft).into_iter().filter(|block| block.range.len() >= SHORTEST_FOLDED);
        let mut folded = Folded { text: String::new(), blocks: Vec::new() };
        let mut from = 0;
        for (block, placeholder) in long.zip(names) {
            let Range { start, end } = block.range;
            folded.text.extend([&draft[from..start], &placeholder]);
            folded.blocks.push(Block {
                placeholder,
                text: draft[start..end].to_owned(),
                preview: preview(&draft[start..end], block.kind),
                starts_line: is_line_start(&draft[..start]),
                ends_line: is_line_end(&draft[end..]),
            });
            from = end;
        }
        folded.text.push_str(&draft[from..]);
        folded
    }

    /// The draft as the model should see it.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Each placeholder, with the start of what it stands for.
    pub fn previews(&self) -> Vec<(String, String)> {
        self.blocks.iter().map(|block| (block.placeholder.clone(), block.preview.clone())).collect()
    }

    /// Puts the blocks back into `reply`, which may be incomplete.
    ///
    /// Each block gets lines of its own, without any backticks or fence that the model put around its placeholder.
    /// A repeated or unknown placeholder stays as it is, and [`check`](crate::check) reports it as invented.
    pub fn unfold(&self, reply: &str) -> String {
        let mut waiting: HashMap<_, _> = self.blocks.iter().map(|block| (block.placeholder.as_str(), block)).collect();
        let fences: HashMap<_, _> =
            fence::find(reply).into_iter().map(|fence| (reply[fence.body].trim(), fence.range)).collect();
        let mut unfolded = String::new();
        let mut from = 0;
        for mut range in placeholders(reply) {
            let Some(block) = waiting.remove(&reply[range.clone()]) else { continue };
            if let Some(fence) = fences.get(block.placeholder.as_str()).filter(|fence| fence.contains(&range.start)) {
                range = fence.clone();
            } else if reply[from..range.start].ends_with('`') && reply[range.end..].starts_with('`') {
                range = range.start - 1..range.end + 1;
            }
            unfolded.push_str(&reply[from.min(range.start)..range.start]);
            from = range.end;
            if block.starts_line {
                unfolded.truncate(unfolded.trim_end_matches([' ', '\t']).len());
                if !is_line_start(&unfolded) {
                    unfolded.push('\n');
                }
            }
            unfolded.push_str(&block.text);
            if block.ends_line && !is_line_end(&reply[from..]) {
                // The sentence's punctuation would be stranded at the start of a line.
                from += regex!(r"^(?:[.,;:](?:\ |(?mR:$))|[。，；：])?\ *")
                    .find(&reply[from..])
                    .map_or(0, |found| found.end());
                if !is_line_end(&reply[from..]) {
                    unfolded.push('\n');
                }
            }
        }
        let rest = &reply[from..];
        let arriving = rest.rfind('⟦').filter(|&at| waiting.keys().any(|name| name.starts_with(&rest[at..])));
        unfolded + &rest[..arriving.unwrap_or(rest.len())]
    }
}

fn placeholders(text: &str) -> impl Iterator<Item = Range<usize>> {
    regex!("⟦[0-9]+⟧").find_iter(text).map(|found| found.range())
}

fn preview(block: &str, kind: Kind) -> String {
    let mut lines = block.lines().skip(usize::from(kind == Kind::Fenced)).map(str::trim);
    let line = lines.find(|line| line.contains(char::is_alphanumeric)).unwrap_or_default();
    line.chars().take(PREVIEW_CHARS).collect()
}
