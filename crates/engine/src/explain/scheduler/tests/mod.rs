mod limits;
mod privacy;
mod random;
mod world;

use std::sync::atomic::Ordering;

use sotto_protocol::explain::LessonFeedback;

use self::world::{Rig, good};
use super::*;
use crate::explain::fixtures::mastered;
use crate::explain::thread::budget::DAY_MS;
use crate::explain::thread::feedback;

/// The step and message of the request in flight, once the work has come to wait.
async fn in_flight(rig: &Rig) -> Option<(&'static str, String)> {
    rig.pass(1).await;
    let sent = rig.world.home.sent.lock().unwrap();
    sent.iter().find(|sent| sent.is_in_flight()).map(|sent| (sent.step, sent.message.clone()))
}

/// Checks what is in flight, and answers it well.
async fn expect(rig: &Rig, step: &str, part: &str, topic: &str) {
    let (sent, message) = in_flight(rig).await.unwrap_or_else(|| panic!("no {step} request with {part:?}"));
    assert!(sent == step && message.contains(part), "expected {step} with {part:?}, not {sent}:\n{message}");
    rig.reply(|step| good(step, topic));
    rig.pass(1).await;
}

async fn say(rig: &Rig, card: &LessonCard, said: LessonFeedback) {
    let request = card.feedback(said);
    change(&*rig.world, move |database, now| feedback::give(database, &request, now)).await.unwrap();
}

#[tokio::test(flavor = "local", start_paused = true)]
async fn requests_go_before_rephrases_and_those_before_candidates() {
    let rig = Rig::new();
    rig.turn("a", "first turn");
    expect(&rig, "auto", "first turn", "one").await;
    rig.turn("a", "while a waits");
    rig.turn("b", "overtaken");
    in_flight(&rig).await.unwrap();
    rig.turn("b", "newest of b");
    say(&rig, &rig.cards()[0], LessonFeedback::NotUnderstood("the why".into())).await;
    rig.pass(1).await;
    let first = rig.ask("c", "first ask");
    rig.pass(1).await;
    let second = rig.ask("d", "second ask");
    for refused in [rig.ask("a", ""), rig.ask("c", "")] {
        assert_eq!(refused.await.unwrap().unwrap_err().code, "EXPLAIN_SOURCE_BUSY");
    }
    // The rephrase had begun, and a request does not stop one.
    expect(&rig, "rephrase", "the why", "one").await;
    say(&rig, &rig.cards()[0], LessonFeedback::NotUnderstood("still".into())).await;
    expect(&rig, "request", "first ask", "two").await;
    expect(&rig, "request", "second ask", "two").await;
    assert!(first.await.unwrap().is_ok());
    assert_eq!(second.await.unwrap().unwrap_err().code, "EXPLAIN_TOPIC_ACTIVE");
    expect(&rig, "rephrase", "still", "one").await;

    let stopping = rig.ask("e", "stops the candidate");
    expect(&rig, "request", "stops the candidate", "three").await;
    expect(&rig, "auto", "newest of b", "two").await;
    assert!(stopping.await.unwrap().is_ok() && in_flight(&rig).await.is_none());
    // The last result was on a topic that is active elsewhere, and its observation went with it.
    assert_eq!(transact(&*rig.world, |database, _| learner::inferences(database)).await.unwrap().len(), 1);
    say(&rig, &rig.cards()[2], LessonFeedback::Understood).await;
    expect(&rig, "auto", "while a waits", "four").await;
}

