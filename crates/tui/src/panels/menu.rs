//! A list to choose from, by arrows, by an item's own key, or by typing part of it.

use std::any::Any;
use std::rc::Rc;

use sotto_i18n::Text;
use sotto_term::composer::{Composer, Edit};
use sotto_term::input::Code;
use sotto_term::{Line, line, wrap};

use super::{Panel, Verb, verb};
use crate::app::App;
use crate::keymap::{Action, Input};
use crate::style::{PLAIN, THEME, inert};
use crate::{editing, plain, strings};

const MAX_ROWS: usize = 12;

type Choose = Box<dyn FnOnce(&mut App)>;

pub struct Item {
    label: String,
    note: String,
    key: Option<char>,
    id: Option<String>,
    choose: Choose,
}

impl Item {
    pub fn new(label: impl Into<String>, choose: impl FnOnce(&mut App) + 'static) -> Self {
        Self { label: label.into(), note: String::new(), key: None, id: None, choose: Box::new(choose) }
    }

    pub fn note(self, note: impl Into<String>) -> Self {
        Self { note: note.into(), ..self }
    }

    pub fn key(self, key: char) -> Self {
        Self { key: Some(key), ..self }
    }

    /// Tells [`Menu::refill`] that this is the same item, whatever its label has become.
    pub fn id(self, id: String) -> Self {
        Self { id: Some(id), ..self }
    }

    fn identity(&self) -> &str {
        self.id.as_ref().unwrap_or(&self.label).trim_end()
    }
}

pub struct Menu {
    title: Text,
    items: Vec<Item>,
    /// Indexes of the items that match the query.
    shown: Vec<usize>,
    selected: usize,
    query: Option<Composer>,
    cancel: Option<Choose>,
    paste: Option<fn(&mut App, &str)>,
    source: Option<Rc<dyn Any>>,
}

impl Menu {
    pub fn new(title: Text, items: Vec<Item>) -> Self {
        Self {
            title,
            shown: (0..items.len()).collect(),
            items,
            selected: 0,
            query: None,
            cancel: None,
            paste: None,
            source: None,
        }
    }

    pub fn searchable(self) -> Self {
        Self { query: Some(Composer::default()), ..self }
    }

    pub fn on_cancel(self, cancel: impl FnOnce(&mut App) + 'static) -> Self {
        Self { cancel: Some(Box::new(cancel)), ..self }
    }

    /// Opens with this item selected.
    pub fn at(self, index: usize) -> Self {
        Self { selected: index.min(self.items.len().saturating_sub(1)), ..self }
    }

    /// Keeps the request that will refill the menu for as long as it is open. Its type names it for [`Self::fed_by`].
    pub fn holding(self, source: impl Any) -> Self {
        Self { source: Some(Rc::new(source)), ..self }
    }

    /// The open menu, if it holds a `Source`.
    pub fn fed_by<Source: Any>(app: &mut App) -> Option<(&mut Self, Rc<Source>)> {
        let menu = app.panel_as::<Self>()?;
        let source = menu.source.clone()?.downcast().ok()?;
        Some((menu, source))
    }

    /// Replaces the items. The query stays, and so does the selection, wherever its item has moved.
    pub fn refill(&mut self, items: Vec<Item>) {
        let (old, position) = (std::mem::replace(&mut self.items, items), self.selected);
        let selected = self.shown.get(position).map(|index| old[*index].identity());
        self.filter();
        let moved = self.shown.iter().position(|index| Some(self.items[*index].identity()) == selected);
        self.selected = moved.unwrap_or(position.min(self.shown.len().saturating_sub(1)));
    }

    /// Takes a paste, or text that starts like an API key, in place of the draft.
    pub fn on_paste(self, paste: fn(&mut App, &str)) -> Self {
        Self { paste: Some(paste), ..self }
    }

    pub fn open(self, app: &mut App) {
        app.panel = Some(Box::new(self));
    }

    fn filter(&mut self) {
        let query = self.query.as_ref().map(Composer::text).unwrap_or_default().to_lowercase();
        let matches = |item: &Item| {
            let text = format!("{} {}", item.label, item.note).to_lowercase();
            query.split_whitespace().all(|word| text.contains(word))
        };
        self.shown = (0..self.items.len()).filter(|index| matches(&self.items[*index])).collect();
        self.selected = 0;
    }

    fn row(&self, position: usize, width: usize) -> Line {
        let (item, selected) = (&self.items[self.shown[position]], position == self.selected);
        let mut row = Line::styled(if selected { "▸ " } else { "  " }, THEME.accent);
        if self.items.iter().take(MAX_ROWS).any(|item| item.key.is_some()) {
            row.push(format!("{}  ", item.key.unwrap_or(' ')), THEME.accent);
        }
        let room = width.saturating_sub(row.width() + (line::width(&item.note) + 2).min(width / 2));
        let label = inert(
            &item.label[..item.label.floor_char_boundary(width * 4)],
            if selected { THEME.strong } else { PLAIN },
        );
        row.join(wrap::truncate(&label, room)).with("  ", PLAIN).join(inert(&item.note, THEME.muted)).trim_end()
    }
}

