//! `sotto`: the terminal.

use std::io::{self, IsTerminal};
use std::process::ExitCode;
use std::sync::Arc;

use sotto_protocol::Result;
use sotto_tui::{Options, Start};

use crate::context::{self, Context, failed};
use crate::{cli, strings, upgrade};

pub async fn run(context: Context, prompt: Vec<String>, plain: bool) -> Result<ExitCode> {
    if context.output.json || !io::stdin().is_terminal() || !io::stdout().is_terminal() {
        return Ok(cli::wrong_usage(&strings::needs_terminal()));
    }
    let start = match context.choice.resume {
        Some(None) => Start::Pick,
        _ => context.which()?.map_or(Start::New, Start::Resume),
    };
    let location = context.location;
    location.home.prepare().map_err(failed)?;
    let options = Options {
        data_dir: location.home.data_dir(),
        folder: context::folder()?,
        start,
        prompt: Some(prompt.join(" ")).filter(|prompt| !prompt.trim().is_empty()),
        notice: location.notice.clone(),
        plain: plain || std::env::var_os("TERM").is_some_and(|term| term == "dumb"),
        dial: Arc::new(move |renewal, progress, warn| {
            upgrade::start_host(&location.home, renewal)?;
            sotto_host::connect(&location, &context::PLUGIN, progress, warn)
        }),
    };
    sotto_tui::run(options).await.map_err(|error| failed(strings::cannot_use_terminal(error)))?;
    Ok(ExitCode::SUCCESS)
}
