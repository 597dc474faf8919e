//! The panel of `/resume` and `/search`. It shows what the index has at once, and again as the index catches up.

use sotto_i18n::Text;
use sotto_protocol::Result;
use sotto_protocol::library::{
    FindSessions, IndexProgress, ListedSession, PreviewSession, RefreshIndex, Said, SessionFilter,
};
use sotto_protocol::session::{SessionId, Which};
use sotto_term::Line;
use sotto_term::composer::{Composer, Edit};
use sotto_term::input::Code;
use tokio_util::task::AbortOnDropHandle;

use super::{strings, view};
use crate::app::App;
use crate::keymap::{Action, Input};
use crate::panels::{self, Panel, Verb, verb};
use crate::strings as common;
use crate::{conversation, outbox, plain, reading};

const PAGE: usize = 8;
/// So many are asked for at first, and more as the selection nears their end.
const FIRST_SESSIONS: usize = 200;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Mode {
    /// As `Resume`, before there is a session.
    Start,
    #[default]
    Resume,
    Search,
}

#[derive(Default)]
pub struct Picker {
    pub mode: Mode,
    pub folder: String,
    pub current: Option<SessionId>,
    pub query: Composer,
    pub sessions: Vec<ListedSession>,
    /// The list may go on past `sessions`.
    pub is_partial: bool,
    pub selected: usize,
    pub preview: Option<(SessionId, Vec<Said>)>,
    pub progress: Option<IndexProgress>,
    pub problem: Option<Text>,
    /// The query that `sessions` answers.
    answered: Option<String>,
    /// Enter came before that answer.
    accepted: bool,
    finding: Option<AbortOnDropHandle<()>>,
    previewing: Option<AbortOnDropHandle<()>>,
    refreshing: Option<AbortOnDropHandle<()>>,
}

impl Picker {
    pub fn open(app: &mut App, mode: Mode, query: &str) {
        let (folder, current) = (app.folder.clone(), app.conversation.session.clone());
        let mut picker = Self { mode, folder, current, ..Self::default() };
        picker.query.insert(query);
        picker.find(app);
        picker.refresh(app);
        app.panel = Some(Box::new(picker));
    }

    /// More may yet be found.
    pub fn is_looking(&self) -> bool {
        self.refreshing.is_some() || self.finding.is_some()
    }

    fn refresh(&mut self, app: &mut App) {
        let mailbox = app.mailbox.clone();
        let on_progress = move |progress| {
            mailbox.post(move |app| {
                update(app, |mut picker, app| {
                    picker.progress = Some(progress);
                    picker.find(app);
                    Some(picker)
                });
            });
        };
        let refreshing = app.stream(RefreshIndex {}, on_progress, |app, outcome| {
            update(app, |mut picker, app| {
                (picker.progress, picker.refreshing) = (None, None);
                picker.find(app);
                outcome.unwrap_or_else(|failure| app.refuse(failure.message));
                Some(picker)
            });
        });
        self.refreshing = Some(AbortOnDropHandle::new(refreshing));
    }

    fn find(&mut self, app: &mut App) {
        let query = self.query.text();
        let (filter, first) = match self.mode {
            Mode::Search => (SessionFilter::Containing(query.clone()), None),
            _ => (SessionFilter::Fuzzy(query.clone()), Some(self.folder.clone())),
        };
        let reached = if self.answered.as_ref() == Some(&query) { self.selected } else { 0 };
        // With `--plain` the length of the list is said.
        let most = (!plain::is_on()).then_some(FIRST_SESSIONS + 2 * reached);
        let finding = app.call(FindSessions { filter: Some(filter), first, most }, move |app, found| {
            update(app, |mut picker, app| {
                picker.is_partial = found.as_ref().is_ok_and(|found| Some(found.len()) == most);
                picker.show(app, query, found)
            });
        });
        self.finding = Some(AbortOnDropHandle::new(finding));
    }

    fn show(mut self: Box<Self>, app: &mut App, query: String, found: Result<Vec<ListedSession>>) -> Option<Box<Self>> {
        if query != self.query.text() {
            return Some(self);
        }
        // A choice that the user has moved to stays theirs when the list changes under it.
        let moved = self.selected > 0 && self.answered.as_ref() == Some(&query);
        let kept = self.sessions.get(self.selected).filter(|_| moved).map(|session| session.id.clone());
        self.problem = found.as_ref().err().map(|failure| failure.message.clone());
        (self.sessions, self.answered, self.finding) = (found.unwrap_or_default(), Some(query), None);
        self.select(app, self.sessions.iter().position(|session| Some(&session.id) == kept.as_ref()).unwrap_or(0));
        if std::mem::take(&mut self.accepted) { self.accept(app) } else { Some(self) }
    }

