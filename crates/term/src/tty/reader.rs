//! The thread that waits for input and signals. It sleeps without a timeout unless input is unfinished.

use std::io::{self, ErrorKind};
use std::time::Instant;

use super::device::Device;
use super::system::{has_job_control, stop_self};
use crate::input::{Decoder, Event};

pub enum Wake {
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
    match device.terminal.wait(device.is_held(), decoder.patience())? {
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

fn handle_signals(device: &Device, events: &mut Vec<Event>) -> io::Result<bool> {
    let signals = &device.signals;
    let held = device.is_held();
    if signals.ending.is_raised() || held && signals.take_interrupt() {
        return Ok(false);
    }
    if signals.stop_asked.take() {
        if held {
            events.push(Event::Suspend);
        } else if has_job_control()? {
            // The editor was suspended, and the shell takes over only once we stop too.
            stop_self()?;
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
