//! A second model that the agent may consult.

use macro_rules_attribute::apply;

use crate::host::Raw;
use crate::jev::JevReport;
use crate::methods::methods;
use crate::session::SessionId;
use crate::side_call::Route;

pub const ADVISOR_TOOL: &str = "ask_advisor";

/// The tool's value. The host logs it with the call, and cards are drawn from there.
#[apply(wire)]
#[derive(PartialEq)]
pub struct Advice {
    /// As the advisor wrote it.
    pub text: String,
    pub items: Vec<AdviceItem>,
    /// Where the answer departs from its format.
    pub issues: Vec<String>,
    pub model_usage: Option<ModelUsage>,
    pub jev: Option<JevReport>,
    /// What the agent is told of Jev's check, ahead of the text.
    pub jev_note: Option<String>,
}

#[apply(wire)]
#[derive(PartialEq)]
pub struct AdviceItem {
    pub tier: AdviceTier,
    pub title: String,
    pub framing: String,
    pub pitfalls: String,
    pub verification_target: String,
}

#[apply(wire)]
#[derive(Copy, PartialEq, Eq)]
pub enum AdviceTier {
    /// Accepted practice.
    High,
    /// It depends on the situation.
    Mid,
    /// Speculative.
    Low,
}

/// Saved with a result, so later settings never change it.
#[apply(wire)]
#[derive(PartialEq)]
pub struct ModelUsage {
    pub requested: Route,
    /// The routes that answered.
    pub used: Vec<Route>,
}

/// The offer now, and again whenever the settings change. There is none while they cannot be read.
#[apply(wire)]
pub struct WatchAdvisorOffer {}

#[apply(wire)]
pub struct AdvisorOffer {
    pub enabled: bool,
    /// For the system prompt. It may be empty.
    pub guidance: String,
    /// Tools after whose call the plugin should ask for the reminder.
    pub planning_tools: Vec<String>,
}

/// A failure's English message is written for the agent.
#[apply(wire)]
pub struct ConsultAdvisor {
    pub session: SessionId,
    /// The session that it works for, whose provider and budget are used. Only a subagent's differs.
    pub root: SessionId,
    pub call_id: String,
    /// As the model wrote them.
    pub arguments: Raw,
    /// Absent if it cannot be read.
    pub log: Option<AdvisorLog>,
}

#[apply(wire)]
pub struct AdvisorLog {
    /// Where in the log this turn starts.
    pub turn: u64,
    /// The names of the tools that earlier turns called.
    pub earlier_tools: Vec<String>,
    /// This turn's calls, those made from code included.
    pub calls: Vec<AdvisorLogCall>,
}

#[apply(wire)]
pub struct AdvisorLogCall {
    pub seq: u64,
    pub id: String,
    pub name: String,
}

/// The reminder for a turn that has made a plan and not been reminded, if it is due.
#[apply(wire)]
pub struct ReadPlanReminder {
    pub session: SessionId,
    pub turn: u64,
}

/// A session's latest advice, newest first.
#[apply(wire)]
pub struct ListAdvice {
    pub session: SessionId,
}

#[apply(wire)]
pub struct SavedAdvice {
    pub id: i64,
    /// Its start.
    pub question: String,
    /// Absent if the record is damaged.
    pub advice: Option<Advice>,
}

methods! {
    EngineMethods {
        "advisor/offer": WatchAdvisorOffer => (), streams Option<AdvisorOffer>;
        "advisor/consult": ConsultAdvisor => Advice;
        "advisor/reminder": ReadPlanReminder => Option<String>;
        "advisor/list": ListAdvice => Vec<SavedAdvice>;
    }
}
