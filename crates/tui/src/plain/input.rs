//! Lines from the terminal, and what they mean.

use std::io::{self, BufRead, BufReader, Read};
use std::sync::mpsc;
use std::time::Duration;

use sotto_os::console::LINE_LIMIT;
pub use sotto_os::console::echo;
use sotto_os::signals;

use crate::app::{App, Mailbox};
use crate::keymap::Action;
use crate::views::decision;
use crate::{conversation, drafts, editing, images, outbox};

/// Lines that come closer together than this were pasted, and are one message.
const PASTE_GAP: Duration = Duration::from_millis(30);

pub enum Typed {
    /// A line, or the lines of one paste.
    Text(String),
    /// Ctrl+D.
    EndOfFile,
    Closed,
}

pub fn start(mailbox: &Mailbox) -> io::Result<()> {
    let typed = mailbox.clone();
    read_messages(io::stdin(), move |message| match message {
        Typed::Text(text) => typed.post(move |app| answer(app, &text)),
        Typed::EndOfFile => typed.post(|app| conversation::leave(app, conversation::quit)),
        Typed::Closed => typed.post(conversation::quit),
    });

    let (mut interrupts, mut terminations, mailbox) =
        (signals::interrupts()?, signals::terminations()?, mailbox.clone());
    tokio::spawn(async move {
        loop {
            tokio::select! {
                _ = interrupts.recv() => mailbox.post(interrupt),
                _ = terminations.recv() => mailbox.post(conversation::quit),
            }
        }
    });
    Ok(())
}

pub fn read_messages(terminal: impl Read + Send + 'static, deliver: impl Fn(Typed) + Send + 'static) {
    let (sender, lines) = mpsc::channel();
    std::thread::spawn(move || read_lines(BufReader::new(terminal), &sender));
    std::thread::spawn(move || gather(&lines, deliver));
}

/// `None` is Ctrl+D. A second one in a row, which is also what a closed terminal gives, ends the input.
fn read_lines(mut terminal: impl BufRead, lines: &mpsc::Sender<Option<String>>) {
    let mut ended = false;
    loop {
        let mut line = Vec::new();
        let is_end = !matches!(terminal.read_until(b'\n', &mut line), Ok(1..));
        let line = (!is_end).then(|| String::from_utf8_lossy(&line).trim_end_matches(['\r', '\n']).to_owned());
        if (std::mem::replace(&mut ended, is_end) && is_end) || lines.send(line).is_err() {
            return;
        }
    }
}

fn gather(lines: &mpsc::Receiver<Option<String>>, deliver: impl Fn(Typed)) {
    while let Ok(first) = lines.recv() {
        let Some(mut text) = first else {
            deliver(Typed::EndOfFile);
            continue;
        };
        loop {
            // A typed backslash asks for another line. One in a paste is the paste's own.
            let next = lines.recv_timeout(PASTE_GAP).ok().or_else(|| {
                text.truncate(text.strip_suffix('\\')?.len());
                lines.recv().ok()
            });
            let Some(Some(line)) = next else { break };
            text = text + "\n" + &line;
        }
        deliver(Typed::Text(text));
    }
    deliver(Typed::Closed);
}

fn answer(app: &mut App, text: &str) {
    if let Some(panel) = app.panel.take() {
        app.said.panel.clear();
        if let Some(still_open) = panel.answer(text, app) {
            app.panel = Some(still_open);
        }
        outbox::pump(app);
    } else if !decision::takes_line(app, text) && !images::take_paste(app, text) {
        if !text.trim().is_empty() {
            let draft = app.composer.draft();
            if !draft.text().is_empty() {
                drafts::keep(app, draft.clone());
            }
            app.composer.replace(draft.with_text(text));
        }
        if text.lines().any(|line| line.len() >= LINE_LIMIT) {
            return app.refuse(super::strings::line_cut(LINE_LIMIT));
        }
        editing::act(app, Action::Send);
        // A decision that still waits is said again.
        app.said.decision.clear();
    }
}

fn interrupt(app: &mut App) {
    match app.panel.take() {
        Some(panel) => app.panel = panel.answer("", app).or(app.panel.take()),
        None => editing::act(app, Action::Clear),
    }
    if std::mem::take(&mut app.about_to_quit) {
        conversation::leave(app, conversation::quit);
    }
}
