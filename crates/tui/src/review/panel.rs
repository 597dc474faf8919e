//! One review, live or saved, and what keys do to it.

use std::collections::BTreeSet;
use std::time::Duration;

use sotto_i18n::Text;
use sotto_protocol::review::{
    AnnotationIntent, KeptReview, ListReviews, MarkAnnotation, ResetIntents, Review, ReviewStatus, StartReview,
    StopReview, WhichReply,
};
use sotto_protocol::{Method, Result};
use sotto_term::Line;
use tokio::time::Instant;
use tokio_util::task::AbortOnDropHandle;

use super::evidence::Evidence;
use super::list::List;
use super::view::{self, Point};
use super::{fill, inbox, strings};
use crate::app::{App, Mailbox};
use crate::keymap::Input;
use crate::panels::{Item, Menu, Panel, Verb, verb};
use crate::style::{self, Tone};
use crate::{editing, plain, reading};

#[derive(Default)]
pub struct ReviewPanel {
    /// Unknown until the engine has taken the request.
    pub id: Option<String>,
    /// Why what is shown may be out of date.
    pub trouble: Option<Text>,
    pub evidence: Option<Evidence>,
    /// The page of the inbox that it was opened from.
    from: Option<ListReviews>,
    kept: Option<KeptReview>,
    list: List,
    ticked: BTreeSet<String>,
    /// While the review runs: its deadline, and what draws the time left again each second.
    clock: Option<(Instant, AbortOnDropHandle<()>)>,
}

impl ReviewPanel {
    pub fn open(self, app: &mut App) {
        app.panel = Some(Box::new(self));
    }

    pub fn reopen(app: &mut App, id: String, from: Option<ListReviews>) {
        Self { id: Some(id.clone()), from, ..Self::default() }.open(app);
        super::follow(app, id);
    }

    pub fn show(&mut self, kept: KeptReview, mailbox: &Mailbox) {
        // A new finding goes above the rest, and must not slip under a selection that the user has moved.
        let chosen = self.point().filter(|_| self.list.selected > 0).map(|point| point.id().to_owned());
        (self.kept, self.trouble) = (Some(kept), None);
        let points = self.review().map(view::points).unwrap_or_default();
        self.list.selected = points.iter().position(|point| Some(point.id()) == chosen.as_deref()).unwrap_or(0);

        let running = self.review().filter(|review| review.status == ReviewStatus::Running);
        self.clock = running.map(|review| {
            let mailbox = mailbox.clone();
            let ticks = tokio::spawn(async move {
                loop {
                    tokio::time::sleep(Duration::from_secs(1)).await;
                    mailbox.post(|_| {});
                }
            });
            let left = Duration::from_millis(review.limit_ms.saturating_sub(review.elapsed_ms));
            (Instant::now() + left, AbortOnDropHandle::new(ticks))
        });
    }

    fn review(&self) -> Option<&Review> {
        self.kept.as_ref()?.review.as_deref()
    }

