//! Small pieces that every view is made of.

mod theme;

use sotto_term::{Line, Style, sanitize, wrap};
pub use theme::{THEME, background, choose_theme};

pub const PLAIN: Style = Style::new();

/// Outside text as a line. Every view's text passes through here or through a renderer that sanitises.
pub fn inert(text: &str, style: Style) -> Line {
    Line::styled(sanitize::plain(text), style)
}

/// `text` wrapped behind a two-cell marker.
pub fn marked(marker: &str, marker_style: Style, text: &Line, width: usize) -> Vec<Line> {
    wrap::hang(&Line::styled(format!("{marker} "), marker_style), text, width)
}

#[derive(Clone, Copy)]
pub enum Tone {
    Info,
    Warning,
    Error,
}

/// The marker tells the tones apart where there is no colour.
pub fn message(tone: Tone, text: &str, width: usize) -> Vec<Line> {
    match tone {
        Tone::Info => marked("·", THEME.muted, &inert(text, THEME.muted), width),
        Tone::Warning => marked("!", THEME.warning.bold(), &inert(text, PLAIN), width),
        Tone::Error => marked("✗", THEME.error.bold(), &inert(text, THEME.error), width),
    }
}

pub fn indent(line: Line) -> Line {
    Line::plain("  ").join(line)
}

/// Parts with a quiet dot between them.
pub fn dotted(parts: impl IntoIterator<Item = Line>) -> Line {
    parts.into_iter().reduce(|line, part| line.with(" · ", THEME.muted).join(part)).unwrap_or_default()
}

/// `text` followed by enough spaces to fill `cells`.
pub fn padded(text: &str, cells: usize) -> String {
    format!("{text}{}", " ".repeat(cells.saturating_sub(sotto_term::line::width(text))))
}

/// A count as people read it: 950, 12.3k, 4.5M.
pub fn compact(count: u64) -> String {
    match count {
        0..1_000 => count.to_string(),
        1_000..999_950 => format!("{:.1}k", count as f64 / 1e3),
        _ => format!("{:.1}M", count as f64 / 1e6),
    }
}

/// A folder as a shell would show it.
pub fn short_path(folder: &str) -> String {
    match std::env::home_dir().and_then(|home| std::path::Path::new(folder).strip_prefix(home).ok()) {
        Some(rest) => format!("~/{}", rest.display()).trim_end_matches('/').to_owned(),
        None => folder.to_owned(),
    }
}
