//! The paths that match a pattern.

use serde::Deserialize;
use serde_json::json;

use super::selection::Selection;
use super::{Answer, MAX_RESULTS, Refusal, fitting};
use crate::ledger::NO_MATCHES;
use crate::{Evidence, Holder, Kind, Snapshot};

#[derive(Deserialize)]
pub struct Arguments {
    pattern: String,
    path: Option<String>,
}

pub fn run(snapshot: &Snapshot, arguments: Arguments, holder: Option<&Holder>) -> Result<Answer, Refusal> {
    let selection = Selection::new(snapshot, arguments.path.as_deref(), Some(&arguments.pattern))?;
    let mut paths: Vec<_> = selection.files().into_iter().map(|file| &*file.path).collect();
    paths.sort_unstable();
    let count = fitting(paths.iter().take(MAX_RESULTS).map(|&path| path.into()));
    let truncated = count < paths.len() || selection.has_gaps();
    let places = selection.places();
    let found = if count == 0 { format!("{NO_MATCHES} in the captured files") } else { paths[..count].join("\n") };
    // Only what follows the first line can be cited.
    let content = format!("glob {} in {places}:\n{found}", arguments.pattern.replace('\n', " "));
    let listing = Evidence { truncated, ..snapshot.evidence(Kind::Listing, &places, content) };
    let receipt = holder.and_then(|holder| holder.issue(listing));
    let result = json!({ "paths": paths[..count], "truncated": truncated });
    Ok(Answer { result, is_covered: receipt.is_some(), receipts: Vec::from_iter(receipt) })
}
