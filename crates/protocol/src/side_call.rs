//! Model requests made for the user outside a session's agent loop, and what they cost.

use std::fmt;
use std::ops::Add;

use macro_rules_attribute::apply;

use crate::session::SessionId;

#[apply(wire)]
#[derive(PartialEq, Eq)]
pub struct Route {
    pub provider: String,
    pub model: String,
    pub effort: Option<String>,
}

impl fmt::Display for Route {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.provider, self.model)
    }
}

#[apply(wire)]
#[derive(PartialEq)]
pub enum Progress {
    /// An attempt starts. Text from an earlier one is void.
    Attempt(Route),
    Text(String),
}

pub const MAX_DRAFT_CHARS: usize = 200_000;

#[apply(wire)]
pub struct Rewrite {
    pub draft: String,
    /// Chooses the model and the ledger to charge. The provider is not told.
    pub session: Option<SessionId>,
    /// The conversation's model, for one that has no session yet.
    pub selected: Option<Route>,
}

#[apply(wire)]
pub struct Rewritten {
    pub text: String,
    pub changed: bool,
    pub route: Route,
}

/// Four buckets that do not overlap.
#[apply(wire)]
#[derive(Copy, Default, PartialEq, Eq)]
pub struct Tokens {
    pub uncached_input_tokens: u64,
    pub output_tokens: u64,
    pub cache_read_tokens: u64,
    pub cache_write_tokens: u64,
}

impl Tokens {
    pub fn input(self) -> u64 {
        self.uncached_input_tokens + self.cache_read_tokens + self.cache_write_tokens
    }

    pub fn total(self) -> u64 {
        self.input() + self.output_tokens
    }

    /// The percentage of input that the provider's cache served.
    pub fn cache_hit_percent(self) -> Option<u64> {
        (self.cache_read_tokens * 100).checked_div(self.input())
    }
}

impl Add for Tokens {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            uncached_input_tokens: self.uncached_input_tokens + other.uncached_input_tokens,
            output_tokens: self.output_tokens + other.output_tokens,
            cache_read_tokens: self.cache_read_tokens + other.cache_read_tokens,
            cache_write_tokens: self.cache_write_tokens + other.cache_write_tokens,
        }
    }
}

/// Usage of one session, or of all of them. For all, the index of sessions is first brought up to date.
#[apply(wire)]
pub struct ReadUsage {
    pub session: Option<SessionId>,
}

#[apply(wire)]
pub struct Usage {
    /// The agent loop, as the host counts it.
    pub official: Tokens,
    /// Side calls.
    pub auxiliary: Tokens,
    pub combined: Tokens,
    pub purposes: Vec<PurposeUsage>,
    /// Side calls of the last fourteen days, oldest first.
    pub days: Vec<DayUsage>,
    /// The ids of the side calls in progress.
    pub running: Vec<String>,
}

#[apply(wire)]
#[derive(PartialEq)]
pub struct PurposeUsage {
    pub purpose: String,
    pub calls: u64,
    /// Calls for which the provider reported no usage. They are not in `tokens`.
    pub unreported: u64,
    pub tokens: Tokens,
}

#[apply(wire)]
pub struct DayUsage {
    pub date: String,
    pub tokens: Tokens,
}
