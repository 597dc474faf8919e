//! `sotto explain`: asks for an explanation, and does all that the learning thread does.

mod strings;
mod writing;

use std::process::ExitCode;

use sotto_i18n::Text;
use sotto_protocol::Result;
use sotto_protocol::explain::{
    AskLesson, CorrectInference, ExportLessons, ForgetLearning, Inference, LessonCard, LessonFeedback, LessonFormat,
    LessonId, ReadInferences, ReadLearningStatus, ReadLesson, ReadLessons, SwitchLearning,
};
use sotto_protocol::rpc::Client;
use sotto_protocol::session::new_request_id;
use sotto_term::line::width;

use crate::cli::{self, help};
use crate::context::Context;
use crate::output;

const PAGE: u32 = 200;

#[derive(clap::Args)]
#[command(about = help(strings::about))]
pub struct Arguments {
    #[arg(value_name = "REQUEST", help = help(strings::help_words))]
    words: Vec<String>,
    #[arg(long, group = "what", requires = "words", help = help(strings::help_selection))]
    selection: bool,
    #[arg(long, group = "what", requires = "words", value_name = "TURN", help = help(strings::help_answer))]
    answer: Option<std::num::NonZeroU32>,
    #[arg(long, group = "what", help = help(strings::help_list))]
    list: bool,
    #[arg(long, group = "what", value_name = "ID", help = help(strings::help_unclear))]
    unclear: Option<LessonId>,
    #[arg(long, group = "what", conflicts_with = "words", value_name = "ID", help = help(strings::help_understood))]
    understood: Option<LessonId>,
    #[arg(long, group = "what", conflicts_with = "words", value_name = "ID", help = help(strings::help_dismiss))]
    dismiss: Option<LessonId>,
    #[arg(long, group = "what", conflicts_with = "words", value_name = "ID", help = help(strings::help_reopen))]
    reopen: Option<LessonId>,
    #[arg(long, group = "what", conflicts_with = "words", value_name = "ID", help = help(strings::help_show))]
    show: Option<LessonId>,
    #[arg(long, group = "what", conflicts_with = "words", help = help(strings::help_inferred))]
    inferred: bool,
    #[arg(long, group = "what", requires = "words", value_name = "ID", help = help(strings::help_correct))]
    correct: Option<String>,
    #[arg(long, group = "what", conflicts_with = "words", value_name = "TOPIC", help = help(strings::help_forget))]
    forget: Option<String>,
    #[arg(long, group = "what", conflicts_with = "words", help = help(strings::help_forget_all))]
    forget_all: bool,
    #[arg(long, group = "what", help = help(strings::help_anki))]
    anki: bool,
}

enum Wish {
    Ask { line: String, needs_session: bool },
    Switch(bool),
    Status,
    Export(LessonFormat),
    List(String),
    Show(LessonId),
    Feedback(LessonId, LessonFeedback),
    Reopen(LessonId),
    Inferred,
    Correct(CorrectInference),
    Forget(Option<String>),
}

