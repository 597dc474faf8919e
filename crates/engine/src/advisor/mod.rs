use std::sync::Arc;

use sotto_protocol::rpc::Router;

use crate::Engine;
use crate::caller::Caller;

#[derive(Default)]
pub struct State {}

pub fn routes(_router: &mut Router<Caller>) {}

/// Runs beside the server from its start. It may return.
pub async fn maintain(engine: &Arc<Engine>) {
    let _ = &engine.advisor;
}
