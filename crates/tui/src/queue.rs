//! Messages that wait for the agent: shown above the composer, and changed from a menu.

use sotto_i18n::Text;
use sotto_protocol::session::{QueueChange, Queued, ReadQueued, SessionId, UpdateQueued};
use sotto_term::{Line, wrap};

use crate::app::App;
use crate::panels::{Field, Item, Menu};
use crate::style::{self, THEME, inert};
use crate::{drafts, outbox, strings};

const MAX_ROWS: usize = 3;

pub fn waiting(app: &App) -> &[Queued] {
    app.status().map_or(&[], |status| &status.queue)
}

pub fn view(app: &App, width: usize) -> Vec<Line> {
    let queued = waiting(app).iter().map(|message| (message.preview.as_str(), state(app, message)));
    let all: Vec<_> = queued.chain(app.outbox.previews(waiting(app)).map(|preview| (preview, None))).collect();
    let row = |(preview, state): &(&str, Option<Text>)| {
        let state = state.as_ref().map(|state| Line::styled(state.clone(), THEME.accent));
        let room = width.saturating_sub(state.as_ref().map_or(0, |state| state.width() + 3));
        style::dotted([wrap::truncate(&inert(&format!("❯ {preview}"), THEME.muted), room)].into_iter().chain(state))
    };
    let mut rows: Vec<_> = all.iter().take(MAX_ROWS).map(row).collect();
    if all.len() > MAX_ROWS {
        rows.push(style::indent(Line::styled(strings::more_queued(all.len() - MAX_ROWS), THEME.muted)));
    }
    rows
}

fn state(app: &App, message: &Queued) -> Option<Text> {
    match (app.is_running(), message.steering) {
        (true, true) => Some(strings::queue_steering()),
        (true, false) => Some(strings::queue_next()),
        // Every prompt passes through the queue on its way to a turn. Only one that a turn left behind is parked.
        (false, _) => (!app.outbox.is_fresh(message)).then(strings::queue_parked),
    }
}

pub fn open(app: &mut App) {
    let Some(session) = app.conversation.session.clone() else { return app.inform(strings::queue_empty()) };
    match waiting(app) {
        [] => app.inform(strings::queue_empty()),
        [only] => choose_action(app, session, only.clone()),
        several => {
            let item = |message: &Queued| {
                let (session, chosen) = (session.clone(), message.clone());
                let item = Item::new(&message.preview, |app| choose_action(app, session, chosen));
                item.note(state(app, message).unwrap_or_default())
            };
            Menu::new(strings::queue_title(), several.iter().map(item).collect()).open(app);
        }
    }
}

fn choose_action(app: &mut App, session: SessionId, message: Queued) {
    let target = Target { session, id: message.id };
    let item = |label, key, act: fn(&mut App, Target)| {
        let target = target.clone();
        Item::new(label, move |app| act(app, target)).key(key)
    };
    let items = [
        (!message.has_attachments).then(|| item(strings::queue_edit(), 'e', edit)),
        (app.is_running() && !message.steering).then(|| item(strings::queue_steer(), 's', steer)),
        (!app.is_running() && !message.has_attachments).then(|| item(strings::queue_send(), 's', send_now)),
        Some(item(strings::queue_remove(), 'd', remove)),
    ];
    let title: String = message.preview.lines().next().unwrap_or_default().chars().take(60).collect();
    Menu::new(Text::verbatim(format!("❯ {title}")), items.into_iter().flatten().collect()).open(app);
}

#[derive(Clone)]
struct Target {
    session: SessionId,
    id: String,
}

impl Target {
    fn change(self, change: QueueChange) -> UpdateQueued {
        UpdateQueued { session: self.session, id: self.id, change }
    }

    fn with_text(self, app: &mut App, then: impl FnOnce(&mut App, Self, String) + Send + 'static) {
        app.request(ReadQueued { session: self.session.clone(), id: self.id.clone() }, |app, text| {
            then(app, self, text)
        });
    }

    fn take(self, app: &mut App, then: fn(&mut App, &str)) {
        self.with_text(app, move |app, target, text| {
            app.request(target.change(QueueChange::Remove), move |app, ()| then(app, &text));
        });
    }
}

fn edit(app: &mut App, target: Target) {
    target.with_text(app, |app, target, text| {
        let save = |app: &mut App, edited: String| {
            app.call(target.change(QueueChange::Edit(edited.clone())), move |app, outcome| {
                if let Err(failure) = outcome {
                    app.composer.paste(&edited);
                    app.refuse(strings::edit_kept(&failure.message));
                }
            });
        };
        Field::new(strings::queue_edit(), Text::default(), save).prose().holding(&text).open(app);
    });
}

fn steer(app: &mut App, target: Target) {
    app.ask(target.change(QueueChange::Steer));
}

fn send_now(app: &mut App, target: Target) {
    target.take(app, |app, text| outbox::send(app, text.into(), false));
}

fn remove(app: &mut App, target: Target) {
    target.take(app, |app, text| {
        drafts::keep(app, text.into());
        app.inform(strings::queue_removed());
    });
}