    fn select(&mut self, app: &mut App, position: usize) {
        self.selected = position;
        if self.is_partial && self.finding.is_none() && position + 2 * PAGE >= self.sessions.len() {
            self.find(app);
        }
        let Some(session) = self.sessions.get(position).map(|session| session.id.clone()) else { return };
        let previewing = app.call(PreviewSession { session: session.clone() }, |app, said| {
            if let Some(picker) = app.panel_as::<Self>() {
                picker.preview = said.ok().map(|said| (session, said));
            }
        });
        self.previewing = Some(AbortOnDropHandle::new(previewing));
    }

    fn accept(mut self: Box<Self>, app: &mut App) -> Option<Box<Self>> {
        if self.answered != Some(self.query.text()) || (self.sessions.is_empty() && self.is_looking()) {
            self.accepted = true;
            return Some(self);
        }
        let Some(session) = self.readable(app) else { return Some(self) };
        if self.current.as_ref() != Some(&session.id) {
            let chosen = Which::Id(session.id.0.clone());
            conversation::leave(app, |app| conversation::resume(app, chosen));
        }
        None
    }

    /// The selected session, unless there is a reason to give instead.
    fn readable(&self, app: &mut App) -> Option<&ListedSession> {
        let session = self.sessions.get(self.selected)?;
        let Some(why) = &session.unreadable else { return Some(session) };
        app.refuse(strings::cannot_read(why));
        None
    }
}

/// Hands the picker to `change`, if it is still open. As with input, it stays open if it is given back.
fn update(app: &mut App, change: impl FnOnce(Box<Picker>, &mut App) -> Option<Box<Picker>>) {
    if let Some(picker) = app.take_panel()
        && let Some(still_open) = change(picker, app)
    {
        app.panel = Some(still_open);
    }
}

impl Panel for Picker {
    fn view(&mut self, width: usize, max_rows: usize) -> (Vec<Line>, Option<(usize, usize)>) {
        view::draw(self, width, max_rows)
    }

    fn spoken(&mut self) -> Vec<String> {
        view::spoken(self)
    }

    fn answer(mut self: Box<Self>, line: &str, app: &mut App) -> Option<Box<dyn Panel>> {
        let key = match plain::chosen(line, self.sessions.len()).as_deref() {
            _ if line.trim().is_empty() => Code::Esc,
            Some(&[position]) => {
                self.selected = position;
                Code::Enter
            }
            _ => {
                self.query.replace(line.into());
                self.find(app);
                return Some(self);
            }
        };
        self.input(Input::Key(key.into(), None), app)
    }

    fn hints(&self) -> Vec<(&'static str, Text)> {
        let choosing = [("enter", strings::hint_resume()), ("tab", strings::hint_read()), ("↑↓", common::hint_move())];
        choosing.into_iter().filter(|_| !self.sessions.is_empty()).chain([("esc", common::hint_close())]).collect()
    }

    fn input(mut self: Box<Self>, input: Input, app: &mut App) -> Option<Box<dyn Panel>> {
        let (at, count) = (self.selected, self.sessions.len().max(1));
        self.accepted = false;
        match (verb(&input), &input) {
            (Some(Verb::Accept), _) => return Some(self.accept(app)?),
            (Some(Verb::Cancel), _) => {
                if self.mode == Mode::Start {
                    app.conversation.opening = false;
                    outbox::take_back(app);
                }
                return None;
            }
            (_, Input::Key(key, action)) if key.code == Code::Tab || *action == Some(Action::Transcript) => {
                if let Some(session) = self.readable(app) {
                    let entry = session.hit.as_ref().and_then(|hit| hit.entry);
                    reading::open_session(app, session.id.clone(), None, entry);
                }
            }
            (_, Input::Key(_, Some(Action::Edit(Edit::Up)))) => self.select(app, (at + count - 1) % count),
            (_, Input::Key(_, Some(Action::Edit(Edit::Down)))) => self.select(app, (at + 1) % count),
            (_, Input::Key(key, _)) if key.code == Code::PageUp => self.select(app, at.saturating_sub(PAGE)),
            (_, Input::Key(key, _)) if key.code == Code::PageDown => self.select(app, (at + PAGE).min(count - 1)),
            _ => {
                let before = self.query.text();
                panels::edit(&mut self.query, &input);
                if self.query.text() != before {
                    self.find(app);
                }
            }
        }
        Some(self)
    }
}
