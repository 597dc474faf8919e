//! Quotations and code in backticks.

use super::Cursor;
use crate::Kind;
use crate::text::{is_word_char, regex, run_len};

pub const PAIRS: [(&str, &str); 7] =
    [("\"", "\""), ("“", "”"), ("「", "」"), ("『", "』"), ("《", "》"), ("'", "'"), ("‘", "’")];

/// Finds the quotations of one line.
#[derive(Default)]
pub(super) struct Scanner {
    /// Closing marks that the rest of the line lacks, so that it is searched for each only once.
    absent: Vec<&'static str>,
}

impl Scanner {
    pub(super) fn at(&mut self, Cursor { before, rest }: Cursor) -> Option<(usize, Kind)> {
        if rest.starts_with('`') {
            if before.ends_with('`')
                || (before.ends_with(is_word_char) && regex!(r"^`(?:s|t|m|re|ll|ve)\s").is_match(rest))
            {
                return None;
            }
            let ticks = "```".get(..run_len(rest, |c| c == '`'))?;
            let whole_run = |inside: &str, after: &str| !inside.ends_with('`') && !after.starts_with('`');
            let len = self.close(rest, ticks, ticks, whole_run)?;
            return Some((len, if ticks.len() == 3 { Kind::Fenced } else { Kind::Code }));
        }
        let &(open, close) = PAIRS.iter().find(|(open, _)| rest.starts_with(open))?;
        let is_single = matches!(open, "'" | "‘");
        // After a word it is an apostrophe or inches; before these it stands for dropped letters.
        if (open == close || is_single) && before.ends_with(is_word_char) {
            return None;
        }
        if is_single && (before.ends_with(['`', ')']) || regex!(r"^.(?:em|til|cause|s|[0-9]0s)[\s,.]").is_match(rest)) {
            return None;
        }
        let closes = |inside: &str, after: &str| {
            !(inside.ends_with('\\') && after.starts_with(is_word_char) || is_single && after.starts_with(is_word_char))
        };
        Some((self.close(rest, open, close, closes)?, Kind::Quote))
    }

    fn close(
        &mut self,
        rest: &str,
        open: &str,
        close: &'static str,
        closes: impl Fn(&str, &str) -> bool,
    ) -> Option<usize> {
        if self.absent.contains(&close) {
            return None;
        }
        let body = &rest[open.len()..];
        let found = body.match_indices(close).find(|&(at, _)| closes(&body[..at], &body[at + close.len()..]));
        if found.is_none() {
            self.absent.push(close);
        }
        found.map(|(at, _)| open.len() + at + close.len())
    }
}

/// What a quotation says, without its marks or the punctuation that may move outside them.
pub fn content(quote: &str) -> &str {
    let mut chars = quote.chars();
    chars.next();
    chars.next_back();
    let inside = chars.as_str();
    let words = inside.trim_end_matches([',', '.', ';', '?', '!', '，', '。', '；', '？', '！']);
    if words.contains(char::is_alphanumeric) { words } else { inside }
}
