//! Files of one folder. A large project has too many files to keep all their names in memory.

use std::io;
use std::sync::Arc;

use super::spool::{Span, Spool};

#[derive(Default)]
pub struct Siblings {
    folder: Arc<str>,
    /// Joined by `/`, which no name can hold.
    names: Span,
}

impl Siblings {
    pub fn new(spool: &Spool, folder: &Arc<str>, names: &[&str]) -> io::Result<Self> {
        Ok(Self { folder: folder.clone(), names: spool.add(&names.join("/"))? })
    }

    pub fn folder(&self) -> &Arc<str> {
        &self.folder
    }

    pub fn paths(&self, spool: &Spool) -> Vec<Box<str>> {
        spool.text(self.names).split_terminator('/').map(|name| [&self.folder, name].join("/").into()).collect()
    }

    pub fn is_empty(&self) -> bool {
        self.names.is_empty()
    }
}
