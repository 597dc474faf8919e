//! File paths. Nothing marks where a Chinese name meets Chinese prose, so only the certain part of one is protected.

use std::ops::Range;

use super::{Cursor, within_reach};
use crate::text::{is_cjk, is_one_of, regex, run_len};

/// The length of the path that starts here, if it has a root or a Chinese name after its first folder.
pub(super) fn rooted(Cursor { before, rest }: Cursor) -> Option<usize> {
    let root = regex!(r"^(?: [A-Za-z]:[\\/] | (?:~|\.\.?)[\\/] | \\\\ | / )").find(rest).map(|root| root.end());
    let Some(root) = root else {
        let folders = regex!(r"^(?:[A-Za-z0-9_.-]+[/\\])+").find(rest)?.end();
        let len = rest[folders..].starts_with(is_cjk).then(|| tail_end(rest, folders))?;
        return (len > folders && is_path(&rest[..len])).then_some(len);
    };
    let len = tail_end(rest, root);
    // A slash also means "or": 读/写, 前端/API.
    let is_alternative = root == 1
        && match rest[1..].chars().next() {
            Some(c) if is_cjk(c) => before.ends_with(is_cjk) || !rest[1..len].contains(['/', '.']),
            Some(c) => {
                before.ends_with([')', '`', '"', '\'', '/', '<'])
                    || (before.ends_with(is_cjk) && !c.is_ascii_lowercase() && !rest[1..len].contains(['/', '.']))
            }
            None => true,
        };
    ((len > root || root > 1) && !is_alternative).then_some(len)
}

/// The path that starts within the `run` bytes of Chinese here, relative to the cursor.
pub(super) fn with_chinese_start(Cursor { before, rest }: Cursor, run: usize) -> Option<Range<usize>> {
    let rest = &rest[..run + within_reach(&rest[run..]).len()];
    let after = &rest[run..];
    let end = if after.starts_with(['/', '\\']) && after[1..].starts_with(is_cjk) {
        Some(tail_end(rest, run + 1)).filter(|&end| has_extension(&rest[..end]))?
    } else {
        let document = regex!(r"^(?:[_-]?v?[0-9]{1,8})?\.(?:docx?|xlsx?|pptx?|pdf|md|txt|csv|png|jpg|zip)(?-u:\b)");
        let end = run + document.find(after)?.end();
        Some(end).filter(|&end| !regex!("^(?:格式|结尾|后缀)").is_match(&rest[end..]))?
    };
    let name = rest[..run].rsplit(|c| "把将的成为有个是和与或到在从些下看".contains(c)).next()?;
    let stands_apart = before.ends_with(' ') && !rest[end..].starts_with(is_cjk);
    let kept = if stands_apart { name.len() } else { name.chars().rev().take(2).map(char::len_utf8).sum() };
    (kept > 0).then_some(run - kept..end)
}

/// Where the path ends that has reached `start` at a separator.
fn tail_end(text: &str, start: usize) -> usize {
    let segments = regex!(
        r"^(?: (?: [A-Za-z0-9_.@%+~*$-]* | \{[A-Za-z_]+\} | :[a-z_A-Z]+ | \[[A-Za-z.]+\]
                 | (?:[0-9]+|[A-Za-z0-9]+[_-])?\p{Han}+(?:[_-][A-Za-z0-9]+|[0-9]+)? )[/\\]
             | [A-Z][A-Za-z]+(?:\ [A-Z(][A-Za-z0-9)]+){1,3}[/\\] )*"
    );
    let end = start + segments.find(&text[start..]).map_or(0, |found| found.end());
    let name = regex!(
        r"^(?: (?:[0-9]+|[A-Za-z0-9]+[_-])?\p{Han}+(?:[_-][A-Za-z0-9]+|v?[0-9]+)?\.[A-Za-z][A-Za-z0-9]*
             | \{[A-Za-z_]+\} | :[A-Za-z_]+
             | [.*]*[A-Za-z0-9_@%+~$-](?:[.*]*[A-Za-z0-9_@%+~$-])*
               (?::[0-9]+)* (?:\?[A-Za-z_]+=[A-Za-z0-9_=&%-]*)? | \* )"
    );
    end + name.find(&text[end..]).map_or_else(|| last_chinese_name(&text[end..]), |name| name.end())
}

/// How much of the Chinese after a final separator is surely a name.
pub(super) fn last_chinese_name(text: &str) -> usize {
    let run = &text[..run_len(text, is_cjk)];
    let prose = regex!("目录|文件夹|路径|下面|下的|这|那|[里的和与或是了吗把在就也都]|[下中]$").find(run);
    let name = &run[..prose.map_or(run.len(), |prose| prose.start())];
    match name.chars().count() {
        0 | 1 => 0,
        2..=4 if prose.is_some() || !text[run.len()..].starts_with(|c: char| !c.is_whitespace()) => name.len(),
        _ => name.chars().take(2).map(char::len_utf8).sum(),
    }
}

/// Whether a token without a root is a path, and not "read/write".
pub(super) fn is_path(token: &str) -> bool {
    let Some((first, rest)) = token.split_once(['/', '\\']) else { return has_extension(token) };
    if token.contains('(') || has_extension(first) {
        return false;
    }
    has_extension(token)
        || token.contains(['\\', '*', '{'])
        || first.starts_with(['.', '@', '$'])
        || regex!(r"\.(?:com|org|net|io|cn|dev)$").is_match(first)
        || (token.ends_with('/') && first.len() > 1)
        || (rest.contains('/') && token.contains(['_', '-']))
        || is_one_of!(
            first,
            "api app application apps assets bin cmd components config crates dist docs examples feat feature internal
             lib node_modules origin packages pages pkg public scripts src static target tests upstream utils vendor"
        )
}

fn has_extension(name: &str) -> bool {
    let name = name.trim_end_matches(|c: char| c.is_ascii_digit() || c == ':');
    name.rsplit_once('.').is_some_and(|(_, extension)| {
        is_one_of!(
            extension,
            "bak bat c cc cfg conf cpp cs css csv db dll doc docx env exe gif go gz h hpp html ini ipynb jar java jpeg
             jpg js json jsonl jsx kt lock log md mjs mod mp pdf php png ppt pptx proto py rb rs rst scss sh so sql
             svg swift tar toml ts tsx txt vue xls xlsx xml yaml yml zip"
        )
    })
}
