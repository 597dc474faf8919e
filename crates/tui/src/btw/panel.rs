//! What the keys do while the panel is open. Text always goes to the next question, unless Tab has moved to the answer.

use std::cell::RefCell;
use std::rc::Rc;

use sotto_i18n::Text;
use sotto_term::Line;
use sotto_term::composer::{Composer, Edit};
use sotto_term::input::Code;

use super::view::{self, Window};
use super::{Thread, ask, give_back, keep, strings};
use crate::app::App;
use crate::keymap::{Action, Input};
use crate::panels::{self, Panel, Verb, verb};
use crate::plain;
use crate::reading::clipboard;
use crate::views::decision;

const SCROLL_ROWS: isize = 3;

#[derive(Default)]
pub struct Aside {
    pub(super) thread: Rc<RefCell<Thread>>,
    pub typed: Composer,
    pub window: Window,
    pub is_on_answer: bool,
}

pub(super) fn open(app: &mut App, thread: Rc<RefCell<Thread>>) {
    app.panel = Some(Box::new(Aside { thread, ..Aside::default() }));
}

impl Aside {
    fn last_answer(&self) -> Option<String> {
        self.thread.borrow().last_answer().map(str::to_owned)
    }

    fn is_asking(&self) -> bool {
        self.thread.borrow().asking.is_some()
    }

    fn send(&mut self, app: &mut App) {
        let question = self.typed.text().trim().to_owned();
        if !question.is_empty() && !self.is_asking() {
            self.typed.clear();
            self.window = Window::default();
            ask(app, question);
        }
    }

    fn cancel_or_close(mut self: Box<Self>, app: &mut App) -> Option<Box<dyn Panel>> {
        let Some(question) = self.thread.borrow_mut().withdraw() else { return self.close(app) };
        give_back(&mut self.typed, &question);
        if plain::is_on() {
            return self.close(app);
        }
        app.inform(strings::cancelled());
        Some(self)
    }

    fn put_in_draft(&self, answer: &str, app: &mut App) -> Option<Box<dyn Panel>> {
        app.composer.paste(answer);
        self.close(app)
    }

    fn close(&self, app: &mut App) -> Option<Box<dyn Panel>> {
        keep(app, &self.typed.text());
        // One Esc too many must not reject an approval that waited behind the panel.
        decision::rearm(app);
        None
    }
}

impl Panel for Aside {
    fn view(&mut self, width: usize, max_rows: usize) -> (Vec<Line>, Option<(usize, usize)>) {
        view::rows(self, width, max_rows)
    }

    fn hints(&self) -> Vec<(&'static str, Text)> {
        let scroll = self.window.scrolls().then(|| ("↑↓", crate::strings::hint_scroll()));
        let has_answer = self.thread.borrow().last_answer().is_some();
        let hints = match (self.is_on_answer, self.is_asking()) {
            (true, _) => [
                Some(("c", strings::hint_copy())),
                Some(("i", strings::hint_insert())),
                Some(("n", strings::hint_forget())),
                Some(("esc", strings::hint_back())),
            ],
            (_, true) => [Some(("esc", crate::strings::hint_cancel())), scroll, None, None],
            _ => [
                (!self.typed.is_empty()).then(|| ("enter", strings::hint_ask())),
                Some(("esc", crate::strings::hint_close())),
                has_answer.then(|| ("tab", strings::hint_use())),
                scroll,
            ],
        };
        hints.into_iter().flatten().collect()
    }

    fn input(mut self: Box<Self>, input: Input, app: &mut App) -> Option<Box<dyn Panel>> {
        let pressed = |code: Code| matches!(&input, Input::Key(key, _) if *key == code.into());
        let typed = |letter: &str| matches!(&input, Input::Text(text) if text.eq_ignore_ascii_case(letter));
        let page = self.window.height.saturating_sub(1).max(1).cast_signed();
        let chosen = std::mem::take(&mut self.is_on_answer).then(|| self.last_answer()).flatten();
        match (verb(&input), input.action(), chosen) {
            (.., Some(answer)) if typed("c") => clipboard::copy(app, &answer),
            (.., Some(answer)) if typed("i") => return self.put_in_draft(&answer, app),
            (.., Some(_)) if typed("n") => self.thread.borrow_mut().exchanges.clear(),
            (Some(_), _, Some(_)) => {}
            (.., chosen) if pressed(Code::Tab) => self.is_on_answer = chosen.is_none() && self.last_answer().is_some(),
            (Some(Verb::Accept), ..) => self.send(app),
            (Some(Verb::Cancel), ..) => return self.cancel_or_close(app),
            _ if pressed(Code::PageUp) => self.window.scroll(-page),
            _ if pressed(Code::PageDown) => self.window.scroll(page),
            (_, Some(Action::Edit(edit)), _) if self.typed.apply(edit) => {}
            (_, Some(Action::Edit(Edit::Up)), _) => self.window.scroll(-SCROLL_ROWS.min(page)),
            (_, Some(Action::Edit(Edit::Down)), _) => self.window.scroll(SCROLL_ROWS.min(page)),
            _ => panels::edit(&mut self.typed, &input),
        }
        Some(self)
    }

    fn spoken(&mut self) -> Vec<String> {
        let thread = self.thread.borrow();
        if thread.asking.is_some() {
            return vec![strings::thinking().into()];
        }
        let (mut said, how) = match thread.last_answer().zip(thread.route.as_ref()) {
            Some((answer, route)) => {
                (vec![strings::answered_by(route).into(), answer.into()], strings::type_a_follow_up())
            }
            None => (Vec::new(), strings::type_a_question()),
        };
        said.extend((!self.typed.is_empty()).then(|| strings::not_asked(self.typed.text()).into()));
        said.push(how.into());
        said
    }

    fn answer(mut self: Box<Self>, line: &str, app: &mut App) -> Option<Box<dyn Panel>> {
        match (plain::chosen(line, 2).as_deref(), self.last_answer()) {
            _ if line.trim().is_empty() => self.cancel_or_close(app),
            (Some([0]), Some(answer)) => {
                clipboard::copy(app, &answer);
                self.close(app)
            }
            (Some([1]), Some(answer)) => self.put_in_draft(&answer, app),
            _ => {
                keep(app, &self.typed.text());
                self.typed.replace(line.into());
                self.send(app);
                Some(self)
            }
        }
    }

    fn writing(&self) -> Option<&Composer> {
        Some(&self.typed)
    }
}
