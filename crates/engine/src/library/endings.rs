//! The end of each long session as it was last seen. It shows at once, while the host reads the whole log.

use std::sync::Arc;

use rusqlite::Connection;
use sotto_protocol::session::SessionId;
use sotto_protocol::transcript::{Body, Ending, Entry, seq_of};

use super::{index, rows};
use crate::Engine;

const MAX_SESSIONS: u32 = 200;
const MAX_BYTES: usize = 256 << 10;
/// The host opens a session with 40 messages or more, which are more events than this. An ending that is further
/// behind what the index knows would not join up with them.
const MAX_EVENTS_BEHIND: u64 = 80;

pub async fn read(engine: &Engine, session: &SessionId) -> Option<Vec<Entry>> {
    let session = session.clone();
    let read = index(engine).run(move |database| {
        let Some(stored) = rows::ending(database, &session)? else { return Ok(None) };
        let newest = rows::last_said(database, &session, |_| true)?.map_or(0, |(seq, _)| seq.into());
        let is_recent = |last: &Entry| seq_of(last.id) + MAX_EVENTS_BEHIND >= newest;
        Ok(serde_json::from_str(&stored).ok().filter(|entries: &Vec<Entry>| entries.last().is_some_and(is_recent)))
    });
    read.await.ok()?
}

/// Replaces a session's ending with what can be kept of its `recent` entries. It is a cache, so no failure matters.
pub fn keep(engine: &Arc<Engine>, session: &SessionId, recent: &[Entry]) {
    let (engine, session, ending) = (engine.clone(), session.clone(), settled(recent).map(<[Entry]>::to_vec));
    tokio::spawn(async move {
        let index = index(&engine);
        let ending = ending.filter(|_| index.with_text);
        let write = move |database: &mut Connection| match ending.and_then(|it| serde_json::to_string(&it).ok()) {
            Some(entries) => rows::save_ending(database, &session, &entries, MAX_SESSIONS),
            None => rows::forget_ending(database, &session),
        };
        index.run(write).await
    });
}

/// Those that are known to be on disk, and will be the same when it is read again. None if they are too large.
fn settled(recent: &[Entry]) -> Option<&[Entry]> {
    let finished = &recent[..recent.iter().take_while(|entry| entry.done).count()];
    let end = finished.iter().rposition(|entry| matches!(entry.body, Body::TurnEnd(Ending::Completed)))?;
    let settled = &finished[..=end];
    (settled.iter().map(|entry| entry.body.weight()).sum::<usize>() <= MAX_BYTES).then_some(settled)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_ending_stops_at_the_last_turn_that_is_whole_and_saved() {
        let reply = |bytes, done| Entry { id: 0, done, body: Body::Reply("x".repeat(bytes)) };
        let end = |ending| Entry { id: 0, done: true, body: Body::TurnEnd(ending) };
        let kept = |entries: &[Entry]| settled(entries).map(<[Entry]>::len);
        assert_eq!(kept(&[reply(1, true), end(Ending::Completed), reply(1, true), end(Ending::Crashed)]), Some(2));
        assert_eq!(kept(&[end(Ending::Completed), reply(1, false), end(Ending::Completed)]), Some(1));
        assert_eq!(kept(&[reply(1, true)]), None);
        assert_eq!([0, 1].map(|more| kept(&[reply(MAX_BYTES + more, true), end(Ending::Completed)])), [Some(2), None]);
    }
}
