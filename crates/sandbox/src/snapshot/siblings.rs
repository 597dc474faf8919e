//! Files of one folder. A large project has too many files for each to have a string of its own.

use std::sync::Arc;

#[derive(Default)]
pub struct Siblings {
    folder: Arc<str>,
    /// Each is followed by `/`, which no name can hold.
    names: Box<str>,
}

impl Siblings {
    pub fn new<'a>(folder: Arc<str>, names: impl IntoIterator<Item = &'a str>) -> Self {
        Self { folder, names: names.into_iter().flat_map(|name| [name, "/"]).collect::<String>().into() }
    }

    pub fn only<'a>(&self, names: impl IntoIterator<Item = &'a str>) -> Self {
        Self::new(self.folder.clone(), names)
    }

    pub fn folder(&self) -> &str {
        &self.folder
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.names.split_terminator('/')
    }

    pub fn paths(&self) -> impl Iterator<Item = String> {
        self.names().map(|name| format!("{}/{name}", self.folder))
    }

    pub fn is_empty(&self) -> bool {
        self.names.is_empty()
    }
}
