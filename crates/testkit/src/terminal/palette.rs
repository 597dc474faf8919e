use alacritty_terminal::vte::ansi::{NamedColor, Rgb};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Palette {
    Dark,
    Light,
}

/// Black, red, green, yellow, blue, magenta, cyan and white, then their bright forms.
const DARK: [u32; 16] = [
    0x2b2f38, 0xe5707a, 0x8fc97d, 0xe3c078, 0x6cabf0, 0xc591e8, 0x5fc0cc, 0xc5cad3, //
    0x7b8392, 0xff8f97, 0xa9e098, 0xf5d691, 0x8ec2ff, 0xdaadf7, 0x80d8e2, 0xffffff,
];
const LIGHT: [u32; 16] = [
    0x22262d, 0xc42b36, 0x217a35, 0x8f6400, 0x1860c8, 0x8445c4, 0x137882, 0xb4bac3, //
    0x6a727e, 0xdb4550, 0x2f9246, 0xa97a0a, 0x3479de, 0x9b60d8, 0x23909b, 0xffffff,
];

impl Palette {
    pub(super) fn foreground(self) -> u32 {
        if self == Self::Dark { 0xd8dce4 } else { 0x22262d }
    }

    pub(super) fn background(self) -> u32 {
        if self == Self::Dark { 0x181b21 } else { 0xffffff }
    }

    /// `0xRRGGBB` for one of xterm's 256 colours, or for one of the defaults that Alacritty numbers after them.
    pub(super) fn colour(self, index: usize) -> u32 {
        let level = |step: usize| [0, 95, 135, 175, 215, 255][step % 6];
        match index {
            0..16 => (if self == Self::Dark { DARK } else { LIGHT })[index],
            16..232 => u32::from_be_bytes([0, level((index - 16) / 36), level((index - 16) / 6), level(index - 16)]),
            232..256 => (8 + 10 * (index as u32 - 232)) * 0x010101,
            _ if index == NamedColor::Background as usize => self.background(),
            _ => self.foreground(),
        }
    }

    pub(super) fn rgb(self, index: usize) -> Rgb {
        let [_, r, g, b] = self.colour(index).to_be_bytes();
        Rgb { r, g, b }
    }
}
