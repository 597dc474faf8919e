//! Reviews, newest first, with what is left to do about them.

use sotto_i18n::Text;
use sotto_protocol::Result;
use sotto_protocol::review::{InboxCounts, InboxFilter, InboxPage, KeptReview, ListReviews};
use sotto_term::composer::Edit;
use sotto_term::input::Code;
use sotto_term::{Line, wrap};
use tokio_util::task::AbortOnDropHandle;

use super::list::List;
use super::panel::ReviewPanel;
use super::{strings, view};
use crate::app::App;
use crate::keymap::{Action, Input};
use crate::panels::{Panel, Verb, verb};
use crate::style::{self, PLAIN, THEME, Tone, dotted, inert};
use crate::{editing, plain};

const FILTERS: [InboxFilter; 5] =
    [InboxFilter::All, InboxFilter::Pending, InboxFilter::Planned, InboxFilter::Rejected, InboxFilter::Unfinished];

struct Inbox {
    query: ListReviews,
    page: Option<Result<InboxPage>>,
    list: List,
    loading: Option<AbortOnDropHandle<()>>,
}

pub fn open(app: &mut App) {
    open_at(app, ListReviews { session: app.conversation.session.clone(), filter: InboxFilter::All, page: 0 });
}

pub fn open_at(app: &mut App, query: ListReviews) {
    let mut inbox = Inbox { query, page: None, list: List::default(), loading: None };
    inbox.load(app);
    app.panel = Some(Box::new(inbox));
}

impl Inbox {
    /// The page before stays until this one has come, so that nothing flickers.
    fn load(&mut self, app: &mut App) {
        let request = app.call(self.query.clone(), |app, page| {
            if let Some(inbox) = app.panel_as::<Self>() {
                inbox.query.page = page.as_ref().map_or(0, |page| page.page);
                (inbox.page, inbox.list, inbox.loading) = (Some(page), List::default(), None);
            }
        });
        self.loading = Some(AbortOnDropHandle::new(request));
    }

    fn loaded(&self) -> Option<&InboxPage> {
        self.page.as_ref()?.as_ref().ok()
    }

    /// `n` and `b` turn the page, `f` is the next filter and `a` the other scope.
    fn press(&mut self, letter: char, app: &mut App) {
        let query = &mut self.query;
        match letter {
            'n' => query.page += 1,
            'b' => query.page = query.page.saturating_sub(1),
            'f' => {
                let next = FILTERS.iter().cycle().skip_while(|filter| **filter != query.filter).nth(1);
                (query.filter, query.page) = (next.copied().unwrap_or(InboxFilter::All), 0);
            }
            _ => {
                (query.session, query.page) = (app.conversation.session.clone().filter(|_| query.session.is_none()), 0)
            }
        }
        self.load(app);
    }

    fn choose(self: Box<Self>, index: usize, app: &mut App) -> Option<Box<dyn Panel>> {
        let Some(kept) = self.loaded().and_then(|page| page.reviews.get(index)) else { return Some(self) };
        ReviewPanel::reopen(app, kept.id.clone(), Some(self.query.clone()));
        None
    }

    fn head(&self, width: usize) -> Vec<Line> {
        let scope = if self.query.session.is_some() { strings::this_session() } else { strings::all_sessions() };
        let pages = self.loaded().filter(|page| page.pages > 1).map(|page| strings::page(page.page + 1, page.pages));
        let facts = [scope].into_iter().chain(pages).map(|fact| Line::styled(fact, THEME.muted));
        let mut rows =
            wrap::wrap(&dotted([Line::styled(strings::inbox(), THEME.strong)].into_iter().chain(facts)), width);
        match &self.page {
            None => {}
            Some(Err(failure)) => {
                rows.extend(style::message(Tone::Error, strings::not_loaded(&failure.message).as_str(), width))
            }
            Some(Ok(InboxPage { counts, reviews, .. })) => {
                let tab = |filter| match filter == self.query.filter {
                    true => Line::styled(format!("[{}]", tab(filter, counts)), THEME.accent.bold()),
                    false => Line::styled(tab(filter, counts), THEME.muted),
                };
                rows.extend(wrap::wrap(&dotted(FILTERS.map(tab)), width));
                rows.push(Line::default());
                if reviews.is_empty() {
                    let why = if counts.all == 0 { strings::no_reviews() } else { strings::none_match() };
                    rows.extend(style::message(Tone::Info, why.as_str(), width));
                }
            }
        }
        rows
    }