impl Panel for Menu {
    fn view(&mut self, width: usize, max_rows: usize) -> (Vec<Line>, Option<(usize, usize)>) {
        let mut rows = wrap::wrap(&inert(self.title.as_str(), THEME.strong), width);
        let caret = self.query.as_mut().map(|query| {
            let title = rows.pop().unwrap_or_default().with("  ", PLAIN);
            let view = query.view(width.saturating_sub(title.width()), 1, &THEME, &|_, _| String::new());
            let caret = (rows.len(), title.width() + view.caret.1);
            rows.push(view.rows.into_iter().fold(title, Line::join));
            caret
        });
        let visible = max_rows.saturating_sub(rows.len()).clamp(1, MAX_ROWS).min(self.shown.len());
        let first = self.selected.saturating_sub(visible / 2).min(self.shown.len() - visible);
        rows.extend((first..first + visible).map(|position| self.row(position, width)));
        if self.shown.is_empty() {
            rows.push(Line::plain("  ").with(strings::nothing_found(), THEME.muted));
        }
        (rows, caret)
    }

    fn spoken(&mut self) -> Vec<String> {
        let choice = |index: &usize| {
            (self.items[*index].label.lines().next().unwrap_or_default().to_owned(), self.items[*index].note.clone())
        };
        let (most, how) = match self.query {
            Some(_) => (plain::MAX_CHOICES, plain::strings::number_or_search(self.shown.len())),
            None => (self.shown.len(), plain::strings::number_or_cancel()),
        };
        let choices = plain::numbered(self.shown.iter().take(most).map(choice));
        [self.title.to_string()].into_iter().chain(choices).chain([how.into()]).collect()
    }

    fn answer(mut self: Box<Self>, line: &str, app: &mut App) -> Option<Box<dyn Panel>> {
        if line.trim().starts_with("sk-") && self.paste.is_some() {
            return self.input(Input::Paste(line.to_owned()), app);
        }
        let key = match (plain::chosen(line, self.shown.len()).as_deref(), &mut self.query) {
            _ if line.trim().is_empty() => Code::Esc,
            (Some(&[position]), _) => {
                self.selected = position;
                Code::Enter
            }
            (_, query) => {
                query.iter_mut().for_each(|query| query.replace(line.into()));
                self.filter();
                return Some(self);
            }
        };
        self.input(Input::Key(key.into(), None), app)
    }

    fn hints(&self) -> Vec<(&'static str, Text)> {
        vec![("↑↓", strings::hint_move()), ("enter", strings::hint_choose()), ("esc", strings::hint_close())]
    }

    fn input(mut self: Box<Self>, input: Input, app: &mut App) -> Option<Box<dyn Panel>> {
        if let (Some(paste), Input::Paste(text) | Input::Text(text)) = (self.paste, &input)
            && (matches!(input, Input::Paste(_)) || text.starts_with("sk-"))
        {
            paste(app, text);
            return None;
        }
        let count = self.shown.len().max(1);
        let chosen = match (verb(&input), input.action(), &mut self.query) {
            (Some(Verb::Accept), ..) => self.shown.get(self.selected).copied(),
            (Some(Verb::Cancel), ..) => {
                self.cancel.into_iter().for_each(|cancel| cancel(app));
                return None;
            }
            (_, Some(Action::Edit(Edit::Up)), _) => {
                self.selected = (self.selected + count - 1) % count;
                None
            }
            (_, Some(Action::Edit(Edit::Down) | Action::SearchHistory), _) => {
                self.selected = (self.selected + 1) % count;
                None
            }
            (.., Some(query)) => {
                super::edit(query, &input);
                self.filter();
                None
            }
            (.., None) => {
                let Input::Text(text) = &input else { return Some(self) };
                // Fast typing arrives as one text, of which only the first key is the menu's.
                let (first, rest) = text.split_at(text.ceil_char_boundary(1));
                let is_keyed = |item: &Item| item.key.is_some_and(|key| first.to_lowercase() == key.to_string());
                let Some(keyed) = self.items.iter().position(is_keyed) else {
                    // The user is writing, and the menu may have opened under their fingers.
                    self.cancel.into_iter().for_each(|cancel| cancel(app));
                    editing::input(app, input);
                    return None;
                };
                (self.items.swap_remove(keyed).choose)(app);
                if !rest.is_empty() {
                    app.input(Input::Text(rest.to_owned()));
                }
                return None;
            }
        };
        let Some(chosen) = chosen else { return Some(self) };
        (self.items.swap_remove(chosen).choose)(app);
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_selection_follows_its_item_through_a_refill() {
        let items =
            |labels: &[&str]| labels.iter().map(|label| Item::new(*label, |_| {}).id(label[..1].into())).collect();
        let selected = |menu: &mut Menu| menu.view(40, 9).0.iter().map(Line::text).find(|row| row.starts_with('▸'));
        let mut menu = Menu::new(Text::default(), items(&["a runs", "b runs", "c runs"])).at(1);
        menu.refill(items(&["a runs", "c runs", "b ended"]));
        assert_eq!(selected(&mut menu).unwrap(), "▸ b ended");
        menu.refill(items(&["a runs"]));
        assert_eq!(selected(&mut menu).unwrap(), "▸ a runs");
        menu.refill(Vec::new());
        assert_eq!(selected(&mut menu), None);
    }
}
