//! `/copy`: the last reply, or one of its code blocks.

use sotto_protocol::reading::ReadLastReply;

use super::fences::{CodeBlock, code_blocks};
use super::{clipboard, strings};
use crate::app::App;
use crate::panels::{Item, Menu};

pub fn run(app: &mut App, argument: &str) {
    let Some(session) = app.conversation.session.clone() else { return app.refuse(crate::strings::no_session()) };
    let copy = match argument.to_lowercase().as_str() {
        "" => clipboard::copy,
        "code" | "代码" => copy_code,
        _ => return app.refuse(strings::copy_usage()),
    };
    app.call(ReadLastReply { session }, move |app, reply| match reply {
        Ok(Some(reply)) => copy(app, &reply),
        Ok(None) => app.refuse(strings::no_reply()),
        Err(failure) => app.refuse(failure.message),
    });
}

fn copy_code(app: &mut App, reply: &str) {
    let item = |(index, CodeBlock { language, code }): (usize, CodeBlock)| {
        let start = code.trim_start().lines().next().unwrap_or_default().to_owned();
        let note = format!("{language} {}", crate::strings::line_count(code.lines().count()));
        let item = Item::new(start, move |app| clipboard::copy(app, &code)).note(note.trim_start());
        match ('1'..='9').nth(index) {
            Some(digit) => item.key(digit),
            None => item,
        }
    };
    let blocks = code_blocks(reply);
    match &blocks[..] {
        [] => app.refuse(strings::no_code()),
        [only] => clipboard::copy(app, &only.code),
        _ => Menu::new(strings::which_code(), blocks.into_iter().enumerate().map(item).collect()).open(app),
    }
}
