//! A second model that the agent may consult before it plans. What this module says in words is said to the agent.

mod consult;
mod gates;
mod parse;
mod records;

use std::collections::HashSet;
use std::sync::Mutex;

pub use records::verification_targets;
use sotto_protocol::Result;
use sotto_protocol::advisor::{AdvisorOffer, ReadAdvisorOffer, ReadPlanReminder};
use sotto_protocol::rpc::Router;
use sotto_protocol::session::SessionId;

use crate::caller::Caller;

const GUIDANCE: &str = include_str!("guidance.md");
const PLANNING_TOOLS: [&str; 2] = ["todo_write", "exit_plan_mode"];
const REMINDER: &str = "<system-reminder>\n[advisor:plan-reminder] You have made a plan in this turn without consulting \
ask_advisor. If the design is open, the field is unfamiliar or a choice is hard to reverse, consider asking about the \
problem before you go on. Otherwise carry on; this needs no reply.\n</system-reminder>";

#[derive(Default)]
pub struct State {
    /// Sessions with a consultation in flight.
    consulting: Mutex<HashSet<SessionId>>,
}

pub fn routes(router: &mut Router<Caller>) {
    router.on(offer).on(consult::consult).on(reminder).on(records::list);
}

async fn offer(caller: Caller, _: ReadAdvisorOffer) -> Result<AdvisorOffer> {
    let settings = caller.engine.settings()?.advisor;
    let (guides, reminds) = (settings.guidance_enabled, settings.plan_reminder_enabled);
    Ok(AdvisorOffer {
        enabled: settings.enabled,
        guidance: if guides { GUIDANCE.trim_end().to_owned() } else { String::new() },
        planning_tools: if reminds { PLANNING_TOOLS.map(str::to_owned).into() } else { Vec::new() },
    })
}

async fn reminder(caller: Caller, ReadPlanReminder { session, turn }: ReadPlanReminder) -> Result<Option<String>> {
    let consulted = records::consulted(&caller.engine, session, turn).await?;
    Ok(consulted.is_empty().then(|| REMINDER.to_owned()))
}
