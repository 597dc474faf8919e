//! Windows has no SIGTERM. In its place a byte is written to a pipe named after the process, as the plugin also does.

use std::fs::File;
use std::io::{self, Write};
use std::os::windows::fs::OpenOptionsExt;

use tokio::io::AsyncReadExt;
pub use tokio::signal::windows::ctrl_c as interrupts;
use tokio::signal::windows::ctrl_close;
use tokio::sync::mpsc;
use windows_sys::Win32::Storage::FileSystem::SECURITY_ANONYMOUS;

use super::socket::Listener;

/// Closing the console's window is one too.
pub fn terminations() -> io::Result<mpsc::Receiver<()>> {
    let (mut listener, mut closing) = (Listener::named(pipe_of(std::process::id()))?, ctrl_close()?);
    let (sender, receiver) = mpsc::channel(1);
    tokio::spawn(async move {
        loop {
            tokio::select! {
                _ = closing.recv() => {}
                // Only this user can connect. The byte is awaited so that the sender's write succeeds.
                Ok(((mut reader, _), _)) = listener.accept() => drop(reader.read_u8().await),
            }
            let _ = sender.try_send(());
        }
    });
    Ok(receiver)
}

pub(super) fn send_termination(pid: u32) -> io::Result<()> {
    File::options().write(true).security_qos_flags(SECURITY_ANONYMOUS).open(pipe_of(pid))?.write_all(&[0])
}

fn pipe_of(pid: u32) -> String {
    format!(r"\\.\pipe\sotto-terminate-{pid}")
}
