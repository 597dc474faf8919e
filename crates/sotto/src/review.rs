use std::process::ExitCode;

use sotto_protocol::Result;

use crate::context::Context;

#[derive(clap::Args)]
#[command(about = String::new())]
pub struct Arguments {}

pub async fn run(_context: &Context, _arguments: Arguments) -> Result<ExitCode> {
    Ok(ExitCode::FAILURE)
}
