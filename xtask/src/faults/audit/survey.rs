//! Finds all that has lasted.

use std::fs;

use serde_json::{Value, json};
use sotto_testkit::Peer;

use super::{Fact, Item, ledger, review_name};
use crate::faults::job::{Feature, Job};
use crate::faults::stage::{Stage, items, parse, text};

pub fn sessions(stage: &Stage) -> Vec<String> {
    items(&stage.result(&["sessions"])).map(|session| text(&session["id"])).collect()
}

pub fn everything(stage: &Stage, sessions: &[String]) -> Vec<Fact> {
    let (mut found, mut peer) = (Vec::new(), Peer::connect(&stage.world));
    for session in sessions {
        found.extend(turns(session, &peer.items("reading/all", json!({ "session": session }))));
    }
    for session in &stage.branched {
        let tree = peer.call("branches/tree", json!({ "session": session, "full": true }));
        let answers = items(&tree["nodes"]).flat_map(|node| items(&node["answers"]));
        let questions: String = answers.map(|answer| text(&answer["question"]["text"])).collect();
        found.extend(jobs(Item::Branch, Feature::Branch, &questions));
    }
    found.extend(
        items(&stage.result(&["explain", "--list"])).map(|card| (Item::Lesson, text(&card["lesson"]["title"]))),
    );

    let history = fs::read_to_string(stage.data().join("history.jsonl")).unwrap_or_default();
    found.extend(jobs(Item::Draft, Feature::Draft, &(history + &stage.saved_drafts())));
    for folder in fs::read_dir(stage.world.workspace()).expect("the workspace is there").flatten() {
        found.extend(jobs(
            Item::Command,
            Feature::Tool,
            &fs::read_to_string(folder.path().join("ran.log")).unwrap_or_default(),
        ));
    }
    for (session, record) in
        ledger::rows(stage, "SELECT session, record FROM reviews", |row| <(String, String)>::try_from(row))
    {
        found.extend([(Item::Review, review_name(&session, &parse(&record))), (Item::ReviewedReply, session)]);
    }
    found
}

fn jobs(item: Item, feature: Feature, text: &str) -> Vec<Fact> {
    Job::all_in(text).filter(|job| job.feature == feature).map(|job| (item, job.to_string())).collect()
}

fn turns(session: &str, entries: &[Value]) -> Vec<Fact> {
    let mut found = Vec::new();
    for turn in entries.split_inclusive(|entry| entry["body"].get("turnEnd").is_some()) {
        let is_complete = turn.last().is_some_and(|end| end["body"]["turnEnd"] == "completed");
        let said: String =
            turn.iter().flat_map(|entry| ["reply", "reasoning"].map(|part| text(&entry["body"][part]))).collect();
        let prompts: String = turn.iter().map(|entry| text(&entry["body"]["prompt"]["text"])).collect();
        for job in Job::all_in(&prompts) {
            let name = format!("{job} in {session}");
            found.extend((is_complete && said.contains(&job.answer())).then(|| (Item::Turn, name.clone())));
            found.push((Item::Prompt, name));
        }
    }
    found
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_turn_counts_only_with_its_prompt_its_answer_and_its_end() {
        let job = Job { feature: Feature::Turn, number: 7 };
        let prompt = json!({ "body": { "prompt": { "text": job.prompt() } } });
        let reply = json!({ "body": { "reply": job.answer() } });
        let [completed, crashed] = ["completed", "crashed"].map(|ending| json!({ "body": { "turnEnd": ending } }));
        let kinds = |entries: &[&Value]| -> Vec<_> {
            turns("s", &Vec::from_iter(entries.iter().copied().cloned())).into_iter().map(|(item, _)| item).collect()
        };
        assert_eq!(kinds(&[&prompt, &reply, &completed]), [Item::Turn, Item::Prompt]);
        for cut in [&[&prompt, &reply][..], &[&prompt, &reply, &crashed], &[&prompt, &completed]] {
            assert_eq!(kinds(cut), [Item::Prompt]);
        }
    }
}
