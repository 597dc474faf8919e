//! A second model that the agent may consult before it plans. What this module says in words is said to the agent.

mod consult;
mod gates;
pub mod parse;
mod records;

use std::collections::HashSet;
use std::sync::Mutex;

pub use records::verification_targets;
use sotto_protocol::advisor::{AdvisorOffer, ReadPlanReminder, WatchAdvisorOffer};
use sotto_protocol::rpc::{Items, Router};
use sotto_protocol::session::SessionId;
use sotto_protocol::{Failure, Result};
use sotto_settings::Advisor;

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
    router.on_stream(watch).on(consult::consult).on(reminder).on(records::list);
}

async fn watch(caller: Caller, _: WatchAdvisorOffer, offers: Items<Option<AdvisorOffer>>) -> Result<()> {
    let mut changes = caller.engine.settings_changes();
    loop {
        offers.send(caller.engine.settings().ok().map(|settings| offer(&settings.advisor))).await;
        changes.changed().await.map_err(|_| Failure::internal())?;
    }
}

fn offer(settings: &Advisor) -> AdvisorOffer {
    let (guides, reminds) = (settings.guidance_enabled, settings.plan_reminder_enabled);
    AdvisorOffer {
        enabled: settings.enabled,
        guidance: if guides { GUIDANCE.trim_end().to_owned() } else { String::new() },
        planning_tools: if reminds { PLANNING_TOOLS.map(str::to_owned).into() } else { Vec::new() },
    }
}

async fn reminder(caller: Caller, ReadPlanReminder { session, turn }: ReadPlanReminder) -> Result<Option<String>> {
    let consulted = records::consulted(&caller.engine, session, turn).await?;
    Ok(consulted.is_empty().then(|| REMINDER.to_owned()))
}
