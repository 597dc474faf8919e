//! The tree's panel: how it looks. Only the rows on show are laid out.

use sotto_i18n::Text;
use sotto_protocol::branches::{AnswerState, BranchAnswer, BranchNode};
use sotto_term::{Line, wrap};

use super::tree::Tree;
use super::{one_line, strings};
use crate::style::{PLAIN, THEME, dotted, indent, inert};

const MAX_ROWS: usize = 14;
/// Below the list: the selected question in full, as far as it fits, and the start of its answer.
const DETAIL_ROWS: usize = 2;

pub fn rows(panel: &Tree, width: usize, max_rows: usize) -> Vec<Line> {
    let mode = if panel.full { strings::full() } else { strings::stream() };
    let mut rows = vec![dotted([Line::styled(strings::tree(), THEME.strong), Line::styled(mode, THEME.muted)])];
    let Some(tree) = &panel.tree else { return rows };
    let unrecorded = tree.unrecorded.iter().map(|why| inert(why.as_str(), THEME.muted));
    let empty = tree.nodes.is_empty().then(|| Line::styled(strings::no_questions(), THEME.muted));
    rows.extend(unrecorded.chain(empty).map(|line| wrap::truncate(&indent(line), width)));

    let detail = if max_rows >= 10 { detail(panel, width) } else { Vec::new() };
    let visible = max_rows.saturating_sub(rows.len() + detail.len()).clamp(1, MAX_ROWS).min(panel.rows.len());
    let first = panel.selected.saturating_sub(visible / 2).min(panel.rows.len() - visible);
    let digits = tree.nodes.iter().find_map(|node| node.turn).unwrap_or(0).to_string().len();
    for (row, (node, answer)) in (first..first + visible).filter_map(|row| Some((row, panel.at(row)?))) {
        let is_selected = row == panel.selected;
        let marker = Line::styled(if is_selected { "▸ " } else { "  " }, THEME.accent);
        let room = width.saturating_sub(2);
        rows.push(marker.join(match answer {
            None => question_row(node, digits, is_selected, room),
            Some(answer) => answer_row(node, answer, digits, is_selected, room),
        }));
    }
    rows.extend(detail);
    rows
}

/// A label and a note, for `--plain`.
pub fn spoken(panel: &Tree, row: usize) -> (String, String) {
    let Some((node, answer)) = panel.at(row) else { return Default::default() };
    let question = answer.map_or(&node.question, |answer| &answer.question);
    let state = match question.state {
        AnswerState::Answered => None,
        AnswerState::Answering => Some(strings::answering()),
        AnswerState::Stopped => Some(strings::no_reply()),
    };
    let (label, notes) = match answer {
        None => (one_line(&question.text), vec![node.turn.map_or_else(strings::elsewhere, strings::turn)]),
        Some(answer) => (format!("{}: {}", answer.origin.label(), one_line(&question.reply)), places(answer)),
    };
    (label, notes.into_iter().chain(state).map(String::from).collect::<Vec<_>>().join(", "))
}

fn question_row(node: &BranchNode, digits: usize, is_selected: bool, width: usize) -> Line {
    let number = node.turn.map(|turn| turn.to_string()).unwrap_or_default();
    let start = Line::styled(format!("{number:>digits$} "), THEME.muted);
    let start = start.with(if node.leads_here { "" } else { "┆ " }, THEME.muted).join(dot(node.question.state));
    let chosen = node.answers.iter().position(|answer| answer.chosen);
    let arrows = chosen.map(|index| format!("  ‹ {}/{} ›", index + 1, node.answers.len())).unwrap_or_default();
    let style = match () {
        () if is_selected => THEME.strong,
        () if node.turn.is_none() => THEME.muted,
        () => PLAIN,
    };
    let room = width.saturating_sub(start.width() + sotto_term::line::width(&arrows));
    start.join(wrap::truncate(&inert(&one_line(&node.question.text), style), room)).with(arrows, THEME.accent)
}

fn answer_row(node: &BranchNode, answer: &BranchAnswer, digits: usize, is_selected: bool, width: usize) -> Line {
    let is_last = node.answers.last().is_some_and(|last| last.id == answer.id);
    let branch =
        format!("{:digits$} {}{} ", "", if node.leads_here { "" } else { "┆ " }, if is_last { '└' } else { '├' });
    let origin = Line::styled(answer.origin.label(), if is_selected { THEME.strong } else { PLAIN });
    let style = |index| if answer.chosen && index == 0 { THEME.accent } else { THEME.muted };
    let places = places(answer).into_iter().enumerate().map(|(index, place)| Line::styled(place, style(index)));
    let reply = (!answer.question.reply.is_empty()).then(|| inert(&one_line(&answer.question.reply), THEME.muted));
    let parts = dotted([origin].into_iter().chain(places).chain(reply));
    wrap::truncate(&Line::styled(branch, THEME.muted).join(dot(answer.question.state)).join(parts), width)
}

fn places(answer: &BranchAnswer) -> Vec<Text> {
    let place = if answer.here { strings::here() } else { strings::elsewhere() };
    answer.chosen.then(strings::being_read).into_iter().chain([place]).collect()
}

fn dot(state: AnswerState) -> Line {
    match state {
        AnswerState::Answered => Line::plain("● "),
        AnswerState::Answering => Line::styled("◐ ", THEME.accent),
        AnswerState::Stopped => Line::styled("✗ ", THEME.error),
    }
}

/// Always as high, so that the list does not jump as the selection moves.
fn detail(panel: &Tree, width: usize) -> Vec<Line> {
    let Some((node, answer)) = panel.at(panel.selected) else { return Vec::new() };
    let question = answer.map_or(&node.question, |answer| &answer.question);
    let part = |marker: &str, text: &str| {
        let text = inert(&one_line(text), THEME.muted);
        wrap::hang(&Line::styled(marker, THEME.muted), &text, width).into_iter().take(DETAIL_ROWS)
    };
    let mut rows: Vec<_> = [Line::default()]
        .into_iter()
        .chain(part("  ❯ ", &question.text))
        .chain(part("    ", &question.reply))
        .collect();
    rows.resize(1 + 2 * DETAIL_ROWS, Line::default());
    rows
}
