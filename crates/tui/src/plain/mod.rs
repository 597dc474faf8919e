//! `--plain`: the same terminal as append-only text, for screen readers.
//!
//! The terminal stays in line mode and nothing is ever redrawn. Speakers are named and choices are numbered.

pub mod entries;
mod input;
pub mod strings;

use std::sync::atomic::{AtomicBool, Ordering};

pub use input::{Typed, echo, read_messages, start};
use sotto_protocol::reading::ReadAllEntries;
use sotto_protocol::session::SessionId;
use sotto_protocol::transcript::Entry;
use sotto_term::Line;
use tokio::time::Instant;

use crate::app::App;
use crate::link::State;
use crate::style::{PLAIN, Tone, inert};
use crate::views::decision;
use crate::{queue, rewrite};

/// Wide enough that the terminal does all the wrapping.
pub const WIDTH: usize = 2_000;
/// How many of a searchable list are said.
pub const MAX_CHOICES: usize = 20;

static ON: AtomicBool = AtomicBool::new(false);

pub fn is_on() -> bool {
    ON.load(Ordering::Relaxed)
}

pub fn switch_on() {
    ON.store(true, Ordering::Relaxed);
}

/// What the inline screen would show in place. Each part is said when it changes.
#[derive(Default)]
pub struct Said {
    connecting: Vec<String>,
    queue: Vec<String>,
    draft: Vec<String>,
    decision: Vec<String>,
    panel: Vec<String>,
}

/// Stands in for drawing a frame.
pub fn draw(app: &mut App) -> Option<Instant> {
    let connecting = match app.link.state() {
        State::Connecting(step) => vec![step.into()],
        _ => Vec::new(),
    };
    app.display.print(app.flash.take().map(|(tone, text)| message(tone, text.as_str())));
    let queue = queue::waiting(app)
        .iter()
        .filter(|_| app.is_running())
        .map(|message| strings::queued(&message.preview).into())
        .collect();
    let draft = match app.composer.is_empty() || rewrite::running_since(app).is_some() {
        true => Vec::new(),
        false => {
            let draft = app.composer.draft();
            let attached: String = draft.attachments().map(|image| format!("[{}] ", image.name)).collect();
            vec![strings::draft(attached + &draft.text()).into(), strings::about_draft().into()]
        }
    };
    let panel = app.panel.as_mut().map(|panel| panel.spoken()).unwrap_or_default();
    echo(!app.panel.as_ref().is_some_and(|panel| panel.is_secret()));

    let decision = decision::spoken(app);
    let said = &mut app.said;
    let parts = [
        (&mut said.connecting, connecting),
        (&mut said.queue, queue),
        (&mut said.draft, draft),
        (&mut said.decision, decision),
        (&mut said.panel, panel),
    ];
    for (said, now) in parts.into_iter().filter(|(said, now)| *said != now) {
        app.display.print(now.iter().flat_map(|text| text.lines()).map(|text| inert(text, PLAIN)));
        *said = now;
    }
    app.display.frame(&[], (0, 0));
    decision::arms_at(app)
}

/// Stands in for the transcript overlay.
pub fn read_out(app: &mut App, session: SessionId) {
    let mailbox = app.mailbox.clone();
    let print = move |page: Vec<Entry>| {
        mailbox.post(move |app| app.display.print(page.iter().flat_map(|entry| entries::finished(&entry.body))));
    };
    app.stream(ReadAllEntries { session }, print, |app, end| match end {
        Ok(()) => app.inform(strings::end_of_transcript()),
        Err(failure) => app.refuse(failure.message),
    });
}

pub fn message(tone: Tone, text: &str) -> Line {
    let text = match tone {
        Tone::Info => text.to_owned(),
        Tone::Warning => strings::warning(text).into(),
        Tone::Error => strings::error(text).into(),
    };
    inert(&text, PLAIN)
}

/// A row that was drawn for the eye, without the glyphs that a screen reader would spell out.
pub fn words(row: &Line) -> String {
    let is_ornament = |c: char| matches!(c, '\u{2500}'..='\u{25ff}' | '\u{2800}'..='\u{28ff}' | '❯' | '✦');
    row.text().replace(is_ornament, "").trim().to_owned()
}

pub fn numbered(choices: impl IntoIterator<Item = (String, String)>) -> impl Iterator<Item = String> {
    choices.into_iter().zip(1..).map(|((label, note), number)| match note.is_empty() {
        true => format!("{number}. {label}"),
        false => format!("{number}. {label} ({note})"),
    })
}

/// The choices, from 0, that a line of numbers from 1 to `count` names.
pub fn chosen(line: &str, count: usize) -> Option<Vec<usize>> {
    let digit =
        |c: char| if ('０'..='９').contains(&c) { char::from(b'0' + (c as u32 - '０' as u32) as u8) } else { c };
    let line: String = line.chars().map(digit).collect();
    let numbers = line.split(|c: char| c.is_whitespace() || ",，、".contains(c)).filter(|word| !word.is_empty());
    let index = |word: &str| word.parse::<usize>().ok()?.checked_sub(1).filter(|index| *index < count);
    numbers.map(index).collect::<Option<Vec<_>>>().filter(|chosen| !chosen.is_empty())
}
