//! Approvals and questions, above the composer.
//!
//! They arrive while the user may be typing, so they never take the focus. Text always goes to the draft, and only a
//! deliberate move, made after the request has been on screen for a moment, can lead to an answer.

mod view;

use std::time::Duration;

use sotto_i18n::Text;
use sotto_protocol::decision::{Answer, Choice, Decide, Decision, Question, Request, Verdict};
use sotto_term::Line;
use sotto_term::composer::{Composer, Edit};
use sotto_term::input::Code;
use tokio::time::Instant;
pub use view::{hints, spoken, view};

use crate::app::App;
use crate::commands::{self, Intent};
use crate::keymap::{Action, Input};
use crate::panels::Field;
use crate::{drafts, plain, strings};

/// Longer than it takes to notice something new and stop typing.
const ARMING: Duration = Duration::from_millis(500);

pub struct Asking {
    decision: Decision,
    /// Of the questions so far.
    answers: Vec<Answer>,
    selected: usize,
    ticked: Vec<usize>,
    /// The user has moved into the choices, so Enter answers even with a draft in hand.
    entered: bool,
    /// The draft in hand was begun after this appeared, so for a question it is the answer.
    draft_is_reply: bool,
    armed_at: Instant,
    /// What is to be judged, and the width that it was laid out for.
    details: (usize, Vec<Line>),
    details_printed: bool,
    answered: bool,
}

/// Follows the first of the session's open decisions. One that another client answered just goes.
pub fn sync(app: &mut App, first: Option<&Decision>) {
    if app.asking.as_ref().map(|asking| &asking.decision.id) != first.map(|decision| &decision.id) {
        app.asking = first.map(|decision| Asking::new(decision.clone(), Vec::new(), Instant::now() + ARMING));
    }
}

impl Asking {
    fn new(decision: Decision, answers: Vec<Answer>, armed_at: Instant) -> Self {
        let mut asking = Self {
            decision,
            answers,
            selected: 0,
            ticked: Vec::new(),
            entered: false,
            draft_is_reply: false,
            armed_at,
            details: (0, Vec::new()),
            details_printed: false,
            answered: false,
        };
        asking.step_out();
        asking
    }

    /// Leaves the choices, with the one that commits to nothing selected.
    fn step_out(&mut self) {
        let not_approving = |question: &Question| {
            let approve = question.approves_plan.as_ref()?;
            question.options.iter().position(|option| option.label != *approve)
        };
        (self.entered, self.selected) = (false, self.question().and_then(not_approving).unwrap_or(0));
    }

    fn question(&self) -> Option<&Question> {
        match &self.decision.request {
            Request::Questions(questions) => questions.get(self.answers.len()),
            Request::Approval(_) => None,
        }
    }

    fn is_answered_by(&self, composer: &Composer) -> bool {
        let is_words = || matches!(commands::interpret(&composer.text()), Intent::Prompt);
        self.draft_is_reply
            && self.question().is_some()
            && composer.draft().attachments().next().is_none()
            && is_words()
    }

    fn is_armed(&self) -> bool {
        !self.answered && self.armed_at <= Instant::now()
    }

    /// Each with its note. An approval's first, which is preselected, is to reject; a question's last is free text.
    fn choices(&self) -> Vec<(String, String)> {
        let Some(question) = self.question() else {
            return vec![(strings::reject().into(), String::new()), (strings::allow_once().into(), String::new())];
        };
        if let Some(approve) = &question.approves_plan {
            let label = |option: &Choice| {
                if option.label == *approve { strings::approve_plan() } else { strings::keep_planning() }
            };
            let labels = question.options.iter().map(label).chain([strings::plan_feedback()]);
            return labels.map(|label| (label.into(), String::new())).collect();
        }
        let tick = |index| {
            if !question.multiple {
                ""
            } else if self.ticked.contains(&index) {
                "[x] "
            } else {
                "[ ] "
            }
        };
        let options = question.options.iter().enumerate();
        (options.map(|(index, option)| {
            (format!("{}{}", tick(index), option.label), option.description.clone().unwrap_or_default())
        }))
        .chain([(strings::own_answer().into(), String::new())])
        .collect()
    }
}

/// Puts the choices out of reach for a moment, as when they first appeared.
pub fn rearm(app: &mut App) {
    if let Some(asking) = &mut app.asking {
        asking.armed_at = Instant::now() + ARMING;
        asking.step_out();
    }
}

