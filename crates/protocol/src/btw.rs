//! An answer about the conversation that stays out of it.

use macro_rules_attribute::apply;

use crate::methods::methods;
use crate::session::SessionId;
use crate::side_call::{Progress, Route};

#[apply(wire)]
pub struct Btw {
    pub session: SessionId,
    pub question: String,
}

#[apply(wire)]
pub struct Answered {
    pub text: String,
    pub route: Route,
}

methods! {
    EngineMethods {
        "btw/ask": Btw => Answered, streams Progress;
    }
}
