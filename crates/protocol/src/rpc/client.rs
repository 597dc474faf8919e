//! The calling side of a connection.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use serde_json::value::RawValue;
use tokio::io::{AsyncRead, AsyncWrite, AsyncWriteExt};
use tokio::sync::mpsc;

use super::frame::{self, About, CANCEL, Frames, ITEM, Line};
use crate::{Failure, Method, Result};

const ITEMS_AHEAD: usize = 16;

/// Dropping a call's future cancels the request. The connection closes when the last clone is dropped.
#[derive(Clone)]
pub struct Client {
    // Holds at most a request and its cancellation per call, so the callers bound it.
    outgoing: mpsc::UnboundedSender<Line>,
    calls: Arc<Mutex<Calls>>,
}

#[derive(Default)]
struct Calls {
    last_id: u64,
    open: HashMap<u64, mpsc::Sender<Reply>>,
    closed: bool,
}

enum Reply {
    Item(Option<Box<RawValue>>),
    Done(Result<Option<Box<RawValue>>>),
}

impl Client {
    pub fn new(
        reader: impl AsyncRead + Unpin + Send + 'static,
        mut writer: impl AsyncWrite + Unpin + Send + 'static,
    ) -> Self {
        let (outgoing, mut lines) = mpsc::unbounded_channel::<Line>();
        let calls = Arc::<Mutex<Calls>>::default();
        let client = Self { outgoing, calls: calls.clone() };
        tokio::spawn(async move {
            let write = async {
                while let Some(line) = lines.recv().await {
                    // What the other side said before it hung up is still to be read.
                    let _ = writer.write_all(&line).await;
                }
            };
            tokio::select! {
                () = write => {}
                () = route_replies(Frames::new(reader), &calls) => {}
            }
            *calls.lock().unwrap() = Calls { closed: true, ..Calls::default() };
        });
        client
    }

    pub async fn call<M: Method>(&self, params: M) -> Result<M::Result> {
        self.stream(params, drop).await
    }

    pub async fn stream<M: Method>(&self, params: M, mut on_item: impl FnMut(M::Item)) -> Result<M::Result> {
        let (sender, mut replies) = mpsc::channel(ITEMS_AHEAD);
        let open = self.open(sender)?;
        let _ = self.outgoing.send(frame::request(open.id, M::NAME, &params)?);
        drop(params);
        loop {
            match replies.recv().await.ok_or_else(Failure::disconnected)? {
                Reply::Item(item) => on_item(frame::decode(item.as_deref())?),
                Reply::Done(result) => return frame::decode(result?.as_deref()),
            }
        }
    }

    /// Resolves when the other side has gone.
    pub async fn closed(&self) {
        self.outgoing.closed().await;
    }

    fn open(&self, replies: mpsc::Sender<Reply>) -> Result<Open<'_>> {
        let mut calls = self.calls.lock().unwrap();
        if calls.closed {
            return Err(Failure::disconnected());
        }
        calls.last_id += 1;
        let id = calls.last_id;
        calls.open.insert(id, replies);
        Ok(Open { client: self, id })
    }
}

struct Open<'a> {
    client: &'a Client,
    id: u64,
}

impl Drop for Open<'_> {
    fn drop(&mut self) {
        if self.client.calls.lock().unwrap().open.remove(&self.id).is_some() {
            let _ = self
                .client
                .outgoing
                .send(frame::notification(CANCEL, &About::<()> { id: self.id.into(), value: None }));
        }
    }
}

/// Ends at a frame that cannot be read, since the request that it answers would otherwise wait for ever.
async fn route_replies(mut frames: Frames<impl AsyncRead + Unpin>, calls: &Mutex<Calls>) {
    while let Some(Ok(frame)) = frames.next().await {
        let (caller, reply) = match frame.method.as_deref() {
            Some(ITEM) => {
                let Ok(About { id, value }) = frame::decode(frame.params.as_deref()) else { return };
                (id.as_u64().and_then(|id| calls.lock().unwrap().open.get(&id).cloned()), Reply::Item(value))
            }
            Some(_) => continue,
            None => {
                let result = frame.error.map_or(Ok(frame.result), |error| Err(error.into()));
                (frame.id.as_u64().and_then(|id| calls.lock().unwrap().open.remove(&id)), Reply::Done(result))
            }
        };
        if let Some(caller) = caller {
            let _ = caller.send(reply).await;
        }
    }
}
