//! Going back through earlier drafts with Up, Down and Ctrl+R, without losing the one in hand.

use std::path::PathBuf;

use sotto_term::composer::Draft;

use super::{Write, files, history};
use crate::app::App;
use crate::commands::{self, Command, Intent};
use crate::panels::{Item, Menu};
use crate::strings;
use crate::style::Tone;

#[derive(Default)]
pub struct Recall {
    /// This terminal's own, oldest first. They come before other terminals' and do not depend on the history file.
    own: Vec<Draft>,
    /// While browsing: the draft that was in hand, then the earlier ones. One that is edited joins the history.
    list: Vec<Earlier>,
    at: usize,
    has_warned: bool,
}

struct Earlier {
    draft: Draft,
    /// The file of a draft that another terminal left behind.
    file: Option<PathBuf>,
}

impl Recall {
    /// The draft that was in hand, while another is being looked at.
    pub fn set_aside(&self) -> Option<Draft> {
        self.list.first().filter(|_| self.at > 0).map(|earlier| earlier.draft.clone())
    }
}

pub fn older(app: &mut App) {
    begin(app);
    go_to(app, app.recall.at + 1);
}

pub fn newer(app: &mut App) {
    if let Some(at) = app.recall.at.checked_sub(1) {
        go_to(app, at);
    }
}

pub fn search(app: &mut App) {
    begin(app);
    let item = |(at, earlier): (usize, &Earlier)| Item::new(earlier.draft.text(), move |app| go_to(app, at));
    let items = app.recall.list.iter().enumerate().skip(1).map(item).collect();
    Menu::new(strings::history(), items).searchable().open(app);
}

/// Empties the composer and leaves its draft one Up away. A draft that was in hand before browsing comes back.
pub fn put_away(app: &mut App) {
    let draft = app.composer.draft();
    let in_hand = app.recall.set_aside();
    let file = app.recall.list.get_mut(app.recall.at).and_then(|earlier| earlier.file.take());
    keep(app, draft);
    if let Some(file) = file {
        let _ = app.drafts.writes.send(Write::Delete(file));
    }
    (app.recall.list, app.recall.at) = (Vec::new(), 0);
    app.composer.replace(in_hand.unwrap_or_default());
}

/// Leaves a draft one Up away.
pub fn keep(app: &mut App, draft: Draft) {
    // Nothing of a side question is stored.
    let is_aside = matches!(commands::interpret(&draft.text()), Intent::Command(Command { name: Some("btw"), .. }, _));
    if app.settings.terminal.history && !is_aside && app.recall.own.last() != Some(&draft) {
        let _ = app.drafts.writes.send(Write::Remember(draft.clone()));
    }
    app.recall.own.push(draft);
}

fn begin(app: &mut App) {
    if app.recall.at > 0 {
        return;
    }
    let (here, elsewhere): (Vec<_>, Vec<_>) =
        files::left_behind(&app.data_dir).into_iter().partition(|left| left.saved.folder == app.folder);
    let left = |left: files::Left| Earlier { draft: left.saved.draft, file: Some(left.path) };
    let plain = |draft| Earlier { draft, file: None };
    let (stored, damage) =
        if app.settings.terminal.history { history::load(&app.data_dir) } else { Default::default() };
    if let Some(damage) = damage.filter(|_| !std::mem::replace(&mut app.recall.has_warned, true)) {
        app.note(Tone::Warning, &damage);
    }

    let earlier = (app.recall.own.iter().rev().cloned().map(plain))
        .chain(here.into_iter().map(left))
        .chain(stored.into_iter().map(plain))
        .chain(elsewhere.into_iter().map(left));
    let mut seen = std::collections::HashSet::new();
    let distinct = earlier.filter(|earlier| seen.insert((earlier.draft.text(), earlier.draft.attachments().count())));
    app.recall.list = [plain(Draft::default())].into_iter().chain(distinct).collect();
}

fn go_to(app: &mut App, at: usize) {
    let Some(next) = app.recall.list.get(at).map(|earlier| earlier.draft.clone()) else { return };
    let left = app.composer.draft();
    if std::mem::replace(&mut app.recall.list[app.recall.at].draft, left.clone()) != left
        && app.recall.at > 0
        && !left.is_empty()
    {
        keep(app, left);
    }
    app.recall.at = at;
    app.composer.replace(next);
}
