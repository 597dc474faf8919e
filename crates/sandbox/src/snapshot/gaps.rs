//! What a limit kept out of the snapshot.

use std::collections::BTreeSet;

use super::siblings::Siblings;
use super::spool::Spool;

const MAX_DISCLOSED: usize = 100;

pub struct Gaps {
    /// Those that were not listed to their end.
    pub folders: Vec<String>,
    pub files: Vec<Siblings>,
}

impl Gaps {
    pub fn touch(&self, spool: &Spool, place: &str, takes: impl Fn(&str) -> bool) -> bool {
        let is_within =
            |folder: &str| folder.strip_prefix(place).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'));
        let mut files =
            self.files.iter().filter(|files| is_within(files.folder())).flat_map(|files| files.paths(spool));
        self.folders.iter().any(|folder| is_within(folder)) || files.any(|path| takes(&path))
    }

    /// Where there are too many files to name, their folders stand for them.
    pub fn disclose(&self, spool: &Spool) -> Vec<String> {
        let paths: Vec<_> = self.files.iter().flat_map(|files| files.paths(spool)).take(MAX_DISCLOSED + 1).collect();
        let mut named: BTreeSet<_> = self.folders.iter().map(String::as_str).collect();
        match named.len() + paths.len() > MAX_DISCLOSED {
            true => named.extend(self.files.iter().map(|files| &**files.folder())),
            false => named.extend(paths.iter().map(|path| &**path)),
        }
        named.into_iter().take(MAX_DISCLOSED).map(str::to_owned).collect()
    }
}
