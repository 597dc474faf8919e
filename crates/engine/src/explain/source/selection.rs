//! Finds the message that some text was selected in.

use std::sync::LazyLock;

use regex::Regex;
use sotto_protocol::host::Event;

use super::material::message_of;
use crate::sessions::events::text_of;

#[derive(Debug, PartialEq)]
pub struct Found {
    pub seq: u64,
    /// The agent or one of its tools wrote it.
    pub by_agent: bool,
}

/// Text without what rendering Markdown hides or changes, so that a selection compares with its source.
pub fn visible(text: &str) -> String {
    static HIDDEN: LazyLock<Regex> = LazyLock::new(|| {
        let lines = r"(?m)^[ \t>]*(?:\d+[.)][ \t]|```.*$)";
        Regex::new(&format!(r"{lines}|\]\([^()\s]*\)|[\s*`_#>|~\[\]\\•│-]")).expect("the pattern is valid")
    });
    HIDDEN.replace_all(text, "").into_owned()
}

pub fn newest(events: &[Event], wanted: &str) -> Option<Found> {
    let holds = |event: &&Event| {
        message_of(event).is_some_and(|said| visible(&text_of(&said.content, "text")).contains(wanted))
    };
    events.iter().rfind(holds).map(|event| Found { seq: event.seq, by_agent: event.kind != "user/message" })
}
