//! The files that a search looks at.

use globset::{GlobBuilder, GlobMatcher};

use super::{Refusal, check_pattern};
use crate::Snapshot;
use crate::snapshot::File;

const MAX_GLOB_CHARS: usize = 256;

pub struct Selection<'a> {
    snapshot: &'a Snapshot,
    places: Vec<&'a str>,
    glob: Option<GlobMatcher>,
}

impl<'a> Selection<'a> {
    /// With no `path`, every root is searched.
    pub fn new(snapshot: &'a Snapshot, path: Option<&str>, glob: Option<&str>) -> Result<Self, Refusal> {
        let places = match path {
            Some(path) => vec![snapshot.resolve(path).ok_or_else(Refusal::not_available)?],
            None => snapshot.roots().map(|(name, _)| name).collect(),
        };
        Ok(Self { snapshot, places, glob: glob.map(compile).transpose()? })
    }

    pub fn files(&self) -> Vec<&'a File> {
        let in_place = |&place| self.snapshot.files_in(place).iter().filter(move |file| self.takes(place, &file.path));
        self.places.iter().flat_map(in_place).collect()
    }

    /// Whether a limit kept something out of the snapshot that the search would have looked at.
    pub fn has_gaps(&self) -> bool {
        self.places.iter().any(|place| self.snapshot.has_gap(place, |path| self.takes(place, path)))
    }

    pub fn places(&self) -> String {
        self.places.join(", ")
    }

    fn takes(&self, place: &str, path: &str) -> bool {
        // A place that is itself a file is matched by its name.
        let below = path.get(place.len() + 1..).or_else(|| path.rsplit('/').next());
        self.glob.as_ref().zip(below).is_none_or(|(glob, below)| glob.is_match(below))
    }
}

fn compile(pattern: &str) -> Result<GlobMatcher, Refusal> {
    check_pattern(pattern, MAX_GLOB_CHARS)?;
    if pattern.starts_with('/') || pattern.split('/').any(|name| name == "..") {
        return Err(Refusal::bad_arguments("A glob is relative and has no `..`. Give the folder as `path`."));
    }
    let pattern = if pattern.contains('/') { pattern.trim_start_matches("./") } else { &format!("**/{pattern}") };
    let glob = GlobBuilder::new(pattern).literal_separator(true).build().map_err(Refusal::bad_arguments)?;
    Ok(glob.compile_matcher())
}
