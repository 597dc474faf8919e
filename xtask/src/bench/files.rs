//! Completing `@` in a large tree.

use std::thread;
use std::time::{Duration, Instant};

use sotto_testkit::{Role, Terminal};

use super::figure::{Figure, Peaks, Unit::Seconds};
use super::rig::{Rig, SETTLE, medians, seconds_until};

const FRAME: f64 = 0.016;
const KEY_GAP: Duration = Duration::from_millis(120);
/// Every path in the tree matches it, which is the most work for the matcher.
const QUERY: &str = "src/components/feature";

pub fn measure(rig: &Rig) -> Vec<Figure> {
    // Each key brings one more file to the top, and that is how its list is told from the one before.
    for typed in 1..=QUERY.len() {
        let name = if QUERY[..typed].ends_with('/') { "x" } else { "" };
        rig.world.write(format!("mark{typed:02}/{}{name}", &QUERY[..typed]), "");
    }
    let [first, median, slowest, terminal, engine, host] = medians(|| {
        // A new engine has no list of the files yet.
        let terminal = rig.open_cold().terminal;
        let mark = |typed: usize| format!("▸ mark{typed:02}/");
        let first = time_until_listed(&terminal, &format!("@{}", &QUERY[..1]), &mark(1));
        terminal.press("ctrl+u");
        thread::sleep(SETTLE / 2);

        // This `@` has the tree walked again while the keys are answered.
        terminal.send("@");
        let key = |typed: usize| {
            thread::sleep(KEY_GAP);
            time_until_listed(&terminal, &QUERY[typed - 1..typed], &mark(typed))
        };
        let mut delays: Vec<_> = (1..=QUERY.len()).map(key).collect();
        delays.sort_by(f64::total_cmp);
        let [terminal, engine] = rig.ours(&terminal).map(|process| process.peak_rss_mib());
        let host = rig.world.process(Role::Host).peak_rss_mib();
        [first, delays[delays.len() / 2], delays[delays.len() - 1], terminal, engine, host]
    });
    vec![
        Figure::new("`@` in 100,000 files, slowest key", slowest, Seconds)
            .at_most("a frame", FRAME)
            .with_peaks(Peaks { terminal: Some(terminal), engine, host }),
        Figure::new("  median", median, Seconds),
        Figure::new("  the first list, with the tree still to be walked", first, Seconds),
    ]
}

fn time_until_listed(terminal: &Terminal, keys: &str, row: &str) -> f64 {
    terminal.watch(row);
    let pressed = Instant::now();
    terminal.send(keys);
    seconds_until(terminal, row, pressed)
}
