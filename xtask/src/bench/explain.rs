//! Explain: the wait that it adds to a turn, and its first words.

use std::thread;
use std::time::Instant;

use sotto_testkit::{Kind, Reply, Terminal, World};

use super::figure::{Figure, Unit::Seconds};
use super::inputs::marker;
use super::rig::{Rig, SETTLE, median, medians, seconds_until, timed};

const TURNS: usize = 15;
const SENTENCE: &str = "The worker retries each upload until the cache expires, so 缓存策略需要重新设计。";

pub fn measure(rig: &Rig) -> Vec<Figure> {
    let world = &rig.world;
    let [off, on] = turns(world);
    let terminal = rig.open().terminal;

    world.model.pace();
    let [reply, explanation] = medians(|| {
        let first_word = |line: &str, kind, text: &str, word: &str| {
            world.model.enqueue(kind, text);
            terminal.type_text(line);
            let seconds = after_keys(&terminal, "\r", word);
            thread::sleep(SETTLE / 2);
            seconds
        };
        let [said, taught] = [marker(), marker()];
        let reply = first_word("go on", Kind::Agent, &said, &said);
        let card = format!("{{\"title\": \"{taught} {}", SENTENCE.repeat(40));
        let explanation = first_word("/explain caches", Kind::Side, &card, &taught);
        terminal.press("x");
        terminal.wait_gone(&taught);
        [reply, explanation]
    });
    vec![
        Figure::new("A turn with Explain on and teaching", on, Seconds)
            .against("off", off)
            .at_most("H/100 more", off + rig.h / 100.0),
        Figure::new("A paced model's first word of an explanation", explanation, Seconds)
            .against("a reply's", reply)
            .at_most("160 ms more", reply + 0.16),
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
    seconds.map(median)
}

fn after_keys(terminal: &Terminal, keys: &str, watched: &str) -> f64 {
    thread::sleep(SETTLE / 4);
    terminal.watch(watched);
    let pressed = Instant::now();
    terminal.send(keys);
    seconds_until(terminal, watched, pressed)
}
