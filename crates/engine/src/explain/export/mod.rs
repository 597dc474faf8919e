//! The thread as Markdown, or as a file that Anki imports.

use jiff::Timestamp;
use jiff::tz::TimeZone;
use pulldown_cmark::{Event, Parser, Tag, TagEnd};
use sotto_protocol::explain::{ExportLessons, LessonCard, LessonFormat, LessonState, answer_label, recall_label};
use sotto_protocol::rpc::Items;
use sotto_protocol::{Failure, Result};

use super::scheduler::transact;
use super::strings;
use super::thread::cards;
use crate::caller::Caller;
use crate::compute;

const CARDS_AT_ONCE: u32 = 200;

/// The mark at the start makes a spreadsheet read UTF-8. With the ids, importing again updates the notes.
const ANKI_HEADER: &str = "\u{feff}#separator:Comma\n#html:true\n#guid column:1\n#tags column:4\n";

pub async fn export(caller: Caller, ExportLessons { format }: ExportLessons, pieces: Items<String>) -> Result<()> {
    let mut text = match format {
        LessonFormat::Markdown => format!("# {}\n", strings::thread_title()),
        LessonFormat::Anki => ANKI_HEADER.to_owned(),
    };
    let mut after = 0;
    loop {
        let cards = transact(&*caller.engine, move |database, _| cards::after(database, after, CARDS_AT_ONCE)).await?;
        pieces.send(text).await;
        let Some(last) = cards.last() else { return Ok(()) };
        after = last.id;
        let zone = caller.time_zone();
        let write = move || match format {
            LessonFormat::Markdown => Ok(cards.iter().map(|card| section(card, &zone)).collect()),
            LessonFormat::Anki => notes(&cards),
        };
        text = compute(write).await??;
    }
}

fn section(card: &LessonCard, zone: &TimeZone) -> String {
    let lesson = &card.lesson;
    let date = zone.to_datetime(Timestamp::from_millisecond(card.at).unwrap_or_default()).date();
    let mut text = format!("\n## {}\n\n`{}` · {} · {date}\n", literal(&lesson.title), card.topic.key, card.standing());
    let recall = [(Some(recall_label()), lesson.question.as_str()), (Some(answer_label()), &lesson.answer)];
    for (heading, part) in lesson.parts().chain(recall) {
        text.extend(heading.map(|heading| format!("\n**{heading}**\n")));
        text += &format!("\n{}\n", contained(part));
    }
    text
}

/// One line of plain text, for a heading.
fn literal(text: &str) -> String {
    text.chars().flat_map(|c| "\\`*_~$#&<[]{".contains(c).then_some('\\').into_iter().chain([c])).collect()
}

/// Markdown in which HTML is text, no image loads and links lead only to the web. Nothing in it bears on the rest of
/// the file: no code block runs on, and no link is defined.
fn contained(markdown: &str) -> String {
    let mut text = markdown.to_owned();
    // Escaping a tag can bring to light what it held. One more pass covers real text, and the last covers all.
    for _ in 0..2 {
        let mut live = live_marks(&text);
        live.sort_unstable();
        live.into_iter().rev().for_each(|at| text.insert(at, '\\'));
    }
    let runs_on = !matches!(Parser::new(&format!("{text}\n\n---")).last(), Some(Event::Rule));
    if runs_on || !live_marks(&text).is_empty() {
        let fence = "`".repeat(markdown.split(|c| c != '`').map(str::len).max().unwrap_or(0).max(2) + 1);
        return format!("{fence}\n{markdown}\n{fence}");
    }
    text
}

/// Where a backslash would turn a tag, an image, a link or its definition into text.
fn live_marks(markdown: &str) -> Vec<usize> {
    let parser = Parser::new(markdown);
    let definitions: Vec<_> = parser.reference_definitions().iter().map(|(_, link)| link.span.start).collect();
    let is_web = |url: &str| url.starts_with("https://") || url.starts_with("http://");
    let marks = parser.into_offset_iter().flat_map(|(event, range)| match event {
        Event::Html(_) | Event::InlineHtml(_) => {
            markdown[range.clone()].match_indices('<').map(|(at, _)| range.start + at).collect()
        }
        Event::Start(Tag::Image { .. }) => vec![range.start + 1],
        Event::Start(Tag::Link { dest_url, .. }) if !is_web(&dest_url) => vec![range.start],
        _ => Vec::new(),
    });
    marks.chain(definitions).collect()
}

fn notes(cards: &[LessonCard]) -> Result<String> {
    let mut file = csv::WriterBuilder::new().quote_style(csv::QuoteStyle::Always).from_writer(Vec::new());
    for LessonCard { id, topic, lesson, .. } in cards.iter().filter(|card| card.state != LessonState::Dismissed) {
        let mut back = format!("{}<hr><b>{}</b>", html(&lesson.answer), escaped(&lesson.title));
        for (heading, part) in lesson.parts() {
            let heading = heading.map(|heading| format!("<b>{heading}</b><br>")).unwrap_or_default();
            back += &format!("<br><br>{heading}{}", html(part));
        }
        let (guid, tag) = (format!("sotto/{}/{id}", topic.key), format!("sotto::{}", topic.key.replace('/', "::")));
        file.write_record([guid, cell(html(&lesson.question)), cell(back), tag]).map_err(|_| Failure::internal())?;
    }
    file.into_inner().ok().and_then(|bytes| String::from_utf8(bytes).ok()).ok_or_else(Failure::internal)
}

/// Keeps code, emphasis and line breaks. Everything else is text.
fn html(markdown: &str) -> String {
    let piece = |event| match event {
        Event::Text(text) | Event::Html(text) | Event::InlineHtml(text) => escaped(&text),
        Event::Code(code) => format!("<code>{}</code>", escaped(&code)),
        Event::Start(Tag::CodeBlock(_)) => "<pre style='text-align:left'>".into(),
        Event::End(TagEnd::CodeBlock) => "</pre>".into(),
        Event::Start(Tag::Strong | Tag::Emphasis) => "<b>".into(),
        Event::End(TagEnd::Strong | TagEnd::Emphasis) => "</b>".into(),
        Event::Start(Tag::Item) => "• ".into(),
        Event::SoftBreak | Event::HardBreak | Event::End(TagEnd::Paragraph | TagEnd::Item | TagEnd::Heading(_)) => {
            "<br>".into()
        }
        _ => String::new(),
    };
    Parser::new(markdown).map(piece).collect::<String>().trim_end_matches("<br>").to_owned()
}

/// Anki gives a meaning to `[sound:…]`, `[latex]`, `{{c1::…}}` and `\(`, as well as to HTML.
fn escaped(text: &str) -> String {
    let mut html = String::new();
    for c in text.chars() {
        match c {
            '&' | '<' | '>' | '[' | '{' => html += &format!("&#{};", u32::from(c)),
            '\\' => html += "<span>\\</span>",
            '\n' => html += "<br>",
            _ => html.push(c),
        }
    }
    html
}

/// A spreadsheet runs a cell that starts like a formula, and where lists are separated by `;` or tabs, a cell starts
/// after each of those. As an entity, the sign looks the same in Anki.
fn cell(html: String) -> String {
    let (mut cell, mut may_start) = (String::new(), true);
    for c in html.chars() {
        if may_start && matches!(c, '=' | '+' | '-' | '@') {
            cell += &format!("&#{};", u32::from(c));
        } else {
            cell.push(c);
            may_start = matches!(c, ';' | '\t') || may_start && (c.is_whitespace() || c == '"');
        }
    }
    cell
}

#[cfg(test)]
mod tests;
