//! One answer read in place, or two side by side: the question, the reply and what it did to the files.

use sotto_protocol::branches::{BranchAnswer, BranchAnswerBody};
use sotto_term::{Line, markdown, wrap};

use super::{changes, strings};
use crate::style::{PLAIN, THEME, inert, marked};

/// Narrower than this, one answer goes below the other.
const SIDE_BY_SIDE: usize = 64;
const GUTTER: &str = " │ ";
const QUESTION_BYTES: usize = 1_000;
/// The rest of a longer reply is in its own conversation.
const REPLY_BYTES: usize = 100_000;

pub struct Reader {
    pub sides: Vec<Side>,
    pub top: usize,
    /// The rows as last laid out, and for what width.
    laid_out: Option<(usize, Vec<Line>)>,
}

pub struct Side {
    pub answer: BranchAnswer,
    /// Such as `2/3`.
    pub place: String,
    pub body: Option<BranchAnswerBody>,
}

impl Reader {
    pub fn new(sides: Vec<Side>) -> Self {
        Self { sides, top: 0, laid_out: None }
    }

    pub fn fill(&mut self, id: i64, body: BranchAnswerBody) {
        if let Some(side) = self.sides.iter_mut().find(|side| side.answer.id == id) {
            (side.body, self.laid_out) = (Some(body), None);
        }
    }

    pub fn view(&mut self, width: usize, max_rows: usize) -> Vec<Line> {
        self.laid_out.take_if(|(for_width, _)| *for_width != width);
        let (_, rows) = self.laid_out.get_or_insert_with(|| (width, lay_out(&self.sides, width)));
        self.top = self.top.min(rows.len().saturating_sub(max_rows));
        rows.iter().skip(self.top).take(max_rows).cloned().collect()
    }

    pub fn stacked(&self, width: usize) -> Vec<Line> {
        stacked(&self.sides, width)
    }
}

fn lay_out(sides: &[Side], width: usize) -> Vec<Line> {
    let ([left, right], true) = (sides, width >= SIDE_BY_SIDE) else { return stacked(sides, width) };
    let half = (width - GUTTER.chars().count()) / 2;
    let mut rows = Vec::new();
    // The parts start level with each other, so that files are across from files.
    for (left, right) in left.parts(half).into_iter().zip(right.parts(half)) {
        for row in 0..left.len().max(right.len()) {
            let [left, right] = [&left, &right].map(|rows| rows.get(row).cloned().unwrap_or_default());
            let padding = " ".repeat(half.saturating_sub(left.width()));
            rows.push(left.with(padding, PLAIN).with(GUTTER, THEME.rule).join(right).trim_end());
        }
    }
    rows
}

fn stacked(sides: &[Side], width: usize) -> Vec<Line> {
    sides.iter().map(|side| side.parts(width).concat()).collect::<Vec<_>>().join(&Line::default())
}

impl Side {
    fn parts(&self, width: usize) -> [Vec<Line>; 3] {
        let title =
            Line::styled(format!("‹ {} › ", self.place), THEME.accent).with(self.answer.origin.label(), THEME.strong);
        let mut head = vec![wrap::truncate(&title, width)];
        let Some(BranchAnswerBody { question, reply, files }) = &self.body else {
            return [head, Vec::new(), Vec::new()];
        };
        let question = inert(&super::one_line(&question[..question.floor_char_boundary(QUESTION_BYTES)]), THEME.muted);
        head.extend(marked("❯", THEME.muted, &question, width));

        let muted = |text| wrap::wrap(&Line::styled(text, THEME.muted), width);
        let mut text = vec![Line::default()];
        let rendered = markdown::render(&reply[..reply.floor_char_boundary(REPLY_BYTES)], width, &THEME);
        text.extend(rendered.into_iter().flat_map(|line| wrap::chop(&line.expand_tabs(), width)));
        text.extend((reply.len() > REPLY_BYTES).then(|| Line::styled("…", THEME.muted)));
        if reply.is_empty() {
            text.extend(muted(strings::no_reply()));
        }
        let (list, diffs) = match files.as_deref() {
            None => (muted(strings::files_unrecorded()), Vec::new()),
            Some([]) => (muted(strings::no_files_changed()), Vec::new()),
            Some(files) => changes::describe(files, width),
        };
        [head, text, [vec![Line::default()], list, diffs].concat()]
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;
    use sotto_protocol::branches::*;
    use sotto_protocol::session::SessionId;

    use super::*;

    fn side(text: &str) -> Side {
        let (session, text) = (SessionId(String::new()), text.to_owned());
        let [message, reply] = [text.clone(), text.clone()];
        let state = AnswerState::Answered;
        let question = BranchQuestion { session, seq: 0, message, asked_at: 0, text: text.clone(), reply, state };
        let texts = Some(ChangedTexts { old: "old\n".into(), new: text.clone() });
        let file =
            ChangedFile { path: text.clone(), fate: FileFate::Modified, by: ChangedBy::Both, permissions: None, texts };
        Side {
            answer: BranchAnswer { id: 0, question, origin: AnswerOrigin::Edited, chosen: false, here: false },
            place: "1/2".into(),
            body: Some(BranchAnswerBody { question: text.clone(), reply: text, files: Some(vec![file]) }),
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 64, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn two_answers_keep_to_their_columns_and_stay_text(text in "([a-z中 \n\t*|#-]|\x1b\\[2J){0,150}", width in 0..120_usize) {
            let rows = lay_out(&[side(&text), side("right")], width);
            prop_assert!(rows.iter().all(|row| !row.text().contains(['\x1b', '\n'])));
            if width >= SIDE_BY_SIDE {
                let half = (width - 3) / 2;
                for row in &rows {
                    prop_assert!(row.width() <= width);
                    prop_assert!(wrap::chop(row, half + 2)[0].text().ends_with('│'), "{:?}", row.text());
                }
            }
        }
    }
}
