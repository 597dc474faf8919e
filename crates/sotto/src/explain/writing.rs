//! Prints an explanation. A terminal gets it as it is written, and a pipe once it has been accepted.

use std::io::{self, IsTerminal, Write};

use sotto_protocol::explain::{
    AskLesson, DraftPurpose, LearningNews, Lesson, LessonCard, LessonId, LessonState, ReadLesson, WatchLearning,
};
use sotto_protocol::rpc::Client;
use sotto_protocol::{Failure, Result};
use sotto_term::sanitize;
use tokio::sync::Notify;

use super::strings;
use crate::output::{self, Output};

pub async fn ask(client: &Client, output: Output, request: AskLesson) -> Result<()> {
    let purpose = DraftPurpose::Request(request.request_id.clone());
    follow(client, output, purpose, &Notify::new(), client.call(request)).await
}

/// Waits for the rephrase that an explanation is owed.
pub async fn rephrased(client: &Client, output: Output, id: LessonId) -> Result<()> {
    let changed = Notify::new();
    let outcome = async {
        loop {
            let card = client.call(ReadLesson { id }).await?;
            match card.state {
                LessonState::Rephrasing => changed.notified().await,
                LessonState::RephraseFailed(failure) => return Err(failure),
                _ => return Ok(card),
            }
        }
    };
    follow(client, output, DraftPurpose::Rephrase(id), &changed, outcome).await
}

pub fn text(lesson: &Lesson) -> String {
    let part = |(heading, text): (Option<_>, &str)| match heading {
        Some(heading) => format!("\n\n{heading}\n{text}"),
        None => format!("\n\n{text}"),
    };
    lesson.title.clone() + &lesson.parts().map(part).collect::<String>()
}

async fn follow(
    client: &Client,
    output: Output,
    purpose: DraftPurpose,
    changed: &Notify,
    outcome: impl Future<Output = Result<LessonCard>>,
) -> Result<()> {
    let (is_live, mut printed) = (!output.json && io::stdout().is_terminal(), String::new());
    let watch = client.stream(WatchLearning {}, |news| match news {
        LearningNews::Changed { .. } => changed.notify_one(),
        LearningNews::Writing(Some(draft)) if is_live && draft.purpose == purpose => grow(&mut printed, &draft.lesson),
        LearningNews::Writing(_) => {}
    });
    let outcome = tokio::select! {
        outcome = outcome => outcome,
        end = watch => Err(end.err().unwrap_or_else(Failure::disconnected)),
    };
    if !printed.is_empty() {
        outcome.iter().for_each(|card| grow(&mut printed, &card.lesson));
        let _ = writeln!(io::stdout(), "\n");
    }
    let card = outcome?;
    if printed.is_empty() {
        output.result(&card, &text(&card.lesson))?;
    }
    output::progress(&strings::saved(card.id, &card.route));
    Ok(())
}

fn grow(printed: &mut String, lesson: &Lesson) {
    let text = sanitize::plain(&text(lesson)).into_owned();
    if printed.starts_with(&text) {
        return;
    }
    if !text.starts_with(&*printed) {
        let _ = writeln!(io::stdout(), "\n");
        output::progress(&strings::starting_over());
        printed.clear();
    }
    let _ = write!(io::stdout(), "{}", &text[printed.len()..]).and_then(|()| io::stdout().flush());
    *printed = text;
}