pub fn arms_at(app: &App) -> Option<Instant> {
    app.asking.as_ref().map(|asking| asking.armed_at).filter(|at| *at > Instant::now())
}

/// Handles the input if it is meant for the decision.
pub fn takes(app: &mut App, input: &Input) -> bool {
    let Some(asking) = app.asking.as_mut().filter(|asking| !asking.answered) else { return false };
    asking.draft_is_reply |= app.composer.is_empty();
    let focused = asking.is_armed() && (asking.entered || app.composer.is_empty());
    let count = asking.choices().len();
    let pressed = |code: Code| matches!(input, Input::Key(key, _) if *key == code.into());
    match input.action() {
        _ if pressed(Code::Tab) && asking.is_armed() => asking.entered = true,
        Some(Action::Edit(Edit::Up)) if focused => asking.selected = asking.selected.saturating_sub(1),
        Some(Action::Edit(Edit::Down)) if focused => asking.selected = (asking.selected + 1).min(count - 1),
        _ if focused && pressed(Code::Enter) => choose(app),
        _ if focused && pressed(Code::Esc) => answer(app, Verdict::Reject),
        _ if focused
            && matches!(input, Input::Text(text) if text == " ")
            && asking.question().is_some_and(|q| q.multiple) =>
        {
            let selected = asking.selected;
            if asking.ticked.extract_if(.., |ticked| *ticked == selected).count() == 0 {
                asking.ticked.push(selected);
            }
        }
        Some(Action::Send) if asking.is_answered_by(&app.composer) => {
            let custom = Some(app.composer.text());
            let id =
                app.asking.as_ref().and_then(Asking::question).map(|question| question.id.clone()).unwrap_or_default();
            drafts::put_away(app);
            answer_question(app, Answer { id, selected: Vec::new(), custom });
        }
        _ => {
            // Typing keeps the choices out of reach, and a choice made before it does not stand.
            rearm(app);
            return false;
        }
    }
    true
}

fn choose(app: &mut App) {
    let Some(asking) = &app.asking else { return };
    let Some(question) = asking.question() else {
        return answer(app, if asking.selected == 1 { Verdict::Allow } else { Verdict::Reject });
    };
    let is_own = asking.selected == question.options.len();
    let picked =
        |index: &usize| asking.ticked.contains(index) || (asking.ticked.is_empty() && *index == asking.selected);
    let selected =
        (0..question.options.len()).filter(picked).map(|index| question.options[index].label.clone()).collect();
    let (reply, decision) = (Answer { id: question.id.clone(), selected, custom: None }, asking.decision.id.clone());
    if !is_own {
        return answer_question(app, reply);
    }
    let accept = move |app: &mut App, text: String| {
        if app.asking.as_ref().is_some_and(|asking| asking.decision.id == decision) {
            answer_question(app, Answer { custom: Some(text), ..reply });
        } else {
            app.composer.paste(&text);
            app.inform(strings::answered_elsewhere());
        }
    };
    Field::new(strings::your_answer(), Text::default(), accept).prose().open(app);
}

fn answer_question(app: &mut App, reply: Answer) {
    let Some(Asking { decision, mut answers, armed_at, entered, .. }) = app.asking.take() else { return };
    answers.push(reply);
    let next = app.asking.insert(Asking { entered, ..Asking::new(decision, answers, armed_at) });
    if next.question().is_none() {
        let answers = next.answers.clone();
        answer(app, Verdict::Answers(answers));
    }
}

fn answer(app: &mut App, verdict: Verdict) {
    if let Some(asking) = &mut app.asking {
        asking.answered = true;
        let id = asking.decision.id.clone();
        app.call(Decide { id, verdict }, |app, outcome| {
            if let Err(failure) = outcome {
                // The agent may still be waiting, so it is put afresh.
                let waiting = app.asking.take().map(|asking| asking.decision);
                sync(app, waiting.as_ref());
                app.refuse(failure.message);
            }
        });
    }
}

/// With `--plain`, handles a line that is nothing but the number of a choice.
pub fn takes_line(app: &mut App, line: &str) -> bool {
    let Some(asking) = app.asking.as_mut().filter(|asking| asking.is_armed()) else { return false };
    let multiple = asking.question().is_some_and(|question| question.multiple);
    let chosen = plain::chosen(line, asking.choices().len()).filter(|chosen| multiple || chosen.len() == 1);
    let Some(chosen) = chosen else { return false };
    asking.selected = chosen.iter().copied().max().unwrap_or_default();
    asking.ticked = chosen;
    choose(app);
    true
}
