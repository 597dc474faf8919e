//! Asks for a piece of text.

use sotto_i18n::Text;
use sotto_term::composer::Composer;
use sotto_term::input::Code;
use sotto_term::{Line, wrap};

use super::{Panel, Verb, verb};
use crate::app::App;
use crate::keymap::Input;
use crate::style::{THEME, inert};
use crate::{drafts, plain, strings};

type Accept = Box<dyn FnOnce(&mut App, String)>;
type Cancel = Box<dyn FnOnce(&mut App)>;

pub struct Field {
    title: Text,
    help: Text,
    masked: bool,
    is_prose: bool,
    text: Composer,
    accept: Accept,
    cancel: Option<Cancel>,
}

impl Field {
    pub fn new(title: Text, help: Text, accept: impl FnOnce(&mut App, String) + 'static) -> Self {
        Self {
            title,
            help,
            masked: false,
            is_prose: false,
            text: Composer::default(),
            accept: Box::new(accept),
            cancel: None,
        }
    }

    pub fn masked(self) -> Self {
        Self { masked: true, ..self }
    }

    pub fn holding(mut self, text: &str) -> Self {
        self.text.insert(text);
        self
    }

    /// For text of several lines. It is saved as a draft is, and kept in the history if the user backs out.
    pub fn prose(self) -> Self {
        Self { is_prose: true, ..self }
    }

    pub fn on_cancel(self, cancel: impl FnOnce(&mut App) + 'static) -> Self {
        Self { cancel: Some(Box::new(cancel)), ..self }
    }

    pub fn open(self, app: &mut App) {
        app.panel = Some(Box::new(self));
    }
}

impl Panel for Field {
    fn view(&mut self, width: usize, max_rows: usize) -> (Vec<Line>, Option<(usize, usize)>) {
        let mut rows = wrap::wrap(&inert(self.title.as_str(), THEME.strong), width);
        if !self.help.as_str().is_empty() {
            rows.extend(wrap::wrap(&Line::styled(self.help.clone(), THEME.muted), width));
        }
        let view =
            self.text.view(width.saturating_sub(2), max_rows.saturating_sub(rows.len()).max(1), &THEME, &|_, _| {
                String::new()
            });
        let caret = (rows.len() + view.caret.0, view.caret.1 + 2);
        for (index, row) in view.rows.into_iter().enumerate() {
            let row = if self.masked { Line::plain("•".repeat(row.width())) } else { row };
            rows.push(Line::styled(if index == 0 { "▸ " } else { "  " }, THEME.accent).join(row));
        }
        (rows, Some(caret))
    }

    fn spoken(&mut self) -> Vec<String> {
        let so_far = if self.masked { String::new() } else { self.text.text() };
        vec![self.title.to_string(), self.help.to_string(), so_far, plain::strings::text_or_cancel().into()]
    }

    fn answer(mut self: Box<Self>, line: &str, app: &mut App) -> Option<Box<dyn Panel>> {
        self.text.replace(line.into());
        self.input(Input::Key(if line.trim().is_empty() { Code::Esc } else { Code::Enter }.into(), None), app)
    }

    fn writing(&self) -> Option<&Composer> {
        self.is_prose.then_some(&self.text)
    }

    fn is_secret(&self) -> bool {
        self.masked
    }

    fn hints(&self) -> Vec<(&'static str, Text)> {
        let newline = self.is_prose.then(|| ("ctrl+j", strings::hint_newline()));
        [("enter", strings::hint_confirm())]
            .into_iter()
            .chain(newline)
            .chain([("esc", strings::hint_cancel())])
            .collect()
    }

    fn input(mut self: Box<Self>, input: Input, app: &mut App) -> Option<Box<dyn Panel>> {
        match verb(&input) {
            Some(Verb::Accept) if self.text.text().trim().is_empty() => return Some(self),
            Some(Verb::Accept) => (self.accept)(app, self.text.text()),
            Some(Verb::Cancel) if self.is_prose && !self.text.is_empty() => drafts::keep(app, self.text.draft()),
            Some(Verb::Cancel) => self.cancel.into_iter().for_each(|cancel| cancel(app)),
            None => {
                super::edit(&mut self.text, &input);
                return Some(self);
            }
        }
        None
    }
}
