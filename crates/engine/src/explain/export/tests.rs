use proptest::prelude::*;
use sotto_protocol::explain::Lesson;

use super::*;
use crate::explain::fixtures::{database, mastered, seeded};

const TEXT: &str = "([a缓 ,;\"\n\t=+@#-]|<b>|<!--|<script>|!\\[a\\]\\(u\\)|`|```|~~~|\\\\|\\[sound:a\\]|\\{\\{c1::a\\}\\}|\\*\\*|&lt;){1,14}";

fn card(text: &str) -> LessonCard {
    let mut card = mastered(&mut database(), "a/b", "title");
    card.lesson = Lesson { what: text.into(), question: text.into(), answer: text.into(), ..card.lesson };
    card
}

#[test]
fn code_and_words_come_through_as_they_were_written() {
    let text = "Use `Vec<T>`, not Box<T>:\n\n```rust\nlet a = b[0] < c;\n```";
    assert_eq!(contained(text), text.replace("Box<", "Box\\<"));
    let expected = "Use <code>Vec&#60;T&#62;</code>, not Box&#60;T&#62;:<br>\
                    <pre style='text-align:left'>let a = b&#91;0] &#60; c;<br></pre>";
    assert_eq!(html(text), expected);
    assert!(notes(&[card("=SUM(A1)")]).unwrap().starts_with("\"sotto/a/b/1\",\"&#61;SUM(A1)\","));
}

#[test]
fn the_fields_of_a_card_make_nothing_live_between_them() {
    let mut card = card("![p][r] [c](javascript:alert(1)) <javascript:alert(1)> [docs](https://example.com)");
    card.lesson.title = "[x]: <img src=x onerror=alert(1)>".into();
    card.lesson.why = "[r]: http://example.com/p.png".into();
    card.lesson.pitfall = ">  [p]: http://example.com/p.png".into();
    let markdown = section(&card, &TimeZone::UTC);
    let live = Parser::new(&markdown).filter_map(|event| match event {
        Event::Html(what) | Event::InlineHtml(what) => Some(what.to_string()),
        Event::Start(Tag::Image { dest_url, .. } | Tag::Link { dest_url, .. }) => Some(dest_url.to_string()),
        _ => None,
    });
    assert_eq!(live.collect::<Vec<_>>(), ["https://example.com"; 3], "{markdown}");
    assert!(!markdown.contains("```"), "{markdown}");
}

#[test]
fn no_formula_starts_after_a_semicolon() {
    assert_eq!(cell(html("x >=1+1; -=2")), "x &#62;&#61;1+1; &#45;&#61;2");
}

proptest! {
    #![proptest_config(seeded(128))]

    #[test]
    fn exported_text_stays_text(text in TEXT) {
        let card = card(&text);
        let markdown = section(&card, &TimeZone::UTC) + "\n---\n";
        let events: Vec<_> = Parser::new(&markdown).collect();
        let is_live = |event: &Event| matches!(event, Event::Html(_) | Event::InlineHtml(_) | Event::Start(Tag::Image { .. }));
        prop_assert!(!events.iter().any(is_live) && events.last() == Some(&Event::Rule), "{}", markdown);

        let file = notes(&[card]).unwrap();
        let mut reader = csv::ReaderBuilder::new().has_headers(false).from_reader(file.as_bytes());
        let note = reader.records().next().unwrap().unwrap();
        prop_assert_eq!((file.lines().count(), note.len()), (1, 4));
        for field in &note {
            let ours = ["<br>", "<hr>", "<b>", "</b>", "<code>", "</code>", "<pre style='text-align:left'>", "</pre>", "<span>\\</span>"];
            let rest = ours.iter().fold(field.to_owned(), |rest, tag| rest.replace(tag, ""));
            prop_assert!(!field.trim_start().starts_with(['=', '+', '-', '@']) && !rest.contains(['<', '[', '{', '\\']), "{}", field);
        }
    }
}
