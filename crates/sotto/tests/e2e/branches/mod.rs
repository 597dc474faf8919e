//! Asking again, with the files put back.

mod page;
mod script;
mod terminal;

use std::fs;

use serde_json::{Value, json};
use sotto_testkit::{Kind, Reply, World};

use crate::backend::{last_request, result, set};

/// However slow the machine, every turn gets its checkpoint.
fn world() -> World {
    let world = crate::world();
    set(&world, "branches.waitMs", "600000");
    world
}

/// The next turn runs `command` and then says `reply`.
fn will_run(world: &World, command: &str, reply: &str) {
    world.model.enqueue(Kind::Agent, Reply::new().tool("bash", json!({ "command": command, "description": "Run it" })));
    world.model.enqueue(Kind::Agent, reply);
}

/// Empty for a file that is not there.
fn read<const N: usize>(world: &World, paths: [&str; N]) -> [String; N] {
    paths.map(|path| fs::read_to_string(world.workspace().join(path)).unwrap_or_default())
}

/// All that the agent was last sent.
fn last_sent(world: &World) -> String {
    last_request(world, Kind::Agent).body()["messages"].to_string()
}

/// Newest first, each question as `text: answers`, with a star on the chosen one.
fn tree(world: &World, args: &[&str]) -> Vec<String> {
    let answer = |answer: &Value| {
        format!(" {}{}", answer["origin"].as_str().unwrap(), if answer["chosen"] == true { "*" } else { "" })
    };
    let node = |node: &Value| {
        let answers: String = node["answers"].as_array().unwrap().iter().map(answer).collect();
        format!("{}:{answers}", node["question"]["text"].as_str().unwrap().lines().next().unwrap())
    };
    result(world, &[&["branches"], args].concat(), "")["nodes"].as_array().unwrap().iter().map(node).collect()
}

fn listed(world: &World, session: &str) -> Value {
    let mut sessions = result(world, &["sessions"], "");
    sessions.as_array_mut().unwrap().iter_mut().find(|listed| listed["id"] == session).unwrap().take()
}
