//! `sotto usage`: token use of one session or of all.

use sotto_protocol::Result;
use sotto_protocol::side_call::ReadUsage;

use crate::context::Context;
use crate::sessions;

pub async fn run(context: &Context) -> Result<()> {
    let client = context.connect().await?;
    let session = context.session(&client).await?;
    let usage = client.stream(ReadUsage { session: session.clone() }, sessions::show_progress).await?;
    let table: String =
        sotto_tui::usage_lines(&usage, session.is_some()).iter().map(|line| line.text() + "\n").collect();
    context.output.result(&usage, &table)
}