    fn point(&self) -> Option<Point<'_>> {
        view::points(self.review()?).into_iter().nth(self.list.selected)
    }

    fn annotation(&self) -> Option<String> {
        self.point().and_then(|point| point.annotation()).map(|annotation| annotation.id.clone())
    }

    /// Each letter that does something now.
    fn letters(&self) -> Vec<(&'static str, Text)> {
        let Some(kept) = &self.kept else { return Vec::new() };
        let (running, on_note) = (self.clock.is_some(), self.annotation().is_some());
        let count = self.review().map_or(0, |review| review.annotations.len());
        let can_mark = on_note && !running && !kept.triage.fingerprint_mismatch;
        let letters = [
            (running, "s", strings::hint_stop()),
            (count > 0 && !running, "f", strings::hint_fill()),
            (can_mark, "x", strings::hint_reject()),
            (can_mark, "p", strings::hint_plan()),
            (kept.triage.fingerprint_mismatch && kept.review.is_some(), "z", strings::hint_reset()),
            (on_note && count > 1, "space", crate::strings::hint_tick()),
            (!running, "r", strings::hint_again()),
            (kept.review.is_some(), "o", strings::hint_reply()),
        ];
        letters.into_iter().filter(|(applies, ..)| *applies).map(|(_, key, label)| (key, label)).collect()
    }

    /// Does what one of [`Self::letters`] stands for, and says whether the panel stays open.
    fn press(&mut self, letter: &str, app: &mut App) -> bool {
        let Some(KeptReview { id, session, message_id, review, .. }) = self.kept.clone() else { return true };
        let from = self.from.clone();
        // The panel may be open under someone who has begun to type, so what costs anything is asked about first.
        let mut confirm = |question, yes: Text, then: Box<dyn FnOnce(&mut App)>| {
            let (id, from) = (id.clone(), from.clone());
            let no = Item::new(strings::go_back(), |app| Self::reopen(app, id, from));
            Menu::new(question, vec![Item::new(yes, then), no]).open(app);
            false
        };
        match letter {
            "s" => {
                let (id, from) = (id.clone(), from.clone());
                let stop = move |app: &mut App| {
                    app.ask(StopReview { id: id.clone() });
                    Self::reopen(app, id, from);
                };
                return confirm(strings::ask_stop(), strings::stop(), Box::new(stop));
            }
            "r" => {
                let request = StartReview { session, reply: WhichReply::Message(message_id), reuse: false };
                return confirm(strings::ask_again(), strings::again(), Box::new(|app| super::start(app, request)));
            }
            "f" => {
                fill::start(app, &session, id, self.to_fill());
                return false;
            }
            "o" => reading::open_session(app, session, None, review.map(|review| review.entry)),
            "x" => self.mark(app, AnnotationIntent::Rejected),
            "p" => self.mark(app, AnnotationIntent::Planned),
            "z" => change(app, id.clone(), ResetIntents { review: id }),
            _ => {
                if let Some(annotation) = self.annotation().filter(|annotation| !self.ticked.remove(annotation)) {
                    self.ticked.insert(annotation);
                }
            }
        }
        true
    }

    /// The ticked annotations, else all that are not rejected.
    fn to_fill(&self) -> Vec<String> {
        let Some((kept, review)) = self.kept.as_ref().zip(self.review()) else { return Vec::new() };
        let is_wanted = |id: &String| match self.ticked.is_empty() {
            true => kept.triage.intent(id) != AnnotationIntent::Rejected,
            false => self.ticked.contains(id),
        };
        review.annotations.iter().map(|annotation| annotation.id.clone()).filter(is_wanted).collect()
    }

    /// The same key again makes it pending.
    fn mark(&self, app: &mut App, intent: AnnotationIntent) {
        let Some((KeptReview { id, triage, .. }, annotation)) = self.kept.clone().zip(self.annotation()) else {
            return;
        };
        let request = MarkAnnotation {
            review: id.clone(),
            intent: if triage.intent(&annotation) == intent { AnnotationIntent::Pending } else { intent },
            review_fingerprint: triage.review_fingerprint,
            expected_revision: triage.revision,
            annotation,
        };
        change(app, id, request);
    }

    fn open_evidence(&mut self, app: &mut App) {
        let citations = self.point().map(|point| point.citations().to_vec()).unwrap_or_default();
        self.evidence = self.id.clone().and_then(|review| Evidence::open(app, review, citations));
    }

    fn back(&mut self, app: &mut App) -> Option<Box<dyn Panel>> {
        self.from.take().into_iter().for_each(|page| inbox::open_at(app, page));
        None
    }
}

/// After a refusal the review is read again, so that a second try starts from what is saved.
fn change(app: &mut App, id: String, request: impl Method<Result = KeptReview>) {
    app.call(request, |app, changed: Result<KeptReview>| match changed {
        Ok(kept) => super::show(app, kept),
        Err(failure) => {
            app.refuse(failure.message);
            if super::panel_of(app, &id).is_some() {
                super::follow(app, id);
            }
        }
    });
}

impl Panel for ReviewPanel {
    fn view(&mut self, width: usize, max_rows: usize) -> (Vec<Line>, Option<(usize, usize)>) {
        if let Some(evidence) = &mut self.evidence {
            return (evidence.view(width, max_rows), None);
        }
        let left = self.clock.as_ref().map(|(deadline, _)| deadline.saturating_duration_since(Instant::now()));
        let mut head = view::head(self.kept.as_ref(), left, width);
        head.extend(self.trouble.iter().flat_map(|why| style::message(Tone::Error, why.as_str(), width)));
        let (items, foot) = match self.kept.as_ref().zip(self.review()) {
            Some((kept, review)) => (
                view::items(review, &kept.triage, Some(self.list.selected), &self.ticked, width),
                view::foot(review, width),
            ),
            None => Default::default(),
        };
        (self.list.view(head, items, foot, max_rows), None)
    }

