//! `/jobs`: what runs beside the conversation, and what has.

use sotto_i18n::Text;
use sotto_protocol::controls::{FollowJob, JobHandle, JobInfo, JobState, ListJobs, StopJob};
use sotto_protocol::session::SessionId;
use sotto_term::{sanitize, wrap};

use super::{Following, column, confirm, follow, job_output, notes, strings};
use crate::app::App;
use crate::panels::{Item, Menu};
use crate::style::{PLAIN, inert, padded};
use crate::{plain, reading};

/// A command may be a whole script.
const LABEL_CELLS: usize = 60;

pub fn open(app: &mut App) {
    let Some(session) = app.conversation.session.clone() else { return app.inform(strings::no_jobs()) };
    follow(app, ListJobs { session }, show, update, |app| {
        if Menu::fed_by::<Following>(app).is_some() {
            app.panel = None;
        }
    });
}

fn show(app: &mut App, jobs: Vec<JobInfo>, following: Following) {
    if jobs.is_empty() {
        return app.inform(strings::no_jobs());
    }
    let menu = Menu::new(strings::jobs(), items(app, jobs)).searchable();
    // A list that has been read out must keep its numbers.
    if plain::is_on() { menu.open(app) } else { menu.holding(following).open(app) }
}

fn update(app: &mut App, jobs: Vec<JobInfo>) {
    let items = items(app, jobs);
    if let Some((menu, _)) = Menu::fed_by::<Following>(app) {
        menu.refill(items);
    }
}

fn items(app: &App, jobs: Vec<JobInfo>) -> Vec<Item> {
    let cells = column(app, jobs.iter().map(label));
    let item = |job: JobInfo| {
        let (row, note) = (format!("{} {}", marker(job.state), padded(&label(&job), cells)), facts(&job));
        let id = format!("{:?}", job.handle);
        Item::new(row, |app| choose(app, job)).note(note).id(id)
    };
    jobs.into_iter().map(item).collect()
}

fn choose(app: &mut App, job: JobInfo) {
    match job.handle.clone() {
        JobHandle::Job { id, owner } => job_output::open(app, FollowJob { id, owner }),
        JobHandle::Subagent { id, parent } => choose_subagent(app, job, id, parent),
    }
}

fn choose_subagent(app: &mut App, job: JobInfo, child: SessionId, parent: SessionId) {
    let read = |app: &mut App| reading::open_session(app, child, Some(parent), None);
    if job.state == JobState::Ended {
        return read(app);
    }
    let title = Text::verbatim(label(&job));
    let items = vec![Item::new(strings::open_transcript(), read), Item::new(strings::stop(), |app| stop(app, job))];
    Menu::new(title, items).on_cancel(open).open(app);
}

pub fn ask_to_stop(app: &mut App, job: JobInfo) {
    confirm(app, &strings::confirm_stop(label(&job)), strings::stop(), |app| stop(app, job));
}

fn stop(app: &mut App, job: JobInfo) {
    let asked = strings::asked_to_stop(label(&job));
    app.request(StopJob { handle: job.handle }, |app, ()| app.inform(asked));
}

pub fn label(job: &JobInfo) -> String {
    wrap::truncate(&inert(&job.label, PLAIN), LABEL_CELLS).text()
}

/// No tick for a completed job: to the host, a command that exits with an error has completed too.
pub fn marker(state: JobState) -> char {
    match state {
        JobState::Running | JobState::Stopping => '●',
        JobState::Failed => '✗',
        JobState::Completed | JobState::Killed | JobState::Ended => '○',
        JobState::Unknown => '?',
    }
}

pub fn facts(job: &JobInfo) -> String {
    let state = match job.state {
        JobState::Running => strings::job_running(),
        JobState::Stopping => strings::job_stopping(),
        JobState::Completed => strings::job_completed(),
        JobState::Killed => strings::job_killed(),
        JobState::Failed => strings::job_failed(),
        JobState::Ended => strings::job_ended(),
        JobState::Unknown => strings::job_unknown(),
    };
    let kind = match job.handle {
        JobHandle::Job { .. } => Text::verbatim(&job.kind),
        JobHandle::Subagent { .. } => strings::subagent(),
    };
    let facts = notes([Some(state), Some(kind), job.detail.as_ref().map(Text::verbatim)]);
    sanitize::plain(&facts).replace(['\n', '\t'], " ")
}
