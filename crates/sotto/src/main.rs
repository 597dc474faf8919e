//! The `sotto` command.

mod branches;
mod btw;
mod clarify;
mod cli;
mod config;
mod context;
mod doctor;
mod explain;
mod host;
mod input;
mod manual;
mod output;
mod plugin;
mod print;
mod review;
mod rewrite;
mod sessions;
mod strings;
mod terminal;
mod upgrade;
mod usage;
mod web;

use std::process::ExitCode;

use clap::Parser;
use sotto_host::Location;
use sotto_protocol::Result;
use sotto_settings::Settings;

use crate::cli::{Cli, Command};
use crate::context::{Context, failed};
use crate::output::Output;

fn main() -> ExitCode {
    // The engine starts this to run one program of a review. It has no environment and must not read the home.
    if std::env::args_os().nth(1).is_some_and(|command| command == "sandbox") {
        return sotto_sandbox::worker();
    }
    // Noted now, while the file is still the one that this process runs.
    sotto_protocol::renewal::Build::own();
    // The language comes first, since even the help is in it. Each command reports bad settings in its own way.
    sotto_i18n::Language::from_locale().select();
    let location = sotto_host::locate();
    if let Ok(settings) =
        location.as_ref().map_err(Clone::clone).and_then(|found| Settings::load(&found.home.data_dir()))
    {
        settings.ui.language().select();
    }
    let cli = Cli::parse();
    let output = Output { json: cli.json };

    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().expect("a runtime can be built");
    let outcome = runtime.block_on(async { run(cli, location.map_err(failed)?, output).await });
    // A read of standard input cannot be interrupted, so do not wait for one.
    runtime.shutdown_background();
    outcome.unwrap_or_else(|failure| output.failure(&failure))
}

async fn run(cli: Cli, location: Location, output: Output) -> Result<ExitCode> {
    let context = Context { location, output, choice: cli.session };
    match (cli.command, cli.print) {
        (Some(_), Some(_)) => return Ok(cli::wrong_usage(&strings::print_with_command())),
        (None, None) => return terminal::run(context, cli.prompt, cli.plain).await,
        _ if cli.plain => return Ok(cli::wrong_usage(&strings::plain_with_command())),
        _ if context.choice.resume == Some(None) => return Ok(cli::wrong_usage(&strings::resume_needs_id())),
        (None, Some(words)) => return print::run(&context, [words, cli.prompt].concat()).await,
        (Some(Command::Doctor), _) => return Ok(doctor::run(&context).await),
        (Some(Command::Config { words }), _) => return config::run(&context, &words),
        (Some(Command::Clarify(arguments)), _) => return clarify::run(&context, arguments).await,
        (Some(Command::Branches(arguments)), _) => return branches::run(&context, arguments).await,
        (Some(Command::Review(arguments)), _) => return review::run(&context, arguments).await,
        (Some(Command::Explain(arguments)), _) => return explain::run(&context, arguments).await,
        (Some(Command::Web(arguments)), _) => return web::run(&context, arguments).await,
        (Some(Command::Plugin(arguments)), _) => return plugin::run(&context, arguments).await,
        (Some(Command::Rewrite), _) => rewrite::run(&context).await?,
        (Some(Command::Btw { question }), _) => btw::run(&context, question.join(" ")).await?,
        (Some(Command::Sessions { query }), _) => sessions::run(&context, query.join(" ")).await?,
        (Some(Command::Usage), _) => usage::run(&context).await?,
        (Some(Command::Host { command }), _) => host::run(&context, command).await?,
        (Some(Command::Completions { shell }), _) => manual::completions(output, shell)?,
        (Some(Command::Manpages { folder }), _) => manual::man_pages(&folder)?,
        (Some(Command::Engine), _) => sotto_engine::run(context.location.home).await.map_err(failed)?,
    }
    Ok(ExitCode::SUCCESS)
}
