//! Styles by role.

use anstyle::{AnsiColor, Style};

/// Body text keeps the terminal's own colours and the rest uses its 16-colour palette, so one theme reads on dark and
/// light backgrounds alike.
#[derive(Clone, Copy, Debug)]
pub struct Theme {
    pub accent: Style,
    pub muted: Style,
    pub strong: Style,
    pub success: Style,
    pub warning: Style,
    pub error: Style,
    pub heading: Style,
    pub code: Style,
    pub link: Style,
    pub added: Style,
    pub removed: Style,
}

impl Theme {
    pub const PALETTE: Self = Self {
        accent: AnsiColor::Cyan.on_default(),
        muted: Style::new().dimmed(),
        strong: Style::new().bold(),
        success: AnsiColor::Green.on_default(),
        warning: AnsiColor::Yellow.on_default(),
        error: AnsiColor::Red.on_default(),
        heading: Style::new().bold(),
        code: AnsiColor::Cyan.on_default(),
        link: AnsiColor::Cyan.on_default().underline(),
        added: AnsiColor::Green.on_default(),
        removed: AnsiColor::Red.on_default(),
    };
}
