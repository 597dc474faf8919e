//! Results go to standard output, and everything else to standard error.

use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;

use serde::Serialize;
use sotto_i18n::Text;
use sotto_protocol::{Failure, Result};
use sotto_term::sanitize;

use crate::context::failed;
use crate::strings;

#[derive(Clone, Copy)]
pub struct Output {
    pub json: bool,
}

impl Output {
    /// Prints `value` with `--json`, and `text` otherwise. A pipe gets the text's exact bytes; a terminal gets it inert.
    pub fn result(self, value: &impl Serialize, text: &str) -> Result<()> {
        let mut stdout = io::stdout().lock();
        let text = match self.json {
            true => serde_json::to_string(value).expect("results have only string keys").into(),
            false if stdout.is_terminal() => sanitize::plain(text),
            false => text.into(),
        };
        let end = if text.is_empty() || text.ends_with('\n') { "" } else { "\n" };
        match write!(stdout, "{text}{end}").and_then(|()| stdout.flush()) {
            Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(failed(strings::cannot_write(error))),
            _ => Ok(()),
        }
    }

    pub fn failure(self, failure: &Failure) -> ExitCode {
        progress(&failure.message);
        let _ = self.result(&serde_json::json!({ "error": error_json(failure) }), "");
        ExitCode::FAILURE
    }
}

pub fn error_json(Failure { category, code, message }: &Failure) -> serde_json::Value {
    serde_json::json!({ "category": category, "code": code, "message": message.as_str() })
}

pub fn progress(text: &Text) {
    let _ = writeln!(io::stderr(), "{}", sanitize::plain(text.as_str()));
}
