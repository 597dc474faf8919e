//! A program in a pseudo-terminal, seen through a real terminal emulator.

mod emulator;
mod keys;
mod link;
mod palette;
mod pty;
mod svg;

use std::process::{Child, Command, ExitStatus};
use std::sync::Arc;
use std::thread;
use std::time::{Duration, Instant};

use parking_lot::Mutex;

pub use emulator::{CellStyle, Cursor};
pub use palette::Palette;
pub use pty::Termios;

use crate::{Signal, TermMode, wait, world};
use emulator::Emulator;
use link::Link;
use pty::Pty;

/// Programs tell a typed Enter or Tab from a pasted one, and Esc from the start of a sequence, by the silence around it.
const KEY_GAP: Duration = Duration::from_millis(60);

/// Dropping it kills the program.
pub struct Terminal {
    child: Child,
    /// `None` after a hang-up.
    pty: Option<Arc<Pty>>,
    link: Link,
    emulator: Arc<Mutex<Emulator>>,
    initial_termios: Termios,
}

#[derive(Clone, Copy, Debug)]
pub struct Options {
    pub cols: u16,
    pub rows: u16,
    pub answers: Answers,
    /// The colours that the terminal reports and that [`Terminal::svg`] draws.
    pub palette: Palette,
}

/// When the terminal answers queries for its cursor, colours and abilities.
#[derive(Clone, Copy, Debug)]
pub enum Answers {
    After(Duration),
    Never,
}

impl Options {
    pub fn sized(cols: u16, rows: u16) -> Self {
        Self { cols, rows, answers: Answers::After(Duration::ZERO), palette: Palette::Dark }
    }
}

impl Default for Options {
    fn default() -> Self {
        Self::sized(120, 40)
    }
}

/// Starting and ending.
impl Terminal {
    /// The program gets only the variables set on `command`, none of this process's.
    #[track_caller]
    pub fn spawn(command: Command, cols: u16, rows: u16) -> Self {
        Self::spawn_with(command, Options::sized(cols, rows))
    }

    #[track_caller]
    pub fn spawn_with(command: Command, options: Options) -> Self {
        let emulator = Arc::new(Mutex::new(Emulator::new(options)));
        let (pty, initial_termios, child) = Pty::spawn(&command, options.cols, options.rows);
        let pty = Arc::new(pty);
        let link = Link::start(&pty, &emulator, options.answers);
        Self { child, pty: Some(pty), link, emulator, initial_termios }
    }

    pub fn pid(&self) -> u32 {
        self.child.id()
    }

    pub fn signal(&self, signal: Signal) {
        world::signal(self.pid(), signal);
    }

    /// Closes the terminal under the program, as closing its window does.
    pub fn hang_up(&mut self) {
        self.link.finish();
        self.pty = None;
    }

    /// Waits for the program to end and for all that it wrote to reach the screen.
    #[track_caller]
    pub fn wait_exit(&mut self) -> ExitStatus {
        let status = wait::poll(|| self.child.try_wait().expect("the program is our child"));
        let Some(status) = status else { self.fail("timed out waiting for the program to exit") };
        self.link.finish();
        status
    }
}

/// Input.
impl Terminal {
    /// Writes these bytes as they are.
    #[track_caller]
    pub fn send(&self, bytes: impl AsRef<[u8]>) {
        if let Err(error) = self.pty().write(bytes.as_ref()) {
            self.fail(&format!("the program takes no input: {error}"));
        }
    }

    /// Types once the program is in raw mode. For one that reads lines, use [`send`](Self::send).
    #[track_caller]
    pub fn type_text(&self, text: &str) {
        self.wait_raw();
        self.send(text);
    }

    /// Presses a key such as `r`, `enter`, `esc`, `up`, `ctrl+x`, `alt+backspace` or `shift+tab`, in the encoding
    /// that the program has asked for.
    #[track_caller]
    pub fn press(&self, key: &str) {
        if matches!(key, "enter" | "tab") {
            self.pause();
        }
        let Some(sequence) = keys::encode(key, self.modes()) else { panic!("no key is named {key:?}") };
        self.send(sequence);
        if key == "esc" {
            self.pause();
        }
    }

    /// Types and presses Enter.
    #[track_caller]
    pub fn submit(&self, text: &str) {
        self.type_text(text);
        self.press("enter");
    }

    /// A bracketed paste, once the program has asked for those.
    #[track_caller]
    pub fn paste(&self, text: &str) {
        self.expect("bracketed paste to be switched on", || self.modes().contains(TermMode::BRACKETED_PASTE));
        self.send(format!("\x1b[200~{text}\x1b[201~"));
    }

