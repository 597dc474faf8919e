//! Questions that turn a vague draft into a request worth sending. All of it lives in memory.

mod binding;
mod brief;
mod clients;
mod handle;
mod inference;
mod process;
pub mod reply;
mod strings;
mod wire;

use std::collections::{HashMap, HashSet};
use std::sync::Mutex;

use sotto_protocol::rpc::Router;

use self::handle::Shared;
use crate::caller::Caller;

#[derive(Default)]
pub struct State {
    processes: Mutex<HashMap<String, Shared>>,
    /// Those that have reported a cache hit. On any other, a prepared round would pay for the whole conversation.
    caching_routes: Mutex<HashSet<String>>,
}

impl State {
    pub fn is_asking(&self) -> bool {
        self.processes.lock().unwrap().values().any(|process| process.borrow().is_running())
    }
}

pub fn routes(router: &mut Router<Caller>) {
    router.on_stream(clients::start).on_stream(clients::rejoin).on(clients::act).on(wire::call);
}

fn new_id() -> String {
    format!("{:032x}", fastrand::u128(..))
}
