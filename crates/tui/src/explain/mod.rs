//! Explain: `/explain`, the learning thread, and a quiet mark when something waits there.

mod dialogs;
mod keys;
mod strings;
mod thread;
mod view;

use sotto_i18n::Text;
use sotto_protocol::Result;
use sotto_protocol::explain::{
    AskLesson, FindLessonTurn, LearningNews, LearningStatus, LessonCard, LessonDraft, ReadLearningStatus,
    SwitchLearning, WatchLearning,
};
use sotto_protocol::session::{SessionId, new_request_id};
use sotto_protocol::transcript::{Body, Entry};
use sotto_term::{Line, line, wrap};
use tokio_util::task::AbortOnDropHandle;

use self::thread::{Place, Thread};
use crate::app::App;
use crate::commands::{Command, slash};
use crate::panels::{Field, Sheet};
use crate::reading::{self, Action};
use crate::style::{PLAIN, THEME, Tone, inert, padded};
use crate::views::login;

pub const COMMANDS: &[Command] = &[
    slash("explain", None, strings::about_explain, run),
    slash("learning", Some('k'), strings::about_learning, |app, query| Thread::open(app, query, None)),
];
/// On the selected message in the transcript.
pub const ACTIONS: &[Action] = &[Action {
    key: 'l',
    label: strings::hint_learn,
    applies: |entry| entry.done && matches!(entry.body, Body::Reply(_)),
    run: learn_from,
}];

#[derive(Default)]
pub struct State {
    enabled: bool,
    waiting: u64,
    draft: Option<Box<LessonDraft>>,
    /// This terminal's requests. They go on when the thread is closed.
    asked: Vec<(Asked, AbortOnDropHandle<()>)>,
    watch: Option<AbortOnDropHandle<()>>,
}

#[derive(Clone)]
struct Asked {
    id: String,
    text: String,
}

/// Each time the engine is reached.
pub fn connected(app: &mut App) {
    let mailbox = app.mailbox.clone();
    let watch = app.stream(WatchLearning {}, move |news| mailbox.post(|app| hear(app, news)), |_, _| {});
    app.explain.watch = Some(AbortOnDropHandle::new(watch));
}

/// For the status line.
pub fn mark(app: &App) -> Option<Text> {
    match app.explain.waiting {
        _ if !app.explain.asked.is_empty() => Some(strings::explaining()),
        0 => None,
        count => Some(strings::to_learn(count)),
    }
}

fn hear(app: &mut App, news: LearningNews) {
    match news {
        LearningNews::Changed { enabled, waiting } => (app.explain.enabled, app.explain.waiting) = (enabled, waiting),
        LearningNews::Writing(None) => app.explain.draft = None,
        LearningNews::Writing(draft) => {
            app.explain.draft.clone_from(&draft);
            return thread::update(app, |thread, _| thread.draft = draft);
        }
    }
    thread::update(app, Thread::reload);
}

fn run(app: &mut App, argument: &str) {
    match argument {
        "" => app.note(Tone::Info, &strings::usage()),
        "on" | "off" => drop(app.call(SwitchLearning { on: argument == "on" }, |app, status| match status {
            Ok(status) => app.note(Tone::Info, &status.announcement()),
            Err(failure) => app.note(Tone::Error, &failure.message),
        })),
        "status" => app.request(ReadLearningStatus {}, show_status),
        _ if app.conversation.opening => app.refuse(crate::strings::connecting()),
        line => ask(app, app.conversation.session.clone(), line.to_owned(), line),
    }
}

fn show_status(app: &mut App, status: LearningStatus) {
    let rows = status.rows();
    let cells = rows.iter().map(|(label, _)| line::width(label.as_str())).max().unwrap_or(0) + 2;
    let width = app.display.width();
    let row = |(label, value): &(Text, Text)| {
        wrap::hang(&Line::styled(padded(label.as_str(), cells), THEME.muted), &inert(value.as_str(), PLAIN), width)
    };
    Sheet::open(app, rows.iter().flat_map(row).collect());
}

fn learn_from(app: &mut App, session: SessionId, entry: Entry) {
    app.request(FindLessonTurn { session: session.clone(), entry: entry.id }, |app, turn| {
        reading::close(app);
        let accept =
            move |app: &mut App, text: String| ask(app, Some(session), format!("--answer {turn} {text}"), &text);
        Field::new(strings::learn_title(), strings::learn_help(), accept)
            .holding(strings::learn_default().as_str())
            .open(app);
    });
}

fn ask(app: &mut App, session: Option<SessionId>, line: String, shown: &str) {
    if login::is_needed(app) {
        return login::open(app);
    }
    let id = new_request_id();
    let asked = Asked { id: id.clone(), text: shown.chars().take(200).collect() };
    let place = Place::Asked(id.clone());
    let request =
        app.call(AskLesson { request_id: id.clone(), session, line }, move |app, card| answered(app, &id, card));
    app.explain.asked.push((asked, AbortOnDropHandle::new(request)));
    Thread::open(app, "", Some(place));
}

fn withdraw(app: &mut App, id: &str) {
    app.explain.asked.retain(|(asked, _)| asked.id != id);
}

fn answered(app: &mut App, id: &str, card: Result<LessonCard>) {
    withdraw(app, id);
    let is_watched = app.panel_as::<Thread>().is_some_and(|thread| thread.place == Some(Place::Asked(id.to_owned())));
    match card {
        Ok(card) if is_watched => thread::update(app, |thread, _| thread.place = Some(Place::Card(card.id))),
        Ok(card) => app.note(Tone::Info, &strings::explained(card.lesson.title)),
        Err(failure) => {
            app.note(Tone::Error, &failure.message);
            // The explanation that stands in the way is in the thread.
            if is_watched && !matches!(failure.code.as_str(), "EXPLAIN_SOURCE_BUSY" | "EXPLAIN_TOPIC_ACTIVE") {
                app.panel = None;
            }
        }
    }
    thread::update(app, Thread::reload);
}
