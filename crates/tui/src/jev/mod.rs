//! `/jev`, which sets or clears Jev's key, and how a check's result looks.

mod report;
mod strings;

pub use report::lines;
use sotto_protocol::jev::{ClearJevKey, JevKey, JevKeyState, ReadJevKey, SetJevKey};

use crate::app::App;
use crate::commands::{Command, bare};
use crate::panels::{Field, Item, Menu};
use crate::style::Tone;

pub const COMMANDS: &[Command] = &[bare("jev", None, strings::about, open)];

fn open(app: &mut App) {
    app.request(ReadJevKey {}, |app, key| {
        let set = Item::new(strings::set_key(), |app| ask(app, "")).key('1');
        let clear = Item::new(strings::clear_key(), |app| app.request(ClearJevKey {}, tell)).key('2');
        let items = [set].into_iter().chain((key.state == JevKeyState::Saved).then_some(clear));
        Menu::new(describe(&key), items.collect()).on_paste(ask).open(app);
    });
}

fn ask(app: &mut App, so_far: &str) {
    let save = |app: &mut App, key| app.request(SetJevKey { key }, tell);
    Field::new(strings::key(), strings::key_help(), save).masked().holding(so_far).open(app);
}

fn tell(app: &mut App, key: JevKey) {
    app.note(Tone::Info, &describe(&key));
}

fn describe(JevKey { endpoint, state }: &JevKey) -> sotto_i18n::Text {
    match state {
        JevKeyState::Saved => strings::saved(endpoint),
        JevKeyState::Borrowed => strings::borrowed(endpoint),
        JevKeyState::Missing => strings::missing(endpoint),
    }
}
