use sotto_protocol::Failure;
use sotto_protocol::explain::{
    GiveLessonFeedback, LessonCard, LessonFeedback, LessonOrigin, LessonState, ReadLessons, RecallTopic, ThreadEvent,
};

use super::budget::DAY_MS;
use super::learner::{Confidence, Dimension, ExplainContext, Observation, Preference, Subject};
use super::lessons::NewLesson;
use super::*;
use crate::explain::fixtures::{database, lesson, mastered, new_lesson, route, run, source};

fn add(database: &mut Connection, new: NewLesson) -> Result<LessonCard, String> {
    run(database, |database| lessons::add(database, new, 0))
}

fn give(database: &mut Connection, request: &GiveLessonFeedback) -> Result<LessonCard, String> {
    run(database, |database| feedback::give(database, request, 0).and_then(|()| cards::read(database, request.id)))
}

fn unclear(note: &str) -> LessonFeedback {
    LessonFeedback::NotUnderstood(note.into())
}

fn titles(database: &Connection, query: &str, before: Option<u32>, limit: u32) -> (Vec<String>, bool) {
    let page = cards::page(database, &ReadLessons { query: query.into(), before, limit }, 0).unwrap();
    (page.cards.into_iter().map(|card| card.lesson.title).collect(), page.more)
}

fn observation(about: Subject, value: &str) -> Observation {
    Observation { about, value: value.into(), confidence: Some(Confidence::High) }
}

#[test]
fn a_source_and_a_topic_each_have_one_active_explanation() {
    let database = &mut database();
    let first = add(database, new_lesson("a", "git/rebase", "Rebase")).unwrap();
    assert_eq!(add(database, new_lesson("a", "git/stash", "Stash")).unwrap_err(), "EXPLAIN_SOURCE_BUSY");
    assert_eq!(add(database, new_lesson("b", "git/rebase", "Again")).unwrap_err(), "EXPLAIN_TOPIC_ACTIVE");
    for key in ["no/session", "no/session-either"] {
        add(database, NewLesson { source: Default::default(), ..new_lesson("", key, key) }).unwrap();
    }

    assert!(give(database, &first.feedback(LessonFeedback::Understood)).unwrap().topic.mastered);
    assert_eq!(add(database, new_lesson("a", "git/rebase", "Again")).unwrap_err(), "EXPLAIN_TOPIC_MASTERED");
    let asked = NewLesson { origin: Some(LessonOrigin::Manual), ..new_lesson("a", "git/rebase", "Asked") };
    let asked = add(database, asked).unwrap();
    let first = cards::read(database, first.id).unwrap();
    assert_eq!((&*first.lesson.title, &*first.topic.title, first.topic.mastered), ("Rebase", "Asked", false));

    assert!(!give(database, &asked.feedback(LessonFeedback::Dismissed)).unwrap().topic.mastered);
    add(database, new_lesson("a", "git/stash", "Stash")).unwrap();
}

#[test]
fn of_two_clients_one_wins_and_a_repeated_request_applies_once() {
    let database = &mut database();
    let card = add(database, new_lesson("a", "k", "K")).unwrap();
    let (winner, loser) = (card.feedback(unclear("why?")), card.feedback(LessonFeedback::Understood));
    let after = give(database, &winner).unwrap();
    assert_eq!(give(database, &loser).unwrap_err(), "STALE_EXPLANATION_REVISION");
    assert_eq!(give(database, &winner).unwrap(), after);
    let reused = GiveLessonFeedback { request_id: winner.request_id, ..loser };
    assert_eq!(give(database, &reused).unwrap_err(), "REQUEST_ID_CONFLICT");

    let reopen = |database: &mut Connection, request| run(database, |database| feedback::reopen(database, request, 0));
    let (early, done) = (after.reopening(), mastered(database, "other", "Other"));
    let (first, second) = (done.reopening(), done.reopening());
    assert_eq!(reopen(database, &early).unwrap_err(), "TOPIC_NOT_MASTERED");
    assert_eq!((reopen(database, &first), reopen(database, &first)), (Ok(()), Ok(())));
    assert_eq!(reopen(database, &second).unwrap_err(), "STALE_TOPIC_REVISION");
    let done = cards::read(database, done.id).unwrap();
    let events: Vec<_> = done.log.into_iter().map(|entry| entry.event).collect();
    assert_eq!(events, [ThreadEvent::Feedback(LessonFeedback::Understood), ThreadEvent::TopicReopen]);
    assert_eq!((done.state, done.topic.mastered), (LessonState::Understood, false));
}

