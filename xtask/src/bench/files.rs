//! Completing `@` in a large tree.

use std::thread;
use std::time::{Duration, Instant};

use sotto_testkit::{Role, Terminal};

use super::figure::Figure;
use super::figure::Unit::{Mib, Seconds};
use super::rig::{Rig, SETTLE, medians, seconds_until};

const FILES: usize = 100_000;
const FRAME: f64 = 0.016;
const KEY_GAP: Duration = Duration::from_millis(120);
/// Every path in the tree matches it, which is the most work for the matcher.
const QUERY: &str = "src/components/feature";

pub fn measure(rig: &Rig) -> Vec<Figure> {
    for n in 0..FILES {
        let (package, feature) = (n / 1000, n / 10 % 100);
        rig.world.write(format!("packages/app-{package}/src/components/feature-{feature}/item_{n}_view.tsx"), "");
    }
    // Each key brings one more file to the top, and that is how its list is told from the one before.
    for typed in 1..=QUERY.len() {
        let name = if QUERY[..typed].ends_with('/') { "x" } else { "" };
        rig.world.write(format!("mark{typed:02}/{}{name}", &QUERY[..typed]), "");
    }
    let [first, median, slowest, engine] = medians(|| {
        let terminal = rig.open_cold().terminal;
        let mark = |typed: usize| format!("▸ mark{typed:02}/");
        let first = time_until_listed(&terminal, &format!("@{}", &QUERY[..1]), &mark(1));
        terminal.press("ctrl+u");
        thread::sleep(SETTLE);

        // This `@` has the tree walked again while the keys are answered.
        terminal.send("@");
        let key = |typed: usize| {
            thread::sleep(KEY_GAP);
            time_until_listed(&terminal, &QUERY[typed - 1..typed], &mark(typed))
        };
        let mut delays: Vec<_> = (1..=QUERY.len()).map(key).collect();
        delays.sort_by(f64::total_cmp);
        [first, delays[delays.len() / 2], delays[delays.len() - 1], rig.world.process(Role::Engine).peak_rss_mib()]
    });
    vec![
        Figure::new("`@` in 100,000 files, slowest key", slowest, Seconds).at_most("a frame", FRAME),
        Figure::new("  median", median, Seconds),
        Figure::new("  the first list, with the tree still to be walked", first, Seconds),
        Figure::new("  peak RSS, engine", engine, Mib).at_most("", 30.0),
    ]
}

fn time_until_listed(terminal: &Terminal, keys: &str, row: &str) -> f64 {
    terminal.watch(row);
    let pressed = Instant::now();
    terminal.send(keys);
    seconds_until(terminal, row, pressed)
}
