//! Splits off one run of text without spaces and decides whether it is a word or a literal.

use super::{Cursor, number, path, within_reach};
use crate::text::{has_cjk, is_function_word, is_one_of, is_word_char, regex, run_len};
use crate::{Kind, Literal};

/// Adds the literals of the token that starts here and returns how many bytes were read.
pub(super) fn scan(cursor: Cursor, literals: &mut Vec<Literal>) -> usize {
    let Cursor { before, rest } = cursor;
    let len = token_len(cursor);
    if len == 0 {
        return 0;
    }
    if let Some(scheme) = rest[..len].rfind("http").filter(|&at| at > 0 && rest[len..].starts_with("://")) {
        return scheme;
    }
    if is_emphasis(cursor, len) {
        return len;
    }
    let start = before.len();
    if let Some(len) = comparison_len(rest, len) {
        literals.push(Literal { range: start..start + len, kind: Kind::Identifier });
        return len;
    }
    let known = literals.len();
    classify(&rest[..len], start, cursor.borders_chinese(len), literals);
    match literals[known..].last_mut() {
        Some(Literal { range, kind: Kind::Number }) if rest[..range.end - start].ends_with(char::is_numeric) => {
            range.end += number::unit_len(&rest[range.end - start..]);
            len.max(range.end - start)
        }
        _ => len,
    }
}

/// Whether the token is the first or last word of `_some italics_`.
fn is_emphasis(Cursor { before, rest }: Cursor, len: usize) -> bool {
    regex!(r"^_[A-Za-z]+(?:\ [^_]*)?_(?:[^\w]|$)").is_match(rest)
        || (rest[..len].find('_') == Some(len - 1) && regex!(r"(?:^|\s)_[A-Za-z]+\ [^_]*$").is_match(before))
}

fn token_len(Cursor { before, rest }: Cursor) -> usize {
    let mut len = 0;
    if !rest.starts_with(is_word_char) {
        // These symbols open a token only at the start of a word.
        if before.ends_with(|c| is_word_char(c) || matches!(c, '.' | '-' | ')' | '!'))
            && !rest.starts_with(['⟦', '$', '{'])
        {
            return 0;
        }
        let enclosed = regex!(
            r"^(?: ⟦[0-9]*⟧? | \$\{[!-|]+\} | \{\{\ ?[!-z|]+\ ?\}\} | \{[!-z]*\} | %[A-Z_]+%
                 | </?[A-Za-z][A-Za-z0-9_-]*\ ?/?> | \#[0-9a-fA-F]{6}(?-u:\b) )"
        );
        let prefix = regex!(r"^(?: --? | [−$@%.¥￥€£] | \*\. )[A-Za-z0-9_]");
        len = match (enclosed.find(within_reach(rest)), prefix.find(rest)) {
            (Some(found), _) => found.end(),
            (None, Some(found)) if !(rest.starts_with('.') && ends_sentence(before, &rest[1..])) => found.end(),
            _ if rest.starts_with('{') => {
                return group_len(rest).filter(|&len| rest[..len].contains([':', ','])).unwrap_or(0);
            }
            _ => return 0,
        };
    }
    loop {
        len += run_len(&rest[len..], is_word_char);
        match joint_len(&rest[..len], &rest[len..]) {
            0 => return len,
            joint => len += joint,
        }
    }
}

/// Whether a dot before `after` is a full stop with the space left out.
fn ends_sentence(before: &str, after: &str) -> bool {
    let word = &after[..run_len(after, is_word_char)];
    !before.is_empty()
        && !before.ends_with(' ')
        && word.len() > 1
        && is_function_word(word)
        && !after[word.len()..].starts_with(['(', '.'])
}

