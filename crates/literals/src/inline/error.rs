//! Error messages that are pasted into a sentence without quotation marks.

use super::Cursor;
use crate::text::{is_one_of, is_word_char, regex};

/// The length of the error message that starts here.
pub(super) fn at(cursor: Cursor) -> Option<usize> {
    let Cursor { before, rest } = cursor;
    if !rest.starts_with(|c: char| c.is_ascii_alphabetic()) {
        return None;
    }
    let lead_in = before.trim_end_matches([' ', ':', '：', ',', '，']);
    let announced = ["报错", "报", "提示", "错误", "错误是", "异常", "抛出", "报错说", "报错是"]
        .iter()
        .any(|word| lead_in.ends_with(word));
    let label = regex!(r"^(?-u: [\w.]+(?:Error|Exception|Warning) | error\[\w+\] | error\ TS\d+ | fatal | panic ):\ ")
        .find(rest)
        .or_else(|| regex!(r"^[Ee]rror:\ ").find(rest).filter(|_| is_pasted_after(lead_in)));
    if announced || label.is_some() {
        let len = message_len(cursor, label.map_or(0, |label| label.end()));
        if rest[..len].contains(' ') {
            return Some(len);
        }
    }
    let len = regex!(WELL_KNOWN).find(rest)?.end();
    (!rest[len..].starts_with(is_word_char)).then_some(len)
}

/// In "I get this error: …" the word is the writer's; in "it fails with error: …" it is the program's.
fn is_pasted_after(lead_in: &str) -> bool {
    let word = &lead_in[lead_in.trim_end_matches(is_word_char).len()..];
    word.is_empty() || is_one_of!(word, "get gets got getting says said with prints shows gives throws")
}

fn message_len(cursor: Cursor, label_len: usize) -> usize {
    const MOST_WORDS: usize = 40;
    let mut ends = Vec::new();
    let mut end = label_len;
    let mut sentence_resumes = None;
    while ends.len() < MOST_WORDS {
        let Some(found) = regex!(r#"^\ ?(?: '[^']*' | "[^"]*" | [!-~] )+"#).find(&cursor.rest[end..]) else { break };
        let mut word = found.as_str().trim_end_matches(['.', ',', ';', ':', '?', '!']);
        if !cursor.rest[..end + word.len()].contains('(') {
            word = word.trim_end_matches(')');
        }
        if is_one_of!(
            word.trim_start(),
            "when whenever while i I we my and but so because since after before if which on in at every even again
             please pls why how what any error exception instead though although - --"
        ) {
            sentence_resumes.get_or_insert(ends.len());
        }
        ends.push(end + word.len());
        end += found.end();
        if !matches!(&found.as_str()[word.len()..], "" | ":") {
            break;
        }
    }
    // In English the message ends, at the latest, where a word could be the writer's own.
    let words = if cursor.borders_chinese(end) { ends.len() } else { sentence_resumes.unwrap_or(ends.len()) };
    ends[..words].last().copied().unwrap_or(0)
}

const WELL_KNOWN: &str = r"^(?i-u:
      permission\ denied | connection\ (?:refused|reset\ by\ peer) | no\ such\ file\ or\ directory | command\ not\ found
    | segmentation\ fault | no\ space\ left\ on\ device | address\ already\ in\ use | too\ many\ open\ files
    | broken\ pipe | undefined\ is\ not\ a\ function | context\ deadline\ exceeded | operation\ not\ permitted
    | object\ (?:has\ no\ attribute|is\ not\ (?:callable|iterable|subscriptable))
    | cannot\ read\ properties\ of\ (?:undefined|null) | maximum\ call\ stack\ size\ exceeded
)";
