//! Approvals and questions, above the composer.
//!
//! They arrive while the user may be typing, so they never take the focus. Text always goes to the draft, and only a
//! deliberate move, made after the request has been on screen for a moment, can lead to an answer.

use std::time::Duration;

use sotto_i18n::Text;
use sotto_protocol::decision::{Answer, Approval, Choice, Decide, Decision, Question, Request, Verdict};
use sotto_protocol::transcript::Card;
use sotto_term::composer::Edit;
use sotto_term::input::Code;
use sotto_term::{Line, Style, markdown, sanitize, wrap};
use tokio::time::Instant;

use crate::app::App;
use crate::keymap::{Action, Input};
use crate::panels::Field;
use crate::style::{PLAIN, THEME, inert};
use crate::{strings, transcript};

/// Longer than it takes to notice something new and stop typing.
const ARMING: Duration = Duration::from_millis(500);
/// Rows that the choices, the composer and the status need.
const RESERVED_ROWS: usize = 16;

pub struct Asking {
    decision: Decision,
    /// Of the questions so far.
    answers: Vec<Answer>,
    selected: usize,
    ticked: Vec<usize>,
    /// The user has moved into the choices, so Enter answers even with a draft in hand.
    entered: bool,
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
        let details = (0, Vec::new());
        Self {
            decision,
            answers,
            selected: 0,
            ticked: Vec::new(),
            entered: false,
            armed_at,
            details,
            details_printed: false,
            answered: false,
        }
    }

    fn question(&self) -> Option<&Question> {
        match &self.decision.request {
            Request::Questions(questions) => questions.get(self.answers.len()),
            Request::Approval(_) => None,
        }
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

pub fn arms_at(app: &App) -> Option<Instant> {
    app.asking.as_ref().map(|asking| asking.armed_at).filter(|at| *at > Instant::now())
}

/// Handles the input if it is meant for the decision.
pub fn takes(app: &mut App, input: &Input) -> bool {
    let Some(asking) = app.asking.as_mut().filter(|asking| !asking.answered) else { return false };
    let focused = asking.is_armed() && (asking.entered || app.composer.is_empty());
    let count = asking.choices().len();
    let pressed = |code: Code| matches!(input, Input::Key(key, _) if *key == code.into());
    match input.action() {
        _ if pressed(Code::Tab) && asking.is_armed() => {
            asking.selected = (asking.selected + usize::from(focused)) % count;
            asking.entered = true;
        }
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
        _ => {
            // Typing that goes on keeps the choices out of reach, and a choice made before it does not stand.
            (asking.entered, asking.selected) = (false, 0);
            if !asking.is_armed() {
                asking.armed_at = Instant::now() + ARMING;
            }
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
    Field::new(strings::your_answer(), Text::default(), accept).prose("").open(app);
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
        app.ask(Decide { id, verdict });
    }
}

pub fn hints(app: &App) -> Option<Vec<(&'static str, Text)>> {
    let asking = app.asking.as_ref().filter(|asking| asking.is_armed())?;
    if !asking.entered && !app.composer.is_empty() {
        return Some(vec![("tab", strings::hint_answer()), ("enter", strings::hint_queue())]);
    }
    let tick = asking.question().filter(|question| question.multiple).map(|_| ("space", strings::hint_tick()));
    let refuse = if asking.question().is_some() { strings::hint_dismiss() } else { strings::hint_reject() };
    Some(
        [("↑↓", strings::hint_move())]
            .into_iter()
            .chain(tick)
            .chain([("enter", strings::hint_confirm()), ("esc", refuse)])
            .collect(),
    )
}

pub fn view(app: &mut App, width: usize) -> Vec<Line> {
    let Some(asking) = app.asking.as_mut().filter(|asking| !asking.answered) else { return Vec::new() };
    let inner = width.saturating_sub(2);
    if asking.details.0 != width && !asking.details_printed {
        asking.details = (width, details(asking, inner));
    }
    // What does not fit goes to the scrollback whole: nothing is approved from an excerpt.
    if asking.details.1.len() + RESERVED_ROWS > app.display.height().max(RESERVED_ROWS + 4) && !asking.details_printed {
        app.display
            .print([Line::default()].into_iter().chain(std::mem::take(&mut asking.details.1).into_iter().map(barred)));
        asking.details_printed = true;
    }

    let (title, reason) = match (&asking.decision.request, asking.question()) {
        (Request::Approval(approval), _) => (approval_title(approval), approval.reason.as_str()),
        (_, Some(Question { approves_plan: Some(_), .. })) => (Line::styled(strings::review_plan(), THEME.strong), ""),
        (_, question) => (inert(question.map_or("", |question| &question.text), THEME.strong), ""),
    };
    let mut rows = wrap::wrap(&title, inner);
    rows.extend(asking.details.1.iter().cloned());
    if asking.details_printed {
        rows.push(Line::styled(strings::shown_above(), THEME.muted));
    }
    if !reason.is_empty() {
        rows.extend(wrap::wrap(&inert(reason, THEME.muted), inner));
    }
    rows.push(Line::default());
    let focused = asking.is_armed() && (asking.entered || app.composer.is_empty());
    for (index, (label, note)) in asking.choices().into_iter().enumerate() {
        let (marker, style) = match (index == asking.selected, focused) {
            (true, true) => ("▸ ", THEME.accent.bold()),
            (true, false) => ("▸ ", THEME.muted),
            (false, _) => ("  ", if focused { PLAIN } else { THEME.muted }),
        };
        let line = inert(&label, style).with("  ", PLAIN).join(inert(&note, THEME.muted)).trim_end();
        rows.extend(wrap::hang(&Line::styled(marker, style), &line, inner));
    }
    rows.into_iter().map(barred).collect()
}

fn barred(row: Line) -> Line {
    Line::styled("▌ ", THEME.warning).join(row)
}

fn approval_title(Approval { tool, permission, .. }: &Approval) -> Line {
    let title = inert(strings::approve(&tool.name).as_str(), THEME.strong);
    match permission {
        Some(mode) => title.with(format!(" {}", strings::asks_for()), PLAIN).join(inert(mode, THEME.warning.bold())),
        None => title,
    }
}

fn details(asking: &Asking, width: usize) -> Vec<Line> {
    let Request::Approval(approval) = &asking.decision.request else {
        let detail = asking.question().and_then(|question| question.detail.as_deref()).unwrap_or_default();
        return markdown::render(detail, width, &THEME).iter().flat_map(|line| wrap::chop(line, width)).collect();
    };
    // Dropping an escape sequence could hide the part of a command that matters, so controls are shown.
    let exact = |text: &str, style: Style| Line::styled(sanitize::visible(text), style);
    let Approval { tool, arguments, .. } = &**approval;
    let mut lines = match &tool.card {
        Card::Command { .. } => vec![Line::styled("$ ", THEME.muted).join(exact(&tool.title, PLAIN))],
        Card::Diff(files) => [exact(&tool.title, PLAIN)].into_iter().chain(transcript::diff_rows(files, 0).0).collect(),
        _ => vec![exact(&tool.title, PLAIN)],
    };
    lines.extend(
        arguments.iter().map(|(name, value)| exact(&format!("{name}: "), THEME.muted).join(exact(value, PLAIN))),
    );
    lines.iter().flat_map(|line| wrap::chop(line, width)).collect()
}
