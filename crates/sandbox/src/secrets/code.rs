//! Tells a value that is code, and so only says where a secret is, from one that is data.

use std::sync::LazyLock;

use regex::bytes::Regex;

use super::has_digit;
use super::shapes::ascii;

/// Names of types and variables that have digits in them.
static TECHNICAL: LazyLock<Regex> = LazyLock::new(|| {
    ascii(r"(?i)int\d|base\d\d|b64|sha\d|utf\d|md5|25519|oauth\d|argon2|x509|^[a-z]+(?:_[a-z]+)+\d?$")
});
/// The last word of a type or a variable that holds a secret, as in `SecretStr` and `new_password`.
static HOLDER: LazyLock<Regex> = LazyLock::new(|| {
    ascii(
        r"(?x) [a-z] (?: Pass(?:word|phrase)? | Pwd | Secret | Token | Key | Hash | Credentials?
            | Str(?:ing)? | Bytes | Array | Buffer | Sequence | Text | Type | Value | Field | Input | Control | Schema ) $
            | _ (?: pass(?:word|phrase)? | pwd | secret | token | key | hash ) $",
    )
});

/// `config.db.password` or `Token::Name`. Some providers' keys have dots too.
pub fn is_member(value: &str) -> bool {
    let is_name = |part: &str| is_identifier(part) && !(part.len() >= 16 && is_random(part));
    value.contains("::") || value.contains('.') && value.split(['.', '?', '!']).all(is_name)
}

/// `getenv(…` or `tokens[…`, or a name that closes a call.
pub fn is_call(value: &str) -> bool {
    value
        .split_once(['(', '[', '{', '<', ')', ']'])
        .is_some_and(|(name, _)| is_member(name) || is_identifier(name) && !has_telling_digit(name))
}

pub fn is_variable(value: &str) -> bool {
    value.contains('_') && value.chars().all(|c| c.is_ascii_uppercase() || c == '_')
}

pub fn is_holder(value: &str) -> bool {
    is_identifier(value) && !has_digit(value) && HOLDER.is_match(value.as_bytes())
}

/// `password2`.
pub fn is_numbered(value: &str) -> bool {
    value.strip_suffix(|c: char| c.is_ascii_digit()).is_some_and(|word| is_identifier(word) && !has_digit(word))
}

pub fn has_telling_digit(value: &str) -> bool {
    has_digit(value) && !TECHNICAL.is_match(value.as_bytes())
}

/// Whether it switches between capitals, small letters and digits more often than words do.
pub fn is_random(value: &str) -> bool {
    let is_switch = |pair: &&[u8]| {
        pair.iter().all(u8::is_ascii_alphanumeric)
            && (pair[0].is_ascii_digit() != pair[1].is_ascii_digit()
                || pair[0].is_ascii_lowercase() && pair[1].is_ascii_uppercase())
    };
    let switches = value.as_bytes().windows(2).filter(is_switch).count();
    switches >= 10 || switches * 3 >= value.len()
}

fn is_identifier(part: &str) -> bool {
    !part.starts_with(|c: char| c.is_ascii_digit()) && part.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
}
