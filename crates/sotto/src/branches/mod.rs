//! `sotto branches`: the tree of answers, asking a turn again, and undoing a restore.

mod show;
mod strings;

use std::io::{self, IsTerminal};
use std::process::ExitCode;

use clap::builder::RangedU64ValueParser;
use clap::{Args, Subcommand};
use serde_json::json;
use sotto_protocol::branches::{
    CheckReask, FileChoice, FilePreview, PreviewRestore, ReadAskedQuestion, ReadBranchTree, Reask, Reasked,
    RestoreFiles, RestoreTarget, TakeRestoreNotices, WhichQuestion,
};
use sotto_protocol::rpc::Client;
use sotto_protocol::session::{Prompt, SessionId};
use sotto_protocol::{Category, Failure, MAX_PROMPT_BYTES, Result};

use crate::cli::{self, help};
use crate::context::Context;
use crate::{input, output, print};

#[derive(Args)]
#[command(about = help(strings::about))]
pub struct Arguments {
    #[command(subcommand)]
    action: Option<Action>,
    #[arg(long, help = help(strings::help_full))]
    full: bool,
    #[arg(long, global = true, value_name = "N", value_parser = RangedU64ValueParser::<usize>::new().range(1..), help = help(strings::help_turn))]
    turn: Option<usize>,
    #[arg(long, global = true, conflicts_with = "keep_files", help = help(strings::help_restore))]
    restore_files: bool,
    #[arg(long, global = true, help = help(strings::help_keep))]
    keep_files: bool,
    #[arg(long, global = true, help = help(strings::help_force))]
    force: bool,
}

#[derive(Subcommand)]
enum Action {
    #[command(about = help(strings::help_edit))]
    Edit { text: Vec<String> },
    #[command(about = help(strings::help_retry))]
    Retry,
    #[command(about = help(strings::help_undo))]
    Undo {
        #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..), help = help(strings::help_back))]
        back: u32,
    },
}

pub async fn run(context: &Context, arguments: Arguments) -> Result<ExitCode> {
    let asks_again = matches!(arguments.action, Some(Action::Edit { .. } | Action::Retry));
    // Flags on either side of the subcommand are not checked against each other by the parser.
    if arguments.restore_files && arguments.keep_files
        || !asks_again && (arguments.turn.is_some() || arguments.keep_files)
    {
        return Ok(cli::wrong_usage(&strings::wrong_flags()));
    }
    let edited = match &arguments.action {
        Some(Action::Edit { text }) if text.is_empty() && !io::stdin().is_terminal() => {
            Some(input::read(MAX_PROMPT_BYTES, Failure::prompt_too_large)?.trim_start_matches('\u{feff}').to_owned())
        }
        Some(Action::Edit { text }) => Some(text.join(" ")),
        _ => None,
    };
    if edited.as_ref().is_some_and(|text| text.trim().is_empty()) {
        return Err(Failure::new(Category::Error, "EMPTY_INPUT", strings::blank()));
    }

    let client = context.connect().await?;
    let session = context.session_or_last(&client).await?;
    client.call(TakeRestoreNotices {}).await?.iter().for_each(|notice| output::progress(&notice.message));
    match arguments.action {
        None => {
            let tree =
                client.call(ReadBranchTree { session: session.clone(), full: arguments.full, most: None }).await?;
            tree.unrecorded.iter().for_each(output::progress);
            context.output.result(&json!({ "session": session, "nodes": tree.nodes }), &show::tree(&tree))?;
        }
        Some(Action::Undo { back }) => {
            undo(context, &client, RestoreTarget::Undo { session, back }, arguments.force).await?
        }
        Some(_) => {
            let Reasked { session, request_id, text, .. } = ask_again(&client, session, edited, &arguments).await?;
            return print::answer(
                context,
                client,
                Prompt { session, request_id, text, images: Vec::new(), steer: false },
            )
            .await;
        }
    }
    Ok(ExitCode::SUCCESS)
}

async fn ask_again(
    client: &Client,
    session: SessionId,
    edited: Option<String>,
    arguments: &Arguments,
) -> Result<Reasked> {
    let which = arguments.turn.map_or(WhichQuestion::Last, WhichQuestion::Turn);
    let question = client.call(ReadAskedQuestion { session: session.clone(), which }).await?;
    question.caveat.iter().for_each(output::progress);
    let files = match client.call(CheckReask { session: session.clone(), seq: question.seq }).await? {
        Some(preview) => choose(preview, arguments)?,
        None => FileChoice::NothingDiffered,
    };
    let sent = client.call(Reask { session, seq: question.seq, edited, files, in_browser: false }).await?;
    if sent.restored > 0 {
        output::progress(&strings::restored(sent.restored));
    }
    Ok(sent)
}

/// Nobody can be asked, so what the flags do not settle is refused.
fn choose(preview: FilePreview, &Arguments { restore_files, keep_files, force, .. }: &Arguments) -> Result<FileChoice> {
    let listed = show::preview(&preview);
    match preview.files.is_empty() {
        _ if keep_files => output::progress(&preview.note.as_ref().map_or(listed, strings::added)),
        false if restore_files => {
            consent(&preview, force)?;
            preview.restore_note.iter().for_each(|note| output::progress(&strings::added(note)));
            return Ok(FileChoice::Restore { token: preview.token, force });
        }
        true if restore_files && preview.note.is_none() => output::progress(&listed),
        true if preview.note.is_some() => return Err(refusal("WORKSPACE_DIFFERS", strings::only_keep(&listed))),
        _ => return Err(refusal("WORKSPACE_DIFFERS", strings::choose(&listed))),
    }
    Ok(FileChoice::Keep { note: preview.note })
}

async fn undo(context: &Context, client: &Client, target: RestoreTarget, force: bool) -> Result<()> {
    let restored = match client.call(PreviewRestore { target: target.clone() }).await? {
        Some(preview) if preview.files.is_empty() => {
            return Err(refusal("RESTORE_BLOCKED", strings::blocked(&show::preview(&preview))));
        }
        Some(preview) => {
            consent(&preview, force)?;
            client.call(RestoreFiles { target, token: preview.token, force }).await?
        }
        None => 0,
    };
    let text = if restored > 0 { strings::restored(restored) } else { strings::nothing_differs() };
    context.output.result(&json!({ "restored": restored }), text.as_str())
}

fn consent(preview: &FilePreview, force: bool) -> Result<()> {
    let listed = show::preview(preview);
    if preview.foreign > 0 && !force {
        return Err(refusal("NEEDS_FORCE", strings::needs_force(&listed)));
    }
    output::progress(&listed);
    Ok(())
}

fn refusal(code: &str, why: sotto_i18n::Text) -> Failure {
    Failure::new(Category::Conflict, code, why)
}
