//! Many or long sessions, stored through the host.

use std::fs;

use serde_json::{Value, json};
use sotto_testkit::{Kind, Peer, Reply, World, eventually};

use crate::bench::inputs::{markdown, tool_output};

/// Different replies and outputs, which the turns take in turn.
const TEXTS: usize = 251;

pub struct Session {
    pub id: String,
    /// Each but the first calls a tool.
    pub turns: usize,
    /// The last words of its last reply.
    pub ending: String,
}

impl Session {
    pub fn long(turns: usize) -> Self {
        Self { id: format!("long-{turns}"), turns, ending: format!("DONE-{turns}.") }
    }
}

pub fn store(world: &World, sessions: &[Session]) {
    let call = json!({ "command": "echo output | tr a-z A-Z", "description": "Run the tests" });
    store_calling(world, sessions, Reply::new().tool("bash", call));
}

/// Where the call's result says `OUTPUT`, each turn has other output.
pub fn store_calling(world: &World, sessions: &[Session], call: Reply) {
    let [plugin, plan, stored] = ["repeat.mjs", "plan.json", "stored"].map(|name| world.root().join(name));
    if !plugin.exists() {
        fs::write(&plugin, include_str!("repeat.mjs")).unwrap();
        world.run(&["host", "stop"], "").success();
        world.patch(&format!("- {}", json!({ "insert": [{ "id": "repeat", "name": plugin }] })));
    }
    let wanted = json!({
        "sessions": Vec::from_iter(sessions.iter().map(|Session { id, turns, ending }| json!({ "id": id, "turns": turns, "ending": ending }))),
        "replies": Vec::from_iter((0..TEXTS).map(|_| markdown(1))),
        "outputs": Vec::from_iter((0..TEXTS).map(|_| tool_output(fastrand::usize(1..20)))),
    });
    fs::write(plan, wanted.to_string()).and_then(|()| fs::write(&stored, "0")).unwrap();

    let first: Value = serde_json::from_str(&world.run(&["--json", "-p", "hi"], "").success()).unwrap();
    world.model.enqueue(Kind::Agent, call);
    world.run(&["-r", first["session"].as_str().expect("a turn names its session"), "-p", "REPEAT"], "").success();

    // With no client, the host would exit as idle.
    let _client = Peer::connect(world);
    let count = || fs::read_to_string(&stored).ok().and_then(|count| count.parse().ok()).unwrap_or(0);
    while let done = count()
        && done < sessions.len()
    {
        eventually("more sessions to be stored", || count() > done);
    }
}
