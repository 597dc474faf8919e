//! Any session's whole transcript, a page at a time. Nothing is kept between requests.

mod pages;

use std::time::Duration;

use sotto_protocol::host::Frame;
use sotto_protocol::reading::{
    END, ExportZip, FindEntry, Needle, ReadAllEntries, ReadLastReply, ReadPage, ReplyPiece, TailEntries, TailEvents,
    TranscriptPage,
};
use sotto_protocol::rpc::{Items, Router};
use sotto_protocol::session::Update;
use sotto_protocol::transcript::{Body, Entry, EntryId};
use sotto_protocol::{Failure, Result};
use tokio::sync::watch;

use self::pages::Pages;
use super::transcript::{Cursor, Transcript, seq_of};
use crate::caller::{Caller, relay};

/// Events read at once for a page to show, and when going through the whole session.
const SHOWN_EVENTS: u64 = 200;
const SCANNED_EVENTS: u64 = 2_000;
/// What is sent at once ends with the entry that takes it past this.
const BATCH_BYTES: usize = 512 << 10;
const PIECE_BYTES: usize = 64 << 10;
/// A reader lays out the end of a running reply again for each batch.
const TAIL_PACE: Duration = Duration::from_millis(40);

pub fn routes(router: &mut Router<Caller>) {
    router.on_stream(page).on(find).on(last_reply).on(relay::<ExportZip>).on_stream(all).on_stream(tail);
}

async fn page(
    caller: Caller,
    ReadPage { session, from, backwards }: ReadPage,
    pieces: Items<ReplyPiece>,
) -> Result<TranscriptPage> {
    let mut pages = Pages::new(&caller.engine.host, &session, from, backwards, SHOWN_EVENTS);
    let mut rest = pages.next().await?.unwrap_or_default().into_iter();
    let mut entries = batch(&mut rest);
    let (ahead, behind) = (rest.len() > 0 || pages.has_ahead, pages.has_behind);
    if backwards {
        entries.reverse();
    }
    for Entry { id, body, .. } in &mut entries {
        if let Body::Reply(text) = body
            && text.len() > PIECE_BYTES
        {
            let whole = std::mem::take(text);
            let mut rest = whole.as_str();
            while !rest.is_empty() {
                let (piece, after) = rest.split_at(rest.floor_char_boundary(PIECE_BYTES));
                pieces.send(ReplyPiece { id: *id, text: piece.to_owned() }).await;
                rest = after;
            }
        }
    }
    let (older, newer) = if backwards { (ahead, behind) } else { (behind, ahead) };
    Ok(TranscriptPage { title: pages.title, entries, older, newer })
}

async fn all(caller: Caller, ReadAllEntries { session }: ReadAllEntries, items: Items<Vec<Entry>>) -> Result<()> {
    let mut pages = Pages::new(&caller.engine.host, &session, 0, false, SCANNED_EVENTS);
    while let Some(entries) = pages.next().await? {
        let mut rest = entries.into_iter();
        while rest.len() > 0 {
            items.send(batch(&mut rest)).await;
        }
    }
    Ok(())
}

async fn find(caller: Caller, FindEntry { session, query, from, backwards }: FindEntry) -> Result<Option<EntryId>> {
    let needle = Needle::new(&query);
    let (first, last) = if backwards { (END, 0) } else { (0, END) };
    for (start, stop) in [(from, last), (first, from)] {
        let mut pages = Pages::new(&caller.engine.host, &session, start, backwards, SCANNED_EVENTS);
        while let Some(entries) = pages.next().await? {
            let is_past = entries.last().is_some_and(|entry| (entry.id < stop) == backwards);
            let needle = needle.clone();
            let search = move || entries.iter().find(|entry| needle.is_in_entry(entry)).map(|entry| entry.id);
            match crate::compute(search).await? {
                None if is_past => break,
                None => {}
                found => return Ok(found),
            }
        }
    }
    Ok(None)
}

async fn last_reply(caller: Caller, ReadLastReply { session }: ReadLastReply) -> Result<Option<String>> {
    let mut pages = Pages::new(&caller.engine.host, &session, END, true, SHOWN_EVENTS);
    while let Some(entries) = pages.next().await? {
        for entry in entries {
            match entry.body {
                Body::Reply(text) if !text.trim().is_empty() => return Ok(Some(text)),
                _ => {}
            }
        }
    }
    Ok(None)
}

async fn tail(
    caller: Caller,
    TailEntries { session, parent, from }: TailEntries,
    items: Items<Vec<Update>>,
) -> Result<()> {
    let (publish, mut transcript) = watch::channel(Transcript::default());
    let fold = |frame| match frame {
        Frame::Event(event) => publish.send_modify(|transcript| transcript.event(&event)),
        Frame::Text(piece) => publish.send_modify(|transcript| transcript.reply(&piece)),
        Frame::Reasoning(piece) => publish.send_modify(|transcript| transcript.reasoning(&piece)),
        _ => {}
    };
    let forward = async {
        let mut cursor = Cursor::default();
        while transcript.changed().await.is_ok() {
            let mut updates = cursor.advance(&transcript.borrow_and_update());
            updates.retain(|update| !matches!(update, Update::Entry(entry) if entry.done && entry.id < from));
            if !updates.is_empty() {
                items.send(updates).await;
                tokio::time::sleep(TAIL_PACE).await;
            }
        }
    };
    tokio::select! {
        end = caller.engine.host.stream(TailEvents { session, parent, seq: seq_of(from) }, fold) => end?,
        () = forward => {}
    }
    Err(Failure::disconnected())
}

fn batch(entries: &mut impl Iterator<Item = Entry>) -> Vec<Entry> {
    let (mut batch, mut bytes) = (Vec::new(), 0);
    while bytes < BATCH_BYTES
        && let Some(entry) = entries.next()
    {
        bytes += entry.body.weight();
        batch.push(entry);
    }
    batch
}
