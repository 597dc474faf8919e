//! The snapshot's text, in a file that has no name: no path leads to it, and it goes with this process however that ends.

use std::io;
use std::ops::Range;
use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering};

use positioned_io::{RandomAccessFile, ReadAt, WriteAt};

pub struct Spool {
    file: RandomAccessFile,
    end: AtomicU64,
}

/// Where a text lies in the spool.
#[derive(Clone, Copy, Default)]
pub struct Span {
    start: u64,
    bytes: usize,
}

impl Spool {
    pub fn new_in(folder: &Path) -> io::Result<Self> {
        Ok(Self { file: RandomAccessFile::try_new(tempfile::tempfile_in(folder)?)?, end: AtomicU64::new(0) })
    }

    pub fn add(&self, text: &str) -> io::Result<Span> {
        let start = self.end.fetch_add(text.len() as u64, Ordering::Relaxed);
        (&self.file).write_all_at(start, text.as_bytes())?;
        Ok(Span { start, bytes: text.len() })
    }

    /// A panic fails the query or the review. Text that is missing would pass for a search that found nothing.
    pub fn text(&self, Span { start, bytes }: Span) -> String {
        let mut text = vec![0; bytes];
        self.file.read_exact_at(start, &mut text).expect("what was written can be read");
        String::from_utf8(text).expect("a span is of whole characters")
    }
}

impl Span {
    pub fn is_empty(self) -> bool {
        self.bytes == 0
    }

    pub fn part(self, range: Range<usize>) -> Self {
        Self { start: self.start + range.start as u64, bytes: range.len() }
    }
}
