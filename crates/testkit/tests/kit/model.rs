use std::fs;
use std::io::{BufRead, BufReader};

use serde_json::{Value, json};
use sotto_testkit::{Gate, Kind, Model, Reply, eventually};

type Response = ureq::http::Response<ureq::Body>;

fn post(model: &Model, path: &str, header: (&str, &str), body: &Value) -> Response {
    let request =
        ureq::post(format!("{}/{path}", model.url())).config().http_status_as_error(false).proxy(None).build();
    request.header(header.0, header.1).send(body.to_string()).unwrap()
}

fn as_agent(model: &Model, messages: Value) -> Response {
    let body = json!({ "model": "m", "system": "Be brief.", "thinking": { "type": "enabled" }, "messages": messages });
    post(model, "messages", ("x-deepseek-harness-session-id", "s"), &body)
}

fn user(texts: &[&str]) -> Value {
    let blocks: Vec<_> = texts.iter().map(|text| json!({ "type": "text", "text": text })).collect();
    json!({ "role": "user", "content": blocks })
}

fn ask(model: &Model, prompt: &str) -> Response {
    as_agent(model, json!([user(&[prompt])]))
}

fn events(response: Response) -> impl Iterator<Item = Value> {
    let lines = BufReader::new(response.into_body().into_reader()).lines();
    lines.filter_map(|line| serde_json::from_str(line.unwrap().strip_prefix("data: ")?).ok())
}

fn pieces(response: Response) -> impl Iterator<Item = String> {
    events(response).filter_map(|event| Some(event["delta"]["text"].as_str()?.to_owned()))
}

fn text(response: Response) -> String {
    pieces(response).collect()
}

