//! `sotto sessions`: all sessions, or those that contain some text, newest first.

use std::time::{SystemTime, UNIX_EPOCH};

use serde_json::{Value, json};
use sotto_i18n::Text;
use sotto_protocol::Result;
use sotto_protocol::library::{FindSessions, IndexProgress, ListedSession, RefreshIndex, SessionFilter};
use sotto_term::sanitize;

use crate::context::Context;
use crate::output;

sotto_i18n::strings! {
    indexing(done, total) { en: "Indexing sessions: {done}/{total}", zh: "正在索引会话：{done}/{total}" }
    none_yet { en: "There are no sessions yet.", zh: "还没有会话。" }
    none_match { en: "No session contains that.", zh: "没有包含该内容的会话。" }
    running { en: "running", zh: "运行中" }
    archived { en: "archived", zh: "已归档" }
    unreadable { en: "unreadable", zh: "无法读取" }
}

pub fn show_progress(IndexProgress { done, total }: IndexProgress) {
    output::progress(&indexing(done, total));
}

pub async fn run(context: &Context, query: String) -> Result<()> {
    let client = context.connect().await?;
    client.stream(RefreshIndex {}, show_progress).await?;
    let filter = Some(query).filter(|query| !query.trim().is_empty()).map(SessionFilter::Containing);
    let if_none = if filter.is_some() { none_match() } else { none_yet() };
    let sessions = client.call(FindSessions { filter, first: None, most: None }).await?;
    if sessions.is_empty() {
        output::progress(&if_none);
    }
    let text: String = sessions.iter().map(as_text).collect();
    context.output.result(&sessions.iter().map(as_json).collect::<Value>(), &text)
}

/// A line that starts with the id, and an indented one for a match.
fn as_text(session: &ListedSession) -> String {
    let marks: [(bool, fn() -> Text); 3] =
        [(session.running, running), (session.archived, archived), (session.unreadable.is_some(), unreadable)];
    let marks = marks.into_iter().filter(|(applies, _)| *applies).map(|(_, mark)| format!("[{}]", mark()));
    let fields: Vec<_> = [session.id.0.clone(), format!("{:>4}", age(session.updated_at))]
        .into_iter()
        .chain(marks)
        .chain([&session.title, &session.folder].into_iter().flatten().cloned())
        .collect();
    let lines = [fields.join("  ")].into_iter().chain(session.hit.iter().map(|hit| format!("    {}", hit.snippet)));
    lines.map(|line| sanitize::plain(&line).replace('\n', " ") + "\n").collect()
}

fn as_json(
    ListedSession { id, title, folder, updated_at, running, archived, unreadable, hit }: &ListedSession,
) -> Value {
    json!({
        "id": id, "title": title, "folder": folder, "updatedAt": updated_at,
        "running": running, "archived": archived, "unreadable": unreadable,
        "match": hit.as_ref().map(|hit| json!({ "snippet": hit.snippet, "entry": hit.entry })),
    })
}

fn age(then_ms: i64) -> String {
    let now_ms = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_millis() as i64;
    match (now_ms - then_ms).max(0) / 60_000 {
        _ if then_ms == 0 => "?".to_owned(),
        minutes @ ..60 => format!("{minutes}m"),
        minutes @ ..2_880 => format!("{}h", minutes / 60),
        minutes => format!("{}d", minutes / 1_440),
    }
}
