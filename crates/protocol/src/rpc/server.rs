//! The answering side of a connection.

use std::collections::HashMap;
use std::marker::PhantomData;
use std::pin::Pin;

use serde_json::Value;
use serde_json::value::RawValue;
use tokio::io::{AsyncRead, AsyncWrite, AsyncWriteExt};
use tokio::sync::mpsc;
use tokio::task::{AbortHandle, Id, JoinSet};

use super::frame::{self, About, CANCEL, Frame, Frames, ITEM, Line, UNKNOWN_METHOD};
use crate::{Category, Failure, Method, Result, strings};

pub const MAX_OPEN_REQUESTS: usize = 256;
const FRAMES_AHEAD: usize = 8;

type Work = Pin<Box<dyn Future<Output = Result<Line>> + Send>>;
type Handler<S> = Box<dyn Fn(S, Option<&RawValue>, Value, mpsc::Sender<Line>) -> Result<Work> + Send + Sync>;

/// Handlers by method. Each request runs as its own task, which is dropped if it is cancelled or its client goes.
pub struct Router<S>(HashMap<&'static str, Handler<S>>);

impl<S> Default for Router<S> {
    fn default() -> Self {
        Self(HashMap::new())
    }
}

impl<S: Clone> Router<S> {
    pub fn on<M: Method, F>(&mut self, handler: impl Fn(S, M) -> F + Send + Sync + 'static) -> &mut Self
    where
        F: Future<Output = Result<M::Result>> + Send + 'static,
    {
        self.on_stream(move |state, params, _| handler(state, params))
    }

    pub fn on_stream<M: Method, F>(
        &mut self,
        handler: impl Fn(S, M, Items<M::Item>) -> F + Send + Sync + 'static,
    ) -> &mut Self
    where
        F: Future<Output = Result<M::Result>> + Send + 'static,
    {
        let erased: Handler<S> = Box::new(move |state, params, id, outgoing| {
            let work = handler(state, frame::decode(params)?, Items { id: id.clone(), outgoing, item: PhantomData });
            Ok(Box::pin(async move { frame::result(&id, &work.await?) }))
        });
        self.0.insert(M::NAME, erased);
        self
    }

    /// Asks `admit` before each request, and keeps what it gives for as long as that request is open.
    pub fn guarded<G: Send + 'static>(self, admit: fn(&S, &'static str) -> Result<G>) -> Self
    where
        S: 'static,
    {
        let guard = |(name, handler): (&'static str, Handler<S>)| {
            let guarded: Handler<S> = Box::new(move |state, params, id, outgoing| {
                let (open, work) = (admit(&state, name)?, handler(state, params, id, outgoing)?);
                Ok(Box::pin(async move {
                    let _open = open;
                    work.await
                }))
            });
            (name, guarded)
        };
        Self(self.0.into_iter().map(guard).collect())
    }

    /// Answers one client until it goes.
    pub async fn serve(&self, state: S, reader: impl AsyncRead + Unpin, mut writer: impl AsyncWrite + Unpin) {
        let (outgoing, mut lines) = mpsc::channel::<Line>(FRAMES_AHEAD);
        let write = async move {
            while let Some(line) = lines.recv().await {
                if writer.write_all(&line).await.is_err() {
                    break;
                }
            }
        };
        tokio::join!(self.dispatch(state, Frames::new(reader), outgoing), write);
    }

    async fn dispatch(&self, state: S, mut frames: Frames<impl AsyncRead + Unpin>, outgoing: mpsc::Sender<Line>) {
        let mut tasks = JoinSet::new();
        let mut open: HashMap<Id, (Value, AbortHandle)> = HashMap::new();
        loop {
            let (id, outcome) = tokio::select! {
                Some(ended) = tasks.join_next_with_id() => {
                    let (task, outcome) = ended.unwrap_or_else(|error| (error.id(), Err(task_failure(&error))));
                    (open.remove(&task).expect("every task is listed").0, outcome)
                }
                frame = frames.next() => match frame {
                    None => return,
                    Some(Err(failure)) => (Value::Null, Err(failure)),
                    Some(Ok(Frame { id: Value::Null, method, params, .. })) => {
                        if let (Some(CANCEL), Ok(About::<()> { id, .. })) = (method.as_deref(), frame::decode(params.as_deref())) {
                            open.values().filter(|(open, _)| *open == id).for_each(|(_, task)| task.abort());
                        }
                        continue;
                    }
                    Some(Ok(frame)) => match self.start(&state, &frame, open.len(), &outgoing) {
                        Ok(work) => {
                            let task = tasks.spawn(work);
                            open.insert(task.id(), (frame.id, task));
                            continue;
                        }
                        Err(failure) => (frame.id, Err(failure)),
                    },
                },
            };
            if outgoing.send(outcome.unwrap_or_else(|failure| frame::error(&id, failure))).await.is_err() {
                return;
            }
        }
    }

    fn start(&self, state: &S, request: &Frame, open: usize, outgoing: &mpsc::Sender<Line>) -> Result<Work> {
        if open >= MAX_OPEN_REQUESTS {
            return Err(Failure::new(Category::Limit, "TOO_MANY_REQUESTS", strings::too_many_requests(open)));
        }
        let name = request.method.as_deref().unwrap_or_default();
        let unknown = || Failure::new(Category::Unavailable, UNKNOWN_METHOD, strings::unknown_method(name));
        let handler = self.0.get(name).ok_or_else(unknown)?;
        handler(state.clone(), request.params.as_deref(), request.id.clone(), outgoing.clone())
    }
}

/// Answers a connection's first request with `failure` and ends it.
pub async fn refuse(reader: impl AsyncRead + Unpin, mut writer: impl AsyncWrite + Unpin, failure: Failure) {
    if let Some(Ok(request)) = Frames::new(reader).next().await {
        let _ = writer.write_all(&frame::error(&request.id, failure)).await;
    }
}

/// Where a handler streams its items.
pub struct Items<T> {
    id: Value,
    outgoing: mpsc::Sender<Line>,
    item: PhantomData<fn(T)>,
}

impl<T: serde::Serialize> Items<T> {
    /// Waits while the client is behind, so hold nothing that others need.
    pub async fn send(&self, item: T) {
        let line = frame::notification(ITEM, &About { id: self.id.clone(), value: Some(item) });
        let _ = self.outgoing.send(line).await;
    }
}

fn task_failure(error: &tokio::task::JoinError) -> Failure {
    if error.is_panic() { Failure::internal() } else { Failure::cancelled() }
}
