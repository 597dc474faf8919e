//! The host's log: kept small, and quoted when a start fails.

use std::fs::{self, File};
use std::io::{Read, Seek, SeekFrom};
use std::path::Path;

use sotto_i18n::Text;

use crate::files::At;

const MOST_KEPT: u64 = 1 << 20;
const MOST_QUOTED: u64 = 32 << 10;
const LINES_QUOTED: usize = 12;
const LINE_WIDTH: usize = 400;

/// Opens the log for a new host, dropping its older part once it is large. Also returns where the new part starts.
pub fn open(path: &Path) -> Result<(File, u64), Text> {
    if path.metadata().is_ok_and(|log| log.len() > MOST_KEPT) {
        fs::write(path, read_end(path, 0, MOST_KEPT / 2).at(path)?).at(path)?;
    }
    let file = File::options().append(true).create(true).open(path).at(path)?;
    let start = file.metadata().at(path)?.len();
    Ok((file, start))
}

/// The [`tail`] of what was written to a file after `start`.
pub fn tail_of(path: &Path, start: u64) -> String {
    tail(&read_end(path, start, MOST_QUOTED).unwrap_or_default())
}

/// The last lines of a program's output, without stack frames or control characters.
pub fn tail(output: &[u8]) -> String {
    let output = String::from_utf8_lossy(output);
    let telling = |line: &&str| !line.trim().is_empty() && !line.trim_start().starts_with("at ");
    let plain = |line: &str| line.chars().filter(|c| !c.is_control()).take(LINE_WIDTH).collect();
    let mut lines: Vec<String> = output.lines().rev().filter(telling).take(LINES_QUOTED).map(plain).collect();
    lines.reverse();
    lines.join("\n")
}

fn read_end(path: &Path, start: u64, most: u64) -> std::io::Result<Vec<u8>> {
    let mut file = File::open(path)?;
    file.seek(SeekFrom::Start(start.max(file.metadata()?.len().saturating_sub(most))))?;
    let mut bytes = Vec::new();
    file.take(most).read_to_end(&mut bytes)?;
    Ok(bytes)
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use super::*;

    #[test]
    fn a_large_log_keeps_its_end_and_a_quote_covers_only_the_new_host() {
        let dir = tempfile::tempdir().unwrap();
        let path = dir.path().join("log");
        fs::write(&path, "old\n".repeat(1 << 20) + "last words\n").unwrap();
        let (mut file, start) = open(&path).unwrap();
        assert!(start <= MOST_KEPT);
        assert!(fs::read_to_string(&path).unwrap().ends_with("last words\n"));

        file.write_all("Error: 坏了\x07\r\n    at boot (index.js:1:1)\n\nexiting\n".as_bytes()).unwrap();
        assert_eq!(tail_of(&path, start), "Error: 坏了\nexiting");
    }
}
