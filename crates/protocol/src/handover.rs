//! Two hosts on one home. Only one of them has a working engine, and the user's own comes before Sotto's.

use macro_rules_attribute::apply;

use crate::Failure;
use crate::methods::methods;

/// Asks a host that Sotto started to exit as soon as it is idle, which ends the connection. It streams an item if it
/// is in use now. Any other host refuses.
#[apply(wire)]
pub struct GiveWay {}

/// The engine is waiting for its home. Until it says `host/hello`, calls to it should fail like this.
#[apply(wire)]
pub struct StandBy {
    pub why: Failure,
}

methods! {
    EngineMethods {
        "handover/giveWay": GiveWay => (), streams ();
    }
    HostMethods {
        "host/standBy": StandBy => ();
    }
}
