//! The dark and the light theme.

use anstyle::{Ansi256Color, Color, RgbColor, Style};

use super::{Side, Syntax, Theme};

pub const DARK: Colours = Colours {
    grey: Colour(0x959cab, 247),
    faint: Colour(0x4c525f, 240),
    tint: Colour(0x2a2f3a, 236),
    teal: Colour(0x66c4cf, 80),
    blue: Colour(0x8db9f2, 111),
    violet: Colour(0xc4a2ee, 183),
    amber: Colour(0xe3b97f, 180),
    green: Colour(0x93cc8d, 114),
    red: Colour(0xf08c92, 210),
    // The 256 have no dark red or green that is soft enough for whole lines.
    added: Tints { line: Colour(0x1b3326, 236), words: Colour(0x285c3a, 22), ink: Colour(0xdcf7dc, 194) },
    removed: Tints { line: Colour(0x3b2127, 236), words: Colour(0x73303a, 52), ink: Colour(0xffe0e0, 224) },
};

pub const LIGHT: Colours = Colours {
    grey: Colour(0x616975, 241),
    faint: Colour(0xc3c8d0, 251),
    tint: Colour(0xeef0f4, 255),
    teal: Colour(0x0a707c, 24),
    blue: Colour(0x1f5cb8, 25),
    violet: Colour(0x7a42b8, 91),
    amber: Colour(0x915800, 94),
    green: Colour(0x22733a, 22),
    red: Colour(0xba2a36, 124),
    added: Tints { line: Colour(0xe3f7e6, 194), words: Colour(0xabe6b6, 157), ink: Colour(0x0d3d1a, 22) },
    removed: Tints { line: Colour(0xfdeaea, 224), words: Colour(0xf9bfc0, 217), ink: Colour(0x6b1119, 52) },
};

pub struct Colours {
    grey: Colour,
    faint: Colour,
    tint: Colour,
    teal: Colour,
    blue: Colour,
    violet: Colour,
    amber: Colour,
    green: Colour,
    red: Colour,
    added: Tints,
    removed: Tints,
}

/// The backgrounds of one side of a diff, and the text on that of its changed words.
struct Tints {
    line: Colour,
    words: Colour,
    ink: Colour,
}

/// `0xRRGGBB`, and its stand-in among xterm's 256. Those are picked by eye: the nearest to any tint is a grey.
#[derive(Clone, Copy)]
struct Colour(u32, u8);

#[derive(Clone, Copy)]
pub enum Depth {
    Rgb,
    Indexed,
}

impl Colours {
    pub const fn theme(&self, depth: Depth) -> Theme {
        Theme {
            accent: depth.text(self.teal),
            muted: depth.text(self.grey),
            rule: depth.text(self.faint),
            tint: Style::new().bg_color(depth.pick(self.tint)),
            success: depth.text(self.green),
            warning: depth.text(self.amber),
            error: depth.text(self.red),
            code: depth.text(self.blue),
            link: depth.text(self.teal).underline(),
            added: depth.text(self.green),
            removed: depth.text(self.red),
            added_side: self.added.side(Style::new(), depth),
            removed_side: self.removed.side(depth.text(self.red), depth),
            syntax: Syntax {
                keyword: depth.text(self.violet),
                string: depth.text(self.green),
                constant: depth.text(self.amber),
                name: depth.text(self.blue),
            },
            ..Theme::PALETTE
        }
    }
}

impl Tints {
    const fn side(&self, text: Style, depth: Depth) -> Side {
        Side {
            line: text.bg_color(depth.pick(self.line)),
            words: depth.text(self.ink).bg_color(depth.pick(self.words)),
        }
    }
}

impl Depth {
    const fn text(self, colour: Colour) -> Style {
        Style::new().fg_color(self.pick(colour))
    }

    const fn pick(self, Colour(rgb, index): Colour) -> Option<Color> {
        let [_, red, green, blue] = rgb.to_be_bytes();
        Some(match self {
            Self::Rgb => Color::Rgb(RgbColor(red, green, blue)),
            Self::Indexed => Color::Ansi256(Ansi256Color(index)),
        })
    }
}
