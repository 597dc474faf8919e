//! The HTTP side: one thread, however many clients.

use std::convert::Infallible;
use std::net::{Ipv4Addr, SocketAddr};
use std::sync::Arc;
use std::thread;

use http_body_util::combinators::BoxBody;
use http_body_util::{BodyExt, Full, StreamBody};
use hyper::body::{Bytes, Frame, Incoming};
use hyper::header::{AUTHORIZATION, CONTENT_TYPE, RETRY_AFTER};
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper::{HeaderMap, Method};
use hyper_util::rt::TokioIo;
use parking_lot::Mutex;
use serde_json::{Value, json};
use tokio::net::TcpListener;
use tokio::sync::{mpsc, oneshot};
use tokio_stream::StreamExt;
use tokio_stream::wrappers::ReceiverStream;

use super::reply::Refusal;
use super::stream::Stream;
use super::wire::Protocol;
use super::{Answer, Reply, Request, State};

/// Pieces that may wait for the socket. A flood shares writes among them; a lone piece goes at once.
const BACKLOG: usize = 64;

type Response = hyper::Response<BoxBody<Bytes, Infallible>>;

/// Serves until dropped.
pub(super) struct Server {
    pub address: SocketAddr,
    _alive: oneshot::Sender<()>,
}

impl Server {
    pub fn start(state: Arc<Mutex<State>>) -> Self {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().expect("a runtime starts");
        let listener = runtime.block_on(TcpListener::bind((Ipv4Addr::LOCALHOST, 0))).expect("a loopback port is free");
        let address = listener.local_addr().expect("a listener has an address");
        let (alive, dropped) = oneshot::channel();
        runtime.spawn(accept(listener, state));
        thread::spawn(move || runtime.block_on(dropped));
        Self { address, _alive: alive }
    }
}

async fn accept(listener: TcpListener, state: Arc<Mutex<State>>) {
    loop {
        let (socket, _) = listener.accept().await.expect("the scripted model accepts a connection");
        socket.set_nodelay(true).expect("a TCP socket takes TCP_NODELAY");
        let state = Arc::clone(&state);
        let service = service_fn(move |request| route(request, Arc::clone(&state)));
        tokio::spawn(http1::Builder::new().serve_connection(TokioIo::new(socket), service));
    }
}

async fn route(request: hyper::Request<Incoming>, state: Arc<Mutex<State>>) -> hyper::Result<Response> {
    let (head, body) = request.into_parts();
    let body = body.collect().await?.to_bytes();
    let authorized = state.lock().key.as_deref().is_none_or(|key| offered_key(&head.headers) == Some(key));
    let protocol = match (&head.method, head.uri.path()) {
        (&Method::POST, "/v1/messages") => Protocol::Messages,
        (&Method::POST, "/v1/chat/completions") => Protocol::Completions,
        (&Method::GET, "/v1/models") if authorized => {
            return Ok(json_response(
                200,
                &json!({ "object": "list", "data": [{ "id": "scripted", "object": "model" }] }),
            ));
        }
        (&Method::GET, "/v1/models") => return Ok(refuse(&Refusal::usual(401))),
        _ => return Ok(refuse(&Refusal::usual(404))),
    };
    Ok(generate(Request::new(protocol, head.headers, body), authorized, &state))
}

fn offered_key(headers: &HeaderMap) -> Option<&str> {
    let value = headers.get("x-api-key").or(headers.get(AUTHORIZATION))?.to_str().ok()?;
    Some(value.strip_prefix("Bearer ").unwrap_or(value))
}

fn generate(mut request: Request, authorized: bool, shared: &Arc<Mutex<State>>) -> Response {
    let mut state = shared.lock();
    let answer = match state.rules.check(&request) {
        _ if !authorized => Answer::Ready(Reply::status(401)),
        Err(problem) => Answer::Ready(Reply::invalid(problem)),
        Ok(()) => state.answer(&request),
    };
    let billed = match &answer {
        Answer::Ready(Reply { refusal: Some(refusal), .. }) => Err(refusal.clone()),
        _ => state
            .cache
            .bill(request.raw())
            .map_err(|error| Refusal { message: error.to_string(), ..Refusal::usual(400) }),
    };
    match billed {
        Ok(usage) => request.usage = usage,
        Err(refusal) => {
            (request.status, request.finished) = (refusal.status, true);
            state.log.push(request.for_log());
            return refuse(&refusal);
        }
    }

    let (client, pieces) = mpsc::channel(BACKLOG);
    let model = request.body()["model"].clone();
    let stream =
        Stream { state: Arc::clone(shared), entry: state.log.len(), protocol: request.protocol, model, client };
    state.log.push(request.for_log());
    tokio::spawn(stream.run(answer));
    let body = StreamBody::new(ReceiverStream::new(pieces).map(|piece| Ok(Frame::data(piece))));
    response(200, "text/event-stream", body.boxed())
}

fn refuse(refusal: &Refusal) -> Response {
    let body = json!({ "type": "error", "error": { "type": refusal.kind, "message": refusal.message } });
    let mut response = json_response(refusal.status, &body);
    if let Some(seconds) = refusal.retry_after {
        response.headers_mut().insert(RETRY_AFTER, seconds.into());
    }
    response
}

fn json_response(status: u16, body: &Value) -> Response {
    response(status, "application/json", Full::from(body.to_string()).boxed())
}

fn response(status: u16, content_type: &str, body: BoxBody<Bytes, Infallible>) -> Response {
    hyper::Response::builder().status(status).header(CONTENT_TYPE, content_type).body(body).expect("a valid status")
}
