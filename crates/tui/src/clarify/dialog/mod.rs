//! What the user sees of a clarification and what their keys mean. It does no IO, so the panel and `sotto clarify`
//! share it.

use sotto_i18n::Text;
use sotto_protocol::clarify::{
    ClarifyAct, ClarifyAction, ClarifyInput, ClarifyQuestion, ClarifyRound, ClarifyStart, ClarifyState, ClarifyStatus,
    ClarifyUpdate,
};
use sotto_protocol::session::SessionId;
use sotto_protocol::{Category, Failure, Result};
use sotto_term::composer::{Composer, Edit};
use sotto_term::input::Code;

use super::preview::Preview;
use super::strings;
use crate::keymap::{Action, Input};
use crate::panels::{self, Verb};
use crate::style::Tone;

const PAGE_ROWS: usize = 8;

pub struct Dialog {
    pub seed: String,
    /// What is asked before the draft is handed over.
    pub confirmation: Text,
    pub state: Option<ClarifyState>,
    /// Why no process is followed any more.
    lost: Option<Text>,
    starting: bool,
    /// The action that the engine has yet to take.
    pub sent: Option<ClarifyAction>,
    page: Page,
    /// The question that the next two fields belong to.
    question: Option<String>,
    /// An option's index or, past the last, the row that leads to the review.
    pub selected: usize,
    pub ticked: Vec<usize>,
    /// Holds an answer or, in the review, feedback. Nothing but sending it empties it.
    pub field: Composer,
    pub preview: Preview,
    /// Shown until the next key.
    pub notice: Option<(Tone, Text)>,
    pub about_to_close: bool,
}

#[derive(PartialEq)]
enum Page {
    Question,
    Review,
    /// Holds the version that the user read.
    Confirm(String),
}

