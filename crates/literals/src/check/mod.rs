//! Compares a rewrite with its draft.
//!
//! The finder may cut the two texts differently, say when backticks were added. So a literal of one text is
//! looked for in the other's literals first and then in its plain text.

mod search;
mod voice;

use std::borrow::Cow;
use std::collections::HashSet;
use std::ops::Range;

use crate::blocks::Look;
use crate::inline::{self, number, quote};
use crate::text::{self, BOM, is_cjk, marker_len, regex, run_len};
use crate::{Kind, Literal, find};
use search::remove_found;

/// Checks that `rewrite` keeps every literal of `draft`, adds none, and keeps its question and its language.
///
/// Literals may move and repeats may go, so two that trade places are not noticed.
pub fn check(draft: &str, rewrite: &str) -> Result<(), Changes> {
    let [draft, rewrite] = [draft, rewrite].map(normalise);
    let (draft, rewrite) = (Parsed::new(&draft), Parsed::new(&rewrite));
    let (draft_prose, rewrite_prose) = (draft.without(|_| true), rewrite.without(|_| true));
    let changes = Changes {
        missing: missing(&draft, &rewrite),
        invented: invented(&draft, &draft_prose, &rewrite),
        lost_question: voice::lost_question(&draft_prose, &rewrite_prose),
        translated: voice::translated(&draft_prose, &rewrite_prose),
    };
    if changes == Changes::default() { Ok(()) } else { Err(changes) }
}

/// The literals of `draft` that `text` drops or alters. Unlike a rewrite, `text` is free to say more.
pub fn lost(draft: &str, text: &str) -> Vec<String> {
    let [draft, text] = [draft, text].map(normalise);
    missing(&Parsed::new(&draft), &Parsed::new(&text))
}

/// `text` as a model would write it: with no BOM and no CRLF.
pub fn normalise(text: &str) -> String {
    text.trim_start_matches(BOM).replace("\r\n", "\n")
}

/// Why a rewrite is refused. Literals are listed once each, in order and in full, so one may be a whole block.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Changes {
    /// Literals of the draft that the rewrite dropped or altered.
    pub missing: Vec<String>,
    /// Literals and code fences of the rewrite that the draft does not have.
    pub invented: Vec<String>,
    /// The draft asks something and the rewrite does not.
    pub lost_question: bool,
    /// A Chinese draft came back in English, or the reverse.
    pub translated: bool,
}

fn missing(draft: &Parsed, rewrite: &Parsed) -> Vec<String> {
    let (exact, mut rest): (Vec<_>, Vec<_>) = absent(draft.spans(), rewrite).into_iter().partition(Span::is_exact);
    remove_found(&mut rest, Span::needle, rewrite.text);

    // `.env` does not survive in `.env.example`, nor a number in a list marker or somewhere in a pasted log.
    let draft_spans: HashSet<_> = draft.spans().map(|span| span.text).collect();
    let is_pasted = |span: &Span| span.is_block() && draft_spans.contains(span.text);
    let (mut numbers, mut paths): (Vec<_>, Vec<_>) = exact.into_iter().partition(|span| span.kind == Kind::Number);
    remove_found(
        &mut numbers,
        Span::needle,
        &without_markers(&rewrite.without(|span| span.is_exact() || is_pasted(span))),
    );
    remove_found(&mut paths, Span::needle, &rewrite.without(|span| span.is_exact() || span.kind == Kind::Identifier));
    names([rest, numbers, paths].concat())
}

/// The literals of `rewrite`. Its blocks merge when the prose between them moves, so only their new lines count.
fn candidates<'a>(draft: &Parsed, rewrite: &Parsed<'a>) -> Vec<Span<'a>> {
    let draft_lines: HashSet<_> = draft.text.lines().map(str::trim).collect();
    let mut spans = Vec::new();
    for span in rewrite.spans() {
        if span.kind != Kind::Block {
            spans.push(span);
            continue;
        }

        for line in text::lines(rewrite.text, span.start..span.start + span.text.len()) {
            let content = rewrite.text[line.clone()].trim();
            if draft_lines.contains(content) {
                continue;
            }
            if Look::of(content).is_machine() {
                spans.push(Span { text: content.trim_start_matches("> "), start: line.start, kind: Kind::Command });
            } else {
                spans.extend(inline::find(rewrite.text, line).iter().map(|literal| Span::new(rewrite.text, literal)));
            }
        }
    }
    spans
}

fn invented(draft: &Parsed, draft_prose: &str, rewrite: &Parsed) -> Vec<String> {
    let spans = candidates(draft, rewrite);
    let (fences, mut spans): (Vec<_>, Vec<_>) =
        absent(spans.into_iter(), draft).into_iter().partition(|span| span.kind == Kind::Fenced);
    remove_found(&mut spans, Span::needle, draft.text);
    if spans.is_empty() {
        return names(fences);
    }

    // The draft's prose may be capitalised or spaced on its way into quotation marks. Its literals may not.
    let respelled: HashSet<_> = draft.spans().map(|span| loosen(span.content())).collect();
    let (strict, mut loose): (Vec<_>, Vec<_>) =
        spans.into_iter().partition(|span| respelled.contains(&loosen(span.content())));
    remove_found(&mut loose, |span| loosen(span.content()), &loosen(draft.text));
    let implied = implied_numbers(draft_prose, rewrite.text);
    let is_implied =
        |number: &str| implied.contains(&number[..run_len(number, |c| c.is_ascii_alphanumeric() || ".,%".contains(c))]);
    loose.retain(|span| span.kind != Kind::Number || !is_implied(span.text));
    names([fences, strict, loose].concat())
}

