//! The source most likely to settle a suspect, so that its investigator need not search for it.

use std::cell::LazyCell;
use std::collections::HashSet;
use std::ops::RangeInclusive;
use std::sync::LazyLock;

use memchr::memmem::Finder;
use regex::Regex;
use sotto_sandbox::Snapshot;

/// For one suspect. Eight of these leave the ledger room for what the investigators look up themselves.
const MAX_BYTES: usize = 6_000;
const MAX_EXCERPTS: usize = 3;
const MAX_NAMES: usize = 8;
/// What stands above a definition, such as its comment.
const LINES_ABOVE: usize = 8;

const DEFINES: &str = "fn|def|class|function|func|struct|enum|trait|interface|type|const|static|let|var|val|fun";

static PATH: LazyLock<Regex> = LazyLock::new(|| {
    let name = r"[\w@.~+\-&&[:ascii:]]";
    let pattern = format!(r"`([^`\n:]*[/.][^`\n:]*)(?::(\d+))?[^`\n]*`|({name}*(?:[/.]{name}+)+)(?::(\d+))?");
    Regex::new(&pattern).expect("the pattern is valid")
});

/// A name in backticks, or one that no prose would have.
static NAME: LazyLock<Regex> = LazyLock::new(|| {
    let pattern =
        r"(?-u)`(?:\w+(?:::|\.))*(\w{2,})[`(]|\b(\w*[a-zA-Z0-9]_\w+|[A-Za-z][a-z0-9]+[A-Z]\w*)\b|\b(\w{3,})\(";
    Regex::new(pattern).expect("the pattern is valid")
});

/// Whatever in `text` may be a path, with its line if it has one. Much of it will not be.
pub fn paths(text: &str) -> impl Iterator<Item = (&str, Option<usize>)> {
    PATH.captures_iter(text).filter_map(|found| {
        let line = found.get(2).or(found.get(4)).and_then(|line| line.as_str().parse().ok());
        Some((found.get(1).or(found.get(3))?.as_str().trim_end_matches('.'), line))
    })
}

/// `touched` are the files that the turn worked on, the latest first.
pub fn find(snapshot: &Snapshot, suspect: &str, touched: &[String]) -> Vec<(String, RangeInclusive<usize>)> {
    let file = |path: &str| snapshot.resolve_file(path);
    let by_ending = |path: &str| {
        let ending = format!("/{path}");
        touched.iter().filter_map(|path| file(path)).chain(snapshot.paths()).find(|path| path.ends_with(&ending))
    };
    let mentioned: Vec<_> =
        paths(suspect).filter_map(|(path, line)| Some((file(path).or_else(|| by_ending(path))?, line))).collect();
    let named: Vec<_> = mentioned.iter().map(|(path, _)| *path).collect();
    let nearby: Vec<_> = named.iter().copied().chain(touched.iter().filter_map(|path| file(path))).collect();

    let mut seen = HashSet::new();
    let names = NAME.captures_iter(suspect).filter_map(|found| found.iter().skip(1).flatten().next());
    let is_file = |name: &&str| named.iter().any(|path| path.rsplit(['/', '.']).next() == Some(*name));
    let names = names.map(|name| name.as_str()).filter(|name| !is_file(name) && seen.insert(*name));
    let names: Vec<_> = names.take(MAX_NAMES).filter_map(Name::new).collect();
    // One pass over the project serves all the names.
    let defining = LazyCell::new(|| snapshot.paths_where(|text| names.iter().any(|name| name.is_defined_in(text))));

    let mut spots: Vec<_> = mentioned.iter().filter_map(|(path, line)| Some((*path, (*line)?))).collect();
    spots.extend(names.iter().filter_map(|Name { definition, mention, .. }| {
        first(snapshot, definition, &nearby)
            .or_else(|| first(snapshot, mention, &named))
            .or_else(|| first(snapshot, definition, &defining))
            .or_else(|| first(snapshot, mention, &nearby))
    }));
    let unplaced = named.iter().filter(|path| spots.iter().all(|(placed, _)| placed != *path));
    spots.extend(unplaced.map(|path| (*path, 1)).collect::<Vec<_>>());
    if spots.is_empty() {
        spots.extend(nearby.first().map(|path| (*path, 1)));
    }
    excerpts(snapshot, &spots)
}