#[test]
fn a_failed_rephrase_is_tried_again_without_a_second_entry() {
    let database = &mut database();
    let card = add(database, new_lesson("a", "k", "First")).unwrap();
    give(database, &card.feedback(unclear("the second half"))).unwrap();
    lessons::revise(database, card.id, Err(Failure::internal()), 0).unwrap();
    let failed = cards::read(database, card.id).unwrap();
    assert_eq!((&failed.state, &failed.lesson), (&LessonState::RephraseFailed(Failure::internal()), &card.lesson));
    assert_eq!(lessons::next_unclear(database).unwrap(), None);

    assert_eq!(give(database, &failed.feedback(unclear(""))).unwrap().log.len(), 1);
    assert_eq!(lessons::unclear(database, card.id).unwrap().note, "the second half");
    for _ in 0..2 {
        lessons::revise(database, card.id, Ok((lesson("Second"), route())), 0).unwrap();
    }
    let revised = cards::read(database, card.id).unwrap();
    assert_eq!((revised.revision, revised.state, &*revised.topic.title), (2, LessonState::Waiting, "Second"));

    database.execute("UPDATE explain_cards SET source_summary = '{\"userText\":'", []).unwrap();
    assert_eq!(
        run(database, |database| lessons::unclear(database, card.id)).err().unwrap(),
        "EXPLAIN_SOURCE_SUMMARY_INVALID"
    );
}

#[test]
fn recall_questions_come_at_growing_intervals_and_a_miss_reopens_the_topic() {
    let database = &mut database();
    let id = mastered(database, "k", "K").id;
    let due = |database: &Connection, day: i64| {
        cards::page(database, &ReadLessons { query: String::new(), before: None, limit: 1 }, day * DAY_MS)
            .unwrap()
            .due
            .len()
    };
    let answer = |database: &Connection, day: i64, remembered| {
        let reopening = cards::read(database, id).unwrap().reopening();
        let (request_id, topic_key, topic_revision) =
            (reopening.request_id, reopening.topic_key, reopening.topic_revision);
        feedback::recall(database, &RecallTopic { request_id, topic_key, topic_revision, remembered }, day * DAY_MS)
            .unwrap();
    };
    let (mut day, mut gap) = (0, 1);
    for _ in 0..4 {
        let next = (day..).find(|day| due(database, *day) == 1).unwrap();
        assert!(next - day > gap, "asked after {} days, and after {gap} before", next - day);
        (day, gap) = (next, next - day);
        answer(database, day, true);
    }
    // The clock was set back.
    answer(database, 1, true);
    assert_eq!((due(database, 2), due(database, 9_000)), (0, 1));
    answer(database, 9_000, false);
    assert_eq!((due(database, 90_000), cards::read(database, id).unwrap().topic.mastered), (0, false));
}

#[test]
fn the_thread_is_paged_and_searched_in_any_case_and_script() {
    let database = &mut database();
    let ids = [("a", "缓存穿透"), ("b", "The `Drop` ORDER"), ("c", "100% of_it")]
        .map(|(key, title)| mastered(database, key, title).id);
    assert_eq!(titles(database, "", None, 2), (vec!["100% of_it".into(), "The `Drop` ORDER".into()], true));
    assert_eq!(titles(database, "", Some(ids[1]), 2), (vec!["缓存穿透".into()], false));
    for (query, count) in
        [("缓存", 1), ("drop order", 1), ("order\u{3000}the", 1), ("%", 1), ("pitfall", 3), ("' OR 1", 0)]
    {
        assert_eq!(titles(database, query, None, 9).0.len(), count, "{query}");
    }
}

