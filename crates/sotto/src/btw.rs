//! `sotto btw`: an answer about a conversation that stays out of it.

use sotto_protocol::Result;
use sotto_protocol::btw::Btw;

use crate::context::Context;
use crate::{output, strings};

pub async fn run(context: &Context, question: String) -> Result<()> {
    let client = context.connect().await?;
    let session = context.session_or_last(&client).await?;
    let answered = client.call(Btw { session, question, earlier: Vec::new() }).await?;
    output::progress(&strings::answered_by(&answered.route));
    context.output.result(&answered, &answered.text)
}
