mod look;
mod streaming;

use std::cell::Cell;

use super::*;

const THEME: &Theme = &Theme::PALETTE;

thread_local! {
    /// Bytes that this thread has put through the block and inline parsers.
    static WORK: Cell<usize> = const { Cell::new(0) };
}

pub fn count_work(bytes: usize) {
    WORK.set(WORK.get() + bytes);
}

fn texts(lines: &[Line]) -> Vec<String> {
    lines.iter().map(Line::text).collect()
}
