//! Prints entries in order, each exactly once, and keeps nothing of what it has printed.

use std::collections::VecDeque;

use sotto_protocol::session::Update;
use sotto_protocol::transcript::{Body, Ending, Entry, EntryId};
use sotto_term::Line;
use sotto_term::markdown::Stream;

use super::{Rendered, entries};
use crate::style::{self, THEME, Tone};
use crate::{plain, strings};

/// A reply is rendered this many bytes at a time, so that one frame stays small.
const BITE: usize = 4096;

pub struct Printer {
    width: usize,
    tail_rows: usize,
    /// Not printed yet, or not wholly. A reply here holds only the text that the stream has not had.
    queue: VecDeque<Entry>,
    streaming: Option<Streaming>,
    /// The highest id printed.
    printed: Option<EntryId>,
    /// The end of a turn that was printed last.
    last_end: Option<EntryId>,
    next: Rendered,
}

/// The reply at the front of the queue.
struct Streaming {
    id: EntryId,
    markdown: Reply,
    /// Bytes of the reply given to `markdown`: in all, and of the text now in the queue.
    consumed: usize,
    offset: usize,
    has_printed: bool,
}

enum Reply {
    Rendered(Box<Stream>),
    Source(plain::entries::Source),
}

impl Reply {
    fn new(width: usize) -> Self {
        if plain::is_on() {
            Self::Source(Default::default())
        } else {
            Self::Rendered(Box::new(Stream::new(width, &THEME)))
        }
    }

    fn push(&mut self, piece: &str) -> Vec<Line> {
        match self {
            Self::Rendered(stream) => stream.push(piece),
            Self::Source(source) => source.push(piece),
        }
    }

    fn finish(self) -> Vec<Line> {
        match self {
            Self::Rendered(stream) => stream.finish(),
            Self::Source(source) => source.finish(),
        }
    }
}

impl Printer {
    pub fn new((width, tail_rows): (usize, usize)) -> Self {
        let (queue, next) = (VecDeque::new(), Rendered::default());
        Self { width, tail_rows, queue, streaming: None, printed: None, last_end: None, next }
    }

    pub fn fit(&mut self, size: (usize, usize)) {
        (self.width, self.tail_rows) = size;
        if let Some(Streaming { markdown: Reply::Rendered(stream), .. }) = &mut self.streaming {
            stream.set_width(self.width);
        }
    }

    /// Takes a batch that may repeat what was printed before the connection was lost.
    pub fn catch_up(&mut self, mut updates: Vec<Update>) {
        let streaming = self.streaming.as_ref().map(|streaming| streaming.id);
        let id = |update: &Update| if let Update::Entry(entry) = update { Some(entry.id) } else { None };
        let (newest, survived) =
            (updates.iter().filter_map(id).max(), updates.iter().any(|update| id(update) == streaming));
        self.queue.clear();
        match &mut self.streaming {
            Some(streaming) if survived => streaming.offset = streaming.consumed,
            // The host died with it, so it ends where it was cut.
            _ => self.finish_reply(),
        }
        updates.retain(|update| match update {
            Update::Truncated => self.printed.is_none() && streaming.is_none(),
            // It may be numbered below what was printed, if the host died before that was on disk.
            Update::Entry(Entry { id, body: Body::TurnEnd(Ending::Crashed), .. }) if Some(*id) == newest => {
                newest != self.last_end
            }
            Update::Entry(entry) => Some(entry.id) > self.printed || Some(entry.id) == streaming,
            _ => true,
        });
        if let Some(first) = updates.iter().position(|update| streaming.is_some() && id(update) == streaming) {
            updates[..=first].rotate_right(1);
        }
        // A host that died may give out again the numbers of events that never reached its disk.
        self.printed = self.printed.min(newest);
        self.update(updates);
    }

    pub fn update(&mut self, updates: Vec<Update>) {
        for update in updates {
            match update {
                Update::Status(status) => self.next.status = Some(*status),
                Update::Truncated => {
                    // What follows does not continue what was printed, and may be numbered below it.
                    self.printed = None;
                    self.print(style::message(Tone::Info, strings::earlier_hidden().as_str(), self.width))
                }
                Update::Entry(entry) => {
                    match self.queue.iter_mut().rfind(|queued| !queued.done && queued.id == entry.id) {
                        Some(queued) => *queued = entry,
                        None => self.queue.push_back(entry),
                    }
                }
                Update::Append { id, text, done } => {
                    if let Some(entry) = self.queue.iter_mut().rfind(|queued| queued.id == id) {
                        entry.done = done;
                        if let Body::Reply(all) | Body::Reasoning(all) = &mut entry.body {
                            all.push_str(&text);
                        }
                    }
                }
            }
        }
    }

    /// About `max_lines` final lines at most, and whether more are ready.
    pub fn frame(&mut self, max_lines: usize) -> (Rendered, bool) {
        while self.next.history.len() < max_lines && self.advance() {}
        let more = self.next.history.len() >= max_lines;
        // The status goes with the last part, so that "done" never shows before the reply does.
        let status = self.next.status.take_if(|_| more);
        let tail = if more { Vec::new() } else { self.tail() };
        let frame = std::mem::replace(&mut self.next, Rendered { status, ..Rendered::default() });
        (Rendered { tail, ..frame }, more)
    }

