//! One question and its answer, laid out as the answer arrives.

use sotto_term::markdown::Stream;
use sotto_term::{Line, wrap};

use super::strings;
use crate::style::{THEME, indent, inert, marked};

/// A question may be a pasted log.
const QUESTION_ROWS: usize = 4;
/// Of a block that is not final yet, such as a table.
const TAIL_ROWS: usize = 200;

pub struct Exchange {
    pub question: String,
    answer: String,
    is_finished: bool,
    layout: Option<Layout>,
}

struct Layout {
    width: usize,
    /// The first `settled` will not change.
    rows: Vec<Line>,
    settled: usize,
    /// With the bytes of the answer that it has had. Absent once the answer is whole.
    stream: Option<(Stream, usize)>,
}

impl Exchange {
    pub fn new(question: String) -> Self {
        Self { question, answer: String::new(), is_finished: false, layout: None }
    }

    pub fn answer(&self) -> &str {
        &self.answer
    }

    pub fn push(&mut self, piece: &str) {
        self.answer.push_str(piece);
    }

    pub fn finish(&mut self, answer: String) {
        self.layout.take_if(|_| answer != self.answer);
        (self.answer, self.is_finished) = (answer, true);
    }

    /// Only what is new since the last call is rendered, unless the width has changed.
    pub fn rows(&mut self, width: usize) -> &[Line] {
        self.layout.take_if(|layout| layout.width != width);
        let inner = width.saturating_sub(2).max(2);
        let Layout { rows, settled, stream, .. } = self.layout.get_or_insert_with(|| {
            let rows = question_rows(&self.question, width);
            Layout { width, settled: rows.len(), rows, stream: Some((Stream::new(inner, &THEME), 0)) }
        });
        let Some((mut markdown, fed)) = stream.take() else { return rows };
        let fitted = |lines: Vec<Line>| lines.into_iter().flat_map(|line| wrap::chop(&line, inner)).map(indent);
        rows.truncate(*settled);
        rows.extend(fitted(markdown.push(&self.answer[fed..])));
        *settled = rows.len();
        if self.is_finished {
            rows.extend(fitted(markdown.finish()));
        } else {
            let waiting = self.answer.is_empty().then(|| vec![Line::styled(strings::thinking(), THEME.muted)]);
            rows.extend(fitted(waiting.unwrap_or_else(|| markdown.tail(TAIL_ROWS))));
            *stream = Some((markdown, self.answer.len()));
        }
        rows
    }
}

fn question_rows(question: &str, width: usize) -> Vec<Line> {
    let start = &question[..question.floor_char_boundary((QUESTION_ROWS + 1) * width * char::MAX_LEN_UTF8)];
    let mut rows = marked("?", THEME.accent.bold(), &inert(start, THEME.strong), width);
    if rows.len() > QUESTION_ROWS || start.len() < question.len() {
        rows.truncate(QUESTION_ROWS - 1);
        rows.push(indent(Line::styled("…", THEME.muted)));
    }
    rows
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    use super::*;

    const PIECES: &[&str] =
        &["word ", "缓存", "**", "`", "\n", "\n\n", "- ", "# ", "```\n", "| a | b |\n", "|-|-|\n", "\t", "\x1b[2J"];

    proptest! {
        #![proptest_config(Config { cases: 200, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

        #[test]
        fn an_answer_ends_up_the_same_however_it_was_watched(
            steps in prop::collection::vec((prop::sample::select(PIECES), prop::sample::select(&[1, 30, 30, 30])), 0..40),
        ) {
            let (mut watched, mut unseen) = (Exchange::new("why?".into()), Exchange::new("why?".into()));
            for (piece, width) in steps {
                watched.push(piece);
                watched.rows(width);
            }
            let answer = watched.answer().to_owned();
            unseen.finish(answer.clone());
            watched.finish(answer);
            let rows = watched.rows(30);
            prop_assert!(rows.iter().all(|row| row.width() <= 30 && !row.text().contains('\x1b')));
            prop_assert_eq!(rows, unseen.rows(30));
        }
    }
}
