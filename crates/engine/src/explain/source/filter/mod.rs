//! Tells, without a model, which turns are worth a request. A wasted request costs less than a missed lesson.
//!
//! A turn with something to teach usually has a puzzled user, or an agent that gives causes, conditions and
//! consequences. One without it has an errand and a report. The words are those of English and Chinese; in any other
//! language a reply passes on its length.

use std::sync::LazyLock;

use regex::Regex;

use super::Turn;

const ENOUGH: usize = 3;
/// Prose earns a point for each so many bytes, which is about a sentence in either language.
const SENTENCE_BYTES: usize = 150;
/// So much running text is an explanation, whatever its words.
const ESSAY_BYTES: usize = 600;
/// The user's own words are at the start; the rest is usually pasted.
const ASKED_BYTES: usize = 1_000;

static REASONING: LazyLock<Regex> = LazyLock::new(|| {
    words(
        "so|because|since|cause[sd]?|means?|therefore|otherwise|instead|rather than|unless|until|whereas|even (?:if|though|when)|\
         but|when(?:ever)?|while|once|before|only|never|always|every|each|would|wouldn't|can|can't|cannot|could|doesn't|isn't|\
         won't|must|by default|avoids?|prevents?|lets|hence",
        "因为|所以|因此|由于|导致|原因|否则|不然|于是|意味着|相当于|而|但|却|即使|除非|一旦|如果|只[有能在要会是对]|每[次个]|\
         [^不]会|不会|才|就|不能|无法|必须|默认|避免|防止|注意|其实|本身|同时|时[，,]",
    )
});

static PUZZLE: LazyLock<Regex> = LazyLock::new(|| {
    words(
        "why|how (?:do|does|can|should|come|to|is)|what(?:'s| is) the (?:difference|point)|what does|explain|understand|should i|\
         vs|versus|safe|review|fix|debug|bugs?|errors?|fail\\w*|br(?:oke|eak)\\w*|crash\\w*|hangs?|leak\\w*|slow\\w*|fast\\w*|\
         speed|flaky|wrong|weird|random\\w*|sometimes|never|not|but|\\w+n't|\\w+exception|optimi[sz]e",
        "为什么|为啥|怎么|如何|区别|原理|解释|讲讲|什么意思|哪个好|该用|安全|审查|修|排查|查一下|报错|错误|异常|失败|崩|卡|慢|泄漏|\
         超时|乱码|偶尔|有时|不对|不了|不上|不到|不[生执起]|没[生效反]|失效|明明|却|但|还是|优化|丢|重复",
    )
});

static ERRAND: LazyLock<Regex> = LazyLock::new(|| {
    words(
        "commit|push|tag|rename|bump|format(?:ter)?|install|translate|revert|undo|summari[sz]e|list|open|start|run|rerun|\
         (?:pr|commit) (?:description|message)|changelog|release notes|thanks?|thank you|where|how many|status",
        "提交|推送|改名|重命名|改成|版本号|格式化|装一下|安装|翻译|文案|撤[销掉回]|总结|周报|列[一出]|打开|启动|跑一?下|谢谢|在哪|多少|目录结构",
    )
});

static SLIP: LazyLock<Regex> = LazyLock::new(|| words("typos?|misspel\\w+", "拼写|拼错|笔误|错别字|手误"));

pub fn is_substantial(Turn { user, assistant, tools, .. }: &Turn) -> bool {
    if assistant.trim().is_empty() {
        return false;
    }
    let asked = &user[..user.floor_char_boundary(ASKED_BYTES)];
    let prose = prose_bytes(assistant);
    let changed_code = tools.iter().any(|tool| tool.writes);
    let signs = REASONING.find_iter(assistant).take(5).count()
        + (prose / SENTENCE_BYTES).min(2)
        + 2 * usize::from(PUZZLE.is_match(asked))
        + usize::from(changed_code);
    let doubts = 2 * usize::from(ERRAND.is_match(asked)) + 3 * usize::from(SLIP.is_match(assistant));
    prose >= ESSAY_BYTES || signs >= ENOUGH + doubts
}

/// Leaves out lists, tables and headings, which are how work is reported.
fn prose_bytes(reply: &str) -> usize {
    reply.lines().map(str::trim).filter(|line| !line.starts_with(['-', '*', '|', '#'])).map(str::len).sum()
}

fn words(english: &str, chinese: &str) -> Regex {
    Regex::new(&format!(r"(?i-u:\b(?:{english})\b)|{chinese}")).expect("the pattern is valid")
}

#[cfg(test)]
mod tests {
    use serde_json::Value;

    use super::*;
    use crate::explain::source::material::ToolUse;

    /// How many turns with this label pass, and how many there are.
    fn passing(turns: &str, label: &str) -> (usize, usize) {
        let passes = |turn: Value| {
            let text = |field: &str| turn[field].as_str().unwrap().to_owned();
            let tool = |tool: &Value| ToolUse {
                writes: tool["name"] == "edit" || tool["name"] == "write",
                ..ToolUse::default()
            };
            let tools = turn["tools"].as_array().unwrap().iter().map(tool).collect();
            is_substantial(&Turn { folder: None, user: text("user"), assistant: text("assistant"), tools })
        };
        let turns = turns.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
        let verdicts: Vec<_> = turns.filter(|turn| turn["label"] == label).map(passes).collect();
        (verdicts.iter().filter(|passed| **passed).count(), verdicts.len())
    }

    /// The filter is tuned on other turns than these. Tuning it on these would make the figures meaningless.
    #[test]
    fn most_trivial_turns_are_spared_and_nearly_all_others_kept() {
        let turns = include_str!("held-out.jsonl");
        let ((wasted, trivial), (kept, substantial)) = (passing(turns, "trivial"), passing(turns, "substantial"));
        println!("spared {} of {trivial} trivial turns, kept {kept} of {substantial} others", trivial - wasted);
        assert!((trivial - wasted) * 100 >= trivial * 80 && kept * 100 >= substantial * 95);
    }
}
