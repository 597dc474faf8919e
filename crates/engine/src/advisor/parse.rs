//! Finds the items in an answer. The agent gets the text as it is, so nothing here refuses one.

use std::sync::LazyLock;

use regex::Regex;
use sotto_protocol::advisor::{AdviceItem, AdviceTier};

use crate::text::clip;

const MAX_ITEMS: usize = 6;

static HEADING: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?im)^\x{feff}? {0,3}#{1,4}[ \d.*]*[\[【［] *(high|mid|medium|low|高|中|低) *[\]】］](.*)").unwrap()
});
static LABEL: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?im)^[ \t*-]*(framing|pitfalls?|verification(?:\\?_| )?target)\**[ \t]*[:：](?:\*\*[ \t\r\n])?")
        .unwrap()
});

/// Each item, with all that was written for it.
pub fn items(text: &str) -> Vec<(AdviceItem, &str)> {
    let text = match text.trim().strip_prefix("```") {
        Some(fenced) => fenced.trim_end_matches('`'),
        None => text,
    };
    let sections = sections(&HEADING, text).into_iter();
    sections.map(|([tier, title], whole, body)| (item(tier, title, body), whole.trim())).collect()
}

fn item(tier: &str, title: &str, body: &str) -> AdviceItem {
    let fields = sections(&LABEL, body);
    let field = |name: &str, most_chars| {
        let found = fields.iter().find(|([label], ..)| label.to_ascii_lowercase().starts_with(name));
        found
            .map(|(.., value)| clip(&value.trim().trim_end_matches("\n---").replace("\r\n", "\n"), most_chars))
            .unwrap_or_default()
    };
    AdviceItem {
        tier: match tier.to_ascii_lowercase().as_str() {
            "high" | "高" => AdviceTier::High,
            "low" | "低" => AdviceTier::Low,
            _ => AdviceTier::Mid,
        },
        title: clip(title.trim().trim_matches('*'), 120),
        framing: field("framing", 1_200),
        pitfalls: field("pitfall", 1_200),
        verification_target: field("verification", 600),
    }
}

pub fn issues(items: &[AdviceItem]) -> Vec<String> {
    let too_many = (items.len() > MAX_ITEMS).then(|| format!("There are more than {MAX_ITEMS} items."));
    let missing = (1..).zip(items).flat_map(|(number, item)| {
        let required = [("framing", &item.framing), ("verification target", &item.verification_target)];
        let absent = required.into_iter().filter(|(_, value)| value.is_empty());
        absent.map(move |(name, _)| format!("Item {number} has no {name}."))
    });
    too_many.into_iter().chain(missing).collect()
}

/// The groups of a marker, the text from it to the next, and that text without the marker.
type Section<'a, const GROUPS: usize> = ([&'a str; GROUPS], &'a str, &'a str);

fn sections<'a, const GROUPS: usize>(marker: &Regex, text: &'a str) -> Vec<Section<'a, GROUPS>> {
    let markers: Vec<_> = marker.captures_iter(text).collect();
    let ends = markers.iter().skip(1).map(|next| next.get_match().start()).chain([text.len()]);
    let section = |(found, end): (&regex::Captures<'a>, usize)| {
        (found.extract().1, &text[found.get_match().start()..end], &text[found.get_match().end()..end])
    };
    markers.iter().zip(ends).map(section).collect()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn parsed(text: &str) -> Vec<AdviceItem> {
        items(text).into_iter().map(|(item, _)| item).collect()
    }

    #[test]
    fn items_are_read_as_models_write_them() {
        let expected = AdviceItem {
            tier: AdviceTier::Low,
            title: "标题".into(),
            framing: "one\ntwo".into(),
            pitfalls: "**three** x".into(),
            verification_target: "four".into(),
        };
        for text in [
            "## [low] 标题\nframing: one\ntwo\npitfalls: **three** x\nverification_target: four",
            "Sure.\r\n### 1. 【LOW】 **标题**\r\n- **Framing：** one\r\ntwo\r\n- **Pitfalls**：**three** x\r\n- Verification target: four\r\n\r\n---\r\n",
            "```markdown\n## [低]标题\nverification\\_target:\nfour\nframing: one\ntwo\npitfall: **three** x\n```",
        ] {
            assert_eq!(parsed(text), std::slice::from_ref(&expected), "{text}");
        }
        assert_eq!(parsed("## Thoughts\nframing: no tier, so no item"), []);
    }

    #[test]
    fn a_flawed_answer_loses_no_item() {
        let sound = format!("## [mid] {}\nframing: a\nverification_target: b\n", "字".repeat(200));
        let found = parsed(&(sound.repeat(6) + "## [high] Bare\npitfalls: c"));
        assert_eq!((found.len(), found[0].title.chars().count()), (7, 120));
        let expected = ["There are more than 6 items.", "Item 7 has no framing.", "Item 7 has no verification target."];
        assert_eq!(issues(&found), expected);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn every_heading_is_an_item_whose_text_is_the_answers_own(text in "(\n## \\[high\\]|\nframing：|\\*\\*|```|字|\r| ){0,30}") {
            let found = items(&text);
            prop_assert_eq!(found.len(), text.matches("## [high]").count());
            prop_assert!(found.iter().all(|(_, whole)| text.contains(whole)));
        }
    }
}
