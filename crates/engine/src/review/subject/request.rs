//! What a human asked for. Whatever the host or another agent put in the user's role does not count.

use serde_json::Value;
use sotto_protocol::review::{LogMark, LogOutline, LoggedEvent, RequestContext, RequestLimit, RequestMode};
use sotto_sandbox::secrets;

use super::own_turn;
use crate::sessions::events::{self, Message};
use crate::text;

const MAX_PIECES: usize = 8;
const MAX_CHARS: usize = 3_000;

/// What tells who made or changed a goal.
const GOAL_EVENTS: [&str; 5] = ["turn/start", "turn/end", "command/run", "command/done", "goal/change"];

pub struct Request {
    pub pieces: Vec<String>,
    pub context: RequestContext,
    pub has_secret: bool,
}

struct Piece {
    text: String,
    has_attachments: bool,
}

/// The kinds of event to look at before the turn of `marks`, which only the round of a goal needs.
pub fn needs_earlier(marks: &[LogMark]) -> Option<Vec<&'static str>> {
    goal_of(own_turn(marks)).map(|_| [&GOAL_EVENTS[..], &["user/message"]].concat())
}

/// The events to read. `marks` end with the reply.
pub fn needs(marks: &[LogMark]) -> Vec<&LogMark> {
    let for_goal = |mark: &&LogMark| is_typed(mark) || GOAL_EVENTS.contains(&mark.kind.as_str());
    match goal_of(own_turn(marks)) {
        Some(_) => marks.iter().filter(for_goal).collect(),
        None => own_turn(marks).iter().filter(|mark| is_typed(mark)).collect(),
    }
}

impl Request {
    pub fn of(outline: &LogOutline, events: &[LoggedEvent]) -> Self {
        let turn = own_turn(&outline.marks);
        let (mode, all) = match goal_of(turn) {
            _ if outline.subagent => (RequestMode::Missing, Vec::new()),
            Some(goal) => (RequestMode::GoalContinuation, behind_goal(goal, &outline.marks, events)),
            None => (RequestMode::CurrentTurn, events.iter().filter_map(typed).collect()),
        };
        let recent = &all[all.len().saturating_sub(MAX_PIECES)..];
        let (mut pieces, mut room, mut truncated) = (Vec::new(), MAX_CHARS, all.len() > MAX_PIECES);
        for piece in recent.iter().rev() {
            let kept = text::head(&piece.text, room);
            truncated |= kept.len() < piece.text.len();
            room -= kept.chars().count();
            pieces.splice(..0, (!kept.is_empty()).then(|| kept.to_owned()));
        }
        let limits = [
            (RequestLimit::Missing, pieces.is_empty()),
            (RequestLimit::Replaced, turn.iter().any(|mark| is_human(mark) && mark.replaces)),
            (RequestLimit::Truncated, truncated),
            (RequestLimit::Attachments, recent.iter().any(|piece| piece.has_attachments)),
        ];
        let reasons: Vec<_> = limits.into_iter().filter_map(|(limit, applies)| applies.then_some(limit)).collect();
        let mode = if pieces.is_empty() { RequestMode::Missing } else { mode };
        // The whole of each piece, since a cut could leave half a secret that no longer looks like one.
        let has_secret = recent.iter().any(|piece| secrets::suspected(&piece.text));
        Self { pieces, context: RequestContext { mode, limited: !reasons.is_empty(), reasons }, has_secret }
    }
}

/// What was typed in the turns that made, changed or pursued the goal, and each objective that a human gave it.
fn behind_goal(goal: &str, marks: &[LogMark], events: &[LoggedEvent]) -> Vec<Piece> {
    let rounds: Vec<_> = marks.iter().filter(|mark| mark.goal.as_deref() == Some(goal)).map(|mark| mark.seq).collect();
    let (mut pieces, mut of_turn) = (Vec::new(), Vec::new());
    let (mut turn_start, mut in_command, mut changed_by_agent) = (None, false, false);
    for event in events {
        let data = || event.data.read::<Value>().unwrap_or_default();
        match event.kind.as_str() {
            "turn/start" => (turn_start, changed_by_agent, of_turn) = (Some(event.seq), false, Vec::new()),
            "command/run" => in_command = data()["name"] == "goal",
            "command/done" => in_command = false,
            "goal/change" => {
                let change = data();
                if change["goal"]["id"] != goal || !matches!(change["operation"].as_str(), Some("create" | "edit")) {
                    continue;
                }
                match change["goal"]["objective"].as_str().filter(|_| in_command || turn_start.is_none()) {
                    Some(objective) => pieces.push(Piece { text: objective.to_owned(), has_attachments: false }),
                    None => changed_by_agent = true,
                }
            }
            // The reply ends its own turn here.
            "turn/end" | "assistant/message" => {
                let turn = turn_start.take().unwrap_or(event.seq)..event.seq;
                let next_round = rounds.get(rounds.partition_point(|seq| *seq < turn.start));
                if changed_by_agent || next_round.is_some_and(|seq| turn.contains(seq)) {
                    pieces.append(&mut of_turn);
                }
            }
            _ => of_turn.extend(typed(event)),
        }
    }
    pieces
}

/// Only the messages that [`needs`] names are among the events.
fn typed(event: &LoggedEvent) -> Option<Piece> {
    let Message { content, .. } = (event.kind == "user/message").then(|| event.data.read())??;
    let text = events::text_of(&content, "text").trim().to_owned();
    Some(Piece { text, has_attachments: content.iter().any(|block| block.kind != "text") })
}

fn goal_of(turn: &[LogMark]) -> Option<&str> {
    turn.iter().find_map(|mark| mark.goal.as_deref())
}

fn is_human(mark: &LogMark) -> bool {
    mark.kind == "user/message" && mark.source.as_deref() == Some("user")
}

fn is_typed(mark: &LogMark) -> bool {
    is_human(mark) && !mark.replaces
}
