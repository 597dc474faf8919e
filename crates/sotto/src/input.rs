//! Text from standard input.

use std::io::{self, IsTerminal, Read};

use sotto_protocol::{Failure, Result};

use crate::context::failed;
use crate::strings;

/// The words of the command line and, as a paragraph after them, whatever is piped in.
pub fn after(words: &[String], max_bytes: usize, too_large: fn() -> Failure) -> Result<String> {
    let piped = if io::stdin().is_terminal() { String::new() } else { read(max_bytes, too_large)? };
    let parts = [&words.join(" "), piped.trim_start_matches('\u{feff}')];
    Ok(parts.into_iter().filter(|part| !part.trim().is_empty()).collect::<Vec<_>>().join("\n\n"))
}

/// Reads to the end, or refuses as soon as there are more than `max_bytes`.
pub fn read(max_bytes: usize, too_large: fn() -> Failure) -> Result<String> {
    let mut bytes = Vec::new();
    io::stdin()
        .take(max_bytes as u64 + 1)
        .read_to_end(&mut bytes)
        .map_err(|error| failed(strings::cannot_read(error)))?;
    if bytes.len() > max_bytes {
        return Err(too_large());
    }
    // UTF-16 without a BOM is valid UTF-8 with a NUL after each letter.
    String::from_utf8(bytes).ok().filter(|text| !text.contains('\0')).ok_or_else(|| failed(strings::not_utf8()))
}
