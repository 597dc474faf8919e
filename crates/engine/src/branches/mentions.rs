//! The files that a message names with `@`, and whether they are still as they were when it was sent.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::{env, fs};

use regex::Regex;
use rusqlite::params;
use sotto_checkpoints::MAX_FILE_BYTES;
use sotto_protocol::Result;

use super::folder::real_path;
use super::now;
use crate::text::sha256;
use crate::{Engine, compute};

const MAX_MENTIONS: usize = 64;
/// Chinese puts no space after these, so they also end a mention.
const CHINESE_PUNCTUATION: &str = "，。；：！？、”’」』》】";

pub struct Mention {
    pub path: PathBuf,
    fingerprint: Option<String>,
    /// It was first looked at when the message was to be asked again.
    pub is_late: bool,
}

impl Mention {
    /// One that cannot be checked counts as changed.
    pub fn has_changed(&self) -> bool {
        self.fingerprint.is_none() || fingerprint(&self.path) != self.fingerprint
    }
}

/// Takes the fingerprints unless the message has them, and gives those that it has.
pub async fn remember(
    engine: &Engine,
    message: String,
    text: String,
    directory: String,
    late: bool,
) -> Result<Vec<Mention>> {
    let id = message.clone();
    let known = engine.store.run(move |database| {
        let mut select = database.prepare_cached("SELECT path, fingerprint, late FROM mentions WHERE message = ?1")?;
        let rows = select.query_map([id], |row| {
            Ok(Mention { path: row.get::<_, String>(0)?.into(), fingerprint: row.get(1)?, is_late: row.get(2)? })
        })?;
        rows.collect::<rusqlite::Result<Vec<_>>>()
    });
    let known = known.await?;
    if !known.is_empty() {
        return Ok(known);
    }
    let look = move |named: &str| {
        let path = resolve(named, &directory);
        Mention { fingerprint: fingerprint(&path), path, is_late: late }
    };
    let seen: Vec<_> = compute(move || mentioned(&text).into_iter().map(look).collect()).await?;
    let save = engine.store.run(move |database| {
        let change = database.transaction()?;
        for Mention { path, fingerprint, .. } in &seen {
            let row = params![message, path.to_string_lossy(), fingerprint, late, now()];
            change.execute("INSERT OR IGNORE INTO mentions VALUES (?1, ?2, ?3, ?4, ?5)", row)?;
        }
        change.commit().map(|()| seen)
    });
    save.await
}

fn mentioned(text: &str) -> Vec<&str> {
    static MENTION: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(&format!(r#"(?:^\u{{feff}}?|\s)@(?:"([^"\n]+)"|([^\s{CHINESE_PUNCTUATION}]+))"#)).unwrap()
    });
    let is_trailing = |c: char| c.is_ascii_punctuation() && !matches!(c, '/' | '\\') || "）…".contains(c);
    let mut paths = Vec::new();
    for found in MENTION.captures_iter(text) {
        let bare = found.get(2).map(|bare| bare.as_str().trim_end_matches(is_trailing));
        let path = bare.or(found.get(1).map(|quoted| quoted.as_str())).unwrap_or_default();
        if looks_like_a_file(path) && !paths.contains(&path) {
            paths.push(path);
        }
        if paths.len() == MAX_MENTIONS {
            break;
        }
    }
    paths
}

fn looks_like_a_file(path: &str) -> bool {
    let is_extension = |end: &str| (1..=8).contains(&end.len()) && end.bytes().all(|byte| byte.is_ascii_alphanumeric());
    !path.ends_with(['/', '\\'])
        && (path.contains(['/', '\\']) || path.rsplit_once('.').is_some_and(|(_, end)| is_extension(end)))
}

fn resolve(named: &str, directory: &str) -> PathBuf {
    let in_home = named.strip_prefix("~/").and_then(|rest| Some(env::home_dir()?.join(rest)));
    real_path(in_home.unwrap_or_else(|| Path::new(directory).join(named)))
}

/// A name such as `@types/node` is absent both times, and so has not changed.
fn fingerprint(path: &Path) -> Option<String> {
    match fs::metadata(path) {
        Ok(found) if found.is_dir() => Some("folder".into()),
        Ok(found) if !found.is_file() => None,
        Ok(found) if found.len() > MAX_FILE_BYTES => Some(format!("{} {:?}", found.len(), found.modified().ok()?)),
        Ok(_) => fs::read(path).ok().map(sha256),
        Err(error) => {
            let is_absent = [ErrorKind::NotFound, ErrorKind::NotADirectory, ErrorKind::InvalidFilename];
            is_absent.contains(&error.kind()).then(|| "absent".into())
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    #[test]
    fn mentions_are_found_as_people_write_them() {
        for (text, expected) in [
            ("@a.rs and\r\n@src/b, (see @c.toml).", &["a.rs", "src/b", "c.toml"][..]),
            ("看看\u{3000}@文档/说明.md，然后改 @\"my notes.txt\"。", &["文档/说明.md", "my notes.txt"]),
            ("\u{feff}@dir\\file @.env @.env", &["dir\\file", ".env"]),
            ("@alice me@example.com @src/ @a.waytoolong1 @ @\"\"", &[]),
        ] {
            assert_eq!(mentioned(text), expected, "{text}");
        }
        assert_eq!(mentioned(&(0..100).map(|n| format!("@{n}.rs ")).collect::<String>()).len(), MAX_MENTIONS);
    }

    #[cfg(unix)]
    #[test]
    fn a_file_that_differs_has_gone_or_cannot_be_checked_has_changed() {
        let folder = tempfile::tempdir().unwrap();
        let seen = |path: PathBuf| Mention { fingerprint: fingerprint(&path), path, is_late: false };
        let [same, edited, gone] = ["same", "edited", "gone"].map(|name| folder.path().join(name));
        [&same, &edited, &gone].iter().for_each(|path| fs::write(path, "one").unwrap());
        let _socket = std::os::unix::net::UnixListener::bind(folder.path().join("socket")).unwrap();
        let mentions = ["same", "edited", "gone", "never/there", "socket"].map(|name| seen(folder.path().join(name)));
        fs::write(same, "one").and(fs::write(edited, "two")).and(fs::remove_file(gone)).unwrap();
        assert_eq!(mentions.map(|mention| mention.has_changed()), [false, true, true, false, true]);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn a_path_is_found_whatever_is_around_it(
            before in "[a-z中 \n.,]{0,8}",
            path in "[a-z文]{1,4}(/[a-z件]{1,4}){0,2}\\.[a-z0-9]{1,8}",
            after in "([.,;:!?)]{0,2}( [a-z中]{0,4})?|[，。][a-z中]{0,4})",
        ) {
            let text = format!("{before} @{path}{after}");
            prop_assert_eq!(mentioned(&text), [path]);
        }
    }
}
