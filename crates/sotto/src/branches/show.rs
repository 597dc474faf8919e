//! A tree and a preview as lines of text.

use sotto_i18n::Text;
use sotto_protocol::branches::{AnswerState, BranchTree, FileFate, FilePreview};

use super::strings;

const MAX_CHARS: usize = 100;

pub fn tree(tree: &BranchTree) -> String {
    let mut lines = Vec::new();
    for node in &tree.nodes {
        let question = &node.question;
        let mut line = format!(
            "{:>3} {} {}",
            node.turn.map(|turn| turn.to_string()).unwrap_or_default(),
            dot(question.state),
            brief(&question.text)
        );
        match node.answers.iter().position(|answer| answer.chosen) {
            Some(index) => line += &format!("  ‹ {}/{} ›", index + 1, node.answers.len()),
            None if node.turn.is_none() => line += &format!("  {}", question.session),
            None => {}
        }
        lines.push(line);
        for answer in &node.answers {
            let (marker, question) = (if answer.chosen { '▸' } else { ' ' }, &answer.question);
            let here = if answer.here { strings::here().into() } else { String::new() };
            let (dot, origin, reply) = (dot(question.state), answer.origin.label(), brief(&question.reply));
            lines.push(
                format!("    {marker} {dot} {origin}{here}  {}  {reply}", question.session).trim_end().to_owned(),
            );
        }
    }
    lines.join("\n")
}

/// What cannot be undone comes first.
pub fn preview(preview: &FilePreview) -> Text {
    let mut lines = Vec::new();
    lines.extend((!preview.irreversible.is_empty()).then(strings::irreversible));
    lines.extend(preview.irreversible.iter().map(strings::item));
    lines.extend((!preview.files.is_empty()).then(strings::restoring));
    for file in &preview.files {
        let path = file.path.replace(char::is_control, "?");
        let what = match file.fate {
            FileFate::Added => strings::creates(path),
            FileFate::Modified => strings::changes(path),
            FileFate::Removed => strings::deletes(path),
        };
        lines.push(strings::item(&file.by.mark().map_or(what.clone(), |mark| strings::marked(&what, &mark))));
    }
    lines.extend((preview.unlisted > 0).then(|| strings::more(preview.unlisted)));
    let (en, zh): (Vec<_>, Vec<_>) = lines.into_iter().map(|line| (line.en, line.zh)).unzip();
    Text { en: en.join("\n"), zh: zh.join("\n") }
}

fn dot(state: AnswerState) -> char {
    match state {
        AnswerState::Answered => '●',
        AnswerState::Answering => '◐',
        AnswerState::Stopped => '✗',
    }
}

fn brief(text: &str) -> String {
    let line = text.split_whitespace().collect::<Vec<_>>().join(" ");
    line.char_indices().nth(MAX_CHARS).map_or(line.clone(), |(end, _)| format!("{}…", &line[..end]))
}
