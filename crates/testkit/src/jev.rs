//! A stand-in for Jev on loopback.

use std::collections::VecDeque;
use std::convert::Infallible;
use std::future::pending;
use std::net::{Ipv4Addr, SocketAddr};
use std::sync::Arc;
use std::thread;

use http_body_util::{BodyExt, Full};
use hyper::body::{Bytes, Incoming};
use hyper::header::{AUTHORIZATION, LOCATION};
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper::{Request, Response};
use hyper_util::rt::TokioIo;
use parking_lot::Mutex;
use serde_json::{Value, json};
use tokio::net::TcpListener;
use tokio::sync::oneshot;

/// Finds that the evidence supports every item, unless a reply is queued. It serves until it is dropped.
pub struct Jev {
    state: Arc<Mutex<State>>,
    address: SocketAddr,
    _alive: oneshot::Sender<()>,
}

pub enum JevReply {
    /// `supports`, `contradicts` or `insufficient`, for every item.
    Choice(&'static str),
    Body(String),
    /// A redirect leads back to this server.
    Status(u16),
    Stall,
}

#[derive(Clone, Debug)]
pub struct JevRequest {
    pub authorization: String,
    pub body: Value,
}

#[derive(Default)]
struct State {
    queue: VecDeque<JevReply>,
    log: Vec<JevRequest>,
}

impl Jev {
    pub fn start() -> Self {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().expect("a runtime starts");
        let listener = runtime.block_on(TcpListener::bind((Ipv4Addr::LOCALHOST, 0))).expect("a loopback port is free");
        let address = listener.local_addr().expect("a listener has an address");
        let (state, (alive, dropped)) = (Arc::default(), oneshot::channel());
        runtime.spawn(accept(listener, Arc::clone(&state)));
        thread::spawn(move || runtime.block_on(dropped));
        Self { state, address, _alive: alive }
    }

    /// For `review.jevEndpoint`. Set it before a check is switched on.
    pub fn url(&self) -> String {
        format!("http://{}/v1/systemone", self.address)
    }

    pub fn enqueue(&self, reply: JevReply) {
        self.state.lock().queue.push_back(reply);
    }

    pub fn requests(&self) -> Vec<JevRequest> {
        self.state.lock().log.clone()
    }
}

async fn accept(listener: TcpListener, state: Arc<Mutex<State>>) {
    loop {
        let (socket, _) = listener.accept().await.expect("the stand-in accepts a connection");
        let state = Arc::clone(&state);
        let service = service_fn(move |request| answer(request, Arc::clone(&state)));
        tokio::spawn(http1::Builder::new().serve_connection(TokioIo::new(socket), service));
    }
}

async fn answer(request: Request<Incoming>, state: Arc<Mutex<State>>) -> hyper::Result<Response<Full<Bytes>>> {
    let (head, body) = request.into_parts();
    let body: Value = serde_json::from_slice(&body.collect().await?.to_bytes()).unwrap_or_default();
    let authorization = head.headers.get(AUTHORIZATION).and_then(|value| value.to_str().ok()).unwrap_or_default();
    let reply = {
        let mut state = state.lock();
        state.log.push(JevRequest { authorization: authorization.to_owned(), body: body.clone() });
        state.queue.pop_front()
    };
    let (status, text) = match reply.unwrap_or(JevReply::Choice("supports")) {
        JevReply::Choice(choice) => (200, judgement(&body, choice).to_string()),
        JevReply::Body(text) => (200, text),
        JevReply::Status(status) => (status, String::new()),
        JevReply::Stall => match pending::<Infallible>().await {},
    };
    Ok(Response::builder().status(status).header(LOCATION, "/moved").body(text.into()).expect("the status is valid"))
}

fn judgement(request: &Value, choice: &str) -> Value {
    let mut probabilities = json!({ "supports": 0.05, "contradicts": 0.05, "insufficient": 0.05 });
    probabilities[choice] = json!(0.9);
    let answer = json!({ "type": "choice", "choice": choice, "confidence": 0.9, "probabilities": probabilities });
    let ids = request["questions"].as_object().into_iter().flat_map(|questions| questions.keys());
    let answers: Value = ids.map(|id| (id.clone(), answer.clone())).collect();
    json!({ "model": request["model"], "answers": answers, "usage": { "input_tokens": 120, "output_tokens": 8 } })
}
