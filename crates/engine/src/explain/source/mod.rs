//! The turns that explanations come from. Reading one wakes no session and writes nothing.

pub mod filter;
mod material;
mod selection;

use sotto_protocol::explain::{LessonSource, ReadTurnSpans, TurnSpan, TurnSpans};
use sotto_protocol::host::Event;
use sotto_protocol::reading::ReadStretch;
use sotto_protocol::session::SessionId;
use sotto_protocol::transcript::EntryId;
use sotto_protocol::transcript::id_at;
use sotto_protocol::{Failure, Result};

pub use self::material::{Material, Turn, clip, summarise};
use self::selection::Found;
use super::{failures, strings};
use crate::{Engine, compute};

/// Events read at once when looking for a selection.
const SCANNED_EVENTS: u64 = 1_000;

pub struct Log<'a> {
    engine: &'a Engine,
    session: SessionId,
    folder: Option<String>,
    turns: Vec<TurnSpan>,
}

impl<'a> Log<'a> {
    pub async fn open(engine: &'a Engine, session: SessionId) -> Result<Self> {
        let TurnSpans { folder, turns } =
            engine.host.call(ReadTurnSpans { session: session.clone() }).await.map_err(gone)?;
        Ok(Self { engine, session, folder, turns })
    }

    pub fn finished(&self, turn: u32) -> Result<&TurnSpan> {
        let is_it =
            |span: &&TurnSpan| span.turn == turn && matches!(span.reason.as_deref(), Some("completed" | "max-tokens"));
        self.turns.iter().rfind(is_it).ok_or_else(|| failures::source_unavailable(strings::turn_unavailable(turn)))
    }

    pub fn holding(&self, entry: EntryId) -> Option<&TurnSpan> {
        self.turns.iter().rfind(|span| (id_at(span.start)..id_at(span.end)).contains(&entry))
    }

    /// The last turn before an event that completed with a reply.
    pub fn eligible_before(&self, seq: u64) -> Option<&TurnSpan> {
        let is_eligible = |span: &&TurnSpan| span.reason.as_deref() == Some("completed") && span.reply.is_some();
        self.turns.iter().rfind(|span| span.end <= seq && is_eligible(span))
    }

    /// The newest message that holds `text`, and the turn that goes with it.
    pub async fn find(&self, text: &str) -> Result<Option<(u64, Option<&TurnSpan>)>> {
        let (wanted, mut edge) = (selection::visible(text), u64::from(u32::MAX));
        while edge > 0 && !wanted.is_empty() {
            let (events, start) = self.events(edge, SCANNED_EVENTS, 0).await?;
            let wanted = wanted.clone();
            if let Some(Found { seq, by_agent }) = compute(move || selection::newest(&events, &wanted)).await? {
                return Ok(Some((seq, if by_agent { self.holding(id_at(seq)) } else { self.eligible_before(seq) })));
            }
            edge = start;
        }
        Ok(None)
    }

    /// The message is the turn's last reply, unless another is given.
    pub fn source(&self, span: Option<&TurnSpan>, message: Option<u64>) -> LessonSource {
        let seq = message.or(span.map(|span| span.reply.unwrap_or(span.end - 1)));
        at(Some(self.session.clone()), span.map_or(0, |span| span.turn), seq)
    }

    /// Hands the turn to `digest` off the engine's thread.
    pub async fn read<T: Send + 'static>(
        &self,
        span: &TurnSpan,
        digest: impl FnOnce(Turn) -> T + Send + 'static,
    ) -> Result<T> {
        let (mut events, _) = self.events(span.start, 0, span.end - span.start).await?;
        events.retain(|event| (span.start..span.end).contains(&event.seq));
        let folder = self.folder.clone();
        compute(move || digest(Turn::of(&events, folder.as_deref()))).await
    }

    async fn events(&self, seq: u64, before: u64, after: u64) -> Result<(Vec<Event>, u64)> {
        let (request, mut events) = (ReadStretch { session: self.session.clone(), seq, before, after }, Vec::new());
        let stretch = self.engine.host.stream(request, |event| events.push(event)).await.map_err(gone)?;
        Ok((events, stretch.start))
    }
}

pub fn at(session: Option<SessionId>, turn: u32, seq: Option<u64>) -> LessonSource {
    LessonSource { session, turn, seq, entry: seq.map(id_at) }
}

pub fn gone(failure: Failure) -> Failure {
    if failure.code == "session/not-found" { failures::source_unavailable(strings::source_deleted()) } else { failure }
}