/// The distinct `spans` that are not literals of `other`.
fn absent<'a>(spans: impl Iterator<Item = Span<'a>>, other: &Parsed<'a>) -> Vec<Span<'a>> {
    let mut seen: HashSet<_> = other.spans().map(|span| span.key()).collect();
    spans.filter(|span| !span.content().is_empty() && seen.insert(span.key())).collect()
}

fn names(mut spans: Vec<Span>) -> Vec<String> {
    spans.sort_by_key(|span| span.start);
    spans.iter().map(|span| span.content().to_owned()).collect()
}

/// Lower case, without the spaces that border Chinese.
fn loosen(text: &str) -> String {
    let mut loose = String::with_capacity(text.len());
    for (at, c) in text.char_indices() {
        if c != ' ' || !(text[..at].ends_with(is_cjk) || text[at + 1..].starts_with(is_cjk)) {
            loose.push(c.to_ascii_lowercase());
        }
    }
    loose
}

fn without_markers(text: &str) -> String {
    text.split_inclusive('\n').map(|line| &line[marker_len(line)..]).collect()
}

/// Numbers that the draft spells out, and those by which the rewrite refers to the steps of its own list.
fn implied_numbers(draft_prose: &str, rewrite: &str) -> HashSet<String> {
    const NAMES: [&str; 11] = [
        "zero 零",
        "one once 一",
        "two twice 二 两 俩",
        "three 三",
        "four 四",
        "five 五",
        "six 六",
        "seven 七",
        "eight 八",
        "nine 九",
        "ten 十",
    ];
    let prose = draft_prose.to_lowercase();
    let counts = regex!(r"[a-z]+ | [零一二两俩三四五六七八九十百千万]+(?:[下些起直样定般]?)").find_iter(&prose);
    let words: HashSet<_> = counts.map(|word| word.as_str()).collect();
    let spelled = (0..NAMES.len()).filter(|&value| NAMES[value].split(' ').any(|name| words.contains(name)));
    let items = rewrite.lines().filter(|line| line[..marker_len(line)].contains(|c: char| c.is_ascii_digit())).count();
    let steps =
        regex!(r"(?:[Ss]tep|步骤|第)\ ?([0-9]+)").captures_iter(rewrite).filter_map(|found| found[1].parse().ok());
    spelled.chain(steps.filter(|&step: &usize| step <= items)).map(|value| value.to_string()).collect()
}

struct Parsed<'a> {
    text: &'a str,
    literals: Vec<Literal>,
}

impl<'a> Parsed<'a> {
    fn new(text: &'a str) -> Self {
        Parsed { text, literals: find(text) }
    }

    fn spans(&self) -> impl Iterator<Item = Span<'a>> {
        self.literals.iter().map(|literal| Span::new(self.text, literal))
    }

    /// The text with a replacement character for each span that `hide` picks.
    fn without(&self, hide: impl Fn(&Span<'a>) -> bool) -> String {
        let mut kept = String::new();
        let mut from = 0;
        for span in self.spans().filter(hide) {
            kept.extend([&self.text[from..span.start], "\u{fffc}"]);
            from = span.start + span.text.len();
        }
        kept + &self.text[from..]
    }
}

#[derive(Clone, Copy)]
struct Span<'a> {
    text: &'a str,
    start: usize,
    kind: Kind,
}

impl<'a> Span<'a> {
    fn new(text: &'a str, Literal { range: Range { start, end }, kind }: &Literal) -> Self {
        Span { text: &text[*start..*end], start: *start, kind: *kind }
    }

    fn is_block(&self) -> bool {
        matches!(self.kind, Kind::Block | Kind::Fenced)
    }

    /// Whether a longer literal that contains this one means something else.
    fn is_exact(&self) -> bool {
        matches!(self.kind, Kind::Number | Kind::Path | Kind::Url)
    }

    /// The part that must not change. Backticks and quotation marks are punctuation.
    fn content(&self) -> &'a str {
        match self.kind {
            Kind::Code => self.text.trim_matches('`').trim(),
            Kind::Quote => quote::content(self.text),
            _ => self.text,
        }
    }

    /// Equal for spellings that a faithful rewrite may swap, such as "5秒" and "5 秒" or "k8s" and "K8s".
    fn key(&self) -> Cow<'a, str> {
        match self.kind {
            Kind::Number => number::canonical(self.text),
            Kind::Identifier if regex!(r"^(?:[KM][1-8]s?|S3|EC2|H5)$").is_match(self.text) => {
                self.text.to_lowercase().into()
            }
            _ => self.content().into(),
        }
    }

    /// A block must still start a line, unless it is a single one with no indent to lose.
    fn needle(&self) -> Cow<'a, str> {
        let starts_line = self.kind == Kind::Block && (self.text.contains('\n') || self.text.starts_with([' ', '\t']));
        if starts_line { format!("\n{}", self.text).into() } else { self.content().into() }
    }
}
