//! An installation in progress, which Esc cancels. Typing goes on in the draft meanwhile.

use sotto_i18n::Text;
use sotto_term::{Line, wrap};
use tokio::task::JoinHandle;

use super::strings;
use crate::app::App;
use crate::keymap::Input;
use crate::panels::{self, Panel, Verb, verb};
use crate::style::{THEME, Tone, indent, inert};

pub struct Installing {
    /// The package manager's latest line.
    pub progress: String,
    pub request: JoinHandle<()>,
}

impl Installing {
    fn cancel(&self, app: &mut App) -> Option<Box<dyn Panel>> {
        self.request.abort();
        app.note(Tone::Info, &strings::install_cancelled());
        None
    }
}

impl Panel for Installing {
    fn view(&mut self, width: usize, _: usize) -> (Vec<Line>, Option<(usize, usize)>) {
        (vec![wrap::truncate(&indent(inert(&self.progress, THEME.muted)), width)], None)
    }

    fn hints(&self) -> Vec<(&'static str, Text)> {
        vec![("esc", strings::hint_cancel_install())]
    }

    fn input(self: Box<Self>, input: Input, app: &mut App) -> Option<Box<dyn Panel>> {
        if let Some(Verb::Cancel) = verb(&input) {
            return self.cancel(app);
        }
        panels::edit(&mut app.composer, &input);
        Some(self)
    }

    fn spoken(&mut self) -> Vec<String> {
        vec![strings::enter_cancels_install().into()]
    }

    fn answer(self: Box<Self>, line: &str, app: &mut App) -> Option<Box<dyn Panel>> {
        if line.trim().is_empty() { self.cancel(app) } else { self.input(Input::Paste(line.to_owned()), app) }
    }
}
