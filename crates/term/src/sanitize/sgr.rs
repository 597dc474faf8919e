//! Reads the sequences that set colour and emphasis.

use anstyle::{Ansi256Color, Color, Effects, RgbColor, Style};

/// `style` after a sequence with these parameters. Blinking and concealed text are shown as ordinary text.
pub fn apply(mut style: Style, parameters: &str) -> Style {
    let without = |style: Style, effects| style.effects(style.get_effects().remove(effects));
    let mut parameters = parameters.split(';');
    while let Some(parameter) = parameters.next() {
        let (code, details) = parameter.split_once(':').unwrap_or((parameter, ""));
        let Some(code) = number(code) else { continue };
        style = match code {
            0 => Style::new(),
            1 => style.bold(),
            2 => style.dimmed(),
            3 => style.italic(),
            4 if details != "0" => style.underline(),
            7 => style.invert(),
            9 => style.strikethrough(),
            22 => without(style, Effects::BOLD | Effects::DIMMED),
            23 => without(style, Effects::ITALIC),
            4 | 24 => without(style, Effects::UNDERLINE),
            27 => without(style, Effects::INVERT),
            29 => without(style, Effects::STRIKETHROUGH),
            30..=37 => style.fg_color(Some(indexed(code - 30))),
            39 => style.fg_color(None),
            40..=47 => style.bg_color(Some(indexed(code - 40))),
            49 => style.bg_color(None),
            90..=97 => style.fg_color(Some(indexed(code - 90 + 8))),
            100..=107 => style.bg_color(Some(indexed(code - 100 + 8))),
            38 | 48 | 58 => {
                let colour = if details.is_empty() { extended(&mut parameters) } else { extended_with_colons(details) };
                match code {
                    38 => style.fg_color(colour),
                    48 => style.bg_color(colour),
                    _ => style,
                }
            }
            _ => style,
        };
    }
    style
}

fn extended_with_colons(details: &str) -> Option<Color> {
    let mut parts: Vec<_> = details.split(':').collect();
    if let [_kind, _colour_space, _red, _green, _blue] = parts[..] {
        parts.remove(1);
    }
    extended(&mut parts.into_iter())
}

fn extended<'a>(parts: &mut impl Iterator<Item = &'a str>) -> Option<Color> {
    let mut next = || number(parts.next()?);
    match next()? {
        2 => Some(RgbColor(next()?, next()?, next()?).into()),
        5 => next().map(indexed),
        _ => None,
    }
}

fn indexed(index: u8) -> Color {
    let colour = Ansi256Color(index);
    colour.into_ansi().map_or(colour.into(), Color::Ansi)
}

fn number(text: &str) -> Option<u8> {
    if text.is_empty() { Some(0) } else { text.parse().ok() }
}
