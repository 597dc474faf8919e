use std::path::Path;

use sotto_protocol::review::{InboxCounts, InboxFilter, InboxPage, ListReviews, MarkAnnotation};

use super::*;
use crate::review::answers::Ruling;
use crate::review::draft::End;
use crate::review::draft::tests::draft_of;
use crate::review::settle::tests::DEFECT;

/// Reviews `r0`… of sessions `a` and `b` in turn, each with the annotation `s1`. The first was stopped.
fn database_of(count: usize) -> Connection {
    let mut database = crate::store::connect(Path::new(":memory:")).unwrap();
    let draft = draft_of(&[(Some(DEFECT), Some(Ruling::Stands))]);
    let cited: Vec<_> = draft.cited.values().cloned().collect();
    for number in 0..count {
        let review = draft.record(&if number == 0 { End::Halted(Failure::cancelled()) } else { End::Finished });
        let keys = Keys {
            id: format!("r{number}"),
            session: ["a", "b"][number % 2].into(),
            message: "m".into(),
            message_seq: 1,
        };
        write(&mut database, &keys, &review, &cited).unwrap();
    }
    database
}

fn triage(database: &Connection) -> Triage {
    by_id(database, "r0").unwrap().unwrap().triage
}

fn reject(database: &Connection, seen: &Triage) -> Result<(), String> {
    let request = MarkAnnotation {
        review: "r0".into(),
        review_fingerprint: seen.review_fingerprint.clone(),
        expected_revision: seen.revision,
        annotation: "s1".into(),
        intent: AnnotationIntent::Rejected,
    };
    inbox::write_intent(database, &request).unwrap().map_err(|failure| failure.code)
}

fn list(database: &Connection, session: Option<&str>, filter: InboxFilter, page: u32) -> InboxPage {
    inbox::read_page(database, &ListReviews { session: session.map(|id| SessionId(id.into())), filter, page }).unwrap()
}

#[test]
fn counts_and_filters_cover_every_page_and_outlast_a_damaged_record() {
    let database = database_of(60);
    reject(&database, &triage(&database)).unwrap();
    database.execute("UPDATE reviews SET record = '{\"entry\":' WHERE id = 'r58'", []).unwrap();

    let InboxPage { reviews, pages, counts, .. } = list(&database, Some("a"), InboxFilter::All, 0);
    assert_eq!(counts, InboxCounts { all: 30, pending: 29, planned: 0, rejected: 1, unfinished: 1 });
    assert_eq!((reviews.len(), pages, &*reviews[0].id), (25, 2, "r58"));
    assert!(reviews[0].review.is_none() && reviews[1].review.is_some());

    let last = list(&database, None, InboxFilter::Pending, 99);
    assert_eq!((last.page, last.reviews.len(), last.counts.all), (2, 9, 60));
    for filter in [InboxFilter::Rejected, InboxFilter::Unfinished] {
        assert_eq!(list(&database, None, filter, 0).reviews.iter().map(|kept| &*kept.id).collect::<Vec<_>>(), ["r0"]);
    }
}

#[test]
fn an_intent_is_written_only_over_what_its_writer_saw() {
    let database = database_of(1);
    let seen = triage(&database);
    assert_eq!((seen.review_fingerprint.len(), reject(&database, &seen)), (64, Ok(())));
    assert_eq!(reject(&database, &seen), Err("revision_conflict".into()));

    database.execute("UPDATE reviews SET record = replace(record, 'Subtracts', 'Other')", []).unwrap();
    let changed = triage(&database);
    assert!(changed.fingerprint_mismatch && changed.intent("s1") == AnnotationIntent::Pending);
    assert_eq!(reject(&database, &changed), Err("fingerprint_mismatch".into()));
    inbox::reset_intents(&database, "r0").unwrap().unwrap();
    assert_eq!(reject(&database, &triage(&database)), Ok(()));
}

#[test]
fn evidence_is_given_only_if_it_is_cited_and_unchanged() {
    let database = database_of(1);
    let read = |id| {
        evidence::checked(&database, "r0", id).unwrap().map(|evidence| evidence.content).map_err(|failure| failure.code)
    };
    assert!(read("e1").unwrap().contains("return a - b"));
    database.execute("INSERT INTO review_evidence SELECT review, 'e2', evidence FROM review_evidence", []).unwrap();
    database
        .execute("UPDATE review_evidence SET evidence = replace(evidence, 'a - b', 'a + b') WHERE id = 'e1'", [])
        .unwrap();
    for id in ["e1", "e2", "e3"] {
        assert_eq!(read(id), Err("EVIDENCE_UNAVAILABLE".into()), "{id}");
    }
}
