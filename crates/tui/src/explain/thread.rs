//! The learning thread's panel: what it holds, and keeping that current.

use std::collections::HashMap;

use sotto_i18n::Text;
use sotto_protocol::Result;
use sotto_protocol::explain::{LessonCard, LessonDraft, LessonId, LessonPage, NameLessonSource, ReadLessons};
use sotto_protocol::session::SessionId;
use sotto_term::Line;
use sotto_term::composer::Composer;
use tokio_util::task::AbortOnDropHandle;

use super::{Asked, keys, view};
use crate::app::App;
use crate::keymap::Input;
use crate::panels::Panel;

const PAGE: usize = 30;

#[derive(Default)]
pub struct Thread {
    pub session: Option<SessionId>,
    pub enabled: bool,
    pub query: String,
    /// This terminal's requests, then the active explanations, the questions that are due, and the history.
    pub rows: Vec<Row>,
    pub selected: usize,
    /// What stays selected when the rows change, or is to be once it is among them.
    pub place: Option<Place>,
    pub more: bool,
    /// Opened for a request, it gives the explanation all its room until the user moves.
    pub hides_list: bool,
    pub draft: Option<Box<LessonDraft>>,
    /// Each source's title, or `Err` if it is gone.
    pub sources: HashMap<SessionId, Result<Option<String>, ()>>,
    /// The first row of the selected explanation that shows, and how many of them do.
    pub scroll: usize,
    pub window: usize,
    pub has_more_below: bool,
    pub revealed: bool,
    pub typing: Option<(Typing, Composer)>,
    pub problem: Option<Text>,
    pub loading: Option<AbortOnDropHandle<()>>,
    /// How much of the history has been read.
    read: usize,
    /// Counts loads, so that the answer to an earlier one is known.
    round: u64,
}

pub enum Row {
    Asked(Asked),
    Recall(LessonCard),
    Card(LessonCard),
}

#[derive(Clone, PartialEq)]
pub enum Place {
    Asked(String),
    Recall(LessonId),
    Card(LessonId),
}

pub enum Typing {
    Search,
    /// About this explanation as it was when the user began.
    Unclear(Box<LessonCard>),
}

impl Row {
    pub fn card(&self) -> Option<&LessonCard> {
        match self {
            Self::Asked(_) => None,
            Self::Recall(card) | Self::Card(card) => Some(card),
        }
    }

    fn place(&self) -> Place {
        match self {
            Self::Asked(asked) => Place::Asked(asked.id.clone()),
            Self::Recall(card) => Place::Recall(card.id),
            Self::Card(card) => Place::Card(card.id),
        }
    }
}

impl Thread {
    pub fn open(app: &mut App, query: &str, place: Option<Place>) {
        let (session, enabled) = (app.conversation.session.clone(), app.explain.enabled);
        let mut thread = Self { session, enabled, query: query.to_owned(), place, ..Self::default() };
        thread.hides_list = thread.place.is_some();
        thread.arrange(app, LessonPage::default());
        thread.reload(app);
        app.panel = Some(Box::new(thread));
    }

    pub fn row(&self) -> Option<&Row> {
        self.rows.get(self.selected)
    }

    pub fn is_here(&self, card: &LessonCard) -> bool {
        self.session.is_some() && card.source.session == self.session
    }

    pub fn search(&mut self, app: &mut App, query: String) {
        if query != self.query {
            (self.query, self.place, self.selected, self.hides_list) = (query, None, 0, false);
            self.load(app, None, PAGE);
        }
    }

    pub fn reload(&mut self, app: &mut App) {
        self.load(app, None, self.read.max(PAGE));
    }

    pub fn select(&mut self, app: &mut App, position: usize) {
        self.selected = position.min(self.rows.len().saturating_sub(1));
        let Some(place) = self.row().map(Row::place) else { return };
        if self.place.replace(place.clone()) != Some(place) {
            (self.scroll, self.revealed) = (0, false);
        }
        let source = self.row().and_then(Row::card).and_then(|card| card.source.session.clone());
        if let Some(session) = source.filter(|session| !self.sources.contains_key(session)) {
            self.sources.insert(session.clone(), Ok(None));
            app.call(NameLessonSource { session: session.clone() }, |app, title| {
                let title = title.or_else(|failure| if failure.is_disconnect() { Ok(None) } else { Err(()) });
                update(app, |thread, _| drop(thread.sources.insert(session, title)));
            });
        }
        if self.more && self.loading.is_none() && self.selected + PAGE / 3 >= self.rows.len() {
            self.load(app, self.rows.last().and_then(Row::card).map(|card| card.id), PAGE);
        }
    }

    fn load(&mut self, app: &mut App, before: Option<LessonId>, limit: usize) {
        self.round += 1;
        let (round, request) = (self.round, ReadLessons { query: self.query.clone(), before, limit: limit as u32 });
        let loading = app.call(request, move |app, page| {
            update(app, |thread, app| {
                if thread.round == round {
                    thread.loaded(app, before.is_some(), page);
                }
            });
        });
        self.loading = Some(AbortOnDropHandle::new(loading));
    }

    /// After a failure, what is on the screen stays.
    fn loaded(&mut self, app: &mut App, continues: bool, page: Result<LessonPage>) {
        (self.loading, self.problem) = (None, page.as_ref().err().map(|failure| failure.message.clone()));
        match page {
            Ok(page) if continues => {
                (self.more, self.read) = (page.more, self.read + page.cards.len());
                self.rows.extend(page.cards.into_iter().map(Row::Card));
            }
            Ok(page) => self.arrange(app, page),
            Err(_) => {}
        }
    }

    fn arrange(&mut self, app: &mut App, LessonPage { mut active, due, mut cards, more }: LessonPage) {
        self.read = cards.len();
        active.sort_by_key(|card| !self.is_here(card));
        // Its title in the history would give the answer away.
        cards.retain(|card| due.iter().all(|due| due.id != card.id));
        let asked = app.explain.asked.iter().map(|(asked, _)| Row::Asked(asked.clone()));
        let waiting = active.into_iter().map(Row::Card).chain(due.into_iter().map(Row::Recall));
        self.rows = asked.chain(waiting).chain(cards.into_iter().map(Row::Card)).collect();
        (self.more, self.enabled, self.draft) = (more, app.explain.enabled, app.explain.draft.clone());
        let kept = self.rows.iter().position(|row| Some(row.place()) == self.place);
        // Before the first page there may be only requests, and what is to be selected is not among them.
        if kept.is_some() || self.round > 0 {
            self.select(app, kept.unwrap_or(self.selected));
        }
    }
}

/// Hands the thread to `change`, if it is open.
pub fn update(app: &mut App, change: impl FnOnce(&mut Thread, &mut App)) {
    let Some(mut thread) = app.panel_as::<Thread>().map(std::mem::take) else { return };
    change(&mut thread, app);
    app.panel = Some(Box::new(thread));
}

impl Panel for Thread {
    fn view(&mut self, width: usize, max_rows: usize) -> (Vec<Line>, Option<(usize, usize)>) {
        view::draw(self, width, max_rows)
    }

    fn hints(&self) -> Vec<(&'static str, Text)> {
        keys::hints(self)
    }

    fn input(mut self: Box<Self>, input: Input, app: &mut App) -> Option<Box<dyn Panel>> {
        keys::input(&mut self, app, input).then_some(self)
    }

    fn spoken(&mut self) -> Vec<String> {
        view::spoken(self)
    }

    fn answer(mut self: Box<Self>, line: &str, app: &mut App) -> Option<Box<dyn Panel>> {
        keys::answer(&mut self, app, line).then_some(self)
    }
}
