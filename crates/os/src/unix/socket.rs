//! The engine's connections: Unix sockets.

use std::io;
use std::os::fd::BorrowedFd;
use std::os::unix::net;
use std::path::{Path, PathBuf};

use tokio::net::unix::{OwnedReadHalf, OwnedWriteHalf};
use tokio::net::{UnixListener, UnixStream};

use super::user;
use crate::Peer;

pub type Halves = (OwnedReadHalf, OwnedWriteHalf);

/// Where this user's sockets belong. It has to be made private, and checked before it is trusted.
///
/// Not `TMPDIR`: that varies between terminals and may be too long for a socket, and bubblewrap hides only `/tmp`.
pub fn folder() -> PathBuf {
    format!("/tmp/sotto-{}", user()).into()
}

/// A connection that no runtime has yet, so that any thread can make it.
#[derive(Debug)]
pub struct Socket(net::UnixStream);

impl Socket {
    pub fn connect(path: &Path) -> io::Result<Self> {
        net::UnixStream::connect(path).map(Self)
    }

    /// The one that Node gave this process as descriptor 3. Our own children do not get it.
    #[allow(unsafe_code)]
    pub fn inherited() -> io::Result<Self> {
        // SAFETY: the parent opens it for us, and nothing in this process closes it.
        let inherited = unsafe { BorrowedFd::borrow_raw(3) };
        rustix::io::fcntl_setfd(inherited, rustix::io::FdFlags::CLOEXEC)?;
        Ok(Self(inherited.try_clone_to_owned()?.into()))
    }

    /// Hands it to the current runtime.
    pub fn split(self) -> io::Result<Halves> {
        self.0.set_nonblocking(true)?;
        Ok(UnixStream::from_std(self.0)?.into_split())
    }
}

pub struct Listener(UnixListener);

impl Listener {
    /// Makes a file at `path`, which stays until it is removed.
    pub fn bind(path: &Path) -> io::Result<Self> {
        UnixListener::bind(path).map(Self)
    }

    /// The peer is `None` if it cannot be examined.
    pub async fn accept(&mut self) -> io::Result<(Halves, Option<Peer>)> {
        let (stream, _) = self.0.accept().await?;
        let peer = stream.peer_cred().ok().map(|peer| Peer {
            pid: peer.pid().and_then(|pid| pid.try_into().ok()),
            is_same_user: peer.uid() == user(),
        });
        Ok((stream.into_split(), peer))
    }
}
