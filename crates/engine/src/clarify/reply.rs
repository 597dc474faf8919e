//! The form of the model's reply. It is plain lines, so the question can be read before the draft has begun and the
//! draft needs no escaping.

use std::ops::RangeInclusive;
use std::sync::LazyLock;

use regex::Regex;

const OPTIONS: RangeInclusive<usize> = 2..=5;
const CLOSE: &str = "</request>";

/// Where the question ends.
static BODY: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?m)^[ \t]*(?:<request>|(?<unchanged>\**UNCHANGED\**)[ \t]*$)"));
static LABEL: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"^\**(?<name>ASK ANY|ASK|CHANGE|DROPPED|KEPT) ?(?<number>[0-9]*)(?:\*\*[:：]|[:：](?:\*\*)?)\s*(?<text>.*)$",
    )
});
static BULLET: LazyLock<Regex> = LazyLock::new(|| pattern(r"^(?:[-*•]|[0-9][.)])\s+"));

#[derive(Debug, Default, PartialEq)]
pub struct Reply<'a> {
    pub question: Option<Asked<'a>>,
    /// `None` if it is unchanged.
    pub draft: Option<&'a str>,
    pub changes: Vec<&'a str>,
    /// For a decision's number, the passage that carries it.
    pub kept: Vec<(usize, &'a str)>,
    pub dropped: Vec<&'a str>,
}

#[derive(Debug, Hash, PartialEq)]
pub struct Asked<'a> {
    pub text: &'a str,
    pub options: Vec<&'a str>,
    pub multiple: bool,
}

/// Reads a whole reply, or says in words for the model what is wrong with it.
pub fn parse(text: &str) -> Result<Reply<'_>, &'static str> {
    let (head, rest, unchanged) = split(text).ok_or("it has neither a <request> block nor the line UNCHANGED")?;
    let (draft, notes) = match rest.rsplit_once(CLOSE) {
        _ if unchanged => (None, rest),
        Some((draft, notes)) => (Some(trim(draft)), notes),
        None => return Err("its <request> block is not closed"),
    };
    let mut reply = Reply { question: question(head)?, draft, ..Reply::default() };
    for (name, number, text) in notes.lines().filter_map(label).filter(|(.., text)| !text.is_empty()) {
        match name {
            "CHANGE" if !reply.changes.contains(&text) => reply.changes.push(text),
            "KEPT" => reply.kept.extend(number.map(|number| (number, text))),
            "DROPPED" => reply.dropped.push(text),
            _ => {}
        }
    }
    Ok(reply)
}

/// What can be shown of a reply that is still arriving: nothing, until the last option is whole.
pub fn glimpse(text: &str) -> Option<Reply<'_>> {
    let (head, rest, unchanged) = split(text)?;
    let arriving = || (1..CLOSE.len()).find_map(|length| rest.strip_suffix(&CLOSE[..length])).unwrap_or(rest);
    let draft = (!unchanged).then(|| trim(rest.rsplit_once(CLOSE).map_or_else(arriving, |(draft, _)| draft)));
    Some(Reply { question: question(head).ok()?, draft, ..Reply::default() })
}

fn split(text: &str) -> Option<(&str, &str, bool)> {
    let found = BODY.captures(text)?;
    let marker = found.get_match();
    Some((&text[..marker.start()], &text[marker.end()..], found.name("unchanged").is_some()))
}

fn question(head: &str) -> Result<Option<Asked<'_>>, &'static str> {
    let mut lines = head.lines().map(str::trim);
    let Some((name, _, text)) = lines.find_map(|line| label(line).filter(|(name, ..)| name.starts_with("ASK"))) else {
        let is_ready = head.lines().any(|line| line.trim().trim_matches('*') == "READY");
        return if is_ready { Ok(None) } else { Err("it begins with neither ASK: nor READY") };
    };
    if lines.clone().any(|line| label(line).is_some()) {
        return Err("it must ask one question and put nothing but options after it");
    }
    let options: Vec<_> = lines.filter_map(|line| Some(&line[BULLET.find(line)?.end()..])).collect();
    let repeats = || (1..options.len()).any(|index| options[..index].contains(&options[index]));
    if text.is_empty() || !OPTIONS.contains(&options.len()) || repeats() {
        return Err("it needs a question on the ASK: line and then 2 to 5 different options, each after \"- \"");
    }
    Ok(Some(Asked { text, options, multiple: name == "ASK ANY" }))
}

fn label(line: &str) -> Option<(&str, Option<usize>, &str)> {
    let found = LABEL.captures(line.trim())?;
    Some((found.name("name")?.as_str(), found["number"].parse().ok(), found.name("text")?.as_str()))
}

/// The first line keeps its indent, since it may be code.
pub fn trim(text: &str) -> &str {
    let blank = text.len() - text.trim_start().len();
    text[text[..blank].rfind('\n').map_or(0, |at| at + 1)..].trim_end()
}

fn pattern(source: &str) -> Regex {
    Regex::new(source).expect("the pattern is valid")
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    use super::*;

    #[test]
    fn a_reply_is_read_through_a_lead_in_a_fence_and_chinese_punctuation() {
        let text = "好的：\n```\n**ASK ANY：** 导出哪些？\n1. 订单\n2. 用户\n\n<request>\n导出 `</request>`\n</request>\n\
                    CHANGE：加了范围\nCHANGE: 加了范围\nKEPT 2: 导出\nDROPPED: 10\n```";
        let expected = Reply {
            question: Some(Asked { text: "导出哪些？", options: vec!["订单", "用户"], multiple: true }),
            draft: Some("导出 `</request>`"),
            changes: vec!["加了范围"],
            kept: vec![(2, "导出")],
            dropped: vec!["10"],
        };
        assert_eq!(parse(text), Ok(expected));
        assert_eq!(parse("READY\nUNCHANGED"), Ok(Reply::default()));
    }

    #[test]
    fn a_damaged_reply_never_passes_for_one_with_nothing_to_ask() {
        for text in [
            "Sure, I will fix it.",
            "READY",
            "<request>\nx\n</request>",
            "READY\n<request>\ncut of",
            "ASK: which?\n- one\nUNCHANGED",
            "ASK: which?\n- one\n- one\nUNCHANGED",
            "ASK:\n- one\n- two\nUNCHANGED",
            "ASK: which?\n- 1\n- 2\n- 3\n- 4\n- 5\n- 6\nUNCHANGED",
            "ASK: which?\n- one\n- two\nASK: and?\n- three\nUNCHANGED",
        ] {
            assert!(parse(text).is_err(), "{text}");
        }
    }

    proptest! {
        #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, cases: 64, ..Config::default() })]

        #[test]
        fn a_glimpse_has_the_whole_question_and_a_start_of_the_draft(draft in "[a-z中</>\\-: \n]{0,40}") {
            let text = format!("ASK: Which?\n- one\n- two\n- three\n<request>\n{draft}\n</request>\nCHANGE: x");
            let whole = parse(&text).unwrap();
            prop_assert_eq!(whole.draft, Some(trim(&draft)));
            for seen in text.char_indices().filter_map(|(at, _)| glimpse(&text[..at])) {
                prop_assert_eq!(&seen.question, &whole.question);
                prop_assert!(trim(&draft).starts_with(seen.draft.unwrap()));
            }
        }
    }
}
