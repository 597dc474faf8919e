//! Turns the engine's updates into lines, on a thread of its own.
//!
//! Highlighting a language for the first time takes many milliseconds, which a key must not wait for.

pub mod cards;
pub mod entries;
mod printer;

use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

pub use cards::diff_rows;
use sotto_protocol::session::{Status, Update};
use sotto_protocol::transcript::Ending;
use sotto_term::Line;

use self::printer::Printer;

/// The shortest time between two frames of a streaming reply.
const FRAME: Duration = Duration::from_millis(16);
/// A long backlog goes out in parts of about this many lines, so it is never all in memory and keys get in between.
const LINES_PER_FRAME: usize = 200;

#[derive(Default)]
pub struct Rendered {
    /// Final lines, for the scrollback.
    pub history: Vec<Line>,
    /// The last rows of what is not final yet.
    pub tail: Vec<Line>,
    pub status: Option<Status>,
    /// The request ids of the prompts that have arrived.
    pub prompts: Vec<String>,
    pub turn_ended: Option<Ending>,
}

enum Work {
    /// The first batch of a connection, which repeats the recent past.
    Past(Vec<Update>),
    Live(Vec<Update>),
    Fit((usize, usize)),
}

/// The thread ends when this and its feeds are dropped.
pub struct Renderer {
    work: mpsc::Sender<Work>,
    frames: tokio::sync::mpsc::Receiver<Rendered>,
    size: (usize, usize),
}

impl Renderer {
    /// `size` is the width, and the most rows of the tail.
    pub fn start(size: (usize, usize)) -> Self {
        let (work, queue) = mpsc::channel();
        let (output, frames) = tokio::sync::mpsc::channel(1);
        std::thread::spawn(move || render(Printer::new(size), &queue, &output));
        Self { work, frames, size }
    }

    /// Takes the batches of one `session/follow`.
    pub fn feed(&self) -> impl FnMut(Vec<Update>) + Send + use<> {
        let (work, mut first) = (self.work.clone(), true);
        move |updates| {
            drop(work.send(if std::mem::take(&mut first) { Work::Past(updates) } else { Work::Live(updates) }))
        }
    }

    pub fn fit(&mut self, width: usize, tail_rows: usize) {
        if std::mem::replace(&mut self.size, (width, tail_rows)) != self.size {
            let _ = self.work.send(Work::Fit(self.size));
        }
    }

    pub async fn next(&mut self) -> Option<Rendered> {
        self.frames.recv().await
    }
}

fn render(
    mut printer: Printer,
    queue: &mpsc::Receiver<Work>,
    output: &tokio::sync::mpsc::Sender<Rendered>,
) -> Option<()> {
    let mut next_frame = Instant::now();
    loop {
        let mut work = queue.recv().ok()?;
        // The first change after a pause is drawn at once. Those that follow it share a frame.
        loop {
            match work {
                Work::Past(updates) => printer.catch_up(updates),
                Work::Live(updates) => printer.update(updates),
                Work::Fit(size) => printer.fit(size),
            }
            work = match queue.recv_timeout(next_frame.saturating_duration_since(Instant::now())) {
                Ok(work) => work,
                Err(RecvTimeoutError::Timeout) => break,
                Err(RecvTimeoutError::Disconnected) => return None,
            };
        }
        loop {
            let (frame, more) = printer.frame(LINES_PER_FRAME);
            output.blocking_send(frame).ok()?;
            if !more {
                break;
            }
        }
        next_frame = Instant::now() + FRAME;
    }
}
