//! Keeps the document filled: pages as the view nears an edge, and live changes while it holds the session's end.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use sotto_protocol::Method;
use sotto_protocol::reading::{END, ReadPage, ReplyPiece, TailEntries, TranscriptPage};
use sotto_protocol::session::Update;
use sotto_protocol::transcript::{Body, EntryId};
use tokio_util::task::AbortOnDropHandle;

use super::Overlay;
use super::document::Place;
use crate::app::App;

/// Dropping it cancels the request and voids whatever of its answer is already in the mailbox.
pub struct Pending {
    _task: AbortOnDropHandle<()>,
    _wanted: Arc<()>,
}

/// `on_item` runs as each item arrives, and says what it changes in the document.
pub fn request<M: Method>(
    app: &mut App,
    params: M,
    mut on_item: impl FnMut(M::Item) -> Vec<Update> + Send + 'static,
    then: impl FnOnce(&mut App, M::Result) + Send + 'static,
) -> Pending {
    let wanted = Arc::new(());
    let (for_items, for_end, mailbox) = (Arc::downgrade(&wanted), Arc::downgrade(&wanted), app.mailbox.clone());
    let post_item = move |item| {
        let (wanted, updates) = (for_items.clone(), on_item(item));
        mailbox.post(move |app| {
            if let Some(overlay) = app.overlay.as_mut().filter(|_| wanted.strong_count() > 0) {
                updates.into_iter().for_each(|update| overlay.document.update(update));
            }
        });
    };
    let task = app.stream(params, post_item, move |app, outcome| {
        let Some(overlay) = app.overlay.as_mut().filter(|_| for_end.strong_count() > 0) else { return };
        match outcome {
            Ok(result) => then(app, result),
            Err(failure) => {
                (overlay.loading, overlay.tail, overlay.search.finding) = (None, None, None);
                overlay.failure = Some(failure.message);
            }
        }
    });
    Pending { _task: AbortOnDropHandle::new(task), _wanted: wanted }
}

/// Starts over at the last entry that is not after `to`, or else at the first. The old view stays until that is read.
pub fn jump(app: &mut App, to: EntryId, then: impl FnOnce(&mut App) + Send + 'static) {
    read(app, to, to > 0, move |app, page| {
        let Some(overlay) = &mut app.overlay else { return };
        if page.entries.is_empty() && page.newer {
            return jump(app, 0, then);
        }
        let document = &mut overlay.document;
        document.clear();
        (document.older, document.newer, overlay.tail) = (page.older, page.newer, None);
        page.entries.into_iter().for_each(|entry| document.insert(entry));
        document.following = to == END;
        if let Some(id) = document.beside(to.saturating_add(1), true).filter(|_| to != END) {
            (document.top, document.selected) = (Place::start_of(id), Some(id));
        }
        then(app);
    });
}

/// Called after each frame.
pub fn fill(app: &mut App) {
    let Some(overlay) = app.overlay.as_mut().filter(|overlay| overlay.loading.is_none() && overlay.failure.is_none())
    else {
        return;
    };
    let document = &mut overlay.document;
    document.drop_far_messages();
    let (first, last) = (document.messages.keys().next().copied(), document.messages.keys().next_back().copied());
    let after_last = last.map_or(0, |id| id + 1);
    if document.newer {
        overlay.tail = None;
    }
    if document.wants(false) {
        extend(app, after_last, false);
    } else if document.wants(true) {
        extend(app, first.map_or(END, |id| id.saturating_sub(1)), true);
    } else if !document.newer && overlay.tail.is_none() {
        let unfinished = document.messages.values().find(|message| !message.entry.done);
        let from = unfinished.map_or(after_last, |message| message.entry.id);
        let params = TailEntries { session: overlay.session.clone(), parent: overlay.parent.clone(), from };
        let tail = request(app, params, |updates| updates, |_, ()| {});
        if let Some(overlay) = &mut app.overlay {
            overlay.tail = Some(tail);
        }
    }
}

fn extend(app: &mut App, from: EntryId, backwards: bool) {
    read(app, from, backwards, move |app, page| {
        let Some(Overlay { document, .. }) = &mut app.overlay else { return };
        if backwards {
            document.older = page.older;
        } else {
            document.newer = page.newer;
        }
        page.entries.into_iter().for_each(|entry| document.insert(entry));
    });
}

fn read(app: &mut App, from: EntryId, backwards: bool, then: impl FnOnce(&mut App, TranscriptPage) + Send + 'static) {
    let Some(session) = app.overlay.as_ref().map(|overlay| overlay.session.clone()) else { return };
    // Long replies come in pieces. Waiting in the mailbox, those would take as much memory again.
    let replies = Arc::new(Mutex::new(HashMap::<EntryId, String>::new()));
    let arriving = replies.clone();
    let gather = move |ReplyPiece { id, text }| {
        *arriving.lock().unwrap().entry(id).or_default() += &text;
        Vec::new()
    };
    let arrived = move |app: &mut App, mut page: TranscriptPage| {
        if let Some(overlay) = &mut app.overlay {
            (overlay.loading, overlay.title) = (None, page.title.take());
        }
        for entry in &mut page.entries {
            if let Some(text) = replies.lock().unwrap().remove(&entry.id) {
                entry.body = Body::Reply(text);
            }
        }
        then(app, page);
    };
    let loading = request(app, ReadPage { session, from, backwards }, gather, arrived);
    if let Some(overlay) = &mut app.overlay {
        overlay.loading = Some(loading);
    }
}
