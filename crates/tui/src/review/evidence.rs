//! The receipts that a point cites, one at a time, opened at the quote.

use sotto_i18n::Text;
use sotto_protocol::Result;
use sotto_protocol::review::{Citation, CitedEvidence, ReadCurrentFile, ReadEvidence};
use sotto_term::composer::Edit;
use sotto_term::{Line, wrap};

use super::strings;
use crate::app::App;
use crate::keymap::{Action, Input};
use crate::panels::verb;
use crate::plain;
use crate::style::{self, PLAIN, THEME, Tone, dotted, inert};

const MAX_ROWS: usize = 18;
const SCROLL_ROWS: usize = 3;
/// Shown above the quote.
const LEAD_IN_ROWS: usize = 3;
/// With `--plain`, on from the first line shown.
const SPOKEN_LINES: usize = 12;

pub struct Evidence {
    review: String,
    citations: Vec<Citation>,
    index: usize,
    /// The file as it is today is wanted, in place of the evidence.
    current: bool,
    has_file: bool,
    page: Option<Result<Page>>,
}

struct Page {
    about: Text,
    lines: Vec<String>,
    first_number: Option<usize>,
    quoted: Option<usize>,
    /// The first line shown, and how many of its rows have scrolled away.
    top: (usize, usize),
    rows_of_top: usize,
    at_end: bool,
}

impl Evidence {
    pub fn open(app: &mut App, review: String, citations: Vec<Citation>) -> Option<Self> {
        let evidence = Self { review, citations, index: 0, current: false, has_file: false, page: None };
        (!evidence.citations.is_empty()).then(|| evidence.load(app))
    }

    pub fn view(&mut self, width: usize, max_rows: usize) -> Vec<Line> {
        let place = inert(&self.citations[self.index].place, THEME.strong);
        let position = (self.citations.len() > 1)
            .then(|| Line::styled(format!("{}/{}", self.index + 1, self.citations.len()), THEME.muted));
        let mut rows = vec![wrap::truncate(&dotted([place].into_iter().chain(position)), width)];
        match &mut self.page {
            None => {}
            Some(Err(failure)) => rows.extend(style::message(Tone::Error, failure.message.as_str(), width)),
            Some(Ok(page)) => {
                rows.extend(wrap::wrap(
                    &Line::styled(page.about.clone(), if self.current { THEME.warning } else { THEME.muted }),
                    width,
                ));
                rows.extend(page.view(width, max_rows.saturating_sub(rows.len()).clamp(1, MAX_ROWS)));
            }
        }
        rows.truncate(max_rows);
        rows
    }

    pub fn hints(&self) -> Vec<(&'static str, Text)> {
        let other = if self.current { strings::hint_evidence() } else { strings::hint_current_file() };
        let hints = [
            Some(("esc", strings::hint_back())),
            (self.citations.len() > 1).then(|| ("←→", strings::hint_next_evidence())),
            self.has_file.then_some(("c", other)),
            Some(("↑↓", crate::strings::hint_scroll())),
        ];
        hints.into_iter().flatten().collect()
    }

    /// Returns itself to stay open.
    pub fn input(mut self, input: &Input, app: &mut App) -> Option<Self> {
        match (input, input.action(), &mut self.page) {
            _ if verb(input).is_some() => return None,
            (Input::Text(text), ..) if text == "c" => return Some(self.toggle_file(app)),
            (_, Some(Action::Edit(Edit::Right)), _) => return Some(self.step(1, app)),
            (_, Some(Action::Edit(Edit::Left)), _) => {
                let back = self.citations.len() - 1;
                return Some(self.step(back, app));
            }
            (_, Some(Action::Edit(Edit::Up)), Some(Ok(page))) => page.top = (page.top.0.saturating_sub(SCROLL_ROWS), 0),
            (_, Some(Action::Edit(Edit::Down)), Some(Ok(page))) if !page.at_end => page.scroll_down(),
            _ => {}
        }
        Some(self)
    }

    pub fn spoken(&mut self) -> Vec<String> {
        if self.page.is_none() {
            return Vec::new();
        }
        self.view(plain::WIDTH, SPOKEN_LINES + 2)
            .iter()
            .map(plain::words)
            .chain([strings::plain_evidence().into()])
            .collect()
    }

