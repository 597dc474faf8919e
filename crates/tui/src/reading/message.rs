//! One entry as the transcript lays it out: in parts, so that a long one costs only as much as is on screen.

use sotto_protocol::transcript::{Body, Entry};
use sotto_term::markdown::Stream;
use sotto_term::{Line, Style, wrap};

use super::fences::Fence;
use crate::style::{PLAIN, THEME, indent, inert};
use crate::transcript::{cards, entries};

/// A part ends at the first clean break after this many bytes, and at the second size whatever is there.
const PART_BYTES: usize = 4 << 10;
const MAX_PART_BYTES: usize = 32 << 10;

pub struct Message {
    pub entry: Entry,
    pub weight: usize,
    unfolded: bool,
    /// Where each part of the long text starts.
    cuts: Vec<Cut>,
}

#[derive(Clone, Default)]
struct Cut {
    at: usize,
    fence: Option<Fence>,
}

impl Message {
    pub fn new(entry: Entry, unfolded: bool) -> Self {
        let mut message = Self { weight: entry.body.weight(), entry, unfolded: false, cuts: Vec::new() };
        message.set_unfolded(unfolded);
        message
    }

    pub fn append(&mut self, piece: &str, done: bool) {
        if let Body::Reply(text) | Body::Reasoning(text) = &mut self.entry.body {
            text.push_str(piece);
            self.weight = text.len();
        }
        self.entry.done = done;
        self.cut();
    }

    /// Whether it is unfolded, if it is of a kind that folds.
    pub fn unfolded(&self) -> Option<bool> {
        use Body::{Command, Compaction, Prompt, Reasoning, Tool};
        let folds = match self.entry.body {
            Reasoning(_) => true,
            Prompt { .. } | Tool(_) | Command { .. } | Compaction { error: None, .. } => self.entry.done,
            _ => false,
        };
        folds.then_some(self.unfolded)
    }

    pub fn set_unfolded(&mut self, unfolded: bool) {
        (self.unfolded, self.cuts) = (unfolded, vec![Cut::default()]);
        self.cut();
    }

    pub fn parts(&self) -> usize {
        self.cuts.len()
    }

    /// The piece of the long text that `part` shows.
    pub fn text_of(&self, part: usize) -> &str {
        let text = self.long_text().unwrap_or_default();
        &text[self.cuts[part].at..self.cuts.get(part + 1).map_or(text.len(), |next| next.at)]
    }

    /// A blank row comes first, unless there is nothing to show.
    pub fn rows(&self, part: usize, width: usize) -> Vec<Line> {
        let mut rows = match self.long_text() {
            Some(_) => self.long_rows(part, width),
            None if self.entry.done => entries::finished(&self.entry.body, width),
            None => entries::pending(&self.entry, width),
        };
        if part == 0 && !rows.is_empty() {
            rows.insert(0, Line::default());
        }
        rows
    }

    /// What is shown in full, and may be of any length.
    fn long_text(&self) -> Option<&str> {
        match &self.entry.body {
            Body::Reply(text) => Some(text),
            _ if self.unfolded() != Some(true) => None,
            Body::Reasoning(text) | Body::Prompt { text, .. } => Some(text),
            Body::Command { output, .. } => Some(output.trim_end()),
            Body::Compaction { summary, .. } => summary.as_deref(),
            Body::Tool(tool) => Some(cards::output_of(tool).map_or("", |(text, _)| text.trim_end())),
            _ => None,
        }
    }

    fn long_rows(&self, part: usize, width: usize) -> Vec<Line> {
        let text = self.text_of(part);
        let head = |body: Body| if part == 0 { entries::finished(&body, width) } else { Vec::new() };
        let (head, rest) = match &self.entry.body {
            Body::Prompt { attachments, .. } => {
                let mut rows = prose(text, THEME.strong, width);
                if let Some(first) = rows.first_mut().filter(|_| part == 0) {
                    first.spans[0].text.replace_range(..2, "");
                    *first = Line::styled("❯ ", THEME.accent.bold()).join(std::mem::take(first));
                }
                let attached = attachments.iter().filter(|_| part + 1 == self.parts());
                (rows, attached.flat_map(|name| prose(&format!("[{name}]"), THEME.accent, width)).collect())
            }
            Body::Reasoning(_) => {
                let title = Line::styled(format!("∴ {}", super::strings::reasoning()), THEME.muted);
                (Vec::from_iter((part == 0).then_some(title)), prose(text, THEME.muted.italic(), width))
            }
            Body::Tool(tool) => {
                let style = cards::output_of(tool).map_or(PLAIN, |(_, style)| style);
                let card = if part == 0 { cards::unfolded(tool, width) } else { Vec::new() };
                (card, cards::whole_output(text, style, width))
            }
            Body::Command { line, failed, .. } => (
                head(Body::Command { line: line.clone(), output: String::new(), failed: *failed }),
                cards::whole_output(text, if *failed { THEME.error } else { PLAIN }, width),
            ),
            Body::Compaction { tokens, .. } => (
                head(Body::Compaction { summary: None, tokens: *tokens, error: None }),
                cards::whole_output(text, THEME.muted, width),
            ),
            _ => return self.markdown(part, width),
        };
        head.into_iter().chain(rest).collect()
    }

