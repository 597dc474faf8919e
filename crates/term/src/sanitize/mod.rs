//! Makes outside text inert, so that nothing a user, model or tool wrote can steer the terminal.

mod filter;
mod sgr;

use std::borrow::Cow;
use std::mem;

use anstyle::Style;

use crate::Line;
use filter::is_control;
pub(crate) use filter::{Filter, Token};

/// Drops escape sequences with their payloads, and every control but `\n` and `\t`.
pub fn plain(text: &str) -> Cow<'_, str> {
    if !text.contains(is_control) {
        return Cow::Borrowed(text);
    }
    let mut kept = String::with_capacity(text.len());
    Filter::default().feed(text, |token| {
        if let Token::Text(text) = token {
            kept.push_str(text);
        }
    });
    Cow::Owned(kept)
}

/// For text that the user is asked to judge, where [`plain`] would hide whatever looks like a sequence's payload:
/// drops nothing, and shows each control but `\n` and `\t` as a symbol such as `␛`.
pub fn visible(text: &str) -> Cow<'_, str> {
    const CONTROL_PICTURES: u32 = 0x2400;
    if !text.contains(is_control) {
        return Cow::Borrowed(text);
    }
    let picture = |c| match c {
        _ if !is_control(c) => Some(c),
        '\0'..' ' => char::from_u32(CONTROL_PICTURES + u32::from(c)),
        _ => Some(char::REPLACEMENT_CHARACTER),
    };
    text.chars().filter_map(picture).collect()
}

/// A tool's output. Only colour and emphasis survive, and a line redrawn with `\r` shows its last state.
pub fn output(text: &str) -> Vec<Line> {
    let mut lines = Vec::new();
    let mut line = Line::default();
    let mut style = Style::new();
    let mut returned = false;
    Filter::default().feed(text, |token| match token {
        Token::Sgr(parameters) => style = sgr::apply(style, parameters),
        Token::Return => returned = true,
        Token::Text(text) => {
            for part in text.split_inclusive('\n') {
                let body = part.trim_end_matches('\n');
                if mem::take(&mut returned) && !body.is_empty() {
                    line.spans.clear();
                }
                line.push(body, style);
                if part.ends_with('\n') {
                    lines.push(mem::take(&mut line).expand_tabs());
                }
            }
        }
    });
    if !line.spans.is_empty() {
        lines.push(line.expand_tabs());
    }
    lines
}

#[cfg(test)]
mod tests;