    fn items(&self, selected: Option<usize>, width: usize) -> Vec<Vec<Line>> {
        let reviews = self.loaded().into_iter().flat_map(|page| &page.reviews).enumerate();
        let fitted = |rows: Vec<Line>| rows.iter().map(|row| wrap::truncate(row, width)).collect();
        reviews.map(|(index, kept)| fitted(item(kept, selected == Some(index)))).collect()
    }
}

fn tab(filter: InboxFilter, counts: &InboxCounts) -> Text {
    match filter {
        InboxFilter::All => strings::tab_all(counts.all),
        InboxFilter::Pending => strings::tab_pending(counts.pending),
        InboxFilter::Planned => strings::tab_planned(counts.planned),
        InboxFilter::Rejected => strings::tab_rejected(counts.rejected),
        InboxFilter::Unfinished => strings::tab_unfinished(counts.unfinished),
    }
}

fn item(kept: &KeptReview, is_selected: bool) -> Vec<Line> {
    let (sign, colour) = view::marker(kept.review.as_deref());
    let start = view::cursor(is_selected).with(format!("{sign} "), colour);
    let Some(review) = &kept.review else { return vec![start.with(strings::damaged(), THEME.error)] };
    let age = Line::styled(crate::library::view::age(review.started_at as i64), THEME.muted);
    let first = start.join(inert(&review.opening, if is_selected { THEME.strong } else { PLAIN }));
    let notes = review.notes.iter().map(|note| inert(note.as_str(), THEME.muted)).filter(|_| is_selected);
    let found = review.annotations.iter().map(|found| view::title(found, kept.triage.intent(&found.id)));
    let details = [dotted([age, inert(review.summary.as_str(), THEME.muted)])].into_iter().chain(notes).chain(found);
    [first].into_iter().chain(details.map(|row| style::indent(style::indent(row)))).collect()
}

impl Panel for Inbox {
    fn view(&mut self, width: usize, max_rows: usize) -> (Vec<Line>, Option<(usize, usize)>) {
        let mut rows = self.head(width);
        rows.truncate(max_rows.saturating_sub(1));
        let items = self.items(Some(self.list.selected), width);
        rows.extend(self.list.view(Vec::new(), items, Vec::new(), max_rows - rows.len()));
        (rows, None)
    }

    fn hints(&self) -> Vec<(&'static str, Text)> {
        let scope = if self.query.session.is_some() { strings::all_sessions() } else { strings::this_session() };
        let pages = self.loaded().filter(|page| page.pages > 1).map(|_| ("←→", strings::hint_page()));
        let hints =
            [("esc", crate::strings::hint_close()), ("enter", strings::hint_open()), ("tab", strings::hint_filter())];
        hints.into_iter().chain([("a", scope)]).chain(pages).chain([("↑↓", crate::strings::hint_move())]).collect()
    }

    fn input(mut self: Box<Self>, input: Input, app: &mut App) -> Option<Box<dyn Panel>> {
        match (verb(&input), &input, input.action()) {
            (Some(Verb::Accept), ..) => {
                let selected = self.list.selected;
                return self.choose(selected, app);
            }
            (Some(Verb::Cancel), ..) => return None,
            _ if self.list.moves(&input) => {}
            (_, Input::Key(key, _), _) if *key == Code::Tab.into() => self.press('f', app),
            (_, Input::Text(text), _) if text == "a" => self.press('a', app),
            (.., Some(Action::Edit(Edit::Right))) => self.press('n', app),
            (.., Some(Action::Edit(Edit::Left))) => self.press('b', app),
            _ => {
                editing::input(app, input);
                return None;
            }
        }
        Some(self)
    }

    fn spoken(&mut self) -> Vec<String> {
        if self.loading.is_some() {
            return Vec::new();
        }
        let words = |rows: Vec<Line>| rows.iter().map(plain::words).filter(|row| !row.is_empty()).collect::<Vec<_>>();
        let items = self.items(None, plain::WIDTH).into_iter().map(|rows| (words(rows).join("\n"), String::new()));
        words(self.head(plain::WIDTH))
            .into_iter()
            .chain(plain::numbered(items))
            .chain([strings::plain_inbox().into()])
            .collect()
    }

    fn answer(mut self: Box<Self>, line: &str, app: &mut App) -> Option<Box<dyn Panel>> {
        let chosen = plain::chosen(line, self.loaded().map_or(0, |page| page.reviews.len()));
        match (line.trim().parse(), chosen.as_deref()) {
            _ if line.trim().is_empty() => return None,
            (_, Some(&[index])) => return self.choose(index, app),
            (Ok(letter @ ('n' | 'b' | 'f' | 'a')), _) => self.press(letter, app),
            _ => app.refuse(strings::plain_inbox()),
        }
        Some(self)
    }
}
