//! Choosing the session to be in.

use std::time::{SystemTime, UNIX_EPOCH};

use sotto_i18n::Text;
use sotto_protocol::session::{List, Summary, Which};

use crate::app::App;
use crate::commands::{Command, slash};
use crate::panels::{Item, Menu};
use crate::style::{Tone, short_path};
use crate::{conversation, outbox, strings};

pub const COMMANDS: &[Command] = &[
    slash("new", None, strings::about_new, |app, _| conversation::leave(app, start_new)),
    slash("resume", None, strings::about_resume, |app, _| conversation::leave(app, pick)),
    slash("fork", None, strings::about_fork, |app, _| conversation::leave(app, conversation::fork)),
];

fn start_new(app: &mut App) {
    conversation::start_new(app);
    app.note(Tone::Info, &strings::new_session());
}

pub fn pick(app: &mut App) {
    app.conversation.opening = true;
    app.call(List {}, |app, sessions| match sessions {
        Ok(mut sessions) => {
            sessions.sort_by_key(|session| session.folder.as_ref() != Some(&app.folder));
            Menu::new(strings::resume(), sessions.into_iter().map(item).collect())
                .searchable()
                .on_cancel(give_up)
                .open(app);
        }
        Err(failure) => {
            give_up(app);
            app.refuse(failure.message);
        }
    });
}

fn give_up(app: &mut App) {
    app.conversation.opening = false;
    outbox::take_back(app);
}

fn item(Summary { id, title, folder, updated_at, running }: Summary) -> Item {
    let when = if running { strings::running_now() } else { age(updated_at) };
    let note = format!("{when} · {}", short_path(folder.as_deref().unwrap_or_default()));
    Item::new(title.unwrap_or_else(|| id.0.clone()), |app| conversation::resume(app, Which::Id(id.0))).note(note)
}

fn age(then_ms: i64) -> Text {
    let now_ms = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_millis() as i64;
    match (now_ms - then_ms) / 60_000 {
        ..1 => strings::just_now(),
        minutes @ ..60 => strings::minutes_ago(minutes),
        minutes @ ..2_880 => strings::hours_ago(minutes / 60),
        minutes => strings::days_ago(minutes / 1_440),
    }
}
