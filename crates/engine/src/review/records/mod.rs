//! Reviews in the store. A record that cannot be read is reported as damaged, never as absent.

mod evidence;
mod inbox;
#[cfg(test)]
mod tests;

use rusqlite::{Connection, Params, Row, params};
use sotto_protocol::review::{Annotation, AnnotationIntent, CitedEvidence, KeptReview, Review, ReviewStatus, Triage};
use sotto_protocol::rpc::Router;
use sotto_protocol::session::SessionId;
use sotto_protocol::{Category, Failure, Result};

use super::run::Run;
use super::strings;
use super::subject::Subject;
use crate::Engine;
use crate::caller::Caller;
use crate::text;

/// Replies of one session whose reviews a watcher is sent. The inbox has the rest.
const MAX_WATCHED: u32 = 200;
/// Earlier reviews of one reply whose rejected findings are remembered.
const MAX_REMEMBERED: u32 = 16;
/// Far above what the clipped fields of a review add up to.
const MAX_RECORD_BYTES: u32 = 4 << 20;

pub fn routes(router: &mut Router<Caller>) {
    router.on(inbox::list).on(inbox::mark).on(inbox::reset).on(evidence::read).on(evidence::current_file);
}

/// Saves whether or not the result is awaited.
pub fn save(run: &Run, review: Review) -> impl Future<Output = Result<()>> + use<> {
    let cited: Vec<_> = run.draft.borrow().cited.values().cloned().collect();
    let Subject { session, message_id, seq, .. } = &run.subject;
    let keys = Keys { id: run.id.clone(), session: session.0.clone(), message: message_id.clone(), message_seq: *seq };
    run.engine.store.run(move |database| write(database, &keys, &review, &cited))
}

pub async fn load(engine: &Engine, id: String) -> Result<KeptReview> {
    engine.store.run(move |database| by_id(database, &id)).await?
}

pub async fn latest(engine: &Engine, session: &SessionId, message: &str) -> Result<Option<KeptReview>> {
    let keys = [session.0.clone(), message.to_owned()];
    let query = "session = ?1 AND message = ?2 ORDER BY seq DESC LIMIT 1";
    Ok(engine.store.run(move |database| select(database, query, keys)).await?.pop())
}

/// Oldest first.
pub async fn latest_of_each_reply(engine: &Engine, session: &SessionId) -> Result<Vec<KeptReview>> {
    let keys = (session.0.clone(), MAX_WATCHED);
    let query = "seq IN (SELECT max(seq) FROM reviews WHERE session = ?1 GROUP BY message ORDER BY 1 DESC LIMIT ?2) \
                 ORDER BY seq";
    engine.store.run(move |database| select(database, query, keys)).await
}

pub async fn rejected(engine: &Engine, session: &SessionId, message: &str) -> Result<Vec<Annotation>> {
    let keys = (session.0.clone(), message.to_owned(), MAX_REMEMBERED);
    let query = "session = ?1 AND message = ?2 \
                 AND EXISTS (SELECT 1 FROM review_intents WHERE review = reviews.id AND intent = 'rejected') \
                 ORDER BY seq DESC LIMIT ?3";
    let of_review = |KeptReview { review, triage, .. }| {
        let annotations = review.into_iter().flat_map(|review| review.annotations);
        annotations.filter(move |annotation| triage.intent(&annotation.id) == AnnotationIntent::Rejected)
    };
    Ok(engine.store.run(move |database| select(database, query, keys)).await?.into_iter().flat_map(of_review).collect())
}

/// Of what an intent is about, so that a newer format of the rest does not void it.
pub fn fingerprint(id: &str, review: &Review) -> String {
    let content: Vec<_> = review
        .annotations
        .iter()
        .map(|note| (&note.id, note.severity, &note.title, &note.anchor, &note.comment))
        .collect();
    text::sha256(json(&(id, content)))
}

pub fn damaged() -> Failure {
    Failure::new(Category::Error, "RECORD_DAMAGED", strings::record_damaged())
}

struct Keys {
    id: String,
    session: String,
    message: String,
    message_seq: u64,
}

fn write(
    database: &mut Connection,
    Keys { id, session, message, message_seq }: &Keys,
    review: &Review,
    cited: &[CitedEvidence],
) -> rusqlite::Result<()> {
    let unfinished = matches!(review.status, ReviewStatus::Incomplete | ReviewStatus::Cancelled | ReviewStatus::Error);
    let transaction = database.transaction()?;
    transaction.execute(
        "INSERT INTO reviews (id, session, message, record, unfinished, message_seq) VALUES (?1, ?2, ?3, ?4, ?5, ?6)
         ON CONFLICT (id) DO UPDATE SET record = ?4, unfinished = ?5",
        params![id, session, message, json(review), unfinished, message_seq.cast_signed()],
    )?;
    clear_intents(&transaction, id, review)?;
    for evidence in cited {
        let insert = "INSERT OR IGNORE INTO review_evidence (review, id, evidence) VALUES (?1, ?2, ?3)";
        transaction.execute(insert, [id, &evidence.id, &json(evidence)])?;
    }
    transaction.commit()
}

/// Makes each of the review's annotations pending.
fn clear_intents(database: &Connection, id: &str, review: &Review) -> rusqlite::Result<()> {
    database.execute("DELETE FROM review_intents WHERE review = ?1", [id])?;
    let mut insert = database.prepare_cached("INSERT INTO review_intents (review, annotation) VALUES (?1, ?2)")?;
    review.annotations.iter().try_for_each(|annotation| insert.execute([id, &annotation.id]).map(drop))
}

fn by_id(database: &Connection, id: &str) -> rusqlite::Result<Result<KeptReview>> {
    let found = select(database, "id = ?1", [id])?.pop();
    Ok(found.ok_or_else(|| Failure::new(Category::Error, "NO_RECORD", strings::no_record())))
}

/// `condition` is the rest of a query on `reviews`.
fn select(database: &Connection, condition: &str, keys: impl Params) -> rusqlite::Result<Vec<KeptReview>> {
    let query = format!(
        "SELECT id, session, message, iif(octet_length(record) <= {MAX_RECORD_BYTES}, record, ''), revision, marked_against,
            (SELECT json_group_object(annotation, intent) FROM review_intents WHERE review = reviews.id), message_seq
         FROM reviews WHERE {condition}"
    );
    database.prepare_cached(&query)?.query_map(keys, kept)?.collect()
}

fn kept(row: &Row) -> rusqlite::Result<KeptReview> {
    let id: String = row.get(0)?;
    let review: Option<Box<Review>> = serde_json::from_slice(row.get_ref(3)?.as_bytes()?).ok();
    let review_fingerprint = review.as_ref().map(|review| fingerprint(&id, review)).unwrap_or_default();
    let fingerprint_mismatch = row.get::<_, Option<String>>(5)?.is_some_and(|marked| marked != review_fingerprint);
    let intents = serde_json::from_slice(row.get_ref(6)?.as_bytes()?).ok().filter(|_| !fingerprint_mismatch);
    let triage = Triage {
        review_fingerprint,
        revision: row.get(4)?,
        intents: intents.unwrap_or_default(),
        fingerprint_mismatch,
    };
    let message_seq = row.get::<_, i64>(7)?.cast_unsigned();
    Ok(KeptReview { id, session: SessionId(row.get(1)?), message_id: row.get(2)?, message_seq, review, triage })
}

fn json(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).expect("records have only string keys")
}