#[tokio::test(flavor = "local", start_paused = true)]
async fn a_repair_takes_a_slot_and_candidates_wait_for_the_oldest_to_expire() {
    let mut rig = Rig::new();
    rig.set(|settings| (settings.max_auto_requests_per_day, settings.idle_compact_ms) = (3, 9 * DAY_MS as u64));
    rig.turn("a", "hopeless");
    for reply in [Some("nonsense"), Some("nonsense"), None] {
        in_flight(&rig).await.unwrap();
        rig.reply(|_| reply.map(str::to_owned));
    }
    assert_eq!(in_flight(&rig).await, None);
    let failure = rig.world.scheduler().queue().failure.clone().unwrap();
    assert!(failure.code == "EXPLAIN_AUTO_FAILED" && !failure.message.en.contains("own words"), "{failure:?}");

    rig.restart();
    rig.set(|settings| settings.max_pending_candidates = 2);
    ["dropped", "raised", "next day"].into_iter().for_each(|said| rig.turn(said, said));
    assert_eq!(in_flight(&rig).await, None);
    rig.set(|settings| settings.max_auto_requests_per_day = 4);
    expect(&rig, "auto", "raised", "one").await;
    rig.pass(DAY_MS - 100).await;
    assert_eq!(in_flight(&rig).await, None);
    rig.pass(100).await;
    assert!(in_flight(&rig).await.unwrap().1.contains("next day"));

    rig.set(|settings| settings.enabled = false);
    rig.set(|settings| settings.enabled = true);
    assert_eq!(in_flight(&rig).await, None);
}

#[tokio::test(flavor = "local", start_paused = true)]
async fn an_idle_period_has_one_compaction_and_none_while_off() {
    let (mut rig, idle) = (Rig::new(), Explain::default().idle_compact_ms as i64);
    rig.turn("a", "");
    expect(&rig, "auto", "", "one").await;
    rig.pass(idle - 100).await;
    say(&rig, &rig.cards()[0], LessonFeedback::Understood).await;
    rig.pass(idle - 100).await;
    assert_eq!(in_flight(&rig).await, None);
    rig.set(|settings| settings.enabled = false);
    rig.pass(100).await;
    assert_eq!(in_flight(&rig).await, None);

    rig.set(|settings| settings.enabled = true);
    in_flight(&rig).await.unwrap();
    rig.reply(|_| None);
    assert_eq!(in_flight(&rig).await, None);
    rig.restart();
    expect(&rig, "compact", "topic/one", "everything").await;
    rig.turn("a", "");
    expect(&rig, "auto", "knows everything", "two").await;
    rig.restart();
    rig.pass(9 * idle).await;
    assert_eq!(in_flight(&rig).await, None);
}

#[tokio::test(flavor = "local", start_paused = true)]
async fn a_request_under_pressure_waits_for_as_many_compactions_as_it_takes() {
    let (rig, window) = (Rig::new(), 3_600);
    rig.set(|settings| {
        (settings.max_output_tokens, settings.max_compaction_output_tokens, settings.max_topic_hints) = (100, 100, 1)
    });
    rig.world.home.window.store(window, Ordering::Relaxed);
    (0..90)
        .for_each(|n| drop(mastered(&mut rig.world.home.database.lock().unwrap(), &format!("old/{n}"), "An old idea")));

    let failing = rig.ask("a", "?");
    assert_eq!(in_flight(&rig).await.unwrap().0, "compact");
    rig.reply(|_| None);
    assert_eq!(failing.await.unwrap().unwrap_err().code, "EXPLAIN_COMPACTION_FAILED");

    let (asked, mut batches) = (rig.ask("a", "?"), Vec::new());
    while let Some(("compact", message)) = in_flight(&rig).await {
        assert!(crate::side_call::estimate_tokens(&message) < window / 2);
        batches.push(message);
        rig.reply(|step| good(step, "much"));
    }
    assert!(batches.len() > 1 && batches[0].contains("\"old/0\"") && !batches[1].contains("\"old/0\""));
    expect(&rig, "request", "knows much", "new").await;
    assert!(asked.await.unwrap().is_ok() && rig.cards().len() == 91);

    let too_large = rig.ask("b", &"word ".repeat(2_000));
    while let Some((step, _)) = in_flight(&rig).await {
        assert_eq!(rig.reply(|_| good(step, "much")), Some("compact"));
    }
    assert_eq!(too_large.await.unwrap().unwrap_err().code, "EXPLAIN_CONTEXT_PRESSURE_UNRESOLVED");
}
