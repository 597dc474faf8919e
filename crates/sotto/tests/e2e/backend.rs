//! What the tests of the command line, the engine and the plugin share.

use std::fs;
use std::time::Duration;

use serde_json::{Value, json};
use sotto_testkit::{Block, Kind, Output, Request, World};
use tokio::net::TcpSocket;

/// The result of a command that must succeed.
#[track_caller]
pub fn result(world: &World, args: &[&str], stdin: &str) -> Value {
    serde_json::from_str(&world.run(&[&["--json"], args].concat(), stdin).success()).unwrap()
}

/// The error of a command that must fail. Its message is also on standard error.
#[track_caller]
pub fn error(world: &World, args: &[&str], stdin: &str) -> Value {
    let output = world.run(&[&["--json"], args].concat(), stdin);
    let error = serde_json::from_str::<Value>(&output.stdout).unwrap_or_default()["error"].take();
    assert_fails(&output, 1, error["message"].as_str().unwrap_or("an error as JSON"));
    error
}

#[track_caller]
pub fn assert_fails(output: &Output, code: i32, message: &str) {
    assert!(output.code == code && output.stderr.contains(message), "expected {code} and {message:?}: {output:#?}");
}

#[track_caller]
pub fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "{part:?} is not in:\n{text}");
}

#[track_caller]
pub fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_else(|| panic!("{value} is not a string"))
}

#[track_caller]
pub fn set(world: &World, key: &str, value: &str) {
    world.run(&["config", "set", key, value], "").success();
}

#[track_caller]
pub fn stop_host(world: &World) {
    world.run(&["host", "stop"], "").success();
}

/// Runs one turn in a new session and returns its id.
#[track_caller]
pub fn session_after(world: &World, prompt: &str) -> String {
    text(&result(world, &["-p", prompt], "")["session"]).to_owned()
}

/// A prompt that makes the model run `command`.
pub fn bash(command: &str) -> String {
    format!("@@tool bash {}", json!({ "command": command, "description": "Run it" }))
}

/// A prompt that makes the model start `command` as a background job.
pub fn job(command: &str) -> String {
    format!("@@tool bash {}", json!({ "command": command, "description": "Start it", "run_in_background": true }))
}

pub fn is_running(world: &World, command: &str) -> bool {
    world.processes().iter().any(|process| process.args.join(" ") == command)
}

#[track_caller]
pub fn last_request(world: &World, kind: Kind) -> Request {
    world.model.requests_of(kind).pop().expect("there has been such a request")
}

/// What the agent was last told by a tool.
#[track_caller]
pub fn last_tool_result(world: &World) -> String {
    let request = last_request(world, Kind::Agent);
    let result =
        request.messages().into_iter().flat_map(|message| message.blocks).rev().find_map(|block| match block {
            Block::ToolResult { text, .. } => Some(text),
            _ => None,
        });
    result.expect("a tool has run")
}

/// Writes `ask.cjs`, a script that sends this world's engine one request and prints the answer.
pub fn write_engine_caller(world: &World) {
    // A second name for the socket, in the one folder that the sandbox shows.
    let socket = result(world, &["host", "status"], "")["socket"].take();
    fs::hard_link(text(&socket), world.workspace().join("engine.sock")).unwrap();
    let request = json!({ "jsonrpc": "2.0", "id": 1, "method": "usage/read", "params": {} });
    let print_answer = "(line) => process.stdout.write(line, () => process.exit())";
    world.write(
        "ask.cjs",
        format!("require('net').connect('engine.sock').on('data', {print_answer}).write('{request}\\n')"),
    );
}

/// A row that declares the provider `lab`, whose model `m1` offers no efforts.
pub fn lab_provider(world: &World) -> String {
    let lab = json!({
        "api": "openai-completions", "baseURL": world.model.url(), "apiKeyEnv": "DEEPSEEK_API_KEY",
        "models": [{ "id": "m1", "contextWindow": 200_000 }],
    });
    format!("- {}\n", json!({ "id": "llm-pi-ai", "config": { "providers": { "lab": lab } } }))
}

/// A loopback URL that refuses connections for as long as the socket is kept.
pub fn closed_port() -> (TcpSocket, String) {
    let socket = TcpSocket::new_v4().unwrap();
    socket.bind(([127, 0, 0, 1], 0).into()).unwrap();
    let url = format!("http://{}", socket.local_addr().unwrap());
    (socket, url)
}

/// For showing that something does not happen. A slow machine can only make that easier.
pub fn outlast_a_one_second_limit() {
    std::thread::sleep(Duration::from_millis(1_600));
}
