//! Which key does what, from the `keys` table of the settings.

use sotto_i18n::Text;
use sotto_settings::Keys;
use sotto_term::composer::Edit;
use sotto_term::input::{Code, Key};

use crate::strings;

pub enum Input {
    Key(Key, Option<Action>),
    Text(String),
    Paste(String),
}

impl Input {
    pub fn action(&self) -> Option<Action> {
        match self {
            Self::Key(_, action) => *action,
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action {
    Send,
    Palette,
    Interrupt,
    Clear,
    Quit,
    Suspend,
    SearchHistory,
    Editor,
    Rewrite,
    Steer,
    Transcript,
    TogglePlan,
    PasteImage,
    Edit(Edit),
}

pub struct Keymap(Vec<(Key, Action)>);

impl Keymap {
    /// Each setting is a list of key names. A key that the user bound wins over the same key in a default.
    pub fn new(keys: &Keys) -> Result<Self, Text> {
        let defaults = Keys::default();
        let mut rows: Vec<_> = table(keys).into_iter().zip(table(&defaults)).collect();
        rows.sort_by_key(|(row, default)| row.0 == default.0);
        let mut bindings: Vec<(Key, Action)> = Vec::new();
        for ((names, action), _) in rows {
            for key in parse_keys(names)? {
                if bindings.iter().all(|(bound, _)| *bound != key) {
                    bindings.push((key, action));
                }
            }
        }
        Ok(Self(bindings))
    }

    pub fn action(&self, key: Key) -> Option<Action> {
        self.0.iter().find(|(bound, _)| *bound == key).map(|(_, action)| *action)
    }

    /// The first key of an action, for hints.
    pub fn name(&self, action: Action) -> String {
        self.0.iter().find(|(_, bound)| *bound == action).map(|(key, _)| key.to_string()).unwrap_or_default()
    }
}

impl Default for Keymap {
    fn default() -> Self {
        Self::new(&Keys::default()).expect("the default keys are valid")
    }
}

/// Reads the value of one setting.
pub fn parse_keys(names: &str) -> Result<Vec<Key>, Text> {
    // A character with no Ctrl, Alt or Super arrives as text, so it could never trigger anything.
    let is_chord = |key: &Key| {
        key.modifiers.ctrl || key.modifiers.alt || key.modifiers.command || !matches!(key.code, Code::Char(_))
    };
    names
        .split_whitespace()
        .map(|name| name.parse().ok().filter(is_chord).ok_or_else(|| strings::unknown_key(name)))
        .collect()
}

fn table(keys: &Keys) -> [(&str, Action); 33] {
    use Action::Edit as E;
    [
        (&keys.send, Action::Send),
        (&keys.newline, E(Edit::Newline)),
        (&keys.palette, Action::Palette),
        (&keys.interrupt, Action::Interrupt),
        (&keys.clear, Action::Clear),
        (&keys.quit, Action::Quit),
        (&keys.suspend, Action::Suspend),
        (&keys.search_history, Action::SearchHistory),
        (&keys.editor, Action::Editor),
        (&keys.rewrite, Action::Rewrite),
        (&keys.steer, Action::Steer),
        (&keys.transcript, Action::Transcript),
        (&keys.toggle_plan, Action::TogglePlan),
        (&keys.paste_image, Action::PasteImage),
        (&keys.undo, E(Edit::Undo)),
        (&keys.redo, E(Edit::Redo)),
        (&keys.expand_paste, E(Edit::ExpandChip)),
        (&keys.left, E(Edit::Left)),
        (&keys.right, E(Edit::Right)),
        (&keys.up, E(Edit::Up)),
        (&keys.down, E(Edit::Down)),
        (&keys.word_left, E(Edit::WordLeft)),
        (&keys.word_right, E(Edit::WordRight)),
        (&keys.line_start, E(Edit::LineStart)),
        (&keys.line_end, E(Edit::LineEnd)),
        (&keys.backspace, E(Edit::Backspace)),
        (&keys.delete, E(Edit::Delete)),
        (&keys.delete_word_back, E(Edit::DeleteWordBack)),
        (&keys.delete_word_forward, E(Edit::DeleteWordForward)),
        (&keys.kill_to_start, E(Edit::KillToStart)),
        (&keys.kill_to_end, E(Edit::KillToEnd)),
        (&keys.yank, E(Edit::Yank)),
        (&keys.transpose, E(Edit::Transpose)),
    ]
}

#[cfg(test)]
mod tests {
    use sotto_settings::Settings;

    use super::*;

    #[test]
    fn every_key_setting_has_an_action() {
        let settings = Settings::fields().filter(|field| field.table == "keys").count();
        assert_eq!(table(&Keys::default()).len(), settings);
    }

    #[test]
    fn a_chosen_key_takes_over_from_a_default() {
        let keymap = Keymap::new(&Keys {
            newline: "enter".into(),
            send: "ctrl+j".into(),
            yank: "ctrl+x".into(),
            ..Keys::default()
        })
        .unwrap();
        assert_eq!(keymap.action("ctrl+x".parse().unwrap()), Some(Action::Edit(Edit::Yank)));
        assert_eq!((keymap.name(Action::Send), keymap.name(Action::Palette)), ("ctrl+j".into(), String::new()));
    }

    #[test]
    fn a_key_that_cannot_work_is_named() {
        for name in ["hyper+q", "r"] {
            assert!(Keymap::new(&Keys { rewrite: name.into(), ..Keys::default() }).err().unwrap().en.contains(name));
        }
    }
}
