use sotto_protocol::rpc::Router;

use crate::caller::Caller;

pub fn routes(_router: &mut Router<Caller>) {}
