//! What Explain's tests share.

use proptest::test_runner::{Config, RngSeed};
use rusqlite::Connection;
use sotto_protocol::explain::{Lesson, LessonCard, LessonFeedback, LessonSource};
use sotto_protocol::session::SessionId;
use sotto_protocol::side_call::Route;

use super::thread::lessons::{self, NewLesson};
use super::thread::{self, Outcome, feedback};

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

pub fn database() -> Connection {
    crate::store::connect(":memory:".as_ref()).unwrap()
}

/// Gives a refusal's code.
pub fn run<T>(database: &mut Connection, job: impl FnOnce(&Connection) -> Outcome<T>) -> Result<T, String> {
    thread::transact(database, job).unwrap().map_err(|failure| failure.code)
}

pub fn route() -> Route {
    Route { provider: "lab".into(), model: "m1".into(), effort: None }
}

pub fn source(session: impl ToString) -> LessonSource {
    super::source::at(Some(SessionId(session.to_string())), 1, Some(2))
}

pub fn lesson(title: &str) -> Lesson {
    let [what, why, pitfall, question, answer] =
        ["what", "why", "pitfall", "question", "answer"].map(|part| format!("{part} of {title}"));
    Lesson { title: title.into(), what, why, pitfall, question, answer }
}

/// An autonomous one.
pub fn new_lesson(session: &str, key: &str, title: &str) -> NewLesson {
    let (lesson, source) = (lesson(title), source(session));
    NewLesson { topic_key: key.into(), lesson, route: route(), origin: None, source, summary: Default::default() }
}

/// Adds an explanation and closes it as understood.
pub fn mastered(database: &mut Connection, key: &str, title: &str) -> LessonCard {
    let master = |database: &Connection| {
        let card = lessons::add(database, new_lesson(key, key, title), 0)?;
        feedback::give(database, &card.feedback(LessonFeedback::Understood), 0)?;
        thread::cards::read(database, card.id)
    };
    run(database, master).unwrap()
}
