//! The state machine of one clarification. It does no IO.

use std::time::Duration;

use sotto_i18n::Text;
use sotto_protocol::clarify::{
    ClarifyInput, ClarifyQuestion, ClarifyRound, ClarifyStart, ClarifyState, ClarifyStatus, ClarifyWriting,
};
use sotto_protocol::side_call::MAX_DRAFT_CHARS;
use sotto_protocol::{Category, Failure, Result};
use tokio::time::Instant;
use tokio_util::task::AbortOnDropHandle;

use super::binding::{Binding, Stale};
use super::inference::Inference;
use super::{new_id, reply, strings};
use crate::side_call::PASSING;

/// How long a finished process can still be asked about.
const REMEMBERED: Duration = Duration::from_secs(15 * 60);
/// How long the answers of a stale process wait for a client that has gone.
const KEPT_FOR_A_RETURN: Duration = Duration::from_secs(7 * 24 * 3600);

pub const NOT_FOUND: &str = "PROCESS_NOT_FOUND";
pub const INVALID_ANSWER: &str = "INVALID_ANSWER";

/// Who started a process. Neither can reach the other's.
#[derive(Clone, Copy, PartialEq)]
pub enum Audience {
    /// Sotto's own clients, which follow it.
    Own,
    /// Clients of `clarify.wire/1`.
    Wire,
}

pub struct Process {
    pub audience: Audience,
    pub binding: Binding,
    /// The round for the recommended option, begun while the user reads.
    pub prepared: Option<Inference>,
    state: ClarifyState,
    /// Counts the changes that are more than a longer draft in [`ClarifyState::writing`].
    revision: u64,
    /// The task that will end the round being written.
    work: Option<AbortOnDropHandle<()>>,
    attendants: usize,
    touched: Instant,
    idle_limit: Duration,
}

impl Process {
    pub fn new(audience: Audience, binding: Binding, start: ClarifyStart, idle_limit: Duration) -> Self {
        let state = ClarifyState {
            process: new_id(),
            route: binding.route.clone(),
            status: ClarifyStatus::Running,
            seed: start.seed,
            rounds: start.rounds,
            input: start.input,
            writing: None,
            failure: None,
            needs_setup: false,
        };
        let touched = Instant::now();
        Self { audience, binding, prepared: None, state, revision: 0, work: None, attendants: 0, touched, idle_limit }
    }

    pub fn state(&self) -> &ClarifyState {
        &self.state
    }

    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub fn is_running(&self) -> bool {
        self.state.status == ClarifyStatus::Running
    }

    /// Our own clients can go on from a stale process until they close it.
    pub fn is_unfinished(&self) -> bool {
        self.is_running()
            || (self.audience == Audience::Own && matches!(self.state.status, ClarifyStatus::Stale { .. }))
    }

    /// When it expires or, once finished, is forgotten.
    pub fn due(&self) -> Option<Instant> {
        match self.is_running() {
            true => self.state.writing.is_none().then(|| self.touched + self.idle_limit),
            false if self.is_unfinished() => (!self.is_attended()).then(|| self.touched + KEPT_FOR_A_RETURN),
            false => Some(self.touched + REMEMBERED),
        }
    }

    pub fn staleness(&self, now: Option<&Binding>) -> Option<Stale> {
        // Each step of a running turn changes the context, so drafting the next request beside it would never end.
        let is_beside_a_turn = self.audience == Audience::Own && self.binding.context.turn_running;
        self.binding.compare(now).filter(|stale| !(is_beside_a_turn && *stale == Stale::Context))
    }

    pub fn check_idle(&self) -> Result<()> {
        match self.state.writing {
            Some(_) => Err(conflict("PROCESS_BUSY", strings::busy())),
            None => Ok(()),
        }
    }

    pub fn check_version(&self, version: &str) -> Result<()> {
        match self.state.rounds.last() {
            Some(round) if round.version == version => Ok(()),
            _ => Err(conflict("PREVIEW_OUTDATED", strings::outdated())),
        }
    }

    pub fn open_question(&self, id: &str) -> Result<&ClarifyQuestion> {
        let question = self.state.rounds.last().and_then(|round| round.question.as_ref());
        question
            .filter(|question| question.id == id)
            .ok_or_else(|| conflict(INVALID_ANSWER, strings::question_closed()))
    }

    /// Holds `input` until its round arrives, through a failure or going stale.
    pub fn take(&mut self, input: ClarifyInput) {
        self.change().input = Some(input);
    }

