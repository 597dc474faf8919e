//! A mechanical stand-in for a rewrite: it drops filler words, capitalises and ends sentences.

use std::sync::LazyLock;

use regex::{Captures, Regex};
use sotto_testkit::{Reply, Request};

/// Quoted spans match first, so that a filler inside one is left alone.
static FILLER: LazyLock<Regex> = LazyLock::new(|| {
    let quoted = r#"(?<quoted>`[^`]*`|"[^"]*"|“[^”]*”|「[^」]*」)"#;
    let english = r"(?i:(?:^| )(?:(?:um+|uh+|erm|basically|actually|kinda),? |(?:like|you know), )+)";
    let chinese = r"(?:嗯+|呃+|就是说|其实)[，,]?|那个[，,]";
    Regex::new(&format!("{quoted}|(?<english>{english})|{chinese}")).expect("the pattern is valid")
});

pub fn answer(request: &Request) -> Option<Reply> {
    Some(tidy(request.draft()?).as_str().into())
}

fn tidy(draft: &str) -> String {
    let mut fenced = false;
    let lines = draft.lines().map(|line| {
        fenced ^= line.trim_start().starts_with("```");
        if fenced || !line.starts_with(char::is_alphabetic) { line.to_owned() } else { tidy_sentence(line) }
    });
    lines.collect::<Vec<_>>().join("\n")
}

fn tidy_sentence(line: &str) -> String {
    let kept = FILLER.replace_all(line, |found: &Captures| match found.name("quoted") {
        Some(quoted) => quoted.as_str().to_owned(),
        None => found.name("english").map_or("", |_| " ").to_owned(),
    });
    let mut sentence = kept.trim().to_owned();
    // Only a plain word is touched: anything else may be a path, a name or a number.
    let is_word = |word: &str| !word.is_empty() && word.chars().all(|c| c.is_ascii_lowercase());
    if sentence.rsplit(' ').next().is_some_and(is_word) {
        sentence.push('.');
    } else if sentence.ends_with(|c| ('一'..='鿿').contains(&c)) {
        sentence.push(if sentence.ends_with(['吗', '呢']) { '？' } else { '。' });
    }
    if sentence.split([' ', ',']).next().is_some_and(is_word) {
        sentence[..1].make_ascii_uppercase();
    }
    sentence
}

#[cfg(test)]
mod tests {
    use super::tidy;

    #[test]
    fn prose_is_tidied() {
        assert_eq!(tidy("um i basically want a shorter readme"), "I want a shorter readme.");
        assert_eq!(tidy("嗯，其实我想把说明写短一点"), "我想把说明写短一点。");
        assert_eq!(tidy("那个，能快一点吗"), "能快一点吗？");
    }

    #[test]
    fn literals_are_left_alone() {
        let draft = "src/um.rs says \"well um no\" in `a um b`\n```\num code\n```\n⟦1⟧\nSee docs/readme";
        assert_eq!(tidy(draft), draft);
    }
}
