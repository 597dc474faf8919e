//! Stands short placeholders in for long blocks, so that the model need not read or repeat them.

use std::collections::{HashMap, HashSet, VecDeque};
use std::ops::Range;

use aho_corasick::{AhoCorasick, MatchKind};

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
    last_number: usize,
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
        let mut folded = Folded { text: String::new(), blocks: Vec::new(), last_number: 0 };
        folded.text = folded.add(draft);
        folded
    }

    /// Folds a further text, whose blocks the reply may then place as well.
    pub fn add(&mut self, text: &str) -> String {
        let taken: HashSet<_> = placeholders(text).map(|range| &text[range]).collect();
        let names = (self.last_number + 1..).map(|number| (number, format!("⟦{number}⟧")));
        let names = names.filter(|(_, name)| !taken.contains(name.as_str()));
        let long = blocks::find(text).into_iter().filter(|block| block.range.len() >= SHORTEST_FOLDED);
        let (mut folded, mut from) = (String::new(), 0);
        for (block, (number, placeholder)) in long.zip(names) {
            let Range { start, end } = block.range;
            folded.extend([&text[from..start], &placeholder]);
            self.blocks.push(Block {
                placeholder,
                text: text[start..end].to_owned(),
                preview: preview(&text[start..end], block.kind),
                starts_line: is_line_start(&text[..start]),
                ends_line: is_line_end(&text[end..]),
            });
            (self.last_number, from) = (number, end);
        }
        folded + &text[from..]
    }

    /// The reverse of [`Self::unfold`]: `text` with a placeholder for each block that it still has.
    pub fn refold(&self, text: &str) -> String {
        let mut waiting: HashMap<&str, VecDeque<&str>> = HashMap::new();
        for (placeholder, block) in self.blocks() {
            waiting.entry(block).or_default().push_back(placeholder);
        }
        // Only gigabytes of blocks overflow the automaton.
        let Ok(search) = AhoCorasick::builder().match_kind(MatchKind::LeftmostLongest).build(waiting.keys()) else {
            return text.to_owned();
        };
        let mut refolded = String::new();
        search.replace_all_with(text, &mut refolded, |_, block, refolded| {
            refolded.push_str(waiting.get_mut(block).and_then(VecDeque::pop_front).unwrap_or(block));
            true
        });
        refolded
    }

    /// Each placeholder, with all that it stands for.
    pub fn blocks(&self) -> impl Iterator<Item = (&str, &str)> {
        self.blocks.iter().map(|block| (block.placeholder.as_str(), block.text.as_str()))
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
