//! A reply as numbered blocks, which suspects and annotations point at.

use std::ops::Range;

use pulldown_cmark::{Event, Options, Parser, Tag};
use sotto_protocol::review::Passage;

use crate::review::text::locate;
use crate::text;

/// Of the block, on each side of an anchor.
const AROUND_CHARS: usize = 80;

pub struct Block {
    pub id: String,
    pub kind: &'static str,
    pub text: String,
    /// What its code blocks hold, however deep in a list or a quotation.
    pub code: String,
}

impl Block {
    fn is_code(&self) -> bool {
        self.kind == "code"
    }

    /// Where the block has these words. A model that copies prose often leaves out its emphasis and code marks.
    pub fn find(&self, words: &str) -> Option<Range<usize>> {
        let exactly = locate(&self.text, words, |c| !c.is_whitespace());
        let unmarked = || locate(&self.text, words, |c| !c.is_whitespace() && !matches!(c, '*' | '`'));
        if self.is_code() { exactly } else { exactly.or_else(unmarked) }
    }

    pub fn passage(&self, anchor: Range<usize>) -> Passage {
        let [before, words, after] = self.unmarked(&anchor);
        if anchor.is_empty() {
            return Passage { before, words, after: text::clip(&after, 2 * AROUND_CHARS) };
        }
        let (before, after) =
            (before.rsplit('\n').next().unwrap_or_default(), after.lines().next().unwrap_or_default());
        let (start, end) = (text::tail(before, AROUND_CHARS), text::head(after, AROUND_CHARS));
        let dots = |cut: bool| if cut { "…" } else { "" };
        Passage {
            before: format!("{}{start}", dots(start != before)),
            words,
            after: format!("{end}{}", dots(end != after)),
        }
    }

    /// What is before, in and after `range`, without the marks of bold and of code, which a cut would leave unpaired.
    fn unmarked(&self, range: &Range<usize>) -> [String; 3] {
        let (mut parts, mut in_code) = (<[String; 3]>::default(), false);
        for (at, c) in self.text.char_indices() {
            in_code ^= c == '`';
            let is_bold = c == '*' && (self.text[..at].ends_with('*') || self.text[at + 1..].starts_with('*'));
            if self.is_code() || c != '`' && (in_code || !is_bold) {
                parts[usize::from(at >= range.start) + usize::from(at >= range.end)].push(c);
            }
        }
        parts
    }
}

/// Every character of the reply but the blank space between blocks is in one of them.
pub fn split(reply: &str) -> Vec<Block> {
    let (mut starts, mut depth, mut in_code) = (Vec::new(), 0, false);
    for (event, range) in Parser::new_ext(reply, Options::ENABLE_TABLES).into_offset_iter() {
        match event {
            Event::Start(tag) => {
                starts.extend((depth == 0).then(|| (range.start, kind_of(&tag), String::new())));
                in_code = matches!(tag, Tag::CodeBlock(_));
                depth += 1;
            }
            Event::End(_) => (depth, in_code) = (depth - 1, false),
            Event::Text(text) if in_code => starts.last_mut().into_iter().for_each(|(.., code)| code.push_str(&text)),
            Event::Rule if depth == 0 => starts.push((range.start, "rule", String::new())),
            _ => {}
        }
    }
    // Link definitions make no event, so they go with a neighbour, or alone.
    match starts.first_mut() {
        Some(first) => first.0 = 0,
        None => starts.push((0, "paragraph", String::new())),
    }
    let ends = starts.iter().skip(1).map(|(start, ..)| *start).chain([reply.len()]);
    let block = |(index, ((start, kind, code), end)): (usize, (&(usize, &'static str, String), usize))| Block {
        id: format!("b{}", index + 1),
        kind,
        text: reply[*start..end].trim().to_owned(),
        code: code.clone(),
    };
    starts.iter().zip(ends).enumerate().map(block).collect()
}

fn kind_of(tag: &Tag) -> &'static str {
    match tag {
        Tag::Heading { .. } => "heading",
        Tag::List(_) => "list",
        Tag::BlockQuote(_) => "quote",
        Tag::Table(_) => "table",
        Tag::CodeBlock(_) => "code",
        _ => "paragraph",
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn only_top_level_blocks_are_numbered() {
        let reply = "# 标题\r\n\r\nOne\r\ntwo.\r\n\r\n- a\r\n\r\n  ```\r\n  x\r\n  ```\r\n- b\r\n\r\n> q\r\n\r\n|a|b|\r\n|-|-|\r\n|1|2|\r\n\r\n---\r\n```\r\na\r\n\r\nb";
        let blocks = split(reply);
        let kinds: Vec<_> = blocks.iter().map(|block| block.kind).collect();
        assert_eq!(kinds, ["heading", "paragraph", "list", "quote", "table", "rule", "code"]);
        assert_eq!((blocks[6].id.as_str(), blocks[6].text.as_str()), ("b7", "```\r\na\r\n\r\nb"));
    }

    #[test]
    fn marks_may_be_left_out_of_prose_but_not_of_code() {
        let blocks = split("It calls `parse` **twice**.\n\n```\na * b\n```");
        assert_eq!(&blocks[0].text[blocks[0].find("calls parse twice").unwrap()], "calls `parse` **twice");
        assert!(blocks[1].find("a*b").is_some() && blocks[1].find("a b").is_none() && blocks[0].find(" ").is_none());

        let block = &split("- one\n- It passes `**kwargs` **on**, 2 * 3 times\n- three")[0];
        let Passage { before, words, after } = block.passage(block.find("kwargs on").unwrap());
        assert_eq!([before, words, after], ["- It passes **", "kwargs on", ", 2 * 3 times"]);
    }

    proptest! {
        #![proptest_config(text::seeded())]

        #[test]
        fn nothing_of_a_reply_is_lost(reply in "(# |- |> |```|\n|\n\n|\r\n|    |\t|---|\\|a\\||\\[x\\]: y|<p>|文字| ){0,30}") {
            let inked = |text: &str| text.chars().filter(|c| !c.is_whitespace()).collect::<String>();
            prop_assert_eq!(split(&reply).iter().map(|block| inked(&block.text)).collect::<String>(), inked(&reply));
        }
    }
}
