use serde_json::{Value, json};
use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader, DuplexStream, duplex, split};
use tokio::sync::mpsc;

use super::frame::{self, MAX_FRAME_BYTES};
use super::server::MAX_OPEN_REQUESTS;
use super::{Client, Router};
use crate::Failure;
use crate::session::{Create, Follow, SessionId, Update};
use crate::setup::Check;

/// Creating echoes, listing panics, and following streams once and then waits, reporting when it is dropped.
fn server() -> (DuplexStream, mpsc::UnboundedReceiver<()>) {
    struct OnDrop(mpsc::UnboundedSender<()>);
    impl Drop for OnDrop {
        fn drop(&mut self) {
            let _ = self.0.send(());
        }
    }

    let (near, far) = duplex(1 << 16);
    let (dropped, drops) = mpsc::unbounded_channel();
    let mut router = Router::default();
    router
        .on(async |_, create: Create| Ok(SessionId(create.folder)))
        .on(async |_, _: Check| panic!("a bug"))
        .on_stream(async |dropped, _: Follow, items| {
            let _report = OnDrop(dropped);
            items.send(vec![Update::Truncated]).await;
            std::future::pending().await
        });
    let (reader, writer) = split(far);
    tokio::spawn(async move { router.serve(dropped, reader, writer).await });
    (near, drops)
}

fn client(stream: DuplexStream) -> Client {
    let (reader, writer) = split(stream);
    Client::new(reader, writer)
}

async fn exchange(stream: &mut BufReader<DuplexStream>, line: &str) -> Value {
    stream.write_all(format!("{line}\n").as_bytes()).await.unwrap();
    let mut reply = String::new();
    stream.read_line(&mut reply).await.unwrap();
    serde_json::from_str(&reply).unwrap()
}

fn follow(id: usize) -> String {
    json!({ "id": id, "method": "session/follow", "params": { "session": "s" } }).to_string()
}

#[tokio::test]
async fn a_panicking_handler_fails_only_its_own_request() {
    let client = client(server().0);
    assert_eq!(client.call(Check {}).await.unwrap_err().code, "INTERNAL");
    assert_eq!(client.call(Create { folder: "a\n路径".into() }).await.unwrap().0, "a\n路径");
}

#[tokio::test]
async fn dropping_a_call_stops_its_handler() {
    let (stream, mut drops) = server();
    let client = client(stream);
    let (seen, mut items) = mpsc::unbounded_channel();
    tokio::select! {
        _ = client.stream(Follow { session: SessionId("s".into()), can_answer: false, early: false }, |item| seen.send(item).unwrap()) => unreachable!(),
        item = items.recv() => assert_eq!(item.unwrap(), [Update::Truncated]),
    }
    assert_eq!(drops.recv().await, Some(()));
}

#[tokio::test]
async fn a_cancelled_request_is_answered_and_a_lost_client_stops_its_handlers() {
    let (stream, mut drops) = server();
    let mut stream = BufReader::new(stream);
    assert_eq!(exchange(&mut stream, &follow(1)).await["method"], "$/item");
    let reply = exchange(&mut stream, r#"{"method":"$/cancel","params":{"id":1}}"#).await;
    assert_eq!((&reply["id"], &reply["error"]["data"]["code"]), (&json!(1), &json!("CANCELLED")));
    drops.recv().await.unwrap();

    exchange(&mut stream, &follow(2)).await;
    drop(stream);
    assert_eq!(drops.recv().await, Some(()));
}

#[tokio::test]
async fn bad_requests_get_the_standard_codes_and_the_connection_lives() {
    let mut stream = BufReader::new(server().0);
    assert_eq!(exchange(&mut stream, "{oops").await["error"]["code"], -32700);
    assert_eq!(exchange(&mut stream, r#"{"id":"a","method":"nope"}"#).await["error"]["code"], -32601);
    assert_eq!(
        exchange(&mut stream, r#"{"id":2,"method":"session/create","params":{}}"#).await["error"]["code"],
        -32602
    );
    let request = r#"{"id":3,"method":"session/create","params":{"folder":"x","new":true}}"#;
    assert_eq!(exchange(&mut stream, request).await["result"], "x");
}

#[tokio::test]
async fn requests_past_the_limits_are_refused() {
    let mut stream = BufReader::new(server().0);
    for id in 0..MAX_OPEN_REQUESTS {
        assert_eq!(exchange(&mut stream, &follow(id)).await["method"], "$/item");
    }
    assert_eq!(exchange(&mut stream, &follow(999)).await["error"]["data"]["code"], "TOO_MANY_REQUESTS");
    let endless = "x".repeat(MAX_FRAME_BYTES + 1);
    assert_eq!(exchange(&mut stream, &endless).await["error"]["data"]["code"], "FRAME_TOO_LARGE");
}

#[test]
fn a_result_past_the_limit_fails_only_its_own_request() {
    let respond = |bytes| frame::result(&json!(1), &"1".repeat(bytes)).map(|line| line.len());
    let room = MAX_FRAME_BYTES - respond(0).unwrap();
    assert_eq!(respond(room).unwrap(), MAX_FRAME_BYTES);
    assert_eq!(respond(room + 1).unwrap_err().code, "FRAME_TOO_LARGE");
}

#[tokio::test]
async fn calls_fail_once_the_other_side_has_gone() {
    let (near, far) = duplex(1024);
    let client = client(near);
    let (pending, ()) = tokio::join!(client.call(Check {}), async { drop(far) });
    assert_eq!(pending.unwrap_err(), Failure::disconnected());
    client.closed().await;
    assert_eq!(client.call(Check {}).await.unwrap_err(), Failure::disconnected());
}
