//! `history.jsonl`: sent prompts, one a line, shared by all terminals.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use sotto_term::composer::Draft;

const FILE: &str = "history.jsonl";
/// Past this the older half is dropped.
const MAX_BYTES: u64 = 4 << 20;

pub fn append(data_dir: &Path, draft: &Draft) -> io::Result<()> {
    let lock = File::create(data_dir.join("history.lock"))?;
    lock.lock()?;
    let path = data_dir.join(FILE);
    if fs::metadata(&path).is_ok_and(|file| file.len() > MAX_BYTES) {
        let all = fs::read(&path)?;
        let newer = &all[all.len() - MAX_BYTES as usize / 2..];
        let mut next = tempfile::NamedTempFile::new_in(data_dir)?;
        next.write_all(&newer[newer.iter().position(|byte| *byte == b'\n').unwrap_or(newer.len())..])?;
        next.persist(&path)?;
    }
    // Each entry starts its line, so one cut short by a crash does not take the next with it.
    let line = format!("\n{}", serde_json::to_string(draft)?);
    sotto_os::files::private_options().append(true).create(true).open(path)?.write_all(line.as_bytes())
}

/// Newest first.
pub fn load(data_dir: &Path) -> Vec<Draft> {
    let all = fs::read(data_dir.join(FILE)).unwrap_or_default();
    all.rsplit(|byte| *byte == b'\n').filter_map(|line| serde_json::from_slice(line).ok()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_file_stays_bounded_and_keeps_the_newest() {
        let data = tempfile::tempdir().unwrap();
        let entry = |n: usize| format!("{n} {}", "长".repeat(100_000));
        (0..40).for_each(|n| append(data.path(), &entry(n).as_str().into()).unwrap());
        let kept: Vec<_> = load(data.path()).iter().map(Draft::text).collect();
        assert!((6..15).contains(&kept.len()), "{}", kept.len());
        assert!(kept.iter().zip((0..40).rev()).all(|(text, n)| *text == entry(n)));
    }
}