struct Name<'a> {
    finder: Finder<'a>,
    definition: Regex,
    mention: Regex,
}

impl<'a> Name<'a> {
    fn new(name: &'a str) -> Option<Self> {
        let patterns = [format!(r"(?-u)\b(?:{DEFINES}) +{name}\b"), format!(r"(?-u)\b{name}\b")];
        let [definition, mention] = patterns.map(|pattern| Regex::new(&pattern).ok());
        Some(Self { finder: Finder::new(name), definition: definition?, mention: mention? })
    }

    fn is_defined_in(&self, text: &str) -> bool {
        self.finder.find(text.as_bytes()).is_some() && self.definition.is_match(text)
    }
}

/// A file's path, and a line of it.
type Spot<'a> = (&'a str, usize);

fn first<'a>(snapshot: &Snapshot, pattern: &Regex, paths: &[&'a str]) -> Option<Spot<'a>> {
    paths.iter().find_map(|path| {
        let text = snapshot.text(path)?;
        Some((*path, text[..pattern.find(&text)?.start()].matches('\n').count() + 1))
    })
}

/// Each spot that no earlier excerpt shows gets half of the room that is left, and the last gets it all.
fn excerpts(snapshot: &Snapshot, spots: &[Spot]) -> Vec<(String, RangeInclusive<usize>)> {
    let (mut excerpts, mut room) = (Vec::<(String, RangeInclusive<usize>)>::new(), MAX_BYTES);
    for (index, (path, line)) in spots.iter().enumerate() {
        if excerpts.len() == MAX_EXCERPTS || excerpts.iter().any(|(shown, lines)| shown == path && lines.contains(line))
        {
            continue;
        }
        let text = snapshot.text(path).unwrap_or_default();
        let whole = text.len() <= room;
        let share = if whole || index + 1 == spots.len() { room } else { room / 2 };
        let start = if whole { 1 } else { line.saturating_sub(LINES_ABOVE).max(1) };
        let sizes = text.split_inclusive('\n').skip(start - 1).scan(0, |bytes, line| {
            *bytes += line.len();
            Some(*bytes).filter(|bytes| *bytes <= share)
        });
        if let Some((more, bytes)) = sizes.enumerate().last() {
            excerpts.push(((*path).to_owned(), start..=start + more));
            room -= bytes;
        }
    }
    excerpts
}

#[cfg(test)]
pub mod tests {
    use sotto_sandbox::Scope;

    use super::*;

    pub fn snapshot_of(files: &[(&str, &str)]) -> Snapshot {
        let folder = tempfile::tempdir().unwrap();
        for (path, text) in files {
            let path = folder.path().join(path);
            std::fs::create_dir_all(path.parent().unwrap()).unwrap();
            std::fs::write(path, text).unwrap();
        }
        let project = folder.path().to_owned();
        let scope = Scope { project, ..Scope::default() };
        Snapshot::capture(&scope, &Default::default()).ok().unwrap()
    }

    #[test]
    fn a_suspect_gets_the_lines_that_it_names() {
        let long = format!("{0}fn parse_line() {{}}\n{0}", "// filler line\n".repeat(1_000));
        let files =
            [("a/use.rs", "parse_line();\n"), ("src/long.rs", &long), ("我的 文件.py", "x = 1\n"), ("z.py", "y\n")];
        let snapshot = snapshot_of(&files);
        let leads = |suspect: &str| {
            let found = find(&snapshot, suspect, &["z.py".to_owned()]);
            found.into_iter().map(|(path, lines)| (path, *lines.start())).collect::<Vec<_>>()
        };
        assert_eq!(leads("函数parse_line会跳过空行"), [("/project/src/long.rs".to_owned(), 993)]);
        assert_eq!(leads("See long.rs:500."), [("/project/src/long.rs".to_owned(), 492)]);
        assert_eq!(leads("`我的 文件.py` sets x"), [("/project/我的 文件.py".to_owned(), 1)]);
        assert_eq!(leads("It is right, unlike ../../etc/passwd"), [("/project/z.py".to_owned(), 1)]);
    }
}