pub enum Phase<'a> {
    Thinking,
    Asking(&'a ClarifyQuestion),
    Reviewing,
    Confirming,
    Failed(&'a Failure),
    /// The process has ended, but another can go on from it.
    Paused(Text),
}

#[must_use]
pub enum Effect {
    None,
    /// Send what [`Dialog::start`] gives, and follow it.
    Start,
    Act(ClarifyAct),
    Close(Option<ClarifyAct>),
    /// The engine keeps the answers.
    NeedsSetup(Failure),
    Accepted(ClarifyRound),
}

impl Dialog {
    pub fn new(seed: &str, confirmation: Text) -> Self {
        Self {
            seed: seed.to_owned(),
            confirmation,
            state: None,
            lost: None,
            starting: true,
            sent: None,
            page: Page::Question,
            question: None,
            selected: 0,
            ticked: Vec::new(),
            field: Composer::default(),
            preview: Preview::default(),
            notice: None,
            about_to_close: false,
        }
    }

    pub fn start(&self, session: Option<SessionId>) -> ClarifyStart {
        let input = self.state.as_ref().and_then(|state| state.input.clone());
        ClarifyStart { session, seed: self.seed.clone(), rounds: self.rounds().to_vec(), input }
    }

    pub fn phase(&self) -> Phase<'_> {
        let state = match (&self.lost, &self.state) {
            (Some(why), _) => return Phase::Paused(why.clone()),
            (None, Some(state)) if !self.starting => state,
            _ => return Phase::Thinking,
        };
        match (&state.status, &state.failure, self.question()) {
            (ClarifyStatus::Complete, ..) if self.sent.is_some() => Phase::Confirming,
            (ClarifyStatus::Complete, ..) => Phase::Paused(strings::accepted_elsewhere()),
            (ClarifyStatus::Cancelled, ..) => Phase::Paused(strings::closed_elsewhere()),
            (ClarifyStatus::Stale { message, .. }, ..) => Phase::Paused(message.clone()),
            (_, Some(failure), _) => Phase::Failed(failure),
            (.., Some(question)) if self.page == Page::Question => Phase::Asking(question),
            _ if state.writing.as_ref().is_some_and(|writing| writing.draft.is_empty()) => Phase::Thinking,
            _ if matches!(self.page, Page::Confirm(_)) => Phase::Confirming,
            _ => Phase::Reviewing,
        }
    }

    pub fn rounds(&self) -> &[ClarifyRound] {
        self.state.as_ref().map_or(&[], |state| &state.rounds)
    }

    pub fn is_writing(&self) -> bool {
        self.state.as_ref().is_some_and(|state| state.writing.is_some())
    }

    /// All that the user has said, oldest first.
    pub fn inputs(&self) -> impl DoubleEndedIterator<Item = &ClarifyInput> {
        let pending = self.state.as_ref().and_then(|state| state.input.as_ref());
        self.rounds().iter().filter_map(|round| round.input.as_ref()).chain(pending)
    }

    pub fn question(&self) -> Option<&ClarifyQuestion> {
        let state = self.state.as_ref()?;
        match &state.writing {
            Some(writing) => writing.question.as_ref(),
            None => state.rounds.last().filter(|_| state.input.is_none())?.question.as_ref(),
        }
    }

    pub fn update(&mut self, update: ClarifyUpdate) -> Effect {
        let state = match (update, self.state.as_mut().and_then(|state| state.writing.as_mut())) {
            (ClarifyUpdate::State(state), _) => *state,
            (ClarifyUpdate::More(more), writing) => {
                writing.into_iter().for_each(|writing| writing.draft += &more);
                return Effect::None;
            }
        };
        let setup = state.failure.clone().filter(|_| state.needs_setup);
        (self.state, self.starting) = (Some(state), false);
        self.preview.invalidate();
        if let Some(question) = self.question().filter(|question| Some(&question.id) != self.question.as_ref()) {
            let default = if question.optional { question.options.len() } else { 0 };
            (self.question, self.selected, self.ticked) = (Some(question.id.clone()), default, Vec::new());
            // Feedback in the field must not turn into an answer.
            if self.field.is_empty() || matches!(self.sent, Some(ClarifyAction::Refine { .. })) {
                self.page = Page::Question;
            }
        }
        if matches!(&self.page, Page::Confirm(read) if self.is_writing() || *read != self.version()) {
            self.page = Page::Review;
        }
        setup.map_or(Effect::None, Effect::NeedsSetup)
    }

    pub fn ended(&mut self, end: Result<()>) -> Effect {
        end.map_or_else(|failure| self.refused(failure.message), |()| Effect::None)
    }

    pub fn refused(&mut self, why: Text) -> Effect {
        self.state.iter_mut().for_each(|state| state.writing = None);
        self.lost = Some(why);
        Effect::None
    }

    /// What was typed stays in its field until the engine has it.
    pub fn acted(&mut self, outcome: Result<()>) -> Effect {
        match (self.sent.take(), outcome) {
            (Some(ClarifyAction::Accept { version }), Ok(())) => {
                let round = self.rounds().iter().find(|round| round.version == version);
                return round.cloned().map_or(Effect::None, Effect::Accepted);
            }
            (Some(ClarifyAction::Say { .. } | ClarifyAction::Refine { .. }), Ok(())) => self.field.clear(),
            // The state, which comes by itself, says why.
            (_, Err(failure)) if failure.category == Category::Conflict || failure.is_disconnect() => {}
            (_, Err(failure)) => self.notice = Some((Tone::Error, failure.message)),
            (_, Ok(())) => {}
        }
        Effect::None
    }

    pub fn input(&mut self, input: &Input) -> Effect {
        let about_to_close = std::mem::take(&mut self.about_to_close);
        self.notice = None;
        let pressed = |name: &str| matches!(input, Input::Key(key, _) if name.parse() == Ok(*key));
        let is_confirming = matches!(self.phase(), Phase::Confirming);
        match panels::verb(input) {
            Some(Verb::Cancel) if is_confirming && self.sent.is_none() => self.page = Page::Review,
            Some(Verb::Cancel) => return self.close(about_to_close),
            _ if self.sent.is_some() => {}
            Some(Verb::Accept) => return self.enter(),
            None if pressed("shift+tab") => return self.step_back(),
            None if pressed("tab") => return self.turn_page(),
            None if self.moves(input) || is_confirming => {}
            None => panels::edit(&mut self.field, input),
        }
        Effect::None
    }

    /// Handles the input if it moves among the options or through the draft.
    fn moves(&mut self, input: &Input) -> bool {
        let question = if let Phase::Asking(question) = self.phase() { Some(question) } else { None };
        let rows = question.map(|question| question.options.len() + usize::from(question.optional));
        let can_tick = question.is_some_and(|question| question.multiple && self.selected < question.options.len());
        match (input, input.action(), rows) {
            (Input::Key(key, _), ..) if key.code == Code::PageUp => self.preview.scroll(-(PAGE_ROWS as isize)),
            (Input::Key(key, _), ..) if key.code == Code::PageDown => self.preview.scroll(PAGE_ROWS as isize),
            _ if !self.field.is_empty() => return false,
            (_, Some(Action::Edit(Edit::Up)), Some(rows)) => self.selected = (self.selected + rows - 1) % rows,
            (_, Some(Action::Edit(Edit::Down)), Some(rows)) => self.selected = (self.selected + 1) % rows,
            (_, Some(Action::Edit(Edit::Up)), None) => self.preview.scroll(-1),
            (_, Some(Action::Edit(Edit::Down)), None) => self.preview.scroll(1),
            (Input::Text(text), ..) if text.trim().is_empty() => {
                let selected = self.selected;
                if can_tick && self.ticked.extract_if(.., |ticked| *ticked == selected).count() == 0 {
                    self.ticked.push(selected);
                }
            }
            _ => return false,
        }
        true
    }

    pub fn enter(&mut self) -> Effect {
        let (text, version) = (self.field.text(), self.version());
        let is_typed = !text.trim().is_empty();
        let action = match self.phase() {
            Phase::Thinking => return Effect::None,
            Phase::Paused(_) => {
                (self.lost, self.starting) = (None, true);
                return Effect::Start;
            }
            Phase::Failed(_) => ClarifyAction::Retry,
            Phase::Asking(question) if is_typed => {
                // What was ticked is part of the answer.
                let ticked = self.ticked.iter().filter_map(|&index| question.options.get(index));
                let parts: Vec<_> = ticked.cloned().chain([text]).collect();
                ClarifyAction::Say { question: question.id.clone(), text: parts.join("\n") }
            }
            Phase::Asking(question) if self.selected < question.options.len() => {
                let options = if self.ticked.is_empty() { vec![self.selected] } else { self.ticked.clone() };
                ClarifyAction::Choose { question: question.id.clone(), options }
            }
            Phase::Asking(_) => return self.go_to(Page::Review),
            Phase::Reviewing if self.is_writing() => return Effect::None,
            Phase::Reviewing if is_typed => ClarifyAction::Refine { version, feedback: text },
            Phase::Reviewing => return self.go_to(Page::Confirm(version)),
            Phase::Confirming => ClarifyAction::Accept { version },
        };
        self.send(action)
    }

    pub fn turn_page(&mut self) -> Effect {
        self.go_to(if self.page == Page::Review { Page::Question } else { Page::Review })
    }

    fn go_to(&mut self, page: Page) -> Effect {
        self.page = page;
        self.preview.rewind();
        Effect::None
    }

    pub fn can_step_back(&self) -> bool {
        self.inputs().next().is_some() && !self.starting && !matches!(self.phase(), Phase::Paused(_))
    }

    /// The words that are withdrawn come back to be edited.
    pub fn step_back(&mut self) -> Effect {
        let Some(input) = self.inputs().next_back().filter(|_| self.can_step_back()).cloned() else {
            return Effect::None;
        };
        if input.typed && self.field.is_empty() {
            self.field.insert(&input.text);
        }
        self.page = if input.question.is_some() { Page::Question } else { Page::Review };
        self.send(ClarifyAction::Back { version: self.version() })
    }

    pub fn close(&mut self, confirmed: bool) -> Effect {
        let has_work = self.inputs().next().is_some() || !self.field.is_empty();
        if has_work && !confirmed {
            self.about_to_close = true;
            return Effect::None;
        }
        Effect::Close(self.act(ClarifyAction::Cancel))
    }

    fn send(&mut self, action: ClarifyAction) -> Effect {
        self.sent = Some(action.clone());
        self.act(action).map_or(Effect::None, Effect::Act)
    }

    fn act(&self, action: ClarifyAction) -> Option<ClarifyAct> {
        Some(ClarifyAct { process: self.state.as_ref()?.process.clone(), action })
    }

    fn version(&self) -> String {
        self.rounds().last().map(|round| round.version.clone()).unwrap_or_default()
    }
}

#[cfg(test)]
mod tests;