    fn markdown(&self, part: usize, width: usize) -> Vec<Line> {
        let (text, mut stream) = (self.text_of(part), Stream::new(width, &THEME));
        if let Some(fence) = &self.cuts[part].fence {
            stream.push(&fence.opening);
        }
        let mut lines = stream.push(text);
        match self.cuts.get(part + 1) {
            // The block goes on in the next part.
            Some(Cut { fence: Some(_), .. }) => lines.extend(stream.push(if text.ends_with('\n') { "" } else { "\n" })),
            Some(_) => lines.extend(stream.finish().into_iter().chain(text.ends_with("\n\n").then(Line::default))),
            None => lines.extend(stream.finish()),
        }
        lines.iter().flat_map(|line| wrap::chop(line, width)).collect()
    }

    /// Cuts depend only on the text up to them, so they stay as a reply grows.
    fn cut(&mut self) {
        let is_markdown = matches!(self.entry.body, Body::Reply(_));
        while let Some(cut) = self.long_text().and_then(|text| self.cuts.last()?.next(text, is_markdown)) {
            self.cuts.push(cut);
        }
    }
}

impl Cut {
    fn next(&self, text: &str, is_markdown: bool) -> Option<Self> {
        let end = text.floor_char_boundary(self.at + MAX_PART_BYTES);
        let (mut next, mut after_blank) = (self.clone(), false);
        for line in text[self.at..end].split_inclusive('\n') {
            let starts_block = after_blank && !line.starts_with(char::is_whitespace);
            if next.at - self.at >= PART_BYTES && (!is_markdown || next.fence.is_some() || starts_block) {
                return Some(next);
            }
            if line.ends_with('\n') {
                next = Self { at: next.at + line.len(), fence: Fence::after(next.fence, line) };
                after_blank = line.trim().is_empty();
            }
        }
        (end < text.len()).then_some(Self { at: if next.at > self.at { next.at } else { end }, ..next })
    }
}

fn prose(text: &str, style: Style, width: usize) -> Vec<Line> {
    text.lines().flat_map(|line| wrap::wrap(&inert(line, style), width.saturating_sub(2))).map(indent).collect()
}

#[cfg(test)]
mod tests {
    use sotto_term::markdown;

    use super::*;

    fn reply(text: &str) -> Message {
        Message::new(Entry { id: 6, done: false, body: Body::Reply(text.into()) }, false)
    }

    fn all_rows(message: &Message) -> Vec<String> {
        (0..message.parts()).flat_map(|part| message.rows(part, 60)).map(|row| row.text()).collect()
    }

    #[test]
    fn a_reply_in_parts_reads_as_it_does_whole_however_it_arrived() {
        let code: String = (0..900).map(|n| format!("line {n}\n\n")).collect();
        let text =
            format!("{}```\n{code}```\n\n{}", "第一段 **bold**\n\n- item\n\n".repeat(400), "end\n\n".repeat(900));
        let whole: Vec<_> = markdown::render(&text, 60, &THEME).iter().map(Line::text).collect();
        let mut streamed = reply("");
        text.split_inclusive(' ').for_each(|piece| streamed.append(piece, false));
        assert!(streamed.parts() > 4);
        assert_eq!(all_rows(&streamed)[1..], whole);
        assert_eq!(all_rows(&reply(&text))[1..], whole);
    }

    #[test]
    fn an_endless_line_is_laid_out_a_part_at_a_time() {
        let message = reply(&"测".repeat(1 << 20));
        assert!((0..message.parts()).all(|part| message.text_of(part).len() <= MAX_PART_BYTES));
        assert_eq!((0..message.parts()).map(|part| message.text_of(part).len()).sum::<usize>(), 3 << 20);
    }
}
