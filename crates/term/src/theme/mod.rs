//! Styles by role.

mod colours;
#[cfg(test)]
mod tests;

use anstyle::{AnsiColor, Style};

use colours::{DARK, Depth, LIGHT};

/// In every theme, body text keeps the terminal's own colours.
#[derive(Clone, Copy, Debug)]
pub struct Theme {
    pub accent: Style,
    pub muted: Style,
    /// For lines and gutters. It is too faint for words.
    pub rule: Style,
    /// A background that sets a block apart, if the theme has one.
    pub tint: Style,
    pub strong: Style,
    pub success: Style,
    pub warning: Style,
    pub error: Style,
    pub heading: Style,
    pub code: Style,
    pub link: Style,
    pub added: Style,
    pub removed: Style,
    pub added_side: Side,
    pub removed_side: Side,
    pub syntax: Syntax,
    /// There is no colour, so whatever colour would tell is written out.
    pub spells_out: bool,
}

/// One side of a diff.
#[derive(Clone, Copy, Debug)]
pub struct Side {
    pub line: Style,
    /// The words that changed, painted over the line.
    pub words: Style,
}

#[derive(Clone, Copy, Debug)]
pub struct Syntax {
    pub keyword: Style,
    pub string: Style,
    pub constant: Style,
    pub name: Style,
}

impl Theme {
    pub const DARK: Self = DARK.theme(Depth::Rgb);
    pub const DARK_256: Self = DARK.theme(Depth::Indexed);
    pub const LIGHT: Self = LIGHT.theme(Depth::Rgb);
    pub const LIGHT_256: Self = LIGHT.theme(Depth::Indexed);

    /// The terminal's own 16 colours, which read on any background that it was set up for.
    pub const PALETTE: Self = Self {
        accent: AnsiColor::Cyan.on_default(),
        muted: Style::new().dimmed(),
        rule: Style::new().dimmed(),
        tint: Style::new(),
        strong: Style::new().bold(),
        success: AnsiColor::Green.on_default(),
        warning: AnsiColor::Yellow.on_default(),
        error: AnsiColor::Red.on_default(),
        heading: Style::new().bold(),
        code: AnsiColor::Cyan.on_default(),
        link: AnsiColor::Cyan.on_default().underline(),
        added: AnsiColor::Green.on_default(),
        removed: AnsiColor::Red.on_default(),
        added_side: Side { line: AnsiColor::Green.on_default(), words: Style::new().bold().underline() },
        removed_side: Side { line: AnsiColor::Red.on_default(), words: Style::new().bold().underline() },
        // Yellow and blue are left out, since each is hard to read on one of the two backgrounds.
        syntax: Syntax {
            keyword: AnsiColor::Magenta.on_default(),
            string: AnsiColor::Green.on_default(),
            constant: AnsiColor::Cyan.on_default(),
            name: Style::new().bold(),
        },
        spells_out: false,
    };

    /// For a screen that drops every colour and keeps the effects.
    pub const COLOURLESS: Self = Self { spells_out: true, ..Self::PALETTE };
}
