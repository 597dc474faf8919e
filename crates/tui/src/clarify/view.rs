//! How a clarification is drawn. The question comes first and keeps its place while the draft grows below it.

use sotto_i18n::Text;
use sotto_protocol::clarify::{ClarifyInput, ClarifyQuestion};
use sotto_term::{Line, wrap};

use super::dialog::{Dialog, Phase};
use super::strings;
use crate::strings as common;
use crate::style::{self, PLAIN, THEME, Tone, dotted, indent, inert};

/// How many of the user's answers stay in view.
const RECENT_INPUTS: usize = 3;
/// Of the draft, while there is a question to look at.
const GLANCE_ROWS: usize = 8;
const FIELD_ROWS: usize = 4;

/// Rows, and the one among them that must be in view.
#[derive(Default)]
struct Block {
    rows: Vec<Line>,
    focus: usize,
    caret: Option<(usize, usize)>,
}

impl Dialog {
    pub fn view(&mut self, width: usize, max_rows: usize) -> (Vec<Line>, Option<(usize, usize)>) {
        let Block { rows: body, focus, caret } = self.body(width, max_rows.saturating_sub(1));
        let mut rows = vec![wrap::truncate(&self.heading(), width)];
        // What was answered is the first to give way in a low window.
        if body.len() + RECENT_INPUTS + GLANCE_ROWS / 2 < max_rows {
            let recent = self.inputs().skip(self.inputs().count().saturating_sub(RECENT_INPUTS));
            rows.extend(recent.map(|input| said(input, width)));
            rows.push(Line::default());
        }
        let offset = rows.len();
        rows.extend(body);
        rows.extend(self.draft(width, max_rows.saturating_sub(rows.len())));

        let first = (offset + focus + 1).saturating_sub(max_rows);
        let caret = caret.and_then(|(row, column)| Some(((offset + row).checked_sub(first)?, column)));
        (rows.into_iter().skip(first).take(max_rows).collect(), caret.filter(|(row, _)| *row < max_rows))
    }

    pub fn hints(&self) -> Vec<(&'static str, Text)> {
        let is_typed = !self.field.is_empty();
        let mut hints = match self.phase() {
            Phase::Confirming => {
                let scroll = ("↑↓", common::hint_scroll());
                return vec![("enter", common::hint_confirm()), ("esc", strings::hint_not_yet()), scroll];
            }
            _ if self.sent.is_some() => return vec![("esc", common::hint_close())],
            Phase::Thinking => Vec::new(),
            Phase::Paused(_) => vec![("enter", strings::hint_go_on())],
            Phase::Failed(_) => vec![("enter", strings::hint_retry())],
            Phase::Asking(_) if is_typed => vec![("enter", strings::hint_answer()), ("ctrl+j", common::hint_newline())],
            Phase::Asking(question) => (question.multiple.then(|| ("space", common::hint_tick())).into_iter())
                .chain([("enter", common::hint_choose()), ("tab", strings::hint_review())])
                .collect(),
            Phase::Reviewing => {
                let enter = if is_typed { strings::hint_refine() } else { strings::hint_accept() };
                let enter = (!self.is_writing()).then_some(("enter", enter));
                enter.into_iter().chain(self.question().map(|_| ("tab", strings::hint_question()))).collect()
            }
        };
        hints.extend(self.can_step_back().then(|| ("shift+tab", strings::hint_back())));
        hints.push(("esc", common::hint_close()));
        hints
    }

    fn heading(&self) -> Line {
        let answered = self.inputs().filter(|input| input.question.is_some()).count();
        let step = match self.phase() {
            Phase::Asking(_) => Some(strings::question_number(answered + 1)),
            Phase::Reviewing | Phase::Confirming => Some(strings::review()),
            _ => None,
        };
        let route = self.state.as_ref().map(|state| inert(&state.route.to_string(), THEME.muted));
        let title = Line::styled("✦ ", THEME.accent).with(strings::title(), THEME.strong);
        dotted([title].into_iter().chain(step.map(Line::plain)).chain(route))
    }

