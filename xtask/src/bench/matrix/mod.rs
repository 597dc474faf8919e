//! Every feature through every interface, in a small home and in a large one.
//!
//! What asks the model is held against the model's own time for those calls. Anything else in the large home is held
//! against the same in the small one.

mod cases;
mod interfaces;
pub mod replies;

use std::cell::OnceCell;
use std::time::Duration;

use cases::{CASES, Case, Way};
use interfaces::{INTERFACES, Interface, User};
use sotto_testkit::{Kind, Role, eventually};

use super::attempt;
use super::figure::{Figure, Peaks, Unit::Seconds};
use super::home::{Home, database};
use super::inputs::marker;
use super::rig::{RUNS, median, reset_peak};

/// The model sends each whole reply after this long.
const LATENCY: Duration = Duration::from_millis(250);
/// A script prints all 5,000 of something where a terminal shows a screenful.
const SHARE_FOR_ALL: u32 = 6;

/// Shows each figure as it comes, since all of them take minutes.
pub fn measure(homes: [&Home; 2], show: &mut impl FnMut(Figure)) {
    let large = homes[1];
    show(Figure::new("Index 5,000 sessions", large.indexing, Seconds));
    let mut users = homes.map(|home| User { home, ending: home.session.ending.clone(), browser: OnceCell::new() });
    // The page comes last, since it makes the host load and hold more.
    for (interface, column) in INTERFACES.into_iter().zip(0..) {
        let opening = (interface != Interface::Script).then_some((&OPEN, None));
        let cases = CASES.iter().filter_map(|case| Some((case, Some(case.ways[column]?))));
        // Where the session does not open, every other case would wait in vain.
        let mut unopened = Vec::new();
        for (case, way) in opening.into_iter().chain(cases) {
            let mut small = None;
            for (user, size) in users.iter_mut().zip(["small", "large"]) {
                let label = format!("{interface:?}, {size}: {}", case.name);
                let outcome =
                    if unopened.contains(&size) { None } else { attempt(|| cell(user, interface, case, way)) };
                let Some((seconds, model, peaks)) = outcome else {
                    unopened.extend(way.is_none().then_some(size));
                    show(Figure::failed(label));
                    continue;
                };
                let figure = Figure::new(label, seconds, Seconds).with_peaks(peaks);
                let figure = match (model, small.replace(seconds)) {
                    (Some(model), _) => figure.against("model", model),
                    (None, Some(small)) => figure.against("small", small),
                    (None, None) => figure,
                };
                let share = match interface {
                    Interface::Terminal => case.share_of_h,
                    Interface::Script => case.share_of_h.map(|share| share.min(SHARE_FOR_ALL)),
                    Interface::Page => None,
                };
                show(match share {
                    Some(share) => figure.at_most(format!("H/{share}"), large.rig.h / f64::from(share)),
                    None => figure,
                });
            }
        }
    }
}

const OPEN: Case =
    Case { name: "Open the session", model: None, needs_reply: false, share_of_h: Some(5), ways: [None; 3] };

/// The median time, the model's own if it is asked, and the peaks.
fn cell(user: &mut User, interface: Interface, case: &Case, way: Option<Way>) -> (f64, Option<f64>, Peaks) {
    let world = &user.home.rig.world;
    let (mut calls, mut terminal_peak) = (0, None);
    let others = [Role::Engine, Role::Host].map(|role| world.process(role));
    others.iter().for_each(reset_peak);
    // Loading the page again for every run would double the time of the whole.
    let runs = (0..if interface == Interface::Page { 1 } else { RUNS }).map(|_| {
        if case.needs_reply {
            say(user, replies::REVIEWED);
        }
        let (mark, asked) = (marker(), world.model.requests().len());
        let answers = case.model.map(|model| model(&mark)).unwrap_or_default();
        calls = answers.iter().filter(|answer| answer.is_awaited).count();
        let ready = || replies::script(&world.model, answers, LATENCY);
        let (seconds, peak) = user.take(interface, way, way.and_then(|way| way.shown).unwrap_or(&mark), ready);
        terminal_peak = peak.map(|peak| peak.max(terminal_peak.unwrap_or(0.0)));
        if calls > 0 {
            let answered = || world.model.requests().split_off(asked).into_iter().filter(|request| request.finished);
            eventually("the answers", || answered().filter(|request| request.kind() != Kind::Title).count() >= calls);
            if answered().any(|request| request.kind() == Kind::Agent) && !case.needs_reply {
                user.ending = mark;
            }
            // A session has one card waiting at a time.
            let dismiss = "UPDATE explain_cards SET outcome = 'dismissed' WHERE outcome IS NULL";
            database(world).execute(dismiss, []).expect("the engine is idle");
        }
        seconds
    });
    let seconds = median(runs.collect());
    let [engine, host] = others.map(|process| process.peak_rss_mib());
    (
        seconds,
        (calls > 0).then(|| calls as f64 * LATENCY.as_secs_f64()),
        Peaks { terminal: terminal_peak, engine, host },
    )
}

fn say(user: &mut User, reply: &str) {
    let world = &user.home.rig.world;
    user.ending = marker();
    world.model.enqueue(Kind::Agent, format!("{reply} {}", user.ending).as_str());
    world.run(&["-r", &user.home.session.id, "-p", "Make add return the sum"], "").success();
}
