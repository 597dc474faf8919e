//! `history.jsonl`: sent prompts, one a line, shared by all terminals.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use sotto_i18n::Text;
use sotto_term::composer::Draft;

use super::strings;

const FILE: &str = "history.jsonl";
/// Past this the older half is dropped.
const MAX_BYTES: u64 = 4 << 20;

pub fn append(data_dir: &Path, draft: &Draft) -> io::Result<()> {
    let lock = File::create(data_dir.join("history.lock"))?;
    lock.lock()?;
    let path = data_dir.join(FILE);
    if fs::metadata(&path).is_ok_and(|file| file.len() > MAX_BYTES) {
        let mut next = tempfile::NamedTempFile::new_in(data_dir)?;
        next.write_all(&newer_half(&fs::read(&path)?))?;
        next.persist(&path)?;
    }
    // Each entry starts its line, so one cut short by a crash does not take the next with it.
    let line = format!("\n{}", serde_json::to_string(draft)?);
    let mut file = sotto_os::files::private_options().append(true).create(true).open(path)?;
    let length = file.metadata()?.len();
    // On a full disk, half a line would be taken for damage ever after.
    file.write_all(line.as_bytes()).inspect_err(|_| drop(file.set_len(length)))
}

/// Newest first, with a warning if some could not be read.
pub fn load(data_dir: &Path) -> (Vec<Draft>, Option<Text>) {
    let path = data_dir.join(FILE);
    let all = fs::read(&path).unwrap_or_default();
    let drafts: Vec<_> = newest_first(&all).filter_map(|line| serde_json::from_slice(line).ok()).collect();
    let is_damaged = drafts.len() < newest_first(&all).count();
    (drafts, is_damaged.then(|| strings::damaged_history(path.display())))
}

/// An entry that does not fit is passed over, so that one huge paste does not cost all the others.
fn newer_half(all: &[u8]) -> Vec<u8> {
    let mut room = MAX_BYTES as usize / 2;
    let fits = |line: &&[u8]| room.checked_sub(line.len() + 1).inspect(|left| room = *left).is_some();
    let kept: Vec<_> = newest_first(all).filter(fits).collect();
    kept.into_iter().rev().flat_map(|line| [b"\n", line]).collect::<Vec<_>>().concat()
}

fn newest_first(all: &[u8]) -> impl Iterator<Item = &[u8]> {
    all.rsplit(|byte| *byte == b'\n').filter(|line| !line.trim_ascii().is_empty())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_file_stays_bounded_and_keeps_the_newest() {
        let data = tempfile::tempdir().unwrap();
        let entry = |n: usize| format!("{n} {}", "长".repeat(100_000));
        (0..40).for_each(|n| append(data.path(), &entry(n).as_str().into()).unwrap());
        let kept: Vec<_> = load(data.path()).0.iter().map(Draft::text).collect();
        assert!((6..15).contains(&kept.len()), "{}", kept.len());
        assert!(kept.iter().zip((0..40).rev()).all(|(text, n)| *text == entry(n)));
    }

    #[test]
    fn one_huge_entry_does_not_push_out_the_rest() {
        let data = tempfile::tempdir().unwrap();
        for text in ["first", &"x".repeat(MAX_BYTES as usize), "last"] {
            append(data.path(), &text.into()).unwrap();
        }
        assert_eq!(load(data.path()), (vec!["last".into(), "first".into()], None));
    }
}
