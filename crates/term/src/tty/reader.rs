//! The thread that waits for input and signals. It sleeps without a timeout unless input is unfinished.

use std::io::{self, ErrorKind};
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::Errno;
use signal_hook::consts::SIGSTOP;

use super::device::{Device, has_job_control};
use crate::input::{Decoder, Event};

enum Wake {
    Input,
    Signal,
    Silence,
}

pub fn run(device: &Device, mut on_event: impl FnMut(Vec<Event>)) {
    let mut decoder = Decoder::default();
    let mut buffer = vec![0; 16 * 1024];
    loop {
        let mut events = Vec::new();
        let open = turn(device, &mut decoder, &mut buffer, &mut events).unwrap_or(false);
        device.answer.note_input(&events);
        events.extend((!open).then_some(Event::Closed));
        if !events.is_empty() {
            on_event(events);
        }
        if !open {
            return;
        }
    }
}

/// Returns whether the terminal is still open.
fn turn(device: &Device, decoder: &mut Decoder, buffer: &mut [u8], events: &mut Vec<Event>) -> io::Result<bool> {
    match wait(device, decoder.patience())? {
        Wake::Signal => return handle_signals(device, events),
        Wake::Silence => decoder.give_up(Instant::now(), events),
        Wake::Input => match device.read(buffer) {
            None => {}
            Some(Ok(0)) => return Ok(false),
            Some(Ok(length)) => decoder.feed(&buffer[..length], Instant::now(), events),
            Some(Err(error)) => return Ok(matches!(error.kind(), ErrorKind::Interrupted | ErrorKind::WouldBlock)),
        },
    }
    Ok(true)
}

fn wait(device: &Device, timeout: Option<Duration>) -> io::Result<Wake> {
    let mut sources = [PollFd::new(&device.signals.bell, PollFlags::IN), PollFd::new(&device.input, PollFlags::IN)];
    let watched = if device.is_held() { 2 } else { 1 };
    let timeout = timeout.and_then(|timeout| Timespec::try_from(timeout).ok());
    match poll(&mut sources[..watched], timeout.as_ref()) {
        Ok(0) => Ok(Wake::Silence),
        // A hang-up counts as input: the read then fails or finds the end.
        Ok(_) if sources[0].revents().is_empty() => Ok(Wake::Input),
        Ok(_) | Err(Errno::INTR) => Ok(Wake::Signal),
        Err(error) => Err(error.into()),
    }
}

fn handle_signals(device: &Device, events: &mut Vec<Event>) -> io::Result<bool> {
    let signals = &device.signals;
    signals.silence();
    let held = device.is_held();
    if signals.is_ending() || held && signals.take_interrupt() {
        return Ok(false);
    }
    if signals.stop_asked.take() {
        if held {
            events.push(Event::Suspend);
        } else if has_job_control()? {
            // The editor was suspended, and the shell takes over only once we stop too.
            signal_hook::low_level::raise(SIGSTOP)?;
        }
    }
    if held && signals.continued.take() {
        device.reassert()?;
        signals.resized.raise();
    }
    if signals.resized.take() {
        events.push(Event::Resize);
    }
    Ok(true)
}
