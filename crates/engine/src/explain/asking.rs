//! An explanation that the user asks for.

use sotto_protocol::Result;
use sotto_protocol::explain::{AskLesson, LessonCard, LessonId, LessonOrigin, LessonSource};
use sotto_sandbox::secrets;

use super::scheduler::{self, Request, Surroundings, transact};
use super::source::Log;
use super::thread::cards;
use super::{failures, strings};
use crate::Engine;

const MAX_REQUEST_CHARS: usize = 10_000;

#[derive(Debug, PartialEq)]
enum About {
    Latest,
    Selection,
    Turn(u32),
}

pub async fn ask(engine: &Engine, AskLesson { request_id, session, line }: AskLesson) -> Result<LessonCard> {
    if let Some(card) = card_to_repeat(&line) {
        return again(engine, request_id, card).await;
    }
    let (about, text) = parse(&line)?;
    let max_chars = engine.preferences()?.max_source_chars;
    let (source, material) = match (session, &about) {
        (None, About::Turn(turn)) => return Err(failures::source_unavailable(strings::turn_unavailable(turn))),
        (None, _) => (LessonSource::default(), None),
        (Some(session), _) => {
            let log = Log::open(engine, session).await?;
            let (selected, span) = match about {
                About::Latest => (None, log.eligible_before(u64::MAX)),
                About::Turn(turn) => (None, Some(log.finished(turn)?)),
                About::Selection => log.find(text).await?.map_or((None, None), |(seq, span)| (Some(seq), span)),
            };
            let material = match span {
                Some(span) => Some(log.read(span, move |turn| turn.material(max_chars)).await?),
                None => None,
            };
            (log.source(span, selected), material)
        }
    };
    let origin = match about {
        About::Latest => LessonOrigin::Manual,
        About::Selection => LessonOrigin::Selection,
        About::Turn(_) => LessonOrigin::Answer,
    };
    let request =
        Request { id: request_id, text: secrets::mask(text).into_owned(), origin, source, material, earlier: None };
    scheduler::request(engine, request).await
}

/// A new card on an old one's topic. It needs no session, and stays with the model that wrote the old one.
pub async fn again(world: &impl Surroundings, id: String, card: LessonId) -> Result<LessonCard> {
    let LessonCard { lesson, route, .. } = transact(world, move |database, _| cards::read(database, card)).await?;
    let (origin, source) = (LessonOrigin::Manual, LessonSource::default());
    let request = Request { id, text: lesson.title, origin, source, material: None, earlier: Some(route) };
    scheduler::request(world, request).await
}

fn card_to_repeat(line: &str) -> Option<LessonId> {
    line.trim().strip_prefix("--again ")?.trim_start().parse().ok()
}

/// Another flag is what the user wants explained, as in `--force-with-lease`.
fn parse(line: &str) -> Result<(About, &str)> {
    let line = line.trim_start_matches('\u{feff}').trim();
    let (about, text) = match first_word(line) {
        ("--selection", text) => (About::Selection, text),
        ("--answer", rest) => {
            let (turn, text) = first_word(rest);
            (About::Turn(turn.parse().ok().filter(|turn| *turn > 0).ok_or_else(failures::invalid_request)?), text)
        }
        (word, _) if word.starts_with("--selection=") || word.starts_with("--answer=") => (About::Latest, ""),
        _ => (About::Latest, line),
    };
    match text.chars().nth(MAX_REQUEST_CHARS) {
        _ if text.is_empty() => Err(failures::invalid_request()),
        Some(_) => Err(failures::too_long(MAX_REQUEST_CHARS)),
        None => Ok((about, text)),
    }
}

fn first_word(text: &str) -> (&str, &str) {
    text.split_once(char::is_whitespace).map_or((text, ""), |(word, rest)| (word, rest.trim_start()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_is_a_request_unless_it_starts_with_one_of_our_flags() {
        assert_eq!(parse("\u{feff} on call rotas\r\n"), Ok((About::Latest, "on call rotas")));
        assert_eq!(parse("--force-with-lease"), Ok((About::Latest, "--force-with-lease")));
        assert_eq!(parse("--selection a\n  --answer b"), Ok((About::Selection, "a\n  --answer b")));
        assert_eq!(parse("--answer\u{3000}12\u{3000}为什么？"), Ok((About::Turn(12), "为什么？")));
        assert_eq!((card_to_repeat("--again 12"), card_to_repeat("--again in pytest")), (Some(12), None));
        let too_long = "长".repeat(MAX_REQUEST_CHARS + 1);
        for bad in
            ["", "--selection ", "--answer 3", "--answer 0 x", "--answer -1 x", "--answer x", "--answer=2 x", &too_long]
        {
            assert_eq!(parse(bad).unwrap_err().code, "EXPLAIN_INVALID_REQUEST", "{bad}");
        }
    }
}
