//! What scripts written for the community plugins call, answered by our own features.

mod auxiliary;
mod optimizer;
mod strings;

use sotto_protocol::rpc::Router;

use crate::caller::Caller;

pub fn routes(router: &mut Router<Caller>) {
    router.on(auxiliary::snapshot).on(auxiliary::cancel).on(optimizer::models).on(optimizer::optimize);
}
