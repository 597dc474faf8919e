//! The engine's connections: named pipes.
//!
//! Any user may take a pipe's name first. So each listener has a random one, which it writes to the socket's path, and
//! a client checks who answers before it says anything.

use std::ffi::c_int;
use std::fs::{self, File};
use std::os::windows::fs::OpenOptionsExt;
use std::os::windows::io::{AsRawHandle, IntoRawHandle, OwnedHandle};
use std::path::{Path, PathBuf};
use std::{env, io, mem};

use tokio::io::{AsyncRead, AsyncWrite};
use tokio::net::windows::named_pipe::{NamedPipeClient, NamedPipeServer, ServerOptions};
use windows_sys::Win32::Foundation::{ERROR_PIPE_BUSY, HANDLE_FLAG_INHERIT, SetHandleInformation};
use windows_sys::Win32::Storage::FileSystem::{FILE_FLAG_OVERLAPPED, SECURITY_IDENTIFICATION};
use windows_sys::Win32::System::Pipes::{GetNamedPipeClientProcessId, GetNamedPipeServerProcessId, WaitNamedPipeW};

use super::security::{self, Identity};
use super::{check, files, own, wide};
use crate::Peer;

/// How long a client waits for the listener to be ready for one more.
const BUSY_MS: u32 = 5_000;

pub type Halves = (Box<dyn AsyncRead + Send + Unpin>, Box<dyn AsyncWrite + Send + Unpin>);

pub fn folder() -> PathBuf {
    env::home_dir().unwrap_or_else(env::temp_dir).join(files::CACHE).join(r"sotto\pipes")
}

#[derive(Debug)]
pub struct Socket(OwnedHandle);

impl Socket {
    pub fn connect(path: &Path) -> io::Result<Self> {
        let name = fs::read_to_string(path)?;
        let mut options = File::options();
        options.read(true).write(true).custom_flags(FILE_FLAG_OVERLAPPED).security_qos_flags(SECURITY_IDENTIFICATION);
        let pipe = loop {
            match options.open(&name) {
                Err(error) if error.raw_os_error() == Some(ERROR_PIPE_BUSY as i32) => {
                    // SAFETY: the name ends in a zero.
                    check(unsafe { WaitNamedPipeW(wide(&name).as_ptr(), BUSY_MS) })?;
                }
                opened => break opened?,
            }
        };
        let mut pid = 0;
        // SAFETY: the handle is open.
        check(unsafe { GetNamedPipeServerProcessId(pipe.as_raw_handle(), &mut pid) })?;
        // A dead engine's name is free for another user to take, or for a command in the agent's sandbox.
        let server = Identity::of(pid)?;
        if server.user != Identity::ours()?.user || server.is_restricted {
            return Err(io::ErrorKind::PermissionDenied.into());
        }
        Ok(Self(pipe.into()))
    }

    /// Node passes it as the C runtime does. It has to be of the kind that Node calls `overlapped`.
    pub fn inherited() -> io::Result<Self> {
        unsafe extern "C" {
            fn _get_osfhandle(descriptor: c_int) -> isize;
        }
        // SAFETY: the parent opens it for us, and nothing else in this process uses the descriptor.
        unsafe {
            let pipe = own(_get_osfhandle(3) as _)?;
            check(SetHandleInformation(pipe.as_raw_handle(), HANDLE_FLAG_INHERIT, 0))?;
            Ok(Self(pipe))
        }
    }

    pub fn split(self) -> io::Result<Halves> {
        // SAFETY: it is an overlapped pipe, and ours to give away.
        unsafe { NamedPipeClient::from_raw_handle(self.0.into_raw_handle()) }.map(halves)
    }
}

pub struct Listener {
    name: String,
    /// There is always one, so that the name is never free.
    next: NamedPipeServer,
}

impl Listener {
    pub fn bind(path: &Path) -> io::Result<Self> {
        let listener = Self::named(format!(r"\\.\pipe\sotto-{:032x}", fastrand::u128(..)))?;
        fs::write(path, &listener.name)?;
        Ok(listener)
    }

    pub(super) fn named(name: String) -> io::Result<Self> {
        Ok(Self { next: instance(&name, true)?, name })
    }

    pub async fn accept(&mut self) -> io::Result<(Halves, Option<Peer>)> {
        let connected = self.next.connect().await;
        let pipe = mem::replace(&mut self.next, instance(&self.name, false)?);
        connected?;
        let peer = client_of(&pipe).ok();
        Ok((halves(pipe), peer))
    }
}

fn instance(name: &str, is_first: bool) -> io::Result<NamedPipeServer> {
    let mut options = ServerOptions::new();
    options.first_pipe_instance(is_first).reject_remote_clients(true);
    // SAFETY: the attributes outlive the call.
    security::privately(|attributes| unsafe { options.create_with_security_attributes_raw(name, attributes.cast()) })
}

fn client_of(pipe: &NamedPipeServer) -> io::Result<Peer> {
    let mut pid = 0;
    // SAFETY: the handle is open.
    check(unsafe { GetNamedPipeClientProcessId(pipe.as_raw_handle(), &mut pid) })?;
    Ok(Peer { pid: Some(pid), is_same_user: Identity::of(pid)?.user == Identity::ours()?.user })
}

fn halves(pipe: impl AsyncRead + AsyncWrite + Send + 'static) -> Halves {
    let (reader, writer) = tokio::io::split(pipe);
    (Box::new(reader), Box::new(writer))
}
