//! Text with chips in it.

use std::cmp::Reverse;
use std::ops::Range;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

/// Holds a chip's place in the text. As a control character it is always a cluster by itself.
const PLACEHOLDER: &str = "\u{1a}";

/// The content of a composer. Stored as a list such as `[{"text": "see "}, {"chip": "a long log"}]`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "Vec<Part>", into = "Vec<Part>")]
pub struct Draft {
    folded: String,
    /// By the offset of their placeholder, ascending.
    chips: Vec<(usize, Arc<Chip>)>,
}

#[derive(Debug, PartialEq, Eq)]
pub(super) struct Chip {
    pub text: String,
    pub size: Size,
    /// An attachment is a chip with no text, so that it is edited, undone and saved as a paste is.
    pub attachment: Option<Attachment>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Attachment {
    pub name: String,
    pub path: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Size {
    pub lines: usize,
    pub chars: usize,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Part {
    Text(String),
    Chip(String),
    Attachment(Attachment),
}

impl Draft {
    /// With every chip expanded.
    pub fn text(&self) -> String {
        self.pieces().flat_map(|(text, chip)| [text, chip.map_or("", |chip| &chip.text)]).collect()
    }

    /// With each chip as its label, which is given the chip's lines and characters.
    pub fn outline(&self, chip_label: &dyn Fn(usize, usize) -> String) -> String {
        let label = |chip: &Chip| chip_label(chip.size.lines, chip.size.chars);
        self.pieces()
            .map(|(text, chip)| {
                text.to_owned() + &chip.filter(|chip| chip.attachment.is_none()).map(label).unwrap_or_default()
            })
            .collect()
    }

    pub fn joined(drafts: Vec<Self>, separator: &str) -> Self {
        let join = |mut all: Self, next: Self| {
            all.folded += separator;
            all.append(&next);
            all
        };
        drafts.into_iter().reduce(join).unwrap_or_default()
    }

    pub fn is_empty(&self) -> bool {
        self.folded.is_empty()
    }

    pub fn attachments(&self) -> impl Iterator<Item = &Attachment> {
        self.chips.iter().filter_map(|(_, chip)| chip.attachment.as_ref())
    }

    /// `new` after this draft's attachments, with each paste that still occurs in it folded again.
    #[must_use]
    pub fn with_text(&self, new: &str) -> Self {
        let (attached, mut chips): (Vec<_>, Vec<_>) =
            self.chips.iter().map(|(_, chip)| chip).partition(|chip| chip.attachment.is_some());
        // A short chip may be part of a longer one.
        chips.sort_by_key(|chip| Reverse(chip.text.len()));
        let mut draft = Self::from(new);
        for chip in chips {
            let mut start = 0;
            let found = draft.pieces().find_map(|(text, _)| {
                let found = text.find(&chip.text).map(|at| start + at);
                start += text.len() + PLACEHOLDER.len();
                found
            });
            if let Some(at) = found {
                draft.splice(at..at + chip.text.len(), &Self::of_chip(Arc::clone(chip)));
            }
        }
        attached.into_iter().rev().for_each(|chip| draft.splice(0..0, &Self::of_chip(Arc::clone(chip))));
        draft
    }

    pub(super) fn attached(attachment: Attachment) -> Self {
        Self::of_chip(Arc::new(Chip { text: String::new(), size: Size::of(""), attachment: Some(attachment) }))
    }

    pub(super) fn chip(text: String) -> Self {
        Self::of_chip(Arc::new(Chip { size: Size::of(&text), text, attachment: None }))
    }

    /// The text with one placeholder byte for each chip. All offsets refer to it.
    pub(super) fn folded(&self) -> &str {
        &self.folded
    }

    pub(super) fn chips(&self) -> &[(usize, Arc<Chip>)] {
        &self.chips
    }

    pub(super) fn chip_at(&self, offset: usize) -> Option<&Chip> {
        self.chips.binary_search_by_key(&offset, |(at, _)| *at).ok().map(|index| &*self.chips[index].1)
    }

    /// The bytes that it keeps alive.
    pub(super) fn weight(&self) -> usize {
        self.folded.len() + self.chips.iter().map(|(_, chip)| chip.text.len()).sum::<usize>()
    }

    pub(super) fn slice(&self, range: Range<usize>) -> Self {
        let chips = self.chips[self.chips_in(&range)].iter().map(|(at, chip)| (at - range.start, Arc::clone(chip)));
        Self { chips: chips.collect(), folded: self.folded[range].to_owned() }
    }

    pub(super) fn splice(&mut self, range: Range<usize>, new: &Self) {
        let replaced = self.chips_in(&range);
        for (at, _) in &mut self.chips[replaced.end..] {
            *at = *at - range.len() + new.folded.len();
        }
        self.chips.splice(replaced, new.chips.iter().map(|(at, chip)| (range.start + at, Arc::clone(chip))));
        self.folded.replace_range(range, &new.folded);
    }

    pub(super) fn append(&mut self, other: &Self) {
        self.splice(self.folded.len()..self.folded.len(), other);
    }

    fn of_chip(chip: Arc<Chip>) -> Self {
        Self { folded: PLACEHOLDER.to_owned(), chips: vec![(0, chip)] }
    }

    fn chips_in(&self, range: &Range<usize>) -> Range<usize> {
        let index = |offset| self.chips.partition_point(|(at, _)| *at < offset);
        index(range.start)..index(range.end)
    }

    /// Each run of text, perhaps empty, with the chip that ends it.
    fn pieces(&self) -> impl Iterator<Item = (&str, Option<&Chip>)> {
        let ends = self.chips.iter().map(|(at, chip)| (*at, Some(&**chip))).chain([(self.folded.len(), None)]);
        ends.scan(0, |start, (end, chip)| {
            let text = &self.folded[*start..end];
            *start = end + PLACEHOLDER.len();
            Some((text, chip))
        })
    }
}

impl Size {
    pub fn of(text: &str) -> Self {
        let breaks = memchr::memchr_iter(b'\n', text.as_bytes()).count();
        Self { lines: breaks + usize::from(!text.ends_with('\n')), chars: text.chars().count() }
    }
}

impl From<&str> for Draft {
    fn from(text: &str) -> Self {
        Self { folded: text.to_owned(), chips: Vec::new() }
    }
}

impl From<Vec<Part>> for Draft {
    fn from(parts: Vec<Part>) -> Self {
        let mut draft = Self::default();
        for part in parts {
            match part {
                Part::Chip(text) if !text.is_empty() => draft.append(&Self::chip(text)),
                Part::Attachment(attachment) => draft.append(&Self::attached(attachment)),
                Part::Text(text) | Part::Chip(text) => draft.folded += &text,
            }
        }
        draft
    }
}

impl From<Draft> for Vec<Part> {
    fn from(draft: Draft) -> Self {
        let mut parts = Self::new();
        for (text, chip) in draft.pieces() {
            parts.extend((!text.is_empty()).then(|| Part::Text(text.to_owned())));
            parts.extend(
                chip.map(|chip| {
                    chip.attachment.clone().map_or_else(|| Part::Chip(chip.text.clone()), Part::Attachment)
                }),
            );
        }
        parts
    }
}
