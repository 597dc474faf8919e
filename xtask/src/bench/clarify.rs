//! The wait for Clarify's next question, against one unstreamed call a round with a prompt of its own.

use std::io::{Read, Write};
use std::net::TcpStream;
use std::thread;
use std::time::{Duration, Instant};

use serde_json::json;
use sotto_testkit::{Kind, Model, Reply, Request, Terminal};

use super::figure::{Figure, Unit};
use super::rig::{Rig, seconds_until, timed};

const READING: Duration = Duration::from_secs(10);
/// The scripted model counts four bytes a token.
const DRAFT_BYTES: usize = 300 * 4;
const SESSION_BYTES: usize = 50_000 * 4;

pub fn measure(rig: &Rig) -> Vec<Figure> {
    let (world, model) = (&rig.world, &rig.world.model);
    let history = prose(SESSION_BYTES);
    world.run(&["-c", "-p"], &history).success();
    model.pace();
    model.answer_with(|request| (request.kind() == Kind::Side).then(|| round(answers_in(request)).as_str().into()));
    let baseline = timed(|| unstreamed_round(model, &history));

    let terminal = world.terminal(&["-c"]);
    terminal.wait_for("deepseek-flash");
    terminal.paste(&prose(DRAFT_BYTES));
    terminal.watch(&last_option(0));
    terminal.submit(" /clarify");
    let (mut shown, mut answers) = (terminal.shown_at(&last_option(0)), 0);
    let mut answer = |keys: &[&str]| {
        thread::sleep((shown + READING).saturating_duration_since(Instant::now()));
        answers += 1;
        let wait = choose(&terminal, keys, answers);
        shown = Instant::now();
        wait
    };
    // The pace sets the time, so one run is enough.
    let [recommended, other] = [&["enter"][..], &["down", "enter"]].map(&mut answer);

    let usage = model.requests_of(Kind::Side)[1].usage;
    let uncached = 100.0 * usage.input as f64 / (usage.input + usage.cache_read) as f64;
    vec![
        Figure::new("Clarify: next question", other, Unit::Seconds)
            .against("unstreamed", baseline)
            .at_most("a third", baseline / 3.0),
        Figure::new("Clarify: the same after the recommended option", recommended, Unit::Seconds)
            .against("unstreamed", baseline)
            .at_most("a twentieth", baseline / 20.0),
        Figure::new("Clarify: uncached input of the first round, %", uncached, Unit::Count).at_most("", 5.0),
    ]
}

fn choose(terminal: &Terminal, keys: &[&str], answers: usize) -> f64 {
    terminal.watch(&last_option(answers));
    keys.iter().for_each(|key| terminal.press(key));
    seconds_until(terminal, &last_option(answers), Instant::now())
}

/// The same reply, asked for with the conversation quoted in a prompt and read only once it is whole.
fn unstreamed_round(model: &Model, history: &str) {
    let prompt = format!("Clarify the draft.\n\nConversation:\n{history}\n\nDraft:\n{}", prose(DRAFT_BYTES));
    let body = json!({ "model": "m", "stream": true, "messages": [{ "role": "user", "content": prompt }] }).to_string();
    model.enqueue(Kind::Side, Reply::from(round(1).as_str()));
    let url = model.url();
    let address = url.trim_start_matches("http://").trim_end_matches("/v1");
    let mut socket = TcpStream::connect(address).expect("the model listens");
    let head = format!("POST /v1/messages HTTP/1.1\r\nhost: {address}\r\nconnection: close\r\ncontent-length");
    write!(socket, "{head}: {}\r\n\r\n{body}", body.len()).expect("the model reads");
    let mut response = String::new();
    socket.read_to_string(&mut response).expect("the model answers");
    assert!(response.contains("message_stop"), "the baseline got no whole reply:\n{response}");
}

fn answers_in(request: &Request) -> usize {
    request.last_user_text().matches("<decision number").count()
}

fn round(answers: usize) -> String {
    let kept: String = (1..=answers).map(|number| format!("\nKEPT {number}: the export keeps")).collect();
    format!(
        "ASK: Which customers should the nightly export cover?\n- Only those who ordered in the last year\n\
         - Everyone who has an account\n- {}\n<request>\n{}\n</request>\nCHANGE: Named who is covered{kept}",
        last_option(answers),
        prose(DRAFT_BYTES),
    )
}

fn last_option(answers: usize) -> String {
    format!("Those on {}", ["gold", "teal", "pink", "blue"][answers.min(3)])
}

fn prose(bytes: usize) -> String {
    const SENTENCE: &str = "Please see that the export keeps each order whole. ";
    SENTENCE.repeat(bytes.div_ceil(SENTENCE.len())).trim_end().to_owned()
}
