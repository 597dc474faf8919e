//! The controlling terminal. `unix.rs` and `windows.rs` hold every call of the crate that differs between systems.

mod answer;
mod device;
mod reader;
mod signals;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod system;
#[cfg(all(test, unix))]
mod tests;

use std::io::{self, Write};
use std::sync::Arc;
use std::{env, panic, thread};

use crate::input::Event;
use device::Device;
use system::{has_job_control, stop_job};

/// The terminal in raw mode, until this is dropped or any thread panics. The signals that it turns into events stay
/// caught afterwards, so it is meant to last until the program exits.
pub struct Tty {
    device: Arc<Device>,
}

impl Tty {
    /// `on_event` runs on the reader thread.
    pub fn open(on_event: impl FnMut(Vec<Event>) + Send + 'static) -> io::Result<Self> {
        let tty = Self { device: Arc::new(Device::open()?) };
        restore_on_panic(&tty.device);
        tty.device.hold()?;
        let device = Arc::clone(&tty.device);
        thread::Builder::new().name("tty".into()).spawn(move || reader::run(&device, on_event))?;
        Ok(tty)
    }

    /// Columns and rows; 80 by 24 if the terminal does not know.
    pub fn size(&self) -> (usize, usize) {
        self.device.size()
    }

    /// Switches to the alternate screen or back. Like every other mode, it is left whenever the terminal is given up.
    pub fn set_alternate(&mut self, on: bool) -> io::Result<()> {
        self.device.set_alternate(on)
    }

    /// Stops the job as Ctrl+Z would, and returns once it is in the foreground again. Fails if it was told to end
    /// meanwhile. The window may have changed size without an [`Event::Resize`].
    pub fn suspend(&mut self) -> io::Result<()> {
        if has_job_control()? { self.lend(stop_job)? } else { Ok(()) }
    }

    /// Gives the terminal, in the user's own modes, to `run`.
    pub fn lend<T>(&mut self, run: impl FnOnce() -> T) -> io::Result<T> {
        self.device.release()?;
        let result = run();
        self.device.take_back()?;
        Ok(result)
    }
}

impl Write for Tty {
    /// Discards everything after a panic, so that no frame erases its message.
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.device.answer.note_output(bytes);
        if self.device.is_held() { self.device.terminal.output().write(bytes) } else { Ok(bytes.len()) }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Drop for Tty {
    fn drop(&mut self) {
        // It fails only if the terminal is gone.
        let _ = self.device.release();
        self.device.end();
    }
}

/// Whether the terminal wraps its rows anew when it narrows. Nearly all do; xterm and the Linux console cut them.
pub fn reflows() -> bool {
    let term = env::var("TERM").unwrap_or_default();
    !(term == "linux" || term.starts_with("xterm") && env::var_os("XTERM_VERSION").is_some())
}

fn restore_on_panic(device: &Arc<Device>) {
    let device = Arc::downgrade(device);
    let report = panic::take_hook();
    panic::set_hook(Box::new(move |info| {
        let device = device.upgrade();
        if let Some(device) = &device {
            let _ = device.release();
        }
        report(info);
        if let Some(device) = &device {
            device.end();
        }
    }));
}
