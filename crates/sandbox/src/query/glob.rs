//! The paths that match a pattern.

use serde::Deserialize;
use serde_json::json;

use super::selection::Selection;
use super::{Answer, MAX_RESULTS, Refusal, fitting};
use crate::{Evidence, Holder, Kind, Snapshot};

#[derive(Deserialize)]
pub struct Arguments {
    pattern: String,
    path: Option<String>,
}

pub fn run(snapshot: &Snapshot, arguments: Arguments, holder: Option<&Holder>) -> Result<Answer, Refusal> {
    let selection = Selection::new(snapshot, arguments.path.as_deref(), Some(&arguments.pattern))?;
    let mut paths: Vec<_> = selection.files().into_iter().map(|file| file.path.as_str()).collect();
    paths.sort_unstable();
    let count = fitting(paths.iter().take(MAX_RESULTS).map(|&path| path.into()));
    let truncated = count < paths.len() || selection.has_gaps();
    let (places, found) =
        (selection.places(), if count == 0 { "no captured file" } else { &paths[..count].join("\n") });
    let content = format!("glob {} in {places} matches:\n{found}", arguments.pattern);
    let listing = Evidence { truncated, ..snapshot.evidence(Kind::Listing, &places, content) };
    let receipt = holder.and_then(|holder| holder.issue(listing));
    let result = json!({ "paths": paths[..count], "truncated": truncated });
    Ok(Answer { result, is_covered: receipt.is_some(), receipts: Vec::from_iter(receipt) })
}
