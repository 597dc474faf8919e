//! Styled text: what every renderer produces and the screen consumes.

use anstyle::Style;
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

/// Cells from one tab stop to the next, as terminals set them.
pub const TAB_STOP: usize = 8;

/// The cells that `text` takes. Everything that measures goes through here. A tab counts as one: what it really takes
/// depends on its column.
pub fn width(text: &str) -> usize {
    if text.is_ascii() { text.len() } else { text.graphemes(true).map(|cluster| cluster.width().min(2)).sum() }
}

/// `top` painted over `base`: its colours win and their effects add up.
pub fn overlay(base: Style, top: Style) -> Style {
    let foreground = top.get_fg_color().or(base.get_fg_color());
    let background = top.get_bg_color().or(base.get_bg_color());
    base.fg_color(foreground).bg_color(background) | top.get_effects()
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Span {
    pub text: String,
    pub style: Style,
}

/// One logical line. If it is wider than the window, the terminal wraps it, so it copies as one line.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Line {
    pub spans: Vec<Span>,
}

impl Line {
    pub fn plain(text: impl Into<String>) -> Self {
        Self::styled(text, Style::new())
    }

    pub fn styled(text: impl Into<String>, style: Style) -> Self {
        Self::default().with(text, style)
    }

    #[must_use]
    pub fn with(mut self, text: impl Into<String>, style: Style) -> Self {
        self.push(text, style);
        self
    }

    /// Joins neighbours of one style, so lines that look the same compare equal.
    pub fn push(&mut self, text: impl Into<String>, style: Style) {
        let text = text.into();
        match self.spans.last_mut() {
            _ if text.is_empty() => {}
            Some(last) if last.style == style => last.text.push_str(&text),
            _ => self.spans.push(Span { text, style }),
        }
    }

    #[must_use]
    pub fn join(mut self, other: Line) -> Self {
        other.spans.into_iter().for_each(|span| self.push(span.text, span.style));
        self
    }

    /// The line painted over `base`, such as a tint.
    #[must_use]
    pub fn over(self, base: Style) -> Self {
        self.spans.into_iter().fold(Self::default(), |line, span| line.with(span.text, overlay(base, span.style)))
    }

    pub fn width(&self) -> usize {
        self.spans.iter().map(|span| width(&span.text)).sum()
    }

    pub fn text(&self) -> String {
        self.spans.iter().map(|span| span.text.as_str()).collect()
    }

    pub fn is_blank(&self) -> bool {
        self.spans.iter().all(|span| span.text.trim().is_empty())
    }

    #[must_use]
    pub fn trim_end(mut self) -> Self {
        while let Some(last) = self.spans.last_mut() {
            last.text.truncate(last.text.trim_end().len());
            if !last.text.is_empty() {
                break;
            }
            self.spans.pop();
        }
        self
    }

    /// Tabs become spaces up to the next stop.
    #[must_use]
    pub fn expand_tabs(mut self) -> Self {
        if !self.spans.iter().any(|span| span.text.contains('\t')) {
            return self;
        }
        let mut column = 0;
        for span in &mut self.spans {
            let mut expanded = String::new();
            for part in span.text.split_inclusive(['\t', '\n']) {
                let text = part.trim_end_matches('\t');
                column = if text.ends_with('\n') { 0 } else { column + width(text) };
                let gap = if part.ends_with('\t') { TAB_STOP - column % TAB_STOP } else { 0 };
                expanded.extend([text, &" ".repeat(gap)]);
                column += gap;
            }
            span.text = expanded;
        }
        self
    }
}