    fn hints(&self) -> Vec<(&'static str, Text)> {
        if let Some(evidence) = &self.evidence {
            return evidence.hints();
        }
        let leave = if self.clock.is_some() { strings::hint_hide() } else { crate::strings::hint_close() };
        let has_evidence = self.point().is_some_and(|point| !point.citations().is_empty());
        let first = [("esc", leave)].into_iter().chain(has_evidence.then(|| ("enter", strings::hint_evidence())));
        first.chain(self.letters()).chain([("↑↓", crate::strings::hint_move())]).collect()
    }

    fn input(mut self: Box<Self>, input: Input, app: &mut App) -> Option<Box<dyn Panel>> {
        if let Some(evidence) = self.evidence.take() {
            self.evidence = evidence.input(&input, app);
            return Some(self);
        }
        let typed = match &input {
            Input::Text(text) if text == " " => "space".to_owned(),
            Input::Text(text) if text.len() == 1 => text.to_lowercase(),
            _ => String::new(),
        };
        match verb(&input) {
            Some(Verb::Accept) => self.open_evidence(app),
            Some(Verb::Cancel) => return self.back(app),
            None if self.list.moves(&input) => {}
            None if self.letters().iter().any(|(key, _)| *key == typed) => {
                return self.press(&typed, app).then_some(self);
            }
            None => {
                editing::input(app, input);
                return None;
            }
        }
        Some(self)
    }

    /// Nothing that ticks is said, since every change says the whole panel again.
    fn spoken(&mut self) -> Vec<String> {
        if let Some(evidence) = &mut self.evidence {
            return evidence.spoken();
        }
        let mut said: Vec<String> = self.trouble.iter().map(Text::to_string).collect();
        match self.kept.as_ref().map(|kept| (kept, kept.review.as_deref())) {
            None => {}
            Some((_, Some(review))) if self.clock.is_some() => {
                said.extend(review.annotations.iter().map(|found| strings::found_so_far(&found.title).into()));
                said.push(strings::plain_running().into());
            }
            Some((kept, review)) => {
                let words =
                    |rows: Vec<Line>| rows.iter().map(plain::words).filter(|row| !row.is_empty()).collect::<Vec<_>>();
                said.extend(words(view::head(Some(kept), None, plain::WIDTH)));
                if let Some(review) = review {
                    let items = view::items(review, &kept.triage, None, &self.ticked, plain::WIDTH);
                    said.extend(plain::numbered(items.into_iter().map(|rows| (words(rows).join("\n"), String::new()))));
                    said.extend(words(view::foot(review, plain::WIDTH)));
                }
                said.push(strings::plain_keys().into());
            }
        }
        said
    }

    /// A line is a letter, numbers, or both.
    fn answer(mut self: Box<Self>, line: &str, app: &mut App) -> Option<Box<dyn Panel>> {
        if let Some(evidence) = self.evidence.take() {
            self.evidence = evidence.answer(line, app);
            return Some(self);
        }
        let line = line.trim().to_lowercase();
        if line.is_empty() {
            return self.back(app);
        }
        let (letter, numbers) = line.split_at(usize::from(line.starts_with(|c: char| c.is_ascii_alphabetic())));
        let points = self.review().map(view::points).unwrap_or_default();
        let chosen = plain::chosen(numbers, points.len()).unwrap_or_default();
        let ticked =
            chosen.iter().filter_map(|index| points[*index].annotation()).map(|found| found.id.clone()).collect();
        self.list.selected = chosen.first().copied().unwrap_or(0);
        let is_clear =
            chosen.is_empty() == numbers.trim().is_empty() && (chosen.len() == 1 || !["x", "p", ""].contains(&letter));
        match letter {
            "" if is_clear => self.open_evidence(app),
            _ if is_clear && self.letters().iter().any(|(key, _)| *key == letter) => {
                self.ticked = if letter == "f" { ticked } else { BTreeSet::new() };
                return self.press(letter, app).then_some(self);
            }
            _ => app.refuse(strings::plain_keys()),
        }
        Some(self)
    }
}
