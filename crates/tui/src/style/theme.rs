//! Which theme is in use.

use std::env;
use std::ops::Deref;
use std::sync::RwLock;

use sotto_term::Theme;
use sotto_term::input::BACKGROUND_QUERY;

use crate::app::App;

/// The theme in use, from any thread. Like the language, it belongs to the process.
pub static THEME: Current = Current(RwLock::new(State { theme: &Theme::PALETTE, asked: false, light: None }));

pub struct Current(RwLock<State>);

struct State {
    theme: &'static Theme,
    asked: bool,
    /// What the terminal said of its background.
    light: Option<bool>,
}

impl Deref for Current {
    type Target = Theme;

    fn deref(&self) -> &Theme {
        self.0.read().unwrap().theme
    }
}

/// Called at the start and whenever the settings are read again. It never waits for the terminal.
pub fn choose_theme(app: &mut App) {
    let variable = |name: &str| env::var_os(name).unwrap_or_default().to_string_lossy().into_owned();
    let colours = if crate::plain::is_on() { Colours::None } else { Colours::of(variable) };
    let mut state = THEME.0.write().unwrap();
    let light = match app.settings.ui.theme.as_str() {
        "auto" => {
            if colours > Colours::Sixteen && !std::mem::replace(&mut state.asked, true) {
                app.display.emit(BACKGROUND_QUERY);
            }
            state.light.or_else(|| guess_light(&variable("COLORFGBG")))
        }
        "dark" => Some(false),
        "light" => Some(true),
        _ => None,
    };
    state.theme = match (colours, light) {
        (Colours::None, _) => &Theme::COLOURLESS,
        (Colours::Sixteen, _) | (_, None) => &Theme::PALETTE,
        (Colours::Indexed, Some(false)) => &Theme::DARK_256,
        (Colours::Indexed, Some(true)) => &Theme::LIGHT_256,
        (Colours::Rgb, Some(false)) => &Theme::DARK,
        (Colours::Rgb, Some(true)) => &Theme::LIGHT,
    };
}

/// The terminal has told its background colour.
pub fn background(app: &mut App, light: bool) {
    THEME.0.write().unwrap().light = Some(light);
    choose_theme(app);
}

#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
enum Colours {
    None,
    Sixteen,
    Indexed,
    Rgb,
}

impl Colours {
    fn of(variable: impl Fn(&str) -> String) -> Self {
        let term = variable("TERM");
        let is_basic = ["", "ansi", "dumb", "linux", "xterm-color"].contains(&term.as_str())
            || term.starts_with("vt") && !term.starts_with("vte")
            || term.ends_with("-16color");
        match variable("COLORTERM").as_str() {
            _ if !variable("NO_COLOR").is_empty() => Self::None,
            "truecolor" | "24bit" => Self::Rgb,
            _ if is_basic => Self::Sixteen,
            _ => Self::Indexed,
        }
    }
}

/// `COLORFGBG` ends with the background's number among the 16 colours.
fn guess_light(colorfgbg: &str) -> Option<bool> {
    match colorfgbg.rsplit(';').next()?.parse::<u8>().ok()? {
        0..=6 | 8 => Some(false),
        7 | 9..=15 => Some(true),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn colours(variables: &[(&str, &str)]) -> Colours {
        Colours::of(|name| variables.iter().filter(|(key, _)| *key == name).map(|(_, value)| *value).collect())
    }

    #[test]
    fn the_environment_says_how_many_colours_there_are() {
        assert_eq!(colours(&[("TERM", "linux")]), Colours::Sixteen);
        assert_eq!(colours(&[("TERM", "vt220")]), Colours::Sixteen);
        assert_eq!(colours(&[("TERM", "xterm-kitty"), ("NO_COLOR", "")]), Colours::Indexed);
        assert_eq!(colours(&[("TERM", "tmux-256color"), ("COLORTERM", "truecolor")]), Colours::Rgb);
        assert_eq!(colours(&[("COLORTERM", "24bit"), ("NO_COLOR", "1")]), Colours::None);
    }

    #[test]
    fn only_a_numbered_background_is_a_guess() {
        let guesses = ["15;0", "0;default;15", "15;default", ""].map(guess_light);
        assert_eq!(guesses, [Some(false), Some(true), None, None]);
    }
}
