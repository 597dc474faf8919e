//! How any request fails.

use std::fmt;

use macro_rules_attribute::apply;
use sotto_i18n::Text;

use crate::strings;

pub type Result<T, E = Failure> = std::result::Result<T, E>;

/// `category` and `code` are for programs; `message` tells the user what happened and what to do.
#[apply(wire)]
#[derive(PartialEq)]
pub struct Failure {
    pub category: Category,
    pub code: String,
    #[cfg_attr(test, ts(type = "{ en: string, zh: string }"))]
    pub message: Text,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Category {
    Quota,
    ContextWindow,
    Aborted,
    Conflict,
    Limit,
    Unavailable,
    Error,
}

impl Failure {
    pub const DISCONNECTED: &str = "DISCONNECTED";
    /// The request was not begun, and the connection is about to end.
    pub const RENEWING: &str = "RENEWING";

    pub fn new(category: Category, code: impl Into<String>, message: Text) -> Self {
        Self { category, code: code.into(), message }
    }

    pub fn cancelled() -> Self {
        Self::new(Category::Aborted, "CANCELLED", strings::cancelled())
    }

    pub fn disconnected() -> Self {
        Self::new(Category::Unavailable, Self::DISCONNECTED, strings::disconnected())
    }

    pub fn renewing() -> Self {
        Self::new(Category::Unavailable, Self::RENEWING, strings::disconnected())
    }

    pub fn internal() -> Self {
        Self::new(Category::Error, "INTERNAL", strings::panicked())
    }

    pub fn prompt_too_large() -> Self {
        Self::new(Category::Limit, "INPUT_TOO_LARGE", strings::prompt_too_large(crate::MAX_PROMPT_BYTES >> 20))
    }

    pub fn draft_too_large() -> Self {
        Self::new(Category::Limit, "INPUT_TOO_LARGE", strings::draft_too_large(crate::side_call::MAX_DRAFT_CHARS))
    }

    pub fn is_disconnect(&self) -> bool {
        self.code == Self::DISCONNECTED || self.code == Self::RENEWING
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.message.fmt(f)
    }
}

impl std::error::Error for Failure {}