    pub fn begin(&mut self, work: AbortOnDropHandle<()>) {
        self.stop();
        self.work = Some(work);
        self.change().writing = Some(ClarifyWriting::default());
    }

    pub fn write(&mut self, writing: ClarifyWriting) {
        let Some(before) = &self.state.writing else { return };
        let only_grew = before.question == writing.question && writing.draft.starts_with(&before.draft);
        self.revision += u64::from(!only_grew);
        self.state.writing = Some(writing);
    }

    pub fn publish(&mut self, round: ClarifyRound) {
        self.stop();
        let state = self.change();
        state.input = None;
        state.rounds.push(round);
    }

    pub fn fail(&mut self, failure: Failure) {
        self.stop();
        let state = self.change();
        (state.needs_setup, state.failure) = (needs_setup(&failure), Some(failure));
    }

    pub fn step_back(&mut self) {
        self.stop();
        let state = self.change();
        if state.input.take().is_none() && state.rounds.len() > 1 {
            state.rounds.pop();
        }
    }

    pub fn end(&mut self, status: impl Into<ClarifyStatus>) {
        if self.is_unfinished() {
            self.stop();
            self.change().status = status.into();
        }
    }

    pub fn attend(&mut self) {
        self.attendants += 1;
    }

    pub fn is_attended(&self) -> bool {
        self.attendants > 0
    }

    /// No model call goes on for a client that has gone, but its answers stay.
    pub fn leave(&mut self) {
        self.attendants -= 1;
        if self.is_attended() {
            return;
        }
        if self.state.rounds.is_empty() {
            self.end(ClarifyStatus::Cancelled);
        } else if self.state.writing.is_some() {
            self.fail(Failure { message: strings::interrupted(), ..Failure::cancelled() });
        } else if self.audience == Audience::Own {
            self.prepared = None;
        }
    }

    /// Aborts any model call and restarts the clock.
    fn stop(&mut self) {
        (self.work, self.prepared, self.touched) = (None, None, Instant::now());
        let state = self.change();
        (state.writing, state.failure, state.needs_setup) = (None, None, false);
    }

    fn change(&mut self) -> &mut ClarifyState {
        self.revision += 1;
        &mut self.state
    }
}

pub fn chosen(question: &ClarifyQuestion, indexes: &[usize]) -> Result<ClarifyInput> {
    let options = question.options.iter().enumerate().filter(|(index, _)| indexes.contains(index));
    let options: Vec<_> = options.map(|(_, option)| option.as_str()).collect();
    if options.is_empty() || options.len() != indexes.len() {
        return Err(invalid(strings::bad_options()));
    }
    if options.len() > 1 && !question.multiple {
        return Err(invalid(strings::one_option()));
    }
    Ok(ClarifyInput { question: Some(question.text.clone()), text: options.join("; "), typed: false })
}

/// An answer in the user's own words or, with no question, feedback.
pub fn typed(question: Option<&ClarifyQuestion>, text: &str) -> Result<ClarifyInput> {
    let text = tidy(text).map_err(|failure| invalid(failure.message))?;
    if text.is_empty() {
        return Err(invalid(strings::blank_text()));
    }
    Ok(ClarifyInput { question: question.map(|question| question.text.clone()), text, typed: true })
}

pub fn tidy(text: &str) -> Result<String> {
    if text.chars().nth(MAX_DRAFT_CHARS).is_some() {
        return Err(Failure::draft_too_large());
    }
    let text = sotto_literals::normalise(text);
    // An indent means something only if there are more lines.
    Ok(if text.trim().contains('\n') { reply::trim(&text) } else { text.trim() }.to_owned())
}

/// Whether trying again is pointless until the model, a key or a setting changes.
pub fn needs_setup(Failure { category, code, .. }: &Failure) -> bool {
    let is_passing = PASSING.contains(&code.as_str()) || code == "REPLY_TOO_LONG";
    code == "BAD_SETTINGS" || (matches!(category, Category::Limit | Category::Unavailable) && !is_passing)
}

pub fn not_found() -> Failure {
    conflict(NOT_FOUND, strings::process_not_found())
}

pub fn invalid(message: Text) -> Failure {
    Failure::new(Category::Error, INVALID_ANSWER, message)
}

fn conflict(code: &str, message: Text) -> Failure {
    Failure::new(Category::Conflict, code, message)
}

#[cfg(test)]
mod tests;
