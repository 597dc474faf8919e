//! Completing a path after `@`.

use macro_rules_attribute::apply;

/// The paths that best match what has been typed, best first. A place that cannot be read has none.
#[apply(wire)]
pub struct Complete {
    pub folder: String,
    /// Matched fuzzily against everything under the folder. If it is empty or ends in `/`, that folder's entries are
    /// listed. If it starts with `/`, `~/` or `../`, its last part is matched against the entries of that place.
    pub query: String,
    pub limit: u32,
}

#[apply(wire)]
pub struct Candidate {
    /// Relative to the folder, or starting as the query does. A folder's has no `/` at its end.
    pub path: String,
    pub is_folder: bool,
    /// The byte offset in `path` of each character that matched, in order.
    pub matched: Vec<u32>,
}
