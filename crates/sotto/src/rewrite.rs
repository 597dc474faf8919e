//! `sotto rewrite`: a draft in, its rewrite out.

use std::io::{self, IsTerminal};

use sotto_protocol::side_call::{MAX_DRAFT_CHARS, Rewrite};
use sotto_protocol::{Failure, Result};

use crate::context::Context;
use crate::{input, output, strings};

pub async fn run(context: &Context) -> Result<()> {
    if io::stdin().is_terminal() {
        output::progress(&strings::type_the_draft());
    }
    let draft = input::read(MAX_DRAFT_CHARS * char::MAX_LEN_UTF8, Failure::draft_too_large)?;
    let ends_in_crlf = draft.ends_with("\r\n");
    let client = context.connect().await?;
    let rewritten = client.call(Rewrite { draft, session: context.session(&client).await?, selected: None }).await?;
    output::progress(&if rewritten.changed {
        strings::rewritten_by(&rewritten.route)
    } else {
        strings::already_clear(&rewritten.route)
    });
    let end = if ends_in_crlf && rewritten.changed { "\r\n" } else { "" };
    context.output.result(&rewritten, &format!("{}{end}", rewritten.text))
}
