//! The budget, the window, and settings that cannot be read.

use sotto_protocol::explain::{LearningState, LessonState};

use super::*;
use crate::explain::status;

fn close_many(rig: &Rig) {
    rig.set(|settings| {
        (settings.max_output_tokens, settings.max_compaction_output_tokens, settings.max_topic_hints) = (100, 100, 1)
    });
    rig.world.home.window.store(3_600, Ordering::Relaxed);
    for n in 0..90 {
        mastered(&mut rig.world.home.database.lock().unwrap(), &format!("old/{n}"), "An old idea");
    }
}

#[tokio::test(flavor = "local", start_paused = true)]
async fn summaries_that_fail_for_a_turn_stay_within_the_budget() {
    let rig = Rig::new();
    close_many(&rig);
    rig.set(|settings| settings.max_auto_requests_per_day = 3);
    ["a", "b"].into_iter().for_each(|session| rig.turn(session, "why?"));
    while in_flight(&rig).await.is_some() {
        assert_eq!(rig.reply(|_| Some("nonsense".into())), Some("compact"));
    }
    assert_eq!(rig.world.home.sent.lock().unwrap().len(), 3);
    assert_eq!(status::read(&*rig.world).await.unwrap().budget_used, 3);
}

#[tokio::test(flavor = "local", start_paused = true)]
async fn nothing_is_compacted_for_a_request_that_cannot_fit() {
    let rig = Rig::new();
    close_many(&rig);
    let too_large = rig.ask("a", &"word ".repeat(2_000));
    assert_eq!(in_flight(&rig).await, None);
    assert_eq!(too_large.await.unwrap().unwrap_err().code, "EXPLAIN_CONTEXT_PRESSURE_UNRESOLVED");
}

#[tokio::test(flavor = "local", start_paused = true)]
async fn a_window_that_is_unknown_or_holds_no_request_is_not_ready() {
    let rig = Rig::new();
    for window in [0, 16_000] {
        rig.world.home.window.store(window, Ordering::Relaxed);
        let status = status::read(&*rig.world).await.unwrap();
        assert_eq!((status.state, &*status.failure.unwrap().code), (LearningState::Failed, "MODEL_CONTEXT_REQUIRED"));
        rig.turn("a", "why?");
        assert_eq!(in_flight(&rig).await, None);
    }
}

#[tokio::test(flavor = "local", start_paused = true)]
async fn a_typo_in_the_settings_fails_a_rephrase_and_holds_the_candidates() {
    let rig = Rig::new();
    rig.turn("a", "");
    expect(&rig, "auto", "", "one").await;
    rig.turn("b", "held");
    in_flight(&rig).await.unwrap();
    rig.world.home.has_typo.store(true, Ordering::Relaxed);
    reconsider(&*rig.world).unwrap_err();
    say(&rig, &rig.cards()[0], LessonFeedback::NotUnderstood(String::new())).await;
    assert_eq!(in_flight(&rig).await, None);
    assert!(matches!(&rig.cards()[0].state, LessonState::RephraseFailed(why) if why.message.en.contains("a typo")));

    rig.world.home.has_typo.store(false, Ordering::Relaxed);
    rig.set(|_| {});
    expect(&rig, "auto", "held", "two").await;
}

#[tokio::test(flavor = "local", start_paused = true)]
async fn a_dismissal_outlasts_the_summary() {
    let rig = Rig::new();
    rig.turn("a", "");
    expect(&rig, "auto", "", "one").await;
    say(&rig, &rig.cards()[0], LessonFeedback::Dismissed).await;
    rig.pass(Explain::default().idle_compact_ms as i64).await;
    expect(&rig, "compact", "topic/one", "little").await;
    rig.turn("a", "");
    expect(&rig, "auto", "topic/one (dismissed)", "two").await;
}