    pub fn answer(self, line: &str, app: &mut App) -> Option<Self> {
        match line.trim() {
            "n" => Some(self.step(1, app)),
            "c" => Some(self.toggle_file(app)),
            _ => None,
        }
    }

    fn step(self, by: usize, app: &mut App) -> Self {
        Self { index: (self.index + by) % self.citations.len(), current: false, has_file: false, ..self }.load(app)
    }

    fn toggle_file(self, app: &mut App) -> Self {
        if self.has_file { Self { current: !self.current, ..self }.load(app) } else { self }
    }

    fn load(self, app: &mut App) -> Self {
        let Citation { id, quote, .. } = self.citations[self.index].clone();
        let (review, wanted) =
            (self.review.clone(), (self.review.clone(), self.citations[self.index].clone(), self.current));
        let deliver = move |app: &mut App, has_file, page| {
            let open = super::panel_of(app, &wanted.0).and_then(|panel| panel.evidence.as_mut());
            if let Some(open) = open.filter(|open| open.citations[open.index] == wanted.1 && open.current == wanted.2) {
                (open.has_file, open.page) = (has_file, Some(page));
            }
        };
        if self.current {
            let page = move |text: String| Page::new(strings::current_file(), &text, Some(1), &quote);
            app.call(ReadCurrentFile { review, id }, move |app, text| deliver(app, true, text.map(page)));
        } else {
            app.call(ReadEvidence { review, id }, move |app, saved| {
                let has_file = saved.as_ref().is_ok_and(|saved| saved.file.is_some());
                let page = |saved: CitedEvidence| {
                    let about = if saved.truncated { strings::excerpt_of(&saved.label()) } else { saved.label() };
                    Page::new(about, &saved.content, saved.start_line, &quote)
                };
                deliver(app, has_file, saved.map(page));
            });
        }
        Self { page: None, ..self }
    }
}

impl Page {
    fn new(about: Text, text: &str, first_number: Option<usize>, quote: &str) -> Self {
        let lines: Vec<_> = text.lines().map(str::to_owned).collect();
        let squeezed = |line: &str| line.split_whitespace().collect::<String>();
        let start = squeezed(quote.lines().next().unwrap_or_default());
        let quoted = lines.iter().position(|line| squeezed(line).contains(&start));
        let top = (quoted.unwrap_or(0).saturating_sub(LEAD_IN_ROWS), 0);
        Self { about, lines, first_number, quoted, top, rows_of_top: 1, at_end: false }
    }

    fn scroll_down(&mut self) {
        let (line, row) = self.top;
        self.top = match self.rows_of_top {
            1 => ((line + SCROLL_ROWS).min(self.lines.len().saturating_sub(1)), 0),
            rows if row + SCROLL_ROWS < rows => (line, row + SCROLL_ROWS),
            _ => ((line + 1).min(self.lines.len().saturating_sub(1)), 0),
        };
    }

    fn view(&mut self, width: usize, max_rows: usize) -> Vec<Line> {
        let digits = self.first_number.map_or(0, |first| (first + self.lines.len()).to_string().len());
        let rows_of = |index: usize| {
            let is_quoted = self.quoted == Some(index);
            let text = inert(&self.lines[index], if is_quoted { THEME.strong } else { PLAIN }).expand_tabs();
            let mut number = self.first_number.map(|first| (first + index).to_string());
            let row = move |row| {
                let gutter = format!("{:>digits$}", number.take().unwrap_or_default());
                super::view::cursor(is_quoted).with(gutter, THEME.muted).with(" │ ", THEME.rule).join(row)
            };
            wrap::chop(&text, width.saturating_sub(digits + 5).max(2)).into_iter().map(row).collect::<Vec<_>>()
        };
        let mut lines = (self.top.0..self.lines.len()).map(rows_of).peekable();
        let rows_of_top = lines.peek().map_or(1, Vec::len);
        let mut rows: Vec<_> = lines.flatten().skip(self.top.1).take(max_rows + 1).collect();
        (self.rows_of_top, self.at_end) = (rows_of_top, rows.len() <= max_rows);
        rows.truncate(max_rows);
        rows
    }
}
