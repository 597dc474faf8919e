//! The checks at the end of the run.

mod ledger;
mod survey;

use std::collections::BTreeSet;

use serde_json::{Value, json};
use sotto_testkit::{Role, Signal, eventually};

use super::job::Job;
use super::round::Rounds;
use super::stage::Stage;
use super::tally;

/// Something that exists, by a name that nothing else has.
pub type Fact = (Item, String);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Item {
    /// With its prompt, its answer and its end.
    Turn,
    Prompt,
    /// A run of the agent's command.
    Command,
    Draft,
    /// With its outcome.
    Review,
    ReviewedReply,
    Branch,
    Lesson,
}

/// Says what was checked, or all that is wrong.
pub fn run(stage: &mut Stage, clients: Rounds) -> Result<String, Vec<String>> {
    drop(clients);
    ledger::wait_until_closed(stage);
    // Killed, the host can save nothing now that it should have saved before, nor end the job that it has.
    let job = json!({ "command": "sleep 600", "description": "Outlast the host", "run_in_background": true });
    stage.result(&["-p", &format!("@@tool bash {job}")]);
    stage.kill(Role::Host);

    let sessions = survey::sessions(stage);
    let found = survey::everything(stage, &sessions);
    let mut problems: Vec<_> = compare(&stage.shown, &found).iter().map(|problem| with_step(stage, problem)).collect();
    stage.world.run(&["host", "stop"], "").success();
    let (calls, mismatches) = ledger::check(stage);
    problems.extend(mismatches);
    if !problems.is_empty() {
        return Err(problems);
    }

    let (stock, opened) = stage.world.open_in_stock_dsh();
    let unopened = sessions.iter().filter(|session| opened[*session] != "opened");
    problems.extend(unopened.map(|session| format!("Stock DSH did not open {session}: {}", opened[session])));
    stock.signal(Signal::KILL);
    stock.wait();
    eventually("the last process to end", || stage.world.processes().is_empty());

    let shown = tally(stage.shown.iter().map(|(item, _)| item));
    let checked = format!("{shown} shown as done; {calls} side calls; {} sessions in stock DSH", sessions.len());
    if problems.is_empty() { Ok(checked) } else { Err(problems) }
}

pub fn review_name(session: &str, review: &Value) -> String {
    format!("{} {} in {session}", review["status"], review["annotations"][0]["title"])
}

/// What was in flight at a fault may be there or not, but nothing may be there twice.
fn compare(shown: &[Fact], found: &[Fact]) -> Vec<String> {
    let mut once = BTreeSet::new();
    let doubled: Vec<_> = found.iter().filter(|fact| !once.insert(*fact)).map(|fact| ("Doubled", fact)).collect();
    let lost = shown.iter().filter(|fact| !once.contains(fact)).map(|fact| ("Lost", fact));
    lost.chain(doubled).map(|(what, (item, name))| format!("{what}: {item:?} {name}")).collect()
}

fn with_step(stage: &Stage, problem: &str) -> String {
    let step = Job::all_in(problem).find_map(|job| stage.steps.iter().find(|step| step.contains(&job.to_string())));
    step.map_or(problem.to_owned(), |step| format!("{problem}\n  in {step}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_was_shown_must_be_there_and_nothing_twice() {
        let [shown, in_flight] = ["shown", "in flight"].map(|name| (Item::Turn, name.to_owned()));
        let problems =
            |found: &[&Fact]| compare(std::slice::from_ref(&shown), &Vec::from_iter(found.iter().copied().cloned()));
        assert!(problems(&[&shown]).is_empty() && problems(&[&in_flight, &shown]).is_empty());
        assert_eq!(problems(&[&in_flight, &in_flight]), ["Lost: Turn shown", "Doubled: Turn in flight"]);
    }
}