pub async fn run(context: &Context, arguments: Arguments) -> Result<ExitCode> {
    let Some(wish) = arguments.wish() else { return Ok(cli::wrong_usage(&strings::usage())) };
    let (client, output) = (context.connect().await?, context.output);
    match wish {
        Wish::Ask { line, needs_session } => {
            let session = match needs_session {
                true => Some(context.session_or_last(&client).await?),
                false => context.session(&client).await?,
            };
            writing::ask(&client, output, AskLesson { request_id: new_request_id(), session, line }).await
        }
        Wish::Switch(on) => {
            let status = client.call(SwitchLearning { on }).await?;
            output.result(&status, status.announcement().as_str())
        }
        Wish::Status => {
            let status = client.call(ReadLearningStatus {}).await?;
            output.result(&status, &table(status.rows()))
        }
        Wish::Export(format) => {
            let mut file = String::new();
            client.stream(ExportLessons { format }, |piece| file += &piece).await?;
            output.result(&file, &file)
        }
        Wish::List(query) => {
            let cards = list(&client, query).await?;
            if cards.is_empty() {
                output::progress(&strings::nothing_listed());
            }
            let row = |card: &LessonCard| {
                format!("{}\t{}\t{}\t{}\n", card.id, card.standing(), card.topic.key, card.lesson.title)
            };
            output.result(&cards, &cards.iter().map(row).collect::<String>())
        }
        Wish::Show(id) => {
            let card = client.call(ReadLesson { id }).await?;
            output.result(&card, &writing::text(&card.lesson))
        }
        Wish::Feedback(id, feedback) => {
            let is_unclear = matches!(feedback, LessonFeedback::NotUnderstood(_));
            client.call(client.call(ReadLesson { id }).await?.feedback(feedback)).await?;
            match is_unclear {
                true => writing::rephrased(&client, output, id).await,
                false => output.result(&client.call(ReadLesson { id }).await?, ""),
            }
        }
        Wish::Reopen(id) => {
            client.call(client.call(ReadLesson { id }).await?.reopening()).await?;
            output.result(&client.call(ReadLesson { id }).await?, "")
        }
        Wish::Inferred => {
            let inferences = client.call(ReadInferences {}).await?;
            if inferences.is_empty() {
                output::progress(&strings::nothing_inferred());
            }
            let row = |Inference { id, about, text, stated }: &Inference| {
                format!("{id}\t{}\t{text}\n", if *stated { strings::stated(about) } else { about.clone() })
            };
            output.result(&inferences, &inferences.iter().map(row).collect::<String>())
        }
        Wish::Correct(correction) => output.result(&client.call(correction).await?, ""),
        Wish::Forget(topic_key) => output.result(&client.call(ForgetLearning { topic_key }).await?, ""),
    }?;
    Ok(ExitCode::SUCCESS)
}

impl Arguments {
    fn wish(self) -> Option<Wish> {
        let words = self.words.join(" ");
        Some(match self {
            Self { selection: true, .. } => Wish::Ask { line: format!("--selection {words}"), needs_session: true },
            Self { answer: Some(turn), .. } => {
                Wish::Ask { line: format!("--answer {turn} {words}"), needs_session: true }
            }
            Self { list: true, .. } => Wish::List(words),
            Self { unclear: Some(id), .. } => Wish::Feedback(id, LessonFeedback::NotUnderstood(words)),
            Self { understood: Some(id), .. } => Wish::Feedback(id, LessonFeedback::Understood),
            Self { dismiss: Some(id), .. } => Wish::Feedback(id, LessonFeedback::Dismissed),
            Self { reopen: Some(id), .. } => Wish::Reopen(id),
            Self { show: Some(id), .. } => Wish::Show(id),
            Self { inferred: true, .. } => Wish::Inferred,
            Self { correct: Some(id), .. } => Wish::Correct(CorrectInference { id, text: words }),
            Self { forget: Some(key), .. } => Wish::Forget(Some(key)),
            Self { forget_all: true, .. } => Wish::Forget(None),
            Self { anki, .. } => match (words.trim(), anki) {
                ("export", true) => Wish::Export(LessonFormat::Anki),
                ("export", false) => Wish::Export(LessonFormat::Markdown),
                ("", _) | (_, true) => return None,
                ("on", _) => Wish::Switch(true),
                ("off", _) => Wish::Switch(false),
                ("status", _) => Wish::Status,
                _ => Wish::Ask { line: words, needs_session: false },
            },
        })
    }
}

async fn list(client: &Client, query: String) -> Result<Vec<LessonCard>> {
    let (mut cards, mut before) = (Vec::new(), None);
    loop {
        let page = client.call(ReadLessons { query: query.clone(), before, limit: PAGE }).await?;
        before = page.cards.last().map(|card| card.id);
        cards.extend(page.active.into_iter().chain(page.cards));
        if !page.more {
            return Ok(cards);
        }
    }
}

fn table(rows: Vec<(Text, Text)>) -> String {
    let cells = rows.iter().map(|(label, _)| width(label.as_str())).max().unwrap_or(0) + 2;
    rows.iter().map(|(label, value)| format!("{label}{}{value}\n", " ".repeat(cells - width(label.as_str())))).collect()
}
