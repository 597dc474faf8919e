//! Secrets that are known by their own shape.

use std::ops::Range;
use std::sync::LazyLock;

use regex::bytes::{Regex, RegexBuilder};

use super::{code, has_digit, is_placeholder};

/// A pattern whose one group is the value, and a further test of that value.
type Shape = (&'static str, fn(&str) -> bool);

const SHAPES: [Shape; 7] = [
    (
        r"(?x) (?:\b|\\[nrt]) ( A[KS]IA[0-9A-Z]{16,} | gh[pousr]_[[:alnum:]]{16,} | github_pat_\w{16,}
            | (?:xox[abeprs]|xapp|glpat|GOCSPX)-[\w-]{10,} | AIza[\w-]{20,} | ya29\.[\w-]{20,}
            | npm_[[:alnum:]]{20,} | [rs]k_live_[[:alnum:]]{16,} | eyJ[\w-]{8,}\.eyJ[\w-]{8,}\.[\w-]{8,} )",
        |_| true,
    ),
    // Class names such as `sk-fading-circle` begin the same way.
    (r"(?:\b|\\[nrt])(sk-[\w-]{12,})", |token| has_digit(token) || token.split('-').any(|part| part.len() >= 16)),
    (r#"://[^\s/:@"'`]*:([[:graph:]&&[^/"'`,]]+)@"#, |_| true),
    (
        r"(?xi) [?&] (?: [a-z_-]*(?:token|secret|password|signature|credential|api[_-]?key) | key | pwd | sig | auth )
            = ([\w.~%+/=-]+)",
        |value| has_digit(value) || value.len() >= 16,
    ),
    (r"\b[Bb]earer +([\w.~+/-]{11,}[\w=]=*)", |value| {
        let is_prose = ["auth", "token", "credential"].iter().any(|word| value.to_ascii_lowercase().starts_with(word));
        !code::is_variable(value) && (!is_prose || has_digit(value))
    }),
    (r"\bBasic +([[:alnum:]+/]{10,}[[:alnum:]=]{2,})", |value| {
        value.ends_with('=') || has_digit(value) || value.matches(char::is_uppercase).count() * 4 > value.len()
    }),
    (r"hooks\.slack\.com/services/([\w/]{20,})", |_| true),
];

/// A PEM block is never longer. Past this, the closing line belongs to something else.
const MAX_KEY_BYTES: usize = 16 << 10;

static PATTERNS: LazyLock<[Regex; SHAPES.len()]> = LazyLock::new(|| SHAPES.map(|(pattern, _)| ascii(pattern)));
static KEY_HEADER: LazyLock<Regex> = LazyLock::new(|| ascii("-----BEGIN [A-Z0-9 ]*PRIVATE KEY(?: BLOCK)?-----"));
/// Lines of base64, with room between them for quotes, indents and line numbers.
static KEY_BODY: LazyLock<Regex> = LazyLock::new(|| {
    ascii(r"^(?:[[:^alpha:]]|\\[nr]){0,32}?([[:alnum:]+/]{32,}(?:[[:^alpha:]]{1,16}[[:alnum:]+/]{16,})*=*)")
});

pub fn find(text: &str) -> impl Iterator<Item = Range<usize>> {
    let shaped = PATTERNS.iter().zip(SHAPES).flat_map(move |(pattern, (_, is_secret))| {
        let values = pattern.captures_iter(text.as_bytes()).filter_map(|found| Some(found.get(1)?.range()));
        values.filter(move |value| !is_placeholder(&text[value.clone()]) && is_secret(&text[value.clone()]))
    });
    shaped.chain(KEY_HEADER.find_iter(text.as_bytes()).filter_map(|header| private_key(text, header.end())))
}

/// The body of the key whose header ends at `start`. Code that only names the header has none.
fn private_key(text: &str, start: usize) -> Option<Range<usize>> {
    let rest = &text[start..];
    let (block, after) = rest.split_at(rest.find("-----").unwrap_or(rest.len()));
    let encoded = KEY_BODY.captures(block.as_bytes()).and_then(|found| found.get(1));
    let is_closed = after.starts_with("-----END") && block.len() <= MAX_KEY_BYTES;
    let is_on_its_own_lines = ["\n", "\r", "\\n", "\\r"].iter().any(|line_break| block.starts_with(line_break));
    if is_closed && (encoded.is_some() || is_on_its_own_lines && !is_placeholder(block.trim())) {
        return Some(start + block.len() - block.trim_start().len()..start + block.trim_end().len());
    }
    encoded.map(|encoded| start + encoded.start()..start + encoded.end())
}

/// Unicode classes would cost most of the speed, and no secret here needs them.
pub fn ascii(pattern: &str) -> Regex {
    RegexBuilder::new(pattern).unicode(false).build().expect("the pattern is valid")
}