#[test]
fn the_newest_human_prompt_drives_the_reply() {
    let model = Model::start();
    let blocks = ["@@stall", "你好\nsecond line", "<system-reminder>\n@@long 5", "Current runtime context. None"];
    assert_eq!(text(as_agent(&model, json!([user(&blocks)]))), "ECHO 你好");
    assert_eq!(text(ask(&model, r#"please @@say "a\n\"b\"" now"#)), "a\n\"b\"");
    assert_eq!(text(ask(&model, "@@long many")), "ECHO @@long many");

    let long: Vec<_> = pieces(ask(&model, "@@long 20000")).collect();
    assert_eq!((long.len(), long[20_000].as_str()), (20_001, "\n\nEND-OF-20000"));
    let code = text(ask(&model, "@@code 50"));
    assert_eq!(code.split("```").nth(1).unwrap().lines().skip(1).count(), 50);
}

#[test]
fn a_queued_reply_waits_for_its_kind() {
    let model = Model::start();
    model.enqueue(Kind::Side, "queued");
    model.answer_with(|request| (request.last_user_text() == "scripted").then(|| "by script".into()));
    let side = |system: &str| {
        let body = json!({ "model": "m", "system": system, "messages": [user(&["hi"])] });
        text(post(&model, "messages", ("x-api-key", "k"), &body))
    };
    assert_eq!(side("Create a concise title for an AI coding-assistant session from this."), Model::TITLE);
    assert_eq!(text(ask(&model, "scripted")), "by script");
    assert_eq!([side("Rewrite."), side("Rewrite.")], ["queued", "ECHO hi"]);
    let kinds: Vec<_> = model.requests().iter().map(|request| request.kind()).collect();
    assert_eq!(kinds, [Kind::Title, Kind::Agent, Kind::Side, Kind::Side]);
}

#[test]
fn a_tool_call_must_come_back_with_its_thinking_and_its_result() {
    let model = Model::start();
    model.enqueue(Kind::Agent, Reply::new().reasoning("").tool("bash", json!({ "command": "ls" })));
    let call = events(ask(&model, "go")).map(|event| event["content_block"].clone()).find(|b| b["name"] == "bash");
    let call = call.unwrap();
    let thinking = json!({ "type": "thinking", "thinking": "" });
    let result = json!({ "type": "tool_result", "tool_use_id": call["id"], "content": "a.txt" });
    let send_back = |said: Value, answer: &Value| {
        let history =
            json!([user(&["go"]), { "role": "assistant", "content": said }, { "role": "user", "content": [answer] }]);
        as_agent(&model, history)
    };
    assert_eq!(send_back(json!([call]), &result).status(), 400);
    assert_eq!(send_back(json!([thinking, call]), &json!({ "type": "text", "text": "and?" })).status(), 400);
    assert_eq!(text(send_back(json!([thinking, call]), &result)), "TOOL-DONE");
}

#[test]
fn only_a_shared_prefix_is_read_from_the_cache() {
    let model = Model::start();
    for blocks in [&["one"][..], &["one", "two"], &["other", "two"]] {
        text(as_agent(&model, json!([user(blocks)])));
    }
    let usage: Vec<_> = model.requests().iter().map(|request| request.usage).collect();
    assert_eq!(usage[0].cache_read, 0);
    assert_eq!(usage[1].cache_read, usage[0].input);
    assert_eq!(usage[2].cache_read, 3, "the system prompt alone");

    let reported = events(ask(&model, "one")).find(|event| event["type"] == "message_delta").unwrap();
    assert_eq!(reported["usage"]["input_tokens"], 0);
    assert_eq!(reported["usage"]["cache_read_input_tokens"], usage[0].input);
}

#[test]
fn faults_reach_the_client() {
    let model = Model::start();
    let next = |reply: Reply| {
        model.enqueue(Kind::Agent, reply);
        ask(&model, "hi")
    };
    let limited = next(Reply::retry_after(429, 7));
    assert_eq!((limited.status().as_u16(), limited.headers()["retry-after"].as_bytes()), (429, &b"7"[..]));
    assert_eq!(events(next(Reply::from("half").cut())).last().unwrap()["type"], "content_block_delta");
    let end = events(next(Reply::from("half").max_tokens().without_usage())).find(|e| e["type"] == "message_delta");
    assert_eq!(end.unwrap(), json!({ "type": "message_delta", "delta": { "stop_reason": "max_tokens" }, "usage": {} }));
    assert_eq!(post(&model, "messages", ("x-api-key", "k"), &json!("not a request")).status(), 400);
}

#[test]
fn a_held_reply_goes_on_when_released_and_a_stalled_one_sees_the_hang_up() {
    let (model, gate) = (Model::start(), Gate::new());
    model.enqueue(Kind::Agent, Reply::new().pieces(["before"]).hold(&gate).pieces(["after"]).stall());
    let mut pieces = pieces(ask(&model, "hi"));
    assert_eq!(pieces.next().unwrap(), "before");
    assert_eq!(model.requests()[0].usage.output, 2);
    gate.open();
    assert_eq!(pieces.next().unwrap(), "after");
    assert!(!model.requests()[0].hung_up);
    drop(pieces);
    assert!(!model.wait_for(|request| request.hung_up).finished);
}

#[test]
fn chat_completions_check_the_key_and_stream() {
    let model = Model::start();
    model.require_key("right");
    let body = json!({ "model": "m", "messages": [{ "role": "system", "content": "S" }, { "role": "user", "content": "hi" }] });
    let send = |key| post(&model, "chat/completions", ("authorization", key), &body);
    assert_eq!(send("Bearer wrong").status(), 401);
    assert!(events(send("Bearer right")).any(|event| event["choices"][0]["delta"]["content"] == "ECHO hi"));
    assert_eq!(model.requests()[1].system(), "S");
}

#[test]
fn a_relayed_request_is_answered_from_a_file() {
    let (model, folder) = (Model::start(), tempfile::tempdir().unwrap());
    model.relay(folder.path());
    for (number, answer) in [("001", "\u{feff}五十五\r\n"), ("002", r#"@@say "五十五""#)] {
        let response = ask(&model, "What is 5 × 11?");
        let request = folder.path().join(format!("{number}.request.md"));
        eventually("the request file", || request.exists());
        assert!(fs::read_to_string(request).unwrap().ends_with("Be brief.\n\n## user\n\nWhat is 5 × 11?\n"));
        fs::write(folder.path().join(format!("{number}.answer.txt")), answer).unwrap();
        assert_eq!(text(response), "五十五");
    }
}
