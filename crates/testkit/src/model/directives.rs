//! Replies that a prompt asks for itself, with `@@`.

use std::time::Duration;

use serde_json::Value;

use super::{Block, Reply, Request};

const ECHOED_CHARS: usize = 200;

/// The pieces of the block that `@@code` streams.
pub fn code_pieces(lines: usize) -> Vec<String> {
    let line = |n: usize| match n % 4 {
        0 => ["fn ".into(), format!("step_{n}"), "(input: ".into(), "&str) ".into(), "-> usize {\n".into()],
        1 => ["    let ".into(), "label ".into(), "= \"第 ".into(), format!("{n} "), "行\";\n".into()],
        2 => ["    input".into(), ".len() ".into(), "+ label".into(), ".len() ".into(), format!("+ {n}\n")],
        _ => ["} ".into(), "// ".into(), "line ".into(), n.to_string(), "\n".into()],
    };
    ["```rust\n".into()].into_iter().chain((0..lines).flat_map(line)).chain(["```".into()]).collect()
}

pub(super) fn reply_to(request: &Request) -> Reply {
    let Some(prompt) = request.prompt() else {
        let has_result = |block: &Block| matches!(block, Block::ToolResult { .. });
        let after_tool = request.messages().iter().any(|message| message.blocks.iter().any(has_result));
        return Reply::new().pieces([if after_tool { "TOOL-DONE" } else { "ECHO" }]);
    };
    find(prompt).unwrap_or_else(|| {
        let start: String = prompt.lines().next().unwrap_or_default().chars().take(ECHOED_CHARS).collect();
        Reply::new().pieces([format!("ECHO {start}")])
    })
}

/// The reply to the first well-formed directive in `text`.
pub(super) fn find(text: &str) -> Option<Reply> {
    text.match_indices("@@").find_map(|(at, mark)| parse(&text[at + mark.len()..]))
}

fn parse(directive: &str) -> Option<Reply> {
    let (name, rest) = directive.split_once(char::is_whitespace).unwrap_or((directive, ""));
    match name {
        "stall" => Some(Reply::new().stall()),
        "say" => Some(Reply::new().pieces([leading_json(rest)?.as_str()?])),
        "tool" => {
            let (tool, input) = rest.split_once(' ')?;
            Some(Reply::new().tool(tool, leading_json(input)?))
        }
        "long" => counted(rest, markdown_pieces),
        "code" => counted(rest, code_pieces),
        _ => None,
    }
}

fn leading_json(text: &str) -> Option<Value> {
    serde_json::Deserializer::from_str(text).into_iter().next()?.ok()
}

fn counted(arguments: &str, pieces: fn(usize) -> Vec<String>) -> Option<Reply> {
    let mut words = arguments.lines().next()?.split_whitespace();
    let count = words.next()?.parse().ok()?;
    let reply = Reply::new().pieces(pieces(count)).pieces([format!("\n\nEND-OF-{count}")]);
    Some(match words.next().and_then(|rate| rate.parse().ok()) {
        Some(rate @ 1..) => reply.paced(Duration::ZERO, rate),
        _ => reply,
    })
}

/// Paragraphs of 40 pieces with emphasis, code spans and Chinese; every third ends in a code block.
fn markdown_pieces(count: usize) -> Vec<String> {
    const PROSE: [&str; 7] = ["Each ", "queue ", "**holds** ", "`tasks` ", "按先后排 ", "till ", "taken. "];
    const BLOCK: &str =
        "\n\n```rust\nfn next(queue: &mut Queue) -> Option<Task> {\n    queue.pop_front().map(start_it)\n}\n```\n\n";
    let piece = |n: usize| match (n % 120, n % 40) {
        (0, _) => BLOCK.to_owned(),
        (_, 0) => format!("\n\nStep {n}: "),
        _ => PROSE[(n - 1) % PROSE.len()].to_owned(),
    };
    (1..=count).map(piece).collect()
}