    /// The window gains or loses the focus, once the program has asked to be told.
    #[track_caller]
    pub fn focus(&self, focused: bool) {
        self.expect("focus reports to be switched on", || self.modes().contains(TermMode::FOCUS_IN_OUT));
        self.send(if focused { "\x1b[I" } else { "\x1b[O" });
    }

    #[track_caller]
    pub fn resize(&self, cols: u16, rows: u16) {
        let mut emulator = self.emulator.lock();
        emulator.resize(cols, rows);
        self.pty().resize(cols, rows);
    }

    /// The gap counts from when the program has read its input, so that it holds on a busy machine too.
    #[track_caller]
    fn pause(&self) {
        self.wait_until("the program to read its input", |_| self.link.is_closed() || !self.pty().has_unread_input());
        thread::sleep(KEY_GAP);
    }
}

/// Waiting. A wait that fails panics with the screen.
impl Terminal {
    /// Until `text` is on the screen or in the scrollback.
    #[track_caller]
    pub fn wait_for(&self, text: &str) {
        self.expect(&format!("{text:?}"), || self.screen().contains(text) || self.history().contains(text));
    }

    /// Until `text` is off the screen.
    #[track_caller]
    pub fn wait_gone(&self, text: &str) {
        self.expect(&format!("{text:?} to go"), || !self.screen().contains(text));
    }

    /// Until the program has switched off the kernel's echo.
    #[track_caller]
    pub fn wait_raw(&self) {
        self.expect("raw mode", || self.termios().is_raw());
    }

    #[track_caller]
    pub fn wait_until(&self, what: &str, mut done: impl FnMut(&Self) -> bool) {
        if wait::poll(|| done(self).then_some(())).is_none() {
            self.fail(&format!("timed out waiting for {what}"));
        }
    }

    /// Starts looking out for `text` on the screen, for [`shown_at`](Self::shown_at). Text that is there already
    /// counts as shown by the latest output.
    pub fn watch(&self, text: &str) {
        self.emulator.lock().watch(text);
    }

    /// When the output was read that first showed a watched text. The emulator's own time does not count.
    #[track_caller]
    pub fn shown_at(&self, text: &str) -> Instant {
        let shown = || self.emulator.lock().shown_at(text);
        self.expect(&format!("{text:?}"), || shown().is_some());
        shown().expect("it has just been seen")
    }

    /// Waits for what only the program can bring about, and so gives up as soon as that has gone.
    #[track_caller]
    fn expect(&self, what: &str, done: impl Fn() -> bool) {
        self.wait_until(what, |_| self.link.is_closed() || done());
        if self.link.is_closed() && !done() {
            self.fail(&format!("the program ended while we were waiting for {what}"));
        }
    }

    #[track_caller]
    fn fail(&self, problem: &str) -> ! {
        panic!("{problem}\n--- screen ---\n{}\n--------------", self.screen());
    }
}

/// Looking.
impl Terminal {
    /// The visible rows, a line each, without trailing blanks.
    pub fn screen(&self) -> String {
        self.emulator.lock().screen()
    }

    /// The scrollback and the screen, with rows that the terminal itself wrapped joined again.
    pub fn history(&self) -> String {
        self.emulator.lock().history()
    }

    /// The window's title, if a program has set one.
    pub fn title(&self) -> Option<String> {
        self.emulator.lock().title.clone()
    }

    pub fn cursor(&self) -> Cursor {
        self.emulator.lock().cursor()
    }

    /// The style of the first cell of `text`, in the lowest row that holds it.
    #[track_caller]
    pub fn style_at(&self, text: &str) -> CellStyle {
        let style = self.emulator.lock().style_at(text);
        let Some(style) = style else { self.fail(&format!("no row holds {text:?}")) };
        style
    }

    /// Every byte that the program has written.
    pub fn raw(&self) -> Vec<u8> {
        self.emulator.lock().raw.clone()
    }

    pub fn modes(&self) -> TermMode {
        self.emulator.lock().modes()
    }

    #[track_caller]
    pub fn termios(&self) -> Termios {
        self.pty().termios()
    }

    /// Checks that the emulator's modes and the line settings are as the program found them.
    #[track_caller]
    pub fn assert_restored(&self) {
        assert_eq!(self.modes(), TermMode::default(), "the terminal's modes were not restored");
        assert_eq!(self.termios(), self.initial_termios, "the line settings were not restored");
    }

    /// The screen as a picture, down to its last row in use.
    pub fn svg(&self) -> String {
        svg::draw(&self.emulator.lock())
    }

    #[track_caller]
    fn pty(&self) -> &Pty {
        self.pty.as_ref().expect("the terminal has hung up")
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.hang_up();
        self.child.wait().ok();
    }
}
