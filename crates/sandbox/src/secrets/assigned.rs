//! Secrets that are known by the name they are assigned to.
//!
//! Code is full of `token = next_token` and `key: "name"`. Masking those would hide what a reader needs, so a value
//! counts only if it is a literal, and the vaguer the name, the more the value must look like a secret.

use std::iter;
use std::ops::Range;
use std::sync::LazyLock;

use regex::bytes::Regex;

use super::shapes::ascii;
use super::{has_digit, is_placeholder};

/// The end of a name, whatever closes it, perhaps a type, and an operator.
static ASSIGNMENT: LazyLock<Regex> = LazyLock::new(|| {
    ascii(
        r#"(?x) (?: (?i: pass(?:word|wd|phrase) | _pass | pwd | secret | token | key ) | 密码 | 密钥 | 口令 | 令牌 )
            [\\"'`*\]]{0,3} [\x20\t]*
            (?: :[\x20\t]*(?:&(?:'static\x20)?)?(?i:str|string)\??[\x20\t]*= | := | => | ={1,3} | : | ： | ＝ | 是 )
            [\x20\t]*"#,
    )
});
/// Names of types and variables that have digits in them.
static TECHNICAL: LazyLock<Regex> = LazyLock::new(|| {
    ascii(r"(?i)int\d|base\d\d|b64|sha\d|utf\d|md5|25519|oauth\d|argon2|x509|^[a-z]+(?:_[a-z]+)+\d?$")
});

const QUOTES: [(&str, &str); 6] = [("\"", "\""), ("'", "'"), ("`", "`"), ("\\\"", "\\\""), ("“", "”"), ("「", "」")];
const SECRET_KEYS: [&str; 10] =
    ["api", "app", "access", "secret", "private", "auth", "signing", "encryption", "master", "license"];
const MAX_NAME_BYTES: usize = 64;
const MAX_QUOTED_BYTES: usize = 4_096;

pub fn find(text: &str) -> impl Iterator<Item = Range<usize>> {
    let mut from = 0;
    iter::from_fn(move || {
        loop {
            let found = ASSIGNMENT.find_at(text.as_bytes(), from)?;
            let (name, operator) = name_and_operator(text, found.range());
            let rest = &text[found.end()..];
            // A quoted value that is no secret may hold another assignment.
            from = found.end();
            let value = match quoted(rest) {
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

fn ends_bare_value(c: char) -> bool {
    !c.is_ascii_graphic() || "\"'`,;&|\\(){}[]<>".contains(c)
}

/// Whether a value without quotes is data, as in YAML or a shell, rather than an expression.
fn is_literal(name: &str, operator: &str, value: &str, after: &str) -> bool {
    let is_identifier = |part: &str| {
        !part.starts_with(|c: char| c.is_ascii_digit()) && part.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
    };
    let is_member = value.contains("::") || value.contains('.') && value.split(['.', '?', '!']).all(is_identifier);
    if is_member || value.starts_with(['*', '!', ':']) || after.starts_with(['(', '[', '<', '{', '>']) {
        return false;
    }
    let in_environment = operator == "=" && !name.contains(char::is_lowercase) && !after.starts_with([',', ')']);
    let in_configuration = (operator == "=" || operator.ends_with(": "))
        && after.trim_start_matches([' ', '\r']).chars().next().is_none_or(|next| matches!(next, '\n' | '#'))
        && value.chars().all(|c| c.is_ascii_lowercase() || c == '-');
    in_environment
        || in_configuration
        || value.contains(['@', '#', '%', '^'])
        || has_digit(value) && !TECHNICAL.is_match(value.as_bytes())
}

fn is_secret(name: &str, value: &str) -> bool {
    if is_placeholder(value) || is_reference(value) {
        return false;
    }
    let letters = |text: &str| text.replace(['_', '-'], "").to_ascii_lowercase();
    let name = letters(name);
    if name.ends_with(&letters(value)) {
        return false;
    }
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
    let is_variable = value.contains('_') && value.chars().all(|c| c.is_ascii_uppercase() || c == '_');
    let is_path =
        value.trim_start_matches(['.', '~']).starts_with('/') && value.matches(char::is_uppercase).count() < 4;
    let is_sentence = value.contains(' ') && (value.starts_with(char::is_uppercase) || value.contains("password"));
    let is_url_or_pattern = ["://", "(?:", "\\w"].iter().any(|mark| value.contains(mark));
    is_variable || is_path || is_sentence || is_url_or_pattern || value.chars().any(|c| c >= '\u{2e80}')
}
