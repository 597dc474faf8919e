//! Whether the prose still asks what it asked, in the language it was written in. Both tests need clear evidence.

use crate::text::{is_cjk, regex};

pub fn lost_question(draft: &str, rewrite: &str) -> bool {
    let sentences_of_draft = sentences(draft);
    // A question in the middle is often rhetorical, and so is one that the writer goes on to answer.
    let asks = match sentences_of_draft[..] {
        [] => false,
        [only] => is_question(only) || (only.ends_with(['?', '？']) && !is_request(only)),
        [first, second, ..] => {
            (is_question(first) && !regex!(r"^(?:(?i-u:because)|因为)").is_match(second))
                || sentences_of_draft.last().is_some_and(|last| is_question(last))
        }
    };
    asks && !rewrite.contains(['?', '？']) && !sentences(rewrite).into_iter().any(is_question)
}

pub fn translated(draft: &str, rewrite: &str) -> bool {
    let ((chinese, latin), (new_chinese, new_latin)) = (words(draft), words(rewrite));
    // Cutting padding shrinks one language, but only translation grows the other in its place.
    let replaced =
        |from: usize, left: usize, to: usize, grown: usize| from > 0 && left * 4 < from && grown > to + from / 4;
    let into_english = chinese * 8 >= latin && replaced(chinese, new_chinese, latin, new_latin);
    let into_chinese = match chinese {
        0 => latin > 0 && new_chinese >= new_latin.max(2),
        _ => latin > chinese && replaced(latin, new_latin, chinese, new_chinese),
    };
    into_english || into_chinese
}

/// Roughly how many Chinese and how many other words there are.
fn words(prose: &str) -> (usize, usize) {
    let chinese = prose.chars().filter(|&c| is_cjk(c)).count().div_ceil(2);
    (chinese, prose.split(|c: char| !c.is_alphabetic() || is_cjk(c)).filter(|word| !word.is_empty()).count())
}

fn sentences(prose: &str) -> Vec<&str> {
    let all = prose.split_inclusive(['.', '?', '!', '。', '？', '！', '\n']);
    all.map(str::trim).filter(|sentence| sentence.contains(char::is_alphabetic)).collect()
}

fn is_question(sentence: &str) -> bool {
    let asks = if sentence.ends_with(['?', '？']) {
        regex!(
            r"(?:^|,\s*)(?i-u:why|how|what|whats|where|when|which|who|is|are|does|did|should|can|do)(?-u:\b)
            | 什么 | 啥 | 怎么 | 咋 | 如何 | 为何 | 哪 | 是不是 | 是否 | 有没有 | 多少 | 吗"
        )
    } else {
        regex!(
            r"^(?i-u:why|how|what|where)\ (?i-u:is|are|does|do|did|can|should)(?-u:\b) | ^(?:为啥|为什么|请问)
            | (?:吗|怎么办|咋办|[怎咋]么?回事|(?:什么|啥)(?:原因|意思|区别))[啊呀呢]?。?$"
        )
    };
    asks.is_match(sentence) && !is_request(sentence)
}

/// "Can you fix it?" is an order put politely, and "不知道为啥" a statement: either may lose its question mark.
fn is_request(sentence: &str) -> bool {
    regex!(
        r"(?i-u: \b(?:can|could|would|will)\ (?:you|u|we)\b | \b(?:how|what)\ about\b | \bwhy\ (?:not|don'?t)\b
            | \b(?:ok|okay|right|please|pls)\?
            | \bmake\ sense\b | \bpossible\ to\b )
        | 帮我 | 帮忙 | 能不能 | 能否 | 可不可以 | 麻烦 | 不知道 | 不清楚 | (?:好|行|可以|懂|明白)了?吗"
    )
    .is_match(sentence)
}
