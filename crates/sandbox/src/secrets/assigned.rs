//! Secrets that are known by the name they are assigned to.
//!
//! Code is full of `token = next_token` and `key: "name"`. Masking those would hide what a reader needs, so a value
//! counts only if it is a literal, and the vaguer the name, the more the value must look like a secret.

use std::iter;
use std::ops::Range;
use std::sync::LazyLock;

use regex::bytes::Regex;

use super::shapes::ascii;
use super::{code, has_digit, is_placeholder};

/// The end of a name.
const NAME: &str = "(?i: pass(?:word|wd|phrase) | _pass | pwd | secret | token | key )";
/// What may follow it, as in `SECRET_KEY_BASE` and `API_KEY_2`.
const QUALIFIER: &str = r"(?: [_-] (?i: base | prod(?:uction)? | staging | live | old | new | \d ) )";

/// The end of a name, whatever closes it, perhaps a type, and an operator.
static ASSIGNMENT: LazyLock<Regex> = LazyLock::new(|| {
    let operator = r#"[\\"'`*\]]{0,3} [\x20\t]*
        (?: :[\x20\t]*(?:&(?:'static\x20)?)?(?i:str|string)\??[\x20\t]*= | := | => | ={1,3} | : | ： | ＝ | 是 )
        [\x20\t]*"#;
    ascii(&format!("(?x) (?: {NAME} {QUALIFIER}? | 密码 | 密钥 | 口令 | 令牌 ) {operator}"))
});
static QUALIFIED: LazyLock<Regex> = LazyLock::new(|| ascii(&format!("(?x) {QUALIFIER} $")));
/// A name and a value with no operator between them: an XML element, and a call that sets a constant.
static PAIRS: LazyLock<[Regex; 2]> = LazyLock::new(|| {
    let name = format!(r"( [\w.:-]* {NAME} {QUALIFIER}? )");
    let setter = "(?: define | [Ss]etenv | set_var | setProperty | setdefault )";
    [
        ascii(&format!(r"(?x) < {name} > \s* ( [^<\s] [^<\r\n]* ) \s* </")),
        ascii(&format!(r#"(?x) {setter} \( \s* ["'] {name} ["'] \s* , \s* (?: '([^'\n]+)' | "([^"\n]+)" )"#)),
    ]
});
/// What holds words about a field, as in `errors.password`.
static MESSAGES: LazyLock<Regex> =
    LazyLock::new(|| ascii(r#"(?i)(?:err(?:or)?|message|msg|label|hint|warning)s?(?:\.|\[["'])\w*$"#));

const QUOTES: [(&str, &str); 6] = [("\"", "\""), ("'", "'"), ("`", "`"), ("\\\"", "\\\""), ("“", "”"), ("「", "」")];
const SECRET_KEYS: [&str; 10] =
    ["api", "app", "access", "secret", "private", "auth", "signing", "encryption", "master", "license"];
const MAX_NAME_BYTES: usize = 64;
const MAX_WORD_BYTES: usize = 256;
const MAX_QUOTED_BYTES: usize = 4_096;

pub fn find(text: &str) -> impl Iterator<Item = Range<usize>> {
    let pairs = PAIRS.iter().flat_map(|pair| pair.captures_iter(text.as_bytes())).filter_map(|found| {
        let value = found.get(2).or(found.get(3))?.range();
        is_secret(&text[found.get(1)?.range()], &text[value.clone()]).then_some(value)
    });
    after_operators(text).chain(pairs)
}

fn after_operators(text: &str) -> impl Iterator<Item = Range<usize>> {
    let mut from = 0;
    iter::from_fn(move || {
        loop {
            let found = ASSIGNMENT.find_at(text.as_bytes(), from)?;
            let (name, operator) = name_and_operator(text, found.range());
            let rest = &text[found.end()..];
            // A quoted value that is no secret may hold another assignment.
            from = found.end();
            let value = match quoted(rest).or_else(|| punctuated(name, operator, rest)) {
                Some(value) if rest.starts_with('`') && is_code_span(&rest[value.clone()]) => continue,
                Some(value) if rest[value.clone()].contains(' ') && is_in_messages(text, found.start()) => continue,
                Some(value) => value,
                None => {
                    let (value, after) = rest.split_at(rest.find(ends_bare_value).unwrap_or(rest.len()));
                    let value = value.trim_end_matches(['.', ':']);
                    from += value.len();
                    if !is_literal(name, operator, value, after) {
                        continue;
                    }
                    0..value.len()
                }
            };
            if is_secret(name, &rest[value.clone()]) {
                return Some(found.end() + value.start..found.end() + value.end);
            }
        }
    })
}

fn name_and_operator(text: &str, found: Range<usize>) -> (&str, &str) {
    let in_name = |byte: &u8| byte.is_ascii_alphanumeric() || b"_-".contains(byte);
    let before = text[..found.start].bytes().rev().take(MAX_NAME_BYTES).take_while(in_name).count();
    let within = text[found.clone()].bytes().take_while(in_name).count();
    (&text[found.start - before..found.start + within], &text[found.start + within..found.end])
}

fn quoted(rest: &str) -> Option<Range<usize>> {
    let unprefixed = rest.strip_prefix(['b', 'r', 'u', '@']).unwrap_or(rest);
    let (inside, close) = QUOTES.iter().find_map(|(open, close)| Some((unprefixed.strip_prefix(open)?, close)))?;
    // In `"password: " + name`, the quote closes a string.
    if inside.starts_with([' ', ',', '.', ';', ')', ']', '}', '+']) {
        return None;
    }
    let start = rest.len() - inside.len();
    let length = inside[..inside.floor_char_boundary(MAX_QUOTED_BYTES)].find(close)?;
    (!inside[..length].contains('\n')).then_some(start..start + length)
}

/// A bare value with marks in it that would end one in code, as in `PASSWORD=a&b`.
fn punctuated(name: &str, operator: &str, rest: &str) -> Option<Range<usize>> {
    let rest = &rest[..rest.floor_char_boundary(MAX_WORD_BYTES)];
    let word = rest.split(|c: char| !c.is_ascii_graphic() || "\"'`\\".contains(c)).next()?.split("&&").next()?;
    let word = word.trim_end_matches(['.', ':', ';', ',', ')', ']', '}']);
    let is_code = word.starts_with(['$', '&']) || code::is_call(word) || word.trim_end_matches('=').contains('=');
    let is_data = is_in_environment(name, operator) || code::is_random(word);
    (word.contains(ends_bare_value) && is_data && !is_code).then_some(0..word.len())
}

/// In Markdown, backticks hold code as often as they hold a value.
fn is_code_span(value: &str) -> bool {
    code::is_member(value) || code::is_holder(value) || code::is_call(value) && value.ends_with([')', ']'])
}

fn is_in_messages(text: &str, at: usize) -> bool {
    MESSAGES.is_match(&text.as_bytes()[at.saturating_sub(MAX_NAME_BYTES)..at])
}

fn is_in_environment(name: &str, operator: &str) -> bool {
    operator == "=" && !name.contains(char::is_lowercase)
}

fn ends_bare_value(c: char) -> bool {
    !c.is_ascii_graphic() || "\"'`,;&|\\(){}[]<>".contains(c)
}

/// Whether a value without quotes is data, as in YAML or a shell, rather than an expression.
fn is_literal(name: &str, operator: &str, value: &str, after: &str) -> bool {
    let is_spaced = operator.contains('=') && operator.starts_with(' ') && operator.ends_with(' ');
    if code::is_member(value)
        || is_spaced && code::is_numbered(value)
        || value.starts_with(['*', '!', ':'])
        || after.starts_with(['(', '[', '<', '{', '>'])
    {
        return false;
    }
    let in_environment = is_in_environment(name, operator) && !after.starts_with([',', ')']);
    let in_configuration = (operator == "=" || operator.ends_with(": "))
        && after.trim_start_matches([' ', '\r']).chars().next().is_none_or(|next| matches!(next, '\n' | '#'))
        && (value.chars().all(|c| c.is_ascii_lowercase() || c == '-') || is_passphrase(name, value));
    in_environment
        || in_configuration
        || value.contains(['@', '#', '%', '^'])
        || code::has_telling_digit(value)
        || value.len() >= 16 && code::is_random(value)
}

/// Capitalised words, which people choose as passwords, unless they name a type.
fn is_passphrase(name: &str, value: &str) -> bool {
    let name = name.to_ascii_lowercase();
    ["pass", "pwd", "secret"].iter().any(|word| name.contains(word))
        && value.starts_with(char::is_uppercase)
        && value.matches(char::is_uppercase).count() > 1
        && value.chars().all(|c| c.is_ascii_alphabetic() || "_-".contains(c))
        && !code::is_holder(value)
}

fn is_secret(name: &str, value: &str) -> bool {
    if is_placeholder(value) || is_reference(value) {
        return false;
    }
    let letters = |text: &str| text.replace(['_', '-'], "").to_ascii_lowercase();
    if letters(name).ends_with(&letters(value)) {
        return false;
    }
    let name = letters(&name[..QUALIFIED.find(name.as_bytes()).map_or(name.len(), |qualifier| qualifier.start())]);
    let is_words = value.chars().all(|c| c.is_ascii_alphabetic() || "_-. ".contains(c));
    match name.strip_suffix("key") {
        Some(kind) if !SECRET_KEYS.iter().any(|secret| kind.ends_with(secret)) => {
            let is_random = |run: &str| run.len() >= 12 && has_digit(run) && run.contains(char::is_alphabetic);
            !kind.ends_with("public") && value.split(|c: char| !c.is_ascii_alphanumeric()).any(is_random)
        }
        // Parsers have tokens too.
        _ if name == "token" => !is_words || value.len() >= 16,
        _ => true,
    }
}

/// Whether a value says where the secret is, or is a label or a pattern for it.
fn is_reference(value: &str) -> bool {
    const COMPLAINTS: [&str; 8] = ["too", "must", "should", "not", "cannot", "invalid", "missing", "wrong"];
    let is_path =
        value.trim_start_matches(['.', '~']).starts_with('/') && value.matches(char::is_uppercase).count() < 4;
    let is_sentence = value.contains(' ')
        && (value.starts_with(char::is_uppercase)
            || value.contains("password")
            || value.split(' ').any(|word| COMPLAINTS.contains(&word)));
    let is_url_or_pattern = ["://", "(?:", "\\w"].iter().any(|mark| value.contains(mark));
    code::is_variable(value) || is_path || is_sentence || is_url_or_pattern || value.chars().any(|c| c >= '\u{2e80}')
}
