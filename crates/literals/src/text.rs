//! Facts about characters, words and lines that the other modules share.

use std::ops::Range;

/// A regular expression that is compiled on first use.
macro_rules! regex {
    ($pattern:expr) => {{
        static REGEX: std::sync::LazyLock<regex::Regex> = std::sync::LazyLock::new(|| crate::text::compile($pattern));
        &*REGEX
    }};
}
pub(crate) use regex;

/// Tests whether a word is in a list of words separated by white space.
macro_rules! is_one_of {
    ($word:expr, $list:expr) => {{
        static WORDS: std::sync::LazyLock<std::collections::HashSet<&str>> =
            std::sync::LazyLock::new(|| $list.split_whitespace().collect());
        let word: &str = $word;
        WORDS.contains(word)
    }};
}
pub(crate) use is_one_of;

/// White space in `pattern` is ignored. `\w` and `\d` match ASCII only, or Chinese prose would count as part of a name.
pub fn compile(pattern: &str) -> regex::Regex {
    let pattern = pattern.replace(r"\w", "[[:word:]]").replace(r"\d", "[[:digit:]]");
    regex::Regex::new(&format!("(?x){pattern}")).expect("a valid pattern")
}

pub const BOM: char = '\u{feff}';

/// Each line within `range`, without its line ending or a leading byte order mark.
pub fn lines(text: &str, range: Range<usize>) -> impl Iterator<Item = Range<usize>> {
    let mut next = range.start;
    text[range].split_inclusive('\n').map(move |raw| {
        let line = raw.trim_start_matches(BOM);
        next += raw.len();
        let start = next - line.len();
        start..start + line.trim_end_matches(['\r', '\n']).len()
    })
}

pub fn is_line_start(before: &str) -> bool {
    before.is_empty() || before.ends_with(['\n', BOM])
}

/// Whether only white space is left of the line.
pub fn is_line_end(after: &str) -> bool {
    after.chars().find(|&c| c == '\n' || !c.is_whitespace()).is_none_or(|c| c == '\n')
}

/// Chinese characters, kana and hangul, which join Latin text without a space.
pub fn is_cjk(c: char) -> bool {
    matches!(c, '\u{3040}'..='\u{30ff}' | '\u{3400}'..='\u{9fff}' | '\u{ac00}'..='\u{d7af}' | '\u{f900}'..='\u{faff}'
        | '\u{20000}'..='\u{323af}')
}

pub fn has_cjk(text: &str) -> bool {
    text.chars().any(is_cjk)
}

pub fn is_word_char(c: char) -> bool {
    c == '_' || c.is_ascii_alphanumeric() || (c.is_alphabetic() && !is_cjk(c))
}

/// The length in bytes of the leading characters that pass `test`.
pub fn run_len(text: &str, test: impl Fn(char) -> bool) -> usize {
    text.len() - text.trim_start_matches(test).len()
}

/// The length of the bullet, number or heading mark that opens `line`, with the space around it.
pub fn marker_len(line: &str) -> usize {
    regex!(r"^\s*(?: (?: [-*+•] | \#{2,6} | [0-9]{1,3}[.)] )\s+ | [0-9]{1,3}[、）．]\s* | [(（][0-9]{1,2}[)）]\s* )")
        .find(line)
        .map(|marker| marker.end())
        .or_else(|| Some(regex!(r"^\s*(?:\d[.)]$|\d\d?[.)][^\x00-\x7f])").find(line)?.as_str().rfind(['.', ')'])? + 1))
        .unwrap_or(0)
}

/// Words that hold an English sentence together and seldom name anything.
pub fn is_function_word(word: &str) -> bool {
    is_one_of!(
        &word.to_ascii_lowercase(),
        "a about after again also although always am an and any anyway are aren't as at be because been before being
         but by can can't cannot cant could did didn't didnt do does doesn't doesnt don't dont even every for from had
         has have he here how however i i'd i'll i'm i've if im in instead into is isn't isnt it it's its just like
         maybe me might must my never no not now of on once only or our please pls plz seems she should since so still
         than thanks that that's the their them then there these they this those to too unless until us very via was
         we were what when whenever where whether which while who why will with without won't wont would yet you your"
    )
}
