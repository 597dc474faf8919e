//! `sotto clarify`: questions on the terminal, the accepted draft on standard output.

mod strings;

use std::io::{self, IsTerminal};
use std::process::ExitCode;

use serde_json::json;
use sotto_protocol::clarify::{
    ClarifyAct, ClarifyAction, ClarifyRound, ClarifyStart, ClarifyState, ClarifyStatus, ClarifyUpdate,
};
use sotto_protocol::rpc::Client;
use sotto_protocol::session::SessionId;
use sotto_protocol::side_call::MAX_DRAFT_CHARS;
use sotto_protocol::{Category, Failure, Result};
use sotto_settings::Settings;
use sotto_tui::{Keymap, clarify_alone};
use tokio::sync::mpsc;

use crate::cli::{self, help};
use crate::context::{Context, failed};
use crate::{input, output};

#[derive(clap::Args)]
#[command(about = help(strings::about))]
pub struct Arguments {
    #[arg(help = help(strings::help_text))]
    text: Vec<String>,
    #[arg(short, long, help = help(strings::help_yes))]
    yes: bool,
    #[arg(long, help = help(crate::strings::help_plain))]
    plain: bool,
}

pub async fn run(context: &Context, Arguments { text, yes, plain }: Arguments) -> Result<ExitCode> {
    let seed = input::after(&text, MAX_DRAFT_CHARS * char::MAX_LEN_UTF8, Failure::draft_too_large)?;
    let can_ask = !yes && io::stderr().is_terminal();
    if seed.is_empty() && !can_ask {
        return Ok(cli::wrong_usage(&strings::nothing_given()));
    }
    if seed.chars().count() > MAX_DRAFT_CHARS {
        return Err(Failure::draft_too_large());
    }

    let client = context.connect().await?;
    let session = context.session(&client).await?;
    let state = match can_ask {
        true => ask(context, client, session, seed, plain).await?,
        false => unattended(&client, ClarifyStart { session, seed, rounds: Vec::new(), input: None }, yes).await?,
    };
    report(context, &state)
}

async fn ask(
    context: &Context,
    client: Client,
    session: Option<SessionId>,
    seed: String,
    plain: bool,
) -> Result<ClarifyState> {
    let settings = Settings::load(&context.location.home.data_dir()).map_err(failed)?;
    let plain = plain || std::env::var_os("TERM").is_some_and(|term| term == "dumb");
    let options = clarify_alone::Options { session, seed, keymap: Keymap::new(&settings.keys).map_err(failed)?, plain };
    let outcome = clarify_alone::run(client, async || Ok(context.greet().await?.0), options).await;
    let state = outcome.map_err(|error| failed(crate::strings::cannot_use_terminal(error)))??;
    Ok(ClarifyState { status: ClarifyStatus::Complete, ..state.ok_or_else(Failure::cancelled)? })
}

/// Ends complete or, without `yes`, cancelled at the first question.
async fn unattended(client: &Client, start: ClarifyStart, yes: bool) -> Result<ClarifyState> {
    let (sender, mut updates) = mpsc::unbounded_channel();
    let decide = async {
        while let Some(update) = updates.recv().await {
            let ClarifyUpdate::State(state) = update else { continue };
            let action = match (&state.status, &state.failure, state.rounds.last()) {
                (ClarifyStatus::Stale { message, .. }, ..) => {
                    return Err(Failure::new(Category::Conflict, "STALE", message.clone()));
                }
                (ClarifyStatus::Complete | ClarifyStatus::Cancelled, ..) => return Ok(*state),
                (_, Some(failure), _) => return Err(failure.clone()),
                (.., Some(round)) if state.writing.is_none() => decision(round, yes),
                _ => continue,
            };
            client.call(ClarifyAct { process: state.process, action }).await?;
        }
        Err(Failure::disconnected())
    };
    tokio::select! {
        biased;
        state = decide => state,
        Err(failure) = client.stream(start, |update| drop(sender.send(update))) => Err(failure),
    }
}

fn decision(round: &ClarifyRound, yes: bool) -> ClarifyAction {
    match &round.question {
        Some(_) if !yes => ClarifyAction::Cancel,
        Some(question) if !question.optional => {
            output::progress(&strings::chose(&question.text, &question.options[0]));
            ClarifyAction::Choose { question: question.id.clone(), options: vec![0] }
        }
        _ => ClarifyAction::Accept { version: round.version.clone() },
    }
}

/// A draft with an open question stays off standard output, so that a pipe does not send it on.
fn report(context: &Context, state: &ClarifyState) -> Result<ExitCode> {
    let is_accepted = state.status == ClarifyStatus::Complete;
    let round = state.rounds.last().ok_or_else(Failure::cancelled)?;
    let answers = state.rounds.iter().filter_map(|round| round.input.as_ref());
    let answers =
        answers.filter_map(|input| Some(json!({ "question": input.question.as_ref()?, "answer": input.text })));
    let open = round.question.as_ref();
    let result = json!({
        "accepted": is_accepted,
        "draft": round.draft,
        "answers": answers.collect::<Vec<_>>(),
        "question": open.map(|open| json!({ "text": open.text, "options": open.options, "multiple": open.multiple })),
        "route": state.route,
    });
    output::progress(&match open {
        _ if is_accepted => strings::clarified_by(&state.route),
        Some(open) => strings::needs_answer(&open.text, format!("- {}", open.options.join("\n- "))),
        None => return Err(Failure::cancelled()),
    });
    context.output.result(&result, if is_accepted { &round.draft } else { "" })?;
    Ok(if is_accepted { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
