//! The tree's panel: what its keys do.

use std::cell::Cell;
use std::rc::Rc;

use sotto_i18n::Text;
use sotto_protocol::branches::{
    AnswerOrigin, BranchAnswer, BranchNode, BranchTree, ChooseBranchAnswer, DeleteBranch, OpenBranch, ReadBranchAnswer,
    WatchBranchTree, WhichQuestion,
};
use sotto_protocol::session::SessionId;
use sotto_protocol::transcript::{EntryId, seq_of};
use sotto_term::Line;
use sotto_term::composer::Edit;
use sotto_term::input::Code;
use tokio_util::task::AbortOnDropHandle;

use super::reader::{Reader, Side};
use super::reask::{self, How};
use super::{restore, strings, tree_view};
use crate::app::App;
use crate::keymap::{Action, Input};
use crate::panels::{Item, Menu, Panel, Sheet, Verb, verb};
use crate::style::Tone;
use crate::{plain, strings as common};

const PAGE: isize = 10;
/// How many of the newest questions are read at first.
const FIRST_READ: usize = 100;

pub struct Tree {
    pub session: SessionId,
    pub full: bool,
    pub tree: Option<BranchTree>,
    pub rows: Vec<Row>,
    pub selected: usize,
    /// None once all the questions are wanted.
    most: Option<usize>,
    is_widening: bool,
    /// The selection goes to the question of this entry of the transcript, once that has been read.
    start: Option<EntryId>,
    reader: Option<Reader>,
    watching: Option<AbortOnDropHandle<()>>,
}

/// A question, or one of its answers.
#[derive(Clone, Copy)]
pub struct Row {
    pub node: usize,
    pub answer: Option<usize>,
}

#[derive(Clone, Copy, PartialEq)]
enum Act {
    Read,
    Compare,
    Open,
    Edit,
    Retry,
    Delete,
}

