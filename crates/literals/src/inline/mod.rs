//! Literals within a line of prose.

mod command;
mod error;
pub mod number;
mod path;
pub mod quote;
mod token;

use std::ops::Range;

use crate::text::{self, is_cjk, is_function_word, marker_len, regex, run_len};
use crate::{Kind, Literal};
pub use command::is_command;

/// The literals in `range`, which holds no block.
pub fn find(text: &str, range: Range<usize>) -> Vec<Literal> {
    let mut literals = Vec::new();
    for line in text::lines(text, range) {
        let found = in_line(&text[line.clone()]);
        let start = line.start;

        literals.extend(
            found
                .into_iter()
                .map(|Literal { range, kind }| Literal { range: start + range.start..start + range.end, kind }),
        );
    }
    literals
}

/// A position in a line.
#[derive(Clone, Copy)]
struct Cursor<'a> {
    before: &'a str,
    rest: &'a str,
}

impl Cursor<'_> {
    /// Whether Chinese text stands on either side of the next `len` bytes. There, the script marks a literal's edge.
    fn borders_chinese(self, len: usize) -> bool {
        let chinese = |c| is_cjk(c) || "，。：；？！、（）".contains(c);
        self.before.trim_end_matches(' ').ends_with(chinese)
            || self.rest[len..].trim_start_matches(' ').starts_with(chinese)
    }
}

fn in_line(line: &str) -> Vec<Literal> {
    let enumerators = number::enumerators(line);
    let mut literals = Vec::new();
    let mut quotes = quote::Scanner::default();
    let mut at = marker_len(line);
    while let Some(c) = line[at..].chars().next() {
        let cursor = Cursor { before: &line[..at], rest: &line[at..] };
        if c.is_whitespace() {
            at += c.len_utf8();
        } else if let Ok(index) = enumerators.binary_search_by_key(&at, |range| range.start) {
            at += enumerators[index].len();
        } else if is_cjk(c) {
            let len = run_len(cursor.rest, is_cjk);
            match path::with_chinese_start(cursor, len) {
                Some(range) => {
                    literals.push(Literal { range: at + range.start..at + range.end, kind: Kind::Path });
                    at += range.end;
                }
                None => at += len,
            }
        } else if let Some((len, kind)) = quotes.at(cursor).or_else(|| phrase(cursor)) {
            literals.push(Literal { range: at..at + len, kind });
            at += len;
        } else {
            at += token::scan(cursor, &mut literals).max(c.len_utf8());
        }
    }
    literals
}

/// A literal that may run over several tokens.
fn phrase(cursor: Cursor) -> Option<(usize, Kind)> {
    if cursor.before.ends_with(|c: char| c.is_ascii_alphanumeric()) {
        return None;
    }
    let near = Cursor { rest: within_reach(cursor.rest), ..cursor };
    (url(cursor.rest).map(|len| (len, Kind::Url)))
        .or_else(|| error::at(near).map(|len| (len, Kind::Error)))
        .or_else(|| command::at(near).map(|len| (len, Kind::Command)))
        .or_else(|| path::rooted(near).map(|len| (len, Kind::Path)))
}

/// Patterns that are tried at every word look only this far, so that an endless line costs no more than short ones.
fn within_reach(rest: &str) -> &str {
    &rest[..rest.floor_char_boundary(500)]
}

fn url(rest: &str) -> Option<usize> {
    const LONGEST: usize = 8192;
    // Chinese belongs to the address where it is a whole segment or a query value with more to follow.
    let found = regex!(
        r#"^(?: [A-Za-z][A-Za-z0-9+]{1,15}:// | www\. | localhost: [0-9] | git@ )
            (?: [/=] \p{Han}+ [/&.\#] [A-Za-z0-9] | [!-~&&[^<>"`]] )*"#
    )
    .find(&rest[..rest.floor_char_boundary(LONGEST)])?
    .as_str();
    let mut depth = 0;
    let unmatched = found.find(|c| {
        depth += i32::from(matches!(c, '(' | '[')) - i32::from(matches!(c, ')' | ']'));
        depth < 0
    });
    let address =
        found[..unmatched.unwrap_or(found.len())].trim_end_matches(['.', ',', ';', ':', '!', '?', '\'', '*', '(']);
    // A sentence may follow without a space.
    let address = match address.rsplit_once('.') {
        Some((head, word)) if word.starts_with(char::is_uppercase) && is_function_word(word) => head,
        _ => address,
    };
    let name = if address.ends_with(['/', '=']) { path::last_chinese_name(&rest[address.len()..]) } else { 0 };
    Some(address.len() + name)
}
