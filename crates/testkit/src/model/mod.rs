//! A scripted model on loopback, speaking the Messages protocol and chat completions.

mod cache;
mod directives;
mod relay;
mod reply;
mod request;
mod rules;
mod server;
mod stream;
mod wire;

use std::collections::{HashMap, VecDeque};
use std::fs;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;

pub use directives::code_pieces;
pub use reply::{Gate, Reply};
pub use request::{Block, Kind, Message, Request, Usage};

use crate::wait;

/// A request is answered by the first of these that has an answer: [`enqueue`](Self::enqueue),
/// [`answer_with`](Self::answer_with), [`relay`](Self::relay), and the newest prompt itself:
///
/// | The prompt holds | The reply |
/// |---|---|
/// | `@@long N [RATE]` | N pieces of Markdown, RATE a second or else at once, then `END-OF-N` |
/// | `@@code N [RATE]` | One Rust block of N lines, then `END-OF-N` |
/// | `@@tool NAME JSON` | That tool call, and `TOOL-DONE` once its result is in |
/// | `@@say "JSON string"` | That text |
/// | `@@stall` | Nothing, until the client hangs up |
/// | Anything else | `ECHO` and the start of its first line |
///
/// The host's title requests get [`Model::TITLE`] unless a reply is queued for [`Kind::Title`].
pub struct Model {
    state: Arc<Mutex<State>>,
    server: server::Server,
}

impl Model {
    pub const TITLE: &str = "Scripted session";

    pub fn start() -> Self {
        let state = Arc::default();
        Self { server: server::Server::start(Arc::clone(&state)), state }
    }

    /// The base URL, ending in `/v1`.
    pub fn url(&self) -> String {
        format!("http://{}/v1", self.server.address)
    }

    /// From now on any other key gets a 401.
    pub fn require_key(&self, key: &str) {
        self.state.lock().key = Some(key.to_owned());
    }

    /// Answers the next request of this kind.
    pub fn enqueue(&self, kind: Kind, reply: impl Into<Reply>) {
        self.state.lock().queues.entry(kind).or_default().push_back(reply.into());
    }

    /// Replaces the script. It runs on the server's thread, so it must not block or call this model.
    pub fn answer_with(&self, script: impl FnMut(&Request) -> Option<Reply> + Send + 'static) {
        self.state.lock().script = Some(Box::new(script));
    }

    /// Writes each request to `NNN.request.md` and `NNN.request.json` in `folder`, and streams back
    /// `NNN.answer.txt` once it is there. An answer that starts with `@@` is read like a prompt's directive.
    pub fn relay(&self, folder: impl Into<PathBuf>) {
        let folder = folder.into();
        fs::create_dir_all(&folder).unwrap_or_else(|error| panic!("cannot create {}: {error}", folder.display()));
        self.state.lock().relay = Some(folder);
    }

    /// Gives every reply that has no pace of its own that of a real model: 0.5 s to the first token, then 50 a second.
    pub fn pace(&self) {
        self.state.lock().pace = Some(reply::Pace { first_token: Duration::from_millis(500), per_second: 50 });
    }

    /// Every request so far, refused ones included, oldest first.
    pub fn requests(&self) -> Vec<Request> {
        self.state.lock().log.clone()
    }

    pub fn requests_of(&self, kind: Kind) -> Vec<Request> {
        self.requests().into_iter().filter(|request| request.kind() == kind).collect()
    }

    /// The oldest request that matches, be it past or yet to come.
    #[track_caller]
    pub fn wait_for(&self, matches: impl Fn(&Request) -> bool) -> Request {
        let Some(request) = wait::poll(|| self.requests().into_iter().find(&matches)) else {
            panic!("timed out waiting for a model request; there were only {:#?}", self.requests());
        };
        request
    }
}

type Script = Box<dyn FnMut(&Request) -> Option<Reply> + Send>;

#[derive(Default)]
struct State {
    key: Option<String>,
    queues: HashMap<Kind, VecDeque<Reply>>,
    script: Option<Script>,
    relay: Option<PathBuf>,
    pace: Option<reply::Pace>,
    rules: rules::Rules,
    cache: cache::Cache,
    log: Vec<Request>,
}

enum Answer {
    Ready(Reply),
    Relayed(relay::Pending),
}

impl State {
    fn answer(&mut self, request: &Request) -> Answer {
        if let Some(reply) = self.queues.get_mut(&request.kind()).and_then(VecDeque::pop_front) {
            return Answer::Ready(reply);
        }
        if request.kind() == Kind::Title {
            return Answer::Ready(Model::TITLE.into());
        }
        if let Some(reply) = self.script.as_mut().and_then(|script| script(request)) {
            return Answer::Ready(reply);
        }
        match &self.relay {
            Some(folder) => Answer::Relayed(relay::post(folder, request)),
            None => Answer::Ready(directives::reply_to(request)),
        }
    }
}

/// About what a real tokenizer gives for English and code.
const BYTES_PER_TOKEN: usize = 4;

fn tokens(bytes: usize) -> u64 {
    bytes.div_ceil(BYTES_PER_TOKEN) as u64
}
