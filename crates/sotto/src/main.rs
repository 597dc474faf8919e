//! The `sotto` command.

mod btw;
mod cli;
mod config;
mod context;
mod doctor;
mod host;
mod input;
mod output;
mod print;
mod rewrite;
mod sessions;
mod strings;
mod terminal;
mod usage;

use std::process::ExitCode;

use clap::Parser;
use sotto_host::Location;
use sotto_protocol::Result;
use sotto_settings::Settings;

use crate::cli::{Cli, Command};
use crate::context::{Context, failed};
use crate::output::Output;

fn main() -> ExitCode {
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
        _ if context.choice.resume == Some(None) => return Ok(cli::wrong_usage(&strings::resume_needs_id())),
        (None, Some(words)) => return print::run(&context, [words, cli.prompt].concat()).await,
        (Some(Command::Doctor), _) => return Ok(doctor::run(&context).await),
        (Some(Command::Config { words }), _) => return config::run(&context, &words),
        (Some(Command::Rewrite), _) => rewrite::run(&context).await?,
        (Some(Command::Btw { question }), _) => btw::run(&context, question.join(" ")).await?,
        (Some(Command::Sessions { query }), _) => sessions::run(&context, query.join(" ")).await?,
        (Some(Command::Usage), _) => usage::run(&context).await?,
        (Some(Command::Host { command }), _) => host::run(&context, command).await?,
        (Some(Command::Engine), _) => sotto_engine::run(context.location.home).await.map_err(failed)?,
    }
    Ok(ExitCode::SUCCESS)
}
