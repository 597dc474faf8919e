//! Clarify in each of its interfaces.

mod browser;
mod terminal;
mod wire;

use sotto_testkit::{Kind, Reply, World};

const FORMAT: &str = "ASK: Which format?\n- CSV\n- JSON\n";
const COLUMNS: &str = "ASK ANY: Which columns?\n- Names\n- Totals\n- Dates\n";
const READY: &str = "READY\n";

/// A reply, with the passage that carries each decision.
fn round(head: &str, draft: &str, kept: &[&str]) -> String {
    let kept: String = kept.iter().zip(1..).map(|(passage, number)| format!("\nKEPT {number}: {passage}")).collect();
    format!("{head}<request>\n{draft}\n</request>\nCHANGE: Said more{kept}")
}

fn script(world: &World, head: &str, draft: &str, kept: &[&str]) {
    world.model.enqueue(Kind::Side, round(head, draft, kept).as_str());
}

/// A reply that stops for ever in its draft.
fn script_stall(world: &World, head: &str) {
    world.model.enqueue(Kind::Side, Reply::new().text(&format!("{head}<request>\nHalf written")).stall());
}

/// A prepared round would take a reply that is queued for another request.
fn world() -> World {
    let world = crate::world();
    crate::backend::set(&world, "clarify.prepareNext", "false");
    world
}

fn calls(world: &World) -> usize {
    world.model.requests_of(Kind::Side).len()
}

fn last_prompt(world: &World) -> String {
    crate::backend::last_request(world, Kind::Side).last_user_text().to_owned()
}