/// With its key and its label.
type Offered = (Act, &'static str, fn() -> Text);

const ACTS: [Offered; 6] = [
    (Act::Read, "enter", strings::hint_read),
    (Act::Compare, "c", strings::hint_compare),
    (Act::Open, "o", strings::hint_open),
    (Act::Edit, "e", strings::hint_edit),
    (Act::Retry, "r", strings::hint_retry),
    (Act::Delete, "d", strings::hint_delete),
];

pub fn open(app: &mut App, session: SessionId, start: Option<EntryId>) {
    let mut tree = Tree {
        session,
        full: false,
        tree: None,
        rows: Vec::new(),
        selected: 0,
        most: (!plain::is_on()).then_some(FIRST_READ),
        is_widening: false,
        start,
        reader: None,
        watching: None,
    };
    tree.watch(app);
    app.panel = Some(Box::new(tree));
}

impl Tree {
    fn watch(&mut self, app: &mut App) {
        let (mailbox, request) =
            (app.mailbox.clone(), WatchBranchTree { session: self.session.clone(), full: self.full, most: self.most });
        let update = move |tree| {
            mailbox.post(|app| {
                if let Some(mut panel) = app.take_panel::<Self>() {
                    panel.update(tree);
                    panel.widen(app);
                    app.panel = Some(panel);
                }
            });
        };
        self.watching = Some(AbortOnDropHandle::new(app.stream(request, update, |app, end| {
            if let Some(failure) = end.err().filter(|_| app.panel_as::<Self>().is_some()) {
                app.panel = None;
                app.refuse(failure.message);
            }
        })));
    }

    fn has_earlier(&self) -> bool {
        self.tree.as_ref().is_some_and(|tree| tree.has_earlier)
    }

    /// Asks for twice as many questions when the selection nears the oldest, unless those are on their way.
    fn widen(&mut self, app: &mut App) {
        let is_near = self.selected + FIRST_READ / 4 >= self.rows.len();
        if is_near && self.has_earlier() && !self.is_widening {
            (self.most, self.is_widening) = (self.most.map(|most| most * 2), true);
            self.watch(app);
        }
    }

    /// The selection stays on what it was on, wherever that is now.
    fn update(&mut self, tree: BranchTree) {
        let name = |(node, answer): (&BranchNode, Option<&BranchAnswer>)| {
            (node.question.message.clone(), answer.map(|answer| answer.id))
        };
        let was = self.at(self.selected).map(name);
        let rows_of = |(node, found): (usize, &BranchNode)| {
            [None].into_iter().chain((0..found.answers.len()).map(Some)).map(move |answer| Row { node, answer })
        };
        self.rows = tree.nodes.iter().enumerate().flat_map(rows_of).collect();
        let start = self.start.take();
        (self.tree, self.is_widening) = (Some(tree), false);
        let is_wanted = |row: &usize| match (self.at(*row), start) {
            (Some((node, _)), Some(entry)) => node.turn.is_some() && node.question.seq <= seq_of(entry),
            (found, _) => found.map(name) == was,
        };
        let (found, last) = ((0..self.rows.len()).find(is_wanted), self.rows.len().saturating_sub(1));
        self.selected = found.unwrap_or(if start.is_some() { last } else { self.selected.min(last) });
        self.start = start.filter(|_| found.is_none() && self.has_earlier());
    }

    pub fn at(&self, row: usize) -> Option<(&BranchNode, Option<&BranchAnswer>)> {
        let Row { node, answer } = *self.rows.get(row)?;
        let node = &self.tree.as_ref()?.nodes[node];
        Some((node, answer.map(|index| &node.answers[index])))
    }

    /// On a question's own row, the answer is the one being read.
    pub fn current(&self) -> Option<(&BranchNode, Option<&BranchAnswer>)> {
        let (node, answer) = self.at(self.selected)?;
        Some((node, answer.or_else(|| node.answers.iter().find(|answer| answer.chosen))))
    }

    fn can(&self, act: Act) -> bool {
        let Some((node, answer)) = self.current() else { return false };
        match act {
            Act::Read | Act::Compare => answer.is_some(),
            Act::Open => answer.map_or(node.turn.is_none(), |answer| !answer.here),
            Act::Edit | Act::Retry => true,
            Act::Delete => {
                self.rows[self.selected].answer.is_some()
                    && answer.is_some_and(|answer| answer.origin != AnswerOrigin::Original)
            }
        }
    }

    fn act(mut self: Box<Self>, act: Act, app: &mut App) -> Option<Box<dyn Panel>> {
        let Some((node, answer)) = self.current().filter(|_| self.can(act)) else { return Some(self) };
        let (question, id) =
            (answer.map_or(&node.question, |answer| &answer.question).clone(), answer.map(|answer| answer.id));
        match (act, answer) {
            (Act::Read | Act::Compare, Some(answer)) => {
                // It is compared with this conversation's own answer, or else with the first of the others.
                let others = || node.answers.iter().filter(|other| other.id != answer.id && act == Act::Compare);
                let other = others().find(|other| other.here).or_else(|| others().next()).map(|other| other.id);
                let side = |(index, shown): (usize, &BranchAnswer)| {
                    let place = format!("{}/{}", index + 1, node.answers.len());
                    [id, other].contains(&Some(shown.id)).then(|| Side { answer: shown.clone(), place, body: None })
                };
                let reader = Reader::new(node.answers.iter().enumerate().filter_map(side).collect());
                reader.sides.iter().for_each(|side| load(app, side.answer.id));
                if act == Act::Read {
                    app.ask(ChooseBranchAnswer { id: answer.id });
                }
                self.reader = Some(reader);
                return Some(self);
            }
            (Act::Delete, Some(answer)) => confirm_deletion(app, self.session.clone(), node, answer),
            (Act::Edit | Act::Retry, _) => {
                // Unless another conversation's answer is selected, it is asked again from this one.
                let other = self.at(self.selected).and_then(|(_, answer)| answer).filter(|answer| !answer.here);
                let question = other.map_or(&node.question, |answer| &answer.question).clone();
                let how = if act == Act::Edit { How::Edit(None) } else { How::Retry };
                reask::start(app, question.session, WhichQuestion::Seq(question.seq), how);
            }
            _ => restore::open_branch(app, OpenBranch { session: question.session, answer: id }),
        }
        None
    }

    /// Goes to the next answer or the one before, and chooses it.
    fn turn_to(mut self: Box<Self>, by: isize, app: &mut App) -> Option<Box<dyn Panel>> {
        let Some((node, Some(answer))) = self.current() else { return Some(self) };
        let index =
            node.answers.iter().position(|other| other.id == answer.id).and_then(|index| index.checked_add_signed(by));
        let Some((index, id)) = index.and_then(|index| Some((index, node.answers.get(index)?.id))) else {
            return Some(self);
        };
        self.selected = self.selected + index + 1 - self.rows[self.selected].answer.map_or(0, |answer| answer + 1);
        match self.reader.as_ref().map(|reader| reader.sides.len()) {
            Some(1) => return self.act(Act::Read, app),
            Some(_) => return self.act(Act::Compare, app),
            None => app.ask(ChooseBranchAnswer { id }),
        }
        Some(self)
    }

    fn scroll(&mut self, by: isize, app: &mut App) {
        if let Some(reader) = &mut self.reader {
            return reader.top = reader.top.saturating_add_signed(by);
        }
        self.selected = self.selected.saturating_add_signed(by).min(self.rows.len().saturating_sub(1));
        // The oldest question may be still to be read.
        self.start = (by == isize::MAX && self.has_earlier()).then_some(0);
        self.widen(app);
    }

    fn switch_mode(&mut self, app: &mut App) {
        self.full = !self.full;
        self.watch(app);
    }
}

fn load(app: &mut App, id: i64) {
    app.call(ReadBranchAnswer { id }, move |app, body| {
        let Some(reader) = app.panel_as::<Tree>().and_then(|tree| tree.reader.as_mut()) else { return };
        match body {
            Ok(body) => reader.fill(id, body),
            Err(failure) => return app.refuse(failure.message),
        }
        if plain::is_on() && reader.sides.iter().all(|side| side.body.is_some()) {
            let lines = reader.stacked(plain::WIDTH);
            app.panel = None;
            Sheet::open(app, lines);
        }
    });
}

fn confirm_deletion(app: &mut App, session: SessionId, node: &BranchNode, answer: &BranchAnswer) {
    let (id, original) = (answer.id, &node.answers[0]);
    // An archived session cannot go on, so whoever is in it is taken to the original.
    let refuge = (app.conversation.session.as_ref() == Some(&answer.question.session))
        .then(|| OpenBranch { session: original.question.session.clone(), answer: None });
    let back = session.clone();
    let delete = move |app: &mut App| {
        app.call(DeleteBranch { id }, |app, deleted| match (deleted, refuge) {
            (Err(failure), _) => app.refuse(failure.message),
            (Ok(()), refuge) => {
                app.note(Tone::Info, &strings::deleted());
                match refuge {
                    Some(original) => restore::open_branch(app, original),
                    None => open(app, session, None),
                }
            }
        });
    };
    let items = vec![
        Item::new(strings::cancel(), |app| open(app, back, None)),
        Item::new(strings::delete_branch(), delete).note(strings::stays_archived()),
    ];
    Menu::new(
        strings::delete_which(super::one_line(&answer.question.text).chars().take(40).collect::<String>()),
        items,
    )
    .open(app);
}

impl Panel for Tree {
    fn view(&mut self, width: usize, max_rows: usize) -> (Vec<Line>, Option<(usize, usize)>) {
        match &mut self.reader {
            Some(reader) => (reader.view(width, max_rows), None),
            None => (tree_view::rows(self, width, max_rows), None),
        }
    }

    fn hints(&self) -> Vec<(&'static str, Text)> {
        let arrows = self.can(Act::Read).then(|| ("←→", strings::hint_answers()));
        let acts = ACTS.iter().filter(|(act, ..)| self.can(*act) && (self.reader.is_none() || *act == Act::Open));
        let acts = acts.map(|(_, key, label)| (*key, label()));
        let (first, last) = match (&self.reader, self.full) {
            (Some(_), _) => (("esc", strings::hint_back()), ("↑↓", common::hint_scroll())),
            (None, full) => {
                (("esc", common::hint_close()), ("tab", if full { strings::stream() } else { strings::full() }))
            }
        };
        [first, last].into_iter().chain(arrows).chain(acts).collect()
    }

    fn input(mut self: Box<Self>, input: Input, app: &mut App) -> Option<Box<dyn Panel>> {
        match (verb(&input), &input) {
            (Some(_), _) if self.reader.take().is_some() => {}
            (Some(Verb::Cancel), _) => return None,
            (Some(Verb::Accept), _) => return self.act(Act::Read, app),
            (_, Input::Key(_, Some(Action::Edit(edit)))) => match edit {
                Edit::Up => self.scroll(-1, app),
                Edit::Down => self.scroll(1, app),
                Edit::Left => return self.turn_to(-1, app),
                Edit::Right => return self.turn_to(1, app),
                Edit::LineStart => self.scroll(isize::MIN, app),
                Edit::LineEnd => self.scroll(isize::MAX, app),
                _ => {}
            },
            (_, Input::Key(key, _)) => match key.code {
                Code::PageUp => self.scroll(-PAGE, app),
                Code::PageDown => self.scroll(PAGE, app),
                Code::Tab if self.reader.is_none() => self.switch_mode(app),
                _ => {}
            },
            (_, Input::Text(text)) => {
                if let Some((act, ..)) =
                    ACTS.iter().find(|(_, key, _)| key.len() == 1 && text.eq_ignore_ascii_case(key))
                {
                    return self.act(*act, app);
                }
            }
            (_, Input::Paste(_)) => {}
        }
        Some(self)
    }

    fn spoken(&mut self) -> Vec<String> {
        if self.tree.is_none() || self.reader.is_some() {
            return Vec::new();
        }
        let choices = (0..self.rows.len()).map(|row| tree_view::spoken(self, row));
        let mode = (String::from(if self.full { strings::show_stream() } else { strings::show_full() }), String::new());
        let numbered = plain::numbered(choices.chain([mode]));
        [strings::tree().into()]
            .into_iter()
            .chain(numbered)
            .chain([plain::strings::number_or_cancel().into()])
            .collect()
    }

    fn answer(mut self: Box<Self>, line: &str, app: &mut App) -> Option<Box<dyn Panel>> {
        match plain::chosen(line, self.rows.len() + 1).as_deref() {
            _ if line.trim().is_empty() => return None,
            Some(&[row]) if row == self.rows.len() => self.switch_mode(app),
            Some(&[row]) => {
                self.selected = row;
                let possible: Vec<_> = ACTS.iter().filter(|(act, ..)| self.can(*act)).collect();
                let tree = Rc::new(Cell::new(Some(self)));
                let item = |&(act, _, label): &Offered| {
                    let tree = tree.clone();
                    Item::new(label(), move |app| {
                        if let Some(panel) = tree.take().and_then(|tree| tree.act(act, app)) {
                            app.panel = Some(panel);
                        }
                    })
                };
                Menu::new(common::actions(), possible.into_iter().map(item).collect()).open(app);
                return None;
            }
            _ => {}
        }
        Some(self)
    }
}
