//! Clarify in the terminal: a panel of questions under the composer, which stays as it is until a draft is accepted.

pub mod alone;
mod dialog;
mod preview;
mod spoken;
pub mod strings;
mod view;

use sotto_i18n::Text;
use sotto_term::Line;
use sotto_term::composer::{Composer, Edit};
use tokio::time::Instant;
use tokio_util::task::AbortOnDropHandle;

use self::dialog::{Dialog, Effect};
use crate::app::App;
use crate::commands::{self, Command, Intent};
use crate::keymap::{Action, Input};
use crate::panels::Panel;
use crate::style::Tone;
use crate::{conversation, drafts, views};

pub const NAME: &str = "clarify";

const TOO_LONG: [&str; 2] = ["INPUT_TOO_LARGE", "CANNOT_FIT"];

pub const COMMANDS: &[Command] = &[commands::slash(NAME, Some('l'), strings::about, |app, _| from_palette(app))];

struct Clarifying {
    dialog: Dialog,
    /// Tells this panel's answers from those meant for an earlier one.
    opened: Instant,
    following: Option<AbortOnDropHandle<()>>,
}

fn from_palette(app: &mut App) {
    let text = app.composer.text();
    start(app, if let Intent::Clarify(seed) = commands::interpret(&text) { seed } else { &text });
}

pub fn start(app: &mut App, seed: &str) {
    if views::login::is_needed(app) {
        return views::login::open(app);
    }
    let is_blank = seed.trim().is_empty();
    if is_blank {
        app.composer.replace(app.composer.draft().with_text(""));
    }
    let dialog = Dialog::new(seed, if is_blank { strings::confirm_insert() } else { strings::confirm_replace() });
    app.panel = Box::new(Clarifying { dialog, opened: Instant::now(), following: None }).run(Effect::Start, app);
}

impl Clarifying {
    fn run(mut self: Box<Self>, effect: Effect, app: &mut App) -> Option<Box<dyn Panel>> {
        let opened = self.opened;
        match effect {
            Effect::None => {}
            Effect::Start => app.mailbox.post(move |app| follow(app, opened)),
            Effect::Act(act) => {
                app.call(act, move |app, outcome| tell(app, opened, |dialog| dialog.acted(outcome)));
            }
            Effect::Close(cancel) => {
                // The process is followed until it is cancelled, so that no other client is told of an interruption.
                let following = self.following.take();
                cancel.map(|cancel| app.call(cancel, move |_, _| drop(following)));
                return None;
            }
            // Taking the answer back is the cure, and that is done in the panel.
            Effect::NeedsSetup(failure)
                if TOO_LONG.contains(&&*failure.code) && self.dialog.inputs().next().is_some() => {}
            Effect::NeedsSetup(failure) => {
                if !self.dialog.field.is_empty() {
                    drafts::keep(app, self.dialog.field.draft());
                }
                app.note(Tone::Error, &strings::needs_setup(&failure.message));
                return None;
            }
            Effect::Accepted(round) => {
                let old = app.composer.draft();
                app.composer.replace(old.with_text(&round.draft));
                if !old.is_empty() {
                    drafts::keep(app, old);
                }
                app.inform(strings::accepted(app.keymap.name(Action::Edit(Edit::Undo))));
                return None;
            }
        }
        Some(self)
    }
}

/// Makes a blank session if there is none. The panel is open meanwhile, so keys cannot reach the composer.
fn follow(app: &mut App, opened: Instant) {
    if app.conversation.session.is_none() && app.conversation.opening {
        return tell(app, opened, |dialog| dialog.refused(crate::strings::connecting()));
    }
    conversation::with_session(app, move |app, session| {
        let Some(panel) = app.panel_as::<Clarifying>().filter(|panel| panel.opened == opened) else { return };
        let start = panel.dialog.start(Some(session));
        let mailbox = app.mailbox.clone();
        let request = app.stream(
            start,
            move |update| mailbox.post(move |app| tell(app, opened, |dialog| dialog.update(update))),
            move |app, end| tell(app, opened, |dialog| dialog.ended(end)),
        );
        if let Some(panel) = app.panel_as::<Clarifying>() {
            panel.following = Some(AbortOnDropHandle::new(request));
        }
    });
}

fn tell(app: &mut App, opened: Instant, news: impl FnOnce(&mut Dialog) -> Effect) {
    let Some(panel) = app.panel_as::<Clarifying>().filter(|panel| panel.opened == opened) else { return };
    let effect = news(&mut panel.dialog);
    app.panel = app.take_panel::<Clarifying>().and_then(|panel| panel.run(effect, app));
}

impl Panel for Clarifying {
    fn view(&mut self, width: usize, max_rows: usize) -> (Vec<Line>, Option<(usize, usize)>) {
        self.dialog.view(width, max_rows)
    }

    fn hints(&self) -> Vec<(&'static str, Text)> {
        self.dialog.hints()
    }

    fn input(mut self: Box<Self>, input: Input, app: &mut App) -> Option<Box<dyn Panel>> {
        let effect = self.dialog.input(&input);
        self.run(effect, app)
    }

    fn spoken(&mut self) -> Vec<String> {
        self.dialog.spoken()
    }

    fn answer(mut self: Box<Self>, line: &str, app: &mut App) -> Option<Box<dyn Panel>> {
        let effect = self.dialog.answer(line);
        self.run(effect, app)
    }

    fn writing(&self) -> Option<&Composer> {
        Some(&self.dialog.field)
    }
}
