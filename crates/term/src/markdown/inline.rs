//! Emphasis, code spans and links within one run of prose.
//!
//! The parser has no inline-only mode and no rule for emphasis beside Chinese punctuation. Two control characters,
//! which sanitised text never holds, give it both.

use std::ops::Range;

use anstyle::Style;
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};
use unicode_width::UnicodeWidthChar;

use crate::line::overlay;
use crate::{Line, Theme, sanitize};

/// Stands for a line's start and end: white space to the inline rules, but text to the block rules.
const BREAK: char = '\u{85}';
/// Counts as a letter, so the `**` in `：**正` no longer touches punctuation.
const GLUE: char = '\u{1}';

/// Line breaks stay in the text as `\n`.
pub fn render(source: &str, base: Style, theme: &Theme) -> Line {
    styled(source, base, theme, false)
}

/// In a table, `<br>` is the only way to write a line break.
pub fn render_cell(source: &str, base: Style, theme: &Theme) -> Line {
    styled(source, base, theme, true)
}

/// The last offset at which `source` splits into halves that render as the whole will, whatever text follows. A
/// marker left open before `patience_from` is taken never to close.
pub fn last_safe_cut(source: &str, patience_from: usize) -> Option<usize> {
    let prepared = prepare(source);
    let patience_from = prepare(&source[..patience_from]).len() - BREAK.len_utf8();
    let mut cut = None;
    for offset in outer_text(&prepared).flat_map(|range| char_offsets(&prepared, range)) {
        let (before, after) = prepared.split_at(offset);
        if offset >= patience_from && opens(before, after) {
            break;
        }
        if let (Some(last), Some(next)) = (before.chars().next_back(), after.chars().next()) {
            let ends_word = next.is_whitespace() && !last.is_whitespace() && after.len() > BREAK.len_utf8();
            if ends_word || [last, next].iter().all(|&c| is_wide(c) && c.is_alphabetic()) {
                cut = Some(offset);
            }
        }
    }
    cut.map(|offset| restore(&prepared[BREAK.len_utf8()..offset]).len())
}

/// The markers that would close the bold text and the code span still open at the end of `source`.
pub fn missing_closers(source: &str) -> String {
    let prepared = prepare(source);
    let mut closers = String::new();
    for offset in outer_text(&prepared).flat_map(|range| char_offsets(&prepared, range)) {
        let (before, after) = prepared.split_at(offset);
        if after.starts_with('`') && opens(before, after) {
            return format!("`{closers}");
        }
        if after.starts_with("**") && opens(before, &after[1..]) && !before.ends_with(|c: char| c.is_ascii_graphic()) {
            closers = "**".into();
        }
    }
    closers
}

fn styled(source: &str, base: Style, theme: &Theme, in_cell: bool) -> Line {
    let prepared = prepare(source);
    let mut line = Line::default();
    let mut style = base;
    let mut outer = Vec::new();
    let mut links = Vec::new();
    // Entities such as `&#27;` have been decoded by now, so the text is outside text once more.
    let inert = |text: &str| sanitize::plain(&restore(text)).into_owned();
    for (event, range) in events(&prepared) {
        match event {
            Event::Start(tag) => {
                let top = match tag {
                    Tag::Emphasis => Style::new().italic(),
                    Tag::Strong => theme.strong,
                    Tag::Strikethrough => Style::new().strikethrough(),
                    Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. } => {
                        links.push((inert(&dest_url), String::new()));
                        theme.link
                    }
                    _ => Style::new(),
                };
                outer.push(style);
                style = overlay(style, top);
            }
            Event::End(tag) => {
                style = outer.pop().unwrap_or(base);
                if matches!(tag, TagEnd::Link | TagEnd::Image)
                    && let Some((address, label)) = links.pop()
                    && !address.is_empty()
                    && address != label
                {
                    line.push(format!(" ({address})"), theme.muted);
                }
            }
            Event::InlineHtml(tag) if in_cell && matches!(&*tag, "<br>" | "<br/>" | "<br />") => line.push("\n", style),
            Event::Text(ref text) | Event::InlineHtml(ref text) | Event::Code(ref text) => {
                let text = if range.start == 0 { text.strip_prefix(BREAK).unwrap_or(text) } else { text };
                let text = if range.end == prepared.len() { text.strip_suffix(BREAK).unwrap_or(text) } else { text };
                let text = inert(text);
                if let Some((_, label)) = links.last_mut() {
                    label.push_str(&text);
                }
                match event {
                    Event::Code(_) if theme.spells_out => line.push(format!("`{text}`"), style),
                    Event::Code(_) => line.push(text, overlay(style, theme.code)),
                    _ => line.push(text, style),
                }
            }
            _ => {}
        }
    }
    line
}

fn events(prepared: &str) -> impl Iterator<Item = (Event<'_>, Range<usize>)> {
    #[cfg(test)]
    super::tests::count_work(prepared.len());
    Parser::new_ext(prepared, Options::ENABLE_STRIKETHROUGH).into_offset_iter()
}

/// The stretches of text that are inside no emphasis, code span or link.
fn outer_text(prepared: &str) -> impl Iterator<Item = Range<usize>> {
    let mut depth = 0;
    events(prepared).filter_map(move |(event, range)| {
        match event {
            Event::Start(_) => depth += 1,
            Event::End(_) => depth -= 1,
            Event::Text(_) if depth == 1 => return Some(range),
            _ => {}
        }
        None
    })
}

fn char_offsets(text: &str, range: Range<usize>) -> impl Iterator<Item = usize> {
    text[range.clone()].char_indices().map(move |(offset, _)| range.start + offset)
}

/// Whether `after` starts with a marker that later text could still close.
fn opens(before: &str, after: &str) -> bool {
    let touches_text = |rest: &str| !rest.starts_with(char::is_whitespace);
    match after.as_bytes()[0] {
        b'`' | b'*' | b'_' | b'~' | b'[' if before.ends_with('\\') => false,
        b'`' => true,
        b'*' => touches_text(&after[1..]),
        b'_' => touches_text(&after[1..]) && !before.ends_with(char::is_alphanumeric),
        b'~' => after.strip_prefix("~~").is_some_and(touches_text),
        b'[' => after.split_once(']').is_none_or(|(_, rest)| {
            rest.strip_prefix(BREAK) == Some("") || (rest.starts_with('(') && !rest.contains(')'))
        }),
        _ => false,
    }
}

fn prepare(source: &str) -> String {
    let mut prepared = String::from(BREAK);
    let mut rest = source;
    while let Some(start) = rest.find(['*', '~']) {
        let (before, from_run) = rest.split_at(start);
        let marker = char::from(from_run.as_bytes()[0]);
        rest = from_run.trim_start_matches(marker);
        let run = &from_run[..from_run.len() - rest.len()];
        let (last, next) = (before.chars().next_back(), rest.chars().next());
        let needs_glue = [last, next].into_iter().flatten().any(is_wide) && last != Some('\\') && run != "~";
        let glue = |side: Option<char>| side.filter(|&c| needs_glue && !c.is_whitespace()).map(|_| GLUE);
        prepared.push_str(before);
        prepared.extend(glue(last));
        prepared.push_str(run);
        prepared.extend(glue(next));
    }
    prepared.extend([rest, "\n"]);
    prepared.replace('\n', BREAK.encode_utf8(&mut [0; 4]))
}

fn restore(prepared: &str) -> String {
    prepared.chars().filter(|&c| c != GLUE).map(|c| if c == BREAK { '\n' } else { c }).collect()
}

fn is_wide(c: char) -> bool {
    c.width() == Some(2)
}
