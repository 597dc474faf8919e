//! What the agent waits for a person to decide.

use macro_rules_attribute::apply;
use sotto_i18n::Text;

use crate::transcript::Tool;

#[apply(wire)]
#[derive(PartialEq)]
pub struct Decision {
    pub id: String,
    pub request: Request,
}

#[apply(wire)]
#[derive(PartialEq)]
pub enum Request {
    Approval(Box<Approval>),
    Questions(Vec<Question>),
}

#[apply(wire)]
#[derive(PartialEq)]
pub struct Approval {
    pub tool: Tool,
    /// The call's other arguments, so that nothing is approved unseen.
    pub arguments: Vec<(String, String)>,
    /// The sandbox mode that this one call asks for.
    pub permission: Option<String>,
    #[cfg_attr(test, ts(type = "{ en: string, zh: string }"))]
    pub reason: Text,
}

#[apply(wire)]
#[derive(PartialEq)]
pub struct Question {
    pub id: String,
    pub text: String,
    /// Markdown, such as a plan to review.
    pub detail: Option<String>,
    pub options: Vec<Choice>,
    pub multiple: bool,
    /// For the review of a plan, the label of the option that approves it.
    pub approves_plan: Option<String>,
}

#[apply(wire)]
#[derive(PartialEq)]
pub struct Choice {
    pub label: String,
    pub description: Option<String>,
}

/// The first answer from any client settles the decision; later ones have no effect.
#[apply(wire)]
pub struct Decide {
    pub id: String,
    pub verdict: Verdict,
}

#[apply(wire)]
pub enum Verdict {
    Allow,
    /// Also dismisses questions.
    Reject,
    Answers(Vec<Answer>),
}

#[apply(wire)]
pub struct Answer {
    pub id: String,
    pub selected: Vec<String>,
    pub custom: Option<String>,
}
