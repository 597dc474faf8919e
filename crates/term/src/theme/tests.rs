use anstyle::{Ansi256Color, Color, RgbColor};

use super::*;

/// Black and One Dark; white and Solarized Light.
const DARK_WINDOWS: [[u8; 3]; 2] = [[0, 0, 0], [0x28, 0x2c, 0x34]];
const LIGHT_WINDOWS: [[u8; 3]; 2] = [[0xff, 0xff, 0xff], [0xfd, 0xf6, 0xe3]];
const THEMES: [(Theme, [[u8; 3]; 2]); 4] = [
    (Theme::DARK, DARK_WINDOWS),
    (Theme::DARK_256, DARK_WINDOWS),
    (Theme::LIGHT, LIGHT_WINDOWS),
    (Theme::LIGHT_256, LIGHT_WINDOWS),
];
/// What WCAG asks of body text.
const LEGIBLE: f64 = 4.5;

fn rgb(colour: Option<Color>) -> [u8; 3] {
    match colour {
        Some(Color::Rgb(RgbColor(red, green, blue))) => [red, green, blue],
        Some(Color::Ansi256(Ansi256Color(grey @ 232..))) => [8 + 10 * (grey - 232); 3],
        Some(Color::Ansi256(Ansi256Color(index @ 16..))) => {
            [36, 6, 1].map(|place| [0, 95, 135, 175, 215, 255][usize::from((index - 16) / place % 6)])
        }
        other => panic!("{other:?} depends on the terminal"),
    }
}

fn contrast(text: Style, background: [u8; 3]) -> f64 {
    let linear = |channel: u8| match f64::from(channel) / 255.0 {
        low @ ..0.04045 => low / 12.92,
        high => ((high + 0.055) / 1.055).powf(2.4),
    };
    let [one, other] = [rgb(text.get_fg_color()), background]
        .map(|[red, green, blue]| 0.2126 * linear(red) + 0.7152 * linear(green) + 0.0722 * linear(blue) + 0.05);
    one.max(other) / one.min(other)
}

#[test]
fn all_text_is_legible_on_every_background_that_it_meets() {
    for (theme, windows) in THEMES {
        let Theme { accent, muted, success, warning, error, code, link, added, removed, syntax, .. } = theme;
        let code_styles = [muted, added, removed, syntax.keyword, syntax.string, syntax.constant, syntax.name];
        let all = [&code_styles[..], &[accent, success, warning, error, code, link]].concat();
        let check = |styles: &[Style], background| {
            for &style in styles {
                let ratio = contrast(style, background);
                assert!(ratio >= LEGIBLE, "{ratio:.2} for {:?} on {background:x?}", style.get_fg_color());
            }
        };
        windows.into_iter().chain([rgb(theme.tint.get_bg_color())]).for_each(|background| check(&all, background));
        for (side, on_line) in [(theme.added_side, &code_styles[..]), (theme.removed_side, &[removed])] {
            check(on_line, rgb(side.line.get_bg_color()));
            check(&[side.words], rgb(side.words.get_bg_color()));
        }
    }
}

#[test]
fn rules_are_visible_but_quieter_than_any_text() {
    for (theme, windows) in THEMES {
        assert!(windows.into_iter().all(|window| (1.5..3.0).contains(&contrast(theme.rule, window))));
    }
}
