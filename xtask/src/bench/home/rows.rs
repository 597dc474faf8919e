//! Rows as the engine writes them, put straight into its database. Asking for each would take hours.

use std::time::{SystemTime, UNIX_EPOCH};

use rusqlite::{Connection, Result, params};
use serde_json::json;
use sotto_testkit::World;

use super::Size;
use crate::bench::inputs::{RARE, prose};

const YEAR_MS: i64 = 365 * 24 * 3_600_000;

pub fn database(world: &World) -> Connection {
    Connection::open(world.home().join("sotto/sotto.db")).expect("the engine made it")
}

/// There must be one real review, of which the others are copies.
pub fn fill(world: &World, size: &Size) -> Result<()> {
    let mut database = database(world);
    let rows = database.transaction()?;
    (0..size.ledger_rows).try_for_each(|number| side_call(&rows, number, size))?;
    (0..size.cards).try_for_each(|number| card(&rows, number))?;
    (1..size.reviews).try_for_each(|number| review(&rows, number))?;
    rows.commit()
}

/// Spread over the last year, and over all sessions.
fn side_call(rows: &Connection, number: usize, size: &Size) -> Result<()> {
    let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_millis() as i64;
    let at = now - YEAR_MS + YEAR_MS * number as i64 / size.ledger_rows as i64;
    let session = format!("short-{}", number * size.sessions / size.ledger_rows);
    let purpose = fastrand::choice(["rewrite", "clarify", "review", "explain", "btw", "advisor"]);
    let [input, output, cached] = [4_000, 800, 50_000].map(|most| fastrand::u32(..most));
    let insert = "INSERT INTO side_calls (session, purpose, provider, model, status, started_at, ended_at,
            reserved_tokens, uncached_input_tokens, output_tokens, cache_read_tokens, cache_write_tokens)
        VALUES (?1, ?2, 'deepseek-official', 'deepseek-flash', 'succeeded', ?3, ?3, 0, ?4, ?5, ?6, 0)";
    rows.prepare_cached(insert)?.execute(params![session, purpose, at, input, output, cached]).map(drop)
}

/// A mastered and compacted explanation: two entries of the thread.
fn card(rows: &Connection, number: u32) -> Result<()> {
    let (id, key) = (2 * number + 1, format!("area-{}/idea-{number}", number % 40));
    let title = if number == 0 { format!("{RARE}-found") } else { format!("Idea {number}: {}", prose(4)) };
    let [what, why, pitfall, question, answer] = [40, 40, 40, 12, 12].map(prose);
    let lesson =
        json!({ "title": title, "what": what, "why": why, "pitfall": pitfall, "question": question, "answer": answer });
    let route = json!({ "provider": "p", "model": "m" });
    let written = json!({ "explanation": { "revision": 1, "lesson": lesson, "route": route } });
    for (ordinal, event) in [(id, written), (id + 1, json!({ "feedback": "understood" }))] {
        rows.execute("INSERT INTO explain_entries VALUES (?, ?, 0, ?)", (ordinal, id, event.to_string()))?;
    }
    let card = "INSERT INTO explain_cards (id, topic, origin, turn, outcome, compacted, source_summary)
                VALUES (?, ?, 'null', 0, 'understood', 1, '{}')";
    rows.execute(card, (id, &key))?;
    rows.execute("INSERT INTO explain_topics VALUES (?, ?, 2, ?, ?, NULL)", (&key, &title, id, i64::MAX))?;
    rows.execute("INSERT INTO explain_search VALUES (?, ?)", (id, lesson.to_string().to_lowercase())).map(drop)
}

fn review(rows: &Connection, number: usize) -> Result<()> {
    let id = format!("short-{number}");
    let review = "INSERT INTO reviews (id, session, message, message_seq, record, unfinished)
                  SELECT ?1, ?1, message, message_seq, record, unfinished FROM reviews WHERE seq = 1";
    let intents = "INSERT INTO review_intents (review, annotation)
                   SELECT ?1, annotation FROM review_intents WHERE review = (SELECT id FROM reviews WHERE seq = 1)";
    [review, intents].into_iter().try_for_each(|insert| rows.execute(insert, [&id]).map(drop))
}
