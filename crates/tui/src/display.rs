//! The one writer of the terminal.

use std::io::{self, Seek, Write};
use std::time::Duration;

use sotto_term::Line;
use sotto_term::input::Event;
use sotto_term::screen::{Cover, Screen};
use sotto_term::tty::{self, Tty};
use tempfile::SpooledTempFile;
use tokio::time::Instant;

use crate::plain;

/// tmux reports a resize up to 250 ms late. Drawing for a size that has already changed again would leave stale rows.
const RESIZE_QUIET: Duration = Duration::from_millis(300);
/// More than this of what is printed behind the alternate screen waits in a nameless file.
const HELD_BYTES: usize = 1 << 20;

pub struct Display {
    /// Absent with `--plain`, where lines are only ever appended to standard output.
    tty: Option<Tty>,
    screen: Screen,
    size: (usize, usize),
    /// Lines for the scrollback that go out with the next frame.
    history: Vec<Line>,
    resizing_until: Option<Instant>,
    covered: Option<Covered>,
}

/// The alternate screen is showing.
struct Covered {
    cover: Cover,
    /// The scrollback's lines since then, as the bytes that print them.
    held: SpooledTempFile,
}

impl Display {
    pub fn open(on_events: impl FnMut(Vec<Event>) + Send + 'static) -> io::Result<Self> {
        let tty = Tty::open(on_events)?;
        let size = tty.size();
        let colour = std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
        let screen = Screen::new(size.0, size.1, colour).reflowing(tty::reflows());
        Ok(Self { tty: Some(tty), screen, size, ..Self::plain() })
    }

    pub fn plain() -> Self {
        let (size, screen) = ((plain::WIDTH, plain::WIDTH), Screen::new(1, 1, false));
        Self { tty: None, screen, size, history: Vec::new(), resizing_until: None, covered: None }
    }

    pub fn width(&self) -> usize {
        self.size.0
    }

    pub fn height(&self) -> usize {
        self.size.1
    }

    pub fn print(&mut self, lines: impl IntoIterator<Item = Line>) {
        self.history.extend(lines);
    }

    pub fn resized(&mut self) {
        self.size = self.tty.as_ref().map_or(self.size, Tty::size);
        self.screen.resize(self.size.0, self.size.1);
        if let Some(covered) = &mut self.covered {
            covered.cover = self.screen.cover();
        }
        self.resizing_until = Some(Instant::now() + RESIZE_QUIET);
    }

    /// When drawing may go on, if the window is being resized.
    pub fn held_until(&mut self) -> Option<Instant> {
        if self.tty.as_ref().is_some_and(|tty| tty.size() != self.size) {
            self.resized();
        }
        self.resizing_until.filter(|until| *until > Instant::now())
    }

    pub fn frame(&mut self, live: &[Line], caret: (usize, usize)) {
        self.uncover();
        let history = std::mem::take(&mut self.history);
        match self.tty {
            Some(_) => write(&mut self.tty, self.screen.frame(&history, live, caret)),
            None => self.emit(&history.iter().map(|line| line.text() + "\n").collect::<String>()),
        }
    }

    /// Fills the alternate screen until the next [`Self::frame`], which also shows what was printed meanwhile.
    pub fn cover(&mut self, rows: &[Line], caret: Option<(usize, usize)>) {
        if self.covered.is_none() {
            // With no live area left behind, a resize has nothing of ours to reflow.
            self.clear_live();
            let _ = self.tty.as_mut().map(|tty| tty.set_alternate(true));
        }
        let start = || Covered { cover: self.screen.cover(), held: SpooledTempFile::new(HELD_BYTES) };
        let Covered { cover, held } = self.covered.get_or_insert_with(start);
        // What the disk will not take stays in memory.
        if held.write_all(self.screen.history(&self.history)).is_ok() {
            self.history.clear();
        }
        write(&mut self.tty, cover.frame(rows, caret).as_bytes());
    }

    /// Writes a control sequence of our own that draws nothing, such as a title or a query.
    pub fn emit(&mut self, sequence: &str) {
        write(&mut self.tty, sequence.as_bytes());
    }

    pub fn suspend(&mut self) -> io::Result<()> {
        self.clear_live();
        self.tty.as_mut().map_or(Ok(()), Tty::suspend)
    }

    /// Gives the terminal to another program while `run` runs.
    pub fn lend<T>(&mut self, run: impl FnOnce() -> T) -> io::Result<T> {
        self.clear_live();
        match &mut self.tty {
            Some(tty) => tty.lend(run),
            None => Ok(run()),
        }
    }

    pub fn close(mut self) {
        self.frame(&[Line::default()], (0, 0));
        self.clear_live();
    }

    fn uncover(&mut self) {
        if let (Some(Covered { mut held, .. }), Some(tty)) = (self.covered.take(), &mut self.tty) {
            let _ = tty.set_alternate(false);
            let _ = held.rewind().and_then(|()| io::copy(&mut held, tty));
        }
    }

    fn clear_live(&mut self) {
        self.uncover();
        if self.tty.is_some() {
            write(&mut self.tty, self.screen.clear_live());
        }
    }
}

/// A terminal that cannot be written to also fails its reader, which ends the program.
fn write(tty: &mut Option<Tty>, bytes: &[u8]) {
    let _ = match tty {
        Some(tty) => tty.write_all(bytes),
        None => io::stdout().write_all(bytes).and_then(|()| io::stdout().flush()),
    };
}
