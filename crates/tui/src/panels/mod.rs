//! What opens below the composer and takes the keys until it closes. The draft and the scrollback stay as they are.

mod field;
mod menu;
mod sheet;

pub use field::Field;
pub use menu::{Item, Menu};
pub use sheet::Sheet;
use sotto_i18n::Text;
use sotto_term::Line;
use sotto_term::composer::Composer;

use sotto_term::input::Code;

use crate::app::App;
use crate::keymap::{Action, Input};
use crate::plain;

pub trait Panel: std::any::Any {
    /// Its rows, and the caret's row and column if there is something to type in.
    fn view(&mut self, width: usize, max_rows: usize) -> (Vec<Line>, Option<(usize, usize)>);

    /// The keys that matter now, with what they do.
    fn hints(&self) -> Vec<(&'static str, Text)>;

    /// Returns itself to stay open.
    fn input(self: Box<Self>, input: Input, app: &mut App) -> Option<Box<dyn Panel>>;

    /// With `--plain`, what is said in place of the view.
    fn spoken(&mut self) -> Vec<String> {
        let rows = self.view(plain::WIDTH, plain::WIDTH).0;
        rows.iter().map(plain::words).chain([plain::strings::enter_closes().into()]).collect()
    }

    /// With `--plain`, takes a line in place of keys. An empty one backs out.
    fn answer(self: Box<Self>, _line: &str, app: &mut App) -> Option<Box<dyn Panel>> {
        self.input(Input::Key(Code::Esc.into(), None), app)
    }

    /// Text of the user's that a crash must not lose.
    fn writing(&self) -> Option<&Composer> {
        None
    }

    fn is_secret(&self) -> bool {
        false
    }
}

/// Panels answer to Enter and Esc however the composer's keys are bound.
pub enum Verb {
    Accept,
    Cancel,
}

pub fn verb(input: &Input) -> Option<Verb> {
    match input {
        Input::Key(key, _) if *key == Code::Enter.into() => Some(Verb::Accept),
        Input::Key(key, action) if *key == Code::Esc.into() || *action == Some(Action::Clear) => Some(Verb::Cancel),
        _ => None,
    }
}

pub fn edit(composer: &mut Composer, input: &Input) {
    match input {
        Input::Text(text) | Input::Paste(text) => composer.insert(text),
        Input::Key(_, Some(Action::Edit(edit))) => drop(composer.apply(*edit)),
        Input::Key(..) => {}
    }
}
