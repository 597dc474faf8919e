//! Any order of turns, requests, replies, feedback, switches and restarts.

use std::collections::{BTreeMap, HashSet};
use std::sync::atomic::Ordering;

use proptest::prelude::*;
use sotto_protocol::explain::{LessonFeedback, LessonState, ThreadEvent};

use super::world::{Rig, good};
use crate::explain::fixtures::seeded;
use crate::explain::scheduler::change;
use crate::explain::thread::budget::DAY_MS;
use crate::explain::thread::feedback;

#[derive(Clone, Debug)]
enum Event {
    Turn(u8),
    Ask(u8),
    Withdraw(usize),
    Reply(u8),
    Skip,
    Nonsense,
    Outage,
    Feedback(usize, LessonFeedback),
    Reopen(usize),
    Switch(bool),
    Limit(u64),
    Window(u64),
    Wait(i64),
    Restart,
}

fn event() -> impl Strategy<Value = Event> {
    let feedback =
        vec![LessonFeedback::Understood, LessonFeedback::NotUnderstood("?".into()), LessonFeedback::Dismissed];
    prop_oneof![
        8 => (0..5_u8).prop_map(Event::Turn),
        2 => (0..5_u8).prop_map(Event::Ask),
        1 => (0..4_usize).prop_map(Event::Withdraw),
        8 => (0..12_u8).prop_map(Event::Reply),
        1 => Just(Event::Skip),
        2 => Just(Event::Nonsense),
        1 => Just(Event::Outage),
        6 => (0..3_usize, prop::sample::select(feedback)).prop_map(|(card, feedback)| Event::Feedback(card, feedback)),
        1 => (0..9_usize).prop_map(Event::Reopen),
        2 => prop::bool::weighted(0.7).prop_map(Event::Switch),
        1 => (1..6_u64).prop_map(Event::Limit),
        1 => prop::sample::select(vec![2_700, 3_600, 1_000_000]).prop_map(Event::Window),
        2 => (0..DAY_MS).prop_map(Event::Wait),
        1 => Just(Event::Restart),
    ]
}

/// Each event is followed by so many turns of the runtime, so the next may come at any point of the work. With none
/// the work goes on until it waits.
#[tokio::main(flavor = "local", start_paused = true)]
async fn play(events: Vec<(Event, Option<u8>)>) {
    let (mut rig, mut asked, mut shown) = (Rig::new(), Vec::new(), BTreeMap::new());
    rig.set(|settings| {
        (settings.max_auto_requests_per_day, settings.max_pending_candidates) = (3, 3);
        (settings.max_output_tokens, settings.max_compaction_output_tokens) = (100, 100);
    });
    for (event, turns) in events {
        let cards = rig.cards();
        match event {
            Event::Turn(session) => rig.turn(session, "why?"),
            Event::Ask(session) => asked.push(rig.ask(session, "what?")),
            Event::Withdraw(index) => asked.iter().rev().skip(index).take(1).for_each(|request| request.abort()),
            Event::Reply(topic) => drop(rig.reply(|step| good(step, topic))),
            Event::Skip => drop(rig.reply(|_| Some(r#"{"kind": "skip", "reason": "not-useful"}"#.into()))),
            Event::Nonsense => drop(rig.reply(|_| Some("nonsense".into()))),
            Event::Outage => drop(rig.reply(|_| None)),
            Event::Feedback(index, said) => {
                if let Some(request) = cards.get(index).map(|card| card.feedback(said)) {
                    rig.spawn(|world| async move {
                        change(&*world, move |db, now| feedback::give(db, &request, now)).await
                    });
                }
            }
            Event::Reopen(index) => {
                if let Some(request) = cards.get(index).map(|card| card.reopening()) {
                    rig.spawn(|world| async move {
                        change(&*world, move |db, now| feedback::reopen(db, &request, now)).await
                    });
                }
            }
            Event::Switch(on) => rig.set(|settings| settings.enabled = on),
            Event::Limit(limit) => rig.set(|settings| settings.max_auto_requests_per_day = limit),
            Event::Window(tokens) => rig.world.home.window.store(tokens, Ordering::Relaxed),
            Event::Wait(milliseconds) => rig.pass(milliseconds).await,
            Event::Restart => rig.restart(),
        }
        for _ in 0..turns.unwrap_or(0) {
            tokio::task::yield_now().await;
        }
        if turns.is_none() {
            rig.pass(1).await;
        }
        check(&rig, &mut shown);
    }

    // Given a model that works, whoever waits is served.
    rig.world.home.window.store(1_000_000, Ordering::Relaxed);
    for topic in 100.. {
        rig.pass(1).await;
        check(&rig, &mut shown);
        if rig.reply(|step| good(step, topic)).is_none() {
            break;
        }
        assert!(topic < 200, "the work never ends");
    }
    let cards = rig.cards();
    assert!(cards.iter().all(|card| card.state != LessonState::Rephrasing));
    for request in asked {
        assert!(request.is_finished());
        if let Ok(Ok(given)) = request.await {
            assert!(cards.iter().any(|card| card.id == given.id));
        }
    }
}

/// `shown` has every entry that has ever been visible.
fn check(rig: &Rig, shown: &mut BTreeMap<u32, String>) {
    let sent = rig.world.home.sent.lock().unwrap();
    assert!(sent.iter().filter(|sent| sent.is_in_flight()).count() <= 1, "two requests are in flight");
    let unasked: Vec<_> = sent.iter().filter(|sent| sent.step == "auto").collect();
    for (index, request) in unasked.iter().enumerate() {
        let that_day = unasked[..=index].iter().filter(|earlier| earlier.at > request.at - DAY_MS).count();
        assert!(
            request.enabled && that_day as u64 <= request.limit,
            "request {that_day} of {} was sent",
            request.limit
        );
    }

    let (cards, mut sources, mut topics) = (rig.cards(), HashSet::new(), HashSet::new());
    for card in &cards {
        if card.state.is_active() {
            assert!(sources.insert(&card.source.session) && topics.insert(&card.topic.key) && !card.topic.mastered);
        }
        let count =
            |is_it: fn(&ThreadEvent) -> bool| card.log.iter().filter(|entry| is_it(&entry.event)).count() as u32;
        let unclear = count(|event| matches!(event, ThreadEvent::Feedback(LessonFeedback::NotUnderstood(_))));
        assert_eq!(count(|event| matches!(event, ThreadEvent::Explanation { .. })) + 1, card.revision);
        assert!((unclear..=unclear + 1).contains(&card.revision), "a rephrase was lost or doubled");
    }
    let database = rig.world.home.database.lock().unwrap();
    let mut entries = database.prepare("SELECT ordinal, event FROM explain_entries").unwrap();
    let entries: BTreeMap<u32, String> =
        entries.query_map([], |row| row.try_into()).unwrap().map(Result::unwrap).collect();
    assert!(entries.iter().take(shown.len()).eq(shown.iter()), "an entry was lost or changed");
    assert_eq!(entries.len(), cards.iter().map(|card| card.log.len() + 1).sum::<usize>(), "an entry is not visible");
    *shown = entries;
}

proptest! {
    #![proptest_config(seeded(96))]

    #[test]
    fn one_call_at_a_time_within_the_budget_and_nothing_lost(
        events in prop::collection::vec((event(), prop::option::of(0..8_u8)), 20..100)
    ) {
        play(events);
    }
}