    fn body(&mut self, width: usize, max_rows: usize) -> Block {
        let paragraph = |text: &str, style| wrap::hang(&Line::plain("  "), &inert(text, style), width);
        let mut block = Block::default();
        let mut placeholder = None;
        match self.phase() {
            Phase::Thinking => block.rows = paragraph(strings::thinking().as_str(), THEME.muted),
            Phase::Paused(why) => block.rows = style::message(Tone::Warning, self.reassured(&why).as_str(), width),
            Phase::Failed(failure) => {
                block.rows = style::message(Tone::Error, self.reassured(&failure.message).as_str(), width);
            }
            Phase::Confirming => block.rows = paragraph(self.confirmation.as_str(), THEME.strong),
            Phase::Reviewing => {
                block.rows.extend(self.verdict().iter().flat_map(|text| paragraph(text.as_str(), THEME.strong)));
                placeholder = Some(strings::ask_for_change());
            }
            Phase::Asking(question) => {
                block.rows = paragraph(&question.text, THEME.strong);
                self.options(question, width, &mut block);
                placeholder = Some(strings::own_answer());
            }
        }
        if placeholder.is_some() || !self.field.is_empty() {
            self.text_field(placeholder.unwrap_or_default(), width, FIELD_ROWS.min(max_rows), &mut block);
        }
        let notice = match &self.notice {
            _ if self.about_to_close => Some((Tone::Warning, strings::discard())),
            None if self.sent.is_some() && self.is_writing() && matches!(self.phase(), Phase::Asking(_)) => {
                Some((Tone::Info, strings::answer_waits()))
            }
            notice => notice.clone(),
        };
        if let Some((tone, text)) = notice {
            block.rows.extend(style::message(tone, text.as_str(), width));
            block.focus = block.rows.len() - 1;
        }
        block
    }

    pub fn reassured(&self, why: &Text) -> Text {
        if self.inputs().next().is_some() { strings::answers_kept(why) } else { why.clone() }
    }

    /// Why there is no question.
    pub fn verdict(&self) -> Option<Text> {
        let is_first = self.inputs().next().is_none();
        let verdict = if is_first { strings::already_clear() } else { strings::nothing_to_ask() };
        self.question().is_none().then_some(verdict)
    }

    fn options(&self, question: &ClarifyQuestion, width: usize, block: &mut Block) {
        let enough = question.optional.then(|| strings::enough().to_string());
        for (index, option) in question.options.iter().chain(&enough).enumerate() {
            let is_selected = index == self.selected && self.field.is_empty();
            let mut marker = Line::styled(if is_selected { "  ▸ " } else { "    " }, THEME.accent);
            if question.multiple && index < question.options.len() {
                marker.push(if self.ticked.contains(&index) { "[x] " } else { "[ ] " }, THEME.accent);
            }
            let mut label = inert(option, if is_selected { THEME.accent.bold() } else { PLAIN });
            if index == 0 {
                label.push(format!("  ({})", strings::recommended()), THEME.muted);
            }
            block.rows.extend(wrap::hang(&marker, &label, width));
            if is_selected {
                block.focus = block.rows.len() - 1;
            }
        }
    }

    fn text_field(&mut self, placeholder: Text, width: usize, max_rows: usize, block: &mut Block) {
        let (is_empty, top) = (self.field.is_empty(), block.rows.len());
        let view = self.field.view(width.saturating_sub(4), max_rows, &THEME, &|_, _| String::new());
        block.caret = Some((top + view.caret.0, view.caret.1 + 4));
        if is_empty {
            return block.rows.push(wrap::truncate(&Line::plain("    ").with(placeholder, THEME.muted), width));
        }
        block.focus = top + view.caret.0;
        for (index, row) in view.rows.into_iter().enumerate() {
            block.rows.push(Line::styled(if index == 0 { "  ▸ " } else { "    " }, THEME.accent).join(row));
        }
    }

    fn draft(&mut self, width: usize, room: usize) -> Vec<Line> {
        let (is_read, is_final) = match self.phase() {
            Phase::Confirming => (true, true),
            phase => (matches!(phase, Phase::Reviewing), false),
        };
        let Some(state) = self.state.as_ref().filter(|_| room > 1) else { return Vec::new() };
        let notes = match (&state.writing, state.rounds.last()) {
            (Some(_), _) => vec![strings::writing().into()],
            (_, Some(round)) if !is_final => round.changes.clone(),
            _ => Vec::new(),
        };
        let notes = notes.iter().map(|note| inert(note, THEME.muted));
        let title = dotted([Line::plain(strings::draft())].into_iter().chain(notes));
        let mut rows = match room {
            ..6 => vec![wrap::truncate(&indent(title), width)],
            _ => [Line::default()]
                .into_iter()
                .chain(wrap::hang(&Line::plain("  "), &title, width))
                .take(room / 2)
                .collect(),
        };
        let most = (room - rows.len()).min(if is_read { usize::MAX } else { GLANCE_ROWS });
        let text = self.preview.view(state, !is_final, width.saturating_sub(4), most);
        if text.is_empty() {
            return text;
        }
        rows.extend(text.into_iter().map(|row| Line::styled("  │ ", THEME.rule).join(row)));
        rows
    }
}

fn said(input: &ClarifyInput, width: usize) -> Line {
    let start = |text: &str, style| inert(&text[..text.floor_char_boundary(width * 4)], style);
    let mut line = Line::styled("  ✓ ", THEME.success);
    if let Some(question) = &input.question {
        line = line.join(wrap::truncate(&start(question, THEME.muted), width / 2)).with(" ", PLAIN);
    }
    wrap::truncate(&line.join(start(&input.text, PLAIN)), width)
}