#[test]
fn old_topics_are_shown_when_they_are_near_the_matter() {
    let database = &mut database();
    mastered(database, "git/rebase-rewrites-history", "A rebase copies commits");
    mastered(database, "redis/stampede", "缓存同时过期会压垮数据库");
    (0..40).for_each(|n| drop(mastered(database, &format!("git/other-{n}"), "A matter of commits")));
    for (matter, key) in
        [("my commits changed after Rebasing in git", "git/rebase-rewrites-history"), ("缓存过期了", "redis/stampede")]
    {
        let hints = topics::hints(database, 3, matter).unwrap();
        assert_eq!((&*hints.nearest[0].topic.key, hints.recent.len(), hints.mastered), (key, 3, 42));
    }
}

#[test]
fn a_correction_outlives_compaction_and_voids_one_under_way() {
    let database = &mut database();
    let brief = observation(Subject::Preference(Dimension::Verbosity), "brief");
    learner::observe(database, &source("a"), &[brief.clone(), brief], 0).unwrap();
    let batch = learner::read(database).unwrap();
    let preference = Preference {
        kind: Dimension::Verbosity,
        preference: "short cards".into(),
        confidence: Confidence::Low,
        evidence_observation_ids: batch.observed.iter().map(|(id, _)| *id).collect(),
        evidence_entry_ordinals: Vec::new(),
    };
    let context = ExplainContext {
        dialogue_profile: vec![preference],
        knowledge_overview: "new to Go".into(),
        ..Default::default()
    };
    learner::compact(database, &batch, &context, 1).unwrap();
    let said = |database: &Connection| -> Vec<_> {
        learner::inferences(database)
            .unwrap()
            .into_iter()
            .map(|inference| (inference.text.en, inference.stated))
            .collect()
    };
    assert_eq!(said(database), [("new to Go".into(), false), ("short cards".into(), false)]);

    let (shown, batch) = (learner::inferences(database).unwrap(), learner::read(database).unwrap());
    learner::correct(database, &shown[0].id, "ten years of Go").unwrap();
    assert_eq!(run(database, |database| learner::correct(database, &shown[1].id, "")).unwrap_err(), "STALE_INFERENCE");
    assert_eq!(
        run(database, |database| learner::compact(database, &batch, &context, 2)).unwrap_err(),
        "EXPLAIN_COMPACTION_STALE"
    );
    learner::correct(database, &learner::inferences(database).unwrap()[0].id, "").unwrap();
    assert_eq!(value::<u32>(database, "SELECT count(*) FROM explain_observations", []).unwrap(), 1);
    learner::compact(database, &learner::read(database).unwrap(), &ExplainContext::default(), 3).unwrap();
    assert_eq!(said(database), [("ten years of Go".into(), true)]);
}

#[test]
fn what_is_forgotten_leaves_the_files() {
    let folder = tempfile::tempdir().unwrap();
    let database = &mut crate::store::connect(&folder.path().join("sotto.db")).unwrap();
    let on_disk = |word: &str| {
        let mut files =
            std::fs::read_dir(folder.path()).unwrap().map(|file| std::fs::read(file.unwrap().path()).unwrap());
        files.any(|bytes| memchr::memmem::find(&bytes, word.as_bytes()).is_some())
    };
    mastered(database, "kept/heron", "heron");
    let card = mastered(database, "gone/walrus", &"walrus ".repeat(900));
    let liking = observation(Subject::Preference(Dimension::Examples), "walrus examples");
    learner::observe(database, &card.source, &[liking], 0).unwrap();
    let context = ExplainContext { learning_trend: "walrus lately".into(), ..Default::default() };
    let batch = learner::read(database).unwrap();
    learner::compact(database, &batch, &context, 1).unwrap();
    let level = observation(Subject::Familiarity("gone/walrus".into()), "beginner");
    learner::observe(database, &source("elsewhere"), &[level], 0).unwrap();
    assert!(budget::spend(database, 1, 0).unwrap() && on_disk("walrus"));

    run(database, |database| forget::topic(database, "gone/walrus")).unwrap();
    assert!(forget::is_unscrubbed(database).unwrap());
    forget::scrub(database).unwrap();
    assert!(!on_disk("walrus") && on_disk("heron") && !forget::is_unscrubbed(database).unwrap());
    assert_eq!(learner::read(database).unwrap().closed.len(), 1);

    run(database, forget::everything).unwrap();
    forget::scrub(database).unwrap();
    assert!(!on_disk("heron") && !budget::spend(database, 1, 0).unwrap());
    assert!(mastered(database, "next", "Next").id > card.newest);
}
