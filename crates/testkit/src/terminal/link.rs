//! The threads between the pty and the emulator. Reading has its own, so that emulating never delays a timestamp or
//! holds the program back.

use std::io::{self, PipeWriter};
use std::sync::{Arc, Weak, mpsc};
use std::thread::{self, JoinHandle};
use std::time::Instant;

use parking_lot::Mutex;

use super::{Answers, Emulator, Pty};

pub(super) struct Link {
    /// The end of the pipe whose closing stops the reader, and the emulating thread, which ends after the reader.
    running: Option<(PipeWriter, JoinHandle<()>)>,
}

impl Link {
    pub fn start(pty: &Arc<Pty>, emulator: &Arc<Mutex<Emulator>>, answers: Answers) -> Self {
        let (stopped, stop) = io::pipe().expect("a pipe opens");
        let (output, chunks) = mpsc::channel();
        let (answer, outbox) = mpsc::channel();

        let source = Arc::clone(pty);
        let reader = thread::spawn(move || {
            let mut buffer = vec![0; 1 << 16];
            while let Some(count) = source.read(&mut buffer, &stopped) {
                output.send((Instant::now(), buffer[..count].to_vec())).ok();
            }
        });

        let emulator = Arc::clone(emulator);
        let emulating = thread::spawn(move || {
            for (read_at, bytes) in chunks {
                let replies = emulator.lock().feed(&bytes, read_at);
                if let Answers::After(delay) = answers
                    && !replies.is_empty()
                {
                    answer.send((read_at + delay, replies)).ok();
                }
            }
            reader.join().expect("the reader does not panic");
            emulator.lock().flush();
        });

        // Weak, so that an answer still to come does not put off a hang-up.
        let sink = Arc::downgrade(pty);
        thread::spawn(move || deliver(outbox, &sink));
        Self { running: Some((stop, emulating)) }
    }

    /// Whether the screen has had its last output.
    pub fn is_closed(&self) -> bool {
        self.running.as_ref().is_none_or(|(_, emulating)| emulating.is_finished())
    }

    /// Emulates what has been written so far and stops.
    pub fn finish(&mut self) {
        if let Some((stop, emulating)) = self.running.take() {
            drop(stop);
            assert!(emulating.join().is_ok() || thread::panicking(), "the emulator panicked");
        }
    }
}

fn deliver(outbox: mpsc::Receiver<(Instant, String)>, sink: &Weak<Pty>) -> Option<()> {
    loop {
        let (due, replies) = outbox.recv().ok()?;
        thread::sleep(due.saturating_duration_since(Instant::now()));
        sink.upgrade()?.write(replies.as_bytes()).ok()?;
    }
}
