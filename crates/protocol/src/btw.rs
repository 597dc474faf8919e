//! An answer about the conversation that stays out of it.

use macro_rules_attribute::apply;

use crate::host::RequestedCall;
use crate::methods::methods;
use crate::session::SessionId;
use crate::side_call::{Progress, Route};

#[apply(wire)]
pub struct Btw {
    pub session: SessionId,
    pub question: String,
    /// What this follows up on, oldest first. Only the client has it, since nothing is stored.
    #[serde(default)]
    pub earlier: Vec<BtwExchange>,
}

#[apply(wire)]
pub struct BtwExchange {
    pub question: String,
    pub answer: String,
}

#[apply(wire)]
pub struct Answered {
    pub text: String,
    pub route: Route,
}

/// The agent's tool calls that have no result yet, and so are not part of the conversation's prefix.
#[apply(wire)]
pub struct ReadOpenCalls {
    pub session: SessionId,
}

methods! {
    EngineMethods {
        "btw/ask": Btw => Answered, streams Progress;
    }
    HostMethods {
        "host/btw/openCalls": ReadOpenCalls => Vec<RequestedCall>;
    }
}
