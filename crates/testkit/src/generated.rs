//! Files and tables that tests generate from the code. One that is out of date is rewritten, and its test fails once.

use std::fs;
use std::path::{Path, PathBuf};

/// `path` starts at the repository's root.
#[track_caller]
pub fn keep_current(path: &str, content: &str) {
    if fs::read_to_string(in_repository(path)).unwrap_or_default() != content {
        fs::write(in_repository(path), content).expect("the checkout is writable");
        panic!("{path} was out of date and has been regenerated; commit it");
    }
}

/// A page of `docs/`, whose prose is written by hand.
#[must_use]
pub struct Manual {
    path: String,
    text: String,
}

impl Manual {
    pub fn page(name: &str) -> Self {
        let path = format!("docs/{name}.md");
        Self { text: fs::read_to_string(in_repository(&path)).expect("the page exists"), path }
    }

    /// Replaces the rows of the table that has this heading.
    #[track_caller]
    pub fn table<const N: usize>(self, heading: [&str; N], rows: impl IntoIterator<Item = [String; N]>) -> Self {
        let head = format!("| {} |\n{}|\n", heading.join(" | "), "|---".repeat(N));
        let Some((before, rest)) = self.text.split_once(&head) else { panic!("{} has no table\n{head}", self.path) };
        let after: String = rest.split_inclusive('\n').skip_while(|line| line.starts_with('|')).collect();
        let row = |cells: [String; N]| format!("| {} |\n", cells.map(|cell| cell.replace('|', "\\|")).join(" | "));
        let rows: String = rows.into_iter().map(row).collect();
        Self { text: format!("{before}{head}{rows}{after}"), ..self }
    }

    #[track_caller]
    pub fn keep(self) {
        keep_current(&self.path, &self.text);
    }
}

fn in_repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(path)
}
