use sotto_protocol::rpc::Router;

use crate::caller::Caller;

#[derive(Default)]
pub struct State {}

pub fn routes(_router: &mut Router<Caller>) {}
