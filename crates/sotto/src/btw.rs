//! `sotto btw`: an answer about a conversation that stays out of it.

use sotto_protocol::Result;
use sotto_protocol::btw::Btw;
use sotto_protocol::session::{Resume, Which};

use crate::context::{self, Context};
use crate::{output, strings};

pub async fn run(context: &Context, question: String) -> Result<()> {
    let which = context.which()?.unwrap_or(Which::LastIn(context::folder()?));
    let client = context.connect().await?;
    let session = client.call(Resume { which, unarchive: false }).await?;
    let answered = client.call(Btw { session, question, earlier: Vec::new() }).await?;
    output::progress(&strings::answered_by(&answered.route));
    context.output.result(&answered, &answered.text)
}
