//! Search: through the messages at hand first, then through the rest of the session in the engine.

use sotto_protocol::reading::{END, FindEntry, Needle};
use sotto_protocol::transcript::EntryId;
use sotto_term::composer::Composer;

use super::document::{Document, Place};
use super::loading::{self, Pending};
use super::{Overlay, matches, strings};
use crate::app::App;

#[derive(Default)]
pub struct Search {
    /// The query being typed.
    pub field: Option<Composer>,
    pub backwards: bool,
    pub needle: Option<Needle>,
    /// The row of the current match.
    pub hit: Option<Place>,
    pub finding: Option<Pending>,
}

/// Takes the typed query. An empty one repeats the last.
pub fn submit(app: &mut App) {
    let Some(Overlay { search, .. }) = &mut app.overlay else { return };
    let typed = search.field.take().map(|field| Needle::new(&field.text()));
    if let Some(needle) = typed.filter(|needle| !needle.as_str().is_empty()) {
        (search.needle, search.hit) = (Some(needle), None);
    }
    next(app, false);
}

pub fn next(app: &mut App, reverse: bool) {
    let Some(Overlay { search, document, session, .. }) = &mut app.overlay else { return };
    let (Some(needle), backwards) = (search.needle.clone(), search.backwards != reverse) else { return };
    let (Some(&top), Some(&bottom)) = (document.shown.first(), document.shown.last()) else { return };
    let current = search.hit.filter(|hit| (top..=bottom).contains(hit));
    let from = current.unwrap_or(if backwards { bottom } else { top });
    if let Some(hit) = nearest(document, &needle, from, current.is_none(), backwards) {
        return show(app, hit);
    }

    let mut ids = document.messages.keys();
    let edge = if backwards { ids.next().map(|id| id.saturating_sub(1)) } else { ids.next_back().map(|id| id + 1) };
    let params =
        FindEntry { session: session.clone(), query: needle.as_str().into(), from: edge.unwrap_or(0), backwards };
    let finding = loading::request(app, params, |()| Vec::new(), move |app, id| found(app, id, from, backwards));
    if let Some(overlay) = &mut app.overlay {
        overlay.search.finding = Some(finding);
    }
}

fn found(app: &mut App, id: Option<EntryId>, from: Place, backwards: bool) {
    let Some(Overlay { search, document, .. }) = &mut app.overlay else { return };
    search.finding = None;
    // A reply that is still being written is not in the log that the engine searches.
    let start = id.unwrap_or(if backwards { END } else { 0 });
    let land = move |app: &mut App| {
        let Some(Overlay { search: Search { needle: Some(needle), .. }, document, .. }) = &mut app.overlay else {
            return;
        };
        let edge = if backwards { Place { id: start, part: usize::MAX, row: 0 } } else { Place::start_of(start) };
        let Some(hit) = nearest(document, needle, edge, true, backwards).or(id.map(Place::start_of)) else {
            let why = strings::not_found(needle.as_str());
            return app.refuse(why);
        };
        show(app, hit);
        if hit == from || (hit > from) == backwards {
            app.inform(if backwards { strings::wrapped_to_end() } else { strings::wrapped_to_start() });
        }
    };
    match id.filter(|id| !document.messages.contains_key(id)) {
        Some(id) => loading::jump(app, id, land),
        None => land(app),
    }
}

fn show(app: &mut App, hit: Place) {
    if let Some(Overlay { search, document, .. }) = &mut app.overlay {
        (search.hit, search.finding) = (Some(hit), None);
        document.reveal(hit);
    }
}

/// The nearest row with a match among the messages at hand. Those that match are unfolded on the way.
fn nearest(document: &mut Document, needle: &Needle, from: Place, inclusive: bool, backwards: bool) -> Option<Place> {
    let is_ahead = |place: &Place| if *place == from { inclusive } else { (*place < from) == backwards };
    let mut next = Some(from.id);
    while let Some(id) = next {
        next = document.beside(id, backwards);
        if !document.messages.get(&id).is_some_and(|message| needle.is_in_entry(&message.entry)) {
            continue;
        }
        let was_folded = document.messages[&id].unfolded() == Some(false);
        document.set_unfolded(id, true);
        let count = document.messages[&id].parts();
        for part in (0..count).map(|index| if backwards { count - 1 - index } else { index }) {
            let is_behind = !was_folded && id == from.id && part != from.part && (part < from.part) != backwards;
            // The first part also holds the title, the command or the diff.
            if is_behind || part > 0 && !needle.is_in(document.messages[&id].text_of(part)) {
                continue;
            }
            let found = matches::find(document.rows(id, part), needle);
            let places = found.iter().map(|rows| Place { id, part, row: rows[0].0 });
            let mut ahead = places.filter(|place| was_folded || is_ahead(place));
            if let Some(hit) = if backwards { ahead.next_back() } else { ahead.next() } {
                return Some(hit);
            }
        }
    }
    None
}
