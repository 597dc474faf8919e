//! Explain: the wait that it adds to a turn, its first words, and a thread of 10,000 entries.

use std::thread;
use std::time::Instant;

use rusqlite::Connection;
use serde_json::{Value, json};
use sotto_testkit::{Kind, Reply, Terminal, World};

use super::figure::{Figure, Unit::Seconds};
use super::rig::{Rig, SETTLE, medians, seconds_until, timed};

/// Each is an explanation and its feedback.
const CARDS: u32 = 5_000;
const TURNS: usize = 15;
const SENTENCE: &str = "The worker retries each upload until the cache expires, so 缓存策略需要重新设计。";
/// Only the oldest explanation has it, so finding it takes a scan of everything.
const RARE: &str = "麒麟";

pub fn measure(rig: &Rig) -> Vec<Figure> {
    let world = &rig.world;
    fill_thread(world);
    let [off, on] = turns(world);
    let terminal = rig.open().terminal;
    let [opening, paging, searching] = medians(|| browse(&terminal));

    world.model.pace();
    let [reply, explanation] = medians(|| {
        let first_word = |line: &str, kind, text: &str, word: &str| {
            world.model.enqueue(kind, text);
            terminal.type_text(line);
            let seconds = after_keys(&terminal, "\r", word);
            thread::sleep(SETTLE);
            seconds
        };
        let [said, taught] = [(); 2].map(|()| format!("Q{}", fastrand::u32(1_000..10_000)));
        let reply = first_word("go on", Kind::Agent, &said, &said);
        let card = format!("{{\"title\": \"{taught} {}", SENTENCE.repeat(40));
        let explanation = first_word("/explain caches", Kind::Side, &card, &taught);
        terminal.press("x");
        terminal.wait_gone(&taught);
        [reply, explanation]
    });
    let fast = |label, seconds| Figure::new(label, seconds, Seconds).at_most("H/30", rig.h / 30.0);
    vec![
        Figure::new("A turn with Explain off", off, Seconds),
        Figure::new("  with it on and teaching", on, Seconds).at_most("that + H/100", off + rig.h / 100.0),
        fast("10,000 entries: opening the thread", opening),
        fast("  its next page", paging),
        fast("  a search for two Chinese characters", searching),
        Figure::new("A paced model's first word of a reply", reply, Seconds),
        Figure::new("  of an explanation", explanation, Seconds).at_most("that + 160 ms", reply + 0.16),
    ]
}

/// The median turn of one session, with Explain off and on by turns. Each turn is worth a request.
fn turns(world: &World) -> [f64; 2] {
    let run = |args: &[&str]| world.run(args, "").success();
    world.model.answer_with(|request| match request.kind() {
        Kind::Side => Some(Reply::from(r#"{"kind": "skip", "reason": "not-useful"}"#)),
        _ => request.prompt().filter(|prompt| prompt.starts_with("why")).map(|_| SENTENCE.repeat(10).as_str().into()),
    });
    let mut seconds = [Vec::new(), Vec::new()];
    for _ in 0..TURNS {
        for (switch, seconds) in ["off", "on"].into_iter().zip(&mut seconds) {
            run(&["explain", switch]);
            seconds.push(timed(|| run(&["-c", "-p", "why is it slow?"])));
            thread::sleep(SETTLE / 8);
        }
    }
    assert!(!world.model.requests_of(Kind::Side).is_empty(), "Explain looked at no turn");
    run(&["explain", "off"]);
    seconds.map(|mut seconds| {
        seconds.sort_by(f64::total_cmp);
        seconds[TURNS / 2]
    })
}

fn browse(terminal: &Terminal) -> [f64; 3] {
    terminal.type_text("/learning ");
    let opening = after_keys(terminal, "\r", "1/30+");
    terminal.send("j".repeat(19));
    terminal.wait_for("20/30+");
    let paging = after_keys(terminal, "j", "21/60+");
    terminal.press("/");
    let searching = after_keys(terminal, RARE, &format!("{RARE}-found"));
    for (key, gone) in [("enter", "Search"), ("esc", "Learning")] {
        terminal.press(key);
        terminal.wait_gone(gone);
    }
    [opening, paging, searching]
}

fn after_keys(terminal: &Terminal, keys: &str, watched: &str) -> f64 {
    thread::sleep(SETTLE / 4);
    terminal.watch(watched);
    let pressed = Instant::now();
    terminal.send(keys);
    seconds_until(terminal, watched, pressed)
}

/// Rows as the engine writes them for a mastered and compacted explanation. Asking for each would take minutes.
fn fill_thread(world: &World) {
    let mut database = Connection::open(world.home().join("sotto/sotto.db")).expect("the engine made it");
    let rows = database.transaction().expect("the engine is idle");
    for number in 0..CARDS {
        let (id, key, part) = (2 * number + 1, format!("area-{}/idea-{number}", number % 40), SENTENCE.repeat(3));
        let title = if number == 0 { format!("{RARE}-found") } else { format!("Uploads and caches, idea {number}") };
        let lesson = json!({ "title": title, "what": part, "why": part, "pitfall": part, "question": SENTENCE, "answer": SENTENCE });
        let words = lesson.to_string().to_lowercase();
        let written =
            json!({ "explanation": { "revision": 1, "lesson": lesson, "route": { "provider": "p", "model": "m" } } });
        let entry = |ordinal: u32, event: Value| {
            rows.execute("INSERT INTO explain_entries VALUES (?, ?, 0, ?)", (ordinal, id, event.to_string()))
        };
        let card = "INSERT INTO explain_cards (id, topic, origin, turn, outcome, compacted, source_summary)
                    VALUES (?, ?, 'null', 0, 'understood', 1, '{}')";
        entry(id, written)
            .and(entry(id + 1, json!({ "feedback": "understood" })))
            .and(rows.execute(card, (id, &key)))
            .and(rows.execute("INSERT INTO explain_topics VALUES (?, ?, 2, ?, ?, NULL)", (&key, &title, id, i64::MAX)))
            .and(rows.execute("INSERT INTO explain_search VALUES (?, ?)", (id, words)))
            .expect("the tables are as the benchmark knows them");
    }
    rows.commit().expect("there is room on the disk");
}
