//! Listing reviews, and recording what the user means to do about their annotations. Neither calls a model.

use rusqlite::Connection;
use sotto_i18n::Text;
use sotto_protocol::review::{
    AnnotationIntent, InboxCounts, InboxFilter, InboxPage, KeptReview, ListReviews, MarkAnnotation, ResetIntents,
};
use sotto_protocol::{Category, Failure, Result};

use super::{by_id, clear_intents, damaged, select};
use crate::Engine;
use crate::caller::Caller;
use crate::review::strings;
use crate::text::clip;

const PAGE: u32 = 25;
const ERROR_CHARS: usize = 500;
const IN_SCOPE: &str = "(?1 IS NULL OR session = ?1)";

pub async fn list(Caller { engine, .. }: Caller, request: ListReviews) -> Result<InboxPage> {
    let mut page = engine.store.run(move |database| read_page(database, &request)).await?;
    page.reviews = page.reviews.into_iter().map(|saved| listed(engine.review.freshen(saved))).collect();
    Ok(page)
}

pub async fn mark(caller: Caller, request: MarkAnnotation) -> Result<KeptReview> {
    change(&caller.engine, request.review.clone(), move |database| write_intent(database, &request)).await
}

pub async fn reset(caller: Caller, ResetIntents { review }: ResetIntents) -> Result<KeptReview> {
    change(&caller.engine, review.clone(), move |database| reset_intents(database, &review)).await
}

async fn change(
    engine: &Engine,
    id: String,
    write: impl FnOnce(&Connection) -> rusqlite::Result<Result<()>> + Send + 'static,
) -> Result<KeptReview> {
    if engine.review.running(&id).is_some() {
        return Err(conflict("REVIEW_RUNNING", strings::wait_to_mark()));
    }
    let job = move |database: &mut Connection| {
        let transaction = database.transaction()?;
        let written = write(&transaction)?;
        transaction.commit()?;
        Ok(written.and(by_id(database, &id)?))
    };
    let kept = engine.store.run(job).await??;
    engine.review.changed(&kept.session, &kept.id);
    Ok(kept)
}

pub(super) fn read_page(database: &Connection, request: &ListReviews) -> rusqlite::Result<InboxPage> {
    let session = request.session.as_ref().map(|session| &session.0);
    let count = |from: &str, condition: &str| {
        let query = format!("SELECT count(*) FROM {from} WHERE {IN_SCOPE} AND {condition}");
        database.query_row(&query, [session], |row| row.get::<_, u32>(0))
    };
    let annotations =
        |intent: &str| count("reviews JOIN review_intents ON review = id", &format!("intent = '{intent}'"));
    let counts = InboxCounts {
        all: count("reviews", "TRUE")?,
        pending: annotations("pending")?,
        planned: annotations("planned")?,
        rejected: annotations("rejected")?,
        unfinished: count("reviews", "unfinished")?,
    };
    let having = |intent: &str| format!("id IN (SELECT review FROM review_intents WHERE intent = '{intent}')");
    let condition = match request.filter {
        InboxFilter::All => "TRUE".to_owned(),
        InboxFilter::Pending => having("pending"),
        InboxFilter::Planned => having("planned"),
        InboxFilter::Rejected => having("rejected"),
        InboxFilter::Unfinished => "unfinished".to_owned(),
    };
    let pages = count("reviews", &condition)?.div_ceil(PAGE).max(1);
    let page = request.page.min(pages - 1);
    let query = format!("{IN_SCOPE} AND {condition} ORDER BY seq DESC LIMIT {PAGE} OFFSET ?2");
    Ok(InboxPage { reviews: select(database, &query, (session, page * PAGE))?, page, pages, counts })
}

pub(super) fn write_intent(database: &Connection, request: &MarkAnnotation) -> rusqlite::Result<Result<()>> {
    let MarkAnnotation { review: id, review_fingerprint, annotation, intent, .. } = request;
    if let Err(failure) = by_id(database, id)?.and_then(|kept| admit(&kept, request)) {
        return Ok(Err(failure));
    }
    let intent = match intent {
        AnnotationIntent::Pending => "pending",
        AnnotationIntent::Planned => "planned",
        AnnotationIntent::Rejected => "rejected",
    };
    database.execute(
        "REPLACE INTO review_intents (review, annotation, intent) VALUES (?1, ?2, ?3)",
        [id, annotation, intent],
    )?;
    database.execute(
        "UPDATE reviews SET revision = revision + 1, marked_against = ?2 WHERE id = ?1",
        [id, review_fingerprint],
    )?;
    Ok(Ok(()))
}

fn admit(KeptReview { review, triage, .. }: &KeptReview, request: &MarkAnnotation) -> Result<()> {
    let review = review.as_ref().ok_or_else(damaged)?;
    if triage.fingerprint_mismatch || triage.review_fingerprint != request.review_fingerprint {
        Err(conflict("fingerprint_mismatch", strings::fingerprint_mismatch()))
    } else if triage.revision != request.expected_revision {
        Err(conflict("revision_conflict", strings::revision_conflict()))
    } else if review.annotations.iter().all(|annotation| annotation.id != request.annotation) {
        Err(Failure::new(Category::Error, "BAD_SELECTION", strings::bad_selection()))
    } else {
        Ok(())
    }
}

pub(super) fn reset_intents(database: &Connection, id: &str) -> rusqlite::Result<Result<()>> {
    let review = match by_id(database, id)?.and_then(|kept| kept.review.ok_or_else(damaged)) {
        Ok(review) => review,
        Err(failure) => return Ok(Err(failure)),
    };
    clear_intents(database, id, &review)?;
    database.execute("UPDATE reviews SET revision = revision + 1, marked_against = NULL WHERE id = ?1", [id])?;
    Ok(Ok(()))
}

/// An annotation's own text was clipped when it was written.
fn listed(mut kept: KeptReview) -> KeptReview {
    if let Some(review) = &mut kept.review {
        (review.suspects, review.refuted, review.jev) = Default::default();
        review.annotations.iter_mut().for_each(|annotation| annotation.evidence.clear());
        if let Some(Text { en, zh }) = review.error.as_mut().map(|error| &mut error.message) {
            (*en, *zh) = (clip(en, ERROR_CHARS), clip(zh, ERROR_CHARS));
        }
    }
    kept
}

fn conflict(code: &str, message: Text) -> Failure {
    Failure::new(Category::Conflict, code, message)
}
