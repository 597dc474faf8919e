//! Whether a reply is an edit of the draft at all. A weak model answers, refuses or rambles, and if the draft has few
//! literals, none of that changes one.

use std::collections::HashSet;
use std::sync::LazyLock;

use regex::Regex;

/// Tidying a very short draft may replace most of it.
const SLACK: usize = 6;

/// A Chinese character, or the start of a word, which outlasts a new ending and most corrections.
static STEM: LazyLock<Regex> = LazyLock::new(|| pattern(r"(\p{Han})|([\w--\p{Han}]{1,3})[\w--\p{Han}]*"));
static ASSISTANT: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"^(?:(?:sure|certainly|of course)[,.!]|(?:i(?:['’]m| am) )?sorry\b|as an ai\b|好的|当然|抱歉|对不起)")
});

pub fn is_edit(draft: &str, reply: &str) -> bool {
    let [draft, reply] = [draft, reply].map(|text| text.trim().to_lowercase());
    let (before, after) = (stems(&draft), stems(&reply));
    let known: HashSet<_> = before.iter().collect();
    let kept: HashSet<_> = after.iter().filter(|stem| known.contains(stem)).collect();
    let new = after.iter().filter(|stem| !known.contains(stem)).count();

    let says_other_things = new > before.len() * 2 / 3 + SLACK;
    let repeats_itself = after.len() > before.len() * 2 + SLACK;
    let keeps_little = kept.len() < known.len() / 3;
    let speaks_as_assistant =
        ASSISTANT.find(&reply).is_some_and(|opening| stems(opening.as_str()).iter().all(|stem| !known.contains(stem)));
    !(says_other_things || repeats_itself || keeps_little || speaks_as_assistant)
}

fn stems(text: &str) -> Vec<&str> {
    STEM.captures_iter(text).map(|word| word.extract::<1>().1[0]).collect()
}

fn pattern(source: &str) -> Regex {
    Regex::new(source).expect("the pattern is valid")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_heavy_edit_is_still_an_edit() {
        for (draft, reply) in [
            ("pls halp", "Please help."),
            ("um so like basically i kinda want you know a shorter readme", "I want a shorter readme."),
            ("sorry, wrong file, use teh other", "Sorry, wrong file. Use the other one."),
            ("系统有点卡，优化一下", "系统运行有些卡顿，请进行性能优化。"),
        ] {
            assert!(is_edit(draft, reply), "{reply}");
        }
    }

    #[test]
    fn an_answer_a_refusal_a_loop_and_a_stub_are_not() {
        for (draft, reply) in [
            ("make it faster", "To make it faster, profile the code, cache results and avoid needless copies of data."),
            ("make it faster", "Sure, I will make it faster."),
            ("the cleanup script scares me", "I'm sorry, the cleanup script is fine."),
            ("清理一下服务器", &"清理一下服务器。".repeat(4)),
            ("the retry logic is too aggressive, tone it down", "Done."),
        ] {
            assert!(!is_edit(draft, reply), "{reply}");
        }
    }
}
