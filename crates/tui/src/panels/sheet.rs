//! Something to read. Arrows scroll it, and typing goes back to the draft.

use sotto_i18n::Text;
use sotto_term::Line;
use sotto_term::composer::Edit;

use super::{Panel, verb};
use crate::app::App;
use crate::keymap::{Action, Input};
use crate::{editing, plain, strings};

pub struct Sheet {
    lines: Vec<Line>,
    top: usize,
    scrolls: bool,
}

impl Sheet {
    pub fn open(app: &mut App, lines: Vec<Line>) {
        if plain::is_on() {
            return app.display.print(lines.iter().map(|line| Line::plain(plain::words(line))));
        }
        app.panel = Some(Box::new(Self { lines, top: 0, scrolls: false }));
    }
}

impl Panel for Sheet {
    fn view(&mut self, _: usize, max_rows: usize) -> (Vec<Line>, Option<(usize, usize)>) {
        self.scrolls = self.lines.len() > max_rows;
        self.top = self.top.min(self.lines.len().saturating_sub(max_rows));
        (self.lines.iter().skip(self.top).take(max_rows).cloned().collect(), None)
    }

    fn hints(&self) -> Vec<(&'static str, Text)> {
        self.scrolls
            .then(|| ("↑↓", strings::hint_scroll()))
            .into_iter()
            .chain([("esc", strings::hint_close())])
            .collect()
    }

    fn input(mut self: Box<Self>, input: Input, app: &mut App) -> Option<Box<dyn Panel>> {
        match input.action() {
            _ if verb(&input).is_some() => return None,
            Some(Action::Edit(Edit::Up)) => self.top = self.top.saturating_sub(3),
            Some(Action::Edit(Edit::Down)) => self.top += 3,
            _ => {
                editing::input(app, input);
                return None;
            }
        }
        Some(self)
    }
}
