//! Eight suspects on a model with a real one's pace, against a serial review.
//!
//! The serial review is the same engine with a critic that plays it. Its suspects come all at once, when the last
//! would have been written; they name no source, so each costs a round of searching and a round of reading; and its
//! time runs until all have ended. It is not charged for a snapshot before the suspicion, or for any refutation.

use std::time::{Duration, Instant};

use regex::Regex;
use serde_json::json;
use sotto_testkit::{Block, Kind, Reply, Request};

use crate::bench::figure::Figure;
use crate::bench::figure::Unit::{Count, Seconds};
use crate::bench::rig::{Rig, seconds_until};

const SUSPECTS: usize = 8;
const DEFECTS: [usize; 2] = [2, 6];
const AT_ONCE: u32 = 1_000_000;

pub fn measure(rig: &Rig) -> Vec<Figure> {
    for step in 1..=SUSPECTS {
        let helpers: String =
            (0..30).map(|n| format!("def part_{n}(order):\n    return order.lines[{n}].price\n\n")).collect();
        rig.world.write(
            format!("shop/step{step}.py"),
            format!("{helpers}def apply_{step}(order):\n    return order.total\n"),
        );
    }
    rig.world.model.pace();
    let [serial_time, serial_requests, serial_input] = review(rig, true);
    let [time, requests, input] = review(rig, false);
    vec![
        Figure::new("Review of 8 suspects, until the first finding shows", time, Seconds)
            .against("serial", serial_time)
            .at_most("half", serial_time / 2.0),
        Figure::new("  model requests", requests, Count)
            .against("serial", serial_requests)
            .at_most("fewer", serial_requests - 1.0),
        Figure::new("  uncached input tokens", input, Count).against("serial", serial_input),
    ]
}

/// The seconds until there is a finding to see, the requests, and their uncached input. The pace sets the time, so one
/// run is enough.
fn review(rig: &Rig, serial: bool) -> [f64; 3] {
    let (world, model) = (&rig.world, &rig.world.model);
    // Different words each time, so that neither review finds the other's prompts in the cache.
    let opening = if serial { "Done." } else { "Ready" };
    model.enqueue(Kind::Agent, Reply::new().text(&format!("{opening} Each of the eight steps now includes the tax.")));
    world.run(&["-p", "Add tax to every step of the checkout."], "").success();
    model.answer_with(move |request| (request.kind() == Kind::Side).then(|| critic(request, serial)));

    let (earlier, started) = (model.requests_of(Kind::Side).len(), Instant::now());
    let mut terminal = world.terminal(&["review"]);
    let shown = if serial { "Checked 8 of 8" } else { "Provisional" };
    terminal.watch(shown);
    let seconds = seconds_until(&terminal, shown, started);
    terminal.wait_for("2 blockers. Checked 8 of 8 points.");
    terminal.wait_exit();

    let mut requests = model.requests_of(Kind::Side).split_off(earlier);
    requests.retain(|request| !(serial && is_refutation(request)));
    [seconds, requests.len() as f64, requests.iter().map(|request| request.usage.input).sum::<u64>() as f64]
}

fn critic(request: &Request, serial: bool) -> Reply {
    if is_refutation(request) {
        let ruling = Reply::from("reason: The function returns the total as it is, with no tax added.\nruling: stands");
        return if serial { ruling.paced(Duration::ZERO, AT_ONCE) } else { ruling };
    }
    let blocks = request.messages().into_iter().flat_map(|message| message.blocks);
    let texts: Vec<_> = blocks
        .filter_map(|block| match block {
            Block::Text(text) => Some(text.to_owned()),
            Block::ToolResult { text, .. } => Some(text),
            _ => None,
        })
        .collect();
    let find = |pattern: &str, text: &str| Some(Regex::new(pattern).ok()?.captures(text)?[1].to_owned());
    let Some(step) = find(r"<claim.*\nStep (\d)", &texts[0]) else { return suspects(serial) };
    let program = |code: String| Reply::new().tool("run_code", json!({ "code": code }));
    match texts.len() {
        1 if serial => program(format!("return tools.grep({{ pattern: 'def apply_{step}' }})")),
        2 => program(format!("return tools.read({{ file_path: 'shop/step{step}.py' }})")),
        _ => {
            let receipt = texts.last().and_then(|text| find(r#""(e\d+)""#, text)).expect("the source has been given");
            let evidence =
                format!("evidence: {receipt} \"return order.total\"\nreason: This is all that step {step} returns.");
            Reply::new().text(&match DEFECTS.iter().any(|defect| defect.to_string() == step) {
                true => format!(
                    "{evidence}\noutcome: defect\n### [blocker] Step {step} leaves out the tax\nanchor: includes the tax\n\
                     comment: It returns the order's total unchanged, so an order of 100 at 20% gives 100 and not 120."
                ),
                false => format!("{evidence}\noutcome: cleared"),
            })
        }
    }
}

fn suspects(serial: bool) -> Reply {
    let line = |step| {
        let place = if serial {
            format!("the source code of step {step}")
        } else {
            format!("`apply_{step}` in shop/step{step}.py")
        };
        format!(
            "- suspect: Step {step} of the checkout includes the tax | block: b1 | bearing: high | falsify: {place} returns a total without it\n"
        )
    };
    let list = format!("## suspects\n{}", (1..=SUSPECTS).map(line).collect::<String>());
    // Four bytes a token, at the model's own pace.
    let writing = Duration::from_millis(500 + list.len() as u64 / 4 * 20);
    if serial { Reply::new().text(&list).paced(writing, AT_ONCE) } else { Reply::new().text(&list) }
}

fn is_refutation(request: &Request) -> bool {
    request.last_user_text().contains("<report")
}
