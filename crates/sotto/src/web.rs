//! `sotto web`: DSH's own page, on the host that the terminals use.

use std::process::ExitCode;

use sotto_protocol::Result;
use sotto_protocol::session::Resume;
use sotto_protocol::web::OpenWeb;

use crate::cli::help;
use crate::context::{self, Context};
use crate::{output, strings};

#[derive(clap::Args)]
#[command(about = help(strings::help_web))]
pub struct Arguments {
    #[arg(long, help = help(strings::help_no_open))]
    no_open: bool,
    #[arg(long, value_name = "N", help = help(strings::help_port))]
    port: Option<u16>,
}

pub async fn run(context: &Context, Arguments { no_open, port }: Arguments) -> Result<ExitCode> {
    let client = context.connect().await?;
    let session = match context.which()? {
        // The page cannot show an archived session.
        Some(which) => Some(client.call(Resume { which, unarchive: true }).await?),
        None => None,
    };
    let opened = client.call(OpenWeb { port, folder: context::folder()?, session }).await?;
    opened.notices.iter().for_each(output::progress);
    context.output.result(&serde_json::json!({ "url": opened.url }), &opened.url)?;
    if !no_open && let Err(why) = sotto_tui::open_in_browser(&opened.url) {
        output::progress(&why);
    }
    Ok(ExitCode::SUCCESS)
}
