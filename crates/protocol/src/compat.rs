//! The HTTP routes of the community plugins that Sotto stands in for. Their shapes are fixed by existing clients.

use macro_rules_attribute::apply;

use crate::Category;
use crate::host::Raw;
use crate::methods::methods;
use crate::session::SessionId;
use crate::side_call::Tokens;

#[apply(wire)]
pub struct TakeUsageSnapshot {
    pub session_id: SessionId,
}

#[apply(wire)]
pub struct UsageSnapshot {
    pub official: Tokens,
    pub auxiliary: Tokens,
    pub combined: Tokens,
    pub capability: UsageCapability,
}

/// Clients show the figures only if all three flags are set.
#[apply(wire)]
pub struct UsageCapability {
    pub ok: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub reason: Option<String>,
    /// The host's count could be read.
    pub official_projection: bool,
    /// The ledger could be read.
    pub domain: bool,
}

/// Returns once the call has ended. One that had already ended is reported as it did.
#[apply(wire)]
pub struct CancelSideCall {
    pub call_id: String,
}

#[apply(wire)]
pub struct SideCallState {
    pub call_id: String,
    pub status: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub failure: Option<SideCallFailure>,
}

#[apply(wire)]
pub struct SideCallFailure {
    pub category: Category,
    pub code: String,
}

#[apply(wire)]
pub struct ListOptimizerModels {}

#[apply(wire)]
pub struct Optimize {
    /// The request's body, unless it was too large to read.
    pub body: Option<String>,
}

#[apply(wire)]
pub struct OptimizerReply {
    pub status: u16,
    pub body: Raw,
}

#[apply(wire)]
pub struct ReadNamedCatalog {}

#[apply(wire)]
pub struct NamedProvider {
    pub id: String,
    pub name: String,
    pub models: Vec<NamedModel>,
}

#[apply(wire)]
pub struct NamedModel {
    pub id: String,
    pub name: String,
}

methods! {
    EngineMethods {
        "compat/snapshot": TakeUsageSnapshot => UsageSnapshot;
        "compat/cancel": CancelSideCall => SideCallState;
        "compat/models": ListOptimizerModels => OptimizerReply;
        "compat/optimize": Optimize => OptimizerReply;
    }
    HostMethods {
        "host/compat/catalog": ReadNamedCatalog => Vec<NamedProvider>;
    }
}