    fn advance(&mut self) -> bool {
        let Some(entry) = self.queue.front_mut() else { return false };
        if let Body::Reply(text) = &mut entry.body {
            let (id, width) = (entry.id, self.width);
            let start = || Streaming { id, markdown: Reply::new(width), consumed: 0, offset: 0, has_printed: false };
            let streaming = self.streaming.get_or_insert_with(start);
            let rest = text.get(streaming.offset..).unwrap_or_default();
            if !rest.is_empty() {
                let bite = &rest[..rest.ceil_char_boundary(BITE)];
                (streaming.offset, streaming.consumed) =
                    (streaming.offset + bite.len(), streaming.consumed + bite.len());
                let lines = streaming.markdown.push(bite);
                add_lines(&mut self.next.history, &mut streaming.has_printed, lines);
                return true;
            }
            (*text, streaming.offset) = (String::new(), 0);
        }
        let Some(entry) = self.queue.pop_front_if(|entry| entry.done) else { return false };
        self.finish_reply();
        self.printed = self.printed.max(Some(entry.id));
        self.print(match plain::is_on() {
            true => plain::entries::finished(&entry.body),
            false => entries::finished(&entry.body, self.width),
        });
        match entry.body {
            Body::Prompt { request_id, .. } => self.next.prompts.extend(request_id),
            Body::TurnEnd(ending) => (self.next.turn_ended, self.last_end) = (Some(ending), Some(entry.id)),
            _ => {}
        }
        true
    }

    fn finish_reply(&mut self) {
        if let Some(Streaming { markdown, mut has_printed, .. }) = self.streaming.take() {
            add_lines(&mut self.next.history, &mut has_printed, markdown.finish());
        }
    }

    fn print(&mut self, lines: Vec<Line>) {
        add_lines(&mut self.next.history, &mut false, lines);
    }

    fn tail(&self) -> Vec<Line> {
        let mut rows = Vec::new();
        if let Some(Streaming { markdown: Reply::Rendered(markdown), has_printed, .. }) = &self.streaming {
            add_lines(&mut rows, &mut has_printed.clone(), markdown.tail(self.tail_rows));
        }
        for entry in self.queue.iter().skip(self.queue.len().saturating_sub(self.tail_rows)) {
            add_lines(&mut rows, &mut false, entries::pending(entry, self.width));
        }
        rows.split_off(rows.len().saturating_sub(self.tail_rows))
    }
}

/// Adds lines of one entry. A blank line goes before its first.
fn add_lines(to: &mut Vec<Line>, started: &mut bool, lines: Vec<Line>) {
    if !lines.is_empty() && !std::mem::replace(started, true) {
        to.push(Line::default());
    }
    to.extend(lines);
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn entry(id: EntryId, done: bool, body: Body) -> Update {
        Update::Entry(Entry { id, done, body })
    }

    fn prompt() -> Update {
        entry(4, true, Body::Prompt { text: "go".into(), attachments: vec![], request_id: None })
    }

    fn drain(printer: &mut Printer, max_lines: usize) -> Vec<String> {
        let mut lines = Vec::new();
        loop {
            let (frame, more) = printer.frame(max_lines);
            lines.extend(frame.history.iter().map(Line::text));
            if !more {
                return lines;
            }
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn reconnecting_at_any_point_prints_the_same_lines(
            pieces in prop::collection::vec(("(ab |缓存|\\*\\*|\n|\n\n|- |\\|){0,6}", any::<bool>()), 1..12),
            max_lines in 1..9_usize,
        ) {
            let whole: String = pieces.iter().map(|(piece, _)| piece.as_str()).collect();
            let mut once = Printer::new((30, 5));
            once.catch_up(vec![prompt(), entry(6, true, Body::Reply(whole))]);

            let (mut printer, mut sent) = (Printer::new((30, 5)), String::new());
            printer.catch_up(vec![prompt(), entry(6, false, Body::Reply(String::new()))]);
            let mut lines = drain(&mut printer, max_lines);
            for (piece, reconnect) in pieces {
                sent += &piece;
                if reconnect {
                    printer.catch_up(vec![prompt(), entry(6, false, Body::Reply(sent.clone()))]);
                } else {
                    printer.update(vec![Update::Append { id: 6, text: piece, done: false }]);
                }
                lines.extend(drain(&mut printer, max_lines));
            }
            printer.update(vec![Update::Append { id: 6, text: String::new(), done: true }]);
            lines.extend(drain(&mut printer, max_lines));
            prop_assert_eq!(lines, drain(&mut once, 1000));
        }
    }

    #[test]
    fn a_reply_lost_with_the_host_ends_where_it_was_cut() {
        let mut printer = Printer::new((80, 5));
        printer.catch_up(vec![prompt(), entry(6, false, Body::Reply("half a sente".into()))]);
        assert_eq!(drain(&mut printer, 100), ["", "❯ go"]);
        printer.catch_up(vec![prompt(), entry(12, true, Body::TurnEnd(Ending::Crashed))]);
        let lines = drain(&mut printer, 100);
        assert_eq!(lines[..2], ["", "half a sente"]);
        assert!(lines[3].contains("host stopped"), "{lines:?}");
    }

    #[test]
    fn a_crash_that_took_printed_entries_with_it_is_told_once() {
        let mut printer = Printer::new((80, 5));
        printer.catch_up(vec![prompt(), entry(14, true, Body::Reply("never written".into()))]);
        drain(&mut printer, 100);
        let told = [(); 2].map(|()| {
            printer.catch_up(vec![prompt(), entry(12, true, Body::TurnEnd(Ending::Crashed))]);
            drain(&mut printer, 100).concat().contains("host stopped")
        });
        assert_eq!(told, [true, false]);
    }
}