/// The length of the punctuation at the start of `after` that keeps `token` going.
fn joint_len(token: &str, after: &str) -> usize {
    let mut chars = after.chars();
    let Some(c) = chars.next() else { return 0 };
    let next = chars.as_str();
    let digit_follows = next.starts_with(|c: char| c.is_ascii_digit());
    let word = &token[token.trim_end_matches(is_word_char).len()..];
    let joins = match c {
        '.' => {
            (next.starts_with(is_word_char) && !ends_sentence(token, next))
                || (next.starts_with('*') && !next.starts_with("**"))
        }
        '-' | '@' | '\\' => next.starts_with(is_word_char),
        '+' => digit_follows && word.ends_with(['e', 'E']),
        '/' => !token.ends_with('/') && !next.starts_with('/'),
        '*' => {
            token.ends_with(['/', '_', '*']) && !(next.starts_with('*') && token.ends_with('_'))
                || next.starts_with(is_word_char)
        }
        ',' => {
            word.ends_with(|c: char| c.is_ascii_digit())
                && run_len(next, |c| c.is_ascii_digit()) == 3
                && word.len() <= 3
        }
        ':' if next.starts_with(':') => {
            return if next[1..].starts_with(|c| is_word_char(c) || c == '<') { 2 } else { 0 };
        }
        ':' => digit_follows && (word.len() < token.len() || word.ends_with(|c: char| c.is_ascii_digit())),
        '!' if next.starts_with(['(', '[']) => true,
        '=' | '!' | '>' | '<' if after.starts_with('=') || next.starts_with('=') => {
            let value = regex!(r#"^[!<>]?={1,3}(?: "[^"]*" | '[^']*' | [-./~$]*[A-Za-z0-9_] )"#);
            return value.find(after).map(|found| found.end()).or_else(|| Some(1 + group_len(next)?)).unwrap_or(0);
        }
        '(' | '[' | '{' | '<' => {
            return group_len(after).filter(|&len| is_argument_list(word, &after[1..len - 1])).unwrap_or(0);
        }
        _ => false,
    };
    usize::from(joins)
}

/// The length of the bracketed group that `text` starts with.
fn group_len(text: &str) -> Option<usize> {
    let (open, close) = [(b'(', b')'), (b'[', b']'), (b'{', b'}'), (b'<', b'>')]
        .into_iter()
        .find(|pair| text.as_bytes().first() == Some(&pair.0))?;
    let mut depth = 0;
    let last = within_reach(text).bytes().position(|byte| {
        depth += i32::from(byte == open) - i32::from(byte == close);
        depth == 0
    })?;
    Some(last + 1)
}

/// Tells `max(a, b)` from "file(s)" and "the cache(which is cold)".
fn is_argument_list(callee: &str, inside: &str) -> bool {
    if inside.contains(['"', '\'', '=']) && !inside.contains("'s ") && !inside.contains("'t ") {
        return true;
    }
    let is_remark = has_cjk(inside) || regex!(r"^(?:[A-Za-z.']+,?\ )*[A-Za-z.']+\ [A-Za-z0-9]").is_match(inside);
    let is_callable = !is_product(callee) && !callee.starts_with(|c: char| c.is_ascii_digit());
    is_callable && !is_remark && !matches!(inside, "s" | "es")
}

/// The length of `left == right` or `name = value`, where `left` bytes are the first operand.
fn comparison_len(rest: &str, left: usize) -> Option<usize> {
    let operator = regex!(r"^\ (?:[=!]==?|[<>+-]?=)\ ").find(&rest[left..])?;
    let start = left + operator.end();
    let quoted = regex!(r#"^(?:"[^"]*"|'[^']*')"#).find(&rest[start..]).map(|found| found.end());
    let len = quoted
        .or_else(|| group_len(&rest[start..]))
        .unwrap_or_else(|| token_len(Cursor { before: "", rest: &rest[start..] }));
    let is_word = |operand: &str| {
        operand.len() > 1
            && operand.chars().all(|c| c.is_ascii_lowercase())
            && !is_one_of!(operand, "true false null nil")
    };
    let is_prose = operator.as_str() == " = " && is_word(&rest[..left]) && is_word(&rest[start..start + len]);
    (len > 0 && !is_prose).then_some(start + len)
}

/// Adds `token`, or those of its parts that are literals: "`min()`/`max()`", "`user_id`-based", "3-5".
fn classify(token: &str, start: usize, in_chinese: bool, literals: &mut Vec<Literal>) {
    let mut push = |range: std::ops::Range<usize>, kind| {
        literals.push(Literal { range: start + range.start..start + range.end, kind })
    };
    if token.chars().all(|c| c.is_ascii_lowercase()) || is_product(token) || is_abbreviation(token) {
        return;
    }
    if let Some(found) = regex!(r"^([A-Za-z]+)-?([0-9][0-9.]*)$").captures(token).filter(|found| is_product(&found[1]))
    {
        return push(token.len() - found[2].len()..token.len(), Kind::Number);
    }
    if let Some(found) =
        regex!(r"^([0-9][0-9.]*)[a-z]{4,}$").captures(token).filter(|_| token.contains(|c| matches!(c, 'g'..='z')))
    {
        return push(0..found[1].len(), Kind::Number);
    }
    if regex!(NUMBER).is_match(token) {
        return push(0..token.len(), Kind::Number);
    }
    if path::is_path(token) {
        return push(0..token.len(), Kind::Path);
    }
    match separator(token, in_chinese) {
        Some(separator) => {
            let mut start = start;
            for part in token.split(separator) {
                classify(part, start, in_chinese, literals);
                start += part.len() + 1;
            }
        }
        None if is_identifier(token) => push(0..token.len(), Kind::Identifier),
        None => {}
    }
}

/// The character that joins the parts of `token` as prose does, if any.
fn separator(token: &str, in_chinese: bool) -> Option<char> {
    if token.starts_with('-') || token.replace("()", "").contains(['=', '(', '[', '{', '<', '@']) {
        return None;
    }
    if token.contains('/') {
        return Some('/');
    }
    let is_compound =
        regex!(r"^(?: [0-9][0-9.]*-[0-9][0-9.]*[A-Za-z]* | [0-9][0-9.]*(?:-[a-z]+)+ | [a-z]+-[0-9][0-9.]* )$")
            .is_match(token);
    let is_name = token.contains(|c: char| c.is_ascii_digit())
        || (in_chinese && token.starts_with(|c: char| c.is_ascii_lowercase()));
    (token.contains('-') && (is_compound || !is_name)).then_some('-')
}

fn is_identifier(token: &str) -> bool {
    let is_marked = token.contains(|c: char| !c.is_alphabetic()) && token.contains(|c| c != '_');
    let is_camel_case = regex!("[a-z][A-Z] | [A-Z]{3}[a-z]{2}").is_match(token);
    let system_constant = regex!(
        "^(?: E(?:NO(?:ENT|MEM|SPC|T[A-Z]+)|CONN[A-Z]+|ADDR[A-Z]+|ACCES|PERM|PIPE|EXIST|INVAL|TIMEDOUT)
            | SIG(?:INT|TERM|KILL|SEGV|HUP|ABRT|PIPE) )$"
    );
    is_marked || is_camel_case || system_constant.is_match(token)
}

fn is_abbreviation(token: &str) -> bool {
    is_one_of!(
        &token.to_ascii_lowercase(),
        "e.g i.e a.m p.m p.s u.s u.k a.k.a w.r.t ph.d phd o.k 1st 2nd 3rd e-mail wi-fi"
    )
}

/// Names whose spelling a rewrite may correct, as in "nodejs" to "Node.js" or "python3" to "Python 3".
fn is_product(word: &str) -> bool {
    is_one_of!(
        &word.to_ascii_lowercase(),
        "android angular centos chatgpt css debian deepseek django es fastapi github gitlab gpt graphql grpc html http
         ios ipad iphone ipv java javascript jdk jquery latex linkedin macbook macos mariadb mongodb mysql next.js
         node node.js nosql numpy oauth openai php postgresql powershell pycharm pypi python pytorch react scipy
         sqlite tensorflow tls typescript ubuntu utf vscode vue vue.js websocket wechat wifi win windows youtube"
    )
}

const NUMBER: &str = r"^[-−]?[$¥￥€£]?(?:
      v?\.?[0-9]+(?:[.,:/][0-9]+)* (?:[eE][-+]?[0-9]+|\.x|[A-Za-zµμ]{1,4}(?:/[a-z]{1,3})?)?
    | v?[0-9]+(?:\.[0-9]+){2}-[A-Za-z0-9.]+ | [0-9]+(?:-[0-9]+){2,} | 0x[0-9A-Fa-f]+
)$";
