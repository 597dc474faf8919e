//! How Explain is doing.

use macro_rules_attribute::apply;
use sotto_i18n::Text;

use super::strings;
use crate::Failure;
use crate::side_call::Route;

#[apply(wire)]
pub struct ReadLearningStatus {}

/// Times are milliseconds since the Unix epoch.
#[apply(wire)]
pub struct LearningStatus {
    pub enabled: bool,
    pub state: LearningState,
    /// Absent while each session's own model is used.
    pub route: Option<Route>,
    pub context_window: Option<u64>,
    /// The share of that window that a request fills before its turn is added.
    pub context_pressure: Option<f64>,
    pub active: u64,
    pub candidates: u64,
    pub budget_used: u64,
    pub budget_limit: u64,
    /// Given while the budget is spent.
    pub budget_resumes_at: Option<i64>,
    pub last_action_at: Option<i64>,
    pub last_compaction_at: Option<i64>,
    /// Why the state is `failed`, or else why work in the background last failed.
    pub failure: Option<Failure>,
    pub now: i64,
}

#[apply(wire)]
#[derive(Copy, PartialEq)]
pub enum LearningState {
    Disabled,
    Ready,
    Failed,
}

impl LearningStatus {
    /// What the user is told on switching Explain on or off.
    pub fn announcement(&self) -> Text {
        match self.route.as_ref().filter(|_| self.enabled) {
            Some(route) => strings::switched_on(route, self.budget_limit),
            None => strings::switched_off(),
        }
    }

    /// Labels and values.
    pub fn rows(&self) -> Vec<(Text, Text)> {
        let ago = |at: Option<i64>| at.map_or_else(strings::never, |at| strings::ago(&span(self.now - at)));
        let state = match self.state {
            LearningState::Disabled => strings::disabled(),
            LearningState::Ready => strings::ready(),
            LearningState::Failed => strings::failed(),
        };
        let model = self.route.as_ref().map_or_else(strings::own_model, |route| Text::verbatim(route.to_string()));
        let context = self.context_pressure.zip(self.context_window);
        let context = context.map(|(share, window)| strings::pressure((share * 100.0).ceil(), window));
        let used = strings::budget_used(self.budget_used, self.budget_limit);
        let budget = self.budget_resumes_at.map(|at| strings::budget_resumes(&used, &span(at - self.now)));
        let problem = self.failure.as_ref().map(|failure| strings::coded(&failure.message, &failure.code));
        [
            (strings::state_label(), Some(state)),
            (strings::model_label(), Some(model)),
            (strings::context_label(), context),
            (strings::waiting_label(), Some(strings::waiting_counts(self.active, self.candidates))),
            (strings::budget_label(), budget.or(Some(used))),
            (strings::action_label(), Some(ago(self.last_action_at))),
            (strings::compaction_label(), Some(ago(self.last_compaction_at))),
            (strings::problem_label(), problem),
        ]
        .into_iter()
        .filter_map(|(label, value)| Some((label, value?)))
        .collect()
    }
}

fn span(milliseconds: i64) -> Text {
    match milliseconds / 60_000 {
        ..1 => strings::moments(),
        minutes @ ..120 => strings::minutes(minutes),
        minutes @ ..2_880 => strings::hours(minutes / 60),
        minutes => strings::days(minutes / 1_440),
    }
}
