//! Saved evidence. It is shown as it was or not at all; today's file is another request.

use std::fs;

use rusqlite::{Connection, OptionalExtension};
use sotto_protocol::review::{CitedEvidence, ReadCurrentFile, ReadEvidence, Review};
use sotto_protocol::{Category, Failure, Result};
use sotto_sandbox::secrets;

use super::{MAX_RECORD_BYTES, by_id, damaged};
use crate::caller::Caller;
use crate::compute;
use crate::review::strings;
use crate::text;

const MAX_FILE_BYTES: u64 = 1 << 20;

pub async fn read(caller: Caller, ReadEvidence { review, id }: ReadEvidence) -> Result<CitedEvidence> {
    caller.engine.store.run(move |database| checked(database, &review, &id)).await?
}

pub async fn current_file(caller: Caller, ReadCurrentFile { review, id }: ReadCurrentFile) -> Result<String> {
    let file = read(caller, ReadEvidence { review, id }).await?.file.unwrap_or_default();
    compute(move || {
        let unreadable = |message| Failure::new(Category::Error, "FILE_UNREADABLE", message);
        let cannot_read = |error| unreadable(strings::file_unreadable(&file, error));
        let metadata = fs::metadata(&file).map_err(cannot_read)?;
        if !metadata.is_file() || metadata.len() > MAX_FILE_BYTES {
            return Err(unreadable(strings::file_not_shown(&file)));
        }
        Ok(String::from_utf8_lossy(&fs::read(&file).map_err(cannot_read)?).into_owned())
    })
    .await?
}

pub(super) fn checked(database: &Connection, review: &str, id: &str) -> rusqlite::Result<Result<CitedEvidence>> {
    let query = "SELECT CAST(evidence AS BLOB) FROM review_evidence WHERE review = ?1 AND id = ?2 AND octet_length(evidence) <= ?3";
    let saved: Option<Vec<u8>> =
        database.query_row(query, (review, id, MAX_RECORD_BYTES), |row| row.get(0)).optional()?;
    let evidence = saved.and_then(|saved| serde_json::from_slice::<CitedEvidence>(&saved).ok());
    let is_intact = |evidence: &CitedEvidence| {
        evidence.content_sha256 == text::sha256(&evidence.content) && !secrets::suspected(&evidence.content)
    };
    Ok(by_id(database, review)?.and_then(|kept| kept.review.ok_or_else(damaged)).and_then(|review| {
        let evidence = evidence.filter(|evidence| cites(&review, id) && is_intact(evidence));
        evidence.ok_or_else(|| Failure::new(Category::Error, "EVIDENCE_UNAVAILABLE", strings::evidence_unavailable()))
    }))
}

fn cites(review: &Review, id: &str) -> bool {
    let of_rows = review.suspects.iter().flat_map(|row| &row.evidence_refs);
    of_rows
        .chain(review.annotations.iter().flat_map(|annotation| &annotation.evidence))
        .any(|citation| citation.id == id)
}
