//! Alacritty's terminal state, read as text and styles.

use std::collections::HashMap;
use std::sync::mpsc;
use std::time::Instant;

use alacritty_terminal::event::{Event, EventListener};
use alacritty_terminal::grid::Dimensions;
use alacritty_terminal::index::{Column, Line, Point};
use alacritty_terminal::term::cell::{Cell, Flags};
use alacritty_terminal::term::test::TermSize;
use alacritty_terminal::term::{Config, Term, TermMode};
use alacritty_terminal::vte::ansi::{Color, NamedColor, Processor};

use super::{Options, Palette};

const SCROLLBACK_ROWS: usize = 100_000;

/// Counted from zero at the top left of the screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cursor {
    pub row: usize,
    pub col: usize,
    pub visible: bool,
}

/// The default is plain text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct CellStyle {
    /// `0xRRGGBB` in the terminal's palette; `None` is the default colour.
    pub fg: Option<u32>,
    pub bg: Option<u32>,
    pub bold: bool,
    pub dim: bool,
    pub italic: bool,
    pub underline: bool,
    pub strikeout: bool,
    pub inverse: bool,
}

pub(super) struct Emulator {
    pub raw: Vec<u8>,
    pub palette: Palette,
    pub title: Option<String>,
    term: Term<Listener>,
    parser: Processor,
    events: mpsc::Receiver<Event>,
    last_read_at: Instant,
    watched: Vec<String>,
    shown: HashMap<String, Instant>,
}

struct Listener(mpsc::Sender<Event>);

impl EventListener for Listener {
    fn send_event(&self, event: Event) {
        self.0.send(event).ok();
    }
}

impl Emulator {
    pub fn new(options: Options) -> Self {
        let (sender, events) = mpsc::channel();
        let config = Config { scrolling_history: SCROLLBACK_ROWS, kitty_keyboard: true, ..Config::default() };
        Self {
            raw: Vec::new(),
            palette: options.palette,
            title: None,
            term: Term::new(config, &size(options.cols, options.rows), Listener(sender)),
            parser: Processor::new(),
            events,
            last_read_at: Instant::now(),
            watched: Vec::new(),
            shown: HashMap::new(),
        }
    }

    /// Takes the program's output and gives the answers to any queries in it.
    pub fn feed(&mut self, bytes: &[u8], read_at: Instant) -> String {
        self.raw.extend_from_slice(bytes);
        self.parser.advance(&mut self.term, bytes);
        self.last_read_at = read_at;
        self.look_for_watched();
        let mut answers = String::new();
        for event in self.events.try_iter() {
            match event {
                Event::PtyWrite(text) => answers += &text,
                Event::ColorRequest(index, format) => answers += &format(self.palette.rgb(index)),
                Event::Title(title) => self.title = Some(title),
                Event::ResetTitle => self.title = None,
                _ => {}
            }
        }
        answers
    }

    /// Shows a synchronized update that the program left open.
    pub fn flush(&mut self) {
        self.parser.stop_sync(&mut self.term);
    }

    pub fn resize(&mut self, cols: u16, rows: u16) {
        self.term.resize(size(cols, rows));
    }

    pub fn watch(&mut self, text: &str) {
        self.shown.remove(text);
        self.watched.push(text.to_owned());
        self.look_for_watched();
    }

    pub fn shown_at(&self, text: &str) -> Option<Instant> {
        self.shown.get(text).copied()
    }

    pub fn modes(&self) -> TermMode {
        *self.term.mode()
    }

    pub fn cols(&self) -> usize {
        self.term.columns()
    }

    pub fn cursor(&self) -> Cursor {
        let Point { line, column } = self.term.grid().cursor.point;
        Cursor { row: line.0 as usize, col: column.0, visible: self.modes().contains(TermMode::SHOW_CURSOR) }
    }

    pub fn screen(&self) -> String {
        trimmed((0..=self.term.bottommost_line().0).map(|row| self.row_text(row)))
    }

    pub fn history(&self) -> String {
        let start = Point::new(self.term.topmost_line(), Column(0));
        let end = Point::new(self.term.bottommost_line(), self.term.last_column());
        trimmed(self.term.bounds_to_string(start, end).lines())
    }

    pub fn style_at(&self, text: &str) -> Option<CellStyle> {
        (self.term.topmost_line().0..=self.term.bottommost_line().0).rev().find_map(|row| {
            let row_text = self.row_text(row);
            let chars_before = row_text[..row_text.find(text)?].chars().count();
            let cell = self.cells(row).flat_map(|(_, cell)| chars(cell).map(move |_| cell)).nth(chars_before)?;
            Some(self.style(cell))
        })
    }

    /// The cells of a row that hold a character, each with its column. Rows of the scrollback are negative.
    pub fn cells(&self, row: i32) -> impl Iterator<Item = (usize, &Cell)> {
        let spacer = Flags::WIDE_CHAR_SPACER | Flags::LEADING_WIDE_CHAR_SPACER;
        self.term.grid()[Line(row)].into_iter().enumerate().filter(move |(_, cell)| !cell.flags.intersects(spacer))
    }

    pub fn style(&self, cell: &Cell) -> CellStyle {
        let colour = |colour| match colour {
            Color::Named(NamedColor::Foreground | NamedColor::Background) => None,
            Color::Named(name) => Some(self.palette.colour(name as usize)),
            Color::Indexed(index) => Some(self.palette.colour(index.into())),
            Color::Spec(rgb) => Some(u32::from_be_bytes([0, rgb.r, rgb.g, rgb.b])),
        };
        CellStyle {
            fg: colour(cell.fg),
            bg: colour(cell.bg),
            bold: cell.flags.contains(Flags::BOLD),
            dim: cell.flags.contains(Flags::DIM),
            italic: cell.flags.contains(Flags::ITALIC),
            underline: cell.flags.intersects(Flags::ALL_UNDERLINES),
            strikeout: cell.flags.contains(Flags::STRIKEOUT),
            inverse: cell.flags.contains(Flags::INVERSE),
        }
    }

    fn look_for_watched(&mut self) {
        if !self.watched.is_empty() {
            let screen = self.screen();
            let found = self.watched.extract_if(.., |text| screen.contains(text.as_str()));
            self.shown.extend(found.map(|text| (text, self.last_read_at)));
        }
    }

    fn row_text(&self, row: i32) -> String {
        self.cells(row).flat_map(|(_, cell)| chars(cell)).collect()
    }
}

/// In one column Alacritty cannot place a wide character, and reflows it without end.
fn size(cols: u16, rows: u16) -> TermSize {
    TermSize::new(cols.max(2).into(), rows.into())
}

/// A cell's character and the marks combined with it.
pub(super) fn chars(cell: &Cell) -> impl Iterator<Item = char> {
    let base = if cell.c == '\t' { ' ' } else { cell.c };
    [base].into_iter().chain(cell.zerowidth().into_iter().flatten().copied())
}

fn trimmed(lines: impl Iterator<Item = impl AsRef<str>>) -> String {
    let mut text = lines.fold(String::new(), |text, line| text + line.as_ref().trim_end() + "\n");
    text.truncate(text.trim_end().len());
    text
}
