//! The one writer of the terminal.

use std::io::{self, Write};
use std::time::Duration;

use sotto_term::Line;
use sotto_term::input::Event;
use sotto_term::screen::Screen;
use sotto_term::tty::{self, Tty};
use tokio::time::Instant;

/// tmux reports a resize up to 250 ms late. Drawing for a size that has already changed again would leave stale rows.
const RESIZE_QUIET: Duration = Duration::from_millis(300);

pub struct Display {
    tty: Tty,
    screen: Screen,
    size: (usize, usize),
    /// Lines for the scrollback that go out with the next frame.
    history: Vec<Line>,
    resizing_until: Option<Instant>,
}

impl Display {
    pub fn open(on_events: impl FnMut(Vec<Event>) + Send + 'static) -> io::Result<Self> {
        let tty = Tty::open(on_events)?;
        let size = tty.size();
        let colour = std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
        let screen = Screen::new(size.0, size.1, colour).reflowing(tty::reflows());
        Ok(Self { tty, screen, size, history: Vec::new(), resizing_until: None })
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
        self.size = self.tty.size();
        self.screen.resize(self.size.0, self.size.1);
        self.resizing_until = Some(Instant::now() + RESIZE_QUIET);
    }

    /// When drawing may go on, if the window is being resized.
    pub fn held_until(&mut self) -> Option<Instant> {
        if self.tty.size() != self.size {
            self.resized();
        }
        self.resizing_until.filter(|until| *until > Instant::now())
    }

    /// A terminal that cannot be written to also fails its reader, which ends the program.
    pub fn frame(&mut self, live: &[Line], caret: (usize, usize)) {
        let _ = self.tty.write_all(self.screen.frame(&std::mem::take(&mut self.history), live, caret));
    }

    /// Writes a control sequence of our own that draws nothing, such as a title or a query.
    pub fn emit(&mut self, sequence: &str) {
        let _ = self.tty.write_all(sequence.as_bytes());
    }

    pub fn suspend(&mut self) -> io::Result<()> {
        self.clear_live();
        self.tty.suspend()
    }

    /// Gives the terminal to another program while `run` runs.
    pub fn lend<T>(&mut self, run: impl FnOnce() -> T) -> io::Result<T> {
        self.clear_live();
        self.tty.lend(run)
    }

    pub fn close(mut self) {
        self.frame(&[Line::default()], (0, 0));
        self.clear_live();
    }

    fn clear_live(&mut self) {
        let _ = self.tty.write_all(self.screen.clear_live());
    }
}
