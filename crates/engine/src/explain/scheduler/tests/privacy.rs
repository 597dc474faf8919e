//! Who is sent what.

use sotto_protocol::explain::LearningState;

use super::*;
use crate::explain::{asking, status};

fn last_route(rig: &Rig) -> String {
    rig.world.home.sent.lock().unwrap().last().unwrap().route.to_string()
}

#[tokio::test(flavor = "local", start_paused = true)]
async fn what_is_forgotten_leaves_the_work_in_flight_and_the_queue_stays() {
    let rig = Rig::new();
    rig.turn("a", "");
    expect(&rig, "auto", "", "walrus").await;
    say(&rig, &rig.cards()[0], LessonFeedback::NotUnderstood(String::new())).await;
    assert_eq!(in_flight(&rig).await.unwrap().0, "rephrase");
    rig.turn("b", "queued");
    erase(&*rig.world, |database| forget::topic(database, "topic/walrus")).await.unwrap();
    let (step, message) = in_flight(&rig).await.unwrap();
    assert!(step == "auto" && message.contains("queued") && !message.contains("walrus"), "{message}");
}

#[tokio::test(flavor = "local", start_paused = true)]
async fn nothing_goes_unasked_until_the_settings_name_a_provider_and_a_model() {
    let rig = Rig::new();
    mastered(&mut rig.world.home.database.lock().unwrap(), "to/summarise", "Old");
    for model in ["", "m2"] {
        rig.set(|settings| (settings.provider, settings.model) = (String::new(), model.into()));
        rig.turn("a", "why?");
        rig.pass(DAY_MS).await;
        assert_eq!(in_flight(&rig).await, None);
        let status = status::read(&*rig.world).await.unwrap();
        assert!(status.state == LearningState::Failed && status.failure.unwrap().message.en.contains("/explain on"));
    }
}

#[tokio::test(flavor = "local", start_paused = true)]
async fn a_card_stays_with_its_provider_unless_the_settings_name_another() {
    let rig = Rig::new();
    rig.set(|settings| (settings.provider, settings.model) = (String::new(), "m2".into()));
    rig.ask("a", "");
    expect(&rig, "request", "", "closed").await;
    assert_eq!(last_route(&rig), "a/m2");
    say(&rig, &rig.cards()[0], LessonFeedback::NotUnderstood("my note".into())).await;
    expect(&rig, "rephrase", "", "closed").await;
    let closed = rig.cards().remove(0);
    say(&rig, &closed, LessonFeedback::Dismissed).await;
    rig.ask("a", "");
    expect(&rig, "request", "my note", "waiting").await;

    let words = ["my note", "closed, take", "what of waiting", "waiting, take"];
    rig.ask("b", "");
    let (_, message) = in_flight(&rig).await.unwrap();
    assert!(!words.iter().any(|words| message.contains(words)), "{message}");
    expect(&rig, "request", "topic/waiting (waiting)", "other").await;

    rig.spawn(|world| async move { asking::again(&*world, String::new(), closed.id).await });
    expect(&rig, "request", "<request>\nclosed, take", "again").await;
    assert_eq!(last_route(&rig), "a/m2");

    rig.set(|settings| settings.provider = "named".into());
    rig.ask("c", "");
    let (_, message) = in_flight(&rig).await.unwrap();
    assert!(words.iter().all(|words| message.contains(words)), "{message}");
}
