//! Whatever comes down a pipe, each request is answered once, the connection lives, and a call ends.

use std::io::Cursor;

use serde_json::{Value, json};
use sotto_protocol::rpc::{Client, Router};
use sotto_protocol::session::{Create, Follow, SessionId};
use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader, duplex, sink, split};

use crate::Target;

pub const TARGET: Target = Target {
    check,
    seeds: &[
        "{\"jsonrpc\":\"2.0\",\"id\":1,\"method\":\"session/create\",\"params\":{\"folder\":\"a\\n路\"}}\r\n{\"id\":\"a\"}",
        "{\"id\":2,\"method\":\"session/create\",\"params\":[\"\"]}\n{\"method\":\"$/cancel\",\"params\":{\"id\":2}}",
        "{\"method\":\"$/item\",\"params\":{\"id\":1,\"value\":[]}}\n{\"id\":1,\"result\":null}",
        r#"{"id":1,"error":{"code":-1,"message":"m","data":{"category":"limit","code":"C","message":{"en":"","zh":""}}}}"#,
    ],
    words: "\n¦\"id\":¦\"method\":¦\"params\":¦\"result\":¦\"error\":¦\"session/create\"¦\"$/cancel\"¦\"$/item\"¦null¦\
        []¦{}¦[[[[[[[[¦-0¦1.5¦1e999¦18446744073709551616¦\\ud800¦\\u0000¦\u{feff}",
};

fn check(input: &[u8]) {
    tokio::runtime::Builder::new_current_thread().build().unwrap().block_on(async {
        as_requests(input).await;
        let client = Client::new(Cursor::new(input.to_vec()), sink());
        let _ = client.call(Follow { session: SessionId("s".into()), can_answer: false, early: false }).await;
    });
}

async fn as_requests(input: &[u8]) {
    let mut router = Router::default();
    router.on(async |(), create: Create| Ok(SessionId(create.folder)));
    let (mut near, far) = duplex(usize::MAX);
    let (reader, writer) = split(far);
    tokio::spawn(async move { router.serve((), reader, writer).await });
    let last = json!({ "id": "the last", "method": "session/create", "params": { "folder": "alive" } });
    near.write_all(&[input, format!("\n{last}\n").as_bytes()].concat()).await.unwrap();

    let lines = input.split(|byte| *byte == b'\n');
    let ids = lines.clone().filter_map(|line| serde_json::from_slice::<Value>(line).ok()?.get("id").cloned());
    let requests = ids.filter(|id| !id.is_null()).count();
    let (mut responses, mut answered) = (BufReader::new(near).lines(), 0);
    loop {
        let line = responses.next_line().await.unwrap().expect("the connection lives");
        let response: Value = serde_json::from_str(&line).unwrap();
        assert!(response.get("result").is_some() != response.get("error").is_some() && response.get("id").is_some());
        if response["id"] == last["id"] && response["result"] == "alive" {
            return assert!((requests..=lines.count()).contains(&answered));
        }
        answered += 1;
    }
}
